//! The ways between the places where something is picked up, on a level where more is never worse.
//!
//! There, what a road does never changes: it may need a *lock* to be open, and it may give facts. A
//! *stop* is the end of a road that gives some. Between two stops, only the ways are kept that no
//! other beats in both length and locks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use crate::grid::{Lists, ones};
use crate::level::{ConditionId, KeyId};
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Game, Holdings, Link, Mechanic, Move, Node, Pickup, State};
use crate::route::facts::Facts;
use crate::route::follow::{Act, Deed};
use crate::route::roads::{Road, Roads, Spot};
use crate::search::meter::{Exhausted, Meter};

/// A stop's number fits in a byte.
const MOST_STOPS: usize = 256;
/// Among many doors side by side, the ways are too many to list.
const MOST_WAYS_TO_A_SPOT: usize = 24;

#[derive(Clone, Copy)]
enum Lock {
    /// This door, and all that open alike.
    Door(u32),
    Need(ConditionId),
}

#[derive(Clone, Copy)]
struct Edge {
    to: Spot,
    steps: u32,
    locks: u64,
    gives: u64,
    /// `None` stays on an item until its need holds.
    road: Option<Road>,
}

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) locks: u64,
    /// What lies on it. A player who lacks some of that may as well stop there first.
    pub(super) passes: u64,
    pub(super) gives: u64,
    pub(super) steps: u32,
    pub(super) to: u8,
}

pub(super) struct Ways<'a> {
    game: &'a Game<'a>,
    facts: &'a Facts,
    /// Each with its openers, which spare asking the rulebook again.
    locks: Vec<(Lock, Option<u64>)>,
    edges: Lists<Edge>,
    /// Each with what it gives. The players' starts come first.
    pub(super) stops: Vec<(Spot, u64)>,
    /// By stop, shortest first.
    pub(super) from: Lists<Way>,
}

/// A player with these facts, for whom the rulebook makes a move.
struct Probe<'a> {
    game: &'a Game<'a>,
    facts: &'a Facts,
    has: u64,
    opens_all: bool,
    trail: (Node, Node),
    steps: u32,
    gives: u64,
}

impl<'a> Probe<'a> {
    fn new(game: &'a Game<'a>, facts: &'a Facts, has: u64, node: Node) -> Self {
        Self { game, facts, has, opens_all: false, trail: (node, node), steps: 0, gives: 0 }
    }
}

impl Holdings for Probe<'_> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        self.game.level.held[key as usize] + self.facts.given(key, |fact| self.has >> fact & 1 == 1)
    }

    fn has_opened(&self, _: u32) -> bool {
        self.opens_all
    }
}

impl State for Probe<'_> {
    fn stand_in(&mut self, node: Node) {
        self.trail = (self.trail.1, node);
    }

    fn add_cost(&mut self, cost: u32) {
        self.steps += cost;
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        let is_guarded =
            self.game.level.items.get(pickup as usize).is_some_and(|it| it.need.is_some());
        self.gives |= self.facts.of(pickup).filter(|_| !is_guarded).map_or(0, |fact| 1 << fact);
        false
    }

    fn open(&mut self, _: u32, _: u32) {}

    fn flip(&mut self, _: KeyId) {}

    fn push(&mut self, _: Node, _: Node, _: bool) {}
}

impl<'a> Ways<'a> {
    /// `None` if more can be worse, or there are too many facts, locks, stops or ways.
    pub(super) fn new(
        game: &'a Game<'a>,
        facts: &'a Facts,
        roads: &Roads,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        if facts.count > 64 || !game.is_monotone() {
            return Ok(None);
        }
        let mut ways = Self {
            game,
            facts,
            locks: Vec::new(),
            edges: Lists::new(),
            stops: Vec::new(),
            from: Lists::new(),
        };
        for &start in &roads.starts {
            let mut probe = Probe::new(game, facts, 0, start);
            game.enter(&mut probe, start, &mut None);
            ways.stops.push((start, probe.gives));
        }
        if !ways.lay_edges(roads, meter)? {
            return Ok(None);
        }
        let all = (0..roads.spots() as Spot).flat_map(|spot| ways.edges.of(spot));
        for stop in all.filter(|it| it.gives != 0).map(|it| (it.to, it.gives)) {
            if ways.stops.len() <= MOST_STOPS && !ways.stops.contains(&stop) {
                ways.stops.push(stop);
            }
        }
        Ok((ways.stops.len() <= MOST_STOPS && ways.find_ways(meter)?).then_some(ways))
    }

