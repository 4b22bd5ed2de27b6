//! Where one can walk: the floor, the walls between cells, and the moves.

use super::{BitGrid, Fault, MapError, Pos, Size, Torus};

/// A step's change of column and row.
pub(crate) type Step = (isize, isize);

/// The steps that a player can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// North, west, east and south.
    #[default]
    Four,
    /// Diagonal steps too, even between two walls.
    Eight,
    /// Diagonal steps too, which cost √2 times as much and cut no corner. They join the same cells as four moves do.
    Octile,
}

impl Moves {
    #[inline]
    pub(crate) fn steps(self) -> &'static [Step] {
        const STEPS: [Step; 8] =
            [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        &STEPS[..if self == Self::Four { 4 } else { 8 }]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) size: Size,
    pub(crate) floor: BitGrid,
    /// With these, the moves are four.
    pub(crate) fences: Option<Fences>,
    /// Four or eight. Octile steps are no part of where one can walk.
    pub(crate) moves: Moves,
    /// The parts whose edges wrap. The vector code knows nothing of them, so its callers set the [rim](Self::rim) apart.
    pub(crate) tori: Vec<Torus>,
}

/// Walls between cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fences {
    /// The cells with a wall to the west, the map's edge included.
    pub(crate) west_walls: BitGrid,
    /// The cells that are open to a cell in the north.
    pub(crate) north_gaps: BitGrid,
    /// The gaps in the outer wall: a cell, and the step that enters it from outside.
    pub(crate) gates: Vec<(Pos, Step)>,
    /// Whether cells are walls as well, as in an editor's map with a few lines on it.
    pub(crate) are_among_walls: bool,
}

impl Fences {
    /// None between cells, and no gates yet.
    pub(crate) fn none(size: Size) -> Self {
        let (mut west_walls, mut north_gaps) = (BitGrid::empty(size), BitGrid::full(size));
        (0..size.height).for_each(|y| west_walls.set(Pos::new(0, y), true));
        north_gaps.row_mut(0).fill(0);
        Self { west_walls, north_gaps, gates: Vec::new(), are_among_walls: true }
    }

    #[inline]
    fn lie_between(&self, a: Pos, b: Pos) -> bool {
        let later = Pos::new(a.x.max(b.x), a.y.max(b.y));
        if a.y == b.y { self.west_walls.get(later) } else { !self.north_gaps.get(later) }
    }
}

impl Plan {
    pub(crate) fn of_cells(size: Size, floor: BitGrid) -> Self {
        Self { size, floor, fences: None, moves: Moves::Four, tori: Vec::new() }
    }

    /// The fences must be complete.
    pub(crate) fn wrap(&mut self, tori: Vec<Torus>) {
        self.tori = tori;
        if let Some(fences) = &mut self.fences {
            fences.gates.sort_unstable();
        }
    }

    #[inline]
    pub(crate) fn wraps(&self) -> bool {
        !self.tori.is_empty()
    }

    /// The floor along the edges that wrap. A corner may come twice.
    pub(crate) fn rim(&self) -> impl Iterator<Item = Pos> {
        self.tori.iter().flat_map(Torus::rim).filter(|&at| self.floor.get(at))
    }

    /// Where a step leads, which may be off the map.
    #[inline]
    pub(crate) fn after(&self, at: Pos, step: Step) -> Pos {
        if self.wraps() { self.after_wrapping(at, step) } else { at.after(step) }
    }

    #[inline(never)]
    fn after_wrapping(&self, at: Pos, (dx, dy): Step) -> Pos {
        let after = |at: Pos, step| match self.tori.iter().find(|it| it.contains(at)) {
            Some(torus) => torus.after(at, step),
            None => at.after(step),
        };
        let next = after(at, (dx, dy));
        // An edge that wraps is not crossed from a map that touches it.
        if !self.size.contains(next) || after(next, (-dx, -dy)) == at {
            next
        } else {
            Pos::new(usize::MAX, usize::MAX)
        }
    }

    pub(crate) fn is_floor(&self, at: Pos) -> bool {
        self.size.contains(at) && self.floor.get(at)
    }

    /// Says why `at` is no floor, if it is none.
    pub(crate) fn expect_floor(&self, at: Pos) -> Result<(), MapError> {
        self.size.expect_on_map(at)?;
        if self.floor.get(at) { Ok(()) } else { Err(MapError(Fault::InWall { at })) }
    }

    /// The cells one move from `at`, whatever lies on them or between.
    pub(crate) fn around(&self, at: Pos) -> impl Iterator<Item = (Pos, Step)> {
        let size = self.size;
        self.moves
            .steps()
            .iter()
            .map(move |&step| (self.after(at, step), step))
            .filter(move |&(next, _)| size.contains(next))
    }

    /// The floor one move from `at`, with no wall between.
    pub(crate) fn steps_from(&self, at: Pos) -> impl Iterator<Item = (Pos, Step)> {
        self.around(at).filter(move |&(next, _)| self.floor.get(next) && !self.is_fenced(at, next))
    }

    /// Whether a wall lies between two neighbouring cells.
    #[inline]
    pub(crate) fn is_fenced(&self, a: Pos, b: Pos) -> bool {
        self.fences.as_ref().is_some_and(|fences| {
            if self.wraps() && a.wraps_to(b) {
                self.is_edge_fenced(fences, a, a.step_to(b))
                    || self.is_edge_fenced(fences, b, b.step_to(a))
            } else {
                fences.lie_between(a, b)
            }
        })
    }

    /// Whether a wall lies along this side of a cell on the rim.
    fn is_edge_fenced(&self, fences: &Fences, at: Pos, (dx, dy): Step) -> bool {
        match at.after((dx, dy)) {
            beyond if self.size.contains(beyond) => fences.lie_between(at, beyond),
            _ => fences.gates.binary_search(&(at, (-dx, -dy))).is_err(),
        }
    }

    /// Whether this step onto `at` comes from off the map, and not over an edge that wraps.
    fn is_from_outside(&self, at: Pos, (dx, dy): Step) -> bool {
        let before = at.after((-dx, -dy));
        let torus = self.tori.iter().find(|it| it.contains(at));
        !self.size.contains(torus.map_or(before, |it| it.wrapped(before)))
    }

    /// Every step from outside onto the map, whatever it lands on or passes through.
    pub(crate) fn edge(&self) -> impl Iterator<Item = (Pos, Step)> {
        let Size { width, height } = self.size;
        let rows =
            [0, height - 1].into_iter().flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)));
        let columns = [0, width - 1]
            .into_iter()
            .flat_map(move |x| (1..height - 1).map(move |y| Pos::new(x, y)));
        rows.chain(columns).flat_map(move |at| {
            let from_outside = move |&&step: &&Step| self.is_from_outside(at, step);
            self.moves.steps().iter().filter(from_outside).map(move |&step| (at, step))
        })
    }

    /// The steps from outside that no wall stops.
    pub(crate) fn entrances(&self) -> Vec<(Pos, Step)> {
        let is_open =
            |&(at, step): &(Pos, Step)| self.floor.get(at) && self.is_from_outside(at, step);
        match &self.fences {
            Some(fences) => fences.gates.iter().copied().filter(is_open).collect(),
            None => self.edge().filter(is_open).collect(),
        }
    }
}
