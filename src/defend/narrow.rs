//! Plays one placement on a board whose rows fit in a word, with nothing to prepare.
//!
//! Time: O(archers * height * range).

use super::board::Board;

/// An empty row is looked at again in each turn, so the board must be low as well.
pub(super) fn fits(board: &Board) -> bool {
    board.width() <= 64 && board.height() <= 64
}

/// The kills of archers in these columns.
#[inline(always)]
pub(super) fn kills(board: &Board, archers: &[usize]) -> usize {
    let (height, range) = (board.height(), board.useful_range());
    let mut rows: Vec<u64> = (0..height).rev().map(|y| board.enemies.row(y)[0]).collect();
    let (mut kills, mut targets) = (0, [None; 64]);
    for turn in 0..height {
        let ahead = &mut rows[turn..];
        for (target, &column) in targets.iter_mut().zip(archers) {
            *target = aim(ahead, column, range);
        }
        for &(row, x) in targets[..archers.len()].iter().flatten() {
            kills += (ahead[usize::from(row)] >> x & 1) as usize;
            ahead[usize::from(row)] &= !(1 << x);
        }
    }
    kills
}

/// The row and column of the archer's target.
#[inline(always)]
fn aim(ahead: &[u64], column: usize, range: usize) -> Option<(u16, u8)> {
    // The distance, then the column, so that the least is the target.
    let beyond = (range + 1) << 6;
    let mut nearest = beyond;
    for (&row, up) in ahead.iter().zip(1..) {
        if up << 6 > nearest {
            break;
        }
        let (west, east) = (row << (63 - column), row >> column);
        let (left, right) = (west.leading_zeros() as usize, east.trailing_zeros() as usize);
        let left = if west == 0 { beyond } else { (up + left) << 6 | (column - left) };
        let right = if east == 0 { beyond } else { (up + right) << 6 | (column + right) };
        nearest = nearest.min(left).min(right);
    }
    let (distance, x) = (nearest >> 6, nearest & 63);
    (nearest < beyond).then(|| ((distance - x.abs_diff(column) - 1) as u16, x as u8))
}
