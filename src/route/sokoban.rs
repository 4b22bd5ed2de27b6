//! Shares the budget for a plain Sokoban board among the searches.
//!
//! The breadth-first search of [`sokoban`](crate::sokoban) proves the most, but has no route to show
//! until it ends. The greedy one finds a route where the others find none. The general search finds
//! shorter routes than that, if it finds any. The best route and the highest bound of all are kept.

use crate::search::meter::{Exhausted, Meter};
use crate::sokoban::{Puzzle, Stride};

use super::answer::Found;
use super::trace::{Ending, Trace};

/// A few hundredths of a second. Most boards need no more.
const FIRST_TURN: u64 = 1 << 23;

pub(super) fn fewest(
    puzzle: &Puzzle,
    meter: &mut Meter<'_>,
    general: impl Fn(&mut Meter<'_>) -> Result<Found, Exhausted>,
) -> Found {
    let general = |meter: &mut Meter<'_>| general(meter).unwrap_or_else(Found::cut_short);
    let breadth_first = |meter: &mut Meter<'_>| {
        let mut lower_bound = 0;
        let answer = puzzle.shortest_win(&mut lower_bound, meter);
        found(puzzle, answer, lower_bound)
    };
    let greedy = |meter: &mut Meter<'_>| found(puzzle, puzzle.any_win(meter), 0);
    let turns: [&dyn Fn(&mut Meter<'_>) -> Found; 5] = [
        &|meter| meter.with_step_limit(FIRST_TURN, breadth_first),
        // The greedy search stops at a quarter of the time limit, and breadth-first search at half.
        &|meter| meter.for_half_the_time(|meter| meter.for_half_the_time(greedy)),
        &|meter| meter.with_step_limit(FIRST_TURN, general),
        &|meter| meter.for_half_the_time(breadth_first),
        &general,
    ];
    let mut best = Found { lower_bound: Some(0.0), ..Found::default() };
    for turn in turns {
        let Found { trace, lower_bound, exhausted, .. } = meter.scoped(turn);
        let Some(lower_bound) = lower_bound else { return Found::default() };
        best.trace = best.trace.into_iter().chain(trace).min_by_key(|trace| trace.steps);
        best.lower_bound = best.lower_bound.map(|known| known.max(lower_bound));
        if best.trace.as_ref().map(|trace| trace.steps as f64) == best.lower_bound {
            return Found { exhausted: None, ..best };
        }
        best.exhausted = exhausted;
    }
    best
}

fn found(
    puzzle: &Puzzle,
    answer: Result<Option<Vec<Stride>>, Exhausted>,
    lower_bound: usize,
) -> Found {
    let bounded = Found { lower_bound: Some(lower_bound as f64), ..Found::default() };
    let strides = match answer {
        Ok(Some(strides)) => strides,
        Ok(None) => return Found::default(),
        Err(reason) => return Found { exhausted: Some(reason), ..bounded },
    };
    let mut trace = Trace { paths: vec![vec![puzzle.start()]], ..Trace::default() };
    for Stride { to, push } in strides {
        trace.paths[0].push(to);
        trace.steps += 1;
        if let Some(push) = push {
            trace.end_segment(0, Ending::Action(push));
        }
    }
    Found { trace: Some(trace), ..bounded }
}
