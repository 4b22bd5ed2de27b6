//! Placings of the crates that are part of no win. Both tests hold for pushes and for pulls, where the
//! *targets* are the plates or the cells that the crates start on. There are as many targets as crates,
//! so every crate must come to one.
//!
//! **Crowding.** No crate leaves the range of a lone crate, since what can be reached from there is
//! part of it. So a range must not hold more crates than targets, as a row along a wall might.
//!
//! **Freezing.** Take away each crate that has room to move, until none has. Those that are left
//! are held by walls, dead squares and each other, so none can be the first of them to move. They
//! must be on targets already. With them as walls, each other target must still be in the range of
//! some crate, and each other crate must have a target in its range.

use super::board::{Board, Side, WAYS};
use super::cells::Cells;

pub(super) struct Deadlocks<'a, const N: usize> {
    board: &'a Board<N>,
    side: Side,
    /// By live cell, the range of a lone crate there, and the number of targets in it.
    ranges: Vec<(Cells<N>, u32)>,
}

impl<'a, const N: usize> Deadlocks<'a, N> {
    pub(super) fn new(board: &'a Board<N>, side: Side) -> Self {
        let mut ranges = vec![(Cells::NONE, 0); 64 * N];
        for cell in board.live.iter() {
            let range = board.range(side, Cells::one(cell), Cells::NONE);
            ranges[cell] = (range, (range & board.targets(side)).len());
        }
        Self { board, side, ranges }
    }

    /// Whether the crates are lost, now that one has come to `cell`.
    #[inline]
    pub(super) fn is_lost(&self, crates: Cells<N>, cell: usize) -> bool {
        let (range, targets) = self.ranges[cell];
        (crates & range).len() > targets
            || self.frozen(crates, Cells::one(cell)).is_some_and(|it| self.is_blocked(crates, it))
    }

    /// The crates that can never move again, if the one that has `moved` is among them. If it is not, it
    /// holds no other, and nothing has changed.
    #[inline]
    fn frozen(&self, mut crates: Cells<N>, moved: Cells<N>) -> Option<Cells<N>> {
        while crates.meets(moved) {
            let mut held = crates;
            for way in WAYS {
                held = held - self.board.movable(self.side, way, self.board.floor - crates, crates);
            }
            if held == crates {
                return Some(held);
            }
            crates = held;
        }
        None
    }

    fn is_blocked(&self, crates: Cells<N>, frozen: Cells<N>) -> bool {
        let (board, side) = (self.board, self.side);
        let targets = board.targets(side);
        !targets.contains(frozen)
            || !board.range(side, crates - frozen, frozen).contains(targets - frozen)
            || !board.range(side.other(), targets - frozen, frozen).contains(crates - frozen)
    }
}
