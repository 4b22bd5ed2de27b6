//! What a reader has to say of a level that it could read all the same.

use std::fmt;

use crate::codes::WarningCode;
use crate::grid::Pos;
use crate::text::printable;

/// Something that was not understood, or had to be guessed. It is shown as its message.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// What kind it is.
    pub code: WarningCode,
    /// A sentence that is safe to print on a terminal.
    pub message: String,
    /// The cell to look at first.
    pub at: Option<Pos>,
}

impl Warning {
    pub(crate) fn new(code: WarningCode, at: impl Into<Option<Pos>>, message: &str) -> Self {
        Self { code, message: printable(message), at: at.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
