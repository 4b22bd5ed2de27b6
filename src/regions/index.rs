//! Finds the region of any cell at once, for four bytes a run.

use crate::grid::{BitGrid, Plan, Pos};
use crate::simd::vectorized;

use super::{Bands, Regions, narrow};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RegionIndex {
    floor: BitGrid,
    bands: Bands,
    words_per_row: usize,
    /// For 64 columns of a band, where runs start and how many started before.
    words: Vec<(u64, u32)>,
    /// By run.
    regions: Vec<u32>,
}

impl RegionIndex {
    /// Also gives the cells in each region.
    pub(crate) fn with_areas(plan: Plan) -> (Self, Vec<u32>) {
        let words_per_row = plan.size.width.div_ceil(64);
        if words_per_row == 1 {
            let narrow::Labelled { rows: words, regions, areas } =
                vectorized!(_ => narrow::label(&plan));
            let bands = Bands::single_rows(&plan);
            return (Self { floor: plan.floor, bands, words_per_row, words, regions }, areas);
        }
        let (labelled, bands) = (Regions::of(&plan, 1), Bands::of(&plan));
        let (mut words, mut regions) =
            (Vec::with_capacity(words_per_row * bands.count()), Vec::new());
        let mut walk = labelled.walk(&plan, 0);
        vectorized!(simd => for _ in 0..bands.count() {
            let runs = walk.next_band(simd);
            let mut before = regions.len() as u32;
            for &starts in runs.starts {
                words.push((starts, before));
                before += starts.count_ones();
            }
            regions.extend(runs.labels[1..=runs.count].iter().map(|label| label - 1));
        });
        (Self { floor: plan.floor, bands, words_per_row, words, regions }, labelled.areas)
    }

    /// About what making one takes, beyond a few bits for each cell.
    pub(crate) fn bytes_for(plan: &Plan) -> usize {
        let mut runs = 0;
        for y in 0..plan.size.height {
            let (floor, mut before) = (plan.floor.row(y), 0);
            let walls = plan.fences.as_ref().map(|it| it.west_walls.row(y));
            for (index, &word) in floor.iter().enumerate() {
                let joined = (word << 1 | before >> 63) & !walls.map_or(0, |it| it[index]);
                runs += (word & !joined).count_ones() as usize;
                before = word;
            }
        }
        size_of::<u32>() * runs
    }

    /// The region of a cell on the map, from 0, if it is floor.
    #[inline]
    pub(crate) fn region_at(&self, at: Pos) -> Option<u32> {
        self.floor.get(at).then(|| {
            let (starts, before) =
                self.words[self.bands.of_row(at.y) * self.words_per_row + at.x / 64];
            let rank = before + (starts << (63 - at.x % 64)).count_ones();
            self.regions[rank as usize - 1]
        })
    }
}
