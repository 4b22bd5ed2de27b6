//! Labels an array directly: its floor, or its regions of equal values.
//!
//! For those a fence goes between each two cells that differ, and the rooms are labelled as a castle's are. Regions
//! that touch only at a corner, or over an edge that wraps, are joined afterwards.

use crate::grid::small::{Cells, Steps, if_small};
use crate::grid::{
    BitGrid, Fences, MapError, Moves, Number, Plan, Pos, Size, Torus, Wrap, ones, pack_nonzero,
};
use crate::regions::{self, Joins, SmallRegions};
use crate::simd::{Simd, vectorized};

/// Which cells of an array hang together. The value 0 is a wall.
///
/// ```
/// use gridkeep::rooms::Labeller;
///
/// let (by_value, mut labels) = (Labeller { by_value: true, ..Labeller::default() }, [0; 4]);
/// assert_eq!(by_value.label_into(4, 1, &[7, 7, 5, 0], &mut labels)?, 2);
/// assert_eq!(labels, [1, 1, 2, 0]);
/// # Ok::<(), gridkeep::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Labeller {
    /// The steps between neighbours.
    pub moves: Moves,
    /// The opposite edges that are neighbours.
    pub wrap: Option<Wrap>,
    /// Whether only equal values do, or all that are not 0.
    pub by_value: bool,
}

impl Labeller {
    /// Numbers the regions from 1 in reading order, and gives their count. Both arrays go row by row.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or either array does not have `width * height` cells.
    pub fn label_into<T: Number>(
        self,
        width: usize,
        height: usize,
        cells: &[T],
        labels: &mut [u32],
    ) -> Result<usize, MapError> {
        let size = Size::with_cells(width, height, cells.len())?;
        size.expect_cells(labels.len())?;
        let moves = if self.moves == Moves::Eight { Moves::Eight } else { Moves::Four };
        let small = if_small!(size, WORDS => Some(vectorized!(simd => {
            self.label_small::<_, T, WORDS>(simd, Steps::new(size, moves), cells, labels)
        })));
        let count = match small {
            Some(count) => count,
            None if self.by_value => label_values(size, moves, cells, labels),
            None => {
                let plan =
                    Plan { moves, ..Plan::of_cells(size, BitGrid::of_nonzero(size, cells, 1)) };
                regions::paint(&plan, 1, labels).len()
            }
        };
        let Some(wrap) = self.wrap else { return Ok(count) };
        let mut joins = Joins::without_areas(count);
        Torus::new(Pos::new(0, 0), size, wrap).for_each_seam(moves, |a, b| {
            let (a, b) = (size.index(a), size.index(b));
            if !self.by_value || cells[a] == cells[b] {
                joins.join(labels[a], labels[b]);
            }
        });
        Ok(joins.relabel(labels).len())
    }

    #[inline(always)]
    fn label_small<S: Simd, T: Number, const N: usize>(
        self,
        simd: S,
        steps: Steps<N>,
        cells: &[T],
        labels: &mut [u32],
    ) -> usize {
        let mut floor = Cells::NONE;
        pack_nonzero(simd, cells, &mut floor.0);
        let regions = SmallRegions::new(
            floor,
            &steps,
            #[inline(always)]
            |places| {
                if !self.by_value {
                    return floor;
                }
                let (mut same, mut alike) = ([[0; 64]; N], Cells::NONE);
                compare(cells, 0, places, &mut same.as_flattened_mut()[..cells.len()]);
                pack_nonzero(simd, same.as_flattened(), &mut alike.0);
                alike
            },
        );
        regions.paint(simd, labels);
        regions.count
    }
}

fn label_values<T: Number>(size: Size, moves: Moves, cells: &[T], labels: &mut [u32]) -> usize {
    let Size { width, height } = size;
    let floor = BitGrid::of_nonzero(size, cells, 1);
    let (mut west_walls, mut north_gaps) = (BitGrid::full(size), alike(size, cells, width));
    west_walls.paint(&alike(size, cells, 1), false);
    for y in 0..height {
        west_walls.set(Pos::new(0, y), true);
    }
    north_gaps.intersect(&floor);
    let fences = Fences { west_walls, north_gaps, gates: Vec::new(), are_among_walls: true };
    let plan = Plan { fences: Some(fences), ..Plan::of_cells(size, floor) };
    let count = regions::paint(&plan, 1, labels).len();
    let (Some(Fences { west_walls, north_gaps, .. }), Moves::Eight) = (&plan.fences, moves) else {
        return count;
    };
    let mut joins = Joins::without_areas(count);
    for (places, edge) in [(width + 1, 0), (width - 1, width - 1)] {
        // By way of the cell to the north or the west, most are joined already.
        let mut corners = alike(size, cells, places);
        corners.intersect(if edge == 0 { west_walls } else { &plan.floor });
        corners.intersect(&plan.floor);
        corners.paint(north_gaps, false);
        for y in 1..height {
            corners.set(Pos::new(edge, y), false);
            for (&word, first) in corners.row(y).iter().zip((y * width..).step_by(64)) {
                for cell in ones(word).map(|bit| first + bit) {
                    joins.join(labels[cell], labels[cell - places]);
                }
            }
        }
    }
    joins.relabel(labels).len()
}

/// The cells whose value is also that of the cell so many places before, in reading order.
fn alike<T: Number>(size: Size, cells: &[T], places: usize) -> BitGrid {
    let (mut same, mut grid) = (vec![0; size.width], BitGrid::empty(size));
    vectorized!(simd => for y in 0..size.height {
        compare(cells, y * size.width, places, &mut same);
        pack_nonzero(simd, &same, grid.row_mut(y));
    });
    grid
}

/// The same as bytes, for the cells from `first` on. Those with no such cell before them are left as they are.
#[inline(always)]
fn compare<T: Number>(cells: &[T], first: usize, places: usize, same: &mut [u8]) {
    let skipped = places.saturating_sub(first).min(same.len());
    let (own, earlier) =
        (&cells[first + skipped..], &cells[(first + skipped).saturating_sub(places)..]);
    for ((same, own), earlier) in same[skipped..].iter_mut().zip(own).zip(earlier) {
        *same = u8::from(own == earlier);
    }
}
