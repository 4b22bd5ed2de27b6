use gridkeep::internals::draw::KeysScene;
use gridkeep::keys::{Evidence, Kind, Map, Why};
use gridkeep::read::KeysCases;
use serde::Serialize;

use crate::failure::Failure;
use crate::inputs::Inputs;
use crate::json::{At, Each};
use crate::report::{Outputs, Report};
use crate::status::Status;

/// Count the treasure that can be collected behind keys and doors
///
/// The input is the number of cases, and then for each case `height width`, the rows, and the keys
/// held at the start (lower-case letters, or 0). In a row, `*` is a wall, `.` floor, `$` treasure, a
/// lower-case letter a key and its capital the door. The player starts outside.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let reader = args.inputs.reader();
    args.inputs
        .answer_each(&args.outputs, |input, report| answer_contest(reader.keys(input), report))
}

pub fn answer_contest(maps: KeysCases<'_>, report: &mut Report<'_>) -> Result<(), Failure> {
    if !report.outputs.need_evidence() {
        for map in maps {
            report.add_plain(&format!("{}\n", map?.solve().collected));
        }
        return Ok(());
    }
    let mut maps = maps.enumerate().peekable();
    while let Some((index, map)) = maps.next() {
        let label = (index > 0 || maps.peek().is_some()).then(|| format!("case {}", index + 1));
        add_evidence(report, label.as_deref(), &map?);
    }
    Ok(())
}

fn add_evidence(report: &mut Report<'_>, label: Option<&str>, map: &Map) {
    let evidence = &map.explain();
    let plain = format!("{}\n", evidence.answer.collected);
    report.add(label, &plain, &KeysScene { map, evidence }, fields(evidence));
}

#[derive(Serialize)]
struct Fields<Rounds, Misses> {
    treasure: Treasure,
    reachable_cells: usize,
    rounds: Rounds,
    missed: Misses,
}

#[derive(Serialize)]
struct Treasure {
    collected: usize,
    total: usize,
}

#[derive(Serialize)]
struct Round<'a> {
    keys: &'a [String],
    treasure: usize,
}

#[derive(Serialize)]
struct Missed<'a> {
    kind: &'static str,
    name: Option<&'a str>,
    at: At,
    why: &'static str,
    needs: &'a [String],
}

fn fields(Evidence { answer, rounds, missed, .. }: &Evidence) -> impl Serialize {
    Fields {
        treasure: Treasure { collected: answer.collected, total: answer.total },
        reachable_cells: answer.reachable_cells,
        rounds: Each(
            rounds.iter().map(|round| Round { keys: &round.keys, treasure: round.treasure }),
        ),
        missed: Each(missed.iter().map(|missed| Missed {
            kind: if missed.kind == Kind::Key { "key" } else { "treasure" },
            name: missed.name.as_deref(),
            at: missed.at.into(),
            why: if missed.why == Why::Locked { "locked" } else { "walled-in" },
            needs: &missed.needs,
        })),
    }
}
