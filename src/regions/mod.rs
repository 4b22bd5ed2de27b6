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
//! Threads each label a strip of rows, as if it were a map of its own. The strips' regions are then
//! joined where they touch at the seams.
//!
//! Time: O(cells / 64 + runs), nearly. Memory: eight bytes for each run that touches none above.

mod contacts;
mod forest;
mod index;
mod row;
mod rows;

use std::ops::Range;

use crate::grid::Plan;
use crate::simd::{Simd, in_parallel, spread, vectorized};

use contacts::Contacts;
use forest::Forest;
pub(crate) use index::RegionIndex;
use rows::LabelledRows;
pub(crate) use rows::RegionRows;

/// A thread costs as much as labelling about this many cells.
const FEWEST_CELLS_IN_A_STRIP: usize = 1 << 19;

pub(crate) struct Regions {
    /// The cells in each region.
    pub(crate) areas: Vec<u32>,
    strips: Vec<Strip>,
}

struct Strip {
    rows: Range<usize>,
    /// The region of each run that touches none above it in the strip, in reading order.
    region_of_label: Vec<u32>,
    /// The labels of the last row's runs, from place 1.
    last_labels: Vec<u32>,
}

impl Regions {
    pub(crate) fn of(plan: &Plan, threads: usize) -> Self {
        Self::in_strips(plan, threads.min(plan.size.cells() / FEWEST_CELLS_IN_A_STRIP))
    }

    pub(crate) fn in_strips(plan: &Plan, strips: usize) -> Self {
        let (height, strips) = (plan.size.height, strips.clamp(1, plan.size.height));
        let strips =
            (0..strips).map(|strip| strip * height / strips..(strip + 1) * height / strips);
        let mut labelled = in_parallel(strips, |rows| vectorized!(simd => label(simd, plan, rows)));
        if labelled.len() > 1 {
            return vectorized!(simd => join(simd, plan, labelled));
        }
        let (strip, areas) = labelled.swap_remove(0);
        Self { areas, strips: vec![strip] }
    }

    /// Writes each cell's region into `image`: from 1, or 0 for a wall. These must be `plan`'s regions.
    pub(crate) fn paint(&self, plan: &Plan, mut image: &mut [u32]) {
        let width = plan.size.width;
        let parts = self.strips().map(|rows| {
            (rows.start, image.split_off_mut(..rows.len() * width).unwrap_or_default())
        });
        in_parallel(parts, |(top, part)| {
            let mut rows = self.rows(plan, top);
            vectorized!(simd => for cells in part.chunks_exact_mut(width) {
                let row = rows.next_row(simd);
                spread(simd, row.starts, row.floor, row.labels, cells);
            });
        });
    }

    /// The rows of each strip.
    pub(crate) fn strips(&self) -> impl Iterator<Item = Range<usize>> {
        self.strips.iter().map(|strip| strip.rows.clone())
    }

    /// Walks `plan`, which these regions must be of, again from the top of a strip.
    pub(crate) fn rows<'a>(&'a self, plan: &'a Plan, top: usize) -> RegionRows<'a> {
        RegionRows::new(
            plan,
            &self.strips[self.strips.partition_point(|strip| strip.rows.start < top)..],
        )
    }
}

/// A strip, and the areas of its own regions.
#[inline(always)]
fn label<S: Simd>(simd: S, plan: &Plan, strip: Range<usize>) -> (Strip, Vec<u32>) {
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
    (Strip { rows: strip, region_of_label, last_labels: rows.labels }, areas)
}

/// Treats the strips' regions as labels, which are still in reading order, and unites them again.
#[inline(always)]
fn join<S: Simd>(simd: S, plan: &Plan, labelled: Vec<(Strip, Vec<u32>)>) -> Regions {
    let (mut strips, areas): (Vec<Strip>, Vec<Vec<u32>>) = labelled.into_iter().unzip();
    let firsts: Vec<u32> = areas
        .iter()
        .scan(0, |next, areas| Some(std::mem::replace(next, *next + areas.len() as u32)))
        .collect();
    let mut forest = Forest::of(areas.concat());
    let mut contacts = Contacts::new(plan.size.width);
    for (pair, firsts) in strips.windows(2).zip(firsts.windows(2)) {
        let (upper, lower) = (&pair[0], &pair[1]);
        contacts.list::<S, false>(simd, plan, lower.rows.start - 1, true);
        contacts.list::<S, true>(simd, plan, lower.rows.start, false);
        let mut orphans = contacts.orphans().iter().peekable();
        let runs = contacts
            .sources()
            .iter()
            .zip(1..)
            .filter(|(_, run)| orphans.next_if_eq(&run).is_none());
        // A strip's first row has no links, so its runs took the first labels in order.
        for (above, below) in
            runs.map(|(&above, below)| (above.into(), below.into())).chain(contacts.joins())
        {
            forest.union(
                firsts[0] + upper.region_of_label[upper.last_labels[above] as usize],
                firsts[1] + lower.region_of_label[below - 1],
            );
        }
    }
    let (merged, areas) = forest.flatten();
    in_parallel(strips.iter_mut().zip(firsts), |(strip, first)| {
        strip
            .region_of_label
            .iter_mut()
            .for_each(|region| *region = merged[(first + *region) as usize]);
    });
    Regions { areas, strips }
}

#[cfg(test)]
#[test]
fn any_number_of_strips_gives_the_same_regions() {
    use crate::families::Random;
    use crate::grid::{BitGrid, Moves, Size};

    crate::simd::for_each_level(|_| {
        let random = &mut Random::new(1);
        for _ in 0..300 {
            let (size, density) = (
                Size { width: random.between(1, 140), height: random.between(1, 12) },
                random.pick(&[0.1, 0.5, 0.65, 1.0]),
            );
            let floor = BitGrid::from_fn(size, |_| random.chance(density));
            let plan = Plan {
                moves: random.pick(&[Moves::Four, Moves::Eight]),
                ..Plan::of_cells(size, floor)
            };
            let [whole, parted] = [1, random.between(2, 13)].map(|strips| {
                let (regions, mut image) =
                    (Regions::in_strips(&plan, strips), vec![0; size.cells()]);
                regions.paint(&plan, &mut image);
                (RegionIndex::new(plan.clone(), &regions), regions.areas, image)
            });
            assert_eq!(whole, parted);
        }
    });
}
