//! Keys, doors, switches and goals.

use crate::grid::Pos;
use crate::level::{Condition, ConditionId, Goal, ItemKind, KeyId, Level};

const MOST_NAMES: usize = 12;

/// What the player has changed in the level.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Things {
    taken: u32,
    opened: u32,
    toggled: u16,
    paid: [u8; MOST_NAMES],
}

pub(super) struct Rulebook<'a> {
    level: &'a Level,
    goal: Goal,
    /// By item, its bit in `taken`. One that changes nothing has none.
    bits: Vec<u32>,
    prizes: u32,
}

impl<'a> Rulebook<'a> {
    /// `None` if there are too many things.
    pub(super) fn new(level: &'a Level, goal: Goal) -> Option<Self> {
        let (mut bits, mut prizes, mut count) = (Vec::new(), 0, 0);
        for item in &level.items {
            let is_prize = matches!(
                (goal, item.kind),
                (Goal::Exit, ItemKind::Exit)
                    | (Goal::Treasure | Goal::Items, ItemKind::Treasure)
                    | (Goal::Items, ItemKind::Key(..))
            ) && (level.target.is_none() || level.is_target(item));
            let matters = is_prize || item.kind.key_given().is_some() && !item.kind.is_control();
            let bit = if matters { 1_u32.checked_shl(count)? } else { 0 };
            count += u32::from(matters);
            prizes |= if is_prize { bit } else { 0 };
            bits.push(bit);
        }
        let fits = level.doors.len() <= 32 && level.key_names.len() <= MOST_NAMES;
        fits.then_some(Self { level, goal, bits, prizes })
    }

    pub(super) fn is_won(&self, things: &Things) -> bool {
        let won = things.taken & self.prizes;
        won != 0 && (self.goal == Goal::Exit || won == self.prizes)
    }

    fn amount(&self, things: &Things, name: KeyId) -> u64 {
        let mut amount = self.level.held[name as usize] + u64::from(things.toggled >> name & 1);
        for (item, bit) in self.level.items.iter().zip(&self.bits) {
            match item.kind.key_given() {
                Some((key, count)) if key == name && things.taken & bit != 0 => amount += count,
                _ => {}
            }
        }
        amount - u64::from(things.paid[name as usize])
    }

    /// What is left after each way to meet a need, in order.
    fn ways(&self, things: Things, need: &Condition, spends: bool) -> Vec<Things> {
        match need {
            &Condition::Count(name, count) if self.amount(&things, name) >= count => {
                let mut after = things;
                if spends && !self.level.lasting.contains(&name) {
                    after.paid[name as usize] += count as u8;
                }
                vec![after]
            }
            &Condition::Not(name) if self.amount(&things, name) == 0 => vec![things],
            Condition::Count(..) | Condition::Not(_) => Vec::new(),
            Condition::Any(parts) => {
                parts.iter().flat_map(|part| self.ways(things, part, spends)).collect()
            }
            Condition::All(parts) => parts.iter().fold(vec![things], |ways, part| {
                ways.into_iter().flat_map(|it| self.ways(it, part, spends)).collect()
            }),
        }
    }

    pub(super) fn allows(&self, things: &Things, need: Option<ConditionId>) -> bool {
        need.is_none_or(|it| !self.ways(*things, self.level.condition(it), false).is_empty())
    }

    pub(super) fn is_shut(&self, things: &Things, number: usize) -> bool {
        let door = &self.level.doors[number];
        let is_open = !door.is_shut()
            || things.opened >> number & 1 == 1
            || door.switches.iter().any(|&it| self.amount(things, it) > 0)
            || door.is_controlled && self.allows(things, door.need);
        !is_open
    }

    pub(super) fn try_to_open(&self, things: &mut Things, number: usize) {
        let door = &self.level.doors[number];
        if door.is_controlled || !self.is_shut(things, number) {
            return;
        }
        let ways = match (door.lock, door.need) {
            (Some(lock), _) => {
                self.ways(*things, &Condition::Count(lock.key, lock.count.into()), lock.spends)
            }
            (None, Some(need)) => self.ways(*things, self.level.condition(need), door.spends),
            (None, None) => Vec::new(),
        };
        if let Some(&paid) = ways.first() {
            *things = Things { opened: paid.opened | 1 << number, ..paid };
        }
    }

    /// One of these items may meet the need of another.
    pub(super) fn take(&self, things: &mut Things, items: &[usize]) {
        loop {
            let before = things.taken;
            for &item in items {
                if self.allows(things, self.level.items[item].need) {
                    things.taken |= self.bits[item];
                }
            }
            if things.taken == before {
                return;
            }
        }
    }

    pub(super) fn flip(&self, things: &mut Things, at: Pos) {
        let mut names = 0;
        for item in self.level.items.iter().filter(|it| it.at.pos() == at) {
            if let ItemKind::Toggle(name) = item.kind {
                names |= 1 << name;
            }
        }
        things.toggled ^= names;
    }
}
