//! Finds the groups of crates that cannot matter, each by a search of its own states alone.
//!
//! A group's *zone* is where its crates can come. It must be plain floor, and lie within an *area* of nodes that
//! can always be walked both ways, and that no other crate comes to. The *stops* of the area are its nodes
//! that have something on them or are linked to the rest of the level. The player may come in at any stop at
//! any time. If from every state that follows they can push the crates to where all stops are within reach,
//! then they can copy any play of the level without those crates. Such crates need not be searched with the
//! others, so rooms add up and do not multiply.
//!
//! They cannot help either, since nothing that acts on them is in their zone. So where they leave all stops within
//! reach from the start, they may as well be walls: a play among those walls is a real one, and can be won from
//! just the states from which it could be without them.
//!
//! It needs [`Property::PushOnly`] of the level, and [`Property::Passable`] and [`Property::TwoWay`] of the area.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::grid::Lists;
use crate::level::{Cell, Level};
use crate::play::{Goal, Heading, Link, Mechanic, Node, Property};
use crate::search::meter::{Exhausted, Meter};

use super::crate_groups::CrateGroups;
use super::layout::{Layout, UNUSED};

/// A few tenths of a second for each group, beyond what its size calls for.
const STEPS_FOR_A_GROUP: u64 = 1 << 25;
/// The part that is all of the area.
const WHOLE: Node = Node::MAX;

/// The crates of a group, sorted, and the first node of the part of the area that the player is in.
type State = (Vec<Node>, Node);

struct Area<'a> {
    layout: &'a Layout<'a>,
    nodes: HashSet<Node>,
    stops: Vec<Node>,
}

/// The cells that those crates start on.
#[derive(Default)]
pub(super) struct IdleCrates {
    all: HashSet<Cell>,
    /// Those that need never be pushed.
    out_of_the_way: HashSet<Cell>,
    /// Those that can never be.
    stuck: HashSet<Cell>,
}

impl IdleCrates {
    /// The level without them, if there are any. If that is safe, so is the whole.
    pub(super) fn taken_from(&self, level: &Level) -> Option<Level> {
        replaced(level, &self.all, &self.stuck)
    }

    /// The level with walls for those that are out of the way, if any are. It can be won just if the whole can, and
    /// its winning and losing orders are those of the whole.
    pub(super) fn walled_up_in(&self, level: &Level) -> Option<Level> {
        replaced(level, &self.out_of_the_way, &self.out_of_the_way)
    }
}

fn replaced(level: &Level, crates: &HashSet<Cell>, walls: &HashSet<Cell>) -> Option<Level> {
    if crates.is_empty() {
        return None;
    }
    let mut level = level.clone();
    level.crates.retain(|cell| !crates.contains(cell));
    for cell in walls {
        Arc::make_mut(&mut level.plan).floor.set(cell.pos(), false);
    }
    Some(level)
}

pub(super) fn find(
    layout: &Layout<'_>,
    groups: &CrateGroups,
    meter: &mut Meter<'_>,
) -> Result<IdleCrates, Exhausted> {
    let mut idle = IdleCrates::default();
    let (game, graph) = (layout.game, &layout.game.graph);
    // The crates of the start divide the floor that this goal counts.
    if game.goal == Goal::Floor || !game.mechanics.are(Property::PushOnly) {
        return Ok(idle);
    }
    let mut has_other_links = vec![false; graph.nodes()];
    for node in 0..graph.nodes() as Node {
        for &(next, link) in graph.links.of(node) {
            if !layout.is_two_way(node, (next, link)) {
                (has_other_links[node as usize], has_other_links[next as usize]) = (true, true);
            }
        }
    }
    let crates: Vec<_> =
        game.terrain.crates.iter().filter_map(|&it| Some((groups.of(it)?, it))).collect();
    let crates = Lists::grouped(game.terrain.crates.len(), &crates);
    for group in 0..crates.len() as u32 {
        let Some(&first) = crates.of(group).first() else { break };
        let area = Area::around(layout, groups, first, &has_other_links, meter)?;
        let Some(area) = area else { continue };
        let steps = STEPS_FOR_A_GROUP + 16_384 * area.nodes.len() as u64;
        let search = |meter: &mut Meter<'_>| area.is_never_cut(crates.of(group), meter);
        if meter.scoped(|meter| meter.with_step_limit(steps, search)) == Ok(true) {
            let cells = crates.of(group).iter().filter_map(|&it| graph.cell(it)).map(Cell::new);
            idle.all.extend(cells.clone());
            if area.are_stuck(crates.of(group)) {
                idle.stuck.extend(cells.clone());
            }
            if area.is_open_around(crates.of(group), meter)? {
                idle.out_of_the_way.extend(cells);
            }
        }
    }
    Ok(idle)
}

impl<'a> Area<'a> {
    /// `None` if the zone of the crate on `first` is not plain, or touches the edge of its area.
    fn around(
        layout: &'a Layout<'a>,
        groups: &CrateGroups,
        first: Node,
        has_other_links: &[bool],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let (game, graph, group) = (layout.game, &layout.game.graph, groups.of(first));
        let is_free = |node: Node| {
            let is_harmless = |it: u32| {
                let bit = layout.pickup_bits[it as usize];
                bit == UNUSED || layout.is_resource(bit)
            };
            graph.door(node).is_none()
                && game.terrain.at(node).are(Property::Passable)
                && groups.of(node).is_none_or(|it| Some(it) == group)
                && game.pickups_in(node).all(is_harmless)
        };
        let (mut area, mut stack) =
            (Self { layout, nodes: HashSet::from([first]), stops: Vec::new() }, vec![first]);
        while let Some(node) = stack.pop() {
            let mut is_stop = has_other_links[node as usize]
                || !layout.is_plain_floor[node as usize]
                || game.terrain.has(node, Mechanic::Plates)
                || game.flips(node).next().is_some();
            meter.tick(32 * graph.links.of(node).len())?;
            for &(next, link) in graph.links.of(node) {
                if !is_free(next) || !layout.is_two_way(node, (next, link)) {
                    is_stop = true;
                } else if area.nodes.insert(next) {
                    stack.push(next);
                }
            }
            if is_stop && groups.of(node).is_some() {
                return Ok(None);
            } else if is_stop {
                area.stops.push(node);
            }
        }
        Ok(Some(area))
    }

