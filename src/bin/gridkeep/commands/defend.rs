use std::time::Duration;

use gridkeep::defend::{Answer, Board};
use gridkeep::internals::count;
use gridkeep::internals::draw::DefendScene;
use gridkeep::{Budget, Progress};
use serde::Serialize;

use crate::failure::Failure;
use crate::inputs::Inputs;
use crate::json::{At, Each};
use crate::report::{Outputs, Report};
use crate::status::Status;
use crate::{console, values};

/// Find where archers kill the most enemies
///
/// The input is `height width range`, and then rows of 0 and 1, where 1 is an enemy. The archers
/// stand just below the board. Each turn they all shoot the nearest enemy in range, the leftmost on
/// a tie, and then the enemies move down a row.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    /// The number of archers [default: 3]
    #[arg(long, value_name = "K", value_parser = values::at_least_one, allow_negative_numbers = true)]
    archers: Option<usize>,

    /// Play this one placement instead of searching: columns from 0, such as 0,2,4
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', value_parser = column)]
    at: Option<Vec<usize>>,

    /// Stop the search on each board after this long, with the best placement so far
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Duration,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let placed = args.at.as_ref().map(Vec::len);
    if let (Some(asked), Some(placed)) = (args.archers, placed)
        && asked != placed
    {
        return Err(Failure::new(format!(
            "--archers is {asked}, but --at names {}",
            count(placed, "column")
        )));
    }
    let reader = match args.archers.or(placed) {
        Some(archers) => args.inputs.reader().archers(archers),
        None => args.inputs.reader(),
    };
    args.inputs.answer_each(&args.outputs, |input, report| {
        answer(&reader.defend(input.bytes)?, args.at.as_deref(), args.time_limit, report)
    })
}

/// Plays the placement `at`, or searches for the best.
pub fn answer(
    board: &Board,
    at: Option<&[usize]>,
    time_limit: Duration,
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let answer = &match at {
        Some(columns) => {
            board.play(columns).map_err(|error| Failure::new(format!("--at: {error}")))?
        }
        None => search(board, time_limit, report),
    };
    let plain = format!("{}\n", answer.kills);
    if report.outputs.need_evidence() {
        let shots = &board.shots(&answer.archers).map_err(Failure::new)?;
        let scene = DefendScene { board, answer, shots, is_given: at.is_some() };
        report.add(None, &plain, &scene, fields(&scene));
    } else {
        report.add_plain(&plain);
    }
    Ok(())
}

fn search(board: &Board, time_limit: Duration, report: &mut Report<'_>) -> Answer {
    let file = report.file;
    let show = |Progress { best, upper_bound, .. }| {
        let (best, bound) = (best.unwrap_or(0), upper_bound.unwrap_or(0));
        console::progress(|| {
            format!("{file}: the best so far kills {best}; the upper bound is {bound}")
        });
    };
    let answer = board.solve(Budget::time(time_limit).on_progress(show));
    if !answer.optimal {
        let columns: Vec<String> = answer.archers.iter().map(usize::to_string).collect();
        report.warn(&format!(
            "not proven optimal within the time limit: the upper bound is {}, and the best so far kills {} (--at {})",
            answer.upper_bound,
            answer.kills,
            columns.join(","),
        ));
        report.status = Status::Undecided;
    }
    answer
}

#[derive(Serialize)]
struct Fields<'a, Shots> {
    kills: usize,
    enemies: usize,
    archers: &'a [usize],
    optimal: bool,
    upper_bound: usize,
    shots: Shots,
}

#[derive(Serialize)]
struct Shot {
    turn: usize,
    archer: usize,
    target: At,
}

fn fields(DefendScene { board, answer, shots, .. }: &DefendScene<'_>) -> impl Serialize {
    Fields {
        kills: answer.kills,
        enemies: board.enemy_count(),
        archers: &answer.archers,
        optimal: answer.optimal,
        upper_bound: answer.upper_bound,
        shots: Each(shots.iter().map(|shot| Shot {
            turn: shot.turn,
            archer: shot.archer,
            target: shot.target.into(),
        })),
    }
}

fn column(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "expected columns from 0 with commas between, such as 0,2,4")
}
