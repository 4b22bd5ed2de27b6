//! The regions of a small map, whose rows follow one another in a few words.
//!
//! As on a large map, each run takes the label of the first run above that it touches, and only its further contacts
//! need a union. But all the contacts are in one list, nothing is allocated, and no branch depends on the cells. On
//! such a map those are what the time goes on.

use crate::grid::small::{Cells, Steps};
use crate::grid::{Moves, ones};
use crate::simd::{RANK_SLACK, Simd, spread};

use super::forest::{number_trees, root};

/// Room for a run in each of a word's cells, and for reading past the last.
const ROOM: usize = 64 + RANK_SLACK.div_ceil(4) + 1;

pub(crate) struct SmallRegions<const N: usize> {
    floor: Cells<N>,
    starts: Cells<N>,
    /// By run from 1, its region from 1.
    labels: [[u32; ROOM]; N],
    pub(crate) count: usize,
}

impl<const N: usize> SmallRegions<N> {
    /// `alike` gives the cells that may be joined to the one so many places before them, if both are floor.
    #[inline(always)]
    pub(crate) fn new(
        floor: Cells<N>,
        steps: &Steps<N>,
        alike: impl Fn(usize) -> Cells<N>,
    ) -> Self {
        let (west, north) =
            (joined(floor, &alike, 1) & steps.with_west, joined(floor, &alike, steps.width));
        let starts = floor - west;
        let (mut before, mut runs) = ([0; N], 0);
        for (before, word) in before.iter_mut().zip(starts.0) {
            (*before, runs) = (runs, runs + word.count_ones());
        }
        let run_at = |cell: usize| {
            before[cell / 64 % N] + (starts.0[cell / 64 % N] << (63 - cell % 64)).count_ones()
        };

        let mut labels = [[0; ROOM]; N];
        let parents = labels.as_flattened_mut();
        for (parent, run) in parents.iter_mut().zip(0..) {
            *parent = run;
        }
        // Where two runs overlap, only the first column counts.
        let contacts = north - (north.shifted(1).0 & west);
        let (mut further, mut count, mut last) = ([[[0_u16; 2]; 65]; N], 0, (0, 0));
        let further = further.as_flattened_mut();
        for (word, first) in contacts.0.into_iter().zip((0..).step_by(64)) {
            for cell in ones(word).map(|bit| first + bit) {
                let (below, above) = (run_at(cell), run_at(cell - steps.width));
                further[count] = [below as u16, above as u16];
                count += usize::from(below == last.0);
                last = (below, if below == last.0 { last.1 } else { above });
                parents[below as usize] = last.1;
            }
        }
        let mut union = |a: u32, b: u32| {
            let (a, b) = (root(parents, a), root(parents, b));
            parents[a.max(b) as usize] = a.min(b);
        };
        for &[below, above] in &further[..count] {
            union(below.into(), above.into());
        }
        if steps.moves == Moves::Eight && steps.width > 1 {
            // By way of the cell to the north or the one beside, most are joined already.
            let north_west =
                (joined(floor, &alike, steps.width + 1) & steps.with_west) - north - west;
            let north_east = (joined(floor, &alike, steps.width - 1) & steps.with_east)
                - north
                - west.shifted(1).1;
            for (corners, places) in [(north_west, steps.width + 1), (north_east, steps.width - 1)]
            {
                corners.for_each_index(|cell| union(run_at(cell), run_at(cell - places)));
            }
        }
        // The first tree is that of no run, so the regions come out numbered from 1.
        let count = number_trees(&mut parents[..=runs as usize]) as usize - 1;
        Self { floor, starts, labels, count }
    }

    /// Writes each cell's region, or 0 for a wall.
    #[inline(always)]
    pub(crate) fn paint<S: Simd>(&self, simd: S, image: &mut [u32]) {
        let words = image.len().div_ceil(64);
        spread(
            simd,
            &self.starts.0[..words],
            self.labels.as_flattened(),
            [(&self.floor.0[..words], image)],
        );
    }

    #[inline(always)]
    pub(super) fn areas(&self) -> Vec<u32> {
        let (mut areas, labels) = (vec![0; self.count + 1], self.labels.as_flattened());
        // Each run has the floor from its start to that of the next.
        let (mut run, mut counted, mut before) = (0, 0, 0);
        for (starts, floor) in self.starts.0.into_iter().zip(self.floor.0) {
            for bit in ones(starts) {
                let up_to_here = before + (floor & !(u64::MAX << bit)).count_ones();
                areas[labels[run] as usize] += up_to_here - counted;
                (run, counted) = (run + 1, up_to_here);
            }
            before += floor.count_ones();
        }
        areas[labels[run] as usize] += before - counted;
        areas.remove(0);
        areas
    }
}

/// The floor that is joined to the floor so many places before it, if that is a neighbour.
#[inline(always)]
fn joined<const N: usize>(
    floor: Cells<N>,
    alike: &impl Fn(usize) -> Cells<N>,
    places: usize,
) -> Cells<N> {
    floor & floor.shifted(places).0 & alike(places)
}
