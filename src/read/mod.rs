//! Reads contest inputs and level files from files, pipes and strings.
//!
//! Text is taken a line at a time and packed as it arrives. Line endings, byte-order marks, UTF-16
//! and Markdown code fences make no difference, and in a contest's input nor do blank lines or the
//! kind of space. For one map in a string, [`str::parse`] is enough.
//!
//! Reading takes time and memory in proportion to the input and the map. Beyond
//! [`Reader::max_cells`] and [`MAX_SIDE`](crate::MAX_SIDE), an error of the kind [`ErrorKind::Limit`]
//! names the limit that was passed.
//!
//! **A Tiled or LDtk input makes the reader open the files that it refers to**, wherever they are,
//! and an error may quote a line of them. For input that you do not trust, give
//! [`Reader::files`] of your own.
//!
//! ```
//! use gridkeep::read::{Dialect, Reader};
//!
//! let file = "1 3\r\n11 14 15\r\n".as_bytes(); // or a File, or standard input
//! let castle = Reader::new().dialect(Dialect::Poj).rooms(file)?;
//! assert_eq!(castle.areas(), [2, 1]);
//! # Ok::<(), gridkeep::read::Error>(())
//! ```

pub(crate) mod assemble;
pub(crate) mod contest;
mod error;
pub(crate) mod files;
pub(crate) mod folders;
pub(crate) mod formats;
pub(crate) mod legend;
mod levels;
mod reader;
mod sheet;
pub(crate) mod spot;
pub(crate) mod text;
mod warning;
pub(crate) mod world;

pub use crate::codes::{View, WarningCode};
pub use assemble::Loaded;
pub use contest::{Dialect, KeysCases};
pub use error::{Error, ErrorKind};
pub use files::{Disk, FileKind, Files, MemoryFiles};
pub use folders::{Found, Listing};
pub use formats::Format;
pub use legend::Legend;
pub use levels::Levels;
pub use reader::{DEFAULT_MAX_CELLS, Reader};
pub use spot::Spot;
pub use warning::Warning;
