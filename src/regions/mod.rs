//! Connected regions of a grid, by runs and union-find.
//!
//! The rows are taken in *bands* of one or two, and a *run* is a part of a band that hangs together.
//! Going down the bands, each run takes the label of the first run above that it touches, or a new
//! label if it touches none. Only its further contacts need a union. Labels are made in reading order
//! and a union keeps the smaller, so regions come out numbered in reading order of their first cells.
//!
//! No label is stored for a cell or a run. Whoever needs them walks the bands again, and the same
//! inheritance then hands down final region numbers, with no unions at all.
//!
//! Threads each label a strip of bands, as if it were a map of its own. The strips' regions are then
//! joined where they touch at the seams.
//!
//! Time: O(cells / 64 + runs), nearly. Memory: eight bytes for each run that touches none above.

mod band;
mod contacts;
mod forest;
mod index;
mod joins;
mod labelled;
mod narrow;
mod seams;
mod small;
mod strip;
mod walk;

use std::ops::Range;

use crate::grid::Plan;
use crate::grid::small::{Cells, Steps, if_small};
use crate::simd::{in_parallel, spread, stream, vectorized};

pub(crate) use band::Bands;
pub(crate) use index::RegionIndex;
pub(crate) use joins::Joins;
use seams::Seams;
pub(crate) use small::SmallRegions;
use strip::Strip;
pub(crate) use walk::{Runs, Walk};

/// A thread costs as much as labelling about this many cells.
const FEWEST_CELLS_IN_A_STRIP: usize = 1 << 19;

/// A larger label image is written past the cache, unless its rows are too short for that to pay.
const MOST_CELLS_IN_THE_CACHE: usize = 1 << 23;

pub(crate) struct Regions {
    /// The cells in each region.
    pub(crate) areas: Vec<u32>,
    strips: Vec<Strip>,
}

impl Regions {
    pub(crate) fn of(plan: &Plan, threads: usize) -> Self {
        Self::in_strips(plan, useful_strips(plan, threads))
    }

    fn in_strips(plan: &Plan, count: usize) -> Self {
        let mut strips = Strip::all(plan, count);
        let seams = Seams::new(plan, &strips);
        seams.renumber(&mut strips);
        Self { areas: seams.take_areas(&mut strips), strips }
    }

    /// Writes each cell's region into `image`: from 1, or 0 for a wall. These must be `plan`'s regions.
    pub(crate) fn paint(&self, plan: &Plan, image: &mut [u32]) {
        let is_streamed = image.len() > MOST_CELLS_IN_THE_CACHE && plan.size.width >= 256;
        self.paint_by(plan, image, is_streamed);
    }

    fn paint_by(&self, plan: &Plan, mut image: &mut [u32], is_streamed: bool) {
        let (width, bands) = (plan.size.width, Bands::of(plan));
        let parts = self.strips().map(|strip| {
            let cells = bands.rows(strip.clone()).len() * width;
            (strip, image.split_off_mut(..cells).unwrap_or_default())
        });
        in_parallel(parts, |(strip, mut part)| {
            let mut walk = self.walk(plan, strip.start);
            let mut buffer = vec![0; if is_streamed { 2 * width } else { 0 }];
            vectorized!(simd => for band in strip {
                let Runs { rows, starts, labels, .. } = walk.next_band(simd);
                let target = part.split_off_mut(..rows.len() * width).unwrap_or_default();
                let cells = if is_streamed { &mut buffer[..] } else { &mut *target };
                let ((top, bottom), (upper, lower)) = (bands.floor(plan, band), cells.split_at_mut(width));
                match bottom {
                    Some(bottom) => spread(simd, starts, labels, [(top, upper), (bottom, lower)]),
                    None => spread(simd, starts, labels, [(top, upper)]),
                }
                if is_streamed {
                    stream(&buffer[..target.len()], target);
                }
            });
        });
    }

    /// The bands of each strip.
    pub(crate) fn strips(&self) -> impl Iterator<Item = Range<usize>> {
        self.strips.iter().map(|strip| strip.bands.clone())
    }

    /// Walks `plan`, which these regions must be of, again from the first band of a strip.
    pub(crate) fn walk<'a>(&'a self, plan: &'a Plan, first: usize) -> Walk<'a> {
        let strip = self.strips.partition_point(|strip| strip.bands.start < first);
        Walk::new(plan, &self.strips[strip..])
    }
}

/// Writes each cell's region into `image`, from 1 or 0 for a wall, and gives their areas. No edge wraps.
pub(crate) fn paint(plan: &Plan, threads: usize, image: &mut [u32]) -> Vec<u32> {
    small_areas(plan, Some(image)).unwrap_or_else(|| {
        let regions = Regions::of(plan, threads);
        regions.paint(plan, image);
        regions.areas
    })
}

/// The cells in each region, for less than [`Regions::of`] costs on several threads.
pub(crate) fn areas(plan: &Plan, threads: usize) -> Vec<u32> {
    small_areas(plan, None).unwrap_or_else(|| {
        let mut strips = Strip::all(plan, useful_strips(plan, threads));
        Seams::new(plan, &strips).take_areas(&mut strips)
    })
}

/// Paints any `image` too. `None` if the map is not small.
fn small_areas(plan: &Plan, image: Option<&mut [u32]>) -> Option<Vec<u32>> {
    if_small!(plan.size, WORDS => vectorized!(simd => {
        let floor = Cells::<WORDS>::floor_of(plan)?;
        let regions = SmallRegions::new(floor, &Steps::new(plan.size, plan.moves), |_| floor);
        if let Some(image) = image {
            regions.paint(simd, image);
        }
        Some(regions.areas())
    }))
}

fn useful_strips(plan: &Plan, threads: usize) -> usize {
    threads.min(plan.size.cells() / FEWEST_CELLS_IN_A_STRIP)
}

#[cfg(test)]
#[test]
fn any_number_of_strips_and_the_index_give_the_same_regions() {
    use crate::families::Random;
    use crate::grid::{BitGrid, Fences, Moves, Size};

    crate::simd::for_each_level(|_| {
        let random = &mut Random::new(1);
        for _ in 0..300 {
            let (size, density) = (
                Size { width: random.between(1, 140), height: random.between(1, 12) },
                random.pick(&[0.1, 0.5, 0.65, 1.0]),
            );
            let floor = BitGrid::from_fn(size, |_| random.chance(density));
            let mut plan = Plan::of_cells(size, floor);
            match random.below(3) {
                0 => plan.moves = Moves::Eight,
                1 => {
                    let fences = plan.fences.insert(Fences::none(size));
                    fences.west_walls.paint(&BitGrid::from_fn(size, |_| random.chance(0.3)), true);
                    fences.north_gaps.paint(&BitGrid::from_fn(size, |_| random.chance(0.3)), false);
                }
                _ => {}
            }
            let [whole, parted] = [1, random.between(2, 13)].map(|strips| {
                let (regions, mut image) =
                    (Regions::in_strips(&plan, strips), vec![0; size.cells()]);
                regions.paint_by(&plan, &mut image, strips > 1);
                (regions.areas, image)
            });
            assert_eq!(whole, parted);
            let (index, areas) = RegionIndex::with_areas(plan);
            let labels = size.positions().map(|at| index.region_at(at).map_or(0, |it| it + 1));
            assert_eq!((areas, labels.collect()), whole);
        }
    });
}
