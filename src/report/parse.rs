//! Maps and legends from strings.

use std::path::Path;
use std::str::FromStr;

use crate::level::Level;
use crate::read::contest::KeysCases;
use crate::read::{DEFAULT_MAX_CELLS, Legend, Reader};
use crate::{defend, keys, rooms};

use super::failure::Failure;

/// Reads a contest's input that has exactly one case.
impl FromStr for keys::Map {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Ok(KeysCases::only_case(Box::new(text.as_bytes()), DEFAULT_MAX_CELLS)?)
    }
}

/// Reads a contest's input whose header is the width and then the height.
impl FromStr for rooms::Map {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Ok(Reader::new().rooms(text.as_bytes())?)
    }
}

/// Reads a contest's input, for three archers.
impl FromStr for defend::Board {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Ok(Reader::new().defend(text.as_bytes())?)
    }
}

/// Reads one level in any format, by the built-in legend.
impl FromStr for Level {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Ok(Reader::new().level(text.as_bytes())?)
    }
}

impl FromStr for Legend {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        Ok(Self::parse(text)?)
    }
}

impl Legend {
    /// Reads the bytes of a legend's file, in UTF-8 or UTF-16. An error names it by `path`.
    ///
    /// # Errors
    /// If they are no legend.
    pub fn from_bytes(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, Failure> {
        Ok(Self::read(Box::new(bytes), path.as_ref())?)
    }
}
