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
//! first_contacts   . 1 . . . . . 1   one for each run; the second has none, so its end
//! ```
//!
//! A run *ends* just before the next one starts, so its end may be a wall or lie past the row.

use crate::grid::Plan;
use crate::simd::{RankList, RowRanks, Simd};

use super::row::{RowBits, combine_with_west};

pub(super) struct Contacts {
    row: RowBits,
    starts_above: Vec<u64>,
    contacts: Vec<u64>,
    /// The cells that are neither a contact nor the end of a run.
    clear: Vec<u64>,
    runs: RowRanks,
    runs_above: RowRanks,
    floor: RowRanks,
    first_contacts: Vec<u64>,
    /// The end of each run that has no contact.
    orphan_ends: Vec<u64>,
    further_contacts: Vec<u64>,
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
            contacts: words(),
            clear: words(),
            runs: RowRanks::for_width(width),
            runs_above: RowRanks::for_width(width),
            floor: RowRanks::for_width(width),
            first_contacts: words(),
            orphan_ends: words(),
            further_contacts: words(),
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
        self.find_contacts();
        std::mem::swap(&mut self.runs, &mut self.runs_above);
        self.runs.mark(&self.row.starts);
        self.sources.fill(simd, &self.runs_above, &self.first_contacts);
        self.orphans.fill(simd, &self.runs, &self.orphan_ends);
        if JOINS {
            self.joins_above.fill(simd, &self.runs_above, &self.further_contacts);
            self.joins_below.fill(simd, &self.runs, &self.further_contacts);
            let floor = self.floor.mark(plan.floor.row(y));
            self.floor_so_far.fill(simd, &self.floor, &self.row.starts);
            self.floor_so_far.push(floor.wrapping_add(1));
        }
    }

    /// Only the sum goes word by word. The loops around it become vector code.
    #[inline(always)]
    fn find_contacts(&mut self) {
        let (starts, words) = (&self.row.starts[..], self.row.starts.len());
        let (links, starts_above) = (&self.row.links[..words], &self.starts_above[..words]);
        let (contacts, clear) = (&mut self.contacts[..words], &mut self.clear[..words]);

        combine_with_west(contacts, links, |links, west| links & !west);
        for index in 0..words {
            contacts[index] |= links[index] & (starts[index] | starts_above[index]);
        }
        for index in 0..words - 1 {
            clear[index] = !(contacts[index] | starts[index] >> 1 | starts[index + 1] << 63);
        }
        clear[words - 1] = !(contacts[words - 1] | starts[words - 1] >> 1 | 1 << 63);

        // Adding a run's start sends a carry east, through `clear`, to the first stop.
        let (firsts, mut carry) = (&mut self.first_contacts[..words], 0);
        for index in 0..words {
            let sum = u128::from(clear[index]) + u128::from(starts[index]) + carry;
            (firsts[index], carry) = (sum as u64 & !clear[index], sum >> 64);
        }
        let (orphans, further) =
            (&mut self.orphan_ends[..words], &mut self.further_contacts[..words]);
        for index in 0..words {
            orphans[index] = firsts[index] & !contacts[index];
            further[index] = contacts[index] & !firsts[index];
        }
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
