//! A* over cells, which its caller expands.
//!
//! The estimate is the way over open ground of the least cost. That never falls by more than a step costs, so a
//! cell's cost is final when it leaves the queue. Memory is taken for a tile of 8x8 cells when the search first
//! comes to it, so a short search costs little on a map of any size.

use std::f64::consts::SQRT_2;

use crate::grid::tile::Tiling;
use crate::grid::{Moves, Pos, Size};

use super::queue::Queue;
use super::{Path, packed, unpacked};

#[derive(Clone)]
struct Tile {
    /// Negated once it is final.
    costs: [f64; 64],
    parents: [u32; 64],
}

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
    tiling: Tiling,
    /// By tile, its place in `tiles` from 1, or 0.
    places: Vec<u32>,
    tiles: Vec<Tile>,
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
        let tiling = Tiling::new(size);
        let mut search = Self {
            goal,
            straight: least,
            diagonal_extra,
            queue: Queue::new(estimate(start, goal, least, diagonal_extra), 2.0 * most),
            tiling,
            places: vec![0; tiling.tiles()],
            tiles: Vec::with_capacity(8),
        };
        search.reach(start, start, 0.0);
        search
    }

    /// What a way to `at` must beat.
    #[inline(always)]
    pub(super) fn known_cost(&mut self, at: Pos) -> f64 {
        let (tile, cell) = self.tile(at);
        tile.costs[cell]
    }

    /// Notes a way to `at`, if it is the best so far.
    #[inline(always)]
    pub(super) fn reach(&mut self, at: Pos, parent: Pos, cost: f64) {
        let (tile, cell) = self.tile(at);
        if cost < tile.costs[cell] {
            (tile.costs[cell], tile.parents[cell]) = (cost, packed(parent));
            let left = estimate(at, self.goal, self.straight, self.diagonal_extra);
            self.queue.push(cost + left, packed(at));
        }
    }

    /// The next cell to expand, which may be the goal.
    #[inline(always)]
    pub(super) fn visit(&mut self) -> Option<Visit> {
        loop {
            let at = unpacked(self.queue.pop()?.1);
            let (tile, cell) = self.tile(at);
            let cost = tile.costs[cell];
            if cost.is_sign_positive() {
                tile.costs[cell] = -cost;
                return Some(Visit { at, parent: unpacked(tile.parents[cell]), cost });
            }
        }
    }

    /// The path that ends with this visit.
    pub(super) fn path_to(&mut self, Visit { mut at, cost, .. }: Visit) -> Path {
        let mut waypoints = Vec::with_capacity(32);
        loop {
            waypoints.push(packed(at));
            let (tile, cell) = self.tile(at);
            let parent = unpacked(tile.parents[cell]);
            if std::mem::replace(&mut at, parent) == parent {
                waypoints.reverse();
                return Path { cost, waypoints };
            }
        }
    }

    /// The bytes of its tables.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Tile>() * self.tiles.len()
    }

    #[inline(always)]
    fn tile(&mut self, at: Pos) -> (&mut Tile, usize) {
        let (tile, cell) = self.tiling.locate(at);
        if self.places[tile] == 0 {
            self.add_tile(tile);
        }
        (&mut self.tiles[self.places[tile] as usize - 1], cell)
    }

    #[cold]
    fn add_tile(&mut self, tile: usize) {
        self.tiles.push(Tile { costs: [f64::INFINITY; 64], parents: [0; 64] });
        self.places[tile] = self.tiles.len() as u32;
    }
}

#[inline(always)]
fn estimate(from: Pos, to: Pos, straight: f64, diagonal_extra: f64) -> f64 {
    let (across, down) = (from.x.abs_diff(to.x) as u32, from.y.abs_diff(to.y) as u32);
    straight * f64::from(across.max(down)) + diagonal_extra * f64::from(across.min(down))
}
