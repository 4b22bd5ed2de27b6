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
//! [`returns`] comes first, since it needs no states at all. Crates multiply the states, so with them the complete
//! search gets a short turn, and then waits for quicker ways: [`idle_crates`] takes away those that cannot matter,
//! [`blockades`] goes straight for the likeliest losses, and the loss search looks for deadlocks alone.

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
mod zones;

use crate::check::verdict::Verdict;
use crate::level::{Cell, Level};
use crate::play::{Action, Game, Step};
use crate::search::meter::{Exhausted, Meter};

use super::outcome::{Aim, Extent, Outcome};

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
    let mut solver = Solver::new(&layout, &groups, meter);
    if outcome.winning.is_none() {
        look_for_win(&layout, &groups, &mut solver, meter, outcome)?;
    }
    if outcome.winning.is_none() {
        return Ok(());
    }
    if aim == Aim::Win || meter.scoped(|meter| returns::always_leads_back(game, meter))? {
        return Ok(());
    }
    if game.graph.restart.is_some() {
        solver = Solver::with_restarts(&layout, &groups, meter);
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
            let solver = &mut Solver::with_restarts(&layout, &groups, meter);
            look_for_loss(&layout, solver, Mode::Complete, aim, meter, outcome)
        })?;
    }
    // An exact search leaves nothing to refine. If it did, that must not pass for safety.
    if to_refine.is_some() { Err(Exhausted::Time) } else { Ok(()) }
}

/// Notes a winning order, or else how far plays get.
fn look_for_win<'a>(
    layout: &'a Layout<'a>,
    groups: &CrateGroups,
    solver: &mut Solver<'a>,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<(), Exhausted> {
    let (game, start) = (layout.game, PackedState::start(layout, &mut None));
    if game.terrain.crates.len() > 1
        && meter.with_step_limit(SHORT_SEARCH, |it| solver.can_win(start.clone(), it)).is_err()
        && let Some(level) = idle_crates::find(layout, groups, meter)?.walled_up_in(game.level)
    {
        *outcome = search_apart(game, &level, Aim::Win, meter)?;
    } else if solver.can_win(start, meter)? {
        outcome.winning = Some(plays::winning(layout, solver, meter)?);
    } else {
        outcome.extent = Some(solver.extent());
    }
    Ok(())
}

/// Searches a simpler level of the game.
fn search_apart(
    game: &Game<'_>,
    level: &Level,
    aim: Aim,
    meter: &mut Meter<'_>,
) -> Result<Outcome, Exhausted> {
    meter.scoped(|meter| {
        let (simpler, mut outcome) = (game.simplified(level, meter)?, Outcome::default());
        search(&simpler, aim, meter, &mut outcome)?;
        if let Some(Extent { nodes, .. }) = &mut outcome.extent {
            let is_reached = |cell: Cell| {
                simpler.graph.places.node_at(cell.pos()).is_none_or(|it| nodes[it as usize])
            };
            *nodes = game.graph.places.first_cells(meter)?.into_iter().map(is_reached).collect();
            nodes.resize(game.graph.nodes(), false);
        }
        Ok(outcome)
    })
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
    if at_first == Ok(None) || is_settled_by_shortcuts(layout, groups, solver, meter, outcome)? {
        return Ok(None);
    }
    let deadlocks =
        |it: &mut Meter<'_>| look_for_loss(layout, solver, Mode::DeadlocksOnly, aim, it, outcome);
    if meter.with_step_limit(4 * SHORT_SEARCH, deadlocks).is_ok() && outcome.losing.is_some() {
        return Ok(None);
    }
    at_first.or_else(|_| look_for_loss(layout, solver, Mode::Complete, aim, meter, outcome))
}

