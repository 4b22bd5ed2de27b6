//! The rooms problem: sides from 1 to 50, outer walls, and at least two rooms.

mod extremes;
mod mistakes;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::families::{Castle, Family, Random};
use crate::judge::runner::{Files, Limits};
use crate::judge::shape::{Block, Case, Edit, Guarantee, MapOptions, Shape, StrictReader, cuts};
use crate::read::Dialect;
use crate::report::{Failure, Report};
use crate::rooms::{EAST, Map, NORTH, SOUTH, WEST};

use super::definition::{
    Definition, Info, Input, Mistake, Statement, ascii, boxed, same_words, solver_input,
};
use super::features;

/// A shape cannot say that neighbours agree on their wall, so castles are read, made and cut here.
const SHAPE: &str = "W:1..50 H:1..50; table H W 0..15";
const SIDES: RangeInclusive<usize> = 1..=50;
pub(crate) const DIALECTS: [(Dialect, &str); 4] = [
    (Dialect::Boj, "boj"),
    (Dialect::Usaco, "usaco"),
    (Dialect::Ioi, "ioi"),
    (Dialect::Poj, "poj"),
];

const STATEMENT: Statement = Statement {
    rules: "A castle is a grid of cells, with walls between some of them and all around. Each \
            cell is given as the sum of its walls: 1 for west, 2 for north, 4 for east and 8 \
            for south. Cells that share a side with no wall belong to one room, and a room's \
            area is its number of cells. Removing one wall may join two rooms.",
    input: "The width and then the height (1 to 50), then a row of sums for each row of \
            cells. There are at least two rooms.",
    output: "Three lines: the number of rooms, the largest area, and the largest area that \
            removing one wall can make.",
    example: "3 3\n3 6 7\n9 12 5\n11 14 13\n",
};

pub(crate) struct Rooms(pub(crate) Dialect);

impl Definition for Rooms {
    fn info(&self) -> Info {
        let summary =
            "Count a castle's rooms, and find the largest, before and after one wall is removed.";
        Info { number: Some(2234), name: "rooms", summary, limits: Limits::new(2, 128) }
    }

    fn statement(&self) -> Option<Statement> {
        let input = if self.0.width_first() {
            STATEMENT.input
        } else {
            "The height and then the width (1 to 50), then a row of sums for each row of cells. There are at least two rooms."
        };
        let output = match self.0 {
            Dialect::Boj => STATEMENT.output,
            Dialect::Poj => "Two lines: the number of rooms, and the largest area.",
            Dialect::Ioi => {
                "Three lines: the number of rooms, the largest area, and a wall whose removal makes the largest room. That is a cell's row and column, from 1, and `N` or `E` for its north or east wall."
            }
            Dialect::Usaco => {
                "Four lines: the number of rooms, the largest area, the largest area that removing one wall can make, and that wall. It is a cell's row and column, from 1, and `N` or `E` for its north or east wall. Ties go to the westmost cell, then the southmost, then `N`."
            }
        };
        Some(Statement { input, output, ..STATEMENT })
    }

    fn shape(&self) -> &Shape {
        static PARSED: LazyLock<Shape> = LazyLock::new(|| Shape::listed(SHAPE, Guarantee::NONE));
        &PARSED
    }

    fn answer(&self, input: &[Case]) -> Result<String, Failure> {
        Ok(self.0.output(&map(&castle(&input[0])).solve()))
    }

    fn accepts(&self, input: &[Case], answer: &str, output: &str) -> bool {
        if self.0 != Dialect::Ioi {
            return same_words(answer, output);
        }
        let answers = mistakes::outputs(mistakes::Mutation::Right, self.0, &castle(&input[0]));
        answers.iter().any(|answer| same_words(answer, output))
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let dialect = self.0;
        Mistake::variants(mistakes::known(dialect), move |mutation, input| {
            mistakes::outputs(mutation, dialect, &castle(&input[0]))
        })
    }

    fn has_solver(&self) -> bool {
        true
    }

    fn reports(&self, input: &[Case], name: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
        let text = self.write(input);
        let (project, source) = solver_input(&text, name);
        project.dialect(self.0).rooms(source).map(boxed).collect()
    }

    fn dialect(&self) -> Option<Dialect> {
        Some(self.0)
    }

    fn files(&self) -> Files {
        let file = |name: &str| (self.0 == Dialect::Usaco).then(|| name.into());
        Files { input: file("castle.in"), output: file("castle.out") }
    }

    fn write(&self, input: &[Case]) -> String {
        ascii(castle(&input[0]).input(self.0.width_first()))
    }

