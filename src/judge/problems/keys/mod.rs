//! The keys problem: up to 100 maps in an input, with sides from 2 to 100.

mod extremes;
mod mistakes;

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::families::{Family, Random, Terrain, Vault, keys_input};
use crate::read::Reader;

use crate::judge::runner::{Limits, MEGABYTE};
use crate::report::Failure;

use super::{Edit, Mistake, Statement, Strict, Wishes, cuts, text};

const MOST_MAPS: usize = 100;

#[derive(Clone, Copy)]
pub(in crate::judge) struct Keys;

impl Statement for Keys {
    type Case = Vec<Vault>;

    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 256 * MEGABYTE };
    const SIDES: RangeInclusive<usize> = 2..=100;

    fn input(&self, maps: &Self::Case) -> String {
        text(keys_input(maps))
    }

    fn answer(&self, maps: &Self::Case) -> String {
        let input = keys_input(maps);
        let maps = Reader::new().keys(&input[..]).map(|map| map.expect("cases are well formed"));
        maps.map(|map| format!("{}\n", map.solve().collected)).collect()
    }

    fn extremes(&self) -> Vec<(&'static str, Self::Case)> {
        extremes::all()
    }

    fn random(&self, wishes: Wishes, longest: usize, random: &mut Random) -> Self::Case {
        let most = match (wishes.size, longest) {
            (Some(_), _) => 1,
            (None, ..=14) => 3,
            (None, ..=20) => MOST_MAPS,
            (None, _) => 10,
        };
        // The maps of an input share their letters, so that what one leaves behind matters to the next.
        let letters = some_letters(random);
        (0..random.between(1, most))
            .map(|_| random_map(wishes, longest, &letters, random))
            .collect()
    }

    fn mistakes(&self) -> Vec<Mistake<Self::Case>> {
        mistakes::all()
    }

    fn edits<'a>(&self, maps: &'a Self::Case) -> Vec<Edit<'a, Self::Case>> {
        let mut edits: Vec<Edit<'a, Self::Case>> = Vec::new();
        for gone in cuts::stretches(maps.len(), 1) {
            edits.push(Box::new(move || Some([&maps[..gone.start], &maps[gone.end..]].concat())));
        }
        let mut change = |index: usize, edit: Box<dyn Fn(&mut Vault)>| {
            edits.push(Box::new(move || {
                let mut maps = maps.clone();
                edit(&mut maps[index]);
                Some(maps)
            }));
        };
        let sides = || maps.iter().map(|map| (map.width, map.cells.len() / map.width)).enumerate();
        for (index, (width, height)) in sides() {
            for strip in cuts::strips(width, height, *Self::SIDES.start()) {
                change(
                    index,
                    Box::new(move |map| (map.width, map.cells) = strip.cut(width, &map.cells)),
                );
            }
        }
        for (index, (width, height)) in sides() {
            for gone in cuts::stretches(maps[index].held.len(), 0) {
                change(index, Box::new(move |map| drop(map.held.drain(gone.clone()))));
            }
            for (square, cell) in
                cuts::squares(width, height).flat_map(|it| [(it.clone(), b'*'), (it, b'.')])
            {
                change(
                    index,
                    Box::new(move |map| map.cells = square.filled(width, &map.cells, cell)),
                );
            }
        }
        for (from, to) in
            (b'b'..=b'z').flat_map(|from| (b'a'..from.min(b'd')).map(move |to| (from, to)))
        {
            edits.push(Box::new(move || {
                Some(maps.iter().map(|map| relettered(map, from, to)).collect())
            }));
        }
        edits
    }

    fn weight(&self, maps: &Self::Case) -> (usize, usize) {
        let clutter = |&cell: &u8| match cell {
            b'*' => 0,
            b'.' => 1,
            b'$' => 2,
            letter => 2 + usize::from(letter % 32),
        };
        let all = maps.iter().flat_map(|map| map.cells.iter().chain(&map.held));
        (maps.iter().map(|map| map.cells.len()).sum(), all.map(clutter).sum())
    }

    fn check_layout(&self, text: &mut Strict<'_>) -> Result<(), Failure> {
        let maps = text.number("the number of cases", 1..=MOST_MAPS)?;
        text.gap(true)?;
        for _ in 0..maps {
            let height = text.number("the height", Self::SIDES)?;
            text.gap(false)?;
            let width = text.number("the width", Self::SIDES)?;
            text.gap(true)?;
            let cell = format!("one of the row's {width} cells: `*`, `.`, `$` or a letter");
            for _ in 0..height {
                for _ in 0..width {
                    text.take(&cell, |it| b"*.$".contains(&it) || it.is_ascii_alphabetic())?;
                }
                text.gap(true)?;
            }
            if !text.take_if(|it| it == b'0') {
                text.take("the keys held: lower-case letters, or `0`", |it| {
                    it.is_ascii_lowercase()
                })?;
                while text.take_if(|it| it.is_ascii_lowercase()) {}
            }
            text.gap(true)?;
        }
        Ok(())
    }
}

