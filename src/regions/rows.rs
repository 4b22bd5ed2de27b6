//! Hands labels down from row to row.

use crate::grid::Plan;
use crate::simd::{RANK_SLACK, Simd, look_up};

use super::Strip;
use super::contacts::Contacts;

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

/// The labels of two neighbouring rows, by the number of the run, from 1.
pub(super) struct LabelledRows<'a> {
    plan: &'a Plan,
    pub(super) contacts: Contacts,
    pub(super) labels: Vec<u32>,
    pub(super) labels_above: Vec<u32>,
    pub(super) labels_made: u32,
}

impl<'a> LabelledRows<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let labels = vec![0; 1 + plan.size.width + RANK_SLACK];
        Self {
            plan,
            contacts: Contacts::new(plan.size.width),
            labels_above: labels.clone(),
            labels,
            labels_made: 0,
        }
    }

    /// Moves down to row `y`. A run that touches none above gets `rename` of the next new label. At
    /// the top of a strip, labels start again.
    #[inline(always)]
    pub(super) fn advance<S: Simd, const JOINS: bool>(
        &mut self,
        simd: S,
        y: usize,
        is_top: bool,
        rename: impl Fn(u32) -> u32,
    ) {
        self.contacts.list::<S, JOINS>(simd, self.plan, y, is_top);
        if is_top {
            self.labels_made = 0;
        }
        std::mem::swap(&mut self.labels, &mut self.labels_above);
        let (labels, above) = (&mut self.labels[..], &self.labels_above[..]);
        look_up(simd, above, self.contacts.sources(), &mut labels[1..]);
        let orphans = self.contacts.orphans();
        for (&run, label) in orphans.iter().zip(self.labels_made..) {
            labels[usize::from(run)] = rename(label);
        }
        self.labels_made += orphans.len() as u32;
    }
}
