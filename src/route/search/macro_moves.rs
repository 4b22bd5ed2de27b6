//! The state space of any level. Each of its moves is a macro move: a shortest walk, and then one
//! action that changes something.
//!
//! Walking changes nothing but the place, so any route can be rearranged to walk only just before a
//! change, and by a shortest way. A state therefore need only be kept after a change. That holds
//! for a team too, in a lock-and-key graph. Otherwise one player may have to be through a door
//! before another leaves its plate, so every move is a state.
//!
//! Every move is also a state where many things give few flags. A walk would then look at the whole level
//! for each of them, where the search can go straight for the goal.
//!
//! A door that takes just the keys that it needs is opened only by a player who goes straight in.
//! Paying earlier could only leave them with less.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::play::mechanics::doors;
use crate::play::{Link, Move, Node, Property, StateView};
use crate::route::bounds::{Crates, Landmarks, Spanning};
use crate::route::costs::Units;
use crate::route::follow::Transition;
use crate::route::network::{Edge, Network, Vertex};
use crate::route::state::{Layout, RouteState, blocking_doors};
use crate::search::meter::{Exhausted, Meter};

use super::dead_ends::DeadEnds;
use super::space::{MAX_PLAYERS, MOST_COST, StateSpace};

/// Is shown a next state, its cost, the walks, and the transitions that end the macro move. Says how far
/// walks are still of interest.
trait Visitor: FnMut(&[u64], u64, &Walks, &[Transition]) -> u64 {}

impl<F: FnMut(&[u64], u64, &Walks, &[Transition]) -> u64> Visitor for F {}

const FEW_FLAGS: usize = 12;
const MANY_THINGS: usize = 1024;
const NO_CRATE: u32 = u32::MAX;
const FAR: u64 = u64::MAX;

pub(in crate::route) struct MacroMoves<'a> {
    network: &'a Network,
    /// By vertex, whether only a crate can make stepping there more than a step.
    is_plain: Vec<bool>,
    /// By door, whether it is opened only to go in.
    is_paid_on_entry: Vec<bool>,
    keeps_every_move: bool,
    dead_ends: Option<DeadEnds>,
    spanning: Spanning,
    crates: Crates<'a>,
    cheapest_step: u64,
    /// The state at hand, with its players sorted, and the copy that moves are tried on.
    players: Vec<Vertex>,
    state: RouteState<'a>,
    trial: RouteState<'a>,
    walks: Walks,
    /// Walks of this cost are of no more interest.
    horizon: u64,
    next: Vec<u64>,
}

/// Dijkstra's search over vertices. Steps that cost 1 come in order, and need no heap.
#[derive(Default)]
struct Walks {
    cost: Vec<u64>,
    came: Vec<Transition>,
    touched: Vec<Vertex>,
    near: VecDeque<(u64, Vertex)>,
    far: BinaryHeap<Reverse<(u64, Vertex)>>,
}

impl Walks {
    #[inline]
    fn reach(&mut self, vertex: Vertex, (before, more): (u64, u64), transition: Transition) {
        let (cost, known) = (before + more, &mut self.cost[vertex as usize]);
        if cost < *known {
            if *known == FAR {
                self.touched.push(vertex);
            }
            (*known, self.came[vertex as usize]) = (cost, transition);
            if more == 1 {
                self.near.push_back((cost, vertex))
            } else {
                self.far.push(Reverse((cost, vertex)))
            }
        }
    }

    #[inline]
    fn next(&mut self) -> Option<(u64, Vertex)> {
        loop {
            let is_far = self
                .far
                .peek()
                .is_some_and(|Reverse(far)| self.near.front().is_none_or(|near| far < near));
            let Reverse((cost, vertex)) =
                if is_far { self.far.pop()? } else { Reverse(self.near.pop_front()?) };
            if cost == self.cost[vertex as usize] {
                return Some((cost, vertex));
            }
        }
    }
}

