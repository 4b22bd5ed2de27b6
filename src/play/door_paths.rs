//! The locked doors on the way to things, as a tree in which paths share their beginnings.
//!
//! Each entry has a link far up its path, of a length from the skew-binary numbers, so that any
//! earlier entry is a logarithmic number of links away.

use hashbrown::HashMap;

use crate::level::KeyId;

/// A place in [`DoorPaths`]. `None` has no door.
pub(crate) type DoorPath = Option<u32>;

/// Of the doors that need one key, a path keeps the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DoorPaths<Door> {
    entries: Vec<Entry<Door>>,
    by_key: HashMap<KeyId, Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry<Door> {
    key: KeyId,
    door: Door,
    before: DoorPath,
    far_before: u32,
    length: u32,
}

impl<Door: Copy> DoorPaths<Door> {
    pub(crate) fn through(&mut self, path: DoorPath, key: KeyId, door: Door) -> DoorPath {
        if self.door_for(path, key).is_some() {
            return path;
        }
        let (number, length) = (self.entries.len() as u32, self.length(path) + 1);
        let far_before = path.map_or(number, |before| {
            let [near, far] = [before, self.at(before).far_before].map(|it| self.at(it));
            if near.length - far.length == far.length - self.at(far.far_before).length {
                far.far_before
            } else {
                before
            }
        });
        self.entries.push(Entry { key, door, before: path, far_before, length });
        self.by_key.entry(key).or_default().push(number);
        Some(number)
    }

    pub(crate) fn length(&self, path: DoorPath) -> u32 {
        path.map_or(0, |last| self.at(last).length)
    }

    /// The door on the path that needs this key.
    pub(crate) fn door_for(&self, path: DoorPath, key: KeyId) -> Option<Door> {
        let (last, with_key) = (path?, self.by_key.get(&key)?);
        let found = if with_key.len() < self.length(path) as usize / 4 {
            with_key.iter().copied().find(|&it| self.shortened(last, self.at(it).length) == it)
        } else {
            self.beginnings(path).find(|&it| self.at(it).key == key)
        };
        found.map(|it| self.at(it).door)
    }

    /// The first missing key and its door.
    pub(crate) fn first(&self, path: DoorPath) -> Option<(KeyId, Door)> {
        path.map(|last| self.last(self.shortened(last, 1)))
    }

    pub(crate) fn last(&self, path: u32) -> (KeyId, Door) {
        (self.at(path).key, self.at(path).door)
    }

    /// The path, and each that it goes on from.
    pub(crate) fn beginnings(&self, path: DoorPath) -> impl Iterator<Item = u32> {
        std::iter::successors(path, |&entry| self.at(entry).before)
    }

    pub(crate) fn keys(&self, path: DoorPath) -> Vec<KeyId> {
        self.beginnings(path).map(|it| self.at(it).key).collect()
    }

    fn shortened(&self, mut path: u32, length: u32) -> u32 {
        while let Entry { before: Some(before), far_before, length: now, .. } = *self.at(path)
            && now > length
        {
            path = if self.at(far_before).length >= length { far_before } else { before };
        }
        path
    }

    fn at(&self, entry: u32) -> &Entry<Door> {
        &self.entries[entry as usize]
    }
}

#[cfg(test)]
#[test]
fn long_links_find_what_a_walk_does() {
    let (random, mut door_paths) = (&mut crate::families::Random::new(1), DoorPaths::default());
    let mut known = vec![None];
    for door in 0..3000 {
        let (path, key) = (
            known[known.len() - 1 - random.below(known.len().min(4))],
            random.below(2000) as KeyId,
        );
        let walked = || door_paths.beginnings(path).map(|it| door_paths.last(it));
        assert_eq!(door_paths.door_for(path, key), walked().find(|it| it.0 == key).map(|it| it.1));
        assert_eq!(door_paths.first(path), walked().last());
        known.push(door_paths.through(path, key, door));
    }
}
