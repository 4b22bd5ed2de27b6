//! A state of play as the words of a [`Layout`], with the keys and prizes that follow from them.

use std::rc::Rc;

use crate::grid::ones;
use crate::level::KeyId;
use crate::play::{Log, Move, Node, Pickup, State, StateView};
use crate::search::bits::{difference, flip_bit, has_bit, members, set_bit};

use super::crate_groups::CrateGroups;
use super::layout::{BitKind, Layout, UNUSED};

/// A move, and where the player stands to make it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Transition {
    pub(super) node: Node,
    pub(super) action: Move,
}

/// What is known of a player whose exact resources are unknown: they have taken at least `least` of
/// a key, and only from the pickups in `among`.
///
/// Whichever of those they took, each pickup outside `among` still adds to that amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Constraint {
    pub(super) key: KeyId,
    pub(super) least: u64,
    /// Resource bits.
    pub(super) among: Vec<u64>,
}

/// How many of a key have been had, and how many of those paid.
#[derive(Clone, Copy)]
struct Account {
    had: u64,
    paid: u64,
}

#[derive(Clone)]
pub(super) struct PackedState<'a> {
    pub(super) layout: &'a Layout<'a>,
    pub(super) words: Vec<u64>,
    /// By key.
    accounts: Vec<Account>,
    /// Each with how many of its key it shows to have been had.
    constraints: Vec<(Rc<Constraint>, u64)>,
    prizes: usize,
    /// Counts the keys taken and the doors opened.
    pub(super) gains: usize,
    /// The only group whose crates, pits and plates it keeps.
    projection: Option<(&'a CrateGroups, u32)>,
    /// During [`make_watched`](Self::make_watched): all that is stepped on, even if it has been taken.
    stepped_on: Option<Vec<Pickup>>,
}

impl<'a> PackedState<'a> {
    pub(super) fn start(layout: &'a Layout<'a>, log: &mut Log<'_>) -> Self {
        let mut words = vec![0; layout.words];
        for &node in &layout.game.terrain.crates {
            set_bit(&mut words, 64 + node as usize);
        }
        let mut player = Self::of(layout, &words);
        layout.game.begin(&mut player, log);
        player
    }

    pub(super) fn of(layout: &'a Layout<'a>, words: &[u64]) -> Self {
        let mut player = Self {
            layout,
            words: Vec::new(),
            accounts: Vec::new(),
            constraints: Vec::new(),
            prizes: 0,
            gains: 0,
            projection: None,
            stepped_on: None,
        };
        player.load(words);
        player
    }

    /// Keeps its constraints and its projection.
    pub(super) fn load(&mut self, words: &[u64]) {
        let layout = self.layout;
        self.words.clear();
        self.words.extend_from_slice(words);
        self.accounts.clear();
        self.accounts.extend(layout.game.level.held.iter().map(|&had| Account { had, paid: 0 }));
        for (constraint, had) in &mut self.constraints {
            *had = constraint.least;
        }
        self.prizes = 0;
        for (index, &word) in words.iter().enumerate().skip(layout.crates.end) {
            for bit in ones(word).map(|bit| 64 * index + bit) {
                match layout.bit_kinds[bit] {
                    BitKind::Pickup(pickup) => self.count(pickup),
                    BitKind::Payment(door, payment) => self.pay(door, payment),
                    BitKind::Other => {}
                }
            }
        }
    }

    pub(super) fn with_constraints(mut self, constraints: &[Rc<Constraint>]) -> Self {
        if !constraints.is_empty() {
            self.constraints =
                constraints.iter().map(|constraint| (constraint.clone(), 0)).collect();
            let words = std::mem::take(&mut self.words);
            self.load(&words);
        }
        self
    }

    /// Forgets the constraints that say no more than its own resources do, and gives the rest.
    pub(super) fn useful_constraints(&mut self) -> Vec<Rc<Constraint>> {
        self.constraints
            .retain(|(constraint, had)| *had > self.accounts[constraint.key as usize].had);
        self.constraints.iter().map(|(constraint, _)| constraint.clone()).collect()
    }

    /// The same without the crates of the other groups, whose plates and pits are as the player
    /// wants them.
    pub(super) fn projected(&self, groups: &'a CrateGroups, group: u32) -> Self {
        let mut player = Self { projection: Some((groups, group)), ..self.clone() };
        for node in self.crates().filter(|&node| groups.of(node) != Some(group)) {
            flip_bit(&mut player.words, 64 + node as usize);
        }
        for (index, &pit) in self.layout.game.terrain.pits.iter().enumerate() {
            if self.is_filled(pit) && groups.of(pit) != Some(group) {
                flip_bit(&mut player.words, self.layout.first_pit_bit + index);
            }
        }
        player
    }

