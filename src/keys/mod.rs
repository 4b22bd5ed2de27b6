//! What can be reached and collected behind keys and doors.
//!
//! The player starts outside, moves four ways, and may leave and come back through any edge cell
//! that is not a wall. A key opens every door of its name and is never used up.
//!
//! ```
//! use gridkeep::keys::Map;
//!
//! // One case: height and width, the rows, and the keys held at the start (none).
//! let map: Map = "1
//!     3 8
//!     ********
//!     .aA$*$B*
//!     ********
//!     0"
//! .parse()?;
//! let answer = map.solve();
//! assert_eq!((answer.collected, answer.total), (1, 2));
//! # Ok::<(), gridkeep::report::Failure>(())
//! ```

mod evidence;
mod flood;
mod letters;
mod levels;
pub(crate) mod map;
mod missed;
#[cfg(feature = "twins")]
pub(crate) mod twin;

pub use evidence::{Evidence, Round};
pub(crate) use letters::{LetterRows, first_stray_byte};
pub(crate) use map::Cell;
pub use map::Map;
pub(crate) use missed::Kind;
pub use missed::{Missed, Why};

use flood::Flood;

/// How much of a map the player gets to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The treasure that can be collected: the contest's answer.
    pub collected: usize,
    /// All the treasure on the map.
    pub total: usize,
    /// The cells that the player can stand on, opened doors included.
    pub reachable_cells: usize,
}

impl Map {
    /// Collects all that can be collected, in time proportional to the cells.
    pub fn solve(&self) -> Answer {
        let mut flood = Flood::from_outside(self);
        flood.run_to_the_end();
        flood.answer()
    }
}
