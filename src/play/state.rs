//! What a state of play must remember, and the plainest way to do it.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use crate::level::KeyId;

use super::{Game, Log, Move, Node, Pickup};

/// What decides which moves a player has. A lock-and-key graph needs only the first two.
pub(crate) trait StateView {
    fn held(&self, key: KeyId) -> u64;

    /// Whether the player has unlocked the door of this number.
    fn has_opened(&self, door: u32) -> bool;

    /// Whether stepping on the pickup would add it to these holdings.
    fn lacks(&self, _: Pickup) -> bool {
        false
    }

    fn is_on(&self, _toggle: KeyId) -> bool {
        false
    }

    fn has_crate(&self, _: Node) -> bool {
        false
    }

    fn is_filled(&self, _pit: Node) -> bool {
        false
    }

    /// Whether another player of a team stands there.
    fn has_teammate(&self, _: Node) -> bool {
        false
    }

    /// Whether the state does not say what is on this cell, so that a plate or a pit there is as the
    /// player would like it.
    fn is_unknown(&self, _: Node) -> bool {
        false
    }
}

/// A player who holds so many of each key, and has changed nothing on the map.
pub(crate) struct KeysOnly<F>(pub(crate) F);

impl<F: Fn(KeyId) -> u64> StateView for KeysOnly<F> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        (self.0)(key)
    }

    fn has_opened(&self, _: u32) -> bool {
        false
    }
}

/// What a player holds, and their place, which [`Game::make`] changes.
pub(crate) trait State: StateView {
    fn stand_in(&mut self, node: Node);

    /// The player is about to take a link that has this cost, which is not 0.
    fn add_cost(&mut self, _cost: u64) {}

    /// Says whether that is news.
    fn take(&mut self, pickup: Pickup) -> bool;

    fn open(&mut self, door: u32, payment: u32);

    fn flip(&mut self, toggle: KeyId);

    /// Moves a crate, which is gone if it `fills` a pit.
    fn push(&mut self, from: Node, to: Node, fills: bool);
}

/// Everything written out, for one play at a time.
#[derive(Clone)]
pub(super) struct PlainState<'a> {
    game: &'a Game<'a>,
    pub(super) node: Node,
    /// The same, or the node before if that is the sink.
    pub(super) last_place: Node,
    /// In the order in which they were taken.
    pub(super) taken: Vec<Pickup>,
    /// Where all the players of a team are, if that is known.
    pub(super) team: Vec<Node>,
    is_taken: Vec<bool>,
    is_opened: Vec<bool>,
    held: Vec<u64>,
    is_on: Vec<bool>,
    crates: HashSet<Node>,
    filled: HashSet<Node>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(Node, Vec<bool>, Vec<u64>, BTreeSet<Node>, BTreeSet<Node>);

impl<'a> PlainState<'a> {
    /// Before the player has entered the start.
    pub(super) fn new(game: &'a Game<'a>) -> Self {
        Self {
            game,
            node: game.graph.start,
            last_place: game.graph.start,
            taken: Vec::new(),
            team: Vec::new(),
            is_taken: vec![false; game.pickups],
            is_opened: vec![false; game.level.doors.len()],
            held: game.level.held.clone(),
            is_on: vec![false; game.level.held.len()],
            crates: game.terrain.crates.iter().copied().collect(),
            filled: HashSet::new(),
        }
    }

    /// Whether a forced move that never ends has the player.
    pub(super) fn is_held(&self) -> bool {
        Some(self.node) == self.game.graph.sink
    }

    pub(super) fn is_won(&self) -> bool {
        let game = self.game;
        let prizes =
            (0..game.pickups as Pickup).filter(|&it| self.has_taken(it) && game.is_prize(it));
        game.is_won(prizes.count(), self)
    }

    /// Equal just for states that allow the same plays.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let [crates, filled] =
            [&self.crates, &self.filled].map(|it| BTreeSet::from_iter(it.iter().copied()));
        let flags = [&self.is_taken[..], &self.is_opened, &self.is_on].concat();
        Fingerprint(self.node, flags, self.held.clone(), crates, filled)
    }

    pub(super) fn has_taken(&self, pickup: Pickup) -> bool {
        self.is_taken[pickup as usize]
    }
}

