//! Precomputes the paths between the places where something is picked up, on a level where holding
//! more is never worse.
//!
//! On such a level an edge always does the same: it may need some locks to be open, and it may give
//! flags. A waypoint is the end of an edge that gives some. Between two waypoints only the
//! Pareto-optimal paths are kept: a path is dominated by one that is no longer and needs no lock
//! that it does not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use crate::grid::{Lists, ones};
use crate::level::{ConditionId, KeyId};
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Game, Link, Mechanic, Move, Node, Pickup, State, StateView};
use crate::route::flags::Flags;
use crate::route::follow::Transition;
use crate::route::network::{Edge, Network, Vertex};
use crate::search::meter::{Exhausted, Meter};

use super::space::MOST_COST;

/// A waypoint's number fits in a byte.
const MOST_WAYPOINTS: usize = 256;
/// Among many doors side by side, the paths are too many to list.
const MOST_PATHS_TO_A_VERTEX: usize = 24;

#[derive(Clone, Copy)]
enum Lock {
    /// This door, and all that open alike.
    Door(u32),
    Need(ConditionId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Waypoint {
    pub(super) vertex: Vertex,
    pub(super) gives: u64,
}

/// A path of Dijkstra's search, as the locks that it needs.
struct Label {
    locks: u64,
    /// The label before it on the same vertex.
    previous: Option<u32>,
}

/// Whether one of a vertex's labels, of which this is the `last`, needs no more than these locks.
#[inline]
fn is_dominated(labels: &[Label], last: Option<u32>, locks: u64) -> bool {
    std::iter::successors(last, |&it| labels[it as usize].previous)
        .any(|it| labels[it as usize].locks & !locks == 0)
}

/// An edge, with what it needs and gives.
#[derive(Clone, Copy)]
struct LabelledEdge {
    to: Vertex,
    cost: u64,
    locks: u64,
    gives: u64,
    /// `None` stays on an item until its need holds.
    edge: Option<Edge>,
}

impl LabelledEdge {
    fn waypoint(&self) -> Waypoint {
        Waypoint { vertex: self.to, gives: self.gives }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) locks: u64,
    /// What lies on it. A player who lacks some of that may as well stop there first.
    pub(super) passes: u64,
    pub(super) gives: u64,
    pub(super) cost: u64,
    pub(super) to: u8,
}

pub(super) struct Paths<'a> {
    game: &'a Game<'a>,
    flags: &'a Flags,
    /// Each with its [openers](Self::openers), if they decide it.
    locks: Vec<(Lock, Option<u64>)>,
    edges: Lists<LabelledEdge>,
    /// The players' starts come first.
    pub(super) waypoints: Vec<Waypoint>,
    /// By waypoint, shortest first.
    pub(super) from: Lists<Path>,
}

/// A player with these flags, who notes what a move would give and keeps none of it.
struct Probe<'a> {
    game: &'a Game<'a>,
    flags: &'a Flags,
    has: u64,
    opens_all: bool,
    previous: Node,
    node: Node,
    steps: usize,
    cost: u64,
    gives: u64,
}

impl<'a> Probe<'a> {
    fn new(game: &'a Game<'a>, flags: &'a Flags, has: u64, node: Node) -> Self {
        Self {
            game,
            flags,
            has,
            opens_all: false,
            previous: node,
            node,
            steps: 0,
            cost: 0,
            gives: 0,
        }
    }
}

impl StateView for Probe<'_> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        self.game.level.held[key as usize] + self.flags.given(key, |flag| self.has >> flag & 1 == 1)
    }

    fn has_opened(&self, _: u32) -> bool {
        self.opens_all
    }
}

