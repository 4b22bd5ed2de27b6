//! One run of A* or weighted A*, which can be paused.
//!
//! A state is reopened whenever a shorter way to it is found, so the bound need only be admissible:
//! it must never overestimate. A state is pruned only if it cannot beat the best route. So a search
//! that runs out of states has proven that route optimal, whatever its weight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::Numbering;

use super::space::{MOST_COST, StateSpace};

/// The weight of the cost so far.
pub(super) const EXACT: u64 = 1;
/// What a state takes here and in the caches of the bounds, and what a place in the queue does.
const STATE_BYTES: usize = 32;
const QUEUE_BYTES: usize = 16;

pub(super) struct Best {
    pub(super) cost: u64,
    /// From the start to the win.
    pub(super) states: Vec<Vec<u64>>,
}

#[inline]
pub(super) fn to_beat(best: &Option<Best>) -> u64 {
    best.as_ref().map_or(u64::MAX, |it| it.cost)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    /// Nothing beats the best route.
    Finished,
    Paused,
}

#[derive(Clone, Copy)]
struct Entry {
    cost: u64,
    bound: u64,
    parent: u32,
}

impl Entry {
    /// It sorts as the bound does, in half the room.
    fn rank(self) -> u32 {
        (self.bound as f32).to_bits()
    }
}

pub(super) struct Search {
    weight: u64,
    start: Vec<u64>,
    states: Numbering,
    entries: Vec<Entry>,
    /// By priority, then by the [rank](Entry::rank) of the bound.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// For the exact search: no route but the best so far is shorter.
    pub(super) lower_bound: u64,
    /// What it has taken from the meter.
    bytes: usize,
}

impl Search {
    pub(super) fn new(space: &mut dyn StateSpace, weight: u64) -> Self {
        let start = space.start();
        let (states, lower_bound) = (Numbering::new(start.len()), space.bound(&start).unwrap_or(0));
        Self {
            weight,
            start,
            states,
            entries: Vec::new(),
            queue: BinaryHeap::new(),
            lower_bound,
            bytes: 0,
        }
    }

    /// Drops its tables, and gives what they took from the meter. It cannot go on after that.
    pub(super) fn abandon(&mut self) -> usize {
        (self.states, self.entries, self.queue) =
            (Numbering::new(0), Vec::new(), BinaryHeap::new());
        self.bytes
    }

    /// Expands up to so many states. A weighted search also pauses once it has beaten `best`.
    pub(super) fn advance(
        &mut self,
        space: &mut dyn StateSpace,
        expansions: u64,
        best: &mut Option<Best>,
        meter: &mut Meter<'_>,
    ) -> Result<Halt, Exhausted> {
        let room = meter.bytes_left;
        let halt = self.expand(space, expansions, best, meter);
        self.bytes = (self.bytes + room).saturating_sub(meter.bytes_left);
        halt
    }

    fn expand(
        &mut self,
        space: &mut dyn StateSpace,
        expansions: u64,
        best: &mut Option<Best>,
        meter: &mut Meter<'_>,
    ) -> Result<Halt, Exhausted> {
        let (length, at_first) = (self.start.len(), to_beat(best));
        if self.entries.is_empty() {
            self.meet(space, &self.start.clone(), 0, None, best, meter)?;
        }
        let (mut nexts, mut left) = (Vec::new(), expansions);
        while left > 0 && (self.weight == EXACT || to_beat(best) == at_first) {
            let Some(Reverse((priority, _, number))) = self.queue.pop() else {
                return Ok(Halt::Finished);
            };
            meter.release(QUEUE_BYTES);
            let entry = self.entries[number as usize];
            let least = entry.cost + entry.bound;
            if priority != self.priority(entry) {
                continue;
            } else if least >= to_beat(best) && self.weight == EXACT {
                return Ok(Halt::Finished);
            } else if least >= to_beat(best) {
                continue;
            }
            self.lower_bound = self.lower_bound.max(least);
            nexts.clear();
            let most = meter.bytes_left / 16 / (length + 1);
            let work = space.expand(self.states.state(number), most, &mut nexts, meter);
            if nexts.len() >= most * (length + 1) {
                return Err(Exhausted::Memory);
            }
            let met = work.and_then(|_| {
                nexts.chunks_exact(length + 1).try_for_each(|next| {
                    let cost = entry.cost + next[length];
                    self.meet(space, &next[..length], cost, Some(number), best, meter)?;
                    meter.tick(128 + 64 * length)
                })
            });
            if met.is_err() {
                // It is expanded again if the search goes on.
                self.queue.push(Reverse((priority, entry.rank(), number)));
            }
            met?;
            meter.tick(work?)?;
            left -= 1;
        }
        Ok(Halt::Paused)
    }

    fn priority(&self, entry: Entry) -> u64 {
        entry.cost.saturating_add(self.weight.saturating_mul(entry.bound))
    }

    #[inline]
    fn meet(
        &mut self,
        space: &mut dyn StateSpace,
        state: &[u64],
        cost: u64,
        parent: Option<u32>,
        best: &mut Option<Best>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let to_beat = to_beat(best);
        let known = self.states.find(state);
        if cost >= to_beat || known.is_some_and(|it| self.entries[it as usize].cost <= cost) {
            return Ok(());
        }
        let bound = match known {
            Some(number) => Some(self.entries[number as usize].bound),
            None if space.is_won(state) => {
                *best = Some(Best {
                    cost,
                    states: path_to(
                        &self.states,
                        |it| self.entries[it as usize].parent,
                        parent,
                        state,
                    ),
                });
                return Ok(());
            }
            None => space.bound(state),
        };
        let Some(bound) = bound.filter(|it| cost + it < to_beat) else { return Ok(()) };
        // A path of so many cells could not be held.
        if cost > MOST_COST {
            return Err(Exhausted::Memory);
        }
        meter.claim(QUEUE_BYTES + if known.is_none() { STATE_BYTES } else { 0 })?;
        let number = match known {
            Some(number) => number,
            None => self.states.number(state, meter)?,
        };
        let entry = Entry { cost, bound, parent: parent.unwrap_or(number) };
        match known {
            Some(_) => self.entries[number as usize] = entry,
            None => self.entries.push(entry),
        }
        self.queue.push(Reverse((self.priority(entry), entry.rank(), number)));
        Ok(())
    }
}

/// The states from the start, which is its own parent, through `parent` to `last`.
pub(super) fn path_to(
    states: &Numbering,
    parent_of: impl Fn(u32) -> u32,
    parent: Option<u32>,
    last: &[u64],
) -> Vec<Vec<u64>> {
    let before = |&number: &u32| Some(parent_of(number)).filter(|&it| it != number);
    let earlier = std::iter::successors(parent, before).map(|it| states.state(it));
    let mut path_to: Vec<_> = [last].into_iter().chain(earlier).map(<[u64]>::to_vec).collect();
    path_to.reverse();
    path_to
}
