//! A file for each mechanic, with all that it allows and does.

pub(super) mod crates;
pub(crate) mod doors;
mod hazards;
pub(super) mod ice;
pub(crate) mod items;
mod needs;
pub(crate) mod one_ways;
pub(crate) mod portals;
mod toggles;

use crate::level::Level;

impl Level {
    /// Whether a play can take a step that may not be undone: spend a key, go one way, push, slide,
    /// or pass a door that shuts again.
    pub(crate) fn has_irreversible_steps(&self) -> bool {
        self.has_one_ways() || self.doors.iter().any(doors::spends) || self.has_machinery()
    }

    /// Whether it has more than keys, doors, plain switches and passages that may always be taken by choice.
    pub(crate) fn has_machinery(&self) -> bool {
        !(self.conditions.is_empty()
            && self.crates.is_empty()
            && self.pits.is_empty()
            && self.ice.is_empty())
            || self.portals.iter().any(|portal| portal.is_forced)
            || self.items.iter().any(|item| item.kind.is_live())
            || !portals::far_doors(self).is_empty()
    }

    pub(crate) fn has_one_ways(&self) -> bool {
        !self.one_ways.is_empty() || self.portals.iter().any(|portal| portal.is_one_way)
    }
}
