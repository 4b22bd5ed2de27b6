//! Anytime A* over the states in which something has just changed.
//!
//! There are two state spaces. [`KeySets`] is the fast one, for levels on which holding more is
//! never worse, and [`MacroMoves`] takes any level. Exact A* has no route to show until it ends, so
//! it takes turns with beam search and weighted A*. Their best route is the answer if the budget
//! runs out. It is also an upper bound, which lets the exact search prune every state that cannot
//! beat it.

mod beam;
mod best_first;
mod dead_ends;
mod key_sets;
mod macro_moves;
mod paths;
mod space;

use crate::grid::Pos;
use crate::search::meter::{Exhausted, Meter};

use super::follow::Transition;

use beam::Beam;
use best_first::{Best, EXACT, Halt, Search};
pub(super) use key_sets::KeySets;
pub(super) use macro_moves::MacroMoves;
pub use space::MAX_PLAYERS;
use space::StateSpace;

/// The weights of the bound in weighted A*, where the cost so far weighs [`EXACT`].
const WEIGHTS: [u64; 2] = [16 * EXACT, 2 * EXACT];
/// A few milliseconds of the exact search come before anything else.
const HEAD_START: u64 = 1 << 21;
/// The states that it then expands in its first turn. Most levels need no second.
const FIRST_TURN: u64 = 20_000;

pub(super) struct Outcome {
    /// Those of the best route, unless there is no room for its path.
    pub(super) transitions: Option<Vec<Transition>>,
    /// `None` if it is proven that nothing wins.
    pub(super) lower_bound: Option<u64>,
    /// Whether that is the cost of the best route.
    pub(super) is_proven: bool,
    pub(super) exhausted: Option<Exhausted>,
}

/// What the searches are told of a level.
pub(super) struct Hints {
    /// A route is expected to have at most so many moves.
    pub(super) depth: usize,
    /// By this a route's cost says how many cells it has at least.
    pub(super) dearest_step: u64,
    /// Whether the bound sees all that is left to do.
    pub(super) is_guided: bool,
}

/// While no route is known, `is_lost` is asked now and then, with the effort that is due. It may
/// prove that there is none.
pub(super) fn run(
    space: &mut dyn StateSpace,
    Hints { depth, dearest_step, is_guided }: Hints,
    meter: &mut Meter<'_>,
    is_lost: &mut dyn FnMut(&mut Meter<'_>, u64) -> bool,
) -> Outcome {
    let room = meter.bytes_left;
    let (mut best, mut exact) = (None::<Best>, Search::new(space, EXACT));
    let mut take_turns = || {
        match meter
            .with_step_limit(HEAD_START, |meter| exact.advance(space, u64::MAX, &mut best, meter))
        {
            Ok(Halt::Finished) => return Ok(()),
            Err(Exhausted::Memory) => return Err(Exhausted::Memory),
            _ => {}
        }
        if run_inexact(space, Beam { width: 1, depth, is_guided: false }, 0, &mut best, meter)? {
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
            if run_inexact(space, Beam { width, depth, is_guided }, turn / 8, &mut best, meter)?
                || best.is_none() && is_lost(meter, turn)
            {
                return Ok(());
            }
            halt?;
            turn = turn.saturating_mul(4);
        }
    };
    let exhausted = take_turns().err();
    let cost = best.as_ref().map(|it| it.cost);
    let lower_bound = if exhausted.is_some() {
        Some(exact.lower_bound.min(cost.unwrap_or(u64::MAX)))
    } else {
        cost
    };
    let is_proven = cost == lower_bound;
    if cost.is_some_and(|cost| cost / dearest_step > (room / size_of::<Pos>()) as u64) {
        return Outcome {
            transitions: None,
            lower_bound,
            is_proven,
            exhausted: Some(Exhausted::Memory),
        };
    }
    let transitions = best.map(|best| {
        let mut transitions = Vec::new();
        for pair in best.states.windows(2) {
            space.retrace(&pair[0], &pair[1], &mut transitions);
        }
        transitions
    });
    Outcome { transitions, lower_bound, is_proven, exhausted }
}

/// A turn of the searches that are not exact. Says whether one happened to prove that nothing beats
/// `best`.
fn run_inexact(
    space: &mut dyn StateSpace,
    beam: Beam,
    expansions: u64,
    best: &mut Option<Best>,
    meter: &mut Meter<'_>,
) -> Result<bool, Exhausted> {
    let room = meter.bytes_left;
    for weight in [None].into_iter().chain(WEIGHTS.map(Some)) {
        let halt = match weight {
            None => beam::run(space, beam, best, meter).map(|()| Halt::Paused),
            // Even the first turn should leave a route behind.
            Some(weight) if best.is_none() => Search::new(space, weight).advance(
                space,
                expansions.max(beam.depth as u64),
                best,
                meter,
            ),
            Some(weight) if weight != WEIGHTS[0] && expansions > 0 => {
                Search::new(space, weight).advance(space, expansions, best, meter)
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
