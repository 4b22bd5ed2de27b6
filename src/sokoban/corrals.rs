//! Chooses a few crates, of which one may as well be pushed first: PI-corral pruning.
//!
//! A *corral* is empty floor that the player cannot walk to, and its *fence* has all the crates beside
//! it. Until a crate of the fence moves, nothing enters the corral. Suppose that
//!
//! 1. the corral has a plate, or a crate of the fence is on none, and
//! 2. even with all other crates gone, each push of the fence leads into the corral, and can be made now.
//!
//! By (1) every win pushes the fence, and by (2) its first such push can be made at once. The moves that
//! came before it touched neither the fence nor the corral, so they can follow it instead. That keeps
//! the number of pushes but not of steps, so it is of no use for the shortest route.

use super::board::{Board, Side, WAYS, opposite};
use super::cells::Cells;

/// The fence with the fewest pushes, or else all the crates. The player can walk to `region`.
pub(super) fn crates_to_push<const N: usize>(
    board: &Board<N>,
    crates: Cells<N>,
    region: Cells<N>,
) -> Cells<N> {
    let (mut best, mut fewest) = (crates, u32::MAX);
    for corral in board.regions(board.floor - crates - region, crates) {
        if let Some((fence, pushes)) = enclose(board, crates, region, corral)
            && pushes < fewest
        {
            (best, fewest) = (fence, pushes);
        }
    }
    best
}

/// Takes in the crates and the corrals that are in the way of a push, until both conditions hold.
/// Gives the fence and the number of its pushes.
fn enclose<const N: usize>(
    board: &Board<N>,
    crates: Cells<N>,
    region: Cells<N>,
    mut corral: Cells<N>,
) -> Option<(Cells<N>, u32)> {
    let mut fence = Cells::NONE;
    loop {
        fence |= board.around(corral) & crates;
        let (outside, mut in_the_way, mut pushes) = (board.floor - corral - fence, Cells::NONE, 0);
        for way in WAYS {
            let pushed = fence & board.movable(Side::Forward, way, outside, fence);
            let (behind, ahead) = (board.step(pushed, opposite(way)), board.step(pushed, way));
            if board.step(board.step(behind & region, way), way).meets(region) {
                return None;
            }
            in_the_way |= (behind | ahead) - region - corral;
            pushes += pushed.len();
        }
        if in_the_way.is_empty() {
            let must_open = corral.meets(board.plates) || !board.plates.contains(fence);
            return must_open.then_some((fence, pushes));
        }
        fence |= in_the_way & crates;
        corral |= board.region(in_the_way - crates, crates);
    }
}
