//! The ways to cut down a grid that is held row by row, from bold to fine.

use std::ops::Range;

/// A rectangle of a grid.
#[derive(Clone)]
pub(crate) struct Rect {
    pub(crate) columns: Range<usize>,
    pub(crate) rows: Range<usize>,
}

impl Rect {
    pub(crate) fn contains(&self, cell: usize, width: usize) -> bool {
        self.columns.contains(&(cell % width)) && self.rows.contains(&(cell / width))
    }

    /// The width and the cells that remain when these whole columns and rows are taken out.
    pub(crate) fn cut<T: Copy>(&self, width: usize, cells: &[T]) -> (usize, Vec<T>) {
        let stays = |cell: &usize| {
            !self.columns.contains(&(cell % width)) && !self.rows.contains(&(cell / width))
        };
        (
            width - self.columns.len(),
            (0..cells.len()).filter(stays).map(|cell| cells[cell]).collect(),
        )
    }
}

/// The cells on the edge of a grid.
pub(crate) fn edge(width: usize, height: usize) -> impl Iterator<Item = usize> {
    (0..height).flat_map(move |y| {
        let stride = if y == 0 || y + 1 == height { 1 } else { width.saturating_sub(1).max(1) };
        (0..width).step_by(stride).map(move |x| y * width + x)
    })
}

/// Halves of `0..length`, then quarters and so on, each leaving at least `least`.
pub(crate) fn stretches(length: usize, least: usize) -> Vec<Range<usize>> {
    let longest = length.saturating_sub(least).min(length.div_ceil(2));
    let of_size = |size: usize| {
        (0..length)
            .step_by(size)
            .map(move |start| start.min(length - size))
            .map(move |start| start..start + size)
    };
    halvings(longest).flat_map(of_size).collect()
}

/// Stretches of rows or of columns to take out, leaving sides of at least `least`.
pub(crate) fn strips(width: usize, height: usize, least: usize) -> Vec<Rect> {
    let rows = stretches(height, least).into_iter().map(|rows| Rect { columns: 0..0, rows });
    let columns = stretches(width, least).into_iter().map(|columns| Rect { columns, rows: 0..0 });
    let mut strips: Vec<Rect> = rows.chain(columns).collect();
    strips.sort_by_key(|it| std::cmp::Reverse(it.rows.len() * width + it.columns.len() * height));
    strips
}

/// The whole grid, then its quarters and so on down to single cells.
pub(crate) fn squares(width: usize, height: usize) -> impl Iterator<Item = Rect> {
    halvings(width.max(height)).flat_map(move |side| {
        (0..height).step_by(side).flat_map(move |y| {
            (0..width).step_by(side).map(move |x| Rect { columns: x..x + side, rows: y..y + side })
        })
    })
}

fn halvings(size: usize) -> impl Iterator<Item = usize> {
    std::iter::successors((size > 0).then_some(size), |&size| (size > 1).then(|| size.div_ceil(2)))
}
