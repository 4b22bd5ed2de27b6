//! A case's map with its answer marked on it.

use crate::draw::scenes::marked::{MarkedCell, MarkedGrid};
use crate::judge::shape::Block;

pub(super) struct Drawing {
    /// Why the answer is what it is.
    pub(super) summary: String,
    pub(super) grid: MarkedGrid,
}

impl Drawing {
    /// Of a grid of characters, in which one may be the wall.
    pub(super) fn of_grid(grid: &Block, wall: Option<u8>, summary: impl Into<String>) -> Self {
        Self::new(grid, wall.map(i32::from), summary.into(), |it| char::from(it as u8).into())
    }

    /// Of a table of numbers.
    pub(super) fn of_table(table: &Block, wall: Option<i32>, summary: impl Into<String>) -> Self {
        Self::new(table, wall, summary.into(), |it| it.to_string())
    }

    fn new(block: &Block, wall: Option<i32>, summary: String, spell: fn(i32) -> String) -> Self {
        let cell = |&value: &i32| MarkedCell {
            text: spell(value),
            is_wall: wall == Some(value),
            ..MarkedCell::default()
        };
        let cells = block.cells.iter().map(cell).collect();
        Self { summary, grid: MarkedGrid { width: block.width, cells, ..MarkedGrid::default() } }
    }

    pub(super) fn mark(
        mut self,
        meaning: &'static str,
        cells: impl IntoIterator<Item = usize>,
    ) -> Self {
        self.grid.mark = meaning;
        for cell in cells {
            self.grid.cells[cell].is_marked = true;
        }
        self
    }

    /// Gives each cell, in reading order, its number if it has one.
    pub(super) fn number(
        mut self,
        meaning: &'static str,
        numbers: impl IntoIterator<Item = Option<usize>>,
    ) -> Self {
        self.grid.number = meaning;
        for (cell, number) in self.grid.cells.iter_mut().zip(numbers) {
            cell.number = number;
        }
        self
    }

    /// Numbers these cells in turn. One that comes again keeps its first number.
    pub(super) fn count_along(
        mut self,
        meaning: &'static str,
        first: usize,
        cells: impl IntoIterator<Item = usize>,
    ) -> Self {
        self.grid.number = meaning;
        for (cell, number) in cells.into_iter().zip(first..) {
            self.grid.cells[cell].number.get_or_insert(number);
        }
        self
    }

    /// Gives each cell its group, which it counts from 1.
    pub(super) fn group(
        mut self,
        meaning: &'static str,
        groups: impl IntoIterator<Item = Option<usize>>,
    ) -> Self {
        self.grid.has_groups = true;
        self.number(meaning, groups.into_iter().map(|group| Some(group? + 1)))
    }
}
