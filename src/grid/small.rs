//! A whole small map in a few words, with a bit for each cell in reading order.
//!
//! One step in every direction from any number of cells is then a few shifts. Nothing is allocated, which
//! on such a map is most of what the general methods cost.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Moves, Plan, Size, ones};

/// Evaluates `$work` with `$words` as the words that a map of this size needs, or gives `None` if it is not small.
macro_rules! if_small {
    ($size:expr, $words:ident => $work:expr) => {
        match ($size.width, $size.cells()) {
            (..63, ..=256) => {
                const $words: usize = 4;
                $work
            }
            (..63, ..=1024) => {
                const $words: usize = 16;
                $work
            }
            _ => None,
        }
    };
}
pub(crate) use if_small;

#[derive(Clone, Copy)]
pub(crate) struct Cells<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Cells<N> {
    pub(crate) const NONE: Self = Self([0; N]);

    /// `None` if the plan has walls between cells.
    #[inline(always)]
    pub(crate) fn floor_of(plan: &Plan) -> Option<Self> {
        plan.fences.is_none().then(|| Self::of_rows(plan.size, |y| plan.floor.row(y)[0]))
    }

    #[inline(always)]
    fn of_rows(size: Size, row: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; N];
        for y in 0..size.height {
            let (word, bits) = (y * size.width / 64, u128::from(row(y)) << (y * size.width % 64));
            words[word] |= bits as u64;
            words[(word + 1).min(N - 1)] |= (bits >> 64) as u64;
        }
        Self(words)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, it| all | it) == 0
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u32 {
        self.0.iter().map(|it| it.count_ones()).sum()
    }

    /// The first in reading order, alone.
    #[inline(always)]
    pub(crate) fn first(self) -> Self {
        let mut wanted = u64::MAX;
        Self(self.0.map(|word| {
            let lowest = word & word.wrapping_neg() & wanted;
            wanted &= u64::from(word != 0).wrapping_sub(1);
            lowest
        }))
    }

    #[inline(always)]
    pub(crate) fn for_each_index(self, mut visit: impl FnMut(usize)) {
        for (word, first) in self.0.into_iter().zip((0..).step_by(64)) {
            ones(word).for_each(|bit| visit(first + bit));
        }
    }

    /// Each cell moved this many places on in reading order, and each moved as far back. `places` is from 1 to 63.
    #[inline(always)]
    pub(crate) fn shifted(self, places: usize) -> (Self, Self) {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        let on = from_fn(|it| word(it) << places | word(it.wrapping_sub(1)) >> (64 - places));
        let back = from_fn(|it| word(it) >> places | word(it + 1) << (64 - places));
        (Self(on), Self(back))
    }
}

macro_rules! by_words {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl<const N: usize> $trait for Cells<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|it| $combine(self.0[it], other.0[it])))
            }
        }
    };
}
by_words!(BitAnd, bitand, |a: u64, b: u64| a & b);
by_words!(BitOr, bitor, |a: u64, b: u64| a | b);
by_words!(Sub, sub, |a: u64, b: u64| a & !b);

/// How a player moves on a small map.
pub(crate) struct Steps<const N: usize> {
    pub(crate) width: usize,
    pub(crate) moves: Moves,
    /// The cells that have a neighbour on that side. They go on past the map's last row.
    pub(crate) with_west: Cells<N>,
    pub(crate) with_east: Cells<N>,
}

impl<const N: usize> Steps<N> {
    #[inline(always)]
    pub(crate) fn new(size: Size, moves: Moves) -> Self {
        /// By width, the first cell of each row that starts in the first word, and how far the next word's rows are shifted.
        const FIRSTS: [(u64, u8); 64] = {
            let (mut firsts, mut width) = ([(0, 0); 64], 1);
            while width < 64 {
                let mut cell = 0;
                while cell < 64 {
                    firsts[width].0 |= 1 << cell;
                    cell += width;
                }
                firsts[width].1 = (cell - 64) as u8;
                width += 1;
            }
            firsts
        };
        let ((firsts, lag), width, mut offset) = (FIRSTS[size.width], size.width as u8, 0);
        let mut next_word = || {
            let word = !(firsts << offset);
            offset += lag;
            offset -= if offset >= width { width } else { 0 };
            word
        };
        let with_west = Cells(from_fn(|_| next_word()));
        let mut with_east = with_west.shifted(1).1;
        with_east.0[N - 1] |= next_word() << 63;
        Self { width: size.width, moves, with_west, with_east }
    }

    /// The cells of `open` that are one step from any of `from`, or among them.
    #[inline(always)]
    fn next(&self, from: Cells<N>, open: Cells<N>) -> Cells<N> {
        let (east, west) = from.shifted(1);
        let across = from | (east & self.with_west) | (west & self.with_east);
        let (south, north) =
            if self.moves == Moves::Four { from } else { across }.shifted(self.width);
        (across | south | north) & open
    }

    /// Walks from `start`, and takes what it reaches out of `open`. Gives the farthest cells and their steps.
    #[inline(always)]
    pub(crate) fn flood(&self, start: Cells<N>, open: &mut Cells<N>) -> (Cells<N>, u32) {
        let (mut front, mut steps, mut left) = (start, 0, *open - start);
        loop {
            let next = self.next(front, left);
            if next.is_empty() {
                *open = left;
                return (front, steps);
            }
            (front, steps, left) = (next, steps + 1, left - next);
        }
    }
}
