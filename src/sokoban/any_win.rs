//! Any win, by greedy best-first search from both ends in turn.
//!
//! A state is a placing of the crates and the player's region, since walking can always be undone. A
//! side that has run out of states would have come to the other's first, so there is then no win. What
//! is pruned is argued in [`deadlocks`](super::deadlocks), [`matching`](super::matching) and
//! [`corrals`]. The order of the states only decides how soon a win is found.
//!
//! The matching bound alone leads into placings that look nearly done and are hopeless. So states
//! are grouped by their [`Features`], the groups take turns, and each gives its state of least bound.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound::{Excluded, Unbounded};

use crate::search::meter::{Exhausted, Meter};

use super::board::{Board, Move, Side, WAYS};
use super::cells::Cells;
use super::corrals;
use super::deadlocks::Deadlocks;
use super::matching::{Distances, Matching};
use super::tables::{ROOT, Table, Tree};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const N: usize> {
    crates: Cells<N>,
    /// The first cell of the player's region.
    player: u16,
}

impl<const N: usize> State<N> {
    fn new(crates: Cells<N>, region: Cells<N>) -> Self {
        Self { crates, player: region.first().unwrap_or(0) as u16 }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Features {
    on_targets: u32,
    corrals: usize,
}

/// The numbers of the states that are yet to be expanded. Of equal bounds, the oldest comes first.
#[derive(Default)]
struct Queue {
    groups: BTreeMap<Features, BinaryHeap<Reverse<(u32, u32)>>>,
    last: Features,
}

impl Queue {
    fn push(&mut self, features: Features, bound: u32, number: u32) {
        self.groups.entry(features).or_default().push(Reverse((bound, number)));
    }

    fn pop(&mut self) -> Option<u32> {
        let later = self.groups.range((Excluded(self.last), Unbounded));
        let (&features, _) = later.chain(&self.groups).next()?;
        self.last = features;
        let group = self.groups.get_mut(&self.last)?;
        let Reverse((_, number)) = group.pop()?;
        if group.is_empty() {
            self.groups.remove(&self.last);
        }
        Some(number)
    }
}

/// The pushes of a win, if there is one.
pub(super) fn search<const N: usize>(
    board: &Board<N>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let count = board.crates.len() as usize;
    meter.reserve(2 * Distances::bytes::<N>(count))?;
    let mut fronts = Side::BOTH
        .map(|side| (Queue::default(), Deadlocks::new(board, side), Distances::new(board, side)));
    // By state, the side that has come to it, and its node in the tree.
    let (mut seen, mut tree) = (Table::new(), Tree::new());
    for side in Side::BOTH {
        let ((queue, ..), crates) = (&mut fronts[side as usize], board.origin(side));
        for region in board.regions(board.first_cells(side), crates) {
            let number = seen.add(State::new(crates, region), (side, ROOT), meter)?;
            queue.push(Features::default(), 0, number);
        }
    }
    let (mut side, mut solved, mut mended) =
        (Side::Backward, Matching::default(), Matching::default());
    loop {
        side = side.other();
        let (queue, deadlocks, distances) = &mut fronts[side as usize];
        let Some(number) = queue.pop() else { return Ok(None) };
        let (State { crates, player }, (_, parent)) = seen.entries[number as usize];
        meter.tick(64 * N + 4 * count * count)?;
        if solved.solve(distances, crates).is_none() {
            continue;
        }
        let region = board.region(Cells::one(player.into()), crates);
        let chosen = match side {
            Side::Forward => corrals::crates_to_push(board, crates, region),
            Side::Backward => crates,
        };
        for way in WAYS {
            for from in (chosen & board.movable(side, way, region, crates)).iter() {
                meter.tick(64 * N + 16 * count)?;
                let made = Move::new(from, way);
                let ((crates, player), to) = (board.make(side, crates, made), board.target(made));
                if deadlocks.is_lost(crates, to) {
                    continue;
                }
                let region = board.region(player, crates);
                let state = State::new(crates, region);
                if let Some(number) = seen.find(state) {
                    let (_, (seen_from, other)) = seen.entries[number as usize];
                    if seen_from != side {
                        let own = tree.add(parent, made, meter)?;
                        return Ok(Some(tree.join(board, side, own, other)));
                    }
                } else if let Some(bound) = mended.mend(distances, &solved, from, to) {
                    let features = Features {
                        on_targets: (crates & board.targets(side)).len(),
                        corrals: board.regions(board.floor - crates - region, crates).count(),
                    };
                    let node = tree.add(parent, made, meter)?;
                    meter.claim(size_of::<(u32, u32)>())?;
                    queue.push(features, bound, seen.add(state, (side, node), meter)?);
                }
            }
        }
    }
}
