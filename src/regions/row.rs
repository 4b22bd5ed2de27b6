//! One row of a plan, as runs and their links to the row above.

use crate::grid::{Moves, Plan, last_word_mask};

/// A bit for each cell. Bits past the width are zero.
pub(super) struct RowBits {
    /// The first cell of each run.
    pub(super) starts: Vec<u64>,
    /// The cells where this row's run is joined to the run above.
    pub(super) links: Vec<u64>,
}

impl RowBits {
    #[inline(always)]
    pub(super) fn describe(&mut self, plan: &Plan, y: usize, is_top: bool) {
        let (floor, above) = (plan.floor.row(y), plan.floor.row(y.saturating_sub(1)));
        combine_with_west(&mut self.starts, floor, |cells, west| cells & !west);
        if plan.moves == Moves::Eight {
            // Runs touch at a corner just if they overlap once each is a cell longer.
            combine_with_west(&mut self.links, floor, |cells, west| cells | west);
            let mut carry = 0;
            for (links, &above) in self.links.iter_mut().zip(above) {
                *links &= above | above << 1 | carry;
                carry = above >> 63;
            }
            self.links[floor.len() - 1] &= last_word_mask(plan.size.width);
        } else {
            for ((links, floor), above) in self.links.iter_mut().zip(floor).zip(above) {
                *links = floor & above;
            }
        }
        if is_top {
            self.links.fill(0);
        }
        if let Some(fences) = &plan.fences {
            for ((starts, floor), walls) in
                self.starts.iter_mut().zip(floor).zip(fences.west_walls.row(y))
            {
                *starts |= floor & walls;
            }
            for (links, gaps) in self.links.iter_mut().zip(fences.north_gaps.row(y)) {
                *links &= gaps;
            }
        }
    }
}

/// Sets `out` from each word of `row` and the same word with every cell's west neighbour.
#[inline(always)]
pub(super) fn combine_with_west(out: &mut [u64], row: &[u64], combine: impl Fn(u64, u64) -> u64) {
    out[0] = combine(row[0], row[0] << 1);
    for ((out, &cells), &before) in out[1..].iter_mut().zip(&row[1..]).zip(row) {
        *out = combine(cells, cells << 1 | before >> 63);
    }
}
