//! Sorts the rows of a text by character, 64 cells at a time.

use crate::grid::last_word_mask;
use crate::simd::{Bytes, Simd, vectorized};

use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::{Description, Thing};

/// Where each character of a map stands.
pub(in crate::read) struct Characters {
    found: Vec<(char, Vec<Word>)>,
    /// For each ASCII character, 1 plus its place in `found`, or 0.
    ascii: [u32; 128],
    others: hashbrown::HashMap<char, u32>,
}

impl Characters {
    pub(in crate::read) fn new() -> Self {
        Self { found: Vec::new(), ascii: [0; 128], others: hashbrown::HashMap::new() }
    }

    /// Adds a row of ASCII from column `x` on. Tells `on_new` the place in it of each character
    /// that is the first of its kind.
    pub(in crate::read) fn push_ascii(
        &mut self,
        x: usize,
        y: usize,
        row: &[u8],
        mut on_new: impl FnMut(usize),
    ) {
        vectorized!(simd => self.sort(simd, x, y, row, &mut on_new));
    }

    #[inline(always)]
    fn sort<S: Simd>(
        &mut self,
        simd: S,
        x: usize,
        y: usize,
        row: &[u8],
        on_new: &mut impl FnMut(usize),
    ) {
        for (chunk, first) in row.chunks(64).zip((0..).step_by(64)) {
            let bytes = Bytes::load(simd, chunk, 0);
            let mut unsorted = last_word_mask(chunk.len());
            while unsorted != 0 {
                let place = unsorted.trailing_zeros() as usize;
                let cells = bytes.equal(chunk[place]) & unsorted;
                let words = self.words(chunk[place].into());
                if words.is_empty() {
                    on_new(first + place);
                }
                words.push(Word { x: (x + first) as i32, y: y as i32, cells });
                unsorted &= !cells;
            }
        }
    }

    /// Adds one cell, and says whether it is the first of its kind.
    pub(in crate::read) fn push(&mut self, x: usize, y: usize, character: char) -> bool {
        let words = self.words(character);
        let is_new = words.is_empty();
        Word::push_cell(words, x as i32, y as i32);
        is_new
    }

    #[inline(always)]
    fn words(&mut self, character: char) -> &mut Vec<Word> {
        let place = match self.ascii.get_mut(character as usize) {
            Some(place) => place,
            None => self.others.entry(character).or_default(),
        };
        if *place == 0 {
            self.found.push((character, Vec::new()));
            *place = self.found.len() as u32;
        }
        &mut self.found[*place as usize - 1].1
    }

    pub(in crate::read) fn has(&self, character: u8) -> bool {
        self.ascii[usize::from(character)] != 0
    }

    pub(in crate::read) fn into_things(self, is_dotted: bool) -> Vec<Thing> {
        let thing = |(character, words)| {
            Thing::new(
                Description::Character { character, is_dotted, custom: None },
                Footprint::Cells(words),
            )
        };
        self.found.into_iter().map(thing).collect()
    }
}
