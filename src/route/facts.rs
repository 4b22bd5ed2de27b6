//! What a route must remember of the things that it has picked up, and which come before which.
//!
//! A *fact* is a bit of a state. Things that matter to no door and no goal have none. All exits share
//! one, and so do the keys of a name of which one is as good as many.

use crate::check::{Conditions, Relaxation};
use crate::grid::Lists;
use crate::level::{Goal, KeyId, Level};
use crate::play::mechanics::doors;
use crate::play::{Game, KeysOnly, Node, Pickup};
use crate::search::bits::set_bit;
use crate::search::meter::{Exhausted, Meter};

pub(super) type Fact = u32;

/// Each takes a flood to see what depends on it.
const MOST_WITHHELD: usize = 64;

pub(super) struct Facts {
    pub(super) count: usize,
    of_pickup: Vec<Option<Fact>>,
    /// Together they win.
    pub(super) wanted: Vec<Fact>,
    /// The same as bits, in at least one word.
    pub(super) prize_mask: Vec<u64>,
    /// By key, the facts that give it, and how many.
    givers: Lists<(Fact, u64)>,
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

impl Facts {
    pub(super) fn new(game: &Game<'_>) -> Self {
        let (level, demands) = (game.level, demands(game.level));
        let mut count = u32::from(game.goal == Goal::Exit);
        let (mut wanted, mut givers, mut of_name) =
            (Vec::from_iter(0..count), Vec::new(), vec![None; demands.len()]);
        let mut fresh = || {
            count += 1;
            count - 1
        };
        let mut number = |pickup: Pickup| {
            let is_of_use = |&(key, _): &(KeyId, u64)| {
                game.is_spent[key as usize] || level.held[key as usize] < demands[key as usize]
            };
            let fact = match game.gift(pickup).filter(is_of_use) {
                _ if game.is_prize(pickup) && game.goal == Goal::Exit => return Some(0),
                _ if game.is_prize(pickup) => {
                    wanted.push(fresh());
                    *wanted.last()?
                }
                Some((key, _)) if demands[key as usize] == 1 && !game.is_spent[key as usize] => {
                    match of_name[key as usize] {
                        Some(shared) => return Some(shared),
                        None => *of_name[key as usize].insert(fresh()),
                    }
                }
                gift => gift.map(|_| fresh())?,
            };
            givers.extend(
                game.gift(pickup).filter(is_of_use).map(|(key, amount)| (key, (fact, amount))),
            );
            Some(fact)
        };
        let of_pickup = (0..game.pickups as Pickup).map(&mut number).collect();
        let mut prize_mask = vec![0; count as usize / 64 + 1];
        for &fact in &wanted {
            set_bit(&mut prize_mask, fact as usize);
        }
        Self {
            count: count as usize,
            prize_mask,
            of_pickup,
            wanted,
            givers: Lists::grouped(demands.len(), &givers),
        }
    }

    #[inline]
    pub(super) fn of(&self, pickup: Pickup) -> Option<Fact> {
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

    /// How many of a key these facts have given.
    #[inline]
    pub(super) fn given(&self, key: KeyId, has: impl Fn(Fact) -> bool) -> u64 {
        self.givers.of(key).iter().filter(|it| has(it.0)).map(|it| it.1).sum()
    }
}

/// What is true of every play, even if no key is used up and no crate or forced move is in the way.
pub(super) struct Order {
    /// The facts that every win has.
    pub(super) required: Vec<Fact>,
    /// By fact, others that it cannot be had without.
    pub(super) before: Vec<Vec<Fact>>,
}

impl Order {
    /// `None` if no play wins.
    pub(super) fn new(
        game: &Game<'_>,
        facts: &Facts,
        starts: &[Node],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let found = flood(game, facts, starts, None);
        if !facts.wanted.iter().all(|&it| found[it as usize]) {
            return Ok(None);
        }
        let givers = (0..facts.givers.len() as KeyId).flat_map(|key| facts.givers.of(key));
        let mut before = vec![Vec::new(); facts.count];
        for &(withheld, _) in givers.filter(|it| found[it.0 as usize]).take(MOST_WITHHELD) {
            meter.tick(16 * game.graph.nodes())?;
            let still = flood(game, facts, starts, Some(withheld));
            (0..facts.count)
                .filter(|&it| found[it] && !still[it])
                .for_each(|it| before[it].push(withheld));
        }
        let mut required: Vec<Fact> = facts
            .wanted
            .iter()
            .flat_map(|it| before[*it as usize].iter().chain([it]))
            .copied()
            .collect();
        required.sort_unstable();
        required.dedup();
        Ok(Some(Self { required, before }))
    }
}

/// By fact, whether the [`Relaxation`] gets it, if the withheld one gives no key.
fn flood(game: &Game<'_>, facts: &Facts, starts: &[Node], withheld: Option<Fact>) -> Vec<bool> {
    let mut found = vec![false; facts.count];
    let take = |pickup| {
        let Some(fact) = facts.of(pickup) else { return false };
        let is_new = !std::mem::replace(&mut found[fact as usize], true);
        is_new && Some(fact) != withheld
    };
    let player = KeysOnly(|key| game.level.held[key as usize]);
    Relaxation::new(game, &player, Conditions::Checked).flood(starts, |_| false, take);
    found
}
