use std::io::Read;
use std::path::PathBuf;

use gridkeep::report::{Failure, printable};

use crate::console;
use crate::inputs::{self, STANDARD_INPUT};
use crate::status::Status;

use super::problem::ProblemArgs;

/// Longer than any valid input, so a longer file has a violation before this.
const MOST_BYTES: u64 = 64 << 20;

/// Check an input against the statement's exact limits and layout
///
/// Numbers are separated by single spaces, every line ends in LF, and nothing follows the last. The
/// first violation is printed with its place, and the exit code is 1.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// The inputs to check; standard input if there are none, or for `-`
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT, hide_default_value = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let (problem, mut worst) = (args.problem.get()?, Status::Done);
    for path in &args.files {
        let name = inputs::name(path);
        let mut text = Vec::new();
        let read = inputs::open(path).and_then(|input| {
            input
                .take(MOST_BYTES)
                .read_to_end(&mut text)
                .map_err(|error| Failure::new(format!("cannot be read: {error}")).about(&name))
        });
        if let Err(failure) = read {
            console::to_stderr(&failure.explain());
            worst = Status::Failed;
            continue;
        }
        let report = match problem.validate(&text) {
            Ok(()) => format!("{}: valid\n", printable(&name)),
            Err(violation) => {
                worst = worst.max(Status::Finding);
                console::for_stdout(&violation.about(&name).explain())
            }
        };
        console::print(report.as_bytes())?;
    }
    Ok(worst)
}
