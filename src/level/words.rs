//! What reports call the things on a level.

use crate::grid::Pos;
use crate::text::count;

use super::{Condition, Door, Item, ItemKind, KeyId, Level, UNKNOWN_KEY, UNNAMED_KEY};

impl Level {
    /// `4,2`; among an editor's levels `4,2 (Cellar 1,2)`; among linked maps `1,2 in cellar`.
    pub(crate) fn place(&self, at: Pos) -> String {
        match self.locate(at) {
            Some((area, within)) if self.is_world => format!("{within} in {area}"),
            Some((area, within)) => format!("{at} ({area} {within})"),
            None => at.to_string(),
        }
    }

    /// Which edges are neighbours, if any are.
    pub(crate) fn wrap_words(&self) -> Option<String> {
        Some(match self.plan.tori[..] {
            [] => return None,
            ref maps if !self.areas.is_empty() => {
                format!("the edges wrap in {}", count(maps.len(), "map"))
            }
            [torus, ..] if !torus.wraps_y => "the west and east edges wrap".into(),
            [torus, ..] if !torus.wraps_x => "the north and south edges wrap".into(),
            _ => "all edges wrap".into(),
        })
    }

    /// The keys that a player carries, which switches and tallies of treasure are not.
    pub(crate) fn carried_keys(&self) -> Vec<KeyId> {
        let mut is_carried = vec![true; self.key_names.len()];
        for item in &self.items {
            if let ItemKind::Tally(key, _) = item.kind {
                is_carried[key as usize] = false;
            }
        }
        let switches = self.switch_names();
        let keys = (0..).zip(is_carried).filter(|&(_, is_carried)| is_carried);
        keys.map(|(key, _)| key).filter(|&key| !switches.contains(self.key_name(key))).collect()
    }

    /// Those of the `keys` that are held, as in `key a` and `2 of key b`.
    pub(crate) fn holding_words(&self, keys: &[KeyId], held: impl Fn(KeyId) -> u64) -> Vec<String> {
        let words = |&key: &KeyId| match held(key) {
            0 => None,
            1 => Some(self.key_words(key)),
            several => Some(format!("{several} of {}", self.key_words(key))),
        };
        keys.iter().filter_map(words).collect()
    }

    pub(crate) fn key_name(&self, key: KeyId) -> &str {
        &self.key_names[key as usize]
    }

    /// `key a`, `the red key`, or a name that says it all, such as `KeyA`.
    pub(crate) fn key_words(&self, key: KeyId) -> String {
        match self.key_name(key) {
            UNNAMED_KEY => "the key".into(),
            name if is_letter(name) => format!("key {name}"),
            name if name.to_lowercase().contains("key") || is_numbered(name) => name.into(),
            name => format!("the {name} key"),
        }
    }

    pub(crate) fn item_words(&self, item: &Item) -> String {
        match item.kind {
            ItemKind::Key(key, _) => self.key_words(key),
            ItemKind::Switch(name) => format!("the switch ({})", self.short_name(name)),
            ItemKind::Toggle(name) => format!("the toggle ({})", self.short_name(name)),
            ItemKind::Plate(name) => format!("the plate ({})", self.short_name(name)),
            ItemKind::Tally(name, _) => format!("the {}", self.short_name(name)),
            ItemKind::Arrival => "the way in".into(),
            ItemKind::Treasure => "the treasure".into(),
            ItemKind::Exit if self.is_target(item) => "the target".into(),
            ItemKind::Exit => "the exit".into(),
        }
    }

    /// `door A`, `the red door`, `the gate for 3 gem`.
    pub(crate) fn door_words(&self, door: &Door) -> String {
        match door.lock.map(|lock| (self.key_name(lock.key), lock.count)) {
            None => match door.need {
                Some(need) => format!("the gate for {}", self.need_words(self.condition(need))),
                None => "the switched door".into(),
            },
            Some((name, count @ 2..)) => format!("the gate for {count} {name}"),
            Some((UNKNOWN_KEY, _)) => "the unexplained lock".into(),
            Some((UNNAMED_KEY, _)) => "the locked door".into(),
            Some((name, _)) if is_letter(name) => format!("door {}", name.to_ascii_uppercase()),
            Some((name, _)) if name.starts_with("key ") || is_numbered(name) => {
                format!("the door for {name}")
            }
            Some((name, _)) => format!("the {name} door"),
        }
    }

    /// Without the place that tells it from others.
    pub(crate) fn short_name(&self, key: KeyId) -> &str {
        self.key_name(key).split('@').next().unwrap_or_default()
    }

    /// `red and (3 gem or not blue)`.
    pub(crate) fn need_words(&self, need: &Condition) -> String {
        let joined = |parts: &[Condition], word| {
            let part = |it: &Condition| match it {
                Condition::All(_) | Condition::Any(_) => format!("({})", self.need_words(it)),
                _ => self.need_words(it),
            };
            let mut words: Vec<String> = parts.iter().take(8).map(part).collect();
            words.dedup();
            if parts.len() > 8 {
                words.push("more".into());
            }
            words.join(word)
        };
        match need {
            &Condition::Count(key, 1) => self.short_name(key).into(),
            &Condition::Count(key, count) => format!("{count} {}", self.short_name(key)),
            &Condition::Not(key) => format!("not {}", self.short_name(key)),
            Condition::All(parts) => joined(parts, " and "),
            Condition::Any(parts) => joined(parts, " or "),
        }
    }

    pub(crate) fn item_at(&self, item: &Item) -> String {
        format!("{} at {}", self.item_words(item), self.place(item.at.pos()))
    }

    pub(crate) fn door_at(&self, door: &Door) -> String {
        format!("{} at {}", self.door_words(door), self.place(door.at.pos()))
    }
}

/// As in `switch 4` and `item 7`, which need no `key` after them.
fn is_numbered(name: &str) -> bool {
    name.starts_with("switch ") || name.starts_with("item ")
}

/// As in the contest, where a door is its key's capital.
pub(crate) fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z'])
}
