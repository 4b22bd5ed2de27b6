//! The flags for level files.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridkeep::level::Start;
use gridkeep::read::{Format, Legend, View};
use gridkeep::report::{Failure, Project};

use crate::{console, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Levels")]
pub struct LevelArgs {
    /// Read this format, instead of telling it by the content
    #[arg(long, value_name = "FORMAT", value_parser = kind(), ignore_case = true)]
    from: Option<Kind>,

    /// The rules that say what is a wall, a key and so on [default: the nearest gridkeep.toml above the level]
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,

    /// In text, take each line as a row and each character as a cell: guess at no title, spacing or custom
    #[arg(long)]
    literal: bool,

    /// Where the player starts: X,Y or `outside` [default: the level's own start]
    #[arg(long, value_name = "X,Y", value_parser = start)]
    start: Option<Start>,
}

#[derive(clap::Args)]
pub struct ViewArgs {
    /// Where the game is seen from [default: what the legend says]
    #[arg(long, value_parser = values::named(View::ALL, View::name))]
    view: Option<View>,

    /// How many cells high and far the player jumps; the game is then seen from the side
    #[arg(long, value_name = "HEIGHT,DISTANCE", value_parser = jump, allow_hyphen_values = true)]
    jump: Option<(f64, f64)>,
}

impl ViewArgs {
    pub fn apply(&self, mut project: Project) -> Project {
        if let Some(view) = self.view {
            project = project.view(view);
        }
        if let Some((height, distance)) = self.jump {
            project = project.jump(height, distance);
        }
        project
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Contest,
    Level(Format),
}

impl LevelArgs {
    pub fn refuse_contest(&self, command: &str) -> Result<(), Failure> {
        if self.from == Some(Kind::Contest) {
            return Err(Failure::new(format!("{command} reads levels, and not a contest's input")));
        }
        Ok(())
    }

    /// A legend that was drafted under these would leave open what they settle.
    pub fn refuse_what_no_legend_keeps(&self) -> Result<(), Failure> {
        if self.start.is_some() || self.literal {
            let message =
                "--start and --literal hold for one run; in a legend, [[start]] gives a start";
            return Err(Failure::new(message));
        }
        Ok(())
    }

    pub fn apply(&self, project: Project) -> Result<Project, Failure> {
        let project = self.apply_without_legend(project);
        match &self.legend {
            Some(path) => project.legend_file(path),
            None => Ok(project),
        }
    }

    /// The same where `--legend` may name a file that is yet to be written, which is then given too.
    pub fn apply_with_new_legend(
        &self,
        project: Project,
    ) -> Result<(Project, Option<&Path>), Failure> {
        match &self.legend {
            Some(path) if matches!(path.try_exists(), Ok(false)) => {
                Ok((self.apply_without_legend(project).legend(Legend::default()), Some(path)))
            }
            _ => Ok((self.apply(project)?, None)),
        }
    }

    fn apply_without_legend(&self, project: Project) -> Project {
        let mut project = project.literal(self.literal);
        if let Some(start) = self.start {
            project = project.start(start);
        }
        match self.from {
            Some(Kind::Contest) => project.contest(),
            Some(Kind::Level(format)) => project.format(format),
            None => project,
        }
    }
}

/// At the end of a run, since a legend is rarely all for one level.
pub fn warn_of_idle_entries(project: &Project) {
    for warning in project.idle_entries() {
        console::warn(&warning.message);
    }
}

fn kind() -> impl TypedValueParser<Value = Kind> {
    let contest =
        PossibleValue::new("contest").help("The contest's input, for keys, rooms and route");
    let formats = Format::ALL.iter().map(|format| {
        let extensions: Vec<&str> = format.extensions().collect();
        PossibleValue::new(format.name()).help(format!(
            "{} (.{})",
            format.about(),
            extensions.join(", .")
        ))
    });
    PossibleValuesParser::new([contest].into_iter().chain(formats)).map(|name| {
        let format = Format::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(&name));
        format.map_or(Kind::Contest, |&format| Kind::Level(format))
    })
}

fn start(text: &str) -> Result<Start, &'static str> {
    let outside = text.eq_ignore_ascii_case("outside").then_some(Start::Outside);
    outside
        .or(values::cell(text).map(Start::At))
        .ok_or("expected a column and a row from 0, such as 3,4, or `outside`")
}

fn jump(text: &str) -> Result<(f64, f64), &'static str> {
    let length = |text: &str| text.trim().parse().ok().filter(|&it: &f64| it > 0.0);
    let jump =
        text.split_once(',').and_then(|(height, distance)| length(height).zip(length(distance)));
    jump.ok_or("expected a height and a distance in cells, both above 0, such as 3.2,5")
}
