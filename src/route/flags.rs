//! What a route must remember of the things that it has picked up.
//!
//! A flag is one bit of a state. Things that matter to no door and no goal have none. All exits
//! share one, and so do the keys of a name of which one is as good as many.

use crate::grid::Lists;
use crate::level::{Goal, KeyId, Level};
use crate::play::mechanics::doors;
use crate::play::{Game, Pickup};
use crate::search::bits::set_bit;

pub(super) type Flag = u32;

pub(super) struct Flags {
    pub(super) count: usize,
    of_pickup: Vec<Option<Flag>>,
    /// Together they win.
    pub(super) wanted: Vec<Flag>,
    /// The same as bits, in at least one word.
    pub(super) prize_mask: Vec<u64>,
    /// By key, the flags that give it, and how many.
    sources: Lists<(Flag, u64)>,
}

/// By key, the most of it that anything asks for.
pub(super) fn demands(level: &Level) -> Vec<u64> {
    let mut most = vec![0; level.key_names.len()];
    let of_doors = level.doors.iter().flat_map(|door| doors::thresholds(level, door));
    for (key, count) in of_doors.chain(level.conditions.iter().flat_map(|it| it.leaves())) {
        most[key as usize] = count.max(most[key as usize]);
    }
    most
}

impl Flags {
    pub(super) fn new(game: &Game<'_>) -> Self {
        let (level, demands) = (game.level, demands(game.level));
        let mut count = u32::from(game.goal == Goal::Exit);
        let (mut wanted, mut sources, mut of_name) =
            (Vec::from_iter(0..count), Vec::new(), vec![None; demands.len()]);
        let mut fresh = || {
            count += 1;
            count - 1
        };
        let mut of_pickup = Vec::with_capacity(game.pickups);
        for pickup in 0..game.pickups as Pickup {
            let key_given = game.key_given(pickup).filter(|&(key, _)| {
                game.is_spent[key as usize] || level.held[key as usize] < demands[key as usize]
            });
            let (flag, is_new) = match key_given {
                _ if game.is_prize(pickup) && game.goal == Goal::Exit => (Some(0), false),
                _ if game.is_prize(pickup) => {
                    let flag = fresh();
                    wanted.push(flag);
                    (Some(flag), true)
                }
                Some((key, _)) if demands[key as usize] == 1 && !game.is_spent[key as usize] => {
                    let is_new = of_name[key as usize].is_none();
                    (Some(*of_name[key as usize].get_or_insert_with(&mut fresh)), is_new)
                }
                Some(_) => (Some(fresh()), true),
                None => (None, false),
            };
            if is_new && let (Some(flag), Some((key, amount))) = (flag, key_given) {
                sources.push((key, (flag, amount)));
            }
            of_pickup.push(flag);
        }
        let mut prize_mask = vec![0; count as usize / 64 + 1];
        for &flag in &wanted {
            set_bit(&mut prize_mask, flag as usize);
        }
        Self {
            count: count as usize,
            prize_mask,
            of_pickup,
            wanted,
            sources: Lists::grouped(demands.len(), &sources),
        }
    }

    #[inline]
    pub(super) fn of(&self, pickup: Pickup) -> Option<Flag> {
        self.of_pickup[pickup as usize]
    }

    /// How many prizes a state with these words has taken.
    #[inline]
    pub(super) fn prizes_in(&self, words: &[u64]) -> usize {
        self.prize_mask
            .iter()
            .zip(words)
            .map(|(mask, word)| (mask & word).count_ones() as usize)
            .sum()
    }

    /// How many of a key these flags have given.
    #[inline]
    pub(super) fn given(&self, key: KeyId, has: impl Fn(Flag) -> bool) -> u64 {
        self.sources.of(key).iter().filter(|&&(flag, _)| has(flag)).map(|&(_, amount)| amount).sum()
    }

    /// The flags that give a key.
    pub(super) fn of_keys(&self) -> impl Iterator<Item = Flag> {
        (0..self.sources.len() as KeyId).flat_map(|key| self.sources.of(key)).map(|&(flag, _)| flag)
    }
}
