//! An item takes effect the first time that the player steps on one of its cells, whether they
//! want it or not. A switch is held like a key, and never used up.

use crate::level::{Item, ItemKind, KeyId, Level};

/// The key that an item gives, and how many.
#[inline]
pub(crate) fn gift(item: &Item) -> Option<(KeyId, u64)> {
    match item.kind {
        ItemKind::Key(key, amount) => Some((key, amount.into())),
        ItemKind::Switch(key) => Some((key, 1)),
        ItemKind::Treasure | ItemKind::Exit => None,
    }
}

impl Level {
    /// By key, how many the player starts with or can find.
    pub(crate) fn key_totals(&self) -> Vec<u64> {
        let mut totals = self.held.clone();
        for (key, amount) in self.items.iter().filter_map(gift) {
            totals[key as usize] += amount;
        }
        totals
    }
}
