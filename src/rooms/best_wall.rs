//! Finds the wall whose removal makes the largest room.
//!
//! Each row is spread into a room and an area for each cell, with zeros where there is no floor.
//! What a wall would join is then a sum over a few shifted rows: loops with no branches, which
//! become vector code. Neighbouring cells of different rooms always have a wall between them, so
//! walls between cells need not even be looked at.

use std::ops::Range;

use crate::grid::{Moves, Pos, ones};
use crate::regions::{RegionRows, Regions};
use crate::simd::{RANK_SLACK, Simd, in_parallel, spread, vectorized};

use super::{Map, Side, Wall};

pub(super) fn find(map: &Map, regions: &Regions) -> Option<Wall> {
    if regions.areas.len() < 2 {
        return None;
    }
    let bests =
        in_parallel(regions.strips(), |strip| vectorized!(simd => scan(simd, map, regions, strip)));
    bests.into_iter().flatten().max_by_key(Wall::merit)
}

/// Takes the walls of the rows one below the strip's, since each needs the row above it.
#[inline(always)]
fn scan<S: Simd>(simd: S, map: &Map, regions: &Regions, strip: Range<usize>) -> Option<Wall> {
    let (width, height) = (map.width(), map.height());
    let mut rows = regions.rows(&map.plan, strip.start);
    let mut run_areas = vec![0; 1 + width + RANK_SLACK];
    let mut window = [(); 3].map(|()| CellRow::new(width));
    window[2].fill(simd, &mut rows, &regions.areas, &mut run_areas);
    let (mut best, mut merged) = (None, vec![0; width]);
    for y in strip.start..height.min(strip.end + 1) {
        window.rotate_left(1);
        if y + 1 < height {
            window[2].fill(simd, &mut rows, &regions.areas, &mut run_areas);
        } else {
            window[2] = CellRow::new(width);
        }
        if y == strip.start && y > 0 {
            continue;
        }
        let [above, row, below] = &window;
        if let Some(fences) = &map.plan.fences {
            for (side, other) in [(Side::East, row.shifted(1)), (Side::North, above.shifted(0))] {
                join([row.shifted(0), other], &mut merged, |_| 0);
                offer(&mut best, y, Some(side), &merged);
            }
            if fences.are_among_walls {
                join_past_fences(map, y, &window, &mut merged);
                offer(&mut best, y, None, &merged);
            }
            continue;
        }
        let own_areas = &row.shifted(0).1[..width];
        let wall = |x: usize| if own_areas[x] == 0 { 1 } else { NO_WALL };
        let [n, w, e, s] = [above.shifted(0), row.shifted(-1), row.shifted(1), below.shifted(0)];
        if map.plan.moves == Moves::Four {
            join([n, w, e, s], &mut merged, wall);
        } else {
            let [nw, ne, sw, se] =
                [above.shifted(-1), above.shifted(1), below.shifted(-1), below.shifted(1)];
            join([n, w, e, s, nw, ne, sw, se], &mut merged, wall);
        }
        for (index, &doors) in map.doors.iter().flat_map(|doors| doors.row(y)).enumerate() {
            ones(doors).for_each(|bit| merged[index * 64 + bit] = 0);
        }
        offer(&mut best, y, None, &merged);
    }
    best
}

/// The room of each cell in a row, from 1, and that room's area, after a margin of zeros.
struct CellRow {
    rooms: Vec<u32>,
    areas: Vec<u32>,
}

const MARGIN: usize = 16;
const NO_WALL: u32 = u32::MAX;

impl CellRow {
    fn new(width: usize) -> Self {
        let cells = vec![0; width.next_multiple_of(64) + 2 * MARGIN];
        Self { rooms: cells.clone(), areas: cells }
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        rows: &mut RegionRows<'_>,
        areas: &[u32],
        run_areas: &mut [u32],
    ) {
        let row = rows.next_row(simd);
        for (area, &room) in run_areas[1..].iter_mut().zip(&row.labels[1..=row.runs]) {
            *area = areas[room as usize - 1];
        }
        spread(simd, row.starts, row.floor, row.labels, &mut self.rooms[MARGIN..]);
        spread(simd, row.starts, row.floor, run_areas, &mut self.areas[MARGIN..]);
    }

    /// The rooms and areas of the cells this far to the east of each cell.
    #[inline(always)]
    fn shifted(&self, by: isize) -> (&[u32], &[u32]) {
        let first = MARGIN.wrapping_add_signed(by);
        (&self.rooms[first..], &self.areas[first..])
    }
}

/// For each wall, the area of the different rooms on its `sides` plus its own, or 0 if it has fewer
/// than two rooms there or is [`NO_WALL`].
#[inline(always)]
fn join<const N: usize>(
    sides: [(&[u32], &[u32]); N],
    merged: &mut [u32],
    own_area: impl Fn(usize) -> u32,
) {
    let mut sides = sides;
    for side in &mut sides {
        *side = (&side.0[..merged.len()], &side.1[..merged.len()]);
    }
    for (x, merged) in merged.iter_mut().enumerate() {
        let (mut sum, mut largest) = (0_u32, 0);
        for (side, (rooms, areas)) in sides.iter().enumerate() {
            let mut is_new = true;
            for (earlier, _) in &sides[..side] {
                is_new &= earlier[x] != rooms[x];
            }
            sum = sum.wrapping_add(if is_new { areas[x] } else { 0 });
            largest = largest.max(areas[x]);
        }
        let own = own_area(x);
        *merged = if sum > largest && own != NO_WALL { sum.wrapping_add(own) } else { 0 };
    }
}

/// The same for the wall cells of row `y`, whose removal leaves the walls between cells standing.
fn join_past_fences(map: &Map, y: usize, window: &[CellRow; 3], merged: &mut [u32]) {
    for (x, merged) in merged.iter_mut().enumerate() {
        let at = Pos::new(x, y);
        let is_wall =
            !map.plan.floor.get(at) && !map.doors.as_ref().is_some_and(|doors| doors.get(at));
        let (mut rooms, mut count, mut sum) = ([0; 4], 0, 1);
        for (_, (dx, dy)) in map.plan.steps_from(at).filter(|_| is_wall) {
            let (room, area) = window[(1 + dy) as usize].shifted(dx);
            if !rooms.contains(&room[x]) {
                (rooms[count], count, sum) = (room[x], count + 1, sum + area[x]);
            }
        }
        *merged = if count > 1 { sum } else { 0 };
    }
}

/// Replaces `best` if row `y` has a better wall on this side.
#[inline(always)]
fn offer(best: &mut Option<Wall>, y: usize, side: Option<Side>, merges: &[u32]) {
    let mut merged = 0;
    for &area in merges {
        merged = merged.max(area);
    }
    if (merged as usize) < best.map_or(1, |wall| wall.merged) {
        return;
    }
    let x = merges.iter().position(|&area| area == merged);
    let wall = x.map(|x| Wall { at: Pos::new(x, y), side, merged: merged as usize });
    *best = best.iter().copied().chain(wall).max_by_key(Wall::merit);
}
