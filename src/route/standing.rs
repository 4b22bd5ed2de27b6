//! A state of play in the form that routes are searched and followed in.
//!
//! A door that costs nothing, and does no harm by being open, counts as open as soon as it could be
//! opened. Every other door has a bit.

use hashbrown::HashMap;

use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Game, Holdings, KeysOnly, Mechanic, Move, Node, Pickup, State};
use crate::search::bits::{flip_bit, has_bit, set_bit};

use super::facts::{Fact, Facts};

/// Where each part of a state is kept: bits for facts, doors, toggles and pits, and then a word for
/// what has been paid of each key.
pub(super) struct Layout<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) facts: &'a Facts,
    doors: Vec<Option<usize>>,
    toggles: HashMap<KeyId, usize>,
    first_pit: usize,
    paid: Vec<Option<usize>>,
    pub(super) words: usize,
}

impl<'a> Layout<'a> {
    /// With `is_exact`, every door has a bit.
    pub(super) fn new(game: &'a Game<'a>, facts: &'a Facts, is_exact: bool) -> Self {
        let is_spent = |key: KeyId| game.is_spent[key as usize];
        let mut has_bit: Vec<bool> =
            game.level.doors.iter().map(|it| is_exact || it.keys().any(is_spent)).collect();
        obstacles(game).for_each(|door| has_bit[door as usize] = true);
        let mut bits = facts.count..;
        let doors = has_bit.into_iter().map(|it| it.then(|| bits.next()).flatten()).collect();
        let toggles =
            game.terrain.toggles.iter().filter_map(|&key| Some((key, bits.next()?))).collect();
        let mut words = (bits.start + game.terrain.pits.len()).div_ceil(64)..;
        let paid = game.is_spent.iter().map(|it| it.then(|| words.next()).flatten()).collect();
        Self { game, facts, doors, toggles, first_pit: bits.start, paid, words: words.start }
    }

    fn pit(&self, node: Node) -> Option<usize> {
        Some(self.first_pit + self.game.terrain.pits.binary_search(&node).ok()?)
    }
}

/// The doors that can stop a crate, a slide or a portal, so that it matters when they are opened.
pub(super) fn obstacles(game: &Game<'_>) -> impl Iterator<Item = u32> {
    let for_crates =
        (0..game.graph.outside()).filter(|&node| game.terrain.has(node, Mechanic::Crates));
    game.stopping_doors().chain(for_crates.filter_map(|node| game.graph.door(node)))
}

/// What the rulebook has done to a state.
#[derive(Clone, Copy)]
pub(super) enum Note {
    Step,
    Stand(Node),
    Take(Pickup),
    Push(Node),
}

pub(super) struct Standing<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) words: Vec<u64>,
    /// Sorted.
    pub(super) crates: Vec<Node>,
    /// Where the players are whose turn it is not.
    pub(super) mates: Vec<Node>,
    /// The last two nodes stood in.
    pub(super) trail: (Node, Node),
    pub(super) steps: u32,
    /// Whether anything but the place has changed.
    pub(super) is_changed: bool,
    pub(super) notes: Option<Vec<Note>>,
}

impl<'a> Standing<'a> {
    /// Before anyone has entered their start.
    pub(super) fn new(layout: &'a Layout<'a>) -> Self {
        let (words, crates) = (vec![0; layout.words], layout.game.terrain.crates.clone());
        Self {
            layout,
            words,
            crates,
            mates: Vec::new(),
            trail: (0, 0),
            steps: 0,
            is_changed: false,
            notes: None,
        }
    }

    pub(super) fn has(&self, fact: Fact) -> bool {
        has_bit(&self.words, fact as usize)
    }

    pub(super) fn is_won(&self) -> bool {
        let Layout { game, facts, .. } = self.layout;
        game.is_won(facts.prizes_in(&self.words), self)
    }

