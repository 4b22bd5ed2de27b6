//! Findings: why a level is not safe, and what else looks wrong with it.

mod causes;
mod idle_doors;
mod key_causes;
pub(super) mod lints;
pub(super) mod losses;
mod needs;
mod obstacles;
mod repair;
mod walled;

pub(super) use causes::{Causes, Untouched};
