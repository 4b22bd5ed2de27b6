//! Plays 512 placements at once, on a board whose rows fit in a word.
//!
//! Each enemy holds one bit per placement, "still alive there", and each column one bit per
//! placement, "has an archer here". An archer goes through its enemies nearest first (by rings, as
//! in [`field`](super::field)) and drops a placement from the scan once it has a target in it. Hits
//! land only after every archer has aimed, because two may pick the same enemy.
//!
//! Time: O(height * width * range^2) for a batch at worst.

use fearless_simd::{prelude::*, u64x8};

use crate::grid::ones;
use crate::simd::Simd;

use super::Board;

/// One bit for each placement of a batch.
type Lanes<S> = u64x8<S>;

pub(super) struct Battle<'a, S: Simd> {
    simd: S,
    board: &'a Board,
    /// By `(depth - 1) * width + x`. Only enemies' entries mean anything.
    alive: Vec<Lanes<S>>,
    /// The enemies' columns on each diagonal, by `depth - x + width` and by `depth + x`.
    left_arms: Vec<u64>,
    right_arms: Vec<u64>,
    /// What `alive` will be once this turn's hits land.
    unhit: Vec<Lanes<S>>,
    /// No enemy at a greater depth has been aimed at.
    deepest: usize,
    /// The kills in each placement, in binary: entry `i` holds every placement's bit `i`.
    kills: Vec<Lanes<S>>,
}

impl<'a, S: Simd> Battle<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, board: &'a Board) -> Self {
        let (none, all) = (Lanes::splat(simd, 0), Lanes::splat(simd, u64::MAX));
        let diagonals = vec![0; board.height() + board.useful_range() + board.width() + 1];
        let digits =
            usize::BITS - board.most_kills_conceivable(board.archer_count()).leading_zeros();
        Self {
            simd,
            board,
            alive: vec![all; board.size.cells()],
            left_arms: diagonals.clone(),
            right_arms: diagonals,
            unhit: vec![all; board.size.cells()],
            deepest: 0,
            kills: vec![none; digits as usize],
        }
    }

    /// The columns of the enemies that start at `depth`.
    #[inline(always)]
    fn row(&self, depth: usize) -> u64 {
        self.board.enemies.row(self.board.height() - depth)[0]
    }

    #[inline(always)]
    pub(super) fn play(&mut self, posts: &[[u64; 8]]) {
        let (width, height) = (self.board.width(), self.board.height());
        for depth in 1..=height {
            for x in ones(self.row(depth)) {
                self.left_arms[depth + width - x] |= 1 << x;
                self.right_arms[depth + x] |= 1 << x;
            }
        }
        let mut rings = [0; 64];
        for turn in 0..height {
            for (column, post) in posts.iter().enumerate() {
                self.aim(column, turn, Lanes::from_slice(self.simd, post), &mut rings[column]);
            }
            let aimed_at = turn * width..self.deepest.clamp(turn, height) * width;
            self.alive[aimed_at.clone()].copy_from_slice(&self.unhit[aimed_at]);
            self.retire_row(turn + 1);
        }
    }

    /// Notes the hits from one column, in the placements that are `seeking` a target from it.
    /// Moves `first_ring` past the rings in which none of them has one.
    #[inline(always)]
    fn aim(&mut self, column: usize, turn: usize, mut seeking: Lanes<S>, first_ring: &mut usize) {
        if is_empty(seeking) {
            return;
        }
        let width = self.board.width();
        let left = (1 << column) - 1;
        let posted = seeking;
        for ring in (*first_ring).max(turn + 1)..turn + self.board.useful_range() + 1 {
            let enemies = self.left_arms[ring + width - column] & left
                | self.right_arms[ring + column] & !left;
            for x in ones(enemies) {
                let cell = (ring - x.abs_diff(column) - 1) * width + x;
                self.unhit[cell] &= !seeking;
                seeking &= !self.alive[cell];
            }
            *first_ring = if is_empty(seeking ^ posted) { ring + 1 } else { *first_ring };
            self.deepest = self.deepest.max(ring);
            if is_empty(seeking) {
                return;
            }
        }
    }

    /// Takes a row off the board, and counts its dead.
    #[inline(always)]
    fn retire_row(&mut self, depth: usize) {
        let width = self.board.width();
        for x in ones(self.row(depth)) {
            self.left_arms[depth + width - x] &= !(1 << x);
            self.right_arms[depth + x] &= !(1 << x);
            let mut carry = !self.alive[(depth - 1) * width + x];
            for digit in &mut self.kills {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
    }

    /// The first placement with the most kills, and how many. Unused lanes kill nothing.
    #[inline(always)]
    pub(super) fn best_lane(&self) -> (usize, usize) {
        let mut leaders = Lanes::splat(self.simd, u64::MAX);
        let mut kills = 0;
        for (place, &digit) in self.kills.iter().enumerate().rev() {
            if !is_empty(leaders & digit) {
                leaders &= digit;
                kills |= 1 << place;
            }
        }
        let word = (0..7).find(|&word| leaders[word] != 0).unwrap_or(7);
        (word * 64 + leaders[word].trailing_zeros() as usize, kills)
    }
}

#[inline(always)]
fn is_empty<S: Simd>(lanes: Lanes<S>) -> bool {
    lanes.simd_eq(0).all_true()
}
