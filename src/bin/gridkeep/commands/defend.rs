use std::num::NonZeroUsize;
use std::time::Duration;

use gridkeep::Budget;
use gridkeep::internals::count;

use crate::failure::{Failure, warn};
use crate::inputs::{Inputs, Report};
use crate::status::Status;

/// Find where archers kill the most enemies
///
/// The input is `height width range`, and then rows of 0 and 1, where 1 is an enemy. The archers
/// stand just below the board. Each turn they all shoot the nearest enemy in range, the leftmost on
/// a tie, and then the enemies move down a row.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// The number of archers [default: 3]
    #[arg(long, value_name = "K")]
    archers: Option<NonZeroUsize>,

    /// Play this one placement instead of searching: columns from 0, such as 0,2,4
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', value_parser = column)]
    at: Option<Vec<usize>>,

    /// Stop the search on each board after this long, with the best placement so far
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
}

pub fn run(args: &Args) -> Status {
    let (asked, placed) = (args.archers.map(NonZeroUsize::get), args.at.as_ref().map(Vec::len));
    if let (Some(asked), Some(placed)) = (asked, placed)
        && asked != placed
    {
        Failure::new(format!("--archers is {asked}, but --at names {}", count(placed, "column")))
            .report(None);
        return Status::Failed;
    }
    let reader = match asked.or(placed) {
        Some(archers) => args.inputs.reader().archers(archers),
        None => args.inputs.reader(),
    };
    args.inputs.answer_each(|name, input| {
        let board = reader.defend(input)?;
        let answer = match &args.at {
            Some(columns) => board.play(columns).map_err(|error| Failure::new(format!("--at: {error}")))?,
            None => board.solve(Budget::time(args.time_limit)),
        };
        let mut report = Report { text: format!("{}\n", answer.kills), status: Status::Done };
        if args.at.is_none() && !answer.optimal {
            let columns: Vec<String> = answer.archers.iter().map(usize::to_string).collect();
            warn(&format!(
                "{name}: not proven optimal within the time limit: the best placement so far kills {} (--at {}), and the upper bound is {}",
                answer.kills,
                columns.join(","),
                answer.upper_bound,
            ));
            report.status = Status::Undecided;
        }
        Ok(report)
    })
}

fn column(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "expected columns from 0 with commas between, such as 0,2,4")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 10 or 0.5"),
    }
}
