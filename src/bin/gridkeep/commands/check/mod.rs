mod asker;
mod stream;

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use gridkeep::Progress;
use gridkeep::check::Goal;
use gridkeep::read::{Found, View};
use gridkeep::report::{Failure, Project, Source};

use crate::inputs::{self, Inputs};
use crate::levels::{self, LevelArgs};
use crate::printout::{Outputs, Printout};
use crate::status::Status;
use crate::{console, values};

use asker::Asker;
pub use asker::Question;

/// Prove that levels can be won, and cannot be lost by accident
///
/// Takes files, folders, or a stream of text maps with blank lines between them. The verdict is
/// safe (exit code 0), softlock or unwinnable (1), or undecided (3). It is undecided while anything
/// about the game is open: `gridkeep init` writes a legend that states it.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    /// Print reports as text, as JSON, or as the annotations of a GitHub workflow
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["json", "explain"], display_order = 701)]
    output_format: Option<OutputFormat>,

    /// Where the game is seen from [default: what the legend says]
    #[arg(long, value_parser = values::named(View::ALL, View::name))]
    view: Option<View>,

    /// Read the files, folders or Tiled .world as one game of linked maps
    #[arg(long)]
    world: bool,

    /// Any exit, all treasure, all treasure and keys, all floor, a crate on every plate, or every map of a world [default: what the level has]
    #[arg(long, value_parser = values::named(Goal::ALL, Goal::name))]
    goal: Option<Goal>,

    /// Make every key used up by the door that it opens
    #[arg(long)]
    spend_keys: bool,

    /// Pass over named files that are no levels, as in a folder
    #[arg(long, conflicts_with = "world")]
    skip_non_levels: bool,

    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// Stop the work on each level after this long, as undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// The same, once its tables take this much memory
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = values::at_least_one)]
    memory_limit: usize,

    #[command(flatten)]
    levels: LevelArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum OutputFormat {
    Text,
    Json,
    Github,
}

impl Args {
    fn outputs(&self) -> Outputs {
        Outputs {
            json: self.outputs.json || self.output_format == Some(OutputFormat::Json),
            github: self.output_format == Some(OutputFormat::Github),
            names_files: true,
            ..self.outputs.clone()
        }
    }
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.levels.refuse_contest("check")?;
    ask(args, project(args)?, Question::Check)
}

/// Answers the question about every level that the arguments name.
pub fn ask(args: &Args, project: Project, question: Question) -> Result<Status, Failure> {
    let asker = Asker::new(args, project, question);
    if args.world {
        let status = args.inputs.answer_together(&asker.outputs, |printout| {
            printout.outlives_reader = true;
            asker.answer(asker.project.world(&args.inputs.files), printout);
            Ok(())
        });
        levels::warn_of_idle_entries(&asker.project);
        return status;
    }
    let (mut files, mut found, mut has_folder) = (Vec::new(), HashMap::new(), false);
    for path in &args.inputs.files {
        if !path.is_dir() {
            files.push(path.clone());
            if args.skip_non_levels && path != inputs::STANDARD_INPUT {
                found.insert(path.clone(), Found::new(path));
            }
            continue;
        }
        let listing = asker.project.find_levels(path)?;
        asker.pass_over(listing.art);
        files.extend(listing.files.iter().map(|it| it.path.clone()));
        found.extend(listing.files.into_iter().map(|it| (it.path.clone(), it)));
        has_folder = true;
    }
    let check_file = |path: &Path, printout: &mut Printout<'_>| {
        // The exit code of a check must speak for every file.
        printout.outlives_reader |= question == Question::Check;
        let named = inputs::source(path);
        let readings = asker.read(found.get(path).map_or(named, Source::from));
        let maps = readings.map(|reading| asker.answer(reading, printout)).count();
        asker.pass_over(usize::from(maps == 0));
        Ok(())
    };
    let threads = args.inputs.threads();
    let status = match &files[..] {
        [only] if found.is_empty() && args.outputs.draw.is_none() => {
            stream::check(&asker, only, threads)?
        }
        _ => inputs::answer_files(
            &files,
            files.len() > 1 || has_folder,
            threads,
            &asker.outputs,
            check_file,
        )?,
    };
    levels::warn_of_idle_entries(&asker.project);
    asker.summarise(status, has_folder)
}

pub fn project(args: &Args) -> Result<Project, Failure> {
    let show = |file: &str, Progress { tried, .. }| {
        console::progress(|| format!("{file}: {tried} states searched"));
    };
    let project = args.goal.into_iter().fold(args.inputs.project(), Project::goal);
    let project = args.view.into_iter().fold(project, Project::view);
    let project = project.spend_keys(args.spend_keys).time_limit(args.time_limit).on_progress(show);
    args.levels.apply(project.memory_limit(args.memory_limit.saturating_mul(1 << 20)))
}
