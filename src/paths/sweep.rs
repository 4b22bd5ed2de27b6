//! Distances by detours, a tile of 8x8 cells at a time. The moves are four.
//!
//! Fix a *pole*. Each step goes either towards it or away, and one of the two is called *free* and the
//! other a *detour* (Hadlock, 1977). A walk's length follows from its ends and its detours, so a cell
//! is as near as the fewest detours that reach it. All cells with the same number are one flood, in
//! which a tile is filled at once instead of a step at a time.
//!
//! With the pole on the source and steps away from it free, that gives a field of distances. With the
//! pole on a target and steps towards it free, it is A*. Neighbours differ by at most one detour, so
//! one bit a cell is enough to find the way back.

use std::collections::VecDeque;

use crate::grid::tile::{EAST_COLUMN, Tiling, WEST_COLUMN};
use crate::grid::{Plan, Pos, ones};

/// Some cells of a tile, with the tile's first column and row.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) cells: u64,
    pub(crate) tile: u32,
    pub(crate) x: u16,
    pub(crate) y: u16,
}

impl Patch {
    #[inline(always)]
    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        ones(self.cells)
            .map(move |bit| Pos::new(self.x as usize + bit % 8, self.y as usize + bit / 8))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Free {
    Away,
    Towards(Pos),
}

#[derive(Clone)]
pub(crate) struct Sweep {
    pub(crate) tiling: Tiling,
    /// The floor that has not been reached.
    pub(crate) open: Vec<u64>,
    /// The cells with no wall to the west, and those with none to the north.
    gaps: Option<[Vec<u64>; 2]>,
    now: VecDeque<Patch>,
    later: VecDeque<Patch>,
}

impl Sweep {
    pub(crate) fn new(plan: &Plan) -> Self {
        let tiling = Tiling::new(plan.size);
        let gaps = plan.fences.as_ref().map(|it| {
            [
                tiling.cut(&it.west_walls).into_iter().map(|walls| !walls).collect(),
                tiling.cut(&it.north_gaps),
            ]
        });
        Self {
            tiling,
            open: tiling.cut(&plan.floor),
            gaps,
            now: VecDeque::new(),
            later: VecDeque::new(),
        }
    }

