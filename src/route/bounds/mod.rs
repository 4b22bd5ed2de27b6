//! Admissible heuristics: lower bounds on the steps that are left. Each file says why its own never
//! overestimates.

mod crates;
mod cuts;
mod landmarks;
mod spanning;

pub(super) use crates::Crates;
pub(super) use cuts::Cuts;
pub(super) use landmarks::Landmarks;
pub(super) use spanning::{MOST_TARGETS, Spanning, UNREACHABLE};
