//! Connected regions of a grid, by runs and union-find.
//!
//! A *run* is a stretch of one row with no wall in it. Going down the rows, each run takes the
//! label of the first run above that it touches, or a new label if it touches none. Only its
//! further contacts need a union. Labels are made in reading order and a union keeps the smaller,
//! so regions come out numbered in reading order of their first cells.
//!
//! No label is stored for a cell or a run. Whoever needs them walks the rows again, and the same
//! inheritance then hands down final region numbers, with no unions at all.
//!
//! Time: O(cells / 64 + runs), nearly. Memory: eight bytes for each run that touches none above.

mod contacts;
mod forest;
mod index;
mod row;

use crate::grid::Plan;
use crate::simd::{SPREAD_SLACK, Simd, spread, vectorized};

use contacts::Contacts;
use forest::Forest;
pub(crate) use index::RegionIndex;

pub(crate) struct Regions {
    /// The cells in each region.
    pub(crate) areas: Vec<u32>,
    /// The region of each run that touches none above, in reading order.
    region_of_label: Vec<u32>,
}

impl Regions {
    pub(crate) fn of(plan: &Plan) -> Self {
        vectorized!(simd => Self::label(simd, plan))
    }

    #[inline(always)]
    fn label<S: Simd>(simd: S, plan: &Plan) -> Self {
        let mut forest = Forest::default();
        let mut rows = LabelledRows::new(plan);
        for y in 0..plan.size.height {
            rows.advance::<S, true>(simd, y, |label| label);
            forest.grow_to(rows.labels_made);
            for (above, below) in rows.contacts.joins() {
                rows.labels[below] = forest.union(rows.labels_above[above], rows.labels[below]);
            }
            forest.add_areas(&rows.labels[1..], rows.contacts.lengths());
        }
        let (region_of_label, areas) = forest.flatten();
        Self { areas, region_of_label }
    }

    /// The region of each cell of `plan`, which these regions must be of: from 1, or 0 for a wall.
    pub(crate) fn image(&self, plan: &Plan) -> Vec<u32> {
        let size = plan.size;
        let padded_width = size.width.next_multiple_of(64);
        // Each row's padding is overwritten by the next row.
        let mut image = vec![0; size.cells() + 64];
        let mut rows = self.rows(plan);
        vectorized!(simd => for y in 0..size.height {
            let row = rows.next_row(simd);
            spread(simd, row.starts, row.floor, row.labels, &mut image[y * size.width..][..padded_width]);
        });
        image.truncate(size.cells());
        image
    }

    /// Walks `plan`, which these regions must be of, from the top again.
    pub(crate) fn rows<'a>(&'a self, plan: &'a Plan) -> RegionRows<'a> {
        RegionRows { regions: self, rows: LabelledRows::new(plan), y: 0 }
    }
}

/// Gives the regions of each row's runs in turn.
pub(crate) struct RegionRows<'a> {
    regions: &'a Regions,
    rows: LabelledRows<'a>,
    y: usize,
}

/// The runs of one row, ready for [`spread`].
pub(crate) struct RegionRow<'a> {
    pub(crate) starts: &'a [u64],
    pub(crate) runs: usize,
    pub(crate) floor: &'a [u64],
    /// The regions of the runs, from 1, in `1..=runs`.
    pub(crate) labels: &'a [u32],
}

impl RegionRows<'_> {
    #[inline(always)]
    pub(crate) fn next_row<S: Simd>(&mut self, simd: S) -> RegionRow<'_> {
        let region_of_label = &self.regions.region_of_label;
        self.rows.advance::<S, false>(simd, self.y, |label| region_of_label[label as usize] + 1);
        self.y += 1;
        RegionRow {
            starts: self.rows.contacts.starts(),
            runs: self.rows.contacts.sources().len(),
            floor: self.rows.plan.floor.row(self.y - 1),
            labels: &self.rows.labels,
        }
    }
}

/// The labels of two neighbouring rows, by the number of the run, from 1.
struct LabelledRows<'a> {
    plan: &'a Plan,
    contacts: Contacts,
    labels: Vec<u32>,
    labels_above: Vec<u32>,
    labels_made: u32,
}

impl<'a> LabelledRows<'a> {
    fn new(plan: &'a Plan) -> Self {
        let width = plan.size.width;
        let labels = vec![0; 1 + width + SPREAD_SLACK];
        Self {
            plan,
            contacts: Contacts::new(width),
            labels_above: labels.clone(),
            labels,
            labels_made: 0,
        }
    }

    /// Moves down to row `y`. A run that touches none above gets `rename` of the next new label.
    #[inline(always)]
    fn advance<S: Simd, const JOINS: bool>(
        &mut self,
        simd: S,
        y: usize,
        rename: impl Fn(u32) -> u32,
    ) {
        self.contacts.list::<S, JOINS>(simd, self.plan, y);
        std::mem::swap(&mut self.labels, &mut self.labels_above);
        let (labels, above) = (&mut self.labels[..], &self.labels_above[..]);
        for (label, &source) in labels[1..].iter_mut().zip(self.contacts.sources()) {
            *label = above[usize::from(source)];
        }
        let orphans = self.contacts.orphans();
        for (&run, label) in orphans.iter().zip(self.labels_made..) {
            labels[usize::from(run)] = rename(label);
        }
        self.labels_made += orphans.len() as u32;
    }
}
