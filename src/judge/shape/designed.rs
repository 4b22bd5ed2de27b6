//! The cases that every program meets: the very smallest, and the extremes.

use crate::families::{Family, Random};

use super::case::{Block, Case};
use super::fill::Pattern;
use super::formula::Alphabet;
use super::layout::{Line, Part, Shape};
use super::make::{Largest, Sizing};

/// Each is a run of the program.
const TINY_INPUTS: usize = 36;
const MOST_FILLINGS: usize = 4096;
/// Of an input with many cases.
const MOST_CELLS: usize = 250_000;

/// Each way to pick one of every list of choices, with the last changing fastest.
fn combinations(choices: &[Vec<i32>]) -> Option<impl Iterator<Item = Vec<i32>>> {
    let count = choices
        .iter()
        .try_fold(1_usize, |count, it| count.checked_mul(it.len()))
        .filter(|&it| it <= MOST_FILLINGS)?;
    Some((0..count).map(move |mut number| {
        let mut picks = vec![0; choices.len()];
        for (pick, choices) in picks.iter_mut().zip(choices).rev() {
            (*pick, number) = (choices[number % choices.len()], number / choices.len());
        }
        picks
    }))
}

impl Shape {
    pub(crate) fn designed(&self) -> Vec<(&'static str, Vec<Case>)> {
        let (random, (least, most)) = (&mut Random::new(1), self.affordable_counts());
        let per_input = most.min(100).max(least);
        let wanted = (TINY_INPUTS * per_input).min(1000).min(self.room_for_cases()).max(per_input);
        let mut tiny = self.every_tiny_case(wanted * 2 / 3);
        let more = (tiny.len()..wanted).map(|index| Sizing::UpTo(3 + index % 3));
        tiny.extend(
            more.filter_map(|sizing| self.make(sizing, Pattern::Random(None), 20, random).ok()),
        );
        let mut inputs: Vec<_> = tiny
            .chunks(per_input)
            .filter(|it| it.len() >= least)
            .map(|it| ("tiny", it.to_vec()))
            .collect();

        let (small, large) = (Largest::NONE, Largest::ALL);
        let (wide, tall) = (Largest { height: false, ..large }, Largest { width: false, ..large });
        let mut plans =
            vec![("largest-with-least", Largest { others: false, ..large }, Pattern::Random(None))];
        for swaps in [false, true] {
            plans.extend([
                ("smallest", small, Pattern::Solid(swaps)),
                ("smallest-with-most", Largest { others: true, ..small }, Pattern::Solid(swaps)),
                ("widest", wide, Pattern::Solid(swaps)),
                ("widest", wide, Pattern::Random(None)),
                ("tallest", tall, Pattern::Solid(swaps)),
                ("tallest", tall, Pattern::Random(None)),
                ("largest-solid", large, Pattern::Solid(swaps)),
                ("longest-corridor", large, Pattern::Snake(swaps)),
                ("longest-corridor", large, Pattern::UprightSnake(swaps)),
            ]);
        }
        plans.extend([
            ("checkers", large, Pattern::Checkers(false)),
            ("largest-noise", large, Pattern::Random(Some(Family::Noise))),
            ("largest-caves", large, Pattern::Random(Some(Family::Caves))),
        ]);
        let has_grid = !self.grids(&self.example).is_empty();
        let mut extremes: Vec<(&str, Case)> = Vec::new();
        for (name, wants, pattern) in plans {
            if (has_grid || matches!(pattern, Pattern::Random(_) | Pattern::Solid(false)))
                && let Ok(case) = self.make(Sizing::Extreme(wants), pattern, 24, random)
                && extremes.iter().all(|(_, known)| *known != case)
            {
                extremes.push((name, case));
            }
        }
        if most > 1 {
            // What a large case leaves behind shows in a small one.
            let (mut mixed, mut cells) = (Vec::new(), 0);
            let pairs = extremes.iter().rev().zip(tiny.iter().rev());
            let alternating = pairs.flat_map(|((_, large), small)| [large, small]);
            for case in alternating.cycle().take(most.min(10_000)) {
                let size = self.size(case);
                let case =
                    if mixed.len() > 1 && cells + size > MOST_CELLS { &self.example } else { case };
                cells += self.size(case);
                mixed.push(case.clone());
            }
            if mixed.len() >= least {
                inputs.push(("most-cases", mixed));
            }
        }
        inputs.extend(extremes.into_iter().map(|(name, case)| (name, self.padded(case))));
        inputs
    }

