//! Some rows of a plan, labelled as if they were a map of their own.

use std::ops::Range;

use crate::grid::Plan;
use crate::simd::{Simd, in_parallel, vectorized};

use super::forest::Forest;
use super::labelled::LabelledRows;

pub(super) struct Strip {
    pub(super) rows: Range<usize>,
    /// The cells in each of the strip's own regions.
    pub(super) areas: Vec<u32>,
    /// The region of each run that touches none above it in the strip, in reading order.
    pub(super) region_of_label: Vec<u32>,
    /// The labels of the last row's runs, from place 1.
    pub(super) last_labels: Vec<u32>,
}

impl Strip {
    /// Cuts the plan into about `count` strips, and labels each on a thread.
    pub(super) fn all(plan: &Plan, count: usize) -> Vec<Self> {
        let (height, count) = (plan.size.height, count.clamp(1, plan.size.height));
        let rows = (0..count).map(|strip| strip * height / count..(strip + 1) * height / count);
        in_parallel(rows, |rows| vectorized!(simd => Self::label(simd, plan, rows)))
    }

    #[inline(always)]
    fn label<S: Simd>(simd: S, plan: &Plan, strip: Range<usize>) -> Self {
        let mut forest = Forest::default();
        let mut rows = LabelledRows::new(plan);
        for y in strip.clone() {
            rows.advance::<S, true>(simd, y, y == strip.start, |label| label);
            forest.grow_to(rows.labels_made);
            for (above, below) in rows.contacts.joins() {
                rows.labels[below] = forest.union(rows.labels_above[above], rows.labels[below]);
            }
            forest.add_areas(&rows.labels[1..], rows.contacts.lengths());
        }
        let (region_of_label, areas) = forest.flatten();
        Self { rows: strip, areas, region_of_label, last_labels: rows.labels }
    }
}
