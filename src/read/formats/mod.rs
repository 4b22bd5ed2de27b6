//! The formats of level files. Each has an entry in [`format`] and in [`readers`], and a reader that yields raw maps.

pub(super) mod characters;
mod context;
mod csv;
mod foreign;
mod format;
mod godot;
mod image;
mod ldtk;
mod movingai;
mod pico8;
mod readers;
mod rpgmaker;
pub(crate) mod sample;
pub(crate) mod scenario;
pub(super) mod sokoban;
mod text;
pub(super) mod tiled;

use context::all;
pub(super) use context::{Context, Known, RawMaps};
pub(crate) use format::Claim;
pub use format::Format;
pub(super) use readers::{is_prose, is_spoken_for, open};