impl<'a> MacroMoves<'a> {
    pub(in crate::route) fn new(
        layout: &'a Layout<'a>,
        network: &'a Network,
        landmarks: &Landmarks,
        units: Units,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let (game, vertices) = (layout.game, network.vertices());
        let is_plain = |node: Node| {
            game.graph.door(node).is_none()
                && game.terrain.at(node).are(Property::Passable)
                && game.pickups_in(node).all(|it| layout.flags.of(it).is_none())
        };
        let by_node: Vec<bool> = (0..game.graph.nodes() as Node).map(is_plain).collect();
        let is_harmless = |key: u32| game.affects_moves.get(key as usize) != Some(&true);
        let prices = game.level.doors.iter().map(doors::price);
        let mut is_paid_on_entry: Vec<bool> = prices
            .map(|price| price.is_some_and(|it| it.paid == it.needed && is_harmless(it.key)))
            .collect();
        for door in blocking_doors(game) {
            is_paid_on_entry[door as usize] = false;
        }
        // It may pay to open a door just to cut its corner.
        if game.level.is_octile {
            is_paid_on_entry.fill(false);
        }
        let is_plain: Vec<bool> =
            (0..vertices as Vertex).map(|it| by_node[network.node(it) as usize]).collect();
        let things = is_plain.iter().filter(|&&it| !it).count();
        let is_crowded = layout.flags.count <= FEW_FLAGS
            && things > MANY_THINGS
            && game.terrain.crates.is_empty();
        Ok(Self {
            network,
            dead_ends: DeadEnds::new(game, network, &is_plain, meter)?,
            is_plain,
            is_paid_on_entry,
            keeps_every_move: is_crowded || network.starts.len() > 1 && !game.is_lock_and_key(),
            spanning: Spanning::over_network(layout, network, landmarks, meter)?,
            crates: Crates::new(game, meter)?,
            cheapest_step: units.cheapest,
            players: Vec::new(),
            state: RouteState::new(layout),
            trial: RouteState::new(layout),
            walks: Walks {
                cost: vec![FAR; vertices],
                came: vec![Transition::in_place(0, Move::Flip(0)); vertices],
                ..Walks::default()
            },
            horizon: FAR,
            next: Vec::new(),
        })
    }

    /// A state's words are those of its [`Layout`], and then its players and crates, two to a word.
    fn unpack(&mut self, state: &[u64]) {
        let (words, rest) = state.split_at(self.state.words.len());
        let mut halves = rest.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        self.state.words.copy_from_slice(words);
        self.players.clear();
        self.players.extend(halves.by_ref().take(self.network.starts.len()));
        self.state.crates.clear();
        self.state.crates.extend(halves.take_while(|&it| it != NO_CRATE));
    }

    /// The trial's state, with this player on `vertex`.
    fn pack(&mut self, player: usize, vertex: Vertex) {
        let mut players = [0; MAX_PLAYERS];
        let players = &mut players[..self.players.len()];
        players.copy_from_slice(&self.players);
        players[player] = vertex;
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

    fn explore(
        &mut self,
        state: &[u64],
        meter: &mut Meter<'_>,
        visit: &mut impl Visitor,
    ) -> Result<usize, Exhausted> {
        let (game, network, mut work) = (self.state.layout.game, self.network, 0);
        self.horizon = FAR;
        self.unpack(state);
        self.reset_trial();
        let mut polled = Ok(());
        for player in 0..self.players.len() {
            let first = self.players[player];
            if self.players[..player].contains(&first) {
                continue;
            }
            self.state.teammates.clear();
            self.state.teammates.extend(self.players.iter().map(|&it| network.node(it)));
            self.state.teammates.remove(player);
            self.trial.teammates.clone_from(&self.state.teammates);
            self.walks.reach(first, (0, 0), Transition::in_place(first, Move::Flip(0)));
            while let Some((cost, vertex)) = self.walks.next()
                && cost < self.horizon
                && polled.is_ok()
            {
                let node = network.node(vertex);
                let is_free = game.terrain.at(node).are(Property::FreeToLeave);
                for &edge in network.edges.of(vertex) {
                    let is_plain = edge.link().is_none_or(|link| {
                        is_free
                            && self.is_plain[edge.to as usize]
                            && edge.cost > 0
                            && !self.state.has_crate(edge.to)
                            && (!game.level.is_octile || self.has_plain_corners(node, link))
                    });
                    if self
                        .dead_ends
                        .as_ref()
                        .is_some_and(|it| it.is_empty(vertex, edge.to, &self.state.crates))
                    {
                        continue;
                    } else if is_plain && !self.keeps_every_move {
                        self.walks.reach(
                            edge.to,
                            (cost, edge.cost),
                            Transition::along(vertex, edge),
                        );
                    } else {
                        self.take(player, (cost, vertex), edge, visit);
                        polled = polled.and(meter.poll());
                    }
                }
                for flip in game.flips(node) {
                    self.trial.make(node, flip);
                    self.finish(player, vertex, cost, &[Transition::in_place(vertex, flip)], visit);
                }
                work += 8 * network.edges.of(vertex).len();
            }
            self.walks.near.clear();
            self.walks.far.clear();
            for vertex in self.walks.touched.drain(..) {
                self.walks.cost[vertex as usize] = FAR;
            }
        }
        polled.map(|()| work)
    }

    fn has_plain_corners(&self, node: Node, link: u32) -> bool {
        let game = self.state.layout.game;
        let (_, link) = game.graph.links.of(node)[link as usize];
        let mut corners = game.corners(node, link).into_iter().flatten();
        corners.all(|it| self.is_plain[it as usize] && !self.state.has_crate(it))
    }

    /// Tries all that can be done about an edge.
    fn take(
        &mut self,
        player: usize,
        (cost, vertex): (u64, Vertex),
        edge: Edge,
        visit: &mut impl Visitor,
    ) {
        let (game, node, transition) =
            (self.state.layout.game, self.network.node(vertex), Transition::along(vertex, edge));
        let Some(link) = edge.link() else {
            return self.finish(player, edge.to, cost + edge.cost, &[transition], visit);
        };
        let go = |Self { trial, network, .. }: &mut Self| {
            trial.make(node, Move::Go(link));
            (network.landing(game, (node, link), (trial.previous, trial.node)), trial.cost)
        };
        match game.legal_move(&self.state, node, link) {
            Some(opening @ Move::Open(door, _)) => {
                let is_barred =
                    matches!(game.graph.links.of(node)[link as usize], (_, Link::Barred(_)));
                for opening in game.variants(&self.state, opening).collect::<Vec<_>>() {
                    self.trial.make(node, opening);
                    let transitions = [Transition::in_place(vertex, opening), transition];
                    if !self.is_paid_on_entry[door as usize] || self.keeps_every_move {
                        self.finish(player, vertex, cost, &transitions[..1], visit);
                    } else if !is_barred && game.legal_move(&self.trial, node, link).is_some() {
                        let (end, more) = go(self);
                        self.finish(player, end, cost + more, &transitions, visit);
                    } else {
                        self.reset_trial();
                    }
                }
            }
            Some(_) => match go(self) {
                (end, more) if self.trial.is_changed || self.keeps_every_move => {
                    self.finish(player, end, cost + more, &[transition], visit)
                }
                (end, more) => self.walks.reach(end, (cost, more), transition),
            },
            None => {}
        }
    }

    fn finish(
        &mut self,
        player: usize,
        end: Vertex,
        cost: u64,
        transitions: &[Transition],
        visit: &mut impl Visitor,
    ) {
        self.pack(player, end);
        self.horizon = visit(&self.next, cost, &self.walks, transitions);
        self.reset_trial();
    }
}

impl StateSpace for MacroMoves<'_> {
    fn start(&mut self) -> Vec<u64> {
        self.players.clone_from(&self.network.starts);
        self.trial = RouteState::new(self.state.layout);
        for (player, &start) in self.network.starts.iter().enumerate() {
            self.trial.teammates.clone_from(&self.players);
            self.trial.teammates.remove(player);
            self.state.layout.game.enter(&mut self.trial, start, &mut None);
        }
        self.trial.update_teammates();
        self.pack(0, self.players[0]);
        self.next.clone()
    }

