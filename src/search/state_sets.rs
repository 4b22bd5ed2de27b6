//! Sets of search states.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::bits::{has_bit, set_bit};
use super::meter::{Exhausted, Meter};

/// Up to this many bits, a state is its own place in a table.
const MOST_DENSE_BITS: usize = 28;

/// Numbers states of a fixed length, in the order in which they are first seen.
pub(crate) struct Numbering {
    length: usize,
    words: Vec<u64>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Numbering {
    pub(crate) fn new(length: usize) -> Self {
        Self {
            length,
            words: Vec::new(),
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub(crate) fn state(&self, number: u32) -> &[u64] {
        &self.words[number as usize * self.length..][..self.length]
    }

    pub(crate) fn find(&self, state: &[u64]) -> Option<u32> {
        self.table.find(self.hasher.hash_one(state), |&number| self.state(number) == state).copied()
    }

    /// The state's number. A new state's is the count of those before it.
    pub(crate) fn number(
        &mut self,
        state: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<u32, Exhausted> {
        if let Some(number) = self.find(state) {
            return Ok(number);
        }
        meter.claim(8 * self.length + 8)?;
        let number = u32::try_from(self.table.len()).map_err(|_| Exhausted::Memory)?;
        let Self { length, words, table, hasher } = self;
        words.extend_from_slice(state);
        table.insert_unique(hasher.hash_one(state), number, |&number| {
            hasher.hash_one(&words[number as usize * *length..][..*length])
        });
        Ok(number)
    }
}

/// A set of states that are each a set of bits.
pub(crate) enum StateSet {
    Dense(Vec<u64>),
    Sparse(Numbering),
}

impl StateSet {
    pub(crate) fn new(bits: usize, meter: &mut Meter<'_>) -> Self {
        let words = 1 << bits.min(MOST_DENSE_BITS).saturating_sub(6);
        // It never grows, so it claims half of what a list would; and it leaves room for others.
        if bits <= MOST_DENSE_BITS
            && 32 * words <= meter.bytes_left
            && meter.claim(4 * words).is_ok()
        {
            Self::Dense(vec![0; words])
        } else {
            Self::Sparse(Numbering::new(bits.div_ceil(64).max(1)))
        }
    }

    #[inline]
    pub(crate) fn contains(&self, state: &[u64]) -> bool {
        match self {
            Self::Dense(table) => has_bit(table, state[0] as usize),
            Self::Sparse(states) => states.find(state).is_some(),
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, state: &[u64], meter: &mut Meter<'_>) -> Result<(), Exhausted> {
        match self {
            Self::Dense(table) => set_bit(table, state[0] as usize),
            Self::Sparse(states) => _ = states.number(state, meter)?,
        }
        Ok(())
    }
}
