//! The input formats of the contest problems.

mod defend;
mod keys;
mod maze;
mod numbers;
mod rooms;
#[cfg(feature = "twins")]
pub(crate) mod twin;

pub(super) use defend::read_board;
pub(crate) use keys::KeysCases;
pub(crate) use maze::{is_maze, read_maze};
pub use rooms::Dialect;
pub(super) use rooms::read_castle;