    fn read(&self, text: &mut StrictReader<'_>) -> Result<Input, Failure> {
        let (mut width, mut height) = (0, 0);
        let mut header = [(&mut width, "the width"), (&mut height, "the height")];
        header.rotate_left(usize::from(!self.0.width_first()));
        for ((side, name), ends_line) in header.into_iter().zip([false, true]) {
            *side = text.number(name, SIDES)?;
            text.gap(ends_line)?;
        }
        let mut castle = Castle { width, walls: Vec::new() };
        for cell in 0..width * height {
            let (x, y) = (cell % width, cell / width);
            let sum = text.number("a sum of walls", 0..=15)? as u8;
            for (is_edge, wall, side) in [
                (x == 0, WEST, "west"),
                (y == 0, NORTH, "north"),
                (x + 1 == width, EAST, "east"),
                (y + 1 == height, SOUTH, "south"),
            ] {
                if is_edge && sum & wall == 0 {
                    let note = format!("the cell at {x},{y} needs a wall to the {side}");
                    return Err(text.violation("an outer wall is missing", note));
                }
            }
            for (is_inner, step, wall, facing, side) in
                [(x > 0, 1, WEST, EAST, "west"), (y > 0, width, NORTH, SOUTH, "north")]
            {
                if is_inner && (sum & wall == 0) != (castle.walls[cell - step] & facing == 0) {
                    let note = format!("the cell at {x},{y} and the one to its {side} disagree");
                    return Err(text.violation("a wall is declared on one side only", note));
                }
            }
            castle.walls.push(sum);
            if castle.walls.len() == width * height && !has_two_rooms(&castle) {
                let message = "the castle that ends here has one room";
                return Err(text.violation(message, "expected at least two".into()));
            }
            text.gap(x + 1 == width)?;
        }
        Ok(cases(&castle))
    }

    fn open_maps(&self, side: usize) -> Vec<Input> {
        vec![cases(&Castle::from_fn(side, side, |_, b| b + 1 == side * side))]
    }

    fn extremes(&self) -> Vec<(&'static str, Input)> {
        extremes::all().into_iter().map(|(name, castle)| (name, cases(&castle))).collect()
    }

    fn random(&self, options: MapOptions, longest: usize, random: &mut Random) -> Option<Input> {
        Some(cases(&random_castle(options, longest, random)))
    }

    fn random_text(
        &self,
        options: MapOptions,
        longest: usize,
        random: &mut Random,
    ) -> Option<String> {
        Some(ascii(random_castle(options, longest, random).input(self.0.width_first())))
    }

    fn edits<'a>(&'a self, input: &'a [Case]) -> Vec<Edit<'a, Input>> {
        let &Block { width, height, .. } = input[0].block();
        let mut edits: Vec<Edit<'a, Input>> = Vec::new();
        let mut add = |edit: Box<dyn Fn(Castle) -> Castle>| {
            edits.push(Box::new(move || {
                let edited = edit(castle(&input[0]));
                has_two_rooms(&edited).then(|| cases(&edited))
            }));
        };
        for strip in cuts::strips(width, height, 1) {
            // Where two cells come together, the wall of either one may stay.
            for (strip, first_decides) in [(strip.clone(), true), (strip, false)] {
                add(Box::new(move |castle| {
                    let (width, walls) = strip.cut(width, &castle.walls);
                    Castle::from_fn(width, walls.len() / width, |a, b| {
                        let (onward, back) =
                            if b == a + width { (SOUTH, NORTH) } else { (EAST, WEST) };
                        if first_decides { walls[a] & onward != 0 } else { walls[b] & back != 0 }
                    })
                }));
            }
        }
        for square in cuts::squares(width, height) {
            for (square, opened) in [(square.clone(), EAST), (square, SOUTH)] {
                add(Box::new(move |castle| {
                    Castle::from_fn(width, height, |a, b| {
                        let side = if b == a + width { SOUTH } else { EAST };
                        is_parted(&castle, a, b) && !(side == opened && square.contains(a, width))
                    })
                }));
            }
        }
        edits
    }

    fn case_features(&self, case: &Case) -> Vec<String> {
        let castle = castle(case);
        let mut areas = map(&castle).areas();
        areas.sort_unstable_by(|a, b| b.cmp(a));
        let found = [
            (areas.len() == 2, "with just two rooms"),
            (areas.len() > 2, "with more than two rooms"),
            (areas.len() == castle.walls.len(), "when every cell is a room of its own"),
            (areas.first() == areas.get(1), "when two rooms are the largest"),
            (castle.walls.contains(&15), "with a room of one cell"),
            (castle.walls.contains(&0), "with a cell that has no wall"),
        ];
        [features::of_size(castle.width, case.block().height), features::present(found)].concat()
    }
}

fn random_castle(options: MapOptions, longest: usize, random: &mut Random) -> Castle {
    let (width, height) = options.pick_size(SIDES, longest, random);
    let width = if width * height == 1 { 2 } else { width };
    let castle = match options.pick_style(0.6, random) {
        Family::Noise => {
            let density = random.pick(&[0.3, 0.5, 0.6, 0.7, 0.9]);
            Castle::from_fn(width, height, |_, _| random.chance(density))
        }
        style => Castle::new(style, width, height, random),
    };
    if has_two_rooms(&castle) {
        return castle;
    }
    let closet = random.below(width * height);
    Castle::from_fn(width, height, |a, b| a == closet || b == closet || is_parted(&castle, a, b))
}

fn cases(castle: &Castle) -> Input {
    let walls = Block::from_bytes(castle.width, &castle.walls);
    vec![Case::new(&[walls.width as i32, walls.height as i32], walls)]
}

fn castle(case: &Case) -> Castle {
    Castle { width: case.block().width, walls: case.block().bytes() }
}

fn map(castle: &Castle) -> Map {
    Map::from_walls(castle.width, castle.walls.len() / castle.width, &castle.walls)
        .expect("cases are well formed")
}

fn has_two_rooms(castle: &Castle) -> bool {
    map(castle).areas().len() >= 2
}

/// Whether a wall parts cell `a` from `b`, which is east or south of it.
fn is_parted(castle: &Castle, a: usize, b: usize) -> bool {
    castle.walls[a] & if b == a + castle.width { SOUTH } else { EAST } != 0
}
