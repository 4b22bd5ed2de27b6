//! The states of any level. A move is an *errand*: a shortest walk, and one thing that changes something.
//!
//! Walking changes nothing, so it can be put off until just before the next change, and a state need
//! only be kept after one. That holds for a team too, in a lock-and-key graph. Otherwise one player may
//! have to be through a door before another leaves its plate, so every move is a state.
//!
//! A door that takes just the keys that it needs is opened only by a player who goes straight in.
//! Paying earlier can only leave them with less.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::play::mechanics::doors;
use crate::play::{Holdings, Link, Move, Node, Property};
use crate::route::bounds::{Crates, Spanning};
use crate::route::facts::Order;
use crate::route::follow::{Act, Deed};
use crate::route::roads::{Road, Roads, Spot};
use crate::route::standing::{Layout, Standing, obstacles};
use crate::search::meter::{Exhausted, Meter};

use super::Space;

/// Is shown a next state, its steps, the walks, and the deeds that end the errand. Says how far
/// walks are still of interest.
trait Found: FnMut(&[u64], u64, &Walks, &[Deed]) -> u64 {}

impl<F: FnMut(&[u64], u64, &Walks, &[Deed]) -> u64> Found for F {}

const NO_CRATE: u32 = u32::MAX;
const FAR: u64 = u64::MAX;

pub(in crate::route) struct Errands<'a> {
    roads: &'a Roads,
    /// By spot, whether only a crate can make stepping there more than a step.
    is_plain: Vec<bool>,
    /// By door, whether it is opened only to go in.
    is_paid_on_entry: Vec<bool>,
    keeps_every_move: bool,
    spanning: Spanning,
    crates: Crates<'a>,
    /// The state at hand, with its players sorted, and the copy that moves are tried on.
    players: Vec<Spot>,
    state: Standing<'a>,
    trial: Standing<'a>,
    walks: Walks,
    horizon: u64,
    next: Vec<u64>,
}

/// Dijkstra's search over spots. Single steps come in order, and need no heap.
#[derive(Default)]
struct Walks {
    steps: Vec<u64>,
    came: Vec<Deed>,
    touched: Vec<Spot>,
    near: VecDeque<(u64, Spot)>,
    far: BinaryHeap<Reverse<(u64, Spot)>>,
}

impl Walks {
    #[inline]
    fn reach(&mut self, spot: Spot, (before, more): (u64, u32), deed: Deed) {
        let (steps, known) = (before + u64::from(more), &mut self.steps[spot as usize]);
        if steps < *known {
            self.touched.extend((*known == FAR).then_some(spot));
            (*known, self.came[spot as usize]) = (steps, deed);
            if more == 1 {
                self.near.push_back((steps, spot))
            } else {
                self.far.push(Reverse((steps, spot)))
            }
        }
    }

    #[inline]
    fn next(&mut self) -> Option<(u64, Spot)> {
        loop {
            let is_far = self
                .far
                .peek()
                .is_some_and(|far| self.near.front().is_none_or(|near| far.0 < *near));
            let (steps, spot) = if is_far { self.far.pop()?.0 } else { self.near.pop_front()? };
            if steps == self.steps[spot as usize] {
                return Some((steps, spot));
            }
        }
    }
}

impl<'a> Errands<'a> {
    pub(in crate::route) fn new(
        layout: &'a Layout<'a>,
        roads: &'a Roads,
        order: &Order,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let (game, spots) = (layout.game, roads.spots());
        let is_plain = |node: Node| {
            game.graph.door(node).is_none()
                && game.terrain.at(node).are(Property::Passable)
                && game.pickups_in(node).all(|it| layout.facts.of(it).is_none())
        };
        let by_node: Vec<bool> = (0..game.graph.nodes() as Node).map(is_plain).collect();
        let is_harmless = |key: u32| game.affects_moves.get(key as usize) != Some(&true);
        let prices = game.level.doors.iter().map(doors::price);
        let mut is_paid_on_entry: Vec<bool> = prices
            .map(|price| price.is_some_and(|it| it.paid == it.needed && is_harmless(it.key)))
            .collect();
        obstacles(game).for_each(|door| is_paid_on_entry[door as usize] = false);
        Ok(Self {
            roads,
            is_plain: (0..spots as Spot).map(|spot| by_node[roads.node(spot) as usize]).collect(),
            is_paid_on_entry,
            keeps_every_move: roads.starts.len() > 1 && !game.is_lock_and_key(),
            spanning: Spanning::over_roads(layout, roads, order, meter)?,
            crates: Crates::new(game, meter)?,
            players: Vec::new(),
            state: Standing::new(layout),
            trial: Standing::new(layout),
            walks: Walks {
                steps: vec![FAR; spots],
                came: vec![(0, Act::Make(Move::Flip(0))); spots],
                ..Walks::default()
            },
            horizon: FAR,
            next: Vec::new(),
        })
    }

