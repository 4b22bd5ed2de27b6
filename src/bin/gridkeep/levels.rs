//! The flags for level files, and the legends that a run has met.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridkeep::internals::{Sniffed, parse_position, sniff};
use gridkeep::level::Start;
use gridkeep::read::{Format, Legend, Loaded, Reader};

use crate::failure::{Failure, warn};
use crate::inputs::Input;
use crate::report::Report;
use crate::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Levels")]
pub struct LevelArgs {
    /// Read this format, instead of telling it by the content
    #[arg(long, value_name = "FORMAT", value_parser = values::named(Source::ALL, Source::name), ignore_case = true)]
    pub from: Option<Source>,

    /// The rules that say what is a wall, a key and so on [default: the nearest gridkeep.toml above the level]
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,

    /// Where the player starts: X,Y or `outside` [default: the level's own start]
    #[arg(long, value_name = "X,Y", value_parser = start)]
    pub start: Option<Start>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Contest,
    Level(Format),
}

impl Source {
    const ALL: [Self; 7] = [
        Self::Contest,
        Self::Level(Format::Text),
        Self::Level(Format::Maze),
        Self::Level(Format::Tiled),
        Self::Level(Format::Ldtk),
        Self::Level(Format::MovingAi),
        Self::Level(Format::Image),
    ];

    fn name(self) -> &'static str {
        if let Self::Level(format) = self { format.name() } else { "contest" }
    }
}

impl LevelArgs {
    pub fn refuse_contest(&self, command: &str) -> Result<(), Failure> {
        if self.from == Some(Source::Contest) {
            return Err(Failure::new(format!("{command} reads levels, and not a contest's input")));
        }
        Ok(())
    }
}

/// Opens levels for one run.
pub struct Shelf<'a> {
    args: &'a LevelArgs,
    reader: Reader,
    /// By file, each legend and the lines of its rules that have matched, once a level was read by it.
    legends: Mutex<BTreeMap<PathBuf, Shelved>>,
}

type Shelved = (Arc<Legend>, Option<BTreeSet<usize>>);

/// How to read one file.
pub struct Binding {
    pub reader: Reader,
    pub legend: Arc<Legend>,
    pub legend_path: Option<PathBuf>,
}

impl<'a> Shelf<'a> {
    pub fn new(args: &'a LevelArgs, mut reader: Reader) -> Result<Self, Failure> {
        if let Some(Source::Level(format)) = args.from {
            reader = reader.format(format);
        }
        reader = args.start.into_iter().fold(reader, Reader::start);
        let shelf = Self { args, reader, legends: Mutex::default() };
        args.legend.as_deref().map(|path| shelf.legend(path)).transpose()?;
        Ok(shelf)
    }

    /// Answers a contest's input with `contest`, and each level of any other with `level`.
    pub fn answer(
        &self,
        input: Input<'_>,
        report: &mut Report<'_>,
        contest: impl FnOnce(Box<dyn Read + '_>, &mut Report<'_>) -> Result<(), Failure>,
        level: impl Fn(&Loaded, &mut Report<'_>),
    ) -> Result<(), Failure> {
        let (kind, bytes) = match self.args.from {
            None => sniff(input.bytes)?,
            Some(Source::Contest) => (Sniffed::Contest, input.bytes),
            Some(_) => (Sniffed::Level, input.bytes),
        };
        match kind {
            Sniffed::Level => {}
            _ if self.args.start.is_some() => {
                return Err(Failure::new("--start is for levels, and this is a contest's input")
                    .with_help(DIGITS));
            }
            Sniffed::Contest if self.args.legend.is_none() => return contest(bytes, report),
            _ => return contest(bytes, report).map_err(|failure| failure.or_help(DIGITS)),
        }
        let binding = self.bind(input.path)?;
        for loaded in binding.reader.levels(bytes) {
            match loaded {
                Ok(loaded) => {
                    self.note_use(&binding, &loaded.rule_lines);
                    level(&loaded, report);
                }
                Err(error) => report.fail(&error.into()),
            }
        }
        Ok(())
    }

    /// `level` is `None` for standard input, whose legend is looked for from the working folder.
    pub fn bind(&self, level: Option<&Path>) -> Result<Binding, Failure> {
        let legend_path = self
            .args
            .legend
            .clone()
            .or_else(|| Legend::find(level.and_then(Path::parent).unwrap_or(Path::new(""))));
        let legend =
            legend_path.as_deref().map(|path| self.legend(path)).transpose()?.unwrap_or_default();
        let reader =
            level.into_iter().fold(self.reader.clone().legend(legend.clone()), Reader::path);
        Ok(Binding { reader, legend, legend_path })
    }

    fn legend(&self, path: &Path) -> Result<Arc<Legend>, Failure> {
        let mut legends = self.legends();
        if !legends.contains_key(path) {
            legends.insert(path.into(), (Arc::new(Legend::open(path)?), None));
        }
        Ok(legends[path].0.clone())
    }

    pub fn note_use(&self, binding: &Binding, rule_lines: &[usize]) {
        if let Some(path) = &binding.legend_path
            && let Some((_, used)) = self.legends().get_mut(path)
        {
            used.get_or_insert_default().extend(rule_lines);
        }
    }

    /// Over a whole run, since a legend's rules are rarely all for one level.
    pub fn warn_of_idle_rules(&self) {
        for (path, (legend, used)) in self.legends().iter() {
            for line in legend
                .rule_lines()
                .into_iter()
                .filter(|line| used.as_ref().is_some_and(|used| !used.contains(line)))
            {
                warn(&format!(
                    "{}:{line}: this rule matches nothing, or only what an earlier rule takes",
                    path.display()
                ));
            }
        }
    }

    fn legends(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Shelved>> {
        self.legends.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

const DIGITS: &str = "a first line of numbers is read as a contest's header; a level drawn in digits needs --from text";

fn start(text: &str) -> Result<Start, &'static str> {
    let outside = text.eq_ignore_ascii_case("outside").then_some(Start::Outside);
    outside
        .or(parse_position(text).map(Start::At))
        .ok_or("expected a column and a row from 0, such as 3,4, or `outside`")
}
