use std::sync::Mutex;

use gridkeep::report::{Draft, Failure};

use crate::inputs::{self, Inputs};
use crate::levels::{self, LevelArgs};
use crate::printout::Outputs;
use crate::status::Status;

/// Show what is in a level file, and what the legend makes of each thing
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Print a commented legend to start from instead
    #[arg(long, conflicts_with = "json")]
    draft: bool,

    /// Print one JSON object to a line for each map
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.levels.refuse_contest("legend")?;
    let project = args.levels.apply(args.inputs.project())?;
    let (outputs, files) = (Outputs { json: args.json, ..Outputs::default() }, &args.inputs.files);
    let (draft, has_headings) = (Mutex::new(Draft::new()), files.len() > 1 && !args.draft);
    let status = inputs::answer_files(files, has_headings, 1, &outputs, |path, printout| {
        for inventory in project.inventory(inputs::source(path)) {
            let Ok(inventory) = inventory.map_err(|failure| printout.fail(&failure)) else {
                continue;
            };
            inventory.warnings().iter().for_each(|warning| printout.warn(&warning.message));
            if args.json {
                printout.add_line(&inventory.json());
            } else if let (true, Ok(mut draft)) = (args.draft, draft.lock()) {
                printout.text += &draft.add(&inventory);
            } else {
                printout.text.extend((inventory.index() > 0).then_some('\n'));
                printout.text += &inventory.to_string();
            }
        }
        Ok(())
    });
    levels::warn_of_idle_entries(&project);
    status
}
