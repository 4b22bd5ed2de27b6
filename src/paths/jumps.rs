//! Jump point search, for octile moves on ground of one cost (Harabor and Grastien, 2012).
//!
//! Of all the shortest paths between two cells, one takes its diagonal steps as early as it can. That one
//! leaves a straight line only at a *jump point*: a cell whose side is open, where the side of the cell before
//! is a wall. So from each cell that it expands, the search goes along diagonals, looks along the two straight
//! lines from each of their cells, and queues only the jump points that it sees.
//!
//! ```text
//! # # . .
//! > > J .     going east, J is the first cell from which to turn north
//! ```
//!
//! The cells that end a line are worked out once, a bit for each, so a look costs a count of zeros for every 64.

use std::f64::consts::SQRT_2;

use crate::grid::{BitGrid, Moves, Pos, Size, Step};
use crate::search::meter::{Exhausted, Meter};

use super::Path;
use super::astar::{AStar, Visit};

/// Six bits for each cell.
pub(super) struct Jumps {
    size: Size,
    rows: Lines,
    /// The rows of the transposed map.
    columns: Lines,
}

struct Lines {
    floor: BitGrid,
    /// The walls and jump points, for a look along the rows to the east, and to the west.
    forward: BitGrid,
    backward: BitGrid,
}

impl Lines {
    fn new(size: Size, floor: BitGrid) -> Self {
        let (mut forward, mut backward) = (BitGrid::empty(size), BitGrid::empty(size));
        let walls = vec![0; floor.row(0).len()];
        for y in 0..size.height {
            let row = |y: usize| if y < size.height { floor.row(y) } else { &walls[..] };
            let (above, own, below) = (row(y.wrapping_sub(1)), row(y), row(y + 1));
            let (forward, backward) = (forward.row_mut(y), backward.row_mut(y));
            for word in 0..own.len() {
                let at = |row: &[u64], word: usize| row.get(word).copied().unwrap_or(0);
                let opens_east = |row| {
                    at(row, word) & !(at(row, word) << 1 | at(row, word.wrapping_sub(1)) >> 63)
                };
                let opens_west =
                    |row| at(row, word) & !(at(row, word) >> 1 | at(row, word + 1) << 63);
                forward[word] = !own[word] | opens_east(above) | opens_east(below);
                backward[word] = !own[word] | opens_west(above) | opens_west(below);
            }
        }
        Self { floor, forward, backward }
    }

    /// How far the next jump point or the goal is along the row, unless a wall comes first.
    #[inline(always)]
    fn look(&self, from: Pos, way: isize, goal: Pos) -> Option<usize> {
        let (stop, to_goal) = if way > 0 {
            (next_set(self.forward.row(from.y), from.x), goal.x.wrapping_sub(from.x))
        } else {
            (previous_set(self.backward.row(from.y), from.x), from.x.wrapping_sub(goal.x))
        };
        let steps = stop.map_or(usize::from(u16::MAX), |x| x.abs_diff(from.x));
        if goal.y == from.y && to_goal <= steps {
            return Some(to_goal);
        }
        self.floor.get(Pos::new(stop?, from.y)).then_some(steps)
    }
}

/// The first set bit after this one.
#[inline(always)]
fn next_set(row: &[u64], after: usize) -> Option<usize> {
    let mut word = after / 64;
    let mut bits = row[word] & !1 << (after % 64);
    while bits == 0 {
        word += 1;
        bits = *row.get(word)?;
    }
    Some(64 * word + bits.trailing_zeros() as usize)
}

#[inline(always)]
fn previous_set(row: &[u64], before: usize) -> Option<usize> {
    let mut word = before / 64;
    let mut bits = row[word] & !(u64::MAX << (before % 64));
    while bits == 0 {
        word = word.checked_sub(1)?;
        bits = row[word];
    }
    Some(64 * word + 63 - bits.leading_zeros() as usize)
}

impl Jumps {
    pub(super) fn new(size: Size, floor: BitGrid) -> Self {
        let columns = Lines::new(size.transposed(), floor.transposed(size));
        Self { size, rows: Lines::new(size, floor), columns }
    }

    /// A straight step costs 1.
    pub(super) fn path(
        &self,
        (start, goal): (Pos, Pos),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path>, Exhausted> {
        let longest = (self.size.width + self.size.height) as f64;
        let mut search = AStar::new(self.size, Moves::Octile, (1.0, longest), (start, goal));
        while let Some(visit @ Visit { at, parent, .. }) = search.visit() {
            if at == goal {
                return Ok(Some(search.path_to(visit)));
            }
            meter.tick(64)?;
            meter.expect_room(search.bytes())?;
            // It was come to by diagonal steps, and then straight ones.
            let (dx, dy) = (at.x as isize - parent.x as isize, at.y as isize - parent.y as isize);
            let ahead = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
            let mut go = |step| self.go(&mut search, visit, step, goal);
            if at == parent {
                Moves::Octile.steps().iter().copied().for_each(go);
                continue;
            }
            go(ahead);
            for side in [(ahead.1, ahead.0), (-ahead.1, -ahead.0)] {
                let behind = at.after((side.0 - ahead.0, side.1 - ahead.1));
                if self.is_floor(at.after(side)) && !self.is_floor(behind) {
                    go(side);
                    go((side.0 + ahead.0, side.1 + ahead.1));
                }
            }
        }
        Ok(None)
    }

    /// Reaches what lies this way from a cell.
    #[inline(always)]
    fn go(&self, search: &mut AStar, from: Visit, (dx, dy): Step, goal: Pos) {
        let (mut at, mut diagonals) = (from.at, 0);
        let is_diagonal = dx != 0 && dy != 0;
        loop {
            if is_diagonal {
                if ![(dx, 0), (0, dy), (dx, dy)].iter().all(|&it| self.is_floor(at.after(it))) {
                    return;
                }
                (at, diagonals) = (at.after((dx, dy)), diagonals + 1);
            }
            let cost = from.cost + SQRT_2 * f64::from(diagonals);
            if dx != 0
                && let Some(steps) = self.rows.look(at, dx, goal)
            {
                search.reach(at.after((dx * steps as isize, 0)), from.at, cost + steps as f64);
            }
            if dy != 0
                && let Some(steps) = self.columns.look(at.transposed(), dy, goal.transposed())
            {
                search.reach(at.after((0, dy * steps as isize)), from.at, cost + steps as f64);
            }
            if !is_diagonal {
                return;
            }
        }
    }

    #[inline(always)]
    fn is_floor(&self, at: Pos) -> bool {
        self.size.contains(at) && self.rows.floor.get(at)
    }
}
