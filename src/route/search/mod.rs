//! A* over the states in which something has just happened.
//!
//! There are two spaces to search. [`Tours`] is the fast one, for levels on which more is never
//! worse. [`Errands`] takes any level. Exact A* has no route to show until it ends, so it takes
//! turns with a beam search and greedier ones. Their routes are what is left when the budget runs
//! out, and they also spare the exact search every state that cannot beat them.

mod beam;
mod best_first;
mod errands;
mod tours;
mod ways;

use crate::search::meter::{Exhausted, Meter};

use super::follow::Deed;

use beam::Beam;
use best_first::{Best, EXACT, Halt, Search};
pub(super) use errands::Errands;
pub(super) use tours::Tours;

/// How much the bound weighs against the steps taken, in the searches that are not exact.
const GREEDS: [u64; 2] = [16 * EXACT, 2 * EXACT];
/// A few milliseconds of the exact search come before anything else.
const FIRST_GLANCE: u64 = 1 << 21;
/// The states that it then expands in its first turn. Most levels need no second.
const FIRST_TURN: u64 = 20_000;

/// States, each of the same number of words, and the moves between them.
pub(super) trait Space {
    fn start(&mut self) -> Vec<u64>;

    fn is_won(&mut self, state: &[u64]) -> bool;

    /// No win from there takes fewer steps. `None` if there is none.
    fn bound(&mut self, state: &[u64]) -> Option<u64>;

    /// Adds next states to `nexts`, the nearest first and each followed by its steps, until there are
    /// `most`. Says about how much work that was.
    fn expand(&mut self, state: &[u64], most: usize, nexts: &mut Vec<u64>) -> usize;

    /// Adds what is done on the shortest way from a state to a next one.
    fn retrace(&mut self, from: &[u64], to: &[u64], deeds: &mut Vec<Deed>);
}

pub(super) struct Outcome {
    pub(super) deeds: Option<Vec<Deed>>,
    /// `None` if it is proven that nothing wins.
    pub(super) lower_bound: Option<u64>,
    pub(super) exhausted: Option<Exhausted>,
}

/// A route is expected to have at most `depth` moves, and the bound `is_guided` if it sees all that is left.
/// `is_lost` is asked now and then while there is
/// none, with the effort that is due, and may prove that there is none.
pub(super) fn run(
    space: &mut dyn Space,
    (depth, is_guided): (usize, bool),
    meter: &mut Meter<'_>,
    is_lost: &mut dyn FnMut(&mut Meter<'_>, u64) -> bool,
) -> Outcome {
    let (mut best, mut exact) = (None::<Best>, Search::new(space, EXACT));
    let mut take_turns = || {
        match meter
            .with_step_limit(FIRST_GLANCE, |meter| exact.advance(space, u64::MAX, &mut best, meter))
        {
            Ok(Halt::Finished) => return Ok(()),
            Err(Exhausted::Memory) => return Err(Exhausted::Memory),
            _ => {}
        }
        if guess(space, Beam { width: 1, depth, is_guided: false }, 0, &mut best, meter)? {
            return Ok(());
        }
        let mut turn = FIRST_TURN;
        loop {
            let halt = exact.advance(space, turn, &mut best, meter);
            if halt == Err(Exhausted::Memory) {
                meter.bytes_left = meter.bytes_left.saturating_add(exact.abandon());
            } else if halt? == Halt::Finished {
                return Ok(());
            }
            let width = 1 + turn as usize / 4 / depth;
            if guess(space, Beam { width, depth, is_guided }, turn / 8, &mut best, meter)?
                || best.is_none() && is_lost(meter, turn)
            {
                return Ok(());
            }
            halt?;
            turn = turn.saturating_mul(4);
        }
    };
    let exhausted = take_turns().err();
    let deeds = best.as_ref().map(|best| {
        let mut deeds = Vec::new();
        best.states.windows(2).for_each(|pair| space.retrace(&pair[0], &pair[1], &mut deeds));
        deeds
    });
    let steps = best.map(|it| it.steps);
    let lower_bound = exhausted.map(|_| exact.lower_bound.min(steps.unwrap_or(u64::MAX))).or(steps);
    Outcome { deeds, lower_bound, exhausted }
}

/// A turn of the searches that are not exact. Says whether one happened to prove that nothing beats `best`.
fn guess(
    space: &mut dyn Space,
    beam: Beam,
    expansions: u64,
    best: &mut Option<Best>,
    meter: &mut Meter<'_>,
) -> Result<bool, Exhausted> {
    let room = meter.bytes_left;
    for greed in [None].into_iter().chain(GREEDS.map(Some)) {
        let halt = match greed {
            None => beam::run(space, beam, best, meter).map(|()| Halt::Paused),
            // Even the first turn should leave a route behind.
            Some(greed) if best.is_none() => Search::new(space, greed).advance(
                space,
                expansions.max(beam.depth as u64),
                best,
                meter,
            ),
            Some(greed) if greed != GREEDS[0] && expansions > 0 => {
                Search::new(space, greed).advance(space, expansions, best, meter)
            }
            Some(_) => continue,
        };
        meter.bytes_left = room;
        if halt != Err(Exhausted::Memory) && halt? == Halt::Finished {
            return Ok(true);
        }
    }
    Ok(false)
}
