//! How the player moves: the one place where the ground becomes nodes and links.
//!
//! The rules see only the [`Graph`]. What a search may assume of it, a motion declares
//! as any [mechanic](super::Mechanic) does. The [`side`] view is laid out for one jump, so its
//! callers do that themselves.

pub(crate) mod octile;
pub(crate) mod side;
pub(super) mod top_down;

use crate::grid::Pos;
use crate::level::Level;
use crate::search::meter::{Exhausted, Meter};

use super::Graph;

impl Graph {
    /// Of a level that is seen from above. The cells in `apart` become nodes of their own.
    pub(crate) fn new(
        level: &Level,
        apart: impl Iterator<Item = Pos> + Clone,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        debug_assert!(
            level.side.is_none(),
            "a player who is seen from the side cannot walk upwards"
        );
        top_down::lay_out(level, apart, meter)
    }
}
