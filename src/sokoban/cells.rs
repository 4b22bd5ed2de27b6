//! A set of cells in a few machine words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A bit for each cell, in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cells<const N: usize>([u64; N]);

impl<const N: usize> Cells<N> {
    pub(super) const NONE: Self = Self([0; N]);

    #[inline]
    pub(super) fn one(cell: usize) -> Self {
        Self(from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(super) fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(super) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self = self - Self::one(cell);
            Some(cell)
        })
    }

    /// Adds `bits`, from 1 to 63, to each cell.
    #[inline(always)]
    pub(super) fn later(self, bits: usize) -> Self {
        let carry = |at: usize| if at > 0 { self.0[at - 1] >> (64 - bits) } else { 0 };
        Self(from_fn(|at| self.0[at] << bits | carry(at)))
    }

    /// Takes as much from each.
    #[inline(always)]
    pub(super) fn earlier(self, bits: usize) -> Self {
        let carry = |at: usize| if at + 1 < N { self.0[at + 1] << (64 - bits) } else { 0 };
        Self(from_fn(|at| self.0[at] >> bits | carry(at)))
    }

    /// Adds what `next` leads to from these cells, again and again.
    #[inline]
    pub(super) fn closure(mut self, next: impl Fn(Self) -> Self) -> Self {
        loop {
            let more = self | next(self);
            if more == self {
                return self;
            }
            self = more;
        }
    }
}

impl<const N: usize> FromIterator<usize> for Cells<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::one(cell))
    }
}

impl<const N: usize> BitAnd for Cells<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const N: usize> BitOr for Cells<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const N: usize> BitOrAssign for Cells<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Cells<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
