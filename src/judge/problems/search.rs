//! The searches that the references and their mistakes are made of.

use std::collections::VecDeque;

use crate::judge::shape::Block;

pub(super) type Moves<'a> = &'a [(isize, isize)];

pub(super) const FOUR: Moves<'_> = &[(1, 0), (0, 1), (-1, 0), (0, -1)];
pub(super) const EIGHT: Moves<'_> =
    &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
pub(super) const ONWARD: Moves<'_> = &[(1, 0), (0, 1)];

/// The four moves in each of their 24 orders.
pub(super) fn orders() -> impl Iterator<Item = [(isize, isize); 4]> {
    let picks = (0..256).map(|number: usize| [0, 2, 4, 6].map(|shift| (number >> shift) & 3));
    picks.filter(|picks| (0..4).all(|it| picks.contains(&it))).map(|picks| picks.map(|it| FOUR[it]))
}

pub(super) fn around(grid: &Block, cell: usize, moves: Moves<'_>) -> impl Iterator<Item = usize> {
    let (x, y) = (cell % grid.width, cell / grid.width);
    moves.iter().filter_map(move |&(right, down)| {
        let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        (x < grid.width && y < grid.height).then(|| y * grid.width + x)
    })
}

/// The least cost of each of so many states. `onward` gives those that follow one, each at a cost of 0 or 1.
pub(super) fn least_costs<Next: Iterator<Item = (usize, usize)>>(
    states: usize,
    starts: impl IntoIterator<Item = usize>,
    onward: impl Fn(usize) -> Next,
) -> Vec<Option<usize>> {
    let mut costs = vec![None; states];
    let mut queue: VecDeque<(usize, usize)> = starts.into_iter().map(|start| (start, 0)).collect();
    for &(start, _) in &queue {
        costs[start] = Some(0);
    }
    while let Some((state, cost)) = queue.pop_front() {
        for (next, price) in onward(state) {
            if costs[next].is_none_or(|known| cost + price < known) {
                costs[next] = Some(cost + price);
                if price == 0 {
                    queue.push_front((next, cost))
                } else {
                    queue.push_back((next, cost + price))
                }
            }
        }
    }
    costs
}

/// The same for cells. `price` says what it costs to enter a cell of a value, if it can be entered.
pub(super) fn walk(
    grid: &Block,
    starts: impl IntoIterator<Item = usize>,
    moves: Moves<'_>,
    price: impl Fn(i32) -> Option<usize>,
) -> Vec<Option<usize>> {
    least_costs(grid.cells.len(), starts, |cell| {
        around(grid, cell, moves).filter_map(|next| Some((next, price(grid.cells[next])?)))
    })
}

/// A search that enters each cell once only, and so keeps what it carried there first.
pub(super) fn first_arrivals<Load: Copy>(
    grid: &Block,
    (start, load): (usize, Load),
    moves: Moves<'_>,
    enter: impl Fn(Load, i32) -> Option<Load>,
) -> Vec<Option<Load>> {
    let (mut loads, mut queue) = (vec![None; grid.cells.len()], VecDeque::from([(start, load)]));
    loads[start] = Some(load);
    while let Some((cell, load)) = queue.pop_front() {
        for next in around(grid, cell, moves) {
            if loads[next].is_none() {
                loads[next] = enter(load, grid.cells[next]);
                queue.extend(loads[next].map(|load| (next, load)));
            }
        }
    }
    loads
}

/// The connected regions of one value, in the order of their first cells.
pub(super) struct Regions {
    of_cell: Vec<Option<u32>>,
    pub(super) sizes: Vec<usize>,
}

impl Regions {
    pub(super) fn new(grid: &Block, value: impl Into<i32>, moves: Moves<'_>) -> Self {
        let (value, mut of_cell, mut sizes, mut waiting) =
            (value.into(), vec![None; grid.cells.len()], Vec::new(), Vec::new());
        for first in grid.find(value) {
            let mut size = 0;
            waiting.push(first);
            while let Some(cell) = waiting.pop() {
                if grid.cells[cell] == value && of_cell[cell].is_none() {
                    (of_cell[cell], size) = (Some(sizes.len() as u32), size + 1);
                    waiting.extend(around(grid, cell, moves));
                }
            }
            if size > 0 {
                sizes.push(size);
            }
        }
        Self { of_cell, sizes }
    }

    /// The cells of the regions beside `cell`, with each region taken once or once for each side.
    pub(super) fn beside(&self, grid: &Block, cell: usize, is_once: bool) -> usize {
        let (mut seen, mut sum) = ([None; 4], 0);
        for (side, region) in around(grid, cell, FOUR).filter_map(|it| self.of_cell[it]).enumerate()
        {
            if !(is_once && seen.contains(&Some(region))) {
                sum += self.sizes[region as usize];
            }
            seen[side] = Some(region);
        }
        sum
    }
}

/// The twin of [`walk`]: it lowers the costs over every pair of neighbours until none falls.
#[cfg(test)]
pub(super) fn relax(
    grid: &Block,
    starts: impl IntoIterator<Item = usize>,
    price: impl Fn(usize) -> Option<usize>,
) -> Vec<Option<usize>> {
    let (cells, width) = (grid.cells.len(), grid.width);
    let prices: Vec<Option<usize>> = (0..cells).map(price).collect();
    let mut pairs = Vec::new();
    for cell in 0..cells {
        if (cell + 1) % width != 0 {
            pairs.extend([(cell, cell + 1), (cell + 1, cell)]);
        }
        if cell + width < cells {
            pairs.extend([(cell, cell + width), (cell + width, cell)]);
        }
    }
    let mut costs = vec![None; cells];
    for start in starts {
        costs[start] = Some(0);
    }
    let mut has_fallen = true;
    while std::mem::take(&mut has_fallen) {
        for &(from, to) in &pairs {
            if let (Some(cost), Some(price)) = (costs[from], prices[to])
                && costs[to].is_none_or(|known| cost + price < known)
            {
                (costs[to], has_fallen) = (Some(cost + price), true);
            }
        }
    }
    costs
}

/// The cells of `value` that can be reached from `start`, and `start` itself.
#[cfg(test)]
pub(super) fn flood(grid: &Block, start: usize, value: impl Into<i32>) -> Vec<usize> {
    let value = value.into();
    let costs = relax(grid, [start], |cell| (grid.cells[cell] == value).then_some(0));
    (0..costs.len()).filter(|&cell| costs[cell].is_some()).collect()
}
