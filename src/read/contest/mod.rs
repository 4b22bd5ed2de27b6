//! The input formats of the three contest problems.

mod defend;
mod keys;
mod numbers;
mod rooms;
pub(crate) mod twin;

pub(super) use defend::read_board;
pub use keys::KeysCases;
pub use rooms::Dialect;
pub(super) use rooms::read_castle;
