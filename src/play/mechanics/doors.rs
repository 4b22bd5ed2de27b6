//! A shut door bars its cells until a switch of its own is worked, or the player chooses to unlock
//! it from the next cell. Either way it stays open.

use crate::level::{Door, ItemKind, KeyId, Level, UNKNOWN_KEY};
use crate::play::Holdings;

/// What a door is to a player who comes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Open,
    Unlockable,
    Locked,
}

/// What unlocking a door takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Toll {
    pub(crate) key: KeyId,
    /// How many the player must hold.
    pub(crate) needed: u64,
    /// How many of those are used up.
    pub(crate) paid: u64,
}

impl Toll {
    #[inline]
    pub(crate) fn is_met(self, held: u64) -> bool {
        held >= self.needed
    }
}

#[inline]
pub(crate) fn toll(door: &Door) -> Option<Toll> {
    let lock = door.lock?;
    let needed = u64::from(lock.count);
    Some(Toll { key: lock.key, needed, paid: if lock.spends { needed } else { 0 } })
}

pub(crate) fn spends(door: &Door) -> bool {
    toll(door).is_some_and(|toll| toll.paid > 0)
}

/// The amounts of keys and switches at which its [`access`] may change.
pub(crate) fn thresholds(door: &Door) -> impl Iterator<Item = (KeyId, u64)> {
    toll(door)
        .map(|toll| (toll.key, toll.needed))
        .into_iter()
        .chain(door.switches.iter().map(|&switch| (switch, 1)))
}

/// `number` is that of a door that starts shut.
#[inline]
pub(crate) fn access(level: &Level, number: u32, player: &impl Holdings) -> Access {
    let door = &level.doors[number as usize];
    if door.switches.iter().any(|&switch| player.held(switch) > 0) || player.has_opened(number) {
        Access::Open
    } else if toll(door).is_some_and(|toll| toll.is_met(player.held(toll.key))) {
        Access::Unlockable
    } else {
        Access::Locked
    }
}

impl Level {
    /// Makes every door use up the keys that open it.
    pub fn spend_keys(&mut self) {
        let mut is_key: Vec<bool> = self.key_names.iter().map(|name| name != UNKNOWN_KEY).collect();
        for item in &self.items {
            if let ItemKind::Switch(name) = item.kind {
                is_key[name as usize] = false;
            }
        }
        for lock in self.doors.iter_mut().filter_map(|door| door.lock.as_mut()) {
            lock.spends |= is_key[lock.key as usize];
        }
    }
}