    fn is_won(&mut self, state: &[u64]) -> bool {
        self.unpack(state);
        self.state.is_won()
    }

    fn bound(&mut self, state: &[u64]) -> Option<u64> {
        self.unpack(state);
        let walking = self.spanning.bound(&self.players, |flag| self.state.has(flag))?;
        let at = match self.players[..] {
            [lone] => self.network.cell(self.state.layout.game, lone),
            _ => None,
        };
        Some(
            walking.max(
                self.crates
                    .bound(&self.state.crates, at)?
                    .saturating_mul(self.cheapest_step)
                    .min(MOST_COST),
            ),
        )
    }

    fn expand(
        &mut self,
        state: &[u64],
        most: usize,
        nexts: &mut Vec<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<usize, Exhausted> {
        let end = nexts.len() + most * (state.len() + 1);
        self.explore(state, meter, &mut |next: &[u64], cost, _: &Walks, _: &[Transition]| {
            nexts.extend_from_slice(next);
            nexts.push(cost);
            if nexts.len() < end { FAR } else { 0 }
        })
    }

    fn retrace(&mut self, from: &[u64], to: &[u64], transitions: &mut Vec<Transition>) {
        let (mut fewest, first) = (FAR, transitions.len());
        let mut visit = |next: &[u64], cost, walks: &Walks, last: &[Transition]| {
            if next == to && cost < fewest {
                // The walk's first vertex comes from itself.
                let before = |transition: &Transition| {
                    let earlier = walks.came[transition.from as usize];
                    if earlier.from == transition.from { None } else { Some(earlier) }
                };
                transitions.truncate(first);
                transitions.extend(std::iter::successors(before(&last[0]), before));
                transitions[first..].reverse();
                transitions.extend(last);
                fewest = cost;
            }
            fewest
        };
        // The search has done this work before, within its budget.
        Meter::unlimited(|meter| self.explore(from, meter, &mut visit));
    }
}
