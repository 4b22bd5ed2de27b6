//! Lists where the runs of a row touch the runs above, 64 cells at a time.
//!
//! The bit tricks turn a row into short lists of run numbers, so that the loops which follow have
//! no branch that depends on the map. With west on the left:
//!
//! ```text
//! starts above     1 . . 1 . . . .
//! links            . 1 1 1 . . . .
//! starts           1 . . . . 1 . .
//! contacts         . 1 . 1 . . . .   one for each stretch where two runs touch
//! first_contacts   . 1 . . . . . 1   one for each run; the second run has none, so its last cell
//! ```

use crate::grid::Plan;
use crate::simd::{RankList, Ranks, Simd};

use super::row::RowBits;

pub(super) struct Contacts {
    row: RowBits,
    starts_above: Vec<u64>,
    sources: RankList,
    orphans: RankList,
    joins_above: RankList,
    joins_below: RankList,
    /// The floor up to each run's start, and to one cell past the row.
    floor_so_far: RankList,
}

impl Contacts {
    pub(super) fn new(width: usize) -> Self {
        let words = || vec![0; width.div_ceil(64)];
        let list = || RankList::for_width(width);
        Self {
            row: RowBits { starts: words(), links: words() },
            starts_above: words(),
            sources: list(),
            orphans: list(),
            joins_above: list(),
            joins_below: list(),
            floor_so_far: list(),
        }
    }

    /// Moves down to row `y`, which touches nothing above if it `is_top`. Joins and lengths are listed only if `JOINS`.
    #[inline(always)]
    pub(super) fn list<S: Simd, const JOINS: bool>(
        &mut self,
        simd: S,
        plan: &Plan,
        y: usize,
        is_top: bool,
    ) {
        std::mem::swap(&mut self.row.starts, &mut self.starts_above);
        self.row.describe(plan, y, is_top);
        let floor_row = plan.floor.row(y);
        self.sources.clear();
        self.orphans.clear();
        self.joins_above.clear();
        self.joins_below.clear();
        self.floor_so_far.clear();

        let [mut runs, mut runs_above, mut floor] = [Ranks::default(); 3];
        let (mut link_to_the_west, mut searching) = (0, false);
        for (index, &starts) in self.row.starts.iter().enumerate() {
            let (links, starts_above) = (self.row.links[index], self.starts_above[index]);
            let contacts = links & (!(links << 1 | link_to_the_west) | starts | starts_above);
            link_to_the_west = links >> 63;

            // Adding a run's start sends a carry east, through `clear`, to the first stop.
            let next_starts = self.row.starts.get(index + 1).copied().unwrap_or(1);
            let before_starts = starts >> 1 | next_starts << 63;
            let clear = !(contacts | before_starts);
            let sum = u128::from(clear) + u128::from(starts) + u128::from(searching);
            let first_contacts = sum as u64 & !clear;
            searching = sum >> 64 != 0;

            runs = runs.next(starts);
            runs_above = runs_above.next(starts_above);
            self.sources.append(simd, runs_above, first_contacts);
            self.orphans.append(simd, runs, first_contacts & !contacts);
            if JOINS {
                floor = floor.next(floor_row[index]);
                self.joins_above.append(simd, runs_above, contacts & !first_contacts);
                self.joins_below.append(simd, runs, contacts & !first_contacts);
                self.floor_so_far.append(simd, floor, starts);
            }
        }
        self.floor_so_far.push(floor.total().wrapping_add(1));
    }

    #[inline(always)]
    pub(super) fn starts(&self) -> &[u64] {
        &self.row.starts
    }

    /// For each run, the first run above that it touches. An orphan's entry means nothing.
    #[inline(always)]
    pub(super) fn sources(&self) -> &[u16] {
        self.sources.as_slice()
    }

    /// The runs that touch none above.
    #[inline(always)]
    pub(super) fn orphans(&self) -> &[u16] {
        self.orphans.as_slice()
    }

    /// Every contact but each run's first, as the run above and the run below.
    #[inline(always)]
    pub(super) fn joins(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.joins_above.as_slice().iter().zip(self.joins_below.as_slice());
        pairs.map(|(&above, &below)| (above.into(), below.into()))
    }

    /// The cells in each run.
    #[inline(always)]
    pub(super) fn lengths(&self) -> impl Iterator<Item = u32> {
        let so_far = self.floor_so_far.as_slice();
        so_far.iter().zip(&so_far[1..]).map(|(&this, &next)| next.wrapping_sub(this).into())
    }
}
