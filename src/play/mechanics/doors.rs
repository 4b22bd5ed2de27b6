//! A shut door bars its cells until a switch of its own is worked, or the player chooses to unlock
//! it from the next cell. Either way it stays open. One that a toggle or
//! a plate controls is open just while its need holds.

use crate::level::{Condition, Door, KeyId, Level};
use crate::play::StateView;

use super::Property::{self, *};

pub(super) const KEPT_KEYS: &[Property] = &[
    Reversible,
    Lasting,
    Monotone,
    PositionFree,
    LockAndKey,
    TwoWay,
    Passable,
    Unforced,
    FreeToLeave,
    Local,
    PushOnly,
];
pub(super) const SPENT_KEYS: &[Property] =
    &[PositionFree, LockAndKey, TwoWay, Passable, Unforced, FreeToLeave, Local, PushOnly];
/// Whether the key is wasted depends on whether the player has passed over the switch.
pub(super) const SWITCHED_LOCKS: &[Property] =
    &[LockAndKey, TwoWay, Passable, Unforced, FreeToLeave, Local, PushOnly];
pub(super) const CONTROLLED: &[Property] = &[Passable, Unforced, FreeToLeave, Local, PushOnly];

/// What a door is to a player who comes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Open,
    Unlockable,
    Locked,
}

/// What unlocking a door takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    pub(crate) key: KeyId,
    /// How many the player must hold.
    pub(crate) needed: u64,
    /// How many of those are used up.
    pub(crate) paid: u64,
}

impl Price {
    #[inline]
    pub(crate) fn is_met(self, held: u64) -> bool {
        held >= self.needed
    }
}

#[inline]
pub(crate) fn price(door: &Door) -> Option<Price> {
    let lock = door.lock?;
    let needed = u64::from(lock.count);
    Some(Price { key: lock.key, needed, paid: if lock.spends { needed } else { 0 } })
}

pub(crate) fn spends(door: &Door) -> bool {
    door.spends || price(door).is_some_and(|price| price.paid > 0)
}

/// The ways to meet a need that uses keys up, each with a price for each of its names.
pub(crate) fn payments(level: &Level, need: &Condition) -> Vec<Vec<Price>> {
    let together = |ours: &Vec<Price>, theirs: &[Price]| {
        let mut prices = ours.clone();
        for &price in theirs {
            match prices.iter_mut().find(|it| it.key == price.key) {
                Some(it) => {
                    (it.needed, it.paid) = (
                        it.needed.max(price.needed).max(it.paid + price.paid),
                        it.paid + price.paid,
                    )
                }
                None => prices.push(price),
            }
        }
        prices
    };
    match need {
        &Condition::Count(key, needed) => {
            vec![vec![Price {
                key,
                needed,
                paid: if level.is_spendable(key) { needed } else { 0 },
            }]]
        }
        Condition::Any(parts) => parts.iter().flat_map(|it| payments(level, it)).collect(),
        Condition::All(parts) => parts.iter().fold(vec![Vec::new()], |ways, part| {
            let more = payments(level, part);
            ways.iter().flat_map(|ours| more.iter().map(|theirs| together(ours, theirs))).collect()
        }),
        Condition::Not(_) => vec![Vec::new()],
    }
}

/// The amounts of keys and switches at which its [`access`] may change.
pub(crate) fn thresholds(level: &Level, door: &Door) -> impl Iterator<Item = (KeyId, u64)> {
    price(door)
        .map(|price| (price.key, price.needed))
        .into_iter()
        .chain(door.need.map(|need| level.condition(need).leaves()).unwrap_or_default())
        .chain(door.switches.iter().map(|&switch| (switch, 1)))
}

/// `number` is that of a door that starts shut. A need is judged optimistically, as if toggles and plates
/// were held like keys, and payment were no matter.
#[inline]
pub(crate) fn access(level: &Level, number: u32, player: &impl StateView) -> Access {
    let door = &level.doors[number as usize];
    if door.switches.iter().any(|&switch| player.held(switch) > 0) || player.has_opened(number) {
        Access::Open
    } else if price(door).is_some_and(|price| price.is_met(player.held(price.key)))
        || door.need.is_some_and(|need| level.condition(need).may_hold(&|key| player.held(key)))
    {
        Access::Unlockable
    } else {
        Access::Locked
    }
}
