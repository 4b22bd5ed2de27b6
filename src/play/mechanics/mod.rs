//! A file for each mechanic, with all that it allows and does.

pub(crate) mod doors;
pub(crate) mod items;
pub(crate) mod one_ways;
pub(crate) mod portals;

use crate::level::Level;

impl Level {
    /// Whether a play can take a step that cannot be undone: spend a key, or go one way.
    pub fn has_irreversible_steps(&self) -> bool {
        self.has_one_ways() || self.doors.iter().any(doors::spends)
    }

    pub(crate) fn has_one_ways(&self) -> bool {
        !self.one_ways.is_empty() || self.portals.iter().any(|portal| portal.is_one_way)
    }
}
