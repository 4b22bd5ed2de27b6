//! A report for each question, with its words and its JSON.

mod check;
mod defend;
mod diagnostics;
mod dialect;
mod inventory;
mod keys;
#[cfg(feature = "cli")]
mod marked;
mod play;
mod report;
mod rooms;
mod route;

pub use check::CheckReport;
pub use defend::DefendReport;
pub(super) use diagnostics::{Diagnostics, excerpt};
pub use inventory::Inventory;
pub use keys::KeysReport;
#[cfg(feature = "cli")]
pub(crate) use marked::MarkedReport;
pub use play::PlayReport;
pub use report::Report;
pub use rooms::RoomsReport;
pub use route::RouteReport;