impl StateView for PlainState<'_> {
    fn held(&self, key: KeyId) -> u64 {
        self.held[key as usize]
    }

    fn has_opened(&self, door: u32) -> bool {
        self.is_opened[door as usize]
    }

    fn lacks(&self, pickup: Pickup) -> bool {
        !self.has_taken(pickup)
    }

    fn is_on(&self, toggle: KeyId) -> bool {
        self.is_on[toggle as usize]
    }

    fn has_crate(&self, node: Node) -> bool {
        self.crates.contains(&node)
    }

    fn is_filled(&self, pit: Node) -> bool {
        self.filled.contains(&pit)
    }

    fn has_teammate(&self, node: Node) -> bool {
        self.team.iter().skip(1).any(|&it| it == node)
    }
}

impl State for PlainState<'_> {
    fn stand_in(&mut self, node: Node) {
        self.node = node;
        if Some(node) != self.game.graph.sink {
            self.last_place = node;
        }
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        let is_new = !std::mem::replace(&mut self.is_taken[pickup as usize], true);
        if is_new {
            self.taken.push(pickup);
            if let Some((key, amount)) = self.game.key_given(pickup) {
                self.held[key as usize] += amount;
            }
        }
        is_new
    }

    fn open(&mut self, door: u32, payment: u32) {
        self.is_opened[door as usize] = true;
        for price in self.game.prices(door, payment) {
            self.held[price.key as usize] -= price.paid;
        }
    }

    fn flip(&mut self, toggle: KeyId) {
        self.is_on[toggle as usize] ^= true;
    }

    fn push(&mut self, from: Node, to: Node, fills: bool) {
        self.crates.remove(&from);
        (if fills { &mut self.filled } else { &mut self.crates }).insert(to);
    }
}

/// Tries a move on a state, and notes what it would do. Past the first change to anything but the
/// place, what follows may be otherwise.
pub(crate) struct Trial<'s, S> {
    state: &'s S,
    pub(crate) end: Node,
    /// How many it passes.
    pub(crate) cells: usize,
    /// All that is stepped on, even if it has been taken.
    pub(crate) pickups: Vec<Pickup>,
    /// Whether it opens, flips or pushes.
    pub(crate) changes_things: bool,
}

impl<'s, S: StateView> Trial<'s, S> {
    pub(crate) fn of(
        game: &Game<'_>,
        state: &'s S,
        node: Node,
        action: Move,
        log: &mut Log<'_>,
    ) -> Self {
        let mut trial =
            Self { state, end: node, cells: 0, pickups: Vec::new(), changes_things: false };
        game.make(&mut trial, node, action, log);
        trial
    }
}

impl<S: StateView> StateView for Trial<'_, S> {
    fn held(&self, key: KeyId) -> u64 {
        self.state.held(key)
    }

    fn has_opened(&self, door: u32) -> bool {
        self.state.has_opened(door)
    }

    fn is_on(&self, toggle: KeyId) -> bool {
        self.state.is_on(toggle)
    }

    fn has_crate(&self, node: Node) -> bool {
        self.state.has_crate(node)
    }

    fn is_filled(&self, pit: Node) -> bool {
        self.state.is_filled(pit)
    }

    fn is_unknown(&self, node: Node) -> bool {
        self.state.is_unknown(node)
    }
}

impl<S: StateView> State for Trial<'_, S> {
    fn stand_in(&mut self, node: Node) {
        (self.end, self.cells) = (node, self.cells + 1);
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        self.pickups.push(pickup);
        false
    }

    fn open(&mut self, _: u32, _: u32) {
        self.changes_things = true;
    }

    fn flip(&mut self, _: KeyId) {
        self.changes_things = true;
    }

    fn push(&mut self, _: Node, _: Node, _: bool) {
        self.changes_things = true;
    }
}