    /// Makes a move that the player in `node` has. An exit under another may then work.
    #[inline]
    pub(super) fn make(&mut self, node: Node, action: Move) {
        let game = self.layout.game;
        (self.trail, self.steps) = ((node, node), 0);
        game.make(self, node, action, &mut None);
        self.wake_mates();
    }

    #[inline]
    pub(super) fn wake_mates(&mut self) {
        let (game, trail, mut before) = (self.layout.game, self.trail, Vec::new());
        let is_guarded = |node: &Node| game.terrain.has(*node, Mechanic::ConditionalItems);
        // What one takes may meet the need of what another stands on.
        while self.mates.iter().any(is_guarded) && before != self.words {
            before.clone_from(&self.words);
            let notes = self.notes.take();
            for mate in 0..self.mates.len() {
                let node = std::mem::replace(&mut self.mates[mate], trail.1);
                game.enter(self, node, &mut None);
                self.mates[mate] = node;
            }
            game.enter(self, trail.1, &mut None);
            (self.trail, self.notes) = (trail, notes);
        }
    }

    #[inline]
    fn note(&mut self, note: Note) {
        self.notes.iter_mut().for_each(|notes| notes.push(note));
    }
}

impl Holdings for Standing<'_> {
    fn held(&self, key: KeyId) -> u64 {
        let Layout { game, facts, paid, .. } = self.layout;
        game.level.held[key as usize] + facts.given(key, |it| self.has(it))
            - paid[key as usize].map_or(0, |it| self.words[it])
    }

    fn has_opened(&self, door: u32) -> bool {
        match self.layout.doors[door as usize] {
            Some(bit) => has_bit(&self.words, bit),
            None => {
                let keys = KeysOnly(|key| self.held(key));
                doors::access(self.layout.game.level, door, &keys) != Access::Locked
            }
        }
    }

    fn lacks(&self, pickup: Pickup) -> bool {
        self.layout.facts.of(pickup).is_some_and(|fact| !self.has(fact))
    }

    fn is_on(&self, toggle: KeyId) -> bool {
        self.layout.toggles.get(&toggle).is_some_and(|&bit| has_bit(&self.words, bit))
    }

    #[inline]
    fn has_crate(&self, node: Node) -> bool {
        self.crates.binary_search(&node).is_ok()
    }

    fn is_filled(&self, pit: Node) -> bool {
        self.layout.pit(pit).is_some_and(|bit| has_bit(&self.words, bit))
    }

    fn has_teammate(&self, node: Node) -> bool {
        self.mates.contains(&node)
    }
}

impl State for Standing<'_> {
    fn stand_in(&mut self, node: Node) {
        self.trail = (self.trail.1, node);
        self.note(Note::Stand(node));
    }

    fn add_cost(&mut self, cost: u32) {
        self.steps += cost;
        self.note(Note::Step);
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        let Some(fact) = self.layout.facts.of(pickup).filter(|&it| !self.has(it)) else {
            return false;
        };
        set_bit(&mut self.words, fact as usize);
        self.note(Note::Take(pickup));
        self.is_changed = true;
        true
    }

    fn open(&mut self, door: u32, way: u32) {
        let Layout { game, doors, paid, .. } = self.layout;
        doors[door as usize].into_iter().for_each(|bit| set_bit(&mut self.words, bit));
        for price in game.prices(door, way) {
            paid[price.key as usize].into_iter().for_each(|word| self.words[word] += price.paid);
        }
        self.is_changed = true;
    }

    fn flip(&mut self, toggle: KeyId) {
        flip_bit(&mut self.words, self.layout.toggles[&toggle]);
        self.is_changed = true;
    }

    fn push(&mut self, from: Node, to: Node, fills: bool) {
        self.crates.retain(|&it| it != from);
        match self.layout.pit(to).filter(|_| fills) {
            Some(bit) => set_bit(&mut self.words, bit),
            None => self.crates.insert(self.crates.partition_point(|&it| it < to), to),
        }
        self.note(Note::Push(from));
        self.is_changed = true;
    }
}
