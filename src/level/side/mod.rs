//! What a level has beside its cells when it is seen from the side: a player who jumps, and shapes.
//!
//! Lengths are in cells, and `y` grows downwards. The player is only ever on a lattice of
//! [`Point`]s, but every shape is met exactly where its file has it.

mod player;
mod trapezoid;

use std::ops::Range;

use crate::grid::{MapError, Pos};

pub use player::Player;
pub(super) use player::expect_within;
pub(crate) use trapezoid::{TOLERANCE, Trapezoid};

use super::{Cell, Level};

/// The columns of the lattice in a cell. The player runs one in each frame.
pub(crate) const COLUMNS: i32 = 8;
/// Its rows in a cell.
pub(crate) const ROWS: i32 = 16;

/// A search keeps about 50 bytes for each cell.
pub(crate) const MOST_CELLS: usize = 1 << 22;

/// Where the middle of the player's feet is, in columns and rows of the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    pub(crate) fn nearest((x, y): (f64, f64)) -> Self {
        Self { x: (x * f64::from(COLUMNS)).round() as i32, y: (y * f64::from(ROWS)).round() as i32 }
    }

    pub(crate) fn in_cells(self) -> (f64, f64) {
        (f64::from(self.x) / f64::from(COLUMNS), f64::from(self.y) / f64::from(ROWS))
    }

    /// The cell that the feet are in. In the sky, that of the top row.
    pub(crate) fn cell(self) -> Pos {
        Pos::new((self.x / COLUMNS) as usize, ((self.y - 1).max(0) / ROWS) as usize)
    }

    /// Where a player who is put in this cell may be, from its bottom up. They take the first that has room.
    pub(crate) fn all_in(cell: Pos) -> impl Iterator<Item = Self> {
        let (x, bottom) = (cell.x as i32 * COLUMNS + COLUMNS / 2, (cell.y as i32 + 1) * ROWS);
        (0..ROWS).map(move |lift| Self { x, y: bottom - lift })
    }
}

/// What a cell or a shape is to a player who is seen from the side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ground {
    /// Blocks from every side.
    Solid,
    /// Holds a player who comes from above, and nothing else.
    Platform,
    /// A platform that the player may drop through.
    DropPlatform,
    /// The player may climb it, hang on it, stand on its top and jump from it.
    Ladder,
    /// Kills by touch.
    Hazard,
    /// Throws a player who is not rising this many cells up.
    Spring(f64),
    /// Moves from where it stands through these offsets. It is taken to be wherever the player needs it.
    Lift(Vec<(f64, f64)>),
}

impl Ground {
    pub(crate) fn validate(&self) -> Result<(), MapError> {
        match self {
            &Self::Spring(height) => {
                expect_within("a spring's height in cells", height, 0.1, 256.0)
            }
            Self::Lift(path) => expect_near(path),
            _ => Ok(()),
        }
    }
}

pub(super) fn expect_near(points: &[(f64, f64)]) -> Result<(), MapError> {
    const FARTHEST: f64 = 100_000.0;
    for value in points.iter().flat_map(|&(x, y)| [x, y]) {
        expect_within("a coordinate in cells", value, -FARTHEST, FARTHEST)?;
    }
    Ok(())
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) ground: Ground,
    pub(crate) trapezoid: Trapezoid,
}

#[derive(Clone, Debug)]
pub(crate) struct Checkpoint {
    /// Where death returns the player to.
    pub(crate) at: Cell,
    pub(crate) cells: Range<u32>,
}

/// The shape of the items, doors and checkpoints whose cells begin in this range of the level's.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) cells: Range<u32>,
    pub(crate) trapezoids: Vec<Trapezoid>,
}

/// The level's walls and hazards fill their cells. All finer ground is among the shapes.
#[derive(Clone, Debug)]
pub(crate) struct SideView {
    pub(crate) player: Player,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) checkpoints: Vec<Checkpoint>,
    /// In the order of their cells.
    pub(crate) outlines: Vec<Outline>,
}

impl Level {
    /// The shape of the item, door or checkpoint that has these cells.
    pub(crate) fn outline(&self, cells: &Range<u32>) -> Vec<Trapezoid> {
        let outlines = self.side.as_ref().map_or(&[][..], |side| &side.outlines);
        match outlines.get(outlines.partition_point(|it| it.cells.end <= cells.start)) {
            Some(own) if own.cells.contains(&cells.start) => own.trapezoids.clone(),
            _ => self.cells(cells).map(Trapezoid::of_cell).collect(),
        }
    }
}
