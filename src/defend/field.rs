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

use super::Board;

pub(super) struct Field {
    size: Size,
    range: usize,
    /// The enemy at `depth` in column `x` is in row `(depth - x) & row_mask`.
    left_arms: BitGrid,
    /// The enemy at `depth` in column `x` is in row `(depth + x) & row_mask`.
    right_arms: BitGrid,
    row_mask: usize,
    /// The enemies killed in this play, to be put back after it.
    fallen: Vec<Enemy>,
}

#[derive(Clone, Copy)]
struct Enemy {
    x: u16,
    depth: u16,
}

impl Field {
    pub(super) fn new(board: &Board) -> Self {
        let size = board.size;
        let rows = size.height.next_power_of_two();
        let no_enemies = BitGrid::empty(Size { height: rows, ..size });
        let mut field = Self {
            size,
            range: board.useful_range(),
            left_arms: no_enemies.clone(),
            right_arms: no_enemies,
            row_mask: rows - 1,
            fallen: Vec::new(),
        };
        for at in board.enemies.positions() {
            field.set_alive(Enemy { x: at.x as u16, depth: (size.height - at.y) as u16 }, true);
        }
        field
    }

    pub(super) fn kills(&mut self, archers: &[usize]) -> usize {
        self.play(archers, |_, _, _| {})
    }

    /// Plays archers in ascending columns. Returns the kills, and tells `on_shot` the turn, the archer's column and where the target
    /// started.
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
                if self.left_arms.get(self.places(enemy).0) {
                    self.set_alive(enemy, false);
                    self.fallen.push(enemy);
                }
            }
        }
        let kills = self.fallen.len();
        while let Some(enemy) = self.fallen.pop() {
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
        (first <= last).then(|| self.right_arms.first_set(row, first, last))?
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