    /// The locks that these facts open.
    #[inline]
    pub(super) fn open(&self, has: u64) -> u64 {
        let is_open = |(lock, openers): &(Lock, Option<u64>)| {
            openers.map_or_else(|| self.opens(*lock, has), |it| it & has != 0)
        };
        self.locks.iter().rfold(0, |open, lock| open << 1 | u64::from(is_open(lock)))
    }

    fn opens(&self, lock: Lock, has: u64) -> bool {
        let player = Probe::new(self.game, self.facts, has, 0);
        match lock {
            Lock::Door(door) => doors::access(self.game.level, door, &player) != Access::Locked,
            Lock::Need(need) => self.game.holds(need, &player, 0),
        }
    }

    /// The facts that each open the lock, if it is shut without them.
    fn openers(&self, lock: Lock) -> Option<u64> {
        let each = (0..self.facts.count).map(|it| 1 << it).filter(|&it| self.opens(lock, it));
        Some(each.sum::<u64>()).filter(|&openers| !self.opens(lock, !openers))
    }

    /// Says whether the locks fit in a word.
    fn lay_edges(&mut self, roads: &Roads, meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        let (game, level, facts, mut numbers) =
            (self.game, self.game.level, self.facts, HashMap::new());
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
        let mut edges = Vec::new();
        for spot in 0..roads.spots() as Spot {
            let node = roads.node(spot);
            for &road in roads.roads.of(spot) {
                let mut edge =
                    Edge { to: road.to, steps: road.steps, locks: 0, gives: 0, road: Some(road) };
                if let Some(link) = road.link {
                    let mut probe =
                        Probe { opens_all: true, ..Probe::new(game, facts, u64::MAX, node) };
                    let Some(action @ Move::Go(_)) = game.option(&probe, node, link) else {
                        continue;
                    };
                    game.make(&mut probe, node, action, &mut None);
                    let (next, kind) = game.graph.links.of(node)[link as usize];
                    let need = if let Link::Portal(it) | Link::OneWayPortal(it) = kind {
                        level.portals[it as usize].need
                    } else {
                        None
                    };
                    let locks = game.graph.door(next).map_or(0, |it| bit(Lock::Door(it)))
                        | need.map_or(0, |it| bit(Lock::Need(it)));
                    edge = Edge {
                        to: roads.landing(game, (node, link), probe.trail),
                        steps: probe.steps,
                        locks,
                        gives: probe.gives,
                        ..edge
                    };
                }
                edges.push(edge);
            }
            for &pickup in if game.terrain.has(node, Mechanic::ConditionalItems) {
                game.graph.items.of(node)
            } else {
                &[]
            } {
                let exit = level.items[pickup as usize].need.zip(facts.of(pickup));
                edges.extend(exit.map(|(need, fact)| Edge {
                    to: spot,
                    steps: 0,
                    locks: bit(Lock::Need(need)),
                    gives: 1 << fact,
                    road: None,
                }));
            }
            meter.claim(size_of::<Edge>() * edges.len())?;
            meter.tick(32 * edges.len())?;
            self.edges.push(edges.drain(..));
        }
        self.locks = self.locks.iter().take(65).map(|it| (it.0, self.openers(it.0))).collect();
        Ok(self.locks.len() <= 64)
    }

