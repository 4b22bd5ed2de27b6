use gridkeep::internals::draw::RoomsScene;
use gridkeep::read;
use gridkeep::rooms::{Answer, Side, Wall};
use serde::Serialize;

use crate::inputs::Inputs;
use crate::json::At;
use crate::report::Outputs;
use crate::status::Status;

/// Count a castle's rooms, and find the largest and the best wall to remove
///
/// The input is the two sides, and then a row of numbers for each row of cells. A cell's number is
/// the sum of its walls: west 1, north 2, east 4, south 8.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    /// The judge whose header and output to follow
    #[arg(long, value_enum, ignore_case = true, default_value_t = Dialect::Boj)]
    dialect: Dialect,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Dialect {
    /// Width first; prints rooms, largest area, largest area after removing a wall
    Boj,
    /// Width first; prints those three and the wall
    Usaco,
    /// Height first; prints rooms, largest area and the wall
    Ioi,
    /// Height first; prints rooms and largest area
    Poj,
}

impl From<Dialect> for read::Dialect {
    fn from(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Boj => Self::Boj,
            Dialect::Usaco => Self::Usaco,
            Dialect::Ioi => Self::Ioi,
            Dialect::Poj => Self::Poj,
        }
    }
}

pub fn run(args: &Args) -> Status {
    args.inputs.answer_each(&args.outputs, |input, report| {
        let map = &args.inputs.reader().dialect(args.dialect.into()).rooms(input)?;
        if args.dialect == Dialect::Poj && !args.outputs.need_evidence() {
            let areas = map.areas();
            report.add_plain(&format!("{}\n{}\n", areas.len(), areas.iter().max().unwrap_or(&0)));
        } else {
            let answer = &map.solve();
            report.add(
                None,
                &contest_output(answer, args.dialect),
                &RoomsScene { map, answer },
                fields(answer),
            );
        }
        Ok(())
    })
}

#[derive(Serialize)]
struct Fields<'a> {
    rooms: usize,
    largest: usize,
    areas: &'a [u32],
    best_wall: Option<BestWall>,
}

#[derive(Serialize)]
struct BestWall {
    at: At,
    side: Option<char>,
    merged: usize,
}

fn fields(answer: &Answer) -> Fields<'_> {
    let best_wall = answer.best_wall.map(|wall| BestWall {
        at: wall.at.into(),
        side: wall.side.map(Side::letter),
        merged: wall.merged,
    });
    Fields { rooms: answer.areas.len(), largest: answer.largest, areas: &answer.areas, best_wall }
}

fn contest_output(answer: &Answer, dialect: Dialect) -> String {
    let mut text = format!("{}\n{}\n", answer.areas.len(), answer.largest);
    if matches!(dialect, Dialect::Boj | Dialect::Usaco) {
        text += &format!("{}\n", answer.best_wall.map_or(answer.largest, |wall| wall.merged));
    }
    if matches!(dialect, Dialect::Usaco | Dialect::Ioi)
        && let Some(Wall { at, side: Some(side), .. }) = answer.best_wall
    {
        text += &format!("{} {} {}\n", at.y + 1, at.x + 1, side.letter());
    }
    text
}
