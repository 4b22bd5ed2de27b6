//! What a search or a single play gives back.

use crate::grid::Pos;

/// A placement, its kills, and how good it is known to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The enemies that these archers kill.
    pub kills: usize,
    /// The archers' columns, ascending.
    pub archers: Vec<usize>,
    /// Whether it is proven that no placement of as many archers kills more.
    pub optimal: bool,
    /// No placement of as many archers kills more than this. It equals `kills` when `optimal`.
    pub upper_bound: usize,
}

/// One archer firing in one turn. Two shots may have the same target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// The turn, from 0.
    pub turn: usize,
    /// The archer's column.
    pub archer: usize,
    /// Where the enemy stood at the start. It has moved down `turn` rows since.
    pub target: Pos,
}

impl Answer {
    pub(super) fn new(archers: Vec<usize>, kills: usize, upper_bound: usize) -> Self {
        Self { kills, archers, optimal: kills == upper_bound, upper_bound }
    }
}
