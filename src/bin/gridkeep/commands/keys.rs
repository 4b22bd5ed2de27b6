use gridkeep::internals::draw::{KeysScene, Setting};
use gridkeep::keys::{Evidence, Kind, Map, Why};
use gridkeep::level::Level;
use gridkeep::read::{KeysCases, Loaded};
use serde::Serialize;

use crate::failure::Failure;
use crate::inputs::Inputs;
use crate::json::{At, Each, InLevel};
use crate::levels::{LevelArgs, Shelf};
use crate::report::{Outputs, Report};
use crate::status::Status;

/// Count the treasure that can be collected behind keys and doors
///
/// Takes a level file (text, maze, Tiled, LDtk, Moving AI or image), or the contest's input.
///
/// That is the number of cases, and then for each case `height width`, the rows, and the keys
/// held at the start (lower-case letters, or 0). In a row, `*` is a wall, `.` floor, `$` treasure, a
/// lower-case letter a key and its capital the door. The player starts outside.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let reader = args.inputs.reader();
    let shelf = Shelf::new(&args.levels, reader.clone())?;
    let status = args.inputs.answer_each(&args.outputs, |input, report| {
        shelf.answer(
            input,
            report,
            |bytes, report| answer_contest(reader.keys(bytes), report),
            answer_level,
        )
    });
    shelf.warn_of_idle_rules();
    status
}

fn answer_level(loaded: &Loaded, report: &mut Report<'_>) {
    let (level, evidence) = (&loaded.level, &loaded.level.keys());
    report.add_level(
        loaded,
        &KeysScene { setting: Setting::Level(level), evidence },
        fields(evidence, Some(level)),
    );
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
    report.add(
        label,
        &plain,
        &KeysScene { setting: Setting::Contest(map), evidence },
        fields(evidence, None),
    );
}

#[derive(Serialize)]
struct Fields<Rounds, Misses> {
    treasure: Treasure,
    reachable_cells: usize,
    rounds: Rounds,
    missed: Misses,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_upper_bound: Option<bool>,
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
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    in_level: Option<InLevel<'a>>,
    why: &'static str,
    needs: &'a [String],
}

fn fields<'a>(
    Evidence { answer, rounds, missed, .. }: &'a Evidence,
    level: Option<&'a Level>,
) -> impl Serialize + 'a {
    Fields {
        is_upper_bound: level.map(Level::has_irreversible_steps),
        treasure: Treasure { collected: answer.collected, total: answer.total },
        reachable_cells: answer.reachable_cells,
        rounds: Each(
            rounds.iter().map(|round| Round { keys: &round.keys, treasure: round.treasure }),
        ),
        missed: Each(missed.iter().map(move |missed| Missed {
            kind: if missed.kind == Kind::Key { "key" } else { "treasure" },
            name: missed.name.as_deref(),
            at: missed.at.into(),
            in_level: level.and_then(|level| InLevel::new(level, missed.at)),
            why: if missed.why == Why::Locked { "locked" } else { "walled-in" },
            needs: &missed.needs,
        })),
    }
}
