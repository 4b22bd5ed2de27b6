//! A state of play as words, with what it holds worked out.

use std::rc::Rc;

use crate::grid::ones;
use crate::level::KeyId;
use crate::play::{Holdings, Log, Move, Node, Pickup, State};
use crate::search::state_sets::{flip_bit, has_bit, set_bit};

use super::layout::{Layout, Meaning, UNUSED};
use super::puzzles::Puzzles;

/// That a player has had at least `least` of a key, which they can only have taken from `among`.
///
/// Whichever they took, they get one more for each that is not among those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    pub(super) key: KeyId,
    pub(super) least: u64,
    /// Words of loot.
    pub(super) among: Vec<u64>,
}

#[derive(Clone)]
pub(super) struct Player<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) words: Vec<u64>,
    /// By key, how many have been had and how many paid.
    accounts: Vec<(u64, u64)>,
    /// Each with how many of its key it shows to have been had.
    facts: Vec<(Rc<Fact>, u64)>,
    prizes: usize,
    /// Counts the keys taken and the doors opened.
    pub(super) gains: usize,
    /// The only puzzle whose crates, pits and plates it keeps.
    focus: Option<(&'a Puzzles, u32)>,
    /// While it is watched: all that is stepped on, even if it has been taken.
    stepped_on: Option<Vec<Pickup>>,
}

impl<'a> Player<'a> {
    pub(super) fn start(layout: &'a Layout<'a>, log: &mut Log<'_>) -> Self {
        let mut words = vec![0; layout.words];
        layout.game.terrain.crates.iter().for_each(|&node| set_bit(&mut words, 64 + node as usize));
        let mut player = Self::of(layout, &words);
        layout.game.begin(&mut player, log);
        player
    }

    pub(super) fn of(layout: &'a Layout<'a>, words: &[u64]) -> Self {
        let mut player = Self {
            layout,
            words: Vec::new(),
            accounts: Vec::new(),
            facts: Vec::new(),
            prizes: 0,
            gains: 0,
            focus: None,
            stepped_on: None,
        };
        player.load(words);
        player
    }

    /// Keeps its facts and its focus.
    pub(super) fn load(&mut self, words: &[u64]) {
        let layout = self.layout;
        self.words.clear();
        self.words.extend_from_slice(words);
        self.accounts.clear();
        self.accounts.extend(layout.game.level.held.iter().map(|&held| (held, 0)));
        self.facts.iter_mut().for_each(|(fact, had)| *had = fact.least);
        self.prizes = 0;
        for (index, &word) in words.iter().enumerate().skip(layout.crates.end) {
            for bit in ones(word).map(|bit| 64 * index + bit) {
                match layout.meanings[bit] {
                    Meaning::Pickup(pickup) => self.count(pickup),
                    Meaning::Payment(door, way) => self.pay(door, way),
                    Meaning::Other => {}
                }
            }
        }
    }

    pub(super) fn knowing(mut self, facts: &[Rc<Fact>]) -> Self {
        if !facts.is_empty() {
            self.facts = facts.iter().map(|fact| (fact.clone(), 0)).collect();
            let words = std::mem::take(&mut self.words);
            self.load(&words);
        }
        self
    }

    /// Forgets the facts that say no more than its own loot does, and gives the rest.
    pub(super) fn telling_facts(&mut self) -> Vec<Rc<Fact>> {
        self.facts.retain(|(fact, had)| *had > self.accounts[fact.key as usize].0);
        self.facts.iter().map(|it| it.0.clone()).collect()
    }

    /// The same with the other puzzles left open.
    pub(super) fn focused(&self, puzzles: &'a Puzzles, puzzle: u32) -> Self {
        let mut player = Self { focus: Some((puzzles, puzzle)), ..self.clone() };
        for node in self.crates().filter(|&node| puzzles.of(node) != Some(puzzle)) {
            flip_bit(&mut player.words, 64 + node as usize);
        }
        for (index, &pit) in self.layout.game.terrain.pits.iter().enumerate() {
            if self.is_filled(pit) && puzzles.of(pit) != Some(puzzle) {
                flip_bit(&mut player.words, self.layout.first_pit_bit + index);
            }
        }
        player
    }

    pub(super) fn node(&self) -> Node {
        self.words[0] as Node
    }

    pub(super) fn loot(&self) -> &[u64] {
        &self.words[self.layout.core..]
    }

