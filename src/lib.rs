//! Exact answers about grid maps.
//!
//! | Module | Question |
//! |---|---|
//! | [`keys`] | What can be reached and collected behind keys and doors? |
//! | [`rooms`] | How many rooms are there, how large, and which one wall should go? |
//! | [`defend`] | Where should the archers stand? |
//! | [`check`] | Can this [`level`] be won, can the player get stuck, and why? |
//! | [`route`] | In how few steps can it be won? |
//!
//! Each has a map type that is built from text or from memory, and a `solve` method that returns
//! plain data. Building a map can fail; solving it cannot. [`read`] reads maps from files and pipes,
//! and [`report`] goes from a file to the command's answer in one call. The library never prints and never exits.
//!
//! ```
//! let castle: gridkeep::rooms::Map = "3 1\n11 14 15".parse()?;
//! assert_eq!(castle.solve().largest, 2);
//! # Ok::<(), gridkeep::read::Error>(())
//! ```

pub mod check;
pub mod defend;
#[cfg(feature = "cli")]
pub mod judge;
pub mod keys;
pub mod level;
pub mod read;
pub mod report;
pub mod rooms;
pub mod route;

mod budget;
mod codes;
mod draw;
mod families;
mod grid;
mod play;
mod regions;
mod search;
mod simd;
mod text;

pub use budget::{Budget, Cancel, Progress};
pub use grid::{MAX_SIDE, MapError, Moves, Pos};
pub use simd::parallel_map;

/// What the tests and the benchmarks share with the library. It may change at any time.
#[doc(hidden)]
pub mod internals {
    pub use crate::families::*;
    pub use crate::play::{Replay, replay};
    pub use crate::rooms::castle::{EAST, NORTH, SOUTH, WEST};
    pub use crate::simd::for_each_level;

    /// Whether a level has more than keys, doors, plain switches and passages that are taken by choice.
    pub fn has_machinery(level: &crate::level::Level) -> bool {
        level.has_machinery()
    }

    /// The plain twins of the solvers.
    pub mod twin {
        pub use crate::check::twin::{Game, Walks};
        pub use crate::defend::twin::{play as play_defend, solve as solve_defend};
        pub use crate::keys::twin::solve as solve_keys;
        pub use crate::read::contest::twin::{defend, keys, rooms};
        pub use crate::rooms::twin::{label as label_rooms, solve as solve_rooms, solve_cells};
        pub use crate::route::twin::{distances, keys_and_doors};
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
