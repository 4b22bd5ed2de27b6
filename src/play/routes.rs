//! The locked doors on the way to things, as a tree in which routes share their beginnings.
//!
//! Each entry has a link far up its route, of a length from the skew-binary numbers, so that any
//! earlier entry is a logarithmic number of links away.

use hashbrown::HashMap;

use crate::level::KeyId;

/// A place in [`Routes`]. `None` has no door.
pub(crate) type Route = Option<u32>;

/// Of the doors that need one key, a route keeps the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Routes<Door> {
    entries: Vec<Entry<Door>>,
    by_key: HashMap<KeyId, Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry<Door> {
    key: KeyId,
    door: Door,
    before: Route,
    far_before: u32,
    length: u32,
}

impl<Door: Copy> Routes<Door> {
    pub(crate) fn through(&mut self, route: Route, key: KeyId, door: Door) -> Route {
        if self.door_for(route, key).is_some() {
            return route;
        }
        let (number, length) = (self.entries.len() as u32, self.length(route) + 1);
        let far_before = route.map_or(number, |before| {
            let [near, far] = [before, self.at(before).far_before].map(|it| self.at(it));
            if near.length - far.length == far.length - self.at(far.far_before).length {
                far.far_before
            } else {
                before
            }
        });
        self.entries.push(Entry { key, door, before: route, far_before, length });
        self.by_key.entry(key).or_default().push(number);
        Some(number)
    }

    pub(crate) fn length(&self, route: Route) -> u32 {
        route.map_or(0, |last| self.at(last).length)
    }

    /// The door on the route that needs this key.
    pub(crate) fn door_for(&self, route: Route, key: KeyId) -> Option<Door> {
        let (last, with_key) = (route?, self.by_key.get(&key)?);
        let found = if with_key.len() < self.length(route) as usize / 4 {
            with_key.iter().copied().find(|&it| self.shortened(last, self.at(it).length) == it)
        } else {
            self.beginnings(route).find(|&it| self.at(it).key == key)
        };
        found.map(|it| self.at(it).door)
    }

    /// The first missing key and its door.
    pub(crate) fn first(&self, route: Route) -> Option<(KeyId, Door)> {
        route.map(|last| self.last(self.shortened(last, 1)))
    }

    pub(crate) fn last(&self, route: u32) -> (KeyId, Door) {
        (self.at(route).key, self.at(route).door)
    }

    /// The route, and each that it goes on from.
    pub(crate) fn beginnings(&self, route: Route) -> impl Iterator<Item = u32> {
        std::iter::successors(route, |&entry| self.at(entry).before)
    }

    pub(crate) fn keys(&self, route: Route) -> Vec<KeyId> {
        self.beginnings(route).map(|it| self.at(it).key).collect()
    }

    fn shortened(&self, mut route: u32, length: u32) -> u32 {
        while let Entry { before: Some(before), far_before, length: now, .. } = *self.at(route)
            && now > length
        {
            route = if self.at(far_before).length >= length { far_before } else { before };
        }
        route
    }

    fn at(&self, entry: u32) -> &Entry<Door> {
        &self.entries[entry as usize]
    }
}

#[cfg(test)]
#[test]
fn long_links_find_what_a_walk_does() {
    let (random, mut routes) = (&mut crate::families::Random::new(1), Routes::default());
    let mut known = vec![None];
    for door in 0..3000 {
        let (route, key) = (
            known[known.len() - 1 - random.below(known.len().min(4))],
            random.below(2000) as KeyId,
        );
        let walked = || routes.beginnings(route).map(|it| routes.last(it));
        assert_eq!(routes.door_for(route, key), walked().find(|it| it.0 == key).map(|it| it.1));
        assert_eq!(routes.first(route), walked().last());
        known.push(routes.through(route, key, door));
    }
}
