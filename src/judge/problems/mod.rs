//! What the judge knows of each problem: its inputs, its answers, its extremes and the usual mistakes.

mod catalogue;
mod custom;
mod defend;
mod definition;
mod entry;
mod features;
mod keys;
mod rooms;
mod search;

pub(super) use catalogue::ENTRIES;
pub(super) use custom::Custom;
pub(super) use defend::Defend;
pub use definition::SEED_LIMIT;
pub(super) use definition::{Definition, Info, Input, Mistake, same_words, seeds};
pub(super) use entry::Listed;
pub(super) use features::SEVERAL_CASES;
pub(super) use keys::Keys;
pub(super) use rooms::{DIALECTS, Rooms};

#[cfg(test)]
mod tests;