    fn are_stuck(&self, crates: &[Node]) -> bool {
        crates.iter().all(|&node| !self.layout.game.may_move(node, |it| crates.contains(&it)))
    }

    /// Whether the stops and the start can all be walked between, with the crates on these nodes.
    fn is_open_around(&self, crates: &[Node], meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        let start = self.nodes.get(&self.layout.game.graph.start);
        let mut wanted: HashSet<Node> = self.stops.iter().chain(start).copied().collect();
        if let Some(&first) = self.stops.first() {
            self.flood(crates, first, Some(&mut wanted), meter)?;
        }
        Ok(self.stops.is_empty() || wanted.is_empty())
    }

    /// Whether every state leads to one in which the player can walk to all stops.
    fn is_never_cut(&self, crates: &[Node], meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        let start = self.layout.game.graph.start;
        let (mut states, mut numbers) = (Vec::<State>::new(), HashMap::<State, u32>::new());
        let mut number =
            |crates: Vec<Node>, player, states: &mut Vec<State>, meter: &mut Meter<'_>| {
                let mut state = (crates, WHOLE);
                if !numbers.contains_key(&state) {
                    state.1 = self.part(&state.0, player, meter)?;
                }
                Ok(*numbers.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    states.len() as u32 - 1
                }))
            };
        let mut seen_crates = HashSet::new();
        for &entry in self.stops.first().into_iter().chain(self.nodes.get(&start)) {
            number(crates.to_vec(), entry, &mut states, meter)?;
        }
        let (mut before, mut open, mut done) = (Vec::new(), Vec::new(), 0);
        while let Some((crates, part)) = states.get(done as usize).cloned() {
            meter.claim(128 + 12 * crates.len())?;
            let reached =
                if part == WHOLE { None } else { Some(self.flood(&crates, part, None, meter)?) };
            let can_walk_to = |node: Node| {
                reached.as_ref().map_or(!crates.contains(&node), |it| it.contains(&node))
            };
            if self.stops.iter().all(|&stop| part == WHOLE || can_walk_to(stop)) {
                open.push(done);
            } else if seen_crates.insert(crates.clone()) {
                for &stop in &self.stops {
                    number(crates.clone(), stop, &mut states, meter)?;
                }
            }
            for (index, &node) in crates.iter().enumerate() {
                for heading in Heading::STRAIGHT {
                    let Some((pusher, target)) = self.push(node, heading) else { continue };
                    if can_walk_to(pusher) && !crates.contains(&target) {
                        meter.expect_room((states.len() - done as usize) * 4 * crates.len())?;
                        let mut moved = crates.clone();
                        moved[index] = target;
                        moved.sort_unstable();
                        before.push((number(moved, node, &mut states, meter)?, done));
                    }
                }
            }
            done += 1;
        }
        let (before, mut leads_on) =
            (Lists::grouped(states.len(), &before), vec![false; states.len()]);
        while let Some(state) = open.pop() {
            if !std::mem::replace(&mut leads_on[state as usize], true) {
                open.extend(before.of(state));
            }
        }
        Ok(!leads_on.contains(&false))
    }

    /// Where the player stands to push a crate this way, and where it goes.
    fn push(&self, node: Node, heading: Heading) -> Option<(Node, Node)> {
        let game = self.layout.game;
        let [(pusher, _), (target, _)] =
            [game.graph.beside(node, heading.opposite())?, game.graph.beside(node, heading)?];
        game.terrain.has(target, Mechanic::Crates).then_some((pusher, target))
    }

    /// The part of the area that a player on this node is in.
    fn part(
        &self,
        crates: &[Node],
        player: Node,
        meter: &mut Meter<'_>,
    ) -> Result<Node, Exhausted> {
        // The area hangs together, so it stays whole if the nodes around the crates do.
        let around = crates.iter().flat_map(|&node| self.layout.game.graph.onward(node));
        let mut wanted: HashSet<Node> =
            around.filter(|it| crates.binary_search(it).is_err()).collect();
        let reached = self.flood(crates, player, Some(&mut wanted), meter)?;
        Ok(if wanted.is_empty() { WHOLE } else { reached.into_iter().min().unwrap_or(player) })
    }

    /// The nodes that can be walked to. It stops early once it has taken all out of `wanted`.
    fn flood(
        &self,
        crates: &[Node],
        from: Node,
        mut wanted: Option<&mut HashSet<Node>>,
        meter: &mut Meter<'_>,
    ) -> Result<HashSet<Node>, Exhausted> {
        let (mut reached, mut queue) =
            (HashSet::from([from]), std::collections::VecDeque::from([from]));
        while let Some(node) = queue.pop_front() {
            if wanted.as_mut().is_some_and(|it| it.remove(&node) && it.is_empty()) {
                break;
            }
            let links: &[(Node, Link)] = self.layout.game.graph.links.of(node);
            meter.tick(16 * links.len())?;
            for &(next, link) in links {
                if self.nodes.contains(&next)
                    && self.layout.is_two_way(node, (next, link))
                    && crates.binary_search(&next).is_err()
                    && reached.insert(next)
                {
                    queue.push_back(next);
                }
            }
        }
        Ok(reached)
    }
}
