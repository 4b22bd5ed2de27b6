//! What steps cost, where that is not always 1. Only routes ask.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use crate::grid::Pos;

use super::Level;

/// The searches round each step to about twelve digits of the largest cost, which leaves the least at least three.
pub(crate) const COSTS: RangeInclusive<f64> = 0.001..=1_000_000.0;

impl Level {
    /// Whether a route's cost can differ from its steps.
    pub(crate) fn has_costs(&self) -> bool {
        self.costs.is_some() || self.is_octile
    }

    /// What a straight step onto this floor costs.
    pub(crate) fn cost_at(&self, at: Pos) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs[self.plan.size.index(at)])
    }

    /// How many times as much a diagonal step costs.
    pub(crate) fn diagonal(&self) -> f64 {
        if self.is_octile { SQRT_2 } else { 1.0 }
    }
}
