//! The defend problem: sides from 3 to 15, a range from 1 to 10, and three archers.

mod extremes;
mod mistakes;

use std::sync::LazyLock;

use crate::families::{Family, Horde, Random, Terrain};
use crate::judge::runner::Limits;
use crate::judge::shape::{Block, Case, Edit, Guarantee, MapOptions, Shape};
use crate::report::{Failure, Report};

use super::definition::{Definition, Info, Input, Mistake, Statement, ascii, boxed, solver_input};
use super::features;

const LONGEST_RANGE: usize = 10;
static SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    Shape::listed("N:3..15 M:3..15 D:1..10; table N M 0..1", Guarantee::NONE).with_labels(&[
        "the height",
        "the width",
        "the range",
    ])
});

const STATEMENT: Statement = Statement {
    rules: "A board has N rows and M columns, with an enemy on each 1. You place three \
            archers in different columns of the row just below the board.\nEach turn, every \
            archer aims at the nearest enemy that is at most D away, where the distance is \
            rows plus columns. Among the nearest, an archer takes the leftmost. All shoot at \
            the same moment, so several may hit the same enemy. Those who are hit die. Then \
            the others move down a row, and those who reach the archers' row leave. The game \
            ends when no enemy is left.",
    input: "N and M (3 to 15) and the range D (1 to 10), then N rows of M numbers, each 0 or \
            1.",
    output: "The most enemies that the archers can kill.",
    example: "3 4 2\n1 1 0 0\n1 1 1 0\n0 0 1 1\n",
};

pub(crate) struct Defend;

impl Definition for Defend {
    fn info(&self) -> Info {
        let summary =
            "Place three archers so that they kill the most of the advancing enemies (1).";
        Info { number: Some(17135), name: "defend", summary, limits: Limits::new(1, 512) }
    }

    fn statement(&self) -> Option<Statement> {
        Some(STATEMENT)
    }

    fn shape(&self) -> &Shape {
        &SHAPE
    }

    fn answer(&self, input: &[Case]) -> Result<String, Failure> {
        Ok(format!("{}\n", extremes::kills(&horde(&input[0]))))
    }

    fn mistakes(&self) -> Vec<Mistake> {
        Mistake::variants(mistakes::KNOWN.iter().copied(), |mutation, input| {
            vec![format!("{}\n", mistakes::most_kills(mutation, &horde(&input[0])))]
        })
    }

    fn has_solver(&self) -> bool {
        true
    }

    fn reports(&self, input: &[Case], name: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
        let text = self.write(input);
        let (project, source) = solver_input(&text, name);
        Ok(vec![boxed(project.defend(source, None))?])
    }

    fn extremes(&self) -> Vec<(&'static str, Input)> {
        extremes::all().into_iter().map(|(name, horde)| (name, cases(&horde))).collect()
    }

    fn passes(&self, case: &Case) -> usize {
        case.block().width.pow(3) / 6 * case.block().height
    }

    fn random(&self, options: MapOptions, longest: usize, random: &mut Random) -> Option<Input> {
        Some(cases(&random_horde(options, longest, random)))
    }

    fn random_text(
        &self,
        options: MapOptions,
        longest: usize,
        random: &mut Random,
    ) -> Option<String> {
        Some(ascii(random_horde(options, longest, random).input()))
    }

    fn edits<'a>(&'a self, input: &'a [Case]) -> Vec<Edit<'a, Input>> {
        let with_shorter_range = |edit: Edit<'a, Input>| -> Edit<'a, Input> {
            Box::new(move || {
                let (old, mut cut) = (&input[0], edit()?);
                let lost_rows = old.numbers[0] - cut[0].numbers[0];
                cut[0].numbers[2] = (old.numbers[2] - lost_rows).max(1);
                Some(cut)
            })
        };
        // Enemies that come nearer may need a shorter range to fail as before.
        let mut edits = SHAPE.edits(input);
        edits.extend(SHAPE.edits(input).into_iter().map(with_shorter_range));
        edits
    }

    fn case_features(&self, case: &Case) -> Vec<String> {
        let Horde { width, cells, range } = horde(case);
        let height = cells.len() / width;
        let in_column = |x: usize| cells[x..].iter().step_by(width).any(|&it| it == 1);
        let found = [
            (!cells.contains(&1), "with no enemy"),
            (range > height, "with a range longer than the board"),
            (range > 1, "with a range of more than 1"),
            (range == 1, "with a range of 1"),
            (cells[..width].contains(&1), "with an enemy in the first row"),
            (cells[cells.len() - width..].contains(&1), "with an enemy in the last row"),
            (in_column(0), "with an enemy in the first column"),
            (in_column(width - 1), "with an enemy in the last column"),
        ];
        [features::of_size(width, height), features::present(found)].concat()
    }
}

fn random_horde(options: MapOptions, longest: usize, random: &mut Random) -> Horde {
    let (width, height) = options.pick_size(3..=15, longest, random);
    let terrain = match options.pick_style(0.6, random) {
        Family::Noise => {
            let mut noise =
                Terrain::noise(width, height, random.pick(&[0.15, 0.3, 0.5, 0.7]), random);
            // With the near rows empty, the range decides how long the archers can shoot.
            if random.chance(0.3) {
                noise.floor[random.between(1, height) * width..].fill(false);
            }
            noise
        }
        style => Terrain::new(style, width, height, random),
    };
    let farthest = random.pick(&[3, height.min(LONGEST_RANGE), LONGEST_RANGE]);
    Horde::new(&terrain, random.between(1, farthest))
}

fn cases(horde: &Horde) -> Input {
    let board = Block::from_bytes(horde.width, &horde.cells);
    vec![Case::new(&[board.height, board.width, horde.range].map(|it| it as i32), board)]
}

fn horde(case: &Case) -> Horde {
    Horde {
        width: case.block().width,
        cells: case.block().bytes(),
        range: case.numbers[2] as usize,
    }
}
