//! The cells that things lie on, 64 to a word.

use crate::grid::{BitGrid, Pos, Size, ones};

/// Some of the 64 cells from `x` eastward.
#[derive(Clone, Copy)]
pub(in crate::read) struct Word {
    pub(in crate::read) x: i32,
    pub(in crate::read) y: i32,
    pub(in crate::read) cells: u64,
}

#[derive(Clone)]
pub(in crate::read) enum Footprint {
    /// Each cell is a thing of its own.
    Cells(Vec<Word>),
    /// The same, for the whole map at once.
    Grid(BitGrid),
    /// Each list is one thing.
    Shapes(Vec<Vec<Word>>),
}

impl Word {
    /// The column and row of each.
    pub(in crate::read) fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        ones(self.cells).map(move |bit| (self.x + bit as i32, self.y))
    }

    pub(in crate::read) fn positions(self, (left, top): (i32, i32)) -> impl Iterator<Item = Pos> {
        ones(self.cells).map(move |bit| {
            Pos::new((self.x + bit as i32 - left) as usize, (self.y - top) as usize)
        })
    }

    #[inline]
    pub(in crate::read) fn paint(self, origin: (i32, i32), grid: &mut BitGrid, value: bool) {
        if let Some(first) = self.positions(origin).next() {
            grid.paint_word(first, self.cells >> self.cells.trailing_zeros(), value);
        }
    }

    /// Adds a cell to a list, in the last word if it fits.
    pub(in crate::read) fn push_cell(words: &mut Vec<Self>, x: i32, y: i32) {
        match words.last_mut() {
            Some(last) if last.y == y && (0..64).contains(&x.wrapping_sub(last.x)) => {
                last.cells |= 1 << (x - last.x)
            }
            _ => words.push(Self { x, y, cells: 1 }),
        }
    }
}

impl Footprint {
    /// Calls `visit` with the cells of each single thing.
    pub(in crate::read) fn for_each(&self, origin: (i32, i32), mut visit: impl FnMut(&[Pos])) {
        match self {
            Self::Cells(words) => {
                words.iter().flat_map(|word| word.positions(origin)).for_each(|at| visit(&[at]))
            }
            Self::Grid(grid) => grid.positions().for_each(|at| visit(&[at])),
            Self::Shapes(shapes) => {
                for shape in shapes {
                    visit(
                        &shape.iter().flat_map(|word| word.positions(origin)).collect::<Vec<_>>(),
                    );
                }
            }
        }
    }

    pub(in crate::read) fn paint(&self, origin: (i32, i32), grid: &mut BitGrid, value: bool) {
        if let Self::Grid(cells) = self {
            return grid.paint(cells, value);
        }
        self.words().for_each(|word| word.paint(origin, grid, value));
    }

    /// Whether it has a cell that `is_wanted`.
    pub(in crate::read) fn meets(
        &self,
        origin: (i32, i32),
        is_wanted: impl Fn(Pos) -> bool,
    ) -> bool {
        match self {
            Self::Grid(grid) => grid.positions().any(is_wanted),
            _ => self.words().flat_map(|word| word.positions(origin)).any(is_wanted),
        }
    }

    /// The number of single things.
    pub(in crate::read) fn count(&self) -> usize {
        if let Self::Shapes(shapes) = self { shapes.len() } else { self.cells() }
    }

    pub(in crate::read) fn cells(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.count(),
            _ => self.words().map(|word| word.cells.count_ones() as usize).sum(),
        }
    }

    pub(in crate::read) fn first(&self, origin: (i32, i32)) -> Option<Pos> {
        match self {
            Self::Grid(grid) => grid.positions().next(),
            _ => self.words().flat_map(|word| word.positions(origin)).next(),
        }
    }

    pub(in crate::read) fn words(&self) -> impl Iterator<Item = &Word> {
        let lists = match self {
            Self::Cells(words) => std::slice::from_ref(words),
            Self::Grid(_) => &[],
            Self::Shapes(shapes) => shapes,
        };
        lists.iter().flatten()
    }

    /// Takes off all that lies outside the map.
    pub(in crate::read) fn clip(&mut self, origin: (i32, i32), size: Size) {
        match self {
            Self::Cells(words) => clip(words, origin, size),
            Self::Grid(_) => {}
            Self::Shapes(shapes) => {
                shapes.iter_mut().for_each(|shape| clip(shape, origin, size));
                shapes.retain(|shape| !shape.is_empty());
            }
        }
    }
}

pub(in crate::read) fn clip(words: &mut Vec<Word>, (left, top): (i32, i32), size: Size) {
    words.retain_mut(|word| {
        let below = |x: i32| {
            u64::MAX.checked_shl((x - word.x).max(0) as u32).map_or(u64::MAX, |from| !from)
        };
        word.cells &= !below(left) & below(left + size.width as i32);
        word.cells != 0 && (top..top + size.height as i32).contains(&word.y)
    });
}
