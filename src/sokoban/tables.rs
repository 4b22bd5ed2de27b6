//! What a search remembers. It is all charged to the meter before it is allocated.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::search::meter::{Exhausted, Meter};

use super::board::{Board, Move, Side};

/// Adds to a list that grows by a quarter at a time, so that little of the budget lies unused.
#[inline]
pub(super) fn append<T>(
    list: &mut Vec<T>,
    item: T,
    meter: &mut Meter<'_>,
) -> Result<u32, Exhausted> {
    let index = list.len();
    if index == list.capacity() {
        let more = index / 4 + 256;
        u32::try_from(index + more).map_err(|_| Exhausted::Memory)?;
        meter.reserve(more * size_of::<T>())?;
        list.try_reserve_exact(more).map_err(|_| Exhausted::Memory)?;
    }
    list.push(item);
    Ok(index as u32)
}

/// A map whose entries are numbered in the order in which they come.
pub(super) struct Table<K, V> {
    pub(super) entries: Vec<(K, V)>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<K: Copy + Eq + std::hash::Hash, V> Table<K, V> {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), numbers: HashTable::new(), hasher: Default::default() }
    }

    #[inline]
    pub(super) fn find(&self, key: K) -> Option<u32> {
        let is_its = |&number: &u32| self.entries[number as usize].0 == key;
        self.numbers.find(self.hasher.hash_one(key), is_its).copied()
    }

    /// The key must be new.
    #[inline]
    pub(super) fn add(
        &mut self,
        key: K,
        value: V,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Exhausted> {
        if self.numbers.len() == self.numbers.capacity() {
            self.grow(meter)?;
        }
        let number = append(&mut self.entries, (key, value), meter)?;
        self.index(number);
        Ok(number)
    }

    #[inline]
    fn index(&mut self, number: u32) {
        let hash = |&number: &u32| self.hasher.hash_one(self.entries[number as usize].0);
        self.numbers.insert_unique(hash(&number), number, hash);
    }

    /// Starts afresh, so that the old index is not held meanwhile, and the entries are read in order.
    #[cold]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
        let more = self.numbers.capacity().max(896);
        meter.reserve(6 * more)?;
        self.numbers = HashTable::new();
        self.numbers = HashTable::with_capacity(self.entries.len() + more);
        for number in 0..self.entries.len() {
            meter.poll()?;
            self.index(number as u32);
        }
        Ok(())
    }
}

/// The moves that have been made from both sides. Each is numbered, and leads back to a [`ROOT`].
pub(super) struct Tree(Vec<(u32, Move)>);

pub(super) const ROOT: u32 = u32::MAX;

impl Tree {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        parent: u32,
        made: Move,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Exhausted> {
        append(&mut self.0, (parent, made), meter)
    }

    /// The pushes of a win, where `own` from this side has met `other` from the other side.
    pub(super) fn join<const N: usize>(
        &self,
        board: &Board<N>,
        side: Side,
        own: u32,
        other: u32,
    ) -> Vec<Move> {
        let back_from = |mut node: u32| {
            std::iter::from_fn(move || {
                let made;
                (node, made) = *self.0.get(node as usize)?;
                Some(made)
            })
        };
        let (push, pull) = if side == Side::Forward { (own, other) } else { (other, own) };
        let mut pushes: Vec<Move> = back_from(push).collect();
        pushes.reverse();
        pushes.extend(back_from(pull).map(|pull| board.undo(pull)));
        pushes
    }
}
