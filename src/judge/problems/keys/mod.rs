//! The keys problem: up to 100 maps in an input, with sides from 2 to 100.

mod extremes;
mod mistakes;
mod random;

use std::sync::LazyLock;

use crate::families::{Random, Vault, keys_input};
use crate::judge::runner::Limits;
use crate::judge::shape::{Block, Case, Guarantee, MapOptions, Shape, StrictReader, cuts};
use crate::read::Reader;
use crate::report::{Failure, Report};

use super::definition::{Definition, Info, Input, Mistake, Statement, ascii, boxed, solver_input};
use super::features;
use random::{MOST_MAPS, SIDES};

/// The last two lines are the keys held. The input has no `K`, and `0` where there are none.
const SHAPE: &str = "cases 1..100; H:2..100 W:2..100; grid H W *.$a..zA..Z; K:0..26; grid 1 K a..z";

const STATEMENT: Statement = Statement {
    rules: "A building has H rows and W columns. `*` is a wall, `.` is floor, `$` is a \
            document, `a` to `z` are keys, and `A` to `Z` are doors. You start outside, and \
            may go in and out at any cell of the edge that is no wall. Each step goes to a \
            cell that shares a side with yours.\nYou pick up keys and documents by stepping \
            on them. You may step on a door only if you hold the key of its letter, and a key \
            is never used up.",
    input: "The number of cases (1 to 100). Each has H and W (2 to 100), then H rows of W \
            characters, then the keys that you hold at the start as one word, or `0` for \
            none.",
    output: "For each case, the most documents that you can collect.",
    example: "1\n4 7\n*******\n.a*$B$*\n**A$***\n**.****\n0\n",
};

pub(crate) struct Keys;

impl Definition for Keys {
    fn info(&self) -> Info {
        let summary = "Count the documents ($) that can be collected from outside, where keys a to z open doors A to Z.";
        Info { number: Some(9328), name: "keys", summary, limits: Limits::new(1, 256) }
    }

    fn statement(&self) -> Option<Statement> {
        Some(STATEMENT)
    }

    fn shape(&self) -> &Shape {
        static PARSED: LazyLock<Shape> = LazyLock::new(|| Shape::listed(SHAPE, Guarantee::NONE));
        &PARSED
    }

    fn answer(&self, input: &[Case]) -> Result<String, Failure> {
        let text = self.write(input);
        let maps =
            Reader::new().keys(text.as_bytes()).map(|map| map.expect("cases are well formed"));
        Ok(maps.map(|map| format!("{}\n", map.solve().collected)).collect())
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let known = mistakes::KNOWN.iter().copied();
        Mistake::variants(known, |mutation, input| mistakes::predict(mutation, &vaults(input)))
    }

    fn has_solver(&self) -> bool {
        true
    }

    fn reports(&self, input: &[Case], name: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
        let text = self.write(input);
        let (project, source) = solver_input(&text, name);
        project.keys(source).map(boxed).collect()
    }

    fn write(&self, input: &[Case]) -> String {
        ascii(keys_input(&vaults(input)))
    }

    fn read(&self, text: &mut StrictReader<'_>) -> Result<Input, Failure> {
        let (count, mut maps) = (text.number("the number of cases", 1..=MOST_MAPS)?, Vec::new());
        text.gap(true)?;
        for _ in 0..count {
            let height = text.number("the height", SIDES)?;
            text.gap(false)?;
            let width = text.number("the width", SIDES)?;
            text.gap(true)?;
            let mut map = Vault { width, cells: Vec::new(), held: Vec::new() };
            let cell = format!("one of the row's {width} cells: `*`, `.`, `$` or a letter");
            for _ in 0..height {
                for _ in 0..width {
                    let is_cell = |it: u8| b"*.$".contains(&it) || it.is_ascii_alphabetic();
                    map.cells.push(text.take(&cell, is_cell)?);
                }
                text.gap(true)?;
            }
            if text.take_if(|it| it == b'0').is_none() {
                let is_key = |it: u8| it.is_ascii_lowercase();
                map.held.push(text.take("the keys held: lower-case letters, or `0`", is_key)?);
                map.held.extend(std::iter::from_fn(|| text.take_if(is_key)));
            }
            text.gap(true)?;
            maps.push(map);
        }
        Ok(cases(&maps))
    }

    fn passes(&self, _case: &Case) -> usize {
        2
    }

    fn extremes(&self) -> Vec<(&'static str, Input)> {
        extremes::all().into_iter().map(|(name, maps)| (name, cases(&maps))).collect()
    }

    fn random(&self, options: MapOptions, longest: usize, random: &mut Random) -> Option<Input> {
        Some(cases(&random::maps(options, longest, random)))
    }

    fn random_text(
        &self,
        options: MapOptions,
        longest: usize,
        random: &mut Random,
    ) -> Option<String> {
        Some(ascii(keys_input(&random::maps(options, longest, random))))
    }

    fn case_features(&self, case: &Case) -> Vec<String> {
        let (map, &Block { width, height, .. }) = (vault(case), case.block());
        let on_edge = |is: fn(&u8) -> bool| cuts::edge(width, height).any(|it| is(&map.cells[it]));
        let doors =
            |key: &u8| map.cells.iter().filter(|&&it| it == key.to_ascii_uppercase()).count();
        let keys = || map.cells.iter().filter(|it| it.is_ascii_lowercase());
        let found = [
            (on_edge(u8::is_ascii_lowercase), "with a key on the edge"),
            (on_edge(u8::is_ascii_uppercase), "with a door on the edge"),
            (on_edge(|&it| it == b'$'), "with treasure on the edge"),
            (!on_edge(|&it| it == b'.'), "with no `.` on the edge"),
            (keys().chain(&map.held).any(|key| doors(key) > 1), "with two doors for one key"),
            (
                keys().any(|key| map.held.contains(key)),
                "with a key on the map that is held already",
            ),
            (!map.held.is_empty(), "with a key held at the start"),
            (map.held.is_empty(), "with no key held at the start"),
            (keys().any(|key| doors(key) > 0), "with a key and its door on the map"),
        ];
        [features::present(found), features::of_size(width, height)].concat()
    }
}

fn cases(maps: &[Vault]) -> Input {
    let case = |Vault { width, cells, held }: &Vault| {
        let numbers = [cells.len() / width, *width, held.len()].map(|it| it as i32);
        let mut case = Case::new(&numbers, Block::from_bytes(*width, cells));
        case.blocks.extend([Block::default(), Block::from_bytes(held.len(), held)]);
        case
    };
    maps.iter().map(case).collect()
}

fn vault(case: &Case) -> Vault {
    Vault { width: case.block().width, cells: case.block().bytes(), held: case.blocks[3].bytes() }
}

fn vaults(input: &[Case]) -> Vec<Vault> {
    input.iter().map(vault).collect()
}
