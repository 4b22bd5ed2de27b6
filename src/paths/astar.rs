//! A* over cells, which its caller expands.
//!
//! The estimate is the way over open ground of the least cost. That never falls by more than a step costs, so a
//! cell's cost is final when it leaves the queue. Memory is taken for a tile of 8x8 cells when the search first
//! comes to it, so a short search costs little on a map of any size.

use std::f64::consts::SQRT_2;

use crate::grid::{Moves, Pos, Size};

use super::queue::Queue;
use super::{Path, packed, unpacked};

/// A tile's side is 2 to this power.
const SHIFT: usize = 3;
const TILE_CELLS: usize = 1 << (2 * SHIFT);

/// A cell that has left the queue.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) at: Pos,
    /// The start is its own parent.
    pub(super) parent: Pos,
    pub(super) cost: f64,
}

pub(super) struct AStar {
    goal: Pos,
    /// The least that a straight step costs, and what a diagonal one costs beyond that.
    straight: f64,
    diagonal_extra: f64,
    queue: Queue,
    /// By tile, its place in the two lists from 1, or 0.
    places: Vec<u32>,
    tiles_across: usize,
    /// Negated once it is final.
    costs: Vec<f64>,
    parents: Vec<u32>,
}

impl AStar {
    /// A straight step costs at least `least`, and no move from a cell to the next more than `most`.
    pub(super) fn new(
        size: Size,
        moves: Moves,
        (least, most): (f64, f64),
        (start, goal): (Pos, Pos),
    ) -> Self {
        let diagonal_extra = match moves {
            Moves::Four => least,
            Moves::Eight => 0.0,
            Moves::Octile => least * (SQRT_2 - 1.0),
        };
        let (tiles_across, tiles_down) = ((size.width >> SHIFT) + 1, (size.height >> SHIFT) + 1);
        let mut search = Self {
            goal,
            straight: least,
            diagonal_extra,
            queue: Queue::new(estimate(start, goal, least, diagonal_extra), 2.0 * most),
            places: vec![0; tiles_across * tiles_down],
            tiles_across,
            costs: Vec::with_capacity(9 * TILE_CELLS),
            parents: Vec::with_capacity(9 * TILE_CELLS),
        };
        search.reach(start, start, 0.0);
        search
    }

    /// Notes a way to `at`, if it is the best so far.
    #[inline(always)]
    pub(super) fn reach(&mut self, at: Pos, parent: Pos, cost: f64) {
        let cell = self.entry(at);
        if cost < self.costs[cell] {
            (self.costs[cell], self.parents[cell]) = (cost, packed(parent));
            let left = estimate(at, self.goal, self.straight, self.diagonal_extra);
            self.queue.push(cost + left, packed(at));
        }
    }

    /// The next cell to expand, which may be the goal.
    #[inline(always)]
    pub(super) fn visit(&mut self) -> Option<Visit> {
        loop {
            let at = unpacked(self.queue.pop()?.1);
            let cell = self.entry(at);
            let cost = self.costs[cell];
            if cost.is_sign_positive() {
                self.costs[cell] = -cost;
                return Some(Visit { at, parent: unpacked(self.parents[cell]), cost });
            }
        }
    }

    /// The path that ends with this visit.
    pub(super) fn path_to(&mut self, Visit { mut at, cost, .. }: Visit) -> Path {
        let mut waypoints = Vec::with_capacity(32);
        loop {
            waypoints.push(packed(at));
            let cell = self.entry(at);
            let parent = unpacked(self.parents[cell]);
            if std::mem::replace(&mut at, parent) == parent {
                waypoints.reverse();
                return Path { cost, waypoints };
            }
        }
    }

    /// The bytes of its tables.
    pub(super) fn bytes(&self) -> usize {
        12 * self.costs.len()
    }

    #[inline(always)]
    fn entry(&mut self, at: Pos) -> usize {
        let tile = (at.y >> SHIFT) * self.tiles_across + (at.x >> SHIFT);
        let place = match self.places[tile] {
            0 => self.add_tile(tile),
            place => place,
        };
        let within = |coordinate: usize| coordinate % (1 << SHIFT);
        (place as usize - 1) * TILE_CELLS + (within(at.y) << SHIFT | within(at.x))
    }

    #[cold]
    fn add_tile(&mut self, tile: usize) -> u32 {
        let end = self.costs.len() + TILE_CELLS;
        self.costs.resize(end, f64::INFINITY);
        self.parents.resize(end, 0);
        self.places[tile] = (end / TILE_CELLS) as u32;
        self.places[tile]
    }
}

#[inline(always)]
fn estimate(from: Pos, to: Pos, straight: f64, diagonal_extra: f64) -> f64 {
    let (across, down) = (from.x.abs_diff(to.x) as u32, from.y.abs_diff(to.y) as u32);
    straight * f64::from(across.max(down)) + diagonal_extra * f64::from(across.min(down))
}
