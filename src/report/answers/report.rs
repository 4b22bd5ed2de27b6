//! What all reports share. A report gives its [`Contents`], and every form of output follows from them.

use std::fmt;

use crate::draw::{self, Caption, Picture, Scene};
use crate::report::origin::Origin;
use crate::report::{Failure, Reading};
use crate::text::printable;

/// An answer about one map, in each form that the command prints. `Display` gives the plain one.
///
/// Each question has a type that implements it and adds the answer as data, as
/// [`CheckReport`](super::CheckReport) does.
pub trait Report: fmt::Display + Send + Sync {
    /// The name of the map's file.
    fn file(&self) -> &str;

    /// The map's place in its file, from 0.
    fn index(&self) -> usize;

    /// The level and what was understood of it, unless the map is a contest's.
    fn reading(&self) -> Option<&Reading>;

    /// What the command warns of beside the answer, a sentence each.
    fn warnings(&self) -> Vec<String>;

    /// One line of JSON, without its ending.
    fn json(&self) -> String;

    /// Its findings and open questions as the annotations of a GitHub workflow, a line each.
    fn annotations(&self) -> String;

    /// The reasoning and the map, for a terminal of this many columns. It has colour codes.
    fn explain(&self, columns: usize) -> String;

    /// The bytes of a picture.
    ///
    /// # Errors
    /// If the map is too large for that kind.
    fn picture(&self, kind: Picture) -> Result<Vec<u8>, Failure>;

    /// The part of [`Picture::Html`] that shows the map, without the script and the style.
    ///
    /// # Errors
    /// If the map is too large for a browser.
    fn viewer(&self) -> Result<String, Failure>;

    /// The sentences that give the answer, and those that a reader should know besides.
    fn sentences(&self) -> (Vec<String>, Vec<String>);
}

pub(super) trait Contents: fmt::Display + Send + Sync {
    fn origin(&self) -> &Origin;

    fn caption(&self) -> Caption;

    fn scene(&self) -> Box<dyn Scene + '_>;

    fn json(&self) -> String;

    fn reading(&self) -> Option<&Reading> {
        None
    }

    /// Says so if the answer is not proven.
    fn caveat(&self) -> Option<String> {
        None
    }

    fn reading_warnings(&self) -> Vec<String> {
        self.reading().into_iter().flat_map(Reading::remarks).collect()
    }

    fn annotations(&self) -> String {
        String::new()
    }

    fn explain(&self, columns: usize) -> String {
        let heading = self.origin().label.as_ref().map(|label| format!("== {label} ==\n"));
        heading.unwrap_or_default() + &draw::explain(&*self.scene(), &self.caption(), columns)
    }

    /// The caption alone, a line for each entry.
    fn write_caption(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.caption().lines() {
            writeln!(f, "{}", printable(line))?;
        }
        Ok(())
    }
}

impl<T: Contents> Report for T {
    fn file(&self) -> &str {
        &self.origin().file
    }

    fn index(&self) -> usize {
        self.origin().index
    }

    fn reading(&self) -> Option<&Reading> {
        Contents::reading(self)
    }

    fn warnings(&self) -> Vec<String> {
        self.caveat().into_iter().chain(self.reading_warnings()).collect()
    }

    fn json(&self) -> String {
        Contents::json(self)
    }

    fn annotations(&self) -> String {
        Contents::annotations(self)
    }

    fn explain(&self, columns: usize) -> String {
        Contents::explain(self, columns)
    }

    fn picture(&self, kind: Picture) -> Result<Vec<u8>, Failure> {
        let Origin { file, label, .. } = self.origin();
        let title = label.as_ref().map_or(file.to_string(), |label| format!("{file}, {label}"));
        draw::picture(&*self.scene(), &self.caption(), &self.warnings(), &title, kind)
            .map_err(|error| Failure::new(error).about(file))
    }

    fn viewer(&self) -> Result<String, Failure> {
        draw::viewer(&*self.scene()).map_err(Failure::new)
    }

    fn sentences(&self) -> (Vec<String>, Vec<String>) {
        let Caption { summary, notes, .. } = self.caption();
        let safe = |lines: Vec<String>| lines.iter().map(|it| printable(it)).collect();
        (safe(summary), safe(notes))
    }
}