impl State for Probe<'_> {
    fn stand_in(&mut self, node: Node) {
        (self.previous, self.node) = (self.node, node);
    }

    fn add_cost(&mut self, cost: u64) {
        (self.steps, self.cost) = (self.steps + 1, self.cost + cost);
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        let is_guarded =
            self.game.level.items.get(pickup as usize).is_some_and(|it| it.need.is_some());
        if !is_guarded && let Some(flag) = self.flags.of(pickup) {
            self.gives |= 1 << flag;
        }
        false
    }

    fn open(&mut self, _: u32, _: u32) {}

    fn flip(&mut self, _: KeyId) {}

    fn push(&mut self, _: Node, _: Node, _: bool) {}
}

impl<'a> Paths<'a> {
    /// `None` if more can be worse, or there are too many flags, locks, waypoints or paths.
    pub(super) fn new(
        game: &'a Game<'a>,
        flags: &'a Flags,
        network: &Network,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        if flags.count > 64 || !game.is_monotone() {
            return Ok(None);
        }
        let mut paths = Self {
            game,
            flags,
            locks: Vec::new(),
            edges: Lists::new(),
            waypoints: Vec::new(),
            from: Lists::new(),
        };
        for &start in &network.starts {
            let mut probe = Probe::new(game, flags, 0, start);
            game.enter(&mut probe, start, &mut None);
            paths.waypoints.push(Waypoint { vertex: start, gives: probe.gives });
        }
        if !paths.label_edges(network, meter)? {
            return Ok(None);
        }
        let all = (0..network.vertices() as Vertex).flat_map(|vertex| paths.edges.of(vertex));
        for waypoint in all.filter(|it| it.gives != 0).map(LabelledEdge::waypoint) {
            if paths.waypoints.len() <= MOST_WAYPOINTS && !paths.waypoints.contains(&waypoint) {
                paths.waypoints.push(waypoint);
            }
        }
        if paths.waypoints.len() > MOST_WAYPOINTS || !paths.find_paths(meter)? {
            return Ok(None);
        }
        Ok(Some(paths))
    }

    /// The locks that these flags open.
    #[inline]
    pub(super) fn open(&self, has: u64) -> u64 {
        let is_open = |(lock, openers): &(Lock, Option<u64>)| {
            openers.map_or_else(|| self.opens(*lock, has), |it| it & has != 0)
        };
        self.locks.iter().rfold(0, |open, lock| open << 1 | u64::from(is_open(lock)))
    }

    fn opens(&self, lock: Lock, has: u64) -> bool {
        let player = Probe::new(self.game, self.flags, has, 0);
        match lock {
            Lock::Door(door) => doors::access(self.game.level, door, &player) != Access::Locked,
            Lock::Need(need) => self.game.holds(need, &player, 0),
        }
    }

    /// The flags that each open the lock, if it is shut without them.
    fn openers(&self, lock: Lock) -> Option<u64> {
        let each = (0..self.flags.count).map(|it| 1 << it).filter(|&it| self.opens(lock, it));
        let openers: u64 = each.sum();
        if self.opens(lock, !openers) { None } else { Some(openers) }
    }

