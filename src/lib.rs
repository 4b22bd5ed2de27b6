//! Checks the levels of grid games, and gives exact answers about grid maps.
//!
//! # Start here
//!
//! **If your levels are files** (Tiled, LDtk, Godot, RPG Maker, text and others), use a
//! [`Project`](report::Project). It gives the same reports as the `gridkeep` command.
//!
//! ```
//! use gridkeep::check::Verdict;
//! use gridkeep::report::Project;
//!
//! // A path works as well as bytes. Here the key `a` lies behind its own door `A`.
//! for report in Project::new().check("#@.A.a>#".as_bytes()) {
//!     assert_eq!(report?.verdict(), Verdict::Unwinnable);
//! }
//! # Ok::<(), gridkeep::report::Failure>(())
//! ```
//!
//! **If your program makes the levels**, put each together with a [`Builder`](level::Builder), and ask
//! the [`Level`](level::Level) itself.
//!
//! **If you have a grid of floor and wall**, a [`rooms::Map`] gives its connected regions and distances.
//! For an array of costs, [`paths::Costs`] gives the cheapest paths.
//!
//! # Modules
//!
//! | Module | Holds |
//! |---|---|
//! | [`report`] | `Project`, and its reports as words, JSON and pictures |
//! | [`read`] | File formats, legends (the rules that say what is a wall or a key), and files in memory |
//! | [`level`] | `Level` and its `Builder` |
//! | [`check`] | Can a level be won? Can the player get stuck, and why? |
//! | [`route`] | In how few steps can it be won? |
//! | [`paths`] | What is the cheapest path over an array of costs? |
//! | [`keys`] | What can be collected behind keys and doors? |
//! | [`rooms`] | How many rooms are there, how large, and which one wall should go? |
//! | [`defend`] | Where should archers stand to kill the most enemies? |
//!
//! Reading a map can give a [`Failure`](report::Failure), and building one a [`MapError`]. A search that may
//! take long has a [`Budget`]; if that runs out, the answer says that it is not proven. The library never
//! prints and never exits.

pub mod check;
pub mod defend;
#[cfg(feature = "cli")]
pub mod judge;
pub mod keys;
pub mod level;
pub mod paths;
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
mod sokoban;
mod text;

pub use budget::{Budget, Cancel, Progress};
pub use grid::{MAX_SIDE, MapError, Moves, Number, Pos};
pub use simd::parallel_map;

#[doc(hidden)]
pub mod internals;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
