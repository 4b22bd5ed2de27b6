//! The verdict on a small array of keys and doors whose goal is an exit, without making a level of it.
//!
//! If keys are never used up, every step can be undone, so the level is safe exactly when a flood
//! that opens doors as it finds keys comes to an exit. If doors use keys up, that flood still
//! reaches all that any play does, so its failure proves the level unwinnable; and an exit that
//! needs no door can always be walked back to, which proves it safe. Every other case is left to
//! the searches.

use crate::grid::small::{Cells, Steps, if_small};
use crate::grid::{Moves, Size, ones};
use crate::simd::{Bytes, Simd, vectorized};

use super::verdict::Verdict;

const LETTERS: usize = 26;

/// For each value, the character of a text map that it stands for, by the built-in legend.
pub(crate) struct SmallTiles(Vec<u8>);

/// How many of some things a flood has come to.
struct Flooded {
    found: u32,
    total: u32,
    has_opened: bool,
}

impl SmallTiles {
    /// `None` if they have more than walls, floor, starts, exits, treasure, keys and doors.
    pub(crate) fn new(characters: &str) -> Option<Self> {
        let is_known = |it: u8| it.is_ascii_alphabetic() || b".#*@>$".contains(&it);
        characters.bytes().all(is_known).then(|| Self(characters.into()))
    }

    pub(crate) fn characters(&self) -> &[u8] {
        &self.0
    }

    /// `None` unless the map is small, has only these tiles, and has one start and an exit.
    pub(crate) fn verdict(
        &self,
        width: usize,
        values: &[u8],
        spends_keys: bool,
    ) -> Option<Verdict> {
        let Flooded { found, total: 1.., has_opened } = self.flooded(width, values, b'>')? else {
            return None;
        };
        match found {
            0 => Some(Verdict::Unwinnable),
            _ if spends_keys && has_opened => None,
            _ => Some(Verdict::Safe),
        }
    }

    /// The treasure that can be collected if keys are kept, and all of it. `None` as above, but it needs no exit.
    pub(crate) fn treasure(&self, width: usize, values: &[u8]) -> Option<(usize, usize)> {
        self.flooded(width, values, b'$').map(|it| (it.found as usize, it.total as usize))
    }

    fn flooded(&self, width: usize, values: &[u8], wanted: u8) -> Option<Flooded> {
        let size = Size::with_cells(width, values.len().checked_div(width)?, values.len()).ok()?;
        if_small!(size, WORDS => vectorized!(simd => self.flood::<_, WORDS>(simd, size, values, wanted)))
    }

    /// It ends at the first exit, if those are wanted.
    #[inline(always)]
    fn flood<S: Simd, const N: usize>(
        &self,
        simd: S,
        size: Size,
        values: &[u8],
        wanted: u8,
    ) -> Option<Flooded> {
        let [mut start, mut prizes, mut open] = [Cells::<N>::NONE; 3];
        let (mut keys, mut doors, mut known) = ([Cells::NONE; LETTERS], [Cells::NONE; LETTERS], 0);
        // A bit for each letter whose doors are still shut.
        let mut shut = 0_u64;
        for (&character, value) in self.0.iter().zip(0..u8::MAX) {
            let mut cells = Cells::NONE;
            let Cells(words) = &mut cells;
            for (word, chunk) in words.iter_mut().zip(values.chunks(64)) {
                *word = Bytes::load(simd, chunk, u8::MAX).equal(value);
            }
            known += cells.count() as usize;
            let letter = usize::from(character.to_ascii_lowercase().wrapping_sub(b'a'));
            match character {
                b'#' | b'*' => continue,
                b'A'..=b'Z' => {
                    (doors[letter], shut) = (doors[letter] | cells, shut | 1 << letter);
                    continue;
                }
                b'a'..=b'z' => keys[letter] = keys[letter] | cells,
                b'@' => start = start | cells,
                _ if character == wanted => prizes = prizes | cells,
                _ => {}
            }
            open = open | cells;
        }
        if known != values.len() || start.count() != 1 {
            return None;
        }
        let (steps, mut left, mut has_opened) =
            (Steps::new(size, Moves::Four), open - start, false);
        loop {
            steps.flood(open - left, &mut left);
            let found = (prizes - left).count();
            let letter = ones(shut).find(|&it| !(keys[it] - left).is_empty());
            let (Some(letter), false) = (letter, wanted == b'>' && found > 0) else {
                return Some(Flooded { found, total: prizes.count(), has_opened });
            };
            (open, left) = (open | doors[letter], left | doors[letter]);
            (shut, has_opened) = (shut & !(1 << letter), true);
        }
    }
}
