//! Plays one placement, on a board of any size.
//!
//! Enemies all move together, so an archer's order of preference never changes. Call a row's
//! *depth* its distance from the archers at the start. The enemies with the same `depth + |dx|` form
//! a V-shaped *ring*, and the archer goes through its rings in order, each from left to right:
//!
//! ```text
//! 5 4 3 4 5
//! 4 3 2 3 4
//! 3 2 1 2 3
//!     A
//! ```
//!
//! A ring that is empty stays empty, so each archer remembers the ring that it has come to. The
//! board is stored twice, sheared each way, which makes either arm of a ring a stretch of one row.
//!
//! Time for a play: O(archers * (height + range) * (1 + range / 64)).

use crate::grid::{BitGrid, Pos, Size};

use super::board::Board;

pub(super) struct Simulator {
    size: Size,
    range: usize,
    /// The enemy at `depth` in column `x` is in row `(depth - x) & row_mask`.
    left_arms: BitGrid,
    /// The enemy at `depth` in column `x` is in row `(depth + x) & row_mask`.
    right_arms: BitGrid,
    row_mask: usize,
    /// The enemies killed in this play, to be put back after it.
    killed: Vec<Enemy>,
}

#[derive(Clone, Copy)]
struct Enemy {
    x: u16,
    depth: u16,
}

impl Simulator {
    pub(super) fn new(board: &Board) -> Self {
        let size = board.size;
        let rows = size.height.next_power_of_two();
        Self {
            size,
            range: board.useful_range(),
            left_arms: sheared(board, rows, |shift| shift),
            right_arms: sheared(board, rows, usize::wrapping_neg),
            row_mask: rows - 1,
            killed: Vec::with_capacity(board.most_kills_conceivable(board.archer_count())),
        }
    }

    pub(super) fn kills(&mut self, archers: &[usize]) -> usize {
        self.play(archers, |_, _, _| {})
    }

    /// Plays archers in ascending columns. Returns the kills, and tells `on_shot` the turn, the
    /// archer's column and where the target started.
    pub(super) fn play(
        &mut self,
        archers: &[usize],
        mut on_shot: impl FnMut(usize, usize, Pos),
    ) -> usize {
        let mut rings = vec![0; archers.len()];
        let mut targets = Vec::with_capacity(archers.len());
        for turn in 0..self.size.height {
            // No enemy is nearer to an archer than to its neighbour, less the gap between them.
            let mut clear_up_to: usize = 0;
            for (&column, ring) in archers.iter().zip(&mut rings) {
                *ring = (*ring).max(clear_up_to.saturating_sub(column));
                let target = self.aim(column, turn, ring);
                clear_up_to = *ring + column;
                if let Some(enemy) = target {
                    on_shot(
                        turn,
                        column,
                        Pos::new(enemy.x.into(), self.size.height - usize::from(enemy.depth)),
                    );
                    targets.push(enemy);
                }
            }
            for enemy in targets.drain(..) {
                let (on_left_arm, _) = self.places(enemy);
                if self.left_arms.get(on_left_arm) {
                    self.set_alive(enemy, false);
                    self.killed.push(enemy);
                }
            }
        }
        let kills = self.killed.len();
        while let Some(enemy) = self.killed.pop() {
            self.set_alive(enemy, true);
        }
        kills
    }

    /// The archer's target in this turn. Moves `ring` past the rings found empty.
    #[inline]
    fn aim(&self, column: usize, turn: usize, ring: &mut usize) -> Option<Enemy> {
        *ring = (*ring).max(turn + 1);
        while *ring <= turn + self.range {
            if let Some(x) = self.leftmost(column, turn, *ring) {
                return Some(Enemy { x: x as u16, depth: (*ring - x.abs_diff(column)) as u16 });
            }
            *ring += 1;
        }
        None
    }

    /// The column of a ring's leftmost enemy, among the rows that are still on the board.
    #[inline]
    fn leftmost(&self, column: usize, turn: usize, ring: usize) -> Option<usize> {
        let nearest = ring.saturating_sub(self.size.height);
        let farthest = ring - turn - 1;
        if nearest <= column {
            let row = ring.wrapping_sub(column) & self.row_mask;
            let found =
                self.left_arms.first_set(row, column.saturating_sub(farthest), column - nearest);
            if found.is_some() {
                return found;
            }
        }
        let (first, last) = (column + nearest, (column + farthest).min(self.size.width - 1));
        let row = (ring + column) & self.row_mask;
        if first <= last { self.right_arms.first_set(row, first, last) } else { None }
    }

    #[inline]
    fn places(&self, enemy: Enemy) -> (Pos, Pos) {
        let (x, depth) = (usize::from(enemy.x), usize::from(enemy.depth));
        (
            Pos::new(x, depth.wrapping_sub(x) & self.row_mask),
            Pos::new(x, (depth + x) & self.row_mask),
        )
    }

    #[inline]
    fn set_alive(&mut self, enemy: Enemy, alive: bool) {
        let (left, right) = self.places(enemy);
        self.left_arms.set(left, alive);
        self.right_arms.set(right, alive);
    }
}

/// The enemies by depth, in a ring of `rows` rows, with column `x` taken from `lean(x)` rows further on.
///
/// Like a barrel shifter: for each bit of a column's number, the columns that have it move together.
/// The others are `staying`: `..0101` for a shift of 1, `..0011` for 2, and so on.
fn sheared(board: &Board, rows: usize, lean: impl Fn(usize) -> usize) -> BitGrid {
    let Size { width, height } = board.size;
    let mut grid = BitGrid::empty(Size { width, height: rows });
    let mut buffer = vec![0; 2 * rows];
    let (mut words, mut moved) = buffer.split_at_mut(rows);
    for index in 0..width.div_ceil(64) {
        words.fill(0);
        for depth in 1..=height {
            let row = depth.wrapping_sub(lean(64 * index)) & (rows - 1);
            words[row] = board.enemies.row(height - depth)[index];
        }
        for shift in [1, 2, 4, 8, 16, 32].into_iter().take_while(|&shift| shift < width) {
            let staying = u64::MAX / ((1 << shift) + 1);
            for (row, word) in moved.iter_mut().enumerate() {
                let source = row.wrapping_add(lean(shift)) & (rows - 1);
                *word = words[row] & staying | words[source] & !staying;
            }
            (words, moved) = (moved, words);
        }
        for (row, &word) in words.iter().enumerate() {
            grid.row_mut(row)[index] = word;
        }
    }
    grid
}
