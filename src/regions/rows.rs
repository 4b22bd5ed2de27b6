//! Walks a labelled plan again, for the final region of each run.

use crate::grid::Plan;
use crate::simd::Simd;

use super::labelled::LabelledRows;
use super::strip::Strip;

/// Gives the regions of each row's runs in turn.
pub(crate) struct RegionRows<'a> {
    /// The strip of the next row, and those below it.
    strips: &'a [Strip],
    rows: LabelledRows<'a>,
    y: usize,
}

/// The runs of one row, ready for [`spread`](crate::simd::spread).
pub(crate) struct RegionRow<'a> {
    pub(crate) starts: &'a [u64],
    pub(crate) floor: &'a [u64],
    pub(crate) runs: usize,
    /// The regions of the runs, from 1, in `1..=runs`.
    pub(crate) labels: &'a [u32],
}

impl<'a> RegionRows<'a> {
    pub(super) fn new(plan: &'a Plan, strips: &'a [Strip]) -> Self {
        Self { strips, rows: LabelledRows::new(plan), y: strips[0].rows.start }
    }

    #[inline(always)]
    pub(crate) fn next_row<S: Simd>(&mut self, simd: S) -> RegionRow<'_> {
        let (strip, y) = (&self.strips[0], self.y);
        self.rows.advance::<S, false>(simd, y, y == strip.rows.start, |label| {
            strip.region_of_label[label as usize] + 1
        });
        self.y += 1;
        self.strips = &self.strips[usize::from(self.y == strip.rows.end)..];
        RegionRow {
            starts: self.rows.contacts.starts(),
            floor: self.rows.plan.floor.row(y),
            runs: self.rows.contacts.sources().len(),
            labels: &self.rows.labels,
        }
    }
}
