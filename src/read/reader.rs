use std::io::Read;
use std::str::FromStr;

use crate::{defend, keys, rooms};

use super::contest::{self, Dialect, KeysCases};
use super::error::Error;

/// The most cells that a map may have, unless [`Reader::max_cells`] says otherwise.
pub const DEFAULT_MAX_CELLS: usize = 1 << 30;

/// The settings for reading maps. It buffers its input itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    max_cells: usize,
    dialect: Dialect,
    archers: usize,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            max_cells: DEFAULT_MAX_CELLS,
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

/// Reads a contest input that has exactly one case. For more, use [`Reader::keys`].
impl FromStr for keys::Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        KeysCases::only_case(Box::new(text.as_bytes()), DEFAULT_MAX_CELLS)
    }
}

/// Reads a contest input whose header is the width and then the height.
impl FromStr for rooms::Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().rooms(text.as_bytes())
    }
}

/// Reads a contest input, for three archers.
impl FromStr for defend::Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().defend(text.as_bytes())
    }
}