    /// Squares of one value, with sides as near to this as the shape allows. Some have
    /// another value in their last cell, since a search may need something to start from.
    pub(crate) fn open_maps(&self, side: usize) -> Vec<Vec<Case>> {
        let mut maps = self.squares(side, Pattern::Solid);
        let Some(line) = self.lines.iter().position(|it| matches!(it.part, Part::Grid { .. }))
        else {
            return maps;
        };
        for plain in maps.clone() {
            for value in self.lines[line].alphabet(&plain[0].numbers).few(4) {
                let mut input = plain.clone();
                if let Some(last) = input[0].blocks[line].cells.last_mut() {
                    *last = value;
                }
                if self.allows(&input[0]) && !maps.contains(&input) {
                    maps.push(input);
                }
            }
        }
        maps
    }

    /// Squares that one corridor winds through.
    pub(crate) fn corridors(&self, side: usize) -> Vec<Vec<Case>> {
        self.squares(side, Pattern::Snake)
    }

    /// One for each value that may be the floor.
    fn squares(&self, side: usize, pattern: fn(bool) -> Pattern) -> Vec<Vec<Case>> {
        let make = |swaps| self.make(Sizing::Square(side), pattern(swaps), 1, &mut Random::new(1));
        [false, true].into_iter().filter_map(|swaps| Some(self.padded(make(swaps).ok()?))).collect()
    }

    /// An input that starts with this case, and has as few others as it may.
    fn padded(&self, case: Case) -> Vec<Case> {
        let mut cases = vec![case];
        cases.resize(*self.case_counts().start(), self.example.clone());
        cases
    }

    /// All the cases of the smallest sizes, for as many sizes as make at most `most`.
    fn every_tiny_case(&self, most: usize) -> Vec<Case> {
        let mut headers = vec![vec![0; self.roles.len()]];
        for field in self.lines.iter().flat_map(Line::numbers) {
            let longer = headers.iter().flat_map(|numbers| {
                field.bounds.range(numbers).take(3).map(|value| {
                    [&numbers[..field.slot], &[value], &numbers[field.slot + 1..]].concat()
                })
            });
            headers = longer.take(MOST_FILLINGS).collect();
        }
        let cells = |numbers: &[i32]| {
            let sizes = self.lines.iter().map(|it| it.size(numbers));
            sizes.map(|(width, height)| width.saturating_mul(height)).fold(0, usize::saturating_add)
        };
        headers.sort_by_cached_key(|it| cells(it));
        let mut cases = Vec::new();
        for numbers in headers.iter().take(32).take_while(|it| cells(it) <= 12) {
            let mut choices = Vec::new();
            for line in &self.lines {
                let (width, height) = line.size(numbers);
                choices.extend((0..width * height).map(|cell| match &line.part {
                    Part::List { fields, .. } => {
                        Alphabet(vec![fields[cell % width].bounds.range(numbers)]).few(3)
                    }
                    _ => line.alphabet(numbers).few(6),
                }));
            }
            let Some(fillings) = combinations(&choices) else { break };
            let all = fillings.map(|filling| {
                let mut cells = filling.into_iter();
                let sizes = self.lines.iter().map(|it| it.size(numbers));
                let blocks = sizes.map(|(width, height)| {
                    Block::from_fn(width, height, |_, _| cells.next().unwrap_or(0))
                });
                Case { numbers: numbers.clone(), blocks: blocks.collect() }
            });
            let all: Vec<Case> = all.filter(|it| self.allows(it)).collect();
            if cases.len() + all.len() > most {
                break;
            }
            cases.extend(all);
        }
        cases
    }
}
