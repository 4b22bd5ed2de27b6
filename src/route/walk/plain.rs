//! The route to an exit where nothing that is picked up matters. Beside the path, it takes at most
//! 9 bits a cell, or with costs 12 bytes for each cell that it comes to.

use crate::grid::{BitGrid, Moves, Plan, Pos};
use crate::level::{Goal, Level, Start};
use crate::paths::{Costs, PlainGround};
use crate::play::Property;
use crate::play::mechanics::one_ways;
use crate::route::trace::{Ending, Trace};
use crate::search::meter::{Exhausted, Meter};

use super::ripple::Ripple;

/// Whether [`to_an_exit`] is right for the level.
pub(in crate::route) fn is_stateless(level: &Level, goal: Goal) -> bool {
    goal == Goal::Exit
        && level.teammates.is_empty()
        && level.mechanics().are(Property::Stateless)
        && (!level.has_costs() || level.plan.fences.is_none() && only_ends(level).is_some())
}

fn exits(level: &Level) -> impl Iterator<Item = Pos> {
    let exits = level.items.iter().filter(|it| level.is_prize(it, Goal::Exit));
    exits.flat_map(|it| level.cells(&it.cells)).filter(|&at| level.is_floor(at))
}

/// The start and the exit, if there is one of each and only walking lies between.
fn only_ends(level: &Level) -> Option<(Pos, Pos)> {
    let has_passages = !level.one_ways.is_empty() || !level.mechanics().are(Property::Local);
    match (level.start, &Vec::from_iter(exits(level).take(2))[..]) {
        (Start::At(from), &[to]) if !has_passages => Some((from, to)),
        _ => None,
    }
}

pub(in crate::route) fn to_an_exit(
    level: &Level,
    meter: &mut Meter<'_>,
) -> Result<Option<Trace>, Exhausted> {
    let plan = &level.plan;
    let path = match (only_ends(level), &level.costs, level.moves()) {
        (Some(ends), Some(costs), moves) => {
            let costs = Costs::new(plan.size.width, plan.size.height, costs, moves);
            costs.expect("the builder has checked them").path_within(ends, meter)?
        }
        (Some(ends), None, Moves::Four) => {
            meter.reserve(plan.size.cells() / if plan.fences.is_some() { 1 } else { 2 })?;
            PlainGround::straight(Plan::clone(plan)).path(ends, meter)?
        }
        (Some(ends), None, Moves::Octile) => {
            meter.reserve(plan.size.cells())?;
            PlainGround::octile(plan.size, plan.floor.clone()).path(ends, meter)?
        }
        _ => return by_cells(level, exits(level), meter),
    };
    let Some(path) = path else { return Ok(None) };
    let cells = Vec::from_iter(path.cells());
    let mut trace = Trace { steps: cells.len() - 1, paths: vec![cells], ..Trace::default() };
    trace.pause(0);
    Ok(Some(trace))
}

fn by_cells(
    level: &Level,
    exits: impl Iterator<Item = Pos>,
    meter: &mut Meter<'_>,
) -> Result<Option<Trace>, Exhausted> {
    let plan = &level.plan;
    meter.reserve(plan.size.cells() / 8 * 9)?;
    let (mut ripple, mut is_exit) = (Ripple::with_passages(level), BitGrid::empty(plan.size));
    exits.for_each(|at| is_exit.set(at, true));
    let seeds: Vec<Pos> = match level.start {
        Start::At(at) => vec![at],
        Start::Outside => {
            let allows =
                |&(at, step): &(Pos, _)| one_ways::allow(None, ripple.arrow(plan, at), step);
            plan.entrances().into_iter().filter(allows).map(|it| it.0).collect()
        }
    };
    let (mut end, mut spent) = (None, Ok(()));
    ripple.spread(plan, &seeds, |at, _| {
        (end, spent) = (is_exit.get(at).then_some(at), meter.tick(8));
        end.is_none() && spent.is_ok()
    });
    let Some(end) = end else { return spent.map(|()| None) };
    let mut cells: Vec<(_, bool)> = ripple
        .way_back(plan, end)
        .map(|(at, is_jump)| (crate::level::Cell::new(at), is_jump))
        .collect();
    drop(ripple);
    let mut trace = Trace { paths: vec![Vec::with_capacity(cells.len())], ..Trace::default() };
    while let Some((cell, is_jump)) = cells.pop() {
        let is_first = trace.paths[0].is_empty();
        let is_entry = is_first && level.start == Start::Outside;
        trace.paths[0].push(cell.pos());
        trace.steps += usize::from(is_entry || !is_first && !is_jump);
        if is_jump || is_entry {
            trace.end_segment(0, if is_jump { Ending::Jump } else { Ending::Entry });
        }
    }
    trace.pause(0);
    Ok(Some(trace))
}