    /// Says whether the locks fit in a word.
    fn label_edges(&mut self, network: &Network, meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        let (game, level, flags, mut numbers) =
            (self.game, self.game.level, self.flags, HashMap::new());
        let mut bit = |lock: Lock| {
            let look = match lock {
                Lock::Need(need) => (None, Some(need), &[][..]),
                Lock::Door(door) => {
                    let door = &level.doors[door as usize];
                    (door.lock.map(|it| (it.key, it.count)), door.need, &door.switches[..])
                }
            };
            let number = *numbers.entry(look).or_insert_with(|| {
                self.locks.push((lock, None));
                self.locks.len() as u32 - 1
            });
            1_u64.unbounded_shl(number)
        };
        // Only where a player can come to rest: from every cell of a slide, its length would count twice.
        let (mut edges, mut stack) = (Vec::new(), network.starts.clone());
        let mut is_seen = vec![false; network.vertices()];
        while let Some(vertex) = stack.pop() {
            if std::mem::replace(&mut is_seen[vertex as usize], true) {
                continue;
            }
            let (node, first) = (network.node(vertex), edges.len());
            for &edge in network.edges.of(vertex) {
                let mut labelled = LabelledEdge {
                    to: edge.to,
                    cost: edge.cost,
                    locks: 0,
                    gives: 0,
                    edge: Some(edge),
                };
                if let Some(link) = edge.link() {
                    let mut probe =
                        Probe { opens_all: true, ..Probe::new(game, flags, u64::MAX, node) };
                    let Some(action @ Move::Go(_)) = game.legal_move(&probe, node, link) else {
                        continue;
                    };
                    game.make(&mut probe, node, action, &mut None);
                    let (next, kind) = game.graph.links.of(node)[link as usize];
                    let need = if let Link::Portal(it) | Link::OneWayPortal(it) = kind {
                        level.portals[it as usize].need
                    } else {
                        None
                    };
                    let mut locks = need.map_or(0, |it| bit(Lock::Need(it)));
                    for passed in game.corners(node, kind).into_iter().flatten().chain([next]) {
                        locks |= game.graph.door(passed).map_or(0, |it| bit(Lock::Door(it)));
                    }
                    meter.tick(8 * probe.steps)?;
                    labelled = LabelledEdge {
                        to: network.landing(game, (node, link), (probe.previous, probe.node)),
                        cost: probe.cost,
                        locks,
                        gives: probe.gives,
                        ..labelled
                    };
                }
                stack.push(labelled.to);
                edges.push((vertex, labelled));
            }
            if game.terrain.has(node, Mechanic::ConditionalItems) {
                for &pickup in game.graph.items.of(node) {
                    if let (Some(need), Some(flag)) =
                        (level.items[pickup as usize].need, flags.of(pickup))
                    {
                        let locks = bit(Lock::Need(need));
                        let stay = LabelledEdge {
                            to: vertex,
                            cost: 0,
                            locks,
                            gives: 1 << flag,
                            edge: None,
                        };
                        edges.push((vertex, stay));
                    }
                }
            }
            meter.claim(size_of::<LabelledEdge>() * (edges.len() - first))?;
            meter.tick(32 * (edges.len() - first))?;
        }
        self.edges = Lists::grouped(network.vertices(), &edges);
        self.locks =
            self.locks.iter().take(65).map(|&(lock, _)| (lock, self.openers(lock))).collect();
        Ok(self.locks.len() <= 64)
    }

    /// Dijkstra's search from each waypoint, with a label for each set of locks. Says whether they
    /// stayed few.
    fn find_paths(&mut self, meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        let (always, ever) = (self.open(0), self.open(u64::MAX));
        let numbers: HashMap<Waypoint, u8> =
            self.waypoints.iter().copied().zip(0..=u8::MAX).collect();
        // By vertex, the last of its labels.
        let (mut lasts, mut labels) = (vec![None; self.edges.len()], Vec::<Label>::new());
        let (mut queue, mut found) = (BinaryHeap::new(), Vec::<Path>::new());
        for &Waypoint { vertex: first, .. } in &self.waypoints {
            lasts.fill(None);
            labels.clear();
            // What was given nearer than the label, and what was given just as near.
            queue.push(Reverse((0_u64, 0, first, 0, 0)));
            while let Some(Reverse((cost, locks, vertex, mut behind, here))) = queue.pop() {
                while let Some(&Reverse((next_cost, next_locks, next_vertex, more, _))) =
                    queue.peek()
                    && (next_cost, next_locks, next_vertex) == (cost, locks, vertex)
                {
                    behind |= more;
                    queue.pop();
                }

                if is_dominated(&labels, lasts[vertex as usize], locks) {
                    continue;
                } else if labels.len() > MOST_PATHS_TO_A_VERTEX * lasts.len() {
                    return Ok(false);
                }
                let previous = lasts[vertex as usize].replace(labels.len() as u32);
                labels.push(Label { locks, previous });
                meter.tick(64)?;
                for edge in self.edges.of(vertex).iter().filter(|it| it.locks & !ever == 0) {
                    let (cost, locks) = (
                        Some(cost + edge.cost)
                            .filter(|&it| it <= MOST_COST)
                            .ok_or(Exhausted::Memory)?,
                        locks | edge.locks & !always,
                    );
                    let (passes, here) = if edge.cost > 0 {
                        (behind | here, edge.gives)
                    } else {
                        (behind, here | edge.gives)
                    };
                    if edge.gives != 0 {
                        found.push(Path {
                            locks,
                            passes,
                            gives: edge.gives,
                            cost,
                            to: numbers[&edge.waypoint()],
                        });
                    }
                    if !is_dominated(&labels, lasts[edge.to as usize], locks) {
                        queue.push(Reverse((cost, locks, edge.to, passes, here)));
                    }
                }
            }
            // The labels are gone before the next waypoint, but must have fitted.
            meter.claim(32 * labels.len())?;
            meter.release(32 * labels.len());
            let kept = undominated(&mut found);
            meter.claim(size_of::<Path>() * kept.len())?;
            self.from.push(kept);
        }
        Ok(true)
    }

