//! How the player moves: the one place where the ground becomes nodes and links.
//!
//! The rules see only the [`Graph`]. What a search may assume of it, a motion declares
//! as any [mechanic](super::Mechanic) does.

pub(super) mod top_down;

use crate::grid::Pos;
use crate::level::Level;

use super::Graph;

impl Graph {
    /// The cells in `apart` become nodes of their own, whatever else the motion makes one.
    pub(crate) fn new(level: &Level, apart: impl Iterator<Item = Pos>) -> Self {
        top_down::lay_out(level, apart)
    }
}
