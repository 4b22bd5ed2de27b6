//! The cheapest paths over an array of costs.
//!
//! A cell's number is what it costs to step onto it, and 0 is a wall. For keys, doors and the like, see
//! [`route`](crate::route).
//!
//! ```
//! use gridkeep::paths::Costs;
//! use gridkeep::{Moves, Pos};
//!
//! // It is cheaper to go round the 9.
//! let costs = Costs::new(3, 2, &[1_u8, 9, 1, 1, 1, 1], Moves::Four)?;
//! let path = costs.path(Pos::new(0, 0), Pos::new(2, 0))?.unwrap();
//! assert_eq!((path.cost, path.cells().count()), (4.0, 5));
//! # Ok::<(), gridkeep::MapError>(())
//! ```

mod astar;
mod costs;
mod field;
mod jumps;
mod plain;
mod queue;
pub(crate) mod sweep;
#[cfg(feature = "twins")]
pub(crate) mod twin;

pub use costs::Costs;
pub(crate) use plain::PlainGround;

use crate::grid::Pos;

/// A cheapest way from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The sum of its steps' costs. The first cell is not stepped onto, and so costs nothing.
    pub cost: f64,
    /// From each to the next, the diagonal steps come before the straight ones.
    waypoints: Vec<u32>,
}

impl Path {
    /// One less than its cells.
    pub fn steps(&self) -> usize {
        let apart = |a: Pos, b: Pos| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y));
        self.waypoints.windows(2).map(|leg| apart(unpacked(leg[0]), unpacked(leg[1]))).sum()
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let legs = self.waypoints.windows(2).flat_map(|leg| {
            let (from, to) = (unpacked(leg[0]), unpacked(leg[1]));
            let (dx, dy) = (to.x as isize - from.x as isize, to.y as isize - from.y as isize);
            let steps = 1..dx.abs().max(dy.abs()) + 1;
            steps.map(move |step| from.after((dx.clamp(-step, step), dy.clamp(-step, step))))
        });
        [unpacked(self.waypoints[0])].into_iter().chain(legs)
    }
}

#[inline(always)]
fn packed(at: Pos) -> u32 {
    (at.y << 16 | at.x) as u32
}

#[inline(always)]
fn unpacked(cell: u32) -> Pos {
    Pos::new(cell as usize & 0xffff, cell as usize >> 16)
}
