//! A state of play in the form that routes are searched and followed in.
//!
//! It differs from the state of `check`, which can take a detour for a key at no cost, and is laid
//! out to show which states dominate. Here every step counts, and states are only ever compared for
//! equality, so the layout makes as many of them equal as it can. A door that costs nothing, and
//! does no harm by being open, has no bit: it counts as open as soon as it could be opened. Keys
//! that are as good as each other share a flag.

use hashbrown::HashMap;

use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Game, KeysOnly, Mechanic, Move, Node, Pickup, State, StateView};
use crate::search::bits::{flip_bit, has_bit, set_bit};

use super::flags::{Flag, Flags};

/// Where each part of a state is kept: bits for flags, doors, toggles and pits, and then a word for
/// what has been paid of each key.
pub(super) struct Layout<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) flags: &'a Flags,
    doors: Vec<Option<usize>>,
    toggles: HashMap<KeyId, usize>,
    first_pit: usize,
    paid: Vec<Option<usize>>,
    pub(super) words: usize,
}

impl<'a> Layout<'a> {
    /// With `is_exact`, every door has a bit.
    pub(super) fn new(game: &'a Game<'a>, flags: &'a Flags, is_exact: bool) -> Self {
        let is_spent = |key: KeyId| game.is_spent[key as usize];
        let mut has_bit: Vec<bool> =
            game.level.doors.iter().map(|it| is_exact || it.keys().any(is_spent)).collect();
        for door in blocking_doors(game) {
            has_bit[door as usize] = true;
        }
        let mut bits = flags.count..;
        let doors =
            has_bit.into_iter().map(|has_bit| if has_bit { bits.next() } else { None }).collect();
        let toggles =
            game.terrain.toggles.iter().filter_map(|&key| Some((key, bits.next()?))).collect();
        let mut words = (bits.start + game.terrain.pits.len()).div_ceil(64)..;
        let paid = game
            .is_spent
            .iter()
            .map(|&is_spent| if is_spent { words.next() } else { None })
            .collect();
        Self { game, flags, doors, toggles, first_pit: bits.start, paid, words: words.start }
    }

    fn pit(&self, node: Node) -> Option<usize> {
        Some(self.first_pit + self.game.terrain.pits.binary_search(&node).ok()?)
    }
}

/// The doors that can stop a crate, a slide or a portal, so that it matters when they are opened.
pub(super) fn blocking_doors(game: &Game<'_>) -> impl Iterator<Item = u32> {
    let for_crates =
        (0..game.graph.outside()).filter(|&node| game.terrain.has(node, Mechanic::Crates));
    game.stopping_doors().chain(for_crates.filter_map(|node| game.graph.door(node)))
}

/// One effect of a move on a state.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    Step,
    Stand(Node),
    Take(Pickup),
    Push(Node),
}

pub(super) struct RouteState<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) words: Vec<u64>,
    /// Sorted.
    pub(super) crates: Vec<Node>,
    /// Where the players are whose turn it is not.
    pub(super) teammates: Vec<Node>,
    /// The node that the player stands in, and the one before.
    pub(super) node: Node,
    pub(super) previous: Node,
    pub(super) cost: u64,
    /// Whether anything but the place has changed.
    pub(super) is_changed: bool,
    pub(super) effects: Option<Vec<Effect>>,
}

impl<'a> RouteState<'a> {
    /// Before anyone has entered their start.
    pub(super) fn new(layout: &'a Layout<'a>) -> Self {
        let (words, crates) = (vec![0; layout.words], layout.game.terrain.crates.clone());
        Self {
            layout,
            words,
            crates,
            teammates: Vec::new(),
            node: 0,
            previous: 0,
            cost: 0,
            is_changed: false,
            effects: None,
        }
    }

    pub(super) fn has(&self, flag: Flag) -> bool {
        has_bit(&self.words, flag as usize)
    }

    pub(super) fn is_won(&self) -> bool {
        let Layout { game, flags, .. } = self.layout;
        game.is_won(flags.prizes_in(&self.words), self)
    }

    /// Makes a move that the player in `node` has. An exit under another may then work.
    #[inline]
    pub(super) fn make(&mut self, node: Node, action: Move) {
        let game = self.layout.game;
        (self.previous, self.node, self.cost) = (node, node, 0);
        game.make(self, node, action, &mut None);
        self.update_teammates();
    }

    /// Lets the teammates pick up what they stand on, if its condition holds now.
    #[inline]
    pub(super) fn update_teammates(&mut self) {
        let (game, mut before) = (self.layout.game, Vec::new());
        let (previous, own) = (self.previous, self.node);
        let is_guarded = |node: &Node| game.terrain.has(*node, Mechanic::ConditionalItems);
        // What one takes may meet the need of what another stands on.
        while self.teammates.iter().any(is_guarded) && before != self.words {
            before.clone_from(&self.words);
            let effects = self.effects.take();
            for teammate in 0..self.teammates.len() {
                let node = std::mem::replace(&mut self.teammates[teammate], own);
                game.enter(self, node, &mut None);
                self.teammates[teammate] = node;
            }
            game.enter(self, own, &mut None);
            (self.previous, self.node, self.effects) = (previous, own, effects);
        }
    }

    #[inline]
    fn record(&mut self, effect: Effect) {
        if let Some(effects) = &mut self.effects {
            effects.push(effect);
        }
    }
}

impl StateView for RouteState<'_> {
    fn held(&self, key: KeyId) -> u64 {
        let Layout { game, flags, paid, .. } = self.layout;
        game.level.held[key as usize] + flags.given(key, |it| self.has(it))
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
        self.layout.flags.of(pickup).is_some_and(|flag| !self.has(flag))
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
        self.teammates.contains(&node)
    }
}

impl State for RouteState<'_> {
    fn stand_in(&mut self, node: Node) {
        (self.previous, self.node) = (self.node, node);
        self.record(Effect::Stand(node));
    }

    fn add_cost(&mut self, cost: u64) {
        self.cost += cost;
        self.record(Effect::Step);
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        let Some(flag) = self.layout.flags.of(pickup).filter(|&it| !self.has(it)) else {
            return false;
        };
        set_bit(&mut self.words, flag as usize);
        self.record(Effect::Take(pickup));
        self.is_changed = true;
        true
    }

    fn open(&mut self, door: u32, payment: u32) {
        let Layout { game, doors, paid, .. } = self.layout;
        if let Some(bit) = doors[door as usize] {
            set_bit(&mut self.words, bit);
        }
        for price in game.prices(door, payment) {
            if let Some(word) = paid[price.key as usize] {
                self.words[word] += price.paid;
            }
        }
        self.is_changed = true;
    }

    fn flip(&mut self, toggle: KeyId) {
        flip_bit(&mut self.words, self.layout.toggles[&toggle]);
        self.is_changed = true;
    }

    fn push(&mut self, from: Node, to: Node, fills: bool) {
        self.crates.retain(|&it| it != from);
        match self.layout.pit(to) {
            Some(bit) if fills => set_bit(&mut self.words, bit),
            _ => self.crates.insert(self.crates.partition_point(|&it| it < to), to),
        }
        self.record(Effect::Push(from));
        self.is_changed = true;
    }
}
