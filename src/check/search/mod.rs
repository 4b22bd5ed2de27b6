//! The searches that find the verdict. [`door_sets`] is for levels where the player can always walk
//! back, and [`positions`] for all others. Each keeps its states in its own form, and opens by
//! saying why it is right.

mod decide;
mod door_sets;
mod logged_state;
mod needed_doors;
mod outcome;
mod positions;
pub(crate) mod relaxation;

pub(super) use crate::search::meter::{Exhausted, Meter};
pub(super) use decide::decide;
pub(super) use needed_doors::without_detours;
pub(super) use outcome::{Aim, Extent, Outcome};
#[cfg(feature = "twins")]
pub(crate) use positions::by_crate_shortcuts;
