//! The locked doors on the way to things.

use crate::level::KeyId;

/// The locked doors on the way to something, as a place in [`Routes`]. `None` has none.
pub(crate) type Route = Option<u32>;

/// Routes that share their beginnings. Of the doors that need one key, a route keeps the first.
#[derive(Default)]
pub(crate) struct Routes<Door>(Vec<(KeyId, Door, Route)>);

impl<Door: Copy> Routes<Door> {
    pub(crate) fn through(&mut self, route: Route, key: KeyId, door: Door) -> Route {
        if self.doors(route).any(|(known, _)| known == key) {
            return route;
        }
        self.0.push((key, door, route));
        Some(self.0.len() as u32 - 1)
    }

    /// Each missing key and its door, from the far end back.
    pub(crate) fn doors(&self, route: Route) -> impl Iterator<Item = (KeyId, Door)> {
        let entries = std::iter::successors(route, |&entry| self.0[entry as usize].2);
        entries.map(|entry| (self.0[entry as usize].0, self.0[entry as usize].1))
    }

    pub(crate) fn keys(&self, route: Route) -> Vec<KeyId> {
        self.doors(route).map(|(key, _)| key).collect()
    }
}
