use gridkeep::read;
use gridkeep::rooms::{Answer, Wall};

use crate::inputs::{Inputs, Report};
use crate::status::Status;

/// Count a castle's rooms, and find the largest and the best wall to remove
///
/// The input is the two sides, and then a row of numbers for each row of cells. A cell's number is
/// the sum of its walls: west 1, north 2, east 4, south 8.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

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
    args.inputs.answer_each(|_, input| {
        let map = args.inputs.reader().dialect(args.dialect.into()).rooms(input)?;
        Ok(Report { text: contest_output(&map.solve(), args.dialect), status: Status::Done })
    })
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
