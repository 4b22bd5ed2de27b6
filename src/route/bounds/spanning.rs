//! The minimum spanning tree bound.
//!
//! A route must visit every [landmark](super::landmarks) that is left. It first goes to one
//! of them, and from there on it connects them all. So it is no shorter than the way to the nearest
//! plus a minimum spanning tree of them. For a team, the tree also has a root, which is as far from
//! each landmark as the nearest player is. All distances are measured with every door open, which
//! can only shorten them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use crate::grid::{Lists, ones};
use crate::route::flags::Flag;
use crate::route::network::{Network, Vertex};
use crate::route::state::Layout;
use crate::search::meter::{Exhausted, Meter};

use super::Landmarks;

/// In a table of costs.
pub(in crate::route) const UNREACHABLE: u64 = u64::MAX;
/// A cost counts as no more than this, so that a bound cannot overflow.
const FARTHEST: u64 = 1 << 55;

pub(in crate::route) const MOST_TARGETS: usize = 64;
const MOST_DISTANCES: usize = 1 << 22;
const MOST_CACHED: usize = 1 << 16;

pub(in crate::route) struct Spanning {
    /// Any subset of the landmarks gives a true bound.
    targets: Vec<Flag>,
    /// By place and target.
    from_place: Vec<u64>,
    /// By two targets, in the nearer direction.
    between: Vec<u64>,
    trees: HashMap<u64, Option<u64>>,
}

impl Spanning {
    pub(in crate::route) fn new(targets: Vec<Flag>, places: usize) -> Self {
        let (from_place, between) =
            (vec![UNREACHABLE; places * targets.len()], vec![UNREACHABLE; targets.len().pow(2)]);
        Self { targets, from_place, between, trees: HashMap::new() }
    }

    /// Sets the cost to a target from a place, which gives these flags.
    pub(in crate::route) fn record(
        &mut self,
        place: usize,
        target: usize,
        cost: u64,
        gives: impl Iterator<Item = Flag>,
    ) {
        let count = self.targets.len();
        self.from_place[place * count + target] = cost;
        for own in gives.filter_map(|flag| self.targets.binary_search(&flag).ok()) {
            let nearer = cost.min(self.between[own * count + target]);
            (self.between[own * count + target], self.between[target * count + own]) =
                (nearer, nearer);
        }
    }

    /// Its places are vertices. Surfaces and crates are floor, and a forced portal may be passed by.
    pub(in crate::route) fn over_network(
        layout: &Layout<'_>,
        network: &Network,
        landmarks: &Landmarks,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let vertices = network.vertices();
        let stride =
            landmarks.required.len().div_ceil((MOST_DISTANCES / vertices).clamp(1, MOST_TARGETS));
        let targets: Vec<Flag> =
            landmarks.required.iter().copied().step_by(stride.max(1)).collect();
        meter.reserve(8 * vertices * targets.len())?;
        let all = (0..vertices as Vertex)
            .flat_map(|from| network.edges.of(from).iter().map(move |it| (it.to, (from, it.cost))));
        let back = Lists::grouped(vertices, &all.collect::<Vec<_>>());
        let gives = |vertex: Vertex| {
            layout.game.pickups_in(network.node(vertex)).filter_map(|it| layout.flags.of(it))
        };
        let mut spanning = Self::new(targets.clone(), vertices);
        for (target, &flag) in targets.iter().enumerate() {
            let ends = (0..vertices as Vertex).filter(|&vertex| {
                !layout.game.graph.is_region(vertex) && gives(vertex).any(|it| it == flag)
            });
            let (mut queue, mut is_done): (BinaryHeap<_>, _) =
                (ends.map(|it| Reverse((0_u64, it))).collect(), vec![false; vertices]);
            while let Some(Reverse((cost, vertex))) = queue.pop() {
                if !std::mem::replace(&mut is_done[vertex as usize], true) {
                    meter.tick(64)?;
                    spanning.record(vertex as usize, target, cost, gives(vertex));
                    let earlier =
                        back.of(vertex).iter().filter(|&&(from, _)| !is_done[from as usize]);
                    queue.extend(
                        earlier.map(|&(from, more)| Reverse(((cost + more).min(FARTHEST), from))),
                    );
                }
            }
        }
        Ok(spanning)
    }

    /// For players on these places. `None` if no route visits all that is left.
    pub(in crate::route) fn bound(
        &mut self,
        places: &[u32],
        has: impl Fn(Flag) -> bool,
    ) -> Option<u64> {
        let left = self.targets.iter().rfold(0, |left, &flag| left << 1 | u64::from(!has(flag)));
        let (count, mut reach) = (self.targets.len(), [UNREACHABLE; MOST_TARGETS]);
        if left == 0 {
            return Some(0);
        }
        let mut nearest = UNREACHABLE;
        for target in ones(left) {
            let cost =
                places.iter().map(|&place| self.from_place[place as usize * count + target]).min();
            reach[target] = cost.filter(|&it| it != UNREACHABLE)?;
            nearest = nearest.min(reach[target]);
        }
        if places.len() > 1 {
            return self.tree(left, reach);
        } else if self.trees.len() == MOST_CACHED {
            self.trees.clear();
        }
        let tree = self.trees.get(&left).copied().unwrap_or_else(|| {
            let mut reach = [UNREACHABLE; MOST_TARGETS];
            reach[left.trailing_zeros() as usize] = 0;
            let tree = self.tree(left, reach);
            self.trees.insert(left, tree);
            tree
        });
        Some(tree? + nearest.min(FARTHEST))
    }

    /// Prim's tree, where `reach` is how far each target is from the root.
    fn tree(&self, mut left: u64, mut reach: [u64; MOST_TARGETS]) -> Option<u64> {
        let (count, mut total) = (self.targets.len(), 0);
        while let Some((cost, next)) = ones(left).map(|it| (reach[it], it)).min() {
            if cost == UNREACHABLE {
                return None;
            }
            total += cost.min(FARTHEST);
            left &= !(1 << next);
            for (known, &cost) in reach.iter_mut().zip(&self.between[next * count..][..count]) {
                *known = cost.min(*known);
            }
        }
        Some(total)
    }
}
