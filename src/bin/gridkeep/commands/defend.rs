use std::time::Duration;

use gridkeep::Progress;
use gridkeep::report::Failure;

use crate::inputs::{self, Inputs};
use crate::printout::Outputs;
use crate::status::Status;
use crate::{console, publish, values};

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
        let columns = if placed == 1 { "column" } else { "columns" };
        return Err(Failure::new(format!(
            "--archers is {asked}, but --at names {placed} {columns}"
        )));
    }
    let mut project = args.inputs.project().time_limit(args.time_limit).on_progress(show_progress);
    if let Some(archers) = args.archers {
        project = project.archers(archers);
    }
    publish::each_input(&args.inputs, &args.outputs, |path, printout| {
        let report = project.defend(inputs::source(path), args.at.as_deref())?;
        printout.add(&report);
        if report.is_cut_short() {
            printout.status = Status::Undecided;
        }
        Ok(())
    })
}

fn show_progress(file: &str, Progress { best, upper_bound, .. }: Progress) {
    let (best, bound) = (best.unwrap_or(0), upper_bound.unwrap_or(0));
    console::progress(|| {
        format!("{file}: the best so far kills {best}; the upper bound is {bound}")
    });
}

fn column(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "expected columns from 0 with commas between, such as 0,2,4")
}
