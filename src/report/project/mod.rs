//! The options of a run. The questions that it answers are in the files beside this.

mod checks;
mod init;
mod plays;
mod questions;
mod routes;
mod scenarios;
mod tiles;
mod walks;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::budget::{Budget, Cancel, Progress};
use crate::check::Goal;
use crate::grid::{Moves, Pos};
use crate::level::{Player, Start};
use crate::read::{Dialect, Files, Format, Legend, Reader, View, Warning};

use super::Failure;
use super::legends::{LegendInUse, Legends};
use super::open::Stated;

pub use tiles::Tiles;

type Watcher = Arc<dyn Fn(&str, Progress) + Send + Sync>;

/// Some files, and the options for reading and checking them. The defaults are the command's.
///
/// It parses each legend, tileset and template once, and shares them with its clones and among
/// threads. So after a file has changed, make a new one.
#[derive(Clone)]
#[must_use]
pub struct Project {
    reader: Reader,
    legends: Arc<Legends>,
    /// The legend for every level, instead of the nearest.
    legend: Option<Arc<LegendInUse>>,
    is_contest: bool,
    view: Option<View>,
    jump: Option<(f64, f64)>,
    goal: Option<Goal>,
    /// Where routes end, and the map of a world that that is on.
    target: Option<(Option<String>, Pos)>,
    is_team: bool,
    is_octile: bool,
    spends_keys: bool,
    time_limit: Duration,
    memory_limit: usize,
    threads: usize,
    cancel: Option<Cancel>,
    watcher: Option<Watcher>,
}

impl Default for Project {
    fn default() -> Self {
        Self::of(Reader::new())
    }
}

impl Project {
    /// The files on the disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// These files, and none on the disk.
    pub fn in_files(files: impl Files + 'static) -> Self {
        Self::of(Reader::new().files(files))
    }

    fn of(mut reader: Reader) -> Self {
        reader.settings.keeps_files = true;
        Self {
            reader,
            legends: Arc::default(),
            legend: None,
            is_contest: false,
            view: None,
            jump: None,
            goal: None,
            target: None,
            is_team: false,
            is_octile: false,
            spends_keys: false,
            time_limit: Duration::from_secs(60),
            memory_limit: 256 << 20,
            threads: 1,
            cancel: None,
            watcher: None,
        }
    }

    /// Reads every level by this legend, instead of the nearest `gridkeep.toml` above it.
    pub fn legend(self, legend: impl Into<Arc<Legend>>) -> Self {
        Self { legend: Some(LegendInUse::new(legend.into(), None)), ..self }
    }

    /// The same for a legend among the files.
    ///
    /// # Errors
    /// If it cannot be read or is no legend.
    pub fn legend_file(self, path: impl AsRef<Path>) -> Result<Self, Failure> {
        Ok(Self { legend: Some(self.legends.open(self.files(), path.as_ref())?), ..self })
    }

    /// Reads levels in this format, instead of telling it by their content.
    pub fn format(self, format: Format) -> Self {
        Self { reader: self.reader.format(format), is_contest: false, ..self }
    }

    /// Reads each line of a text as a row, unless it starts with `;`, and each character as a cell.
    /// Otherwise titles and spaces between cells are told by how the text looks.
    pub fn literal(self, is_literal: bool) -> Self {
        Self { reader: self.reader.literal(is_literal), ..self }
    }

    /// Has [`keys`](Self::keys), [`rooms`](Self::rooms) and [`route`](Self::route) take every input for a contest's.
    pub fn contest(self) -> Self {
        Self { is_contest: true, ..self }
    }

    /// Reads a castle's header, and prints its answer, as this judge does.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { reader: self.reader.dialect(dialect), ..self }
    }

    /// Gives a board this many archers instead of three.
    pub fn archers(self, archers: usize) -> Self {
        Self { reader: self.reader.archers(archers), ..self }
    }

    /// Refuses any map with more cells than this.
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self { reader: self.reader.max_cells(max_cells), ..self }
    }

    /// Starts the player here, whatever the level or the legend says.
    pub fn start(self, start: Start) -> Self {
        Self { reader: self.reader.start(start), ..self }
    }

    /// States where the game is seen from, whatever the legend says.
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// States that the game is seen from the side, and how many cells high and far the player jumps,
    /// whatever the legend says.
    pub fn jump(self, height: f64, distance: f64) -> Self {
        Self { jump: Some((height, distance)), ..self }
    }

    /// Whether moves are [octile](Moves::Octile), whatever the legend says.
    pub fn octile(self, is_octile: bool) -> Self {
        Self { is_octile, ..self }
    }

    /// Checks for this goal, instead of the first that each level has.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Whether every door uses up the keys that open it.
    pub fn spend_keys(self, spends_keys: bool) -> Self {
        Self { spends_keys, ..self }
    }

    /// Sets the time for each map, which is otherwise a minute.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets the bytes for the tables of each level's search, which are otherwise 256 MB.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Lets [`rooms`](Self::rooms) split a large map among this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops every search when `cancel` says so.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `report` with a file's name about ten times a second while a search on it runs.
    pub fn on_progress(self, report: impl Fn(&str, Progress) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(report)), ..self }
    }

    /// The entries of legends that have applied to nothing so far. Ask after the last level, since a
    /// legend is rarely all for one.
    pub fn idle_entries(&self) -> Vec<Warning> {
        self.legend.as_ref().map_or_else(|| self.legends.idle_entries(), |only| only.idle_entries())
    }

    pub(super) fn stated(&self) -> Stated {
        let Self { goal, view, jump, spends_keys, .. } = *self;
        let view = view.or(jump.and(Some(View::Side)));
        Stated { goal, has_target: false, view, jump, spends_keys }
    }

    /// The legend with the view, the jump and the moves that are set here.
    pub(super) fn overridden(&self, legend: &Arc<Legend>) -> Result<Arc<Legend>, Failure> {
        let Stated { view, jump, .. } = self.stated();
        if let Some((height, distance)) = jump {
            if view == Some(View::Top) {
                return Err(Failure::new("a player who is seen from above has no jump"));
            }
            Player::new((1.0, 1.0), height, distance).validate().map_err(Failure::new)?;
        } else if (view.is_none() || view == legend.view) && !self.is_octile {
            return Ok(legend.clone());
        }
        let mut legend = Legend::clone(legend);
        (legend.view, legend.jump) = (view.or(legend.view), jump);
        if self.is_octile {
            legend.moves = Moves::Octile;
        }
        Ok(legend.into())
    }

    fn files(&self) -> &dyn Files {
        self.reader.settings.files.files()
    }

    /// `level` is `None` for bytes, whose legend is looked for from the working folder.
    fn legend_for(&self, level: Option<&Path>) -> Result<Arc<LegendInUse>, Failure> {
        let folder = level.and_then(Path::parent).unwrap_or(Path::new(""));
        Ok(match &self.legend {
            Some(legend) => legend.clone(),
            None => match Legend::find_in(self.files(), folder) {
                Some(path) => self.legends.open(self.files(), &path)?,
                None => Arc::default(),
            },
        })
    }

    fn budget<'a>(&'a self, file: &'a str, time: Duration) -> Budget<'a> {
        let mut budget = Budget::time(time);
        if let Some(cancel) = &self.cancel {
            budget = budget.with_cancel(cancel.clone());
        }
        match &self.watcher {
            Some(watcher) => budget.on_progress(move |progress| watcher(file, progress)),
            None => budget,
        }
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").field("reader", &self.reader).finish_non_exhaustive()
    }
}
