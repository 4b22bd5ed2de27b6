//! The rules of Sokoban on sets of cells, forwards by pushes and backwards by pulls.
//!
//! A pull undoes a push, so a win read backwards is a series of pulls from the plates to the cells
//! that the crates start on. Each crate of a win therefore stays on cells that a lone crate can both
//! be pushed to from a start and be pulled to from a plate. No move onto any other cell, a *dead
//! square*, is made.

use super::cells::Cells;
use super::layout::Layout;

/// North, west, east and south, as in [`Heading::STRAIGHT`](crate::play::Heading::STRAIGHT).
pub(super) const WAYS: [usize; 4] = [0, 1, 2, 3];

pub(super) const fn opposite(way: usize) -> usize {
    3 - way
}

/// The end of the play that a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Forward,
    Backward,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A push or a pull: the cell that the crate leaves, and the way that it goes.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: u16,
    pub(super) way: u8,
}

impl Move {
    #[inline]
    pub(super) fn new(from: usize, way: usize) -> Self {
        Self { from: from as u16, way: way as u8 }
    }
}

pub(super) struct Board<const N: usize> {
    width: usize,
    /// By way, the floor that has floor on that side.
    has_neighbour: [Cells<N>; 4],
    pub(super) floor: Cells<N>,
    /// The floor but for the dead squares.
    pub(super) live: Cells<N>,
    pub(super) crates: Cells<N>,
    pub(super) plates: Cells<N>,
    player: Cells<N>,
}

impl<const N: usize> Board<N> {
    pub(super) fn new(layout: &Layout) -> Self {
        let set = |cells: &[usize]| cells.iter().copied().collect::<Cells<N>>();
        let (floor, width) = (set(&layout.floor), layout.width);
        let west_edge: Cells<N> = (0..64 * N).step_by(width).collect();
        let has_west = (floor & floor.later(1)) - west_edge;
        let has_north = floor & floor.later(width);
        let mut board = Self {
            width,
            has_neighbour: [has_north, has_west, has_west.earlier(1), has_north.earlier(width)],
            floor,
            live: floor,
            crates: set(&layout.crates),
            plates: set(&layout.plates),
            player: Cells::one(layout.player),
        };
        board.live = board.range(Side::Forward, board.crates, Cells::NONE)
            & board.range(Side::Backward, board.plates, Cells::NONE);
        board
    }

    /// Where the crates are when a search from this side begins.
    #[inline]
    pub(super) fn origin(&self, side: Side) -> Cells<N> {
        if side == Side::Forward { self.crates } else { self.plates }
    }

    /// Where they are to go.
    #[inline]
    pub(super) fn targets(&self, side: Side) -> Cells<N> {
        self.origin(side.other())
    }

    /// Where the player may be when it begins. A win may end on any cell.
    pub(super) fn first_cells(&self, side: Side) -> Cells<N> {
        if side == Side::Forward { self.player } else { self.floor - self.plates }
    }

    /// The floor that is one step this way from `cells`.
    #[inline(always)]
    pub(super) fn step(&self, cells: Cells<N>, way: usize) -> Cells<N> {
        let cells = cells & self.has_neighbour[way];
        match way {
            0 => cells.earlier(self.width),
            1 => cells.earlier(1),
            2 => cells.later(1),
            _ => cells.later(self.width),
        }
    }

    #[inline(always)]
    pub(super) fn around(&self, cells: Cells<N>) -> Cells<N> {
        self.step(cells, 0) | self.step(cells, 1) | self.step(cells, 2) | self.step(cells, 3)
    }

    /// Where a player can walk to from `cells`.
    #[inline]
    pub(super) fn region(&self, cells: Cells<N>, crates: Cells<N>) -> Cells<N> {
        cells.closure(|cells| self.around(cells) - crates)
    }

    /// Each region that has one of `cells`.
    #[inline]
    pub(super) fn regions(
        &self,
        mut cells: Cells<N>,
        crates: Cells<N>,
    ) -> impl Iterator<Item = Cells<N>> {
        std::iter::from_fn(move || {
            let region = self.region(Cells::one(cells.first()?), crates);
            cells = cells - region;
            Some(region)
        })
    }

    /// Where a crate could be moved this way, among `obstacles`, by a player on one of these cells.
    #[inline(always)]
    pub(super) fn movable(
        &self,
        side: Side,
        way: usize,
        player: Cells<N>,
        obstacles: Cells<N>,
    ) -> Cells<N> {
        let (back, room) = (opposite(way), self.live - obstacles);
        match side {
            Side::Forward => self.step(player, way) & self.step(room, back),
            Side::Backward => {
                self.step(player & room & self.step(self.floor - obstacles, back), back)
            }
        }
    }

    /// Where a lone crate on one of `cells` could be after one move, among `obstacles` that stay.
    #[inline]
    pub(super) fn moved(&self, side: Side, cells: Cells<N>, obstacles: Cells<N>) -> Cells<N> {
        let mut moved = Cells::NONE;
        for way in WAYS {
            moved |=
                self.step(cells & self.movable(side, way, self.floor - obstacles, obstacles), way);
        }
        moved
    }

    /// Where it could be after any number.
    pub(super) fn range(&self, side: Side, cells: Cells<N>, obstacles: Cells<N>) -> Cells<N> {
        cells.closure(|cells| self.moved(side, cells, obstacles))
    }

    /// The cell that the crate comes to.
    #[inline]
    pub(super) fn target(&self, Move { from, way }: Move) -> usize {
        let width = self.width as isize;
        usize::from(from).wrapping_add_signed([-width, -1, 1, width][usize::from(way)])
    }

    /// The crates and the player after a move.
    #[inline(always)]
    pub(super) fn make(&self, side: Side, crates: Cells<N>, made: Move) -> (Cells<N>, Cells<N>) {
        let (from, to) = (Cells::one(made.from.into()), Cells::one(self.target(made)));
        let player = if side == Side::Forward { from } else { self.step(to, made.way.into()) };
        ((crates - from) | to, player)
    }

    /// The push that undoes a pull.
    pub(super) fn undo(&self, pull: Move) -> Move {
        Move::new(self.target(pull), opposite(pull.way.into()))
    }

    /// For each of these pushes, the ways of a shortest walk to it.
    pub(super) fn walks(&self, pushes: &[Move]) -> impl Iterator<Item = Vec<usize>> {
        let (mut crates, mut player) = (self.crates, self.player);
        pushes.iter().map(move |&push| {
            // By distance, the cells that are at most so far from the one behind the crate.
            let (mut within, mut walk) = (Vec::new(), Vec::new());
            let mut near = self.step(Cells::one(push.from.into()), opposite(push.way.into()));
            while !near.meets(player) {
                within.push(near);
                near |= self.around(near) - crates;
                assert!(within.len() <= 64 * N, "a search keeps to the rules");
            }
            while let Some(nearer) = within.pop() {
                let way = WAYS.into_iter().find(|&way| self.step(player, way).meets(nearer));
                let way = way.expect("some neighbour is one step nearer");
                player = self.step(player, way);
                walk.push(way);
            }
            (crates, player) = self.make(Side::Forward, crates, push);
            walk
        })
    }
}
