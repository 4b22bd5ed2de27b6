//! Landmarks: the flags that every win has, and which must come before which.
//!
//! If the [`Relaxation`] gets a flag, but no longer once some key is withheld, then every real play
//! that gets the flag has taken that key first. The goal's flags and the keys that they so depend
//! on are the landmarks.

use crate::check::{Conditions, Relaxation};
use crate::play::{Game, KeysOnly, Node};
use crate::route::flags::{Flag, Flags};
use crate::search::meter::{Exhausted, Meter};

/// Each takes a flood to see what depends on it.
const MOST_WITHHELD: usize = 64;

pub(in crate::route) struct Landmarks {
    /// The flags that every win has.
    pub(in crate::route) required: Vec<Flag>,
    /// By flag, others that it cannot be had without.
    pub(in crate::route) before: Vec<Vec<Flag>>,
}

impl Landmarks {
    /// `None` if no play wins.
    pub(in crate::route) fn new(
        game: &Game<'_>,
        flags: &Flags,
        starts: &[Node],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let found = flood(game, flags, starts, None);
        if !flags.wanted.iter().all(|&it| found[it as usize]) {
            return Ok(None);
        }

        let mut before = vec![Vec::new(); flags.count];
        for withheld in flags.of_keys().filter(|&it| found[it as usize]).take(MOST_WITHHELD) {
            meter.tick(16 * game.graph.nodes())?;
            let still = flood(game, flags, starts, Some(withheld));
            for (flag, before) in before.iter_mut().enumerate() {
                if found[flag] && !still[flag] {
                    before.push(withheld);
                }
            }
        }
        let mut required: Vec<Flag> = flags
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

/// By flag, whether the [`Relaxation`] gets it, if the withheld one gives no key.
fn flood(game: &Game<'_>, flags: &Flags, starts: &[Node], withheld: Option<Flag>) -> Vec<bool> {
    let mut found = vec![false; flags.count];
    let take = |pickup| {
        let Some(flag) = flags.of(pickup) else { return false };
        let is_new = !std::mem::replace(&mut found[flag as usize], true);
        is_new && Some(flag) != withheld
    };
    let player = KeysOnly(|key| game.level.held[key as usize]);
    Relaxation::new(game, &player, Conditions::Checked).flood(starts, |_| false, take);
    found
}
