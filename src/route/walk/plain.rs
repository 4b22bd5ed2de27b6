//! The route to an exit where nothing that is picked up matters. Beside the path, it takes at most
//! 9 bits a cell.

use crate::grid::{BitGrid, Moves, Pos};
use crate::level::{Goal, Level, Start};
use crate::play::Property;
use crate::play::mechanics::one_ways;
use crate::route::trace::{Ending, Trace};
use crate::search::meter::{Exhausted, Meter};

use super::ripple::Ripple;
use super::sweep::Sweep;

pub(in crate::route) fn is_stateless(level: &Level, goal: Goal) -> bool {
    goal == Goal::Exit && level.teammates.is_empty() && level.mechanics().are(Property::Stateless)
}

/// The level must be stateless.
pub(in crate::route) fn to_an_exit(
    level: &Level,
    meter: &mut Meter<'_>,
) -> Result<Option<Trace>, Exhausted> {
    let exits = level.items.iter().filter(|it| level.is_prize(it, Goal::Exit));
    let exits = exits.flat_map(|it| level.cells(&it.cells)).filter(|&at| level.is_floor(at));
    let has_passages = !level.one_ways.is_empty() || !level.mechanics().are(Property::Local);
    match (level.start, &exits.clone().take(2).collect::<Vec<_>>()[..]) {
        (Start::At(from), &[to]) if !has_passages && level.moves() == Moves::Four => {
            by_tiles(level, from, to, meter)
        }
        _ => by_cells(level, exits, meter),
    }
}

fn by_tiles(
    level: &Level,
    from: Pos,
    to: Pos,
    meter: &mut Meter<'_>,
) -> Result<Option<Trace>, Exhausted> {
    meter.reserve(level.plan.size.cells() / if level.plan.fences.is_some() { 2 } else { 4 })?;
    let (mut sweep, mut path, mut spent) = (Sweep::new(&level.plan), vec![from], Ok(()));
    let mut odd = vec![0; sweep.open.len()];
    let is_found = sweep.walk(&level.plan, (from, to), &mut odd, &mut path, |_| {
        spent = meter.tick(16);
        spent.is_ok()
    });
    if !is_found {
        return spent.map(|()| None);
    }
    let mut trace =
        Trace { play: None, steps: path.len() - 1, paths: vec![path], segments: Vec::new() };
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
