//! Finds the region of any cell at once, for four bytes a run.

use crate::grid::{BitGrid, Plan, Pos};
use crate::simd::vectorized;

use super::Regions;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RegionIndex {
    floor: BitGrid,
    words_per_row: usize,
    /// For 64 cells, where runs start and how many started before.
    words: Vec<(u64, u32)>,
    labels: Vec<u32>,
}

impl RegionIndex {
    /// `regions` must be those of `plan`.
    pub(crate) fn new(plan: Plan, regions: &Regions) -> Self {
        let words_per_row = plan.size.width.div_ceil(64);
        let (mut words, mut labels) =
            (Vec::with_capacity(words_per_row * plan.size.height), Vec::new());
        let mut rows = regions.rows(&plan, 0);
        vectorized!(simd => for _ in 0..plan.size.height {
            let row = rows.next_row(simd);
            let mut before = labels.len() as u32;
            for &starts in row.starts {
                words.push((starts, before));
                before += starts.count_ones();
            }
            labels.extend_from_slice(&row.labels[1..=row.runs]);
        });
        Self { floor: plan.floor, words_per_row, words, labels }
    }

    /// The region of a cell on the map, from 0, if it is floor.
    #[inline]
    pub(crate) fn region_at(&self, at: Pos) -> Option<u32> {
        self.floor.get(at).then(|| {
            let (starts, before) = self.words[at.y * self.words_per_row + at.x / 64];
            let rank = before + (starts << (63 - at.x % 64)).count_ones();
            self.labels[rank as usize - 1] - 1
        })
    }
}
