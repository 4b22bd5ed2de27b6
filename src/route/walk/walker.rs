//! Many walks on one floor, each in time that depends on what it covers and not on the map's size.

use crate::grid::{BitGrid, Moves, Plan, Pos};
use crate::level::Cell;
use crate::paths::sweep::{Free, Patch, Sweep, apart};
use crate::search::meter::{Exhausted, Meter};

use super::corridors::{self, Corridor};
use super::ripple::Ripple;

pub(in crate::route) struct Walker {
    plan: Plan,
    /// The cells that walks start and end on.
    ports: BitGrid,
    method: Method,
}

enum Method {
    /// `bits` is a word for each tile, and zero between walks.
    Tiles {
        sweep: Sweep,
        floor: Vec<u64>,
        bits: Vec<u64>,
    },
    Cells(Ripple<'static>),
}

impl Walker {
    /// For walks between the cells beside `things`, which are no floor to it.
    pub(in crate::route) fn new(mut plan: Plan, things: impl Iterator<Item = Pos>) -> Self {
        let mut ports = BitGrid::empty(plan.size);
        for at in things {
            plan.floor.set(at, false);
            plan.steps_from(at).for_each(|(port, _)| ports.set(port, true));
        }
        let method = if plan.moves == Moves::Four {
            corridors::fill_dead_ends(&mut plan, &ports);
            let sweep = Sweep::new(&plan);
            Method::Tiles { floor: sweep.open.clone(), bits: vec![0; sweep.open.len()], sweep }
        } else {
            Method::Cells(Ripple::new(&plan))
        };
        Self { plan, ports, method }
    }

    pub(in crate::route) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The region that has these ports as a graph, if it is a maze of at most so many corridors.
    pub(in crate::route) fn corridors(&self, ports: &[Cell], most: usize) -> Option<Vec<Corridor>> {
        corridors::corridors(&self.plan, &self.ports, ports, most)
    }

    /// The cells after `from` of the corridor through `first`.
    pub(in crate::route) fn along(&self, from: Pos, first: Pos) -> impl Iterator<Item = Pos> {
        corridors::along(&self.plan, &self.ports, from, first)
    }

    /// The steps to each of `ends`, which are sorted and can all be reached.
    pub(in crate::route) fn distances(
        &mut self,
        from: Pos,
        ends: &[Cell],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u32>, Exhausted> {
        let (mut found, mut left, mut spent) = (vec![0; ends.len()], ends.len(), Ok(()));
        let mut note = |at: Pos, steps: u32| {
            if let Ok(end) = ends.binary_search(&Cell::new(at)) {
                (found[end], left) = (steps, left - 1);
            }
            left > 0
        };
        let mut goes_on = || {
            spent = meter.tick(16);
            spent.is_ok()
        };
        match &mut self.method {
            Method::Tiles { sweep, floor, bits } => {
                let mut touched = Vec::with_capacity(2 * ends.len());
                for (tile, bit) in ends.iter().map(|it| sweep.tiling.locate(it.pos())) {
                    bits[tile] |= 1 << bit;
                }
                sweep.spread(from, Free::Away, |patch, detours| {
                    let mut met = Patch { cells: patch.cells & bits[patch.tile as usize], ..patch }
                        .positions();
                    touched.extend((touched.len() < floor.len()).then_some(patch.tile));
                    met.all(|at| note(at, apart(from, at) as u32 + 2 * detours)) && goes_on()
                });
                restore(sweep, floor, bits, &touched);
            }
            Method::Cells(ripple) => {
                ripple.spread(&self.plan, &[from], |at, steps| note(at, steps) && goes_on());
                ripple.forget(&self.plan, from);
            }
        }
        spent.map(|()| found)
    }

    /// Adds to `path` the cells after `from` of a shortest walk to `to`, which can be reached.
    pub(in crate::route) fn walk(&mut self, from: Pos, to: Pos, path: &mut Vec<Pos>) {
        match &mut self.method {
            Method::Tiles { sweep, floor, bits } => {
                let mut touched = Vec::new();
                sweep.walk(&self.plan, (from, to), bits, path, |patch| {
                    touched.extend((touched.len() < floor.len()).then_some(patch.tile));
                    true
                });
                restore(sweep, floor, bits, &touched);
            }
            Method::Cells(ripple) => {
                let first = path.len();
                ripple.spread(&self.plan, &[from], |at, _| at != to);
                path.extend(
                    ripple.way_back(&self.plan, to).map(|it| it.0).filter(|&it| it != from),
                );
                path[first..].reverse();
                ripple.forget(&self.plan, from);
            }
        }
    }
}

/// A list of tiles that is as long as the map has been cut short.
fn restore(sweep: &mut Sweep, floor: &[u64], bits: &mut [u64], touched: &[u32]) {
    let mut undo = |tile: usize| (sweep.open[tile], bits[tile]) = (floor[tile], 0);
    if touched.len() < floor.len() {
        touched.iter().for_each(|&tile| undo(tile as usize));
    } else {
        (0..floor.len()).for_each(undo);
    }
}
