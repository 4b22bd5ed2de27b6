//! An array of costs, and the method that suits each question about it.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::hint::select_unpredictable;
use std::sync::OnceLock;

use crate::grid::{BitGrid, Fault, MapError, Moves, Number, Plan, Pos, Size};
use crate::search::meter::{Exhausted, Meter};
use crate::simd::vectorized;

use super::astar::AStar;
use super::{Path, PlainGround};

/// Past this, a cost of 1 is lost in a sum.
const MOST_COST: f64 = (1_u64 << 53) as f64;
/// Preparing plain ground takes as long as A* does for one cell in so many.
const CELLS_FOR_A_VISIT: usize = 512;

/// For each cell, what it costs to step onto it. It can be shared among threads.
///
/// Costs are added as `f64`, so sums of whole numbers are exact up to 2^53.
pub struct Costs<'a, T> {
    pub(super) size: Size,
    cells: &'a [T],
    moves: Moves,
    /// Of the floor.
    least: f64,
    most: f64,
    /// If those two are the same.
    plain: OnceLock<PlainGround>,
}

impl<'a, T: Number> Costs<'a, T> {
    /// The cells come row by row, and 0 is a wall.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), there are not `width * height` cells, or a cost is
    /// negative, not a number, or above 2^53.
    pub fn new(
        width: usize,
        height: usize,
        cells: &'a [T],
        moves: Moves,
    ) -> Result<Self, MapError> {
        let size = Size::with_cells(width, height, cells.len())?;
        let (least, most) = vectorized!(_ => T::range(cells));
        let is_bad = |cost: &T| !(0.0..=MOST_COST).contains(&cost.to_f64());
        if is_bad(&most)
            && let Some(index) = cells.iter().position(is_bad)
        {
            let (at, cost) = (Pos::new(index % width, index / width), cells[index]);
            let shown = format!("{cost:?}");
            return Err(MapError(match cost.to_f64() {
                ..0.0 => Fault::NegativeCost { at, shown },
                0.0.. => Fault::HugeCost { at, shown },
                _ => Fault::CostIsNoNumber { at },
            }));
        }
        let (least, most) = (least.to_f64(), most.to_f64());
        Ok(Self { size, cells, moves, least, most, plain: OnceLock::new() })
    }

    /// A cheapest path, or `None` if there is no way. The time depends on the cells that the search comes to.
    ///
    /// Where all floor costs the same, the first long path prepares the map for faster methods.
    ///
    /// # Errors
    /// If either cell is off the map or a wall.
    pub fn path(&self, start: Pos, goal: Pos) -> Result<Option<Path>, MapError> {
        self.expect_floor(start)?;
        self.expect_floor(goal)?;
        Ok(Meter::unlimited(|meter| self.path_within((start, goal), meter)))
    }

    /// Both cells must be floor.
    pub(crate) fn path_within(
        &self,
        ends @ (start, goal): (Pos, Pos),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path>, Exhausted> {
        if self.least != self.most || self.moves == Moves::Eight {
            return self.by_cells(ends, usize::MAX, meter);
        }
        let visits = self.size.cells() / CELLS_FOR_A_VISIT;
        if 2 * start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)) < visits.isqrt() * 4
            && let Some(path) = self.by_cells(ends, visits, meter)?
        {
            return Ok(Some(path));
        }
        let plain = self.plain.get_or_init(|| {
            let floor = BitGrid::of_nonzero(self.size, self.cells, 1);
            match self.moves {
                Moves::Octile => PlainGround::octile(self.size, floor),
                _ => PlainGround::straight(Plan::of_cells(self.size, floor)),
            }
        });
        Ok(plain.path(ends, meter)?.map(|path| Path { cost: path.cost * self.least, ..path }))
    }

    /// Gives up after so many visits.
    fn by_cells(
        &self,
        ends @ (_, goal): (Pos, Pos),
        visits: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path>, Exhausted> {
        let mut search = AStar::new(self.size, self.moves, (self.least, self.dearest_step()), ends);
        for count in 0..visits {
            let Some(visit) = search.visit() else { break };
            if visit.at == goal {
                return Ok(Some(search.path_to(visit)));
            } else if count % 256 == 255 {
                meter.tick(1 << 13)?;
                meter.expect_room(search.bytes())?;
            }
            self.steps_from(
                visit.at,
                #[inline(always)]
                |next, cost| search.reach(next, visit.at, visit.cost + cost),
            );
        }
        Ok(None)
    }

    pub(super) fn dearest_step(&self) -> f64 {
        if self.moves == Moves::Octile { SQRT_2 * self.most } else { self.most }
    }

    /// Shows `step` each cell on the map that is one move away, and what that move costs. To a wall it is infinite,
    /// so that walls need no branch of their own.
    #[inline(always)]
    pub(super) fn steps_from(&self, at: Pos, mut step: impl FnMut(Pos, f64)) {
        let north = self.try_step(at.after((0, -1)), 1.0, &mut step);
        let west = self.try_step(at.after((-1, 0)), 1.0, &mut step);
        let east = self.try_step(at.after((1, 0)), 1.0, &mut step);
        let south = self.try_step(at.after((0, 1)), 1.0, &mut step);
        if self.moves == Moves::Four {
            return;
        }
        let are_clear = [north & west, north & east, south & west, south & east];
        for (is_clear, &way) in are_clear.into_iter().zip(&Moves::Eight.steps()[4..]) {
            let octile = select_unpredictable(is_clear, SQRT_2, f64::INFINITY);
            self.try_step(
                at.after(way),
                if self.moves == Moves::Octile { octile } else { 1.0 },
                &mut step,
            );
        }
    }

    /// Says whether `next` is floor.
    #[inline(always)]
    fn try_step(&self, next: Pos, length: f64, step: &mut impl FnMut(Pos, f64)) -> bool {
        if !self.size.contains(next) {
            return false;
        }
        let cost = self.cells[self.size.index(next)];
        let is_floor = cost != T::ZERO;
        let bits = select_unpredictable(is_floor, cost.to_f64().to_bits(), f64::INFINITY.to_bits());
        step(next, length * f64::from_bits(bits));
        is_floor
    }

    pub(super) fn expect_floor(&self, at: Pos) -> Result<(), MapError> {
        self.size.expect_on_map(at)?;
        if self.cells[self.size.index(at)] != T::ZERO {
            Ok(())
        } else {
            Err(MapError(Fault::InWall { at }))
        }
    }
}

impl<T> fmt::Debug for Costs<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Costs").field("size", &self.size).finish_non_exhaustive()
    }
}
