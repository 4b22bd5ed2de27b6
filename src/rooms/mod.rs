//! How many rooms a castle has, how large they are, and which one wall to remove.
//!
//! ```
//! use gridkeep::Pos;
//! use gridkeep::{level::Direction, rooms::Map};
//!
//! // Width and height, then each cell's walls: west 1, north 2, east 4, south 8.
//! let castle: Map = "3 2\n11 14 7\n11 10 12\n".parse()?;
//! let answer = castle.solve();
//! assert_eq!(answer.areas, [2, 4]);
//!
//! let wall = answer.best_wall.unwrap();
//! assert_eq!((wall.at, wall.side, wall.merged), (Pos::new(0, 1), Some(Direction::North), 6));
//! # Ok::<(), gridkeep::report::Failure>(())
//! ```

mod answer;
mod arrays;
mod band;
mod best_wall;
pub(crate) mod castle;
mod map;
#[cfg(feature = "twins")]
pub(crate) mod twin;
mod wrapped;

pub(crate) use answer::Side;
pub use answer::{Answer, Wall};
pub use arrays::Labeller;
pub(crate) use castle::{CastleBuilder, EAST, NORTH, SOUTH, WEST};
pub use map::Map;

use crate::level::Level;
use crate::regions::{self, Regions};

impl Map {
    /// Finds the rooms and the best wall, in time nearly proportional to the cells.
    pub fn solve(&self) -> Answer {
        if self.plan.wraps() {
            let mut labels = vec![0; self.plan.size.cells()];
            let areas = wrapped::paint(self, &mut labels);
            let best_wall = wrapped::best_wall(self, &labels, &areas);
            return Answer::new(areas, best_wall);
        }
        let regions = Regions::of(&self.plan, self.threads);
        let best_wall = best_wall::find(self, &regions);
        Answer::new(regions.areas, best_wall)
    }

    /// The rooms' areas alone, in reading order of their first cells. This is up to twice as fast
    /// as [`solve`](Self::solve).
    pub fn areas(&self) -> Vec<u32> {
        if self.plan.wraps() {
            return wrapped::paint(self, &mut vec![0; self.plan.size.cells()]);
        }
        regions::areas(&self.plan, self.threads)
    }

    /// Each cell's room, row by row, numbered from 1 in the order of the areas. A wall is 0.
    pub fn labels(&self) -> Vec<u32> {
        let mut labels = vec![0; self.plan.size.cells()];
        self.labels_into(&mut labels);
        labels
    }

    /// Writes the [`labels`](Self::labels) into memory that is at hand, and returns the areas.
    ///
    /// # Panics
    /// If `labels` does not have one entry for each cell.
    pub fn labels_into(&self, labels: &mut [u32]) -> Vec<u32> {
        assert_eq!(labels.len(), self.plan.size.cells(), "there must be one label for each cell");
        if self.plan.wraps() {
            return wrapped::paint(self, labels);
        }
        regions::paint(&self.plan, self.threads, labels)
    }
}

impl Level {
    /// Finds the rooms, which doors divide, and the best wall. For labels or threads, make a
    /// [`Map`] from the level.
    pub fn rooms(&self) -> Answer {
        Map::from(self).solve()
    }
}
