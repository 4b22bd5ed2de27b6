//! A priority queue for searches whose keys never fall, and rise by little at a time.
//!
//! The keys ahead are spread over a ring of buckets, so a push costs no comparison. A bucket is sorted when its
//! turn comes, so the order is exact whatever the keys are. If they nearly all fall into one bucket, the queue is
//! as slow as a binary heap, and no slower.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const WORDS: usize = 8;
const BUCKETS: usize = 64 * WORDS;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The bits of a float from 0 up sort as it does.
    key: u64,
    value: u32,
    /// The next of its bucket, or of the unused entries.
    next: u32,
}

pub(super) struct Queue {
    /// Buckets for each unit of a key.
    scale: f64,
    /// The number of the bucket whose turn it is.
    turn: u64,
    /// That bucket, with its least key last. What arrives out of order during its turn is `late`.
    sorted: Vec<Entry>,
    late: BinaryHeap<Reverse<Entry>>,
    /// A bit for each later bucket that has entries, and the first of them.
    filled: [u64; WORDS],
    firsts: [u32; BUCKETS],
    entries: Vec<Entry>,
    unused: u32,
}

impl Queue {
    /// No key will be less than `first`, or pass the last one that was popped by more than `rise`.
    pub(super) fn new(first: f64, rise: f64) -> Self {
        // Two buckets are spare, for rounding.
        let scale = ((BUCKETS - 3) as f64 / rise).min(f64::MAX);
        Self {
            scale,
            turn: (first * scale) as u64,
            sorted: Vec::with_capacity(32),
            late: BinaryHeap::new(),
            filled: [0; WORDS],
            firsts: [NONE; BUCKETS],
            entries: Vec::with_capacity(64),
            unused: NONE,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: f64, value: u32) {
        let (number, key) = ((key * self.scale) as i64 as u64, key.to_bits());
        if number <= self.turn {
            // Of equal keys the newest comes first, which takes A* straight on to its goal.
            if self.sorted.last().is_none_or(|least| key <= least.key) {
                self.sorted.push(Entry { key, value, next: NONE });
            } else {
                self.late.push(Reverse(Entry { key, value, next: NONE }));
            }
            return;
        }
        debug_assert!(number - self.turn < BUCKETS as u64);
        let bucket = number as usize % BUCKETS;
        let entry = Entry { key, value, next: self.firsts[bucket] };
        if let Some(unused) = self.entries.get_mut(self.unused as usize) {
            (self.firsts[bucket], self.unused) = (self.unused, unused.next);
            *unused = entry;
        } else {
            self.firsts[bucket] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    /// The least key, and its value.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(f64, u32)> {
        let entry = match (self.sorted.last(), self.late.peek()) {
            (None, None) => {
                self.take_next_bucket()?;
                self.sorted.pop()?
            }
            (Some(least), late) if late.is_none_or(|Reverse(it)| least.key <= it.key) => {
                self.sorted.pop()?
            }
            _ => self.late.pop()?.0,
        };
        Some((f64::from_bits(entry.key), entry.value))
    }

    fn take_next_bucket(&mut self) -> Option<()> {
        let end = self.turn + BUCKETS as u64;
        loop {
            let ahead = self.filled[self.turn as usize / 64 % WORDS] >> (self.turn % 64);
            if ahead != 0 {
                self.turn += u64::from(ahead.trailing_zeros());
                break;
            }
            self.turn = (self.turn + 1).next_multiple_of(64);
            if self.turn >= end {
                self.turn = end - BUCKETS as u64;
                return None;
            }
        }
        let bucket = self.turn as usize % BUCKETS;
        self.filled[bucket / 64] &= !(1 << (bucket % 64));
        let mut index = std::mem::replace(&mut self.firsts[bucket], NONE);
        while let Some(entry) = self.entries.get_mut(index as usize) {
            self.sorted.push(*entry);
            (index, entry.next, self.unused) = (entry.next, self.unused, index);
        }
        self.sorted.sort_unstable_by_key(|entry| Reverse(entry.key));
        Some(())
    }
}

#[cfg(test)]
#[test]
fn keys_come_out_as_from_a_heap() {
    let random = &mut crate::families::Random::new(1);
    for rise in [1.0, 7.0, 1e9, 1e-320] {
        let (mut queue, mut heap, mut last) = (Queue::new(0.0, rise), BinaryHeap::new(), 0.0);
        for _ in 0..20_000 {
            for _ in 0..random.below(3) {
                let share = random.below(1001) as f64 / random.pick(&[1e3, 1e3, 1e6]);
                queue.push(last + share * rise, 0);
                heap.push(Reverse((last + share * rise).to_bits()));
            }
            let least = heap.pop().map(|Reverse(bits)| f64::from_bits(bits));
            assert_eq!(queue.pop().map(|(key, _)| key), least);
            last = least.unwrap_or(last);
        }
    }
}
