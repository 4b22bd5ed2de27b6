//! Looks for a loss by asking where crates would do harm, and then trying to push some there.
//!
//! A *blockade* is a few cells on which crates would be a [deadlock](super::deadlocks) for a player who comes from the
//! start: one cell in a passage, one in each of two, or the cells around something that the goal needs. A greedy search tries to
//! fill each in turn, while it keeps away from what lies behind. This only finds counterexamples, and each is
//! then tested as a real play. Finding none proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use crate::play::{Game, Heading, Mechanic, Node, StateView};
use crate::search::bits::{count_bits, set_bit};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::Numbering;

use super::component::Component;
use super::crate_groups::CrateGroups;
use super::deadlocks;
use super::layout::Layout;
use super::loss_search::Counterexample;
use super::state::{PackedState, Transition};

const MOST_CELLS: usize = 3;
/// Only so many bends are tried in pairs.
const MOST_BENDS: usize = 32;
/// The states that the search for one blockade expands in each round, beyond the pushes that it must make.
const ROUNDS: [usize; 3] = [64, 512, 4096];

struct Blockade {
    cells: Vec<Node>,
    /// The resources behind it.
    avoided: Vec<u64>,
    /// For each of its cells and by node, the fewest pushes to there on an empty floor.
    pushes: Vec<Vec<Option<u32>>>,
}

