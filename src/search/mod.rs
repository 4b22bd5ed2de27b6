//! What the searches of `check` and `route` share: their budget, and their sets of states.

pub(crate) mod bits;
pub(crate) mod condense;
pub(crate) mod depth_first;
pub(crate) mod meter;
pub(crate) mod state_sets;
