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
mod origin;
mod parse;
mod project;
mod reading;
mod source;

pub use crate::draw::Picture;
pub use crate::play::Press;
pub use crate::play::side::by_hand::Keys;
pub use crate::text::{printable, wrapped};
#[cfg(feature = "cli")]
pub(crate) use answers::MarkedReport;
pub use answers::{
    CheckReport, DefendReport, Inventory, KeysReport, PlayReport, Report, RoomsReport, RouteReport,
};
pub use draft::Draft;
pub use failure::Failure;
pub use open::Assumption;
pub use project::{Project, Tiles};
pub use reading::Reading;
pub use source::{Reports, Source};
