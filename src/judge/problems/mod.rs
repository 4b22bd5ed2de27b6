//! What the judge knows of each problem: its inputs, its answers, its extremes and the usual mistakes.

mod catalogue;
mod custom;
mod defend;
mod definition;
mod drawing;
mod entry;
mod features;
mod keys;
mod listed;
mod rooms;
mod search;
mod wrong_searches;

pub(super) use catalogue::ENTRIES;
pub(super) use custom::{Custom, Shapeless};
pub(super) use defend::Defend;
pub use definition::SEED_LIMIT;
pub(super) use definition::{
    Definition, Info, Input, LIGHT_WORK, Mistake, Statement, same_words, seeds,
};
pub(super) use features::{NOT_SQUARE, SEVERAL_CASES};
pub(super) use keys::Keys;
pub(super) use listed::Listed;
pub(super) use rooms::{DIALECTS, Rooms};

#[cfg(test)]
mod tests;
