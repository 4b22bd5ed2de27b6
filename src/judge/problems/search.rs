//! The searches that the references and their mistakes are made of.

use std::collections::VecDeque;

use crate::judge::shape::Block;

pub(super) type Move = (isize, isize);

/// How a search goes from cell to cell, rightly or not.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) moves: &'a [Move],
    pub(super) order: Order,
    /// The columns and rows that it never steps on: so many at the start, and so many at the end.
    pub(super) margins: [[usize; 2]; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Queue,
    /// The same, but regions are looked for column by column.
    QueueByColumns,
    /// A cell is marked when it is pushed.
    Stack,
    /// A cell is marked when it is entered.
    Recursion,
}

pub(super) const NO_SEARCH: Search<'_> = Search::by(&[]);
pub(super) const FOUR: Search<'_> = Search::by(&[(1, 0), (0, 1), (-1, 0), (0, -1)]);
pub(super) const EIGHT: Search<'_> =
    Search::by(&[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]);

impl<'a> Search<'a> {
    pub(super) const fn by(moves: &'a [Move]) -> Self {
        Self { moves, order: Order::Queue, margins: [[0; 2]; 2] }
    }
}

/// The four moves in each of their 24 orders.
pub(super) fn orders() -> impl Iterator<Item = [Move; 4]> {
    let picks = (0..256).map(|number: usize| [0, 2, 4, 6].map(|shift| (number >> shift) & 3));
    let orders = picks.filter(|picks| (0..4).all(|it| picks.contains(&it)));
    orders.map(|picks| picks.map(|it| FOUR.moves[it]))
}

/// The cell after this move, unless it is off the grid.
pub(super) fn step(grid: &Block, cell: usize, (right, down): Move) -> Option<usize> {
    let x = (cell % grid.width).wrapping_add_signed(right);
    let y = (cell / grid.width).wrapping_add_signed(down);
    (x < grid.width && y < grid.height).then(|| y * grid.width + x)
}

pub(super) fn around(grid: &Block, cell: usize, search: Search<'_>) -> impl Iterator<Item = usize> {
    let (x, y) = (cell % grid.width, cell / grid.width);
    let [[left, top], [right, bottom]] = search.margins;
    let (columns, rows) = (left..grid.width - right, top..grid.height - bottom);
    search.moves.iter().filter_map(move |&(across, down)| {
        let (x, y) = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
        (columns.contains(&x) && rows.contains(&y)).then(|| y * grid.width + x)
    })
}

/// The cost at which a search has reached each state, and from where.
pub(super) struct Costs(Vec<Visit>);

#[derive(Clone, Copy)]
struct Visit {
    cost: u32,
    from: u32,
}

const NEVER: u32 = u32::MAX;

impl Costs {
    /// `onward` gives the states that follow one, each at a cost of 0 or 1. With a queue, the costs
    /// are the least.
    pub(super) fn new<Next: Iterator<Item = (usize, usize)>>(
        states: usize,
        starts: impl IntoIterator<Item = usize>,
        order: Order,
        onward: impl Fn(usize) -> Next,
    ) -> Self {
        let (mut visits, mut waiting) =
            (vec![Visit { cost: NEVER, from: NEVER }; states], VecDeque::new());
        for start in starts {
            visits[start].cost = 0;
            waiting.push_back(start);
        }
        let mut is_done = vec![false; states];
        while let Some(state) = waiting.pop_front() {
            if std::mem::replace(&mut is_done[state], true) {
                continue;
            }
            for (next, price) in onward(state) {
                let cost = visits[state].cost + price as u32;
                let (is_taken, goes_first) = match order {
                    Order::Stack => (visits[next].cost == NEVER, true),
                    Order::Recursion => (!is_done[next], true),
                    _ => (cost < visits[next].cost, price == 0),
                };
                if is_taken {
                    visits[next] = Visit { cost, from: state as u32 };
                    if goes_first { waiting.push_front(next) } else { waiting.push_back(next) }
                }
            }
        }
        Self(visits)
    }

    /// The same for cells. `price` says what it costs to enter a cell of a value, if it can be entered.
    pub(super) fn of_cells(
        grid: &Block,
        starts: impl IntoIterator<Item = usize>,
        search: Search<'_>,
        price: impl Fn(i32) -> Option<usize>,
    ) -> Self {
        Self::new(grid.cells.len(), starts, search.order, |cell| {
            around(grid, cell, search).filter_map(|next| Some((next, price(grid.cells[next])?)))
        })
    }

    pub(super) fn at(&self, state: usize) -> Option<usize> {
        (self.0[state].cost != NEVER).then_some(self.0[state].cost as usize)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Option<usize>> {
        (0..self.0.len()).map(|state| self.at(state))
    }

    /// The first of the cheapest of these states, if any is reached.
    pub(super) fn nearest(&self, states: impl IntoIterator<Item = usize>) -> Option<usize> {
        states.into_iter().filter(|&it| self.at(it).is_some()).min_by_key(|&it| self.0[it].cost)
    }

    /// The states from a start to this one, or none if it is not reached.
    pub(super) fn way_to(&self, state: usize) -> Vec<usize> {
        let before = |&state: &usize| Some(self.0[state].from).filter(|&it| it != NEVER);
        let way =
            std::iter::successors(self.at(state).and(Some(state)), |it| Some(before(it)? as usize));
        let mut way = Vec::from_iter(way);
        way.reverse();
        way
    }
}

/// A search that enters each cell once only, and so keeps what it carried there first.
pub(super) fn first_arrivals<Load: Copy>(
    grid: &Block,
    (start, load): (usize, Load),
    search: Search<'_>,
    enter: impl Fn(Load, i32) -> Option<Load>,
) -> Vec<Option<Load>> {
    let (mut loads, mut queue) = (vec![None; grid.cells.len()], VecDeque::from([(start, load)]));
    loads[start] = Some(load);
    while let Some((cell, load)) = queue.pop_front() {
        for next in around(grid, cell, search) {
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
    pub(super) fn new(grid: &Block, value: impl Into<i32>, search: Search<'_>) -> Self {
        let (value, mut of_cell, mut sizes, mut waiting) =
            (value.into(), vec![None; grid.cells.len()], Vec::new(), Vec::new());
        let mut firsts = Vec::from_iter(grid.find(value));
        if search.order == Order::QueueByColumns {
            firsts.sort_by_key(|cell| cell % grid.width);
        }
        for first in firsts {
            let mut size = 0;
            waiting.push(first);
            while let Some(cell) = waiting.pop() {
                if grid.cells[cell] == value && of_cell[cell].is_none() {
                    (of_cell[cell], size) = (Some(sizes.len() as u32), size + 1);
                    waiting.extend(around(grid, cell, search));
                }
            }
            if size > 0 {
                sizes.push(size);
            }
        }
        Self { of_cell, sizes }
    }

    pub(super) fn of_cells(&self) -> impl Iterator<Item = Option<usize>> {
        self.of_cell.iter().map(|region| region.map(|it| it as usize))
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

/// The twin of [`Costs::of_cells`]: it lowers the costs over every pair of neighbours until none falls.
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
