//! Beam search: looks for a good route in little memory. Of the states after each number of moves,
//! it keeps only the most promising, so it proves nothing.

use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::Numbering;

use super::best_first::{Best, path_to, to_beat};
use super::space::{MOST_COST, StateSpace};

/// The moves from a state that are looked at.
const NEAREST: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// The states that it keeps, and the moves that it makes.
    pub(super) width: usize,
    pub(super) depth: usize,
    /// Whether states are ranked by their cost and bound, or by their cost alone.
    pub(super) is_guided: bool,
}

/// Notes in `best` any route that beats it.
pub(super) fn run(
    space: &mut dyn StateSpace,
    Beam { width, depth, is_guided }: Beam,
    best: &mut Option<Best>,
    meter: &mut Meter<'_>,
) -> Result<(), Exhausted> {
    let start = space.start();
    let (length, mut states, mut parents) = (start.len(), Numbering::new(start.len()), vec![0]);
    // Nothing is shorter than a start that has won.
    let mut layer = Vec::new();
    if !space.is_won(&start) {
        layer.push((states.number(&start, meter)?, 0));
    }
    let (mut nexts, mut candidates) = (Vec::new(), Vec::new());
    for _ in 0..depth {
        nexts.clear();
        for (parent, before) in layer.drain(..) {
            let first = nexts.len();
            let work = space.expand(states.state(parent), NEAREST, &mut nexts, meter)?;
            for place in (first..nexts.len()).step_by(length + 1) {
                let (state, cost) = (&nexts[place..][..length], before + nexts[place + length]);
                let to_beat = to_beat(best);
                if cost >= to_beat.min(MOST_COST) || states.find(state).is_some() {
                    continue;
                } else if space.is_won(state) {
                    *best = Some(Best {
                        cost,
                        states: path_to(&states, |it| parents[it as usize], Some(parent), state),
                    });
                } else if let Some(bound) = if is_guided { space.bound(state) } else { Some(0) }
                    && cost + bound < to_beat
                {
                    candidates.push((cost + bound, bound, cost, place, parent));
                }
                meter.tick(128 + 64 * length)?;
            }
            meter.tick(work)?;
            if 16 * nexts.len() + 40 * candidates.len() > meter.bytes_left {
                return Err(Exhausted::Memory);
            }
        }
        candidates.sort_unstable();
        for (.., cost, place, parent) in candidates.drain(..) {
            if layer.len() < width
                && states.number(&nexts[place..][..length], meter)? as usize == parents.len()
            {
                layer.push((parents.len() as u32, cost));
                parents.push(parent);
            }
        }
    }
    Ok(())
}
