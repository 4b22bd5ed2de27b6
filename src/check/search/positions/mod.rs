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
//!
//! Three shortcuts come first. [`returns`] needs no states at all. With crates, [`idle_crates`] takes away those
//! that cannot matter, and [`blockades`] goes straight for the likeliest losses.

mod blockades;
mod bounds;
mod component;
mod crate_groups;
mod deadlocks;
mod idle_crates;
mod layout;
mod loss_search;
mod plays;
mod returns;
mod solver;
mod state;

use hashbrown::HashSet;

use crate::play::{Action, Game, Goal, Node, Step};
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
    // The layout, and what a walk over all of it needs.
    meter.reserve(game.graph.table_bytes(48, 24) + 16 * game.pickups)?;
    let room_for_states = meter.bytes_left;
    let (groups, mut layout) = (CrateGroups::new(game), Layout::new(game, |_| false));
    let mut solver = Solver::new(&layout, &groups);
    if outcome.winning.is_none() {
        if !solver.can_win(PackedState::start(&layout, &mut None), meter)? {
            outcome.extent = Some(solver.extent());
            return Ok(());
        }
        outcome.winning = Some(plays::winning(&layout, &mut solver, meter)?);
    }
    let room = meter.bytes_left;
    if aim == Aim::Win || returns::always_leads_back(game, meter)? {
        return Ok(());
    }
    meter.bytes_left = room;
    if game.graph.restart.is_some() {
        solver = Solver::with_restarts(&layout, &groups);
    }
    let mut to_refine = if game.terrain.crates.is_empty() {
        look_for_loss(&layout, &mut solver, Mode::Complete, aim, meter, outcome)?
    } else {
        look_among_crates(&layout, &groups, &mut solver, aim, meter, outcome)?
    };
    drop(solver);
    for is_last in [false, true] {
        let Some(keys) = to_refine.take() else { break };
        layout = if is_last || keys.is_empty() {
            Layout::exact(game)
        } else {
            Layout::new(game, |key| keys.contains(&key))
        };
        meter.bytes_left = room_for_states;
        // Once a loss is known, only its length is in question.
        let step_limit = if outcome.losing.is_some() { SHORT_SEARCH } else { u64::MAX };
        to_refine = meter.with_step_limit(step_limit, |meter| {
            look_for_loss(
                &layout,
                &mut Solver::with_restarts(&layout, &groups),
                Mode::Complete,
                aim,
                meter,
                outcome,
            )
        })?;
    }
    // An exact search leaves nothing to refine. If it did, that must not pass for safety.
    if to_refine.is_some() { Err(Exhausted::Time) } else { Ok(()) }
}

/// Tries the quick ways in turn, before the complete search.
fn look_among_crates<'a>(
    layout: &'a Layout<'a>,
    groups: &CrateGroups,
    solver: &mut Solver<'a>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let short =
        |it: &mut Meter<'_>| look_for_loss(layout, solver, Mode::Complete, aim, it, outcome);
    let at_first = meter.with_step_limit(SHORT_SEARCH / 4, short);
    if at_first == Ok(None) || is_settled_by_shortcuts(layout, groups, meter, outcome)? {
        return Ok(None);
    }
    // A simple deadlock may lie behind states that are hard to decide.
    let deadlocks =
        |it: &mut Meter<'_>| look_for_loss(layout, solver, Mode::DeadlocksOnly, aim, it, outcome);
    if meter.with_step_limit(4 * SHORT_SEARCH, deadlocks).is_ok() && outcome.losing.is_some() {
        return Ok(None);
    }
    at_first.or_else(|_| look_for_loss(layout, solver, Mode::Complete, aim, meter, outcome))
}

/// For a game that can be won. A loss is noted in `outcome`.
fn is_settled_by_shortcuts(
    layout: &Layout<'_>,
    groups: &CrateGroups,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<bool, Exhausted> {
    if is_safe_without_idle_crates(layout, groups, meter)? {
        return Ok(true);
    }
    let is_real = |counterexample: &Counterexample, meter: &mut Meter<'_>| {
        let Some((player, order)) = plays::following(layout, counterexample, meter)? else {
            return Ok(false);
        };
        if deadlocks::find(groups, &player).is_some() {
            outcome.losing = Some(order);
        }
        Ok(outcome.losing.is_some())
    };
    let search = |it: &mut Meter<'_>| blockades::search(layout, groups, it, is_real);
    Ok(meter.with_step_limit(4 * SHORT_SEARCH, search) == Ok(true))
}

/// What the shortcuts for crates alone make of a level that can be won. On a small one they would not be asked.
#[cfg(feature = "twins")]
pub(crate) fn by_crate_shortcuts(level: &crate::level::Level, goal: Goal) -> crate::check::Verdict {
    let game = Meter::unlimited(|meter| Game::new(level, goal, meter));
    let meter = &mut Meter::new(crate::Budget::unlimited());
    let (groups, layout) = (CrateGroups::new(&game), Layout::new(&game, |_| false));
    let mut outcome = Outcome { winning: Some(Vec::new()), ..Outcome::default() };
    if is_settled_by_shortcuts(&layout, &groups, meter, &mut outcome) != Ok(true) {
        outcome.exhausted = Some(Exhausted::Time);
    }
    outcome.verdict()
}

fn is_safe_without_idle_crates(
    layout: &Layout<'_>,
    groups: &CrateGroups,
    meter: &mut Meter<'_>,
) -> Result<bool, Exhausted> {
    let game = layout.game;
    // The crates of the start divide the floor that this goal counts.
    let idle = if game.goal == Goal::Floor {
        Vec::new()
    } else {
        idle_crates::find(layout, groups, meter)?
    };
    if idle.is_empty() {
        return Ok(false);
    }
    let (mut level, idle) = (game.level.clone(), HashSet::<Node>::from_iter(idle));
    level
        .crates
        .retain(|it| game.graph.places.node_at(it.pos()).is_none_or(|node| !idle.contains(&node)));
    let mut outcome = Outcome::default();
    meter
        .scoped(|it| search(&Game::new(&level, game.goal, it)?, Aim::Verdict, it, &mut outcome))?;
    Ok(outcome.winning.is_some() && outcome.losing.is_none())
}

/// Notes any real loss. Unless that settles the matter, gives the keys to refine: an empty list
/// means all.
fn look_for_loss<'a>(
    layout: &'a Layout<'a>,
    solver: &mut Solver<'a>,
    mode: Mode,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let Some(counterexample) = loss_search::first_loss(layout, solver, mode, meter)? else {
        return Ok(None);
    };
    let Some((player, order)) = plays::following(layout, &counterexample, meter)? else {
        return Ok(Some(Vec::new()));
    };
    let to_refine = player.keys_beyond(&counterexample.resources);
    let length = |order: &[Step]| {
        order.iter().filter(|step| !matches!(step.action, Action::Take | Action::Walk)).count()
    };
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
