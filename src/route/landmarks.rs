//! Landmarks: the facts that every win has, and which must come before which.
//!
//! If the [`Relaxation`] gets a fact, but no longer once some key is withheld, then every real play
//! that gets the fact has taken that key first. The goal's facts and the keys that they so depend
//! on are the landmarks.

use crate::check::{Conditions, Relaxation};
use crate::play::{Game, KeysOnly, Node};
use crate::search::meter::{Exhausted, Meter};

use super::facts::{Fact, Facts};

/// Each takes a flood to see what depends on it.
const MOST_WITHHELD: usize = 64;

pub(super) struct Landmarks {
    /// The facts that every win has.
    pub(super) required: Vec<Fact>,
    /// By fact, others that it cannot be had without.
    pub(super) before: Vec<Vec<Fact>>,
}

impl Landmarks {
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

        let mut before = vec![Vec::new(); facts.count];
        for withheld in facts.of_keys().filter(|&it| found[it as usize]).take(MOST_WITHHELD) {
            meter.tick(16 * game.graph.nodes())?;
            let still = flood(game, facts, starts, Some(withheld));
            for (fact, before) in before.iter_mut().enumerate() {
                if found[fact] && !still[fact] {
                    before.push(withheld);
                }
            }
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