    pub(super) fn crates(&self) -> impl Iterator<Item = Node> {
        let words = self.words[self.layout.crates.clone()].iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| (64 * index + bit) as Node))
    }

    pub(super) fn paid(&self, key: KeyId) -> u64 {
        self.accounts[key as usize].1
    }

    /// Whether taking this pickup would change the core.
    pub(super) fn is_changed_by(&self, pickup: Pickup) -> bool {
        self.lacks(pickup) && !self.layout.is_loot(self.layout.pickup_bits[pickup as usize])
    }

    pub(super) fn prizes(&self) -> usize {
        self.prizes
    }

    pub(super) fn is_won(&self) -> bool {
        self.layout.game.is_won(self.prizes, self)
    }

    /// The keys that it has taken and `loot` lacks.
    pub(super) fn keys_beyond(&self, loot: &[u64]) -> Vec<KeyId> {
        let extra: Vec<u64> =
            self.loot().iter().zip(loot).map(|(ours, theirs)| ours & !theirs).collect();
        self.layout.gifts(&extra).map(|(_, key, _)| key).collect()
    }

    pub(super) fn make(&mut self, (node, action): (Node, Move), log: &mut Log<'_>) {
        self.layout.game.make(self, node, action, log);
    }

    /// Also gives all that the move steps on.
    pub(super) fn make_watched(&mut self, deed: (Node, Move), log: &mut Log<'_>) -> Vec<Pickup> {
        self.stepped_on = Some(Vec::new());
        self.make(deed, log);
        self.stepped_on.take().unwrap_or_default()
    }

    fn count(&mut self, pickup: Pickup) {
        let layout = self.layout;
        self.prizes += usize::from(layout.game.is_prize(pickup));
        if let Some((key, amount)) = layout.game.gift(pickup) {
            self.accounts[key as usize].0 += amount;
            self.gains += 1;
            let in_loot =
                (layout.pickup_bits[pickup as usize] as usize).checked_sub(64 * layout.core);
            for (fact, had) in self.facts.iter_mut().filter(|it| it.0.key == key) {
                *had +=
                    if in_loot.is_some_and(|bit| !has_bit(&fact.among, bit)) { amount } else { 0 };
            }
        }
    }

    fn pay(&mut self, door: u32, way: u32) {
        self.layout
            .game
            .prices(door, way)
            .for_each(|price| self.accounts[price.key as usize].1 += price.paid);
    }
}

impl Layout<'_> {
    /// Each key in these words of loot, with its bit there and its amount.
    pub(super) fn gifts(&self, loot: &[u64]) -> impl Iterator<Item = (usize, KeyId, u64)> {
        let bits = loot
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit));
        bits.filter_map(|bit| match self.meanings[64 * self.core + bit] {
            Meaning::Pickup(pickup) => {
                self.game.gift(pickup).map(|(key, amount)| (bit, key, amount))
            }
            _ => None,
        })
    }
}

impl Holdings for Player<'_> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        let (had, paid) = self.accounts[key as usize];
        self.facts
            .iter()
            .filter(|it| it.0.key == key)
            .fold(had, |most, it| most.max(it.1))
            .saturating_sub(paid)
    }

    fn has_opened(&self, door: u32) -> bool {
        let first = self.layout.door_bits[door as usize] as usize;
        (0..self.layout.game.payments(door).map_or(1, <[_]>::len))
            .any(|way| has_bit(&self.words, first + way))
    }

    /// Whether the state keeps this pickup, and it has not been taken.
    #[inline]
    fn lacks(&self, pickup: Pickup) -> bool {
        let bit = self.layout.pickup_bits[pickup as usize];
        bit != UNUSED && !has_bit(&self.words, bit as usize)
    }

    fn is_on(&self, toggle: KeyId) -> bool {
        let bit = self.layout.toggle_bits[toggle as usize];
        bit != UNUSED && has_bit(&self.words, bit as usize)
    }

    #[inline]
    fn has_crate(&self, node: Node) -> bool {
        !self.layout.crates.is_empty() && has_bit(&self.words, 64 + node as usize)
    }

    fn is_filled(&self, pit: Node) -> bool {
        let index = self.layout.game.terrain.pits.binary_search(&pit);
        index.is_ok_and(|index| has_bit(&self.words, self.layout.first_pit_bit + index))
    }

    fn leaves_open(&self, node: Node) -> bool {
        self.focus.is_some_and(|(puzzles, own)| puzzles.of(node).is_some_and(|it| it != own))
    }
}

impl State for Player<'_> {
    #[inline]
    fn stand_in(&mut self, node: Node) {
        self.words[0] = node.into();
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        self.stepped_on.iter_mut().for_each(|it| it.push(pickup));
        let is_new = self.lacks(pickup);
        if is_new {
            set_bit(&mut self.words, self.layout.pickup_bits[pickup as usize] as usize);
            self.count(pickup);
        }
        is_new
    }

    /// What a harmless door takes, nothing else wants.
    fn open(&mut self, door: u32, way: u32) {
        set_bit(&mut self.words, (self.layout.door_bits[door as usize] + way) as usize);
        self.gains += 1;
        if !self.layout.is_harmless(door) {
            self.pay(door, way);
        }
    }

    fn flip(&mut self, toggle: KeyId) {
        flip_bit(&mut self.words, self.layout.toggle_bits[toggle as usize] as usize);
    }

    fn push(&mut self, from: Node, to: Node, fills: bool) {
        flip_bit(&mut self.words, 64 + from as usize);
        match self.layout.game.terrain.pits.binary_search(&to) {
            Ok(index) if fills => set_bit(&mut self.words, self.layout.first_pit_bit + index),
            _ => set_bit(&mut self.words, 64 + to as usize),
        }
    }
}
