//! Decides a level in which it matters where the player stands and what they have passed by.
//!
//! A level is safe if it can be won from every state that a play can reach. Two searches share that
//! work. The [`solver`] says whether one state can be won. The [`loss_search`] goes through the
//! reachable states, and asks the solver about each. It over-approximates them: one of its states
//! stands for many plays, so that each subset of the keys is not a state of its own. If the solver
//! wins from all of those, the level is safe.
//!
//! Otherwise there is a counterexample, which may be due to the approximation alone. It counts as a
//! loss only once a real [play](plays) has been found that follows it and cannot be won. Failing
//! that, the approximation is refined and the search runs again: first with exact counts of the
//! keys that were in the way, and then of all. This scheme is known as counterexample-guided
//! abstraction refinement.

mod bounds;
mod component;
mod crate_groups;
mod deadlocks;
mod layout;
mod loss_search;
mod plays;
mod solver;
mod state;

use crate::play::{Action, Game, Step};
use crate::search::meter::{Exhausted, Meter};

use super::outcome::{Aim, Outcome};

use crate_groups::CrateGroups;
use layout::Layout;
use loss_search::{Counterexample, Mode};
use solver::Solver;
use state::PackedState;

/// A few tenths of a second.
const SHORT_SEARCH: u64 = 1 << 25;

pub(super) fn search(
    game: &Game<'_>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<(), Exhausted> {
    if game.is_too_large {
        return Err(Exhausted::Memory);
    }
    let (groups, mut layout) = (CrateGroups::new(game), Layout::new(game, |_| false));
    let mut solver = Solver::new(&layout, &groups);
    if !solver.can_win(PackedState::start(&layout, &mut None), meter)? {
        outcome.extent = Some(solver.extent());
        return Ok(());
    }
    outcome.winning = Some(plays::winning(&layout, &mut solver, meter)?);
    if aim == Aim::Win {
        return Ok(());
    }
    if game.graph.restart.is_some() {
        solver = Solver::with_restarts(&layout, &groups);
    }
    let mut to_refine = look_for_loss(&layout, &mut solver, aim, meter, outcome)?;
    drop(solver);
    for is_last in [false, true] {
        let Some(keys) = to_refine.take() else { break };
        layout = if is_last || keys.is_empty() {
            Layout::exact(game)
        } else {
            Layout::new(game, |key| keys.contains(&key))
        };
        meter.free();
        // Once a loss is known, only its length is in question.
        let step_limit = if outcome.losing.is_some() { SHORT_SEARCH } else { u64::MAX };
        to_refine = meter.with_step_limit(step_limit, |meter| {
            look_for_loss(
                &layout,
                &mut Solver::with_restarts(&layout, &groups),
                aim,
                meter,
                outcome,
            )
        })?;
    }
    // An exact search leaves nothing to refine. If it did, that must not pass for safety.
    if to_refine.is_some() { Err(Exhausted::Time) } else { Ok(()) }
}

/// Notes any real loss. Unless that settles the matter, gives the keys to refine: an empty list
/// means all.
fn look_for_loss<'a>(
    layout: &'a Layout<'a>,
    solver: &mut Solver<'a>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let Some(counterexample) = find_counterexample(layout, solver, meter)? else { return Ok(None) };
    let Some((player, order)) = plays::following(layout, &counterexample, meter)? else {
        return Ok(Some(Vec::new()));
    };
    let to_refine = player.keys_beyond(&counterexample.resources);
    let length = |order: &[Step]| order.iter().filter(|step| step.action != Action::Take).count();
    if !solver.can_win(player, meter)?
        && outcome.losing.as_ref().is_none_or(|known| length(&order) < length(known))
    {
        outcome.losing = Some(order);
    }
    let is_good_enough = |order: &[Step]| {
        aim != Aim::Evidence
            || !layout.game.is_lock_and_key()
            || length(order) <= counterexample.steps as usize
    };
    Ok(if outcome.losing.as_deref().is_some_and(is_good_enough) { None } else { Some(to_refine) })
}

/// `None` proves that the level cannot be lost.
fn find_counterexample<'a>(
    layout: &'a Layout<'a>,
    solver: &mut Solver<'a>,
    meter: &mut Meter<'_>,
) -> Result<Option<Counterexample>, Exhausted> {
    let mut run =
        |mode, meter: &mut Meter<'_>| loss_search::first_loss(layout, solver, mode, meter);
    if !layout.game.terrain.crates.is_empty() {
        if let Ok(found) = meter.with_step_limit(SHORT_SEARCH / 4, |it| run(Mode::Complete, it)) {
            return Ok(found);
        }
        // A simple deadlock may lie behind states that are hard to decide.
        if let Ok(Some(found)) =
            meter.with_step_limit(4 * SHORT_SEARCH, |it| run(Mode::DeadlocksOnly, it))
        {
            return Ok(Some(found));
        }
    }
    run(Mode::Complete, meter)
}
