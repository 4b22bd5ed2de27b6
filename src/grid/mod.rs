//! Positions, sizes and grids of bits: what every kind of map is made of.

mod bits;
mod error;
mod lists;
mod number;
mod plan;
pub(crate) mod small;
pub(crate) mod tile;
mod wrap;

use std::cmp::Ordering;
use std::fmt;

pub(crate) use bits::{BitGrid, last_word_mask, ones, pack_nonzero};
pub(crate) use error::Fault;
pub use error::MapError;
pub(crate) use lists::Lists;
pub use number::Number;
pub use plan::Moves;
pub(crate) use plan::{Fences, Plan, Step};
pub(crate) use wrap::Torus;
pub use wrap::Wrap;

/// The longest side that a map may have.
pub const MAX_SIDE: usize = 65_535;

/// A cell's place, counted from 0 at the top left. It is shown as `x,y`, and sorts in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// A step off the top or the left overflows, to a place on no map. See [`Plan::after`] for edges that wrap.
    pub(crate) fn after(self, (dx, dy): Step) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Reads a position as it is shown.
pub(crate) fn parse_position(text: &str) -> Option<Pos> {
    let (x, y) = text.split_once(',')?;
    Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// Sides within the limits: a column fits in 16 bits and a count of cells in 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, MapError> {
        let allowed = 1..=MAX_SIDE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(MapError(Fault::Sides { width, height }))
        }
    }

    /// That of an array with so many cells.
    pub(crate) fn with_cells(width: usize, height: usize, cells: usize) -> Result<Self, MapError> {
        let size = Self::new(width, height)?;
        size.expect_cells(cells).map(|()| size)
    }

    pub(crate) fn expect_cells(self, found: usize) -> Result<(), MapError> {
        if found != self.cells() {
            return Err(MapError(Fault::CellCount { expected: self.cells(), found }));
        }
        Ok(())
    }

    pub(crate) fn expect_on_map(self, at: Pos) -> Result<(), MapError> {
        if !self.contains(at) {
            return Err(MapError(Fault::OffTheMap { at, width: self.width, height: self.height }));
        }
        Ok(())
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn contains(self, at: Pos) -> bool {
        at.x < self.width && at.y < self.height
    }

    /// A cell's place in a list of all cells, row by row.
    pub(crate) fn index(self, at: Pos) -> usize {
        at.y * self.width + at.x
    }

    /// Every cell, in reading order.
    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos { x, y }))
    }
}
