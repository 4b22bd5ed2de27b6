//! Reads contest inputs and level files from files, pipes and strings.
//!
//! Text is taken a line at a time and packed as it arrives, so memory follows the map and never a
//! header's claim. Line endings, byte-order marks, UTF-16, any kind of space, blank lines and
//! Markdown code fences make no difference. For one map in a string, [`str::parse`] is enough.
//!
//! ```
//! use gridkeep::read::{Dialect, Reader};
//!
//! let file = "1 3\r\n11 14 15\r\n".as_bytes(); // or a File, or standard input
//! let castle = Reader::new().dialect(Dialect::Poj).rooms(file)?;
//! assert_eq!(castle.areas(), [2, 1]);
//! # Ok::<(), gridkeep::read::Error>(())
//! ```

mod attributes;
pub(crate) mod contest;
mod decode;
pub(crate) mod error;
mod legend;
pub(crate) mod levels;
mod line;
mod lines;
mod reader;
mod scanner;

pub use contest::{Dialect, KeysCases};
pub use error::{Error, ErrorKind, Spot};
pub use legend::Legend;
pub use levels::{Format, Levels, Loaded};
pub use reader::{DEFAULT_MAX_CELLS, Reader};