    /// Dijkstra's search from each stop, with a label for each set of locks. Says whether they stayed few.
    fn find_ways(&mut self, meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
        let (always, ever) = (self.open(0), self.open(u64::MAX));
        let numbers: HashMap<(Spot, u64), u8> =
            self.stops.iter().copied().zip(0..=u8::MAX).collect();
        // By spot, the last of its labels, each of which has its locks and the one before.
        let (mut lasts, mut labels) =
            (vec![None; self.edges.len()], Vec::<(u64, Option<u32>)>::new());
        let (mut queue, mut found) = (BinaryHeap::new(), Vec::<Way>::new());
        for &(first, _) in &self.stops {
            lasts.fill(None);
            labels.clear();
            // What was given nearer than the label, and what was given just as near.
            queue.push(Reverse((0_u32, 0, first, 0, 0)));
            while let Some(Reverse((steps, locks, spot, mut behind, here))) = queue.pop() {
                while let Some(&Reverse((.., more, _))) =
                    queue.peek().filter(|it| (it.0.0, it.0.1, it.0.2) == (steps, locks, spot))
                {
                    behind |= more;
                    queue.pop();
                }
                let is_beaten = |labels: &[(u64, Option<u32>)], last: Option<u32>, locks: u64| {
                    std::iter::successors(last, |&it| labels[it as usize].1)
                        .any(|it| labels[it as usize].0 & !locks == 0)
                };
                if is_beaten(&labels, lasts[spot as usize], locks) {
                    continue;
                } else if labels.len() > MOST_WAYS_TO_A_SPOT * lasts.len() {
                    return Ok(false);
                }
                labels.push((locks, lasts[spot as usize].replace(labels.len() as u32)));
                meter.tick(64)?;
                for edge in self.edges.of(spot).iter().filter(|it| it.locks & !ever == 0) {
                    let (steps, locks) = (
                        steps.checked_add(edge.steps).ok_or(Exhausted::Memory)?,
                        locks | edge.locks & !always,
                    );
                    let (passes, here) = if edge.steps > 0 {
                        (behind | here, edge.gives)
                    } else {
                        (behind, here | edge.gives)
                    };
                    if edge.gives != 0 {
                        found.push(Way {
                            locks,
                            passes,
                            gives: edge.gives,
                            steps,
                            to: numbers[&(edge.to, edge.gives)],
                        });
                    }
                    if !is_beaten(&labels, lasts[edge.to as usize], locks) {
                        queue.push(Reverse((steps, locks, edge.to, passes, here)));
                    }
                }
            }
            // The labels are gone before the next stop, but must have fitted.
            meter.claim(32 * labels.len())?;
            meter.release(32 * labels.len());
            let kept = unbeaten(&mut found);
            meter.claim(size_of::<Way>() * kept.len())?;
            self.from.push(kept);
        }
        Ok(true)
    }

    /// Adds the deeds of a shortest way from `from` to a stop, for a player with these facts.
    pub(super) fn retrace(&self, from: Spot, stop: (Spot, u64), has: u64, deeds: &mut Vec<Deed>) {
        let open = self.open(has);
        let onward = |&(spot, last): &(Spot, Option<usize>)| {
            let edges = self
                .edges
                .of(spot)
                .iter()
                .enumerate()
                .filter(move |(_, it)| it.locks & !open == 0 && last.is_none());
            edges.flat_map(move |(index, it)| {
                let arrival = ((it.to, it.gives) == stop)
                    .then_some(((spot, Some(index)), u64::from(it.steps)));
                [((it.to, None), u64::from(it.steps))].into_iter().chain(arrival)
            })
        };
        let (line, _) = pathfinding::prelude::dijkstra(&(from, None), onward, |it| it.1.is_some())
            .expect("the search took this way");
        for pair in line.windows(2) {
            let edges = self.edges.of(pair[0].0);
            let usable = edges.iter().filter(|it| it.to == pair[1].0 && it.locks & !open == 0);
            let edge = pair[1].1.map(|it| &edges[it]).or_else(|| usable.min_by_key(|it| it.steps));
            deeds.extend(edge.and_then(|it| it.road).map(|road| (pair[0].0, Act::Take(road))));
        }
    }

    /// By fact, the stops that give it.
    pub(super) fn givers(&self) -> Vec<Vec<usize>> {
        let mut givers = vec![Vec::new(); self.facts.count];
        for (stop, &(_, gives)) in self.stops.iter().enumerate() {
            ones(gives).for_each(|fact| givers[fact].push(stop));
        }
        givers
    }
}

/// Takes from `found` the ways that no other to the same stop beats, shortest first.
fn unbeaten(found: &mut Vec<Way>) -> Vec<Way> {
    found.sort_unstable_by_key(|it| (it.to, it.steps, it.locks));
    let (mut kept, mut first) = (Vec::<Way>::new(), 0);
    for way in found.drain(..) {
        first = if kept.last().is_some_and(|it| it.to == way.to) { first } else { kept.len() };
        match kept[first..].iter_mut().find(|it| it.locks & !way.locks == 0) {
            Some(alike) if (alike.steps, alike.locks) == (way.steps, way.locks) => {
                alike.passes |= way.passes
            }
            Some(_) => {}
            None => kept.push(way),
        }
    }
    kept.sort_by_key(|it| it.steps);
    kept
}
