//! Shortest walks over cells, where nothing is picked up or opened on the way.

mod corridors;
mod field;
mod flood;
mod plain;
mod ripple;
mod walker;

pub use field::UNREACHED;
pub(super) use plain::{is_stateless, to_an_exit};
pub(super) use walker::Walker;
