use gridkeep::internals::draw::RoomsScene;
use gridkeep::level::Start;
use gridkeep::read::Loaded;
use gridkeep::rooms::{Answer, Map, Side};
use serde::Serialize;

use crate::dialect::Dialect;
use crate::failure::Failure;
use crate::inputs::Inputs;
use crate::json::At;
use crate::levels::{LevelArgs, Shelf};
use crate::report::{Outputs, Report};
use crate::status::Status;

/// Count the rooms, and find the largest and the best wall to remove
///
/// Takes a level file (text, maze, Tiled, LDtk, Moving AI or image), or the contest's input.
///
/// That is the two sides, and then a row of numbers for each row of cells. A cell's number is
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

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let reader = args.inputs.reader().dialect(args.dialect.into());
    // Several files share the threads among themselves.
    let threads = if args.inputs.files.len() == 1 { args.inputs.threads() } else { 1 };
    // Rooms do not depend on the start, so a level need not have one.
    let shelf = Shelf::new(&args.levels, reader.clone().start(Start::Outside))?;
    let status = args.inputs.answer_each(&args.outputs, |input, report| {
        let contest = |bytes: Box<dyn std::io::Read + '_>, report: &mut Report<'_>| {
            answer_contest(&reader.rooms(bytes)?.with_threads(threads), args.dialect, report);
            Ok(())
        };
        shelf.answer(input, report, contest, |loaded, report| answer_level(loaded, threads, report))
    });
    shelf.warn_of_idle_rules();
    status
}

fn answer_level(loaded: &Loaded, threads: usize, report: &mut Report<'_>) {
    let map = &Map::from(&loaded.level).with_threads(threads);
    let answer = &map.solve();
    report.add_level(
        loaded,
        &RoomsScene { map, level: Some(&loaded.level), answer },
        fields(answer),
    );
}

pub fn answer_contest(map: &Map, dialect: Dialect, report: &mut Report<'_>) {
    if dialect == Dialect::Poj && !report.outputs.need_evidence() {
        let areas = map.areas();
        report.add_plain(&format!("{}\n{}\n", areas.len(), areas.iter().max().unwrap_or(&0)));
    } else {
        let answer = &map.solve();
        report.add(
            None,
            &dialect.output(answer),
            &RoomsScene { map, level: None, answer },
            fields(answer),
        );
    }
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
