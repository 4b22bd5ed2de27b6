use gridkeep::report::Failure;

use crate::dialect::Dialect;
use crate::inputs::{self, Inputs};
use crate::levels::{self, LevelArgs};
use crate::printout::Outputs;
use crate::publish;
use crate::status::Status;

/// Count the rooms, and find the largest and the best wall to remove
///
/// Takes a level file in any of the formats that --from lists, or the contest's input.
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
    // Several files share the threads among themselves.
    let threads = if args.inputs.files.len() == 1 { args.inputs.threads() } else { 1 };
    let project =
        args.levels.apply(args.inputs.project().dialect(args.dialect.into()).threads(threads))?;
    let status = publish::each_input(&args.inputs, &args.outputs, |path, printout| {
        printout.add_all(project.rooms(inputs::source(path)))
    });
    levels::warn_of_idle_entries(&project);
    status
}
