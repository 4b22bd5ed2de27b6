use std::io::Read;
use std::path::Path;

use gridkeep::report::{Failure, Project};

use crate::inputs::{self, Inputs, STANDARD_INPUT};
use crate::levels::{self, LevelArgs, ViewArgs};
use crate::printout::Outputs;
use crate::status::Status;
use crate::{console, publish};

/// Show what is in a level file, and what the legend makes of each thing
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Print the legend that init would write instead
    #[arg(long, conflicts_with = "json")]
    draft: bool,

    #[command(flatten)]
    view: ViewArgs,

    /// Print one JSON object to a line for each map
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.levels.refuse_contest("legend")?;
    let project = args.levels.apply(args.view.apply(args.inputs.project()))?;
    if args.draft {
        return draft(args, &project);
    }
    let (outputs, files) = (Outputs { json: args.json, ..Outputs::default() }, &args.inputs.files);
    let status = publish::each_file(files, files.len() > 1, 1, &outputs, |path, printout| {
        for inventory in project.inventory(inputs::source(path)) {
            let Ok(inventory) = inventory.map_err(|failure| printout.fail(&failure)) else {
                continue;
            };
            for warning in inventory.warnings() {
                printout.warn(&warning.message);
            }
            if args.json {
                printout.add_line(&inventory.json());
            } else {
                if inventory.index() > 0 {
                    printout.text.push('\n');
                }
                printout.text += &inventory.to_string();
            }
        }
        Ok(())
    });
    levels::warn_of_idle_entries(&project);
    status
}

fn draft(args: &Args, project: &Project) -> Result<Status, Failure> {
    let drafts = if args.inputs.files == [Path::new(STANDARD_INPUT)] {
        let mut bytes = Vec::new();
        inputs::open(&args.inputs.files[0])?.read_to_end(&mut bytes).map_err(Failure::new)?;
        vec![project.init_bytes(&bytes)?]
    } else {
        project.init(&args.inputs.files)?
    };
    let mut status = Status::Done;
    for draft in drafts {
        for failure in draft.failures() {
            console::to_stderr(&failure.explain());
            status = Status::Failed;
        }
        if draft.levels() > 0 || !draft.open().is_empty() {
            console::print(draft.text()?.as_bytes())?;
        }
    }
    Ok(status)
}
