//! Plays 512 placements at once by bit slicing, on a board whose rows fit in a word.
//!
//! Each enemy holds one bit per placement, "still alive there", and each column one bit per
//! placement, "has an archer here". An archer goes through its enemies nearest first (by rings, as
//! in [`simulator`](super::simulator)) and drops a placement from the scan once it has a target in it. Hits
//! land only after every archer has aimed, because two may pick the same enemy.
//!
//! A placement that has let too many enemies through to beat the best is given up. Most are poor,
//! so most batches end early.
//!
//! Time: O(height * width * range^2) for a batch at worst.

use fearless_simd::{prelude::*, u64x8};

use crate::grid::ones;
use crate::simd::Simd;

use super::board::Board;

/// One bit for each placement of a batch.
type Lanes<S> = u64x8<S>;

/// Enough to count the enemies of a board that [fits](super::batch::fits).
const MOST_DIGITS: usize = 19;

/// The first placement with the most kills and their number, if that is above `to_beat`.
/// `posts` has, for each column, the placements with an archer there.
#[inline(always)]
pub(super) fn best_placement<S: Simd>(
    simd: S,
    board: &Board,
    posts: &[[u64; 8]],
    to_beat: usize,
) -> Option<(usize, usize)> {
    let enemies = board.enemy_count();
    let mut escapes = Escapes::up_to(simd, enemies.checked_sub(to_beat + 1)?);
    let mut lanes = vec![Lanes::splat(simd, u64::MAX); 2 * enemies];
    let (alive, unhit) = lanes.split_at_mut(enemies);
    let (width, height) = (board.width(), board.height());
    let diagonals = height + board.useful_range() + width + 1;
    let mut arms = vec![0; 2 * diagonals];
    let (left_arms, right_arms) = arms.split_at_mut(diagonals);
    let mut numbers = vec![0; (width + 1) * height + 1];
    let (numbers, nearer) = numbers.split_at_mut(width * height);
    let mut battle =
        Battle { board, alive, unhit, left_arms, right_arms, numbers, nearer, deepest: 0 };
    battle.index_enemies();

    let mut rings = [0; 64];
    for turn in 0..height {
        for (column, (post, ring)) in posts.iter().zip(&mut rings).enumerate() {
            battle.aim(column, turn, Lanes::from_slice(simd, post) & escapes.viable, ring);
        }
        for &alive in battle.end_turn(turn) {
            escapes.add(alive);
        }
        if is_empty(escapes.viable) {
            return None;
        }
    }
    let (lane, escaped) = escapes.fewest();
    Some((lane, enemies - escaped))
}

struct Battle<'a, S: Simd> {
    board: &'a Board,
    /// By enemy, in order of depth and column.
    alive: &'a mut [Lanes<S>],
    /// What `alive` will be once this turn's hits land.
    unhit: &'a mut [Lanes<S>],
    /// The enemies' columns on each diagonal, by `depth - x + width` and by `depth + x`.
    left_arms: &'a mut [u64],
    right_arms: &'a mut [u64],
    /// The enemy's number, by `(depth - 1) * width + x`.
    numbers: &'a mut [u32],
    /// By depth, the enemies up to it.
    nearer: &'a mut [u32],
    /// No enemy at a greater depth has been aimed at.
    deepest: usize,
}

impl<S: Simd> Battle<'_, S> {
    /// The columns of the enemies that start at `depth`.
    #[inline(always)]
    fn row(&self, depth: usize) -> u64 {
        self.board.enemies.row(self.board.height() - depth)[0]
    }

    #[inline(always)]
    fn index_enemies(&mut self) {
        let (width, mut count) = (self.board.width(), 0);
        for depth in 1..=self.board.height() {
            for x in ones(self.row(depth)) {
                self.left_arms[depth + width - x] |= 1 << x;
                self.right_arms[depth + x] |= 1 << x;
                self.numbers[(depth - 1) * width + x] = count;
                count += 1;
            }
            self.nearer[depth] = count;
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
                let enemy = self.numbers[(ring - x.abs_diff(column) - 1) * width + x] as usize;
                self.unhit[enemy] &= !seeking;
                seeking &= !self.alive[enemy];
            }
            *first_ring = if is_empty(seeking ^ posted) { ring + 1 } else { *first_ring };
            self.deepest = self.deepest.max(ring);
            if is_empty(seeking) {
                return;
            }
        }
    }

    /// Lands the hits and takes the nearest row off the board. Returns where each of its enemies is alive.
    #[inline(always)]
    fn end_turn(&mut self, turn: usize) -> &[Lanes<S>] {
        let (width, depth) = (self.board.width(), turn + 1);
        let (first, last) = (self.nearer[turn] as usize, self.nearer[depth] as usize);
        let aimed_at = last..self.nearer[self.deepest.clamp(depth, self.board.height())] as usize;
        self.alive[aimed_at.clone()].copy_from_slice(&self.unhit[aimed_at]);
        for x in ones(self.row(depth)) {
            self.left_arms[depth + width - x] &= !(1 << x);
            self.right_arms[depth + x] &= !(1 << x);
        }
        &self.unhit[first..last]
    }
}

/// For each placement, a counter of the enemies that got through, which overflows at one too many.
struct Escapes<S: Simd> {
    /// In binary: entry `i` holds every placement's bit `i`.
    digits: [Lanes<S>; MOST_DIGITS],
    len: usize,
    /// What the counters start from.
    zero: usize,
    /// The placements that have not overflowed.
    viable: Lanes<S>,
}

impl<S: Simd> Escapes<S> {
    #[inline(always)]
    fn up_to(simd: S, most: usize) -> Self {
        let len = (usize::BITS - most.leading_zeros()) as usize;
        let (all, zero) = (Lanes::splat(simd, u64::MAX), (1 << len) - 1 - most);
        let mut digits = [all; MOST_DIGITS];
        for (place, digit) in digits[..len].iter_mut().enumerate() {
            *digit &= (zero as u64 >> place & 1) * u64::MAX;
        }
        Self { digits, len, zero, viable: all }
    }

    #[inline(always)]
    fn add(&mut self, mut carry: Lanes<S>) {
        for digit in &mut self.digits[..self.len] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.viable &= !carry;
    }

    /// The first viable placement with the lowest count, and that count. Unused lanes let all through.
    #[inline(always)]
    fn fewest(&self) -> (usize, usize) {
        let (mut leaders, mut count) = (self.viable, 0);
        for (place, &digit) in self.digits[..self.len].iter().enumerate().rev() {
            if is_empty(leaders & !digit) {
                count |= 1 << place;
            } else {
                leaders &= !digit;
            }
        }
        let word = (0..7).find(|&word| leaders[word] != 0).unwrap_or(7);
        (word * 64 + leaders[word].trailing_zeros() as usize, count - self.zero)
    }
}

#[inline(always)]
fn is_empty<S: Simd>(lanes: Lanes<S>) -> bool {
    lanes.simd_eq(0).all_true()
}