fn some_letters(random: &mut Random) -> Vec<u8> {
    let mut letters: Vec<u8> = (b'a'..=b'z').collect();
    let count = random.pick(&[1, 2, 2, 3, 4, 8, 26]);
    (0..count).map(|_| letters.swap_remove(random.below(letters.len()))).collect()
}

fn random_map(wishes: Wishes, longest: usize, letters: &[u8], random: &mut Random) -> Vault {
    if wishes.size.is_none() && wishes.style.is_none() && random.chance(0.2) {
        return corridor(longest, letters, random);
    }
    let (width, height) = wishes.size::<Keys>(longest, random);
    let terrain = match wishes.style(random) {
        Family::Noise => Terrain::noise(width, height, random.pick(&[0.55, 0.7, 0.85]), random),
        style => Terrain::new(style, width, height, random),
    };
    // With an open edge, a way round makes most doors idle.
    let gaps = random.pick(&[1.0, 0.5, 3.0 / (width + height) as f64]);
    let doors = random.pick(&[0.05, 0.15, 0.3]);
    let keys = (3.0 * letters.len() as f64 / (width * height) as f64).min(0.15);
    let mut cell = |index: usize| {
        let (x, y) = (index % width, index / width);
        let is_edge = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
        match terrain.floor[index] && (!is_edge || random.chance(gaps)) {
            false => b'*',
            true if random.chance(doors) => random.pick(letters).to_ascii_uppercase(),
            true if random.chance(keys) => random.pick(letters),
            true if random.chance(0.3) => b'$',
            true => b'.',
        }
    };
    let cells = (0..width * height).map(&mut cell).collect();
    let share_held = random.pick(&[0.0, 0.0, 0.5]);
    Vault {
        width,
        cells,
        held: letters.iter().copied().filter(|_| random.chance(share_held)).collect(),
    }
}

/// One way in, to a corridor where the order of keys and doors is all that matters.
fn corridor(longest: usize, letters: &[u8], random: &mut Random) -> Vault {
    let width = random.between(5, longest.min(20) + 4);
    let mut cells = vec![b'*'; 3 * width];
    for cell in &mut cells[width + 1..2 * width - 1] {
        let key = random.pick(letters);
        *cell = random.pick(&[b'.', b'$', b'$', key, key.to_ascii_uppercase()]);
    }
    cells[random.between(1, width - 2)] = b'.';
    Vault { width, cells, held: Vec::new() }
}

/// With the key `from` and its door called `to`.
fn relettered(map: &Vault, from: u8, to: u8) -> Vault {
    let reletter = |cells: &[u8]| {
        cells
            .iter()
            .map(|&it| if it.eq_ignore_ascii_case(&from) { it - (from - to) } else { it })
            .collect()
    };
    Vault { width: map.width, cells: reletter(&map.cells), held: reletter(&map.held) }
}
