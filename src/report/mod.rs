//! The answers that the command prints, for any program: as words, as JSON and as pictures.
//!
//! A [`Project`] takes a path or bytes to a report. It finds the legend, and applies the start, the
//! goal and `[[allow]]`. Each question has a kind of report, and [`Report`] is what they share.
//!
//! ```
//! use gridkeep::check::Verdict;
//! use gridkeep::report::{Project, Report};
//!
//! let report = Project::new().check("#@.A.a>#".as_bytes()).next().unwrap()?;
//! assert_eq!(report.verdict(), Verdict::Unwinnable);
//! assert!(report.to_string().contains("is behind door A"));
//! assert!(report.json().contains(r#""verdict":"unwinnable""#));
//! # Ok::<(), gridkeep::report::Failure>(())
//! ```

mod answers;
mod draft;
mod failure;
mod github;
pub(crate) mod json;
mod legends;
mod open;
mod project;
mod reading;
mod source;
mod tally;

use std::fmt;

use crate::draw;
use crate::text;

pub use crate::codes::About;
pub use crate::draw::Picture;
pub use crate::play::Press;
pub use crate::text::{printable, wrapped};
pub use answers::{
    CheckReport, DefendReport, Inventory, KeysReport, PlayReport, RoomsReport, RouteReport,
};
pub use draft::Draft;
pub use failure::Failure;
pub use open::Assumption;
pub use project::{Project, Tiles};
pub use reading::Reading;
pub use source::{Reports, Source};
pub use tally::Tally;

use parts::{Origin, Parts};

/// An answer about one map. It is shown as the command prints it when given no flag.
pub trait Report: Parts + fmt::Display + Send + Sync {
    /// The name of the map's file.
    fn file(&self) -> &str {
        &self.origin().file
    }

    /// The map's place in its file, from 0.
    fn index(&self) -> usize {
        self.origin().index
    }

    /// The level and what was understood of it, unless the map is a contest's.
    fn reading(&self) -> Option<&Reading> {
        None
    }

    /// What the command warns of beside the answer, a sentence each.
    fn remarks(&self) -> Vec<String> {
        let warnings = self.reading().into_iter().flat_map(Reading::remarks);
        self.caveat().into_iter().chain(warnings).collect()
    }

    /// One line of JSON, without its ending.
    fn json(&self) -> String;

    /// Its findings and open questions as the annotations of a GitHub workflow, a line each.
    fn annotations(&self) -> String {
        String::new()
    }

    /// The reasoning and the map, for a terminal of this many columns. It has colour codes.
    fn explain(&self, columns: usize) -> String {
        let heading = self.origin().label.as_ref().map(|label| format!("== {label} ==\n"));
        heading.unwrap_or_default() + &draw::explain(&*self.scene(), &self.story(), columns)
    }

    /// The bytes of a picture.
    ///
    /// # Errors
    /// If the map is too large for that kind.
    fn picture(&self, kind: Picture) -> Result<Vec<u8>, Failure> {
        let Origin { file, label, .. } = self.origin();
        let title = label.as_ref().map_or(file.to_string(), |label| format!("{file}, {label}"));
        draw::picture(&*self.scene(), &self.story(), &self.remarks(), &title, kind)
            .map_err(|error| Failure::new(error).about(file))
    }

    /// The part of the page that shows the map, as HTML. The page's own script and style bring it to life.
    ///
    /// # Errors
    /// If the map is too large for a browser.
    fn view(&self) -> Result<String, Failure> {
        draw::view(&*self.scene()).map_err(Failure::new)
    }

    /// The sentences that give the answer, and those that a reader should know besides.
    fn sentences(&self) -> (Vec<String>, Vec<String>) {
        let draw::Story { summary, notes, .. } = self.story();
        let safe = |lines: Vec<String>| lines.iter().map(|it| printable(it)).collect();
        (safe(summary), safe(notes))
    }
}

/// The story alone, a line for each entry.
fn tell(report: &impl Parts, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    report.story().lines().try_for_each(|line| writeln!(f, "{}", text::printable(line)))
}

/// These cannot be named outside, so no other type can be a [`Report`].
mod parts {
    use std::sync::Arc;

    use crate::draw::{Scene, Story};

    /// Which map a report is about.
    #[derive(Clone, Debug)]
    pub struct Origin {
        pub file: Arc<str>,
        pub index: usize,
        /// Tells a contest's case from others in its file.
        pub label: Option<String>,
    }

    pub trait Parts {
        fn origin(&self) -> &Origin;

        fn story(&self) -> Story;

        fn scene(&self) -> Box<dyn Scene + '_>;

        /// Says so if the answer is not proven.
        fn caveat(&self) -> Option<String> {
            None
        }
    }
}
