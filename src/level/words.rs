//! What reports call the things on a level.

use crate::grid::Pos;

use super::{Door, Item, ItemKind, KeyId, Level, UNKNOWN_KEY, UNNAMED_KEY};

impl Level {
    /// `4,2`, and in a world also `(Cellar 1,2)`.
    pub(crate) fn place(&self, at: Pos) -> String {
        match self.locate(at) {
            Some((area, within)) => format!("{at} ({area} {within})"),
            None => at.to_string(),
        }
    }

    pub(crate) fn key_name(&self, key: KeyId) -> &str {
        &self.key_names[key as usize]
    }

    /// `key a`, `the red key`, or a name that says it all, such as `KeyA`.
    pub(crate) fn key_words(&self, key: KeyId) -> String {
        match self.key_name(key) {
            UNNAMED_KEY => "the key".into(),
            name if is_letter(name) => format!("key {name}"),
            name if name.to_lowercase().contains("key") => name.into(),
            name => format!("the {name} key"),
        }
    }

    pub(crate) fn item_words(&self, item: &Item) -> String {
        match item.kind {
            ItemKind::Key(key, _) => self.key_words(key),
            ItemKind::Switch(name) => format!(
                "the switch ({})",
                self.key_name(name).split('@').next().unwrap_or_default()
            ),
            ItemKind::Treasure => "the treasure".into(),
            ItemKind::Exit => "the exit".into(),
        }
    }

    /// `door A`, `the red door`, `the gate for 3 gem`.
    pub(crate) fn door_words(&self, door: &Door) -> String {
        match door.lock.map(|lock| (self.key_name(lock.key), lock.count)) {
            None => "the switched door".into(),
            Some((name, count @ 2..)) => format!("the gate for {count} {name}"),
            Some((UNKNOWN_KEY, _)) => "the unexplained lock".into(),
            Some((UNNAMED_KEY, _)) => "the locked door".into(),
            Some((name, _)) if is_letter(name) => format!("door {}", name.to_ascii_uppercase()),
            Some((name, _)) if name.starts_with("key ") => format!("the door for {name}"),
            Some((name, _)) => format!("the {name} door"),
        }
    }

    pub(crate) fn item_at(&self, item: &Item) -> String {
        format!("{} at {}", self.item_words(item), self.place(item.at.pos()))
    }

    pub(crate) fn door_at(&self, door: &Door) -> String {
        format!("{} at {}", self.door_words(door), self.place(door.at.pos()))
    }
}

/// As in the contest, where a door is its key's capital.
pub(crate) fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z'])
}
