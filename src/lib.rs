//! Exact answers about grid maps.
//!
//! | Module | Question |
//! |---|---|
//! | [`keys`] | What can be reached and collected behind keys and doors? |
//! | [`rooms`] | How many rooms are there, how large, and which one wall should go? |
//! | [`defend`] | Where should the archers stand? |
//! | [`check`] | Can this [`level`] be won, can the player get stuck, and why? |
//!
//! Each has a map type that is built from text or from memory, and a `solve` method that returns
//! plain data. Building a map can fail; solving it cannot. [`read`] reads maps from files and pipes.
//! The library never prints and never exits.
//!
//! ```
//! let castle: gridkeep::rooms::Map = "3 1\n11 14 15".parse()?;
//! assert_eq!(castle.solve().largest, 2);
//! # Ok::<(), gridkeep::read::Error>(())
//! ```

pub mod check;
pub mod defend;
pub mod keys;
pub mod level;
pub mod read;
pub mod rooms;

mod budget;
mod codes;
#[cfg(feature = "cli")]
mod draw;
mod families;
mod grid;
mod play;
mod regions;
mod simd;
mod text;

pub use budget::{Budget, Cancel, Progress};
pub use grid::{MAX_SIDE, MapError, Moves, Pos};

/// What the command, the tests and the benchmarks share with the library. It may change at any time.
#[doc(hidden)]
pub mod internals {
    pub use crate::families::*;
    pub use crate::grid::parse_position;
    pub use crate::play::{Replay, replay};
    pub use crate::read::levels::detect::{Sniffed, sniff};
    pub use crate::read::levels::survey::*;
    pub use crate::read::reader::survey;
    pub use crate::read::spot::spot;
    pub use crate::rooms::castle::{EAST, NORTH, SOUTH, WEST};
    pub use crate::simd::for_each_level;
    pub use crate::text::*;

    /// Explanations and pictures.
    #[cfg(feature = "cli")]
    pub mod draw {
        pub use crate::draw::*;
    }

    /// The plain twins of the solvers.
    pub mod twin {
        pub use crate::check::twin::Game;
        pub use crate::defend::twin::{play as play_defend, solve as solve_defend};
        pub use crate::keys::twin::solve as solve_keys;
        pub use crate::read::contest::twin::{defend, keys, rooms};
        pub use crate::rooms::twin::{label as label_rooms, solve as solve_rooms, solve_cells};
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