    /// Adds the transitions of a shortest path from `from` to a waypoint, for a player with these flags.
    pub(super) fn retrace(
        &self,
        from: Vertex,
        waypoint: Waypoint,
        has: u64,
        transitions: &mut Vec<Transition>,
    ) {
        let open = self.open(has);
        // A node of this search is a vertex, or the arrival at the waypoint by the vertex's edge of
        // this number.
        let onward = |&(vertex, arrival): &(Vertex, Option<usize>)| {
            let edges = if arrival.is_none() { self.edges.of(vertex) } else { &[] };
            let usable = edges.iter().enumerate().filter(move |(_, it)| it.locks & !open == 0);
            usable.flat_map(move |(index, it)| {
                let cost = it.cost;
                let arrival = if it.waypoint() == waypoint {
                    Some(((vertex, Some(index)), cost))
                } else {
                    None
                };
                [((it.to, None), cost)].into_iter().chain(arrival)
            })
        };
        let (nodes, _) =
            pathfinding::prelude::dijkstra(&(from, None), onward, |(_, arrival)| arrival.is_some())
                .expect("the search took this path");
        for (&(vertex, _), &(next, arrival)) in nodes.iter().zip(&nodes[1..]) {
            let edges = self.edges.of(vertex);
            let usable = edges.iter().filter(|it| it.to == next && it.locks & !open == 0);
            let edge = match arrival {
                Some(index) => Some(&edges[index]),
                None => usable.min_by_key(|it| it.cost),
            };
            if let Some(&LabelledEdge { edge: Some(edge), .. }) = edge {
                transitions.push(Transition::along(vertex, edge));
            }
        }
    }

    /// By flag, the waypoints that give it.
    pub(super) fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.flags.count];
        for (number, waypoint) in self.waypoints.iter().enumerate() {
            for flag in ones(waypoint.gives) {
                sources[flag].push(number);
            }
        }
        sources
    }
}

/// Takes from `found` the paths that no other to the same waypoint dominates, shortest first.
fn undominated(found: &mut Vec<Path>) -> Vec<Path> {
    found.sort_unstable_by_key(|it| (it.to, it.cost, it.locks));
    let (mut kept, mut first) = (Vec::<Path>::new(), 0);
    for path in found.drain(..) {
        if kept.last().is_none_or(|it| it.to != path.to) {
            first = kept.len();
        }
        match kept[first..].iter_mut().find(|it| it.locks & !path.locks == 0) {
            Some(alike) if (alike.cost, alike.locks) == (path.cost, path.locks) => {
                alike.passes |= path.passes
            }
            Some(_) => {}
            None => kept.push(path),
        }
    }
    kept.sort_by_key(|it| it.cost);
    kept
}