/// The first counterexample that `is_real`.
pub(super) fn search(
    layout: &Layout<'_>,
    groups: &CrateGroups,
    meter: &mut Meter<'_>,
    mut is_real: impl FnMut(&Counterexample, &mut Meter<'_>) -> Result<bool, Exhausted>,
) -> Result<Option<Counterexample>, Exhausted> {
    let (mut blockades, mut component) = (Vec::new(), Component::new(layout));
    let mut untried = candidates(layout).into_iter();
    for most in ROUNDS {
        let mut index = 0;
        loop {
            while index == blockades.len()
                && let Some(cells) = untried.next()
            {
                blockades.extend(Blockade::new(layout, groups, cells, meter)?);
            }
            let Some(blockade) = blockades.get(index) else { break };
            let found =
                meter.scoped(|meter| blockade.fill(layout, groups, &mut component, most, meter))?;
            if let Some(counterexample) = found
                && is_real(&counterexample, meter)?
            {
                return Ok(Some(counterexample));
            }
            index += 1;
        }
    }
    Ok(None)
}

/// First the cells around each cluster of things, then each cell in which a push comes to an end, and then
/// pairs of bends.
fn candidates(layout: &Layout<'_>) -> Vec<Vec<Node>> {
    let (game, graph) = (layout.game, &layout.game.graph);
    let takes_crates = |node| game.terrain.has(node, Mechanic::Crates);
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for first in
        (0..graph.outside()).filter(|&it| !layout.is_plain_floor[it as usize] && !takes_crates(it))
    {
        let (mut around, mut stack) = (Vec::new(), vec![first]);
        while let Some(node) = stack.pop() {
            if takes_crates(node) {
                around.push(node);
            } else if seen.insert(node) {
                stack.extend(graph.onward(node));
            }
        }
        around.sort_unstable();
        around.dedup();
        if (1..=MOST_CELLS).contains(&around.len()) {
            all.push(around);
        }
    }
    for node in (0..graph.outside()).filter(|&it| takes_crates(it)) {
        let ends_a_push = |&heading: &Heading| {
            let behind = graph.beside(node, heading.opposite());
            behind.is_some_and(|(it, _)| takes_crates(it))
                && !game.may_push(node, heading, |_| false)
        };
        if Heading::STRAIGHT.iter().any(ends_a_push) {
            all.push(vec![node]);
        }
    }
    let bends = Vec::from_iter(
        (0..graph.outside()).filter(|&it| takes_crates(it) && is_bend(game, it)).take(MOST_BENDS),
    );
    for (index, &first) in bends.iter().enumerate() {
        all.extend(bends[..index].iter().map(|&second| vec![first, second]));
    }
    all.retain(|cells| !cells.contains(&graph.start));
    all
}

/// Whether a narrow passage turns here, so that a crate is stuck in it.
fn is_bend(game: &Game<'_>, node: Node) -> bool {
    let &[(a, _), (b, _)] = game.graph.links.of(node) else { return false };
    let is_way_round = |other: Node| other != node && game.graph.onward(other).any(|it| it == b);
    !game.may_move(node, |_| false)
        && (game.graph.is_region(a) || !game.graph.onward(a).any(is_way_round))
}

impl Blockade {
    /// `None` if crates there do no harm by themselves.
    fn new(
        layout: &Layout<'_>,
        groups: &CrateGroups,
        cells: Vec<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let game = layout.game;
        meter.tick(64 * game.graph.nodes())?;
        let player = PackedState::start(layout, &mut None).with_crates(&cells);
        let Some(reached) = deadlocks::find(groups, &player) else { return Ok(None) };
        let mut avoided = vec![0; player.resources().len()];
        for node in (0..game.graph.outside()).filter(|&node| !reached[node as usize]) {
            for bit in game.pickups_in(node).map(|it| layout.pickup_bits[it as usize]) {
                if layout.is_resource(bit) {
                    set_bit(&mut avoided, layout.resource_bit(bit));
                }
            }
        }
        meter.reserve(8 * cells.len() * game.graph.nodes())?;
        let pushes = cells.iter().map(|&cell| game.pushes_to(vec![cell])).collect();
        Ok(Some(Self { cells, avoided, pushes }))
    }

    /// The cells that are still empty, and the pushes from the crate that was just `pushed` to the next.
    fn distance(&self, player: &PackedState<'_>, pushed: Option<Node>) -> (usize, u32) {
        let mut empty =
            self.cells.iter().zip(&self.pushes).filter(|&(&cell, _)| !player.has_crate(cell));
        let Some((_, pushes)) = empty.next() else { return (0, 0) };
        // Only that crate counts, so that one which is near but stuck holds nothing up.
        (1 + empty.count(), pushed.and_then(|it| pushes[it as usize]).unwrap_or(u32::MAX))
    }

    /// A greedy search that expands about so many states.
    fn fill(
        &self,
        layout: &Layout<'_>,
        groups: &CrateGroups,
        component: &mut Component<'_>,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Counterexample>, Exhausted> {
        let (mut states, mut origins) =
            (Numbering::new(layout.words), Vec::<Option<(u32, Transition)>>::new());
        let (mut queue, mut times) =
            (BinaryHeap::new(), HashMap::<(usize, Transition), u32>::new());
        let (mut player, mut origin) = (PackedState::start(layout, &mut None), None);
        let nearest = |pushes: &Vec<_>| player.crates().filter_map(|it| pushes[it as usize]).min();
        let most = most + 4 * self.pushes.iter().filter_map(nearest).sum::<u32>() as usize;
        while origins.len() < most {
            component.normalise(&mut player, &self.avoided, meter)?;
            let number = states.number(&player.words, meter)?;
            if number as usize == origins.len() && !player.is_won() {
                origins.push(origin);
                if self.distance(&player, None).0 == 0 && deadlocks::find(groups, &player).is_some()
                {
                    let steps = std::iter::successors(origin, |&(from, _)| origins[from as usize]);
                    let mut transitions: Vec<_> = steps.map(|(_, transition)| transition).collect();
                    transitions.reverse();
                    let resources = vec![0; self.avoided.len()];
                    return Ok(Some(Counterexample { transitions, resources, steps: 0 }));
                }
                let progress = Reverse(count_bits(player.resources()));
                for &transition in &component.outgoing {
                    let mut next = player.clone();
                    next.make(transition, &mut None);
                    let (empty, distance) =
                        self.distance(&next, next.crates().find(|&it| !player.has_crate(it)));
                    // A move that has been tried often with no progress waits.
                    let repeats = times.entry((empty, transition)).or_default();
                    *repeats += 1;
                    meter.claim(64)?;
                    meter.tick(32 * layout.words)?;
                    queue.push(Reverse((
                        empty,
                        *repeats / 2,
                        progress,
                        distance,
                        number,
                        transition,
                    )));
                }
            } else if number as usize == origins.len() {
                origins.push(origin);
            }
            let Some(Reverse((.., from, transition))) = queue.pop() else { break };
            player.load(states.state(from));
            player.make(transition, &mut None);
            origin = Some((from, transition));
        }
        Ok(None)
    }
}
