//! The flags that `check` and `route` share.

use std::time::Duration;

use gridkeep::Progress;
use gridkeep::check::Goal;
use gridkeep::report::{Failure, Project};

use crate::inputs::Inputs;
use crate::levels::{LevelArgs, ViewArgs};
use crate::printout::Outputs;
use crate::{console, values};

#[derive(clap::Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    /// Print reports as text, as JSON, or as the annotations of a GitHub workflow
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["json", "explain"], display_order = 701)]
    output_format: Option<OutputFormat>,

    #[command(flatten)]
    view: ViewArgs,

    /// Read the files, folders or Tiled .world as one game of linked maps
    #[arg(long)]
    pub world: bool,

    /// Any exit, all treasure, all treasure and keys, all floor, a crate on every plate, or every map of a world [default: what the level has]
    #[arg(long, value_parser = values::named(Goal::ALL, Goal::name))]
    goal: Option<Goal>,

    /// Make every key used up by the door that it opens
    #[arg(long)]
    spend_keys: bool,

    /// Allow diagonal steps, which cost √2 times as much and cut no corner
    #[arg(long)]
    octile: bool,

    /// Pass over named files that are no levels, as in a folder
    #[arg(long, conflicts_with = "world")]
    pub skip_non_levels: bool,

    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,

    /// Stop the work on each level after this long, as undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// The same, once its tables take this much memory
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = values::at_least_one)]
    memory_limit: usize,

    #[command(flatten)]
    pub levels: LevelArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum OutputFormat {
    Text,
    Json,
    Github,
}

impl SolveArgs {
    pub fn outputs(&self) -> Outputs {
        Outputs {
            json: self.outputs.json || self.output_format == Some(OutputFormat::Json),
            github: self.output_format == Some(OutputFormat::Github),
            names_files: true,
            ..self.outputs.clone()
        }
    }

    pub fn project(&self) -> Result<Project, Failure> {
        let mut project = (self.inputs.project())
            .spend_keys(self.spend_keys)
            .octile(self.octile)
            .time_limit(self.time_limit)
            .memory_limit(self.memory_limit.saturating_mul(1 << 20))
            .on_progress(|file, Progress { tried, .. }| {
                console::progress(|| format!("{file}: {tried} states searched"));
            });
        if let Some(goal) = self.goal {
            project = project.goal(goal);
        }
        self.levels.apply(self.view.apply(project))
    }
}
