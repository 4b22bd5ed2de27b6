//! What the steps of assembling a level work on.

use crate::level::Builder;

use super::interpret::Piece;

/// A level that is being furnished.
pub(super) struct Site<'a> {
    pub(super) level: &'a mut Builder,
    pub(super) pieces: &'a [Piece],
    pub(super) origin: (i32, i32),
    pub(super) warnings: &'a mut Vec<String>,
}
