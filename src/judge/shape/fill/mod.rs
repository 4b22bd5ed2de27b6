//! Fills the blocks of a case.

mod grid;
mod list;

pub(super) use grid::{Pattern, grid};
pub(super) use list::list;