/// For a game that can be won. A loss is noted in `outcome`.
fn is_settled_by_shortcuts<'a>(
    layout: &'a Layout<'a>,
    groups: &CrateGroups,
    solver: &mut Solver<'a>,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<bool, Exhausted> {
    let (game, idle) = (layout.game, idle_crates::find(layout, groups, meter)?);
    if let Some(level) = idle.taken_from(game.level) {
        if search_apart(game, &level, Aim::Verdict, meter)?.verdict() == Verdict::Safe {
            return Ok(true);
        } else if let Some(level) = idle.walled_up_in(game.level)
            && let Some(order) = search_apart(game, &level, Aim::Verdict, meter)?.losing
        {
            outcome.losing = Some(order);
            return Ok(true);
        }
    }
    let is_real = |counterexample: &Counterexample, meter: &mut Meter<'_>| {
        let player = plays::following(layout, counterexample, meter)?;
        Ok(player.is_some_and(|(player, _)| deadlocks::find(groups, &player).is_some()))
    };
    // Each state takes a walk over the level.
    let steps = 4 * SHORT_SEARCH + (game.graph.nodes() << 16) as u64;
    let search = |it: &mut Meter<'_>| blockades::search(layout, groups, it, is_real);
    let Ok(Some(loss)) = meter.scoped(|meter| meter.with_step_limit(steps, search)) else {
        return Ok(false);
    };
    outcome.losing = up_to_the_loss(layout, solver, loss, meter)?;
    Ok(true)
}

/// The order of a real play into a deadlock, cut off at the move that loses. That may be well before the deadlock
/// shows. Where the solver cannot tell quickly, the order goes on.
fn up_to_the_loss<'a>(
    layout: &'a Layout<'a>,
    solver: &mut Solver<'a>,
    mut loss: Counterexample,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Step>>, Exhausted> {
    let mut order = plays::following(layout, &loss, meter)?.map(|(_, order)| order);
    // The last move is usually the one, so the moves are taken back in ever longer runs.
    let mut moves = 1;
    while 0 < moves && moves < loss.transitions.len() {
        let transitions = loss.transitions[..loss.transitions.len() - moves].to_vec();
        let shorter = Counterexample { transitions, resources: loss.resources.clone(), steps: 0 };
        let order_if_lost = |meter: &mut Meter<'_>| {
            let (player, order) = plays::following(layout, &shorter, meter).ok()??;
            (solver.can_win(player, meter) == Ok(false)).then_some(order)
        };
        match meter.with_step_limit(SHORT_SEARCH, order_if_lost) {
            None => moves /= 2,
            lost => {
                (order, loss) = (lost, shorter);
                moves = (2 * moves).min(loss.transitions.len() - 1);
            }
        }
    }
    Ok(order)
}

/// What the shortcuts for crates alone make of a level, with any losing order. On a small one they would not be
/// asked.
#[cfg(feature = "twins")]
pub(crate) fn by_crate_shortcuts(
    level: &Level,
    goal: crate::play::Goal,
) -> (Verdict, Option<Vec<Step>>) {
    Meter::unlimited(|meter| {
        let game = Game::new(level, goal, meter)?;
        let (groups, layout) = (CrateGroups::new(&game), Layout::new(&game, |_| false));
        if let Some(level) = idle_crates::find(&layout, &groups, meter)?.walled_up_in(level)
            && search_apart(&game, &level, Aim::Win, meter)?.winning.is_none()
        {
            return Ok((Verdict::Unwinnable, None));
        }
        let (solver, mut outcome) = (&mut Solver::new(&layout, &groups, meter), Outcome::default());
        if !solver.can_win(PackedState::start(&layout, &mut None), meter)?
            || !is_settled_by_shortcuts(&layout, &groups, solver, meter, &mut outcome)?
        {
            return Ok((Verdict::Undecided, None));
        }
        outcome.winning = Some(Vec::new());
        Ok((outcome.verdict(), outcome.losing))
    })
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
        outcome.losing = match mode {
            Mode::Complete => Some(order),
            Mode::DeadlocksOnly => up_to_the_loss(layout, solver, counterexample.clone(), meter)?,
        };
    }
    let is_good_enough = |order: &[Step]| {
        aim != Aim::Evidence
            || !layout.game.is_lock_and_key()
            || length(order) <= counterexample.steps as usize
    };
    Ok(if outcome.losing.as_deref().is_some_and(is_good_enough) { None } else { Some(to_refine) })
}
