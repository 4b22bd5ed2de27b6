//! Maps whose opposite edges are neighbours.

use super::{Moves, Pos, Size, Step};

/// Which opposite edges are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// West and east.
    X,
    /// North and south.
    Y,
    /// Both pairs.
    Both,
}

/// A rectangle of a plan that wraps: all of it, or one map of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Torus {
    origin: Pos,
    size: Size,
    pub(crate) wraps_x: bool,
    pub(crate) wraps_y: bool,
}

impl Torus {
    pub(crate) fn new(origin: Pos, size: Size, wrap: Wrap) -> Self {
        Self { origin, size, wraps_x: wrap != Wrap::Y, wraps_y: wrap != Wrap::X }
    }

    pub(crate) fn contains(&self, at: Pos) -> bool {
        self.size
            .contains(Pos::new(at.x.wrapping_sub(self.origin.x), at.y.wrapping_sub(self.origin.y)))
    }

    pub(crate) fn covers(&self, size: Size) -> bool {
        self.size == size
    }

    /// The edges that wrap with only one or two cells between them, if any.
    pub(crate) fn narrow_edges(&self) -> Option<&'static str> {
        if self.wraps_x && self.size.width <= 2 {
            Some("west and east")
        } else if self.wraps_y && self.size.height <= 2 {
            Some("north and south")
        } else {
            None
        }
    }

    /// Where a step from one of its cells leads.
    ///
    /// Across one or two cells no step wraps. It would reach no new neighbour, and two cells would no longer
    /// tell the step between them.
    pub(crate) fn after(&self, at: Pos, step: Step) -> Pos {
        let (wrapped, plain) = (self.wrapped(at.after(step)), at.after(step));
        Pos {
            x: if self.size.width > 2 { wrapped.x } else { plain.x },
            y: if self.size.height > 2 { wrapped.y } else { plain.y },
        }
    }

    /// Brings a position that is one step past an edge that wraps round to the other side.
    pub(super) fn wrapped(&self, Pos { x, y }: Pos) -> Pos {
        let round = |to: usize, first: usize, side: usize| match to.wrapping_sub(first) {
            usize::MAX => first + side - 1,
            within if within == side => first,
            _ => to,
        };
        Pos {
            x: if self.wraps_x { round(x, self.origin.x, self.size.width) } else { x },
            y: if self.wraps_y { round(y, self.origin.y, self.size.height) } else { y },
        }
    }

    /// Shows `visit` each two cells that are one move apart over an edge that wraps. They may come twice.
    pub(crate) fn for_each_seam(&self, moves: Moves, mut visit: impl FnMut(Pos, Pos)) {
        let (Pos { x: left, y: top }, Size { width, height }) = (self.origin, self.size);
        let mut cross = |at: Pos, step: Step| {
            let beyond = self.wrapped(at.after(step));
            if self.contains(beyond) {
                visit(at, beyond);
            }
        };
        for aside in if moves == Moves::Eight { -1..2 } else { 0..1 } {
            if self.wraps_x {
                (top..top + height).for_each(|y| cross(Pos::new(left, y), (-1, aside)));
            }
            if self.wraps_y {
                (left..left + width).for_each(|x| cross(Pos::new(x, top), (aside, -1)));
            }
        }
    }

    /// The cells along the edges that wrap. A corner may come twice.
    pub(super) fn rim(&self) -> Vec<Pos> {
        let (Pos { x: left, y: top }, Size { width, height }) = (self.origin, self.size);
        let mut cells = Vec::new();
        if self.wraps_x {
            cells.extend(
                (top..top + height).flat_map(|y| [left, left + width - 1].map(|x| Pos { x, y })),
            );
        }
        if self.wraps_y {
            cells.extend(
                (left..left + width).flat_map(|x| [top, top + height - 1].map(|y| Pos { x, y })),
            );
        }
        cells
    }
}

impl Pos {
    /// The step to a neighbour, which may lie over an edge that wraps.
    pub(crate) fn step_to(self, next: Self) -> Step {
        let along = |from: usize, to: usize| match to as isize - from as isize {
            near @ -1..=1 => near,
            far => -far.signum(),
        };
        (along(self.x, next.x), along(self.y, next.y))
    }

    /// Whether the step to this neighbour goes over an edge that wraps.
    #[inline]
    pub(crate) fn wraps_to(self, next: Self) -> bool {
        self.x.abs_diff(next.x) > 1 || self.y.abs_diff(next.y) > 1
    }
}
