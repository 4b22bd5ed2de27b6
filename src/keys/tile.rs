//! A tile is 8x8 cells in one `u64`: bit `8 * y + x`, so `<< 1` is a step east and `<< 8` south.

use crate::grid::{Pos, Size, ones};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;
const NORTH_ROW: u64 = 0xff;

/// Some cells of one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Patch {
    pub(super) tile: usize,
    pub(super) cells: u64,
}

impl Patch {
    pub(super) fn within(self, cells: u64) -> Self {
        Self { cells: self.cells & cells, ..self }
    }

    pub(super) fn bits(self) -> impl Iterator<Item = usize> {
        ones(self.cells)
    }
}

/// Where a map's tiles lie in a flat list.
///
/// Solid tiles surround the map: a row above, a row below, and one after each row. Every real tile
/// thus has four neighbours, and the flood needs no test for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tiling {
    pub(super) size: Size,
    /// From a tile to the one below it.
    pub(super) stride: usize,
}

impl Tiling {
    pub(super) fn new(size: Size) -> Self {
        Self { size, stride: size.width.div_ceil(8) + 1 }
    }

    pub(super) fn tiles(self) -> usize {
        (self.size.height.div_ceil(8) + 2) * self.stride
    }

    /// A cell's tile, and its bit there.
    pub(super) fn locate(self, at: Pos) -> (usize, usize) {
        ((at.y / 8 + 1) * self.stride + at.x / 8, at.y % 8 * 8 + at.x % 8)
    }

    pub(super) fn position(self, tile: usize, bit: usize) -> Pos {
        Pos::new(tile % self.stride * 8 + bit % 8, (tile / self.stride - 1) * 8 + bit / 8)
    }

    /// The cells of the four neighbouring tiles that lie next to a patch.
    #[inline(always)]
    pub(super) fn spills(self, Patch { tile, cells }: Patch) -> [Patch; 4] {
        [
            Patch { tile: tile - 1, cells: (cells & WEST_COLUMN) << 7 },
            Patch { tile: tile + 1, cells: (cells & EAST_COLUMN) >> 7 },
            Patch { tile: tile - self.stride, cells: cells << 56 },
            Patch { tile: tile + self.stride, cells: cells >> 56 },
        ]
    }

    /// The cells on the map's edge, by tile. Some may lie past the map, where all is wall.
    pub(super) fn edge(self) -> impl Iterator<Item = Patch> {
        let Size { width, height } = self.size;
        let line = move |at: Pos, cells: u64| {
            let (tile, bit) = self.locate(at);
            Patch { tile, cells: cells << bit }
        };
        let rows = (0..width)
            .step_by(8)
            .flat_map(move |x| [0, height - 1].map(|y| line(Pos { x, y }, NORTH_ROW)));
        let columns = (0..height)
            .step_by(8)
            .flat_map(move |y| [0, width - 1].map(|x| line(Pos { x, y }, WEST_COLUMN)));
        rows.chain(columns)
    }
}

/// `cells` and their neighbours within the tile.
#[inline(always)]
pub(super) fn grow(cells: u64) -> u64 {
    cells | cells << 1 & !WEST_COLUMN | cells >> 1 & !EAST_COLUMN | cells << 8 | cells >> 8
}

/// The cells of `open` that can be walked to from `seeds` within the tile.
#[inline(always)]
pub(super) fn fill(seeds: u64, open: u64) -> u64 {
    let mut reached = seeds & open;
    loop {
        // Several steps to each test: a needless step costs less than a wrongly predicted exit.
        for _ in 0..3 {
            reached = grow(reached) & open;
        }
        let next = grow(reached) & open;
        if next == reached || next == open {
            return next;
        }
        reached = next;
    }
}
