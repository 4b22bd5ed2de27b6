//! The settings for reading maps, and the entry to each reader. Users reach it through `Project`.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use crate::level::{Level, Start};
use crate::{defend, rooms};

use super::assemble::Survey;
use super::contest::{self, Dialect, KeysCases};
use super::error::Error;
use super::files::{FileCache, Files};
use super::formats::Format;
use super::legend::Legend;
use super::levels::{Levels, Settings};
use super::text::decode::Input;

/// The most cells that a map may have, unless [`Project::max_cells`](crate::report::Project::max_cells) says otherwise.
pub const DEFAULT_MAX_CELLS: usize = 1 << 30;

/// The settings for reading maps. It buffers its input itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(crate) max_cells: usize,
    pub(crate) settings: Settings,
    pub(crate) dialect: Dialect,
    archers: usize,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            max_cells: DEFAULT_MAX_CELLS,
            settings: Settings::default(),
            dialect: Dialect::default(),
            archers: defend::DEFAULT_ARCHERS,
        }
    }
}

impl Reader {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses any map with more cells than this.
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    /// Reads a castle's header in this judge's order.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Gives a board this many archers instead of three.
    pub fn archers(self, archers: usize) -> Self {
        Self { archers, ..self }
    }

    /// Gives levels their behaviour by this legend, and then by the built-in one.
    pub fn legend(mut self, legend: impl Into<Arc<Legend>>) -> Self {
        self.settings.legend = Some(legend.into());
        self
    }

    /// Reads levels in this format, instead of telling it by their content.
    pub fn format(mut self, format: Format) -> Self {
        self.settings.format = Some(format);
        self
    }

    /// Reads each line of a text as a row, unless it starts with `;`, and each character as a cell.
    /// Otherwise titles, spaces between cells and a few customs are told by how the text looks.
    pub fn literal(mut self, is_literal: bool) -> Self {
        self.settings.is_literal = is_literal;
        self
    }

    /// Starts the player here, whatever the level says.
    pub fn start(mut self, start: Start) -> Self {
        self.settings.start = Some(start);
        self
    }

    /// Takes every file from these, and none from the disk.
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.settings.files = Arc::new(FileCache::new(Arc::new(files)));
        self
    }

    /// Says which file the input comes from. Tilesets, templates and level files are looked for
    /// from there, and otherwise from the working folder.
    pub fn path(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.path = Some(path.into());
        self
    }

    /// Reads the levels of an input in any [`Format`]. Text maps are read as they are asked for.
    pub fn levels<'a>(&self, input: impl Read + 'a) -> Levels<'a> {
        Levels::new(Box::new(input), self.settings.clone(), self.max_cells, true)
    }

    /// The inventory of each map. Only a file that cannot be read gives an error.
    pub(crate) fn surveys<'a>(
        &self,
        input: Input<'a>,
    ) -> impl Iterator<Item = Result<Survey, Error>> + use<'a> {
        let mut levels = Levels::new(input, self.settings.clone(), self.max_cells, false);
        std::iter::from_fn(move || levels.next_survey())
    }

    /// Reads an input that has exactly one level. [`levels`](Self::levels) gives the warnings too.
    ///
    /// # Errors
    /// If the input cannot be read, is not exactly one level, or is past a limit.
    pub fn level(&self, input: impl Read) -> Result<Level, Error> {
        let mut levels = self.levels(input);
        match (levels.next().transpose()?, levels.next().transpose()?) {
            (Some(only), None) => Ok(only.level),
            _ => Err(Error::malformed("this input has several levels: `Project::read` reads them")),
        }
    }

    /// Reads the cases of a keys input, each when it is asked for.
    pub fn keys<'a>(&self, input: impl Read + 'a) -> KeysCases<'a> {
        KeysCases::new(Box::new(input), self.max_cells)
    }

    /// Reads a castle.
    ///
    /// # Errors
    /// If the input cannot be read, is not exactly one castle, or is past a limit.
    pub fn rooms(&self, input: impl Read) -> Result<rooms::Map, Error> {
        contest::read_castle(Box::new(input), self.dialect, self.max_cells)
    }

    /// Reads a board.
    ///
    /// # Errors
    /// If the input cannot be read, is not exactly one board, is past a limit, or has fewer columns
    /// than there are archers.
    pub fn defend(&self, input: impl Read) -> Result<defend::Board, Error> {
        contest::read_board(Box::new(input), self.archers, self.max_cells)
    }
}