    /// The same with just these crates.
    pub(super) fn with_crates(mut self, nodes: &[Node]) -> Self {
        self.words[self.layout.crates.clone()].fill(0);
        for &node in nodes {
            set_bit(&mut self.words, 64 + node as usize);
        }
        self
    }

    pub(super) fn node(&self) -> Node {
        self.words[0] as Node
    }

    pub(super) fn resources(&self) -> &[u64] {
        &self.words[self.layout.control_end..]
    }

    pub(super) fn crates(&self) -> impl Iterator<Item = Node> {
        members(&self.words[self.layout.crates.clone()]).map(|bit| bit as Node)
    }

    pub(super) fn paid(&self, key: KeyId) -> u64 {
        self.accounts[key as usize].paid
    }

    /// Whether taking this pickup would change the control bits.
    pub(super) fn changes_control(&self, pickup: Pickup) -> bool {
        self.lacks(pickup) && !self.layout.is_resource(self.layout.pickup_bits[pickup as usize])
    }

    pub(super) fn prizes(&self) -> usize {
        self.prizes
    }

    pub(super) fn is_won(&self) -> bool {
        self.layout.game.is_won(self.prizes, self)
    }

    /// The keys that it has taken and that are not among `resources`.
    pub(super) fn keys_beyond(&self, resources: &[u64]) -> Vec<KeyId> {
        let extra = difference(self.resources(), resources);
        self.layout.keys_in(&extra).map(|it| it.key).collect()
    }

    pub(super) fn make(&mut self, Transition { node, action }: Transition, log: &mut Log<'_>) {
        self.layout.game.make(self, node, action, log);
    }

    /// Also gives all that the move steps on.
    pub(super) fn make_watched(
        &mut self,
        transition: Transition,
        log: &mut Log<'_>,
    ) -> Vec<Pickup> {
        self.stepped_on = Some(Vec::new());
        self.make(transition, log);
        self.stepped_on.take().unwrap_or_default()
    }

    fn count(&mut self, pickup: Pickup) {
        let layout = self.layout;
        self.prizes += usize::from(layout.game.is_prize(pickup));
        if let Some((key, amount)) = layout.game.key_given(pickup) {
            self.accounts[key as usize].had += amount;
            self.gains += 1;
            let resource_bit =
                (layout.pickup_bits[pickup as usize] as usize).checked_sub(64 * layout.control_end);
            for (constraint, had) in &mut self.constraints {
                if constraint.key == key
                    && resource_bit.is_some_and(|bit| !has_bit(&constraint.among, bit))
                {
                    *had += amount;
                }
            }
        }
    }

    fn pay(&mut self, door: u32, payment: u32) {
        for price in self.layout.game.prices(door, payment) {
            self.accounts[price.key as usize].paid += price.paid;
        }
    }
}

/// A resource bit that gives so many of a key.
pub(super) struct KeyPickup {
    pub(super) bit: usize,
    pub(super) key: KeyId,
    pub(super) amount: u64,
}

impl Layout<'_> {
    /// The keys among these resource bits.
    pub(super) fn keys_in(&self, resources: &[u64]) -> impl Iterator<Item = KeyPickup> {
        members(resources).filter_map(|bit| {
            let BitKind::Pickup(pickup) = self.bit_kinds[64 * self.control_end + bit] else {
                return None;
            };
            let (key, amount) = self.game.key_given(pickup)?;
            Some(KeyPickup { bit, key, amount })
        })
    }
}

impl StateView for PackedState<'_> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        let Account { had, paid } = self.accounts[key as usize];
        self.constraints
            .iter()
            .filter(|(constraint, _)| constraint.key == key)
            .fold(had, |most, &(_, shown)| most.max(shown))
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

    fn is_unknown(&self, node: Node) -> bool {
        self.projection.is_some_and(|(groups, own)| groups.of(node).is_some_and(|it| it != own))
    }
}

impl State for PackedState<'_> {
    #[inline]
    fn stand_in(&mut self, node: Node) {
        self.words[0] = node.into();
    }

    fn take(&mut self, pickup: Pickup) -> bool {
        if let Some(stepped_on) = &mut self.stepped_on {
            stepped_on.push(pickup);
        }
        let is_new = self.lacks(pickup);
        if is_new {
            set_bit(&mut self.words, self.layout.pickup_bits[pickup as usize] as usize);
            self.count(pickup);
        }
        is_new
    }

    /// What a harmless door takes, nothing else wants.
    fn open(&mut self, door: u32, payment: u32) {
        set_bit(&mut self.words, (self.layout.door_bits[door as usize] + payment) as usize);
        self.gains += 1;
        if !self.layout.is_harmless(door) {
            self.pay(door, payment);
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