    /// Shows `visit` the cells that can be reached, with their detours, while it asks for more.
    #[inline(always)]
    pub(crate) fn spread(
        &mut self,
        from: Pos,
        free: Free,
        mut visit: impl FnMut(Patch, u32) -> bool,
    ) {
        let Self { tiling, open, gaps, now, later } = self;
        let (pole, flip) = match free {
            Free::Away => (from, 0),
            Free::Towards(pole) => (pole, u64::MAX),
        };
        let gaps =
            |tile: usize| gaps.as_ref().map_or([u64::MAX; 2], |it| [it[0][tile], it[1][tile]]);
        let ((tile, bit), stride) = (tiling.locate(from), tiling.stride);
        now.clear();
        later.clear();
        now.push_back(Patch {
            cells: 1 << bit,
            tile: tile as u32,
            x: from.x as u16 & !7,
            y: from.y as u16 & !7,
        });
        let mut detours = 0;
        while !now.is_empty() {
            while let Some(patch) = now.pop_front() {
                let (tile, x, y) = (patch.tile as usize, patch.x as usize, patch.y as usize);
                let room = open[tile];
                let mut cells = patch.cells & room;
                if cells == 0 {
                    continue;
                }
                // An edge goes by its eastern or southern cell. These are free eastward and southward.
                let eastward =
                    (WEST_COLUMN * (0xff << (pole.x + 1).saturating_sub(x).min(8) & 0xff)) ^ flip;
                let southward =
                    u64::MAX.unbounded_shl(8 * (pole.y + 1).saturating_sub(y).min(8) as u32) ^ flip;
                let [west_gaps, north_gaps] = gaps(tile);
                let step = |cells: u64, east: u64, south: u64| {
                    let across = west_gaps & !WEST_COLUMN;
                    let sideways = cells << 1 & across & east | (cells & across & !east) >> 1;
                    (sideways
                        | cells << 8 & north_gaps & south
                        | (cells & north_gaps & !south) >> 8)
                        & room
                };
                loop {
                    // Several steps to each test: a needless step costs less than a wrongly predicted exit.
                    (0..3).for_each(|_| cells |= step(cells, eastward, southward));
                    let more = cells | step(cells, eastward, southward);
                    if std::mem::replace(&mut cells, more) == more || more == room {
                        break;
                    }
                }
                open[tile] = room & !cells;
                if !visit(Patch { cells, ..patch }, detours) {
                    return;
                }
                let turned = step(cells, !eastward, !southward) & !cells;
                if turned != 0 {
                    later.push_back(Patch { cells: turned, ..patch });
                }
                let mut spill = |tile: usize, cells: u64, (dx, dy): (i16, i16), is_free: bool| {
                    let (x, y) = (patch.x.wrapping_add_signed(dx), patch.y.wrapping_add_signed(dy));
                    let patch = Patch { cells: cells & open[tile], tile: tile as u32, x, y };
                    match (patch.cells, is_free, dy) {
                        (0, ..) => {}
                        (_, false, _) => later.push_back(patch),
                        // Rows of tiles are finished first, as they lie in memory.
                        (_, true, 0) => now.push_front(patch),
                        _ => now.push_back(patch),
                    }
                };
                let (east, south, is_away) = (tile + 1, tile + stride, flip == 0);
                spill(tile - stride, (cells & north_gaps) << 56, (0, -8), southward & 1 == 0);
                spill(south, cells >> 56 & gaps(south)[1], (0, 8), (y + 8 > pole.y) == is_away);
                spill(tile - 1, (cells & WEST_COLUMN & west_gaps) << 7, (-8, 0), eastward & 1 == 0);
                spill(
                    east,
                    (cells & EAST_COLUMN) >> 7 & gaps(east)[0],
                    (8, 0),
                    (x + 8 > pole.x) == is_away,
                );
            }
            std::mem::swap(now, later);
            detours += 1;
        }
    }

    /// Adds to `path` the cells after `from` of a shortest walk to `to`, and says whether there is one.
    /// `odd` has a word for each tile, and `visit` is shown each patch that is reached.
    #[inline(always)]
    pub(crate) fn walk(
        &mut self,
        plan: &Plan,
        (from, to): (Pos, Pos),
        odd: &mut [u64],
        path: &mut Vec<Pos>,
        mut visit: impl FnMut(Patch) -> bool,
    ) -> bool {
        let (tiling, mut found) = (self.tiling, None);
        let (last, bit) = tiling.locate(to);
        self.spread(from, Free::Towards(to), |patch, detours| {
            let tile = patch.tile as usize;
            odd[tile] = (odd[tile] & !patch.cells) | (patch.cells * u64::from(detours & 1));
            found = (tile == last && patch.cells >> bit & 1 == 1).then_some(detours as usize);
            visit(patch) && found.is_none()
        });
        let Some(mut detours) = found else { return false };
        let (first, mut at, mut heading) = (path.len(), to, 0);
        path.resize(first + apart(from, to) + 2 * detours, to);
        for cell in path[first..].iter_mut().rev() {
            *cell = at;
            // Straight on is tried first, for a walk with few turns.
            for turn in [0, 1, 3, 2] {
                let before = at.after([(0, -1), (1, 0), (0, 1), (-1, 0)][(heading + turn) % 4]);
                if !plan.is_floor(before) || plan.is_fenced(before, at) {
                    continue;
                }
                let (tile, bit) = tiling.locate(before);
                let wanted = detours.wrapping_sub(usize::from(apart(before, to) < apart(at, to)));
                if (self.open[tile] | odd[tile] ^ (wanted as u64 & 1).wrapping_neg()) >> bit & 1
                    == 0
                {
                    (at, detours, heading) = (before, wanted, (heading + turn) % 4);
                    break;
                }
            }
        }
        debug_assert_eq!(at, from);
        true
    }
}

/// The steps between two cells on an empty floor.
#[inline(always)]
pub(crate) fn apart(a: Pos, b: Pos) -> usize {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}