    /// A state's words are its standing's, and then its players and crates, two to a word.
    fn unpack(&mut self, state: &[u64]) {
        let (words, rest) = state.split_at(self.state.words.len());
        let mut halves = rest.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        self.state.words.copy_from_slice(words);
        self.players.clear();
        self.players.extend(halves.by_ref().take(self.roads.starts.len()));
        self.state.crates.clear();
        self.state.crates.extend(halves.take_while(|&it| it != NO_CRATE));
    }

    /// The trial's state, with this player on `spot`.
    fn pack(&mut self, player: usize, spot: Spot) {
        let mut players = [0; crate::route::MAX_PLAYERS];
        let players = &mut players[..self.players.len()];
        players.copy_from_slice(&self.players);
        players[player] = spot;
        players.sort_unstable();
        let pairs = (players.len() + self.trial.layout.game.terrain.crates.len()).div_ceil(2);
        let mut halves = players.iter().chain(&self.trial.crates).copied();
        let mut half = || u64::from(halves.next().unwrap_or(NO_CRATE));
        self.next.clone_from(&self.trial.words);
        self.next.extend((0..pairs).map(|_| half() | half() << 32));
    }

    fn reset_trial(&mut self) {
        self.trial.words.copy_from_slice(&self.state.words);
        self.trial.crates.clone_from(&self.state.crates);
        self.trial.is_changed = false;
    }

    fn explore(&mut self, state: &[u64], found: &mut impl Found) -> usize {
        let (game, roads, mut work) = (self.state.layout.game, self.roads, 0);
        self.horizon = FAR;
        self.unpack(state);
        self.reset_trial();
        for player in 0..self.players.len() {
            let first = self.players[player];
            if self.players[..player].contains(&first) {
                continue;
            }
            self.state.mates.clear();
            self.state.mates.extend(self.players.iter().map(|&it| roads.node(it)));
            self.state.mates.remove(player);
            self.trial.mates.clone_from(&self.state.mates);
            self.walks.reach(first, (0, 0), (first, Act::Make(Move::Flip(0))));
            while let Some((steps, spot)) = self.walks.next().filter(|it| it.0 < self.horizon) {
                let node = roads.node(spot);
                let is_free = game.terrain.at(node).are(Property::FreeToLeave);
                for &road in roads.roads.of(spot) {
                    let is_plain = road.link.is_none()
                        || is_free
                            && self.is_plain[road.to as usize]
                            && road.steps == 1
                            && !self.state.has_crate(road.to);
                    if is_plain && !self.keeps_every_move {
                        self.walks.reach(road.to, (steps, road.steps), (spot, Act::Take(road)));
                    } else {
                        self.take(player, (steps, spot), road, found);
                    }
                }
                for flip in game.flips(node) {
                    self.trial.make(node, flip);
                    self.finish(player, spot, steps, &[(spot, Act::Make(flip))], found);
                }
                work += 8 * roads.roads.of(spot).len();
            }
            self.walks.near.clear();
            self.walks.far.clear();
            self.walks.touched.drain(..).for_each(|spot| self.walks.steps[spot as usize] = FAR);
        }
        work
    }

