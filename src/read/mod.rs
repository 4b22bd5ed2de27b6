//! What a [`Project`](crate::report::Project) reads: formats, legends and trees of files.
//!
//! For one map in a string, [`str::parse`] is enough. Line endings, byte-order marks, UTF-16 and Markdown
//! code fences make no difference, and in a contest's input nor do blank lines or the kind of space.
//! Reading takes time and memory in proportion to the input and the map.
//!
//! **Reading a Tiled or LDtk file opens the files that it refers to**, wherever they are, and an error
//! may quote a line of them. For input that you do not trust, use [`MemoryFiles`].

pub(crate) mod assemble;
pub(crate) mod contest;
pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod folders;
pub(crate) mod formats;
pub(crate) mod legend;
mod levels;
mod raw_map;
pub(crate) mod reader;
pub(crate) mod spot;
pub(crate) mod text;
mod warning;
pub(crate) mod world;

pub use crate::codes::{View, WarningCode};
pub use contest::Dialect;
pub use files::{FileKind, Files, MemoryFiles};
pub use folders::Listing;
pub use formats::Format;
pub use legend::Legend;
pub use reader::DEFAULT_MAX_CELLS;
pub use warning::Warning;

pub(crate) use assemble::Loaded;
pub(crate) use error::{Error, ErrorKind};
pub(crate) use formats::scenario::{Scenario, is_scenario};
pub(crate) use reader::Reader;
pub(crate) use spot::Spot;
