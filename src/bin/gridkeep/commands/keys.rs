use gridkeep::report::Failure;

use crate::inputs::{self, Inputs};
use crate::levels::{self, LevelArgs, ViewArgs};
use crate::printout::Outputs;
use crate::publish;
use crate::status::Status;

/// Count the treasure that can be collected behind keys and doors
///
/// Takes a level file in any of the formats that --from lists, or the contest's input.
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

    /// Read the files, folders or Tiled .world as one game of linked maps
    #[arg(long)]
    world: bool,

    #[command(flatten)]
    view: ViewArgs,

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let project = args.levels.apply(args.view.apply(args.inputs.project()))?;
    let status = if args.world {
        publish::world(&args.inputs.files, &args.outputs, |printout| {
            printout.add(&project.keys_of(project.world(&args.inputs.files)?.complete()?));
            Ok(())
        })
    } else {
        publish::each_input(&args.inputs, &args.outputs, |path, printout| {
            printout.add_all(project.keys(inputs::source(path)))
        })
    };
    levels::warn_of_idle_entries(&project);
    status
}