    /// Tries all that can be done about a road.
    fn take(
        &mut self,
        player: usize,
        (steps, spot): (u64, Spot),
        road: Road,
        found: &mut impl Found,
    ) {
        let (game, node, deed) =
            (self.state.layout.game, self.roads.node(spot), (spot, Act::Take(road)));
        let Some(link) = road.link else {
            return self.finish(player, road.to, steps + u64::from(road.steps), &[deed], found);
        };
        let go = |errands: &mut Self| {
            errands.trial.make(node, Move::Go(link));
            (errands.roads.landing(game, (node, link), errands.trial.trail), errands.trial.steps)
        };
        match game.option(&self.state, node, link) {
            Some(opening @ Move::Open(door, _)) => {
                let is_barred =
                    matches!(game.graph.links.of(node)[link as usize].1, Link::Barred(_));
                for opening in game.variants(&self.state, opening).collect::<Vec<_>>() {
                    self.trial.make(node, opening);
                    let deeds = [(spot, Act::Make(opening)), deed];
                    if !self.is_paid_on_entry[door as usize] || self.keeps_every_move {
                        self.finish(player, spot, steps, &deeds[..1], found);
                    } else if !is_barred && game.option(&self.trial, node, link).is_some() {
                        let (end, more) = go(self);
                        self.finish(player, end, steps + u64::from(more), &deeds, found);
                    } else {
                        self.reset_trial();
                    }
                }
            }
            Some(_) => match go(self) {
                (end, more) if self.trial.is_changed || self.keeps_every_move => {
                    self.finish(player, end, steps + u64::from(more), &[deed], found)
                }
                (end, more) => self.walks.reach(end, (steps, more), deed),
            },
            None => {}
        }
    }

    fn finish(
        &mut self,
        player: usize,
        end: Spot,
        steps: u64,
        deeds: &[Deed],
        found: &mut impl Found,
    ) {
        self.pack(player, end);
        self.horizon = found(&self.next, steps, &self.walks, deeds);
        self.reset_trial();
    }
}

impl Space for Errands<'_> {
    fn start(&mut self) -> Vec<u64> {
        self.players.clone_from(&self.roads.starts);
        self.trial = Standing::new(self.state.layout);
        for (player, &start) in self.roads.starts.iter().enumerate() {
            self.trial.mates.clone_from(&self.players);
            self.trial.mates.remove(player);
            self.state.layout.game.enter(&mut self.trial, start, &mut None);
        }
        self.trial.wake_mates();
        self.pack(0, self.players[0]);
        self.next.clone()
    }

    fn is_won(&mut self, state: &[u64]) -> bool {
        self.unpack(state);
        self.state.is_won()
    }

    fn bound(&mut self, state: &[u64]) -> Option<u64> {
        self.unpack(state);
        let walking = self.spanning.bound(&self.players, |fact| self.state.has(fact))?;
        let lone = Some(self.players[0]).filter(|_| self.players.len() == 1);
        let at = lone.and_then(|spot| self.roads.cell(self.state.layout.game, spot));
        Some(walking.max(self.crates.bound(&self.state.crates, at)?))
    }

    fn expand(&mut self, state: &[u64], most: usize, nexts: &mut Vec<u64>) -> usize {
        let end = nexts.len() + most * (state.len() + 1);
        self.explore(state, &mut |next: &[u64], steps, _: &Walks, _: &[Deed]| {
            nexts.extend_from_slice(next);
            nexts.push(steps);
            if nexts.len() < end { FAR } else { 0 }
        })
    }

    fn retrace(&mut self, from: &[u64], to: &[u64], deeds: &mut Vec<Deed>) {
        let (mut fewest, first) = (FAR, deeds.len());
        self.explore(from, &mut |next: &[u64], steps, walks: &Walks, last: &[Deed]| {
            if next == to && steps < fewest {
                let before =
                    |&(spot, _): &Deed| Some(walks.came[spot as usize]).filter(|it| it.0 != spot);
                deeds.truncate(first);
                deeds.extend(std::iter::successors(before(&last[0]), before));
                deeds[first..].reverse();
                deeds.extend(last);
                fewest = steps;
            }
            fewest
        });
    }
}
