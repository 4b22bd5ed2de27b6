//! Level files. A reader turns a file into sheets of things, the legend gives each thing a meaning,
//! and the meanings are put together into a level.

mod alphabet;
mod assemble;
mod characters;
pub(crate) mod detect;
mod documents;
mod doors;
mod doubts;
mod footprint;
mod format;
mod image;
mod interpret;
mod ldtk;
mod load;
mod maze;
mod movingai;
mod portals;
mod shapes;
mod shared;
mod sheet;
mod sheets;
mod site;
pub(crate) mod survey;
mod text;
mod tiled;
mod title;
mod xml;

pub use format::Format;
pub(super) use load::Settings;
pub use load::{Levels, Loaded};
