//! Shortest paths on ground of one cost, which take a bit or a few for each cell.

use crate::grid::{BitGrid, Moves, Plan, Pos, Size};
use crate::search::meter::{Exhausted, Meter};

use super::jumps::Jumps;
use super::sweep::Sweep;
use super::{Path, packed};

/// What is worked out once for all the paths on a map.
pub(crate) struct PlainGround(Method);

enum Method {
    Sweep(Plan, Sweep),
    Jumps(Jumps),
}

impl PlainGround {
    /// For four moves. The plan may have fences.
    pub(crate) fn straight(plan: Plan) -> Self {
        let sweep = Sweep::new(&plan);
        Self(Method::Sweep(plan, sweep))
    }

    /// For [`Moves::Octile`].
    pub(crate) fn octile(size: Size, floor: BitGrid) -> Self {
        Self(Method::Jumps(Jumps::new(size, floor)))
    }

    /// Between two cells of floor, where a straight step costs 1.
    pub(crate) fn path(
        &self,
        ends: (Pos, Pos),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path>, Exhausted> {
        let (plan, mut sweep) = match &self.0 {
            Method::Jumps(jumps) => return jumps.path(ends, meter),
            Method::Sweep(plan, sweep) => (plan, sweep.clone()),
        };
        debug_assert_eq!(plan.moves, Moves::Four);
        let (mut odd, mut cells, mut spent) = (vec![0; sweep.open.len()], vec![ends.0], Ok(()));
        let is_found = sweep.walk(plan, ends, &mut odd, &mut cells, |_| {
            spent = meter.tick(16);
            spent.is_ok()
        });
        if !is_found {
            return spent.map(|()| None);
        }
        let cost = (cells.len() - 1) as f64;
        Ok(Some(Path { cost, waypoints: cells.into_iter().map(packed).collect() }))
    }
}
