//! The steps from one cell to every other.

use std::cmp::Reverse;

use crate::grid::small::{Cells, Steps, if_small};
use crate::grid::{MapError, Moves, Plan, Pos};
use crate::paths::sweep::{Free, Patch, Sweep, apart};
use crate::rooms::Map;
use crate::simd::vectorized;

use super::flood::Flood;
use super::ripple::Ripple;

/// In a field of [distances](Map::distances), a wall or a cell that no walk reaches. As an `i32` it is -1.
pub const UNREACHED: u32 = u32::MAX;

impl Map {
    /// The fewest steps from `from` to each cell, row by row, or [`UNREACHED`]. The time is
    /// proportional to the cells.
    ///
    /// ```
    /// use gridkeep::{Pos, rooms::Map, route::UNREACHED};
    ///
    /// let map = Map::from_bytes(3, 2, &[1, 0, 1, 1, 1, 1])?;
    /// assert_eq!(map.distances(Pos::new(0, 0))?, [0, UNREACHED, 4, 1, 2, 3]);
    /// # Ok::<(), gridkeep::MapError>(())
    /// ```
    ///
    /// # Errors
    /// If `from` is off the map or a wall.
    pub fn distances(&self, from: Pos) -> Result<Vec<u32>, MapError> {
        let mut field = vec![0; self.plan.size.cells()];
        self.distances_into(from, &mut field).map(|()| field)
    }

    /// The same into a buffer, which saves the time that fresh memory takes.
    ///
    /// # Errors
    /// Also if the buffer does not have one entry for each cell.
    pub fn distances_into(&self, from: Pos, field: &mut [u32]) -> Result<(), MapError> {
        self.distances_to_nearest(&[from], field)
    }

    /// The same from whichever of `starts` is nearest.
    ///
    /// # Errors
    /// As for [`distances_into`](Self::distances_into).
    pub fn distances_to_nearest(&self, starts: &[Pos], field: &mut [u32]) -> Result<(), MapError> {
        let plan = &self.plan;
        for &start in starts {
            plan.expect_floor(start)?;
        }
        plan.size.expect_cells(field.len())?;
        field.fill(UNREACHED);
        if let (&[from], Moves::Four, false) = (starts, plan.moves, plan.wraps()) {
            vectorized!(_ => by_tiles(plan, from, field));
        } else if let Some(mut flood) = Flood::new(plan) {
            flood.spread(starts, |cell, steps| field[cell] = steps);
        } else {
            Ripple::new(plan).spread(plan, starts, |at, steps| {
                field[plan.size.index(at)] = steps;
                true
            });
        }
        Ok(())
    }

    /// For each room, in the order of the [areas](Self::areas), the steps between two cells that are far
    /// apart: the farthest from the room's first cell, and the farthest from that. Of equally far cells
    /// the first in reading order counts.
    ///
    /// In a room without loops no two cells are farther apart. In any other, some may be up to twice as far.
    ///
    /// ```
    /// let map = gridkeep::rooms::Map::from_bytes(4, 2, &[0, 1, 0, 1, 1, 1, 1, 0])?;
    /// assert_eq!(map.spans(), [2, 0]);
    /// # Ok::<(), gridkeep::MapError>(())
    /// ```
    pub fn spans(&self) -> Vec<u32> {
        let plan = &self.plan;
        if !plan.wraps()
            && let Some(spans) =
                if_small!(plan.size, WORDS => vectorized!(_ => small_spans::<WORDS>(plan)))
        {
            return spans;
        }
        if let Some(flood) = Flood::new(plan) {
            return spans(plan, flood);
        }
        let farthest = |ripple: &mut Ripple<'_>, from: Pos| {
            let mut best = (0, from);
            ripple.spread(plan, &[from], |at, steps| {
                if steps > best.0 || (at.y, at.x) < (best.1.y, best.1.x) {
                    best = (steps, at);
                }
                true
            });
            best
        };
        let (mut out, mut back, mut spans) = (Ripple::new(plan), Ripple::new(plan), Vec::new());
        for first in plan.floor.positions() {
            if !out.has_reached(plan, first) {
                spans.push(farthest(&mut back, farthest(&mut out, first).1).0);
            }
        }
        spans
    }
}

fn spans(plan: &Plan, mut out: Flood) -> Vec<u32> {
    let farthest = |flood: &mut Flood, from: Pos| {
        let mut best = (0, Reverse(plan.size.index(from)));
        flood.spread(&[from], |cell, steps| best = best.max((steps, Reverse(cell))));
        let (steps, Reverse(cell)) = best;
        (steps, Pos::new(cell % plan.size.width, cell / plan.size.width))
    };
    let (mut back, mut spans) = (out.clone(), Vec::new());
    for first in plan.floor.positions() {
        if out.is_open(first) {
            let (_, far) = farthest(&mut out, first);
            spans.push(farthest(&mut back, far).0);
        }
    }
    spans
}

#[inline(always)]
fn small_spans<const N: usize>(plan: &Plan) -> Option<Vec<u32>> {
    let (mut left, steps) = (Cells::<N>::floor_of(plan)?, Steps::new(plan.size, plan.moves));
    let mut spans = Vec::with_capacity(8 * N);
    while !left.is_empty() {
        let mut again = left;
        let (farthest, _) = steps.flood(left.first(), &mut left);
        spans.push(steps.flood(farthest.first(), &mut again).1);
    }
    Some(spans)
}

#[inline(always)]
fn by_tiles(plan: &Plan, from: Pos, field: &mut [u32]) {
    Sweep::new(plan).spread(
        from,
        Free::Away,
        #[inline(always)]
        |patch, detours| {
            write(patch, from, 2 * detours, plan.size.width, field);
            true
        },
    );
}

#[inline(always)]
fn write(patch: Patch, from: Pos, extra: u32, width: usize, field: &mut [u32]) {
    let (x, y) = (patch.x as usize, patch.y as usize);
    if patch.cells.count_ones() < 8 || x + 8 > width {
        return patch
            .positions()
            .for_each(|at| field[at.y * width + at.x] = apart(from, at) as u32 + extra);
    }
    let across: [u32; 8] =
        std::array::from_fn(|lane| (x as u32 + lane as u32).abs_diff(from.x as u32) + extra);
    for row in
        patch.cells.trailing_zeros() as usize / 8..8 - patch.cells.leading_zeros() as usize / 8
    {
        let (cells, down) = ((patch.cells >> (8 * row)) as u32, (y + row).abs_diff(from.y) as u32);
        for (lane, entry) in field[(y + row) * width + x..][..8].iter_mut().enumerate() {
            *entry &= (across[lane] + down) | if cells & 1 << lane == 0 { UNREACHED } else { 0 };
        }
    }
}
