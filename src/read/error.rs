use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::text::printable;

use super::spot::{Spot, spot};

/// Why input could not be read, and where.
///
/// It is shown as `line:column: message: note`. Its texts are safe to print on a terminal.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    spot: Option<Spot>,
    file: Option<PathBuf>,
    source: Option<io::Error>,
}

/// The kinds of [`Error`] that a caller may want to treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file or pipe failed, or a file that the input refers to cannot be opened.
    Io,
    /// The input does not follow its format.
    Malformed,
    /// The map has more cells than [`Reader::max_cells`](super::Reader::max_cells).
    TooManyCells,
    /// The input is past another of the limits in the manual, which the error names.
    Limit,
    /// The level has a layout that is not modelled, such as hexagons.
    Unsupported,
    /// The rows fit the header only in the other order: the input is of another
    /// [`Dialect`](super::Dialect).
    SwappedSides,
    /// The board is too narrow for [`Reader::archers`](super::Reader::archers).
    Archers,
    /// The input is no level at all: a tileset, say, or text without a map.
    NotALevel,
    /// The legend found no wall in an editor's file.
    NoWalls,
    /// An editor's file has no start, and [`Reader::start`](super::Reader::start) gave none.
    NoStart,
    /// The input is in a level's format, but serves the editor, as a map of rules for automapping does.
    Auxiliary,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: &str, spot: Option<Spot>) -> Self {
        Self(Box::new(Details {
            kind,
            message: printable(message),
            spot,
            file: None,
            source: None,
        }))
    }

    /// A fault with no one place.
    pub(crate) fn malformed(message: impl ToString) -> Self {
        Self::new(ErrorKind::Malformed, &message.to_string(), None)
    }

    pub(crate) fn limit(message: impl ToString) -> Self {
        Self::new(ErrorKind::Limit, &message.to_string(), None)
    }

    pub(crate) fn not_a_level(message: &str) -> Self {
        Self::new(ErrorKind::NotALevel, message, None)
    }

    /// A fault in the bytes `span` of a whole text.
    pub(crate) fn in_text(text: &str, span: Range<usize>, message: &str, note: String) -> Self {
        let (mut start, mut end) = (span.start.min(text.len()), span.end.min(text.len()));
        while !text.is_char_boundary(start) {
            start -= 1;
        }
        while !text.is_char_boundary(end) {
            end += 1;
        }
        Self::new(ErrorKind::Malformed, message, Some(spot(text.as_bytes(), start..end, note)))
    }

    /// Places the fault in another file, unless it is in a third already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        if self.0.kind == ErrorKind::NotALevel {
            self.0.kind = ErrorKind::Malformed;
        }
        self
    }

    /// Says which level of a file the fault is in.
    pub(crate) fn about(mut self, level: Option<&str>) -> Self {
        if let Some(level) = level {
            self.0.message = format!("{}: {}", printable(level), self.0.message);
        }
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Adds a likely cause to the note.
    pub(crate) fn with_remark(mut self, remark: &str) -> Self {
        if let Some(spot) = &mut self.0.spot {
            spot.note = format!("{} ({remark})", spot.note);
        }
        self
    }

    /// What sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The fault in a few words, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that the fault is in, if that is not the input: a legend, a tileset or the like.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Where the fault is, unless it has no one place.
    pub fn spot(&self) -> Option<&Spot> {
        self.0.spot.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(
                f,
                "{}:{}",
                printable(&file.to_string_lossy()),
                if self.spot().is_some() { "" } else { " " }
            )?;
        }
        match self.spot() {
            Some(spot) => {
                write!(f, "{}:{}: {}: {}", spot.line, spot.column, self.message(), spot.note)
            }
            None => f.write_str(self.message()),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_ref()?)
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, &format!("cannot be read: {source}"), None);
        error.0.source = Some(source);
        error
    }
}
