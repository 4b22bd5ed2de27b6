//! A one-way cell is left only by a step that goes its way, and is never entered against it.

use crate::grid::Step;
use crate::level::Direction;

use super::Property::{self, *};

pub(super) const PROPERTIES: &[Property] =
    &[Lasting, Monotone, LockAndKey, Stateless, Unforced, Local, PushOnly];

/// Whether a step may be taken between two cells that may each be one-way.
#[inline]
pub(crate) fn allow(from: Option<Direction>, to: Option<Direction>, step: Step) -> bool {
    from.is_none_or(|way| along(way, step) > 0) && to.is_none_or(|way| along(way, step) >= 0)
}

/// 1 for a step that goes this way, even diagonally; 0 for one across; -1 for one against.
fn along(way: Direction, (dx, dy): Step) -> isize {
    match way {
        Direction::North => -dy,
        Direction::East => dx,
        Direction::South => dy,
        Direction::West => -dx,
    }
}
