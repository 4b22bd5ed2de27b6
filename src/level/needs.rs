//! What a door, an exit or a portal asks for.

use super::KeyId;

/// How deeply needs may be nested.
pub const MAX_NEED_DEPTH: usize = 16;

/// A need with more ways to meet it than this is refused, since each may be paid for differently.
pub(crate) const MOST_WAYS: usize = 4096;

/// What must hold for a door to open, or for an exit or a portal to work.
///
/// A name is that of keys, switches, toggles or plates. One that nothing gives never holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Need {
    /// This many keys of the name are held, switches are on, or plates are down.
    Count(String, u32),
    /// All that the level has of the name are.
    Every(String),
    /// The toggle of this name is off, or no plate of it is down.
    Not(String),
    /// Each of these holds.
    All(Vec<Need>),
    /// One of these holds.
    Any(Vec<Need>),
}

impl Need {
    /// One of this name is enough.
    pub fn one(name: &str) -> Self {
        Self::Count(name.into(), 1)
    }

    pub(super) fn is_deeper_than(&self, depth: usize) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                depth == 0 || parts.iter().any(|it| it.is_deeper_than(depth - 1))
            }
            _ => false,
        }
    }
}

/// A need whose names have been looked up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Count(KeyId, u64),
    Not(KeyId),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// A condition's place in the level's list.
pub(crate) type ConditionId = u32;

impl Condition {
    /// `is_met` is asked about each `Count` and `Not`.
    pub(crate) fn holds(&self, is_met: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|it| it.holds(is_met)),
            Self::Any(parts) => parts.iter().any(|it| it.holds(is_met)),
            leaf => is_met(leaf),
        }
    }

    /// Whether it holds with these amounts, if every toggle and plate can be left alone where that helps.
    pub(crate) fn may_hold(&self, amount: &impl Fn(KeyId) -> u64) -> bool {
        self.holds(&|leaf| !matches!(*leaf, Self::Count(key, count) if amount(key) < count))
    }

    /// Each name, and how many of it are asked for. That is 0 under `Not`, and for all of none.
    pub(crate) fn leaves(&self) -> Vec<(KeyId, u64)> {
        match self {
            &Self::Count(key, count) => vec![(key, count)],
            &Self::Not(key) => vec![(key, 0)],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The leaves that it cannot do without.
    pub(crate) fn essentials(&self) -> Vec<(KeyId, u64)> {
        match self {
            &Self::Count(key, count) => vec![(key, count)],
            Self::All(parts) => parts.iter().flat_map(Self::essentials).collect(),
            _ => Vec::new(),
        }
    }

    /// The leaves that keep it from holding with these amounts.
    pub(crate) fn lacks(&self, amount: &impl Fn(KeyId) -> u64) -> Vec<(KeyId, u64)> {
        match self {
            _ if self.may_hold(amount) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(|it| it.lacks(amount)).collect()
            }
            leaf => leaf.leaves(),
        }
    }

    pub(crate) fn ways(&self) -> usize {
        match self {
            Self::All(parts) => parts.iter().map(Self::ways).fold(1, usize::saturating_mul),
            Self::Any(parts) => parts.iter().map(Self::ways).fold(0, usize::saturating_add),
            _ => 1,
        }
    }
}
