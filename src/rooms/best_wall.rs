//! Finds the wall whose removal makes the largest room.
//!
//! A wall joins only a few rooms, as many as there are stretches of floor around it. So the areas
//! of the runs nearby bound what it can make. Once a good wall is known, that rules out most of the
//! map, 64 columns at a time.
//!
//! The rest is spread into a room and an area for each cell, with zeros where there is no floor.
//! What a wall would join is then a sum over a few shifted rows: loops with no branches, which
//! become vector code. Neighbouring cells of different rooms always have a wall between them, so
//! walls between cells need not even be looked at.

use std::ops::Range;

use crate::grid::{Moves, Plan, Pos, ones};
use crate::regions::{Bands, Regions};
use crate::simd::{Simd, in_parallel, vectorized};

use super::band::{Band, Cells, RoomSizes};
use super::{Map, Side, Wall};

const NO_WALL: u32 = u32::MAX;

pub(super) fn find(map: &Map, regions: &Regions) -> Option<Wall> {
    if regions.areas.len() < 2 {
        return None;
    }
    let sizes = RoomSizes::new(&regions.areas);
    let bests = in_parallel(
        regions.strips(),
        |strip| vectorized!(simd => scan(simd, map, regions, sizes, strip)),
    );
    bests.into_iter().flatten().max_by_key(Wall::merit)
}

/// Takes the walls of the bands one below the strip's, since each needs the band above it.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    map: &Map,
    regions: &Regions,
    sizes: RoomSizes<'_>,
    strip: Range<usize>,
) -> Option<Wall> {
    let (plan, bands) = (&map.plan, Bands::of(&map.plan).count());
    let most_sides = match &plan.fences {
        Some(fences) if !fences.are_among_walls => 2,
        _ => plan.moves.steps().len() as u64,
    };
    let is_plain = plan.fences.is_none() && plan.moves == Moves::Four;
    let mut walk = regions.walk(plan, strip.start);
    let mut window = [(); 3].map(|()| Band::off_the_map(map.width()));
    let mut best: Option<Wall> = None;
    for below in strip.start..bands.min(strip.end + 1) + 1 {
        window.rotate_left(1);
        if below < bands {
            window[2].fill(simd, &walk.next_band(simd), sizes);
        } else {
            window[2] = Band::off_the_map(map.width());
        }
        if below <= strip.start + usize::from(strip.start > 0) {
            continue;
        }
        for word in 0..map.width().div_ceil(64) {
            let near = |band: usize| window[band].largest_near(word);
            let (a, b, c) = (near(0), near(1), near(2));
            let (any, lesser) = (a.any.max(b.any).max(c.any), a.lesser.max(b.lesser).max(c.lesser));
            // Farther east, an equal wall does not win.
            let needed = best.map_or(0, |it| it.merged as u64 + u64::from(64 * word > it.at.x));
            let may_win = |rooms: u64| {
                rooms > 1 && u64::from(any) + (rooms - 1) * u64::from(lesser) + 1 >= needed
            };
            if lesser == 0 || !may_win(most_sides) {
                continue;
            }
            let rows = window[1].rows.clone();
            if is_plain && !rows.clone().any(|y| may_win(most_rooms(plan, word, y))) {
                continue;
            }
            for band in &mut window {
                band.spread_around(simd, &plan.floor, word);
            }
            for y in rows {
                try_walls(map, &window, Pos::new(64 * word, y), &mut best);
            }
        }
    }
    best
}

/// The most rooms that a wall in this word of a row can lie between, with four neighbours and no
/// fences. Two sides that a corner joins are in one room.
#[inline(always)]
fn most_rooms(plan: &Plan, word: usize, y: usize) -> u64 {
    let with_sides = |y: usize| {
        let row = if y < plan.size.height { plan.floor.row(y) } else { &[] };
        let at = |word: usize| row.get(word).copied().unwrap_or(0);
        let own = at(word);
        [own << 1 | at(word.wrapping_sub(1)) >> 63, own, own >> 1 | at(word + 1) << 63]
    };
    let [nw, n, ne] = with_sides(y.wrapping_sub(1));
    let [w, own, e] = with_sides(y);
    let [sw, s, se] = with_sides(y + 1);
    // Going round the wall, each stretch of floor ends at one side.
    let [a, b, c, d] = [n & !(ne & e), e & !(se & s), s & !(sw & w), w & !(nw & n)];
    let two = a & b | c & d | (a | b) & (c | d);
    let three = a & b & (c | d) | c & d & (a | b);
    let has = |walls: u64| u64::from(walls & !own != 0);
    1 + has(two) + has(three) + has(a & b & c & d)
}

/// Offers the walls of 64 cells, from `first` east. Their band is the middle of the `window`.
#[inline(always)]
fn try_walls(map: &Map, window: &[Band; 3], first: Pos, best: &mut Option<Wall>) {
    let own = &window[1];
    let rows = [
        own.row(first.y.wrapping_sub(1)).unwrap_or(window[0].last_row()),
        own.row(first.y).unwrap_or(own.last_row()),
        own.row(first.y + 1).unwrap_or(window[2].first_row()),
    ];
    let cells = |dx: isize, dy: isize| rows[(1 + dy) as usize].cells(first.x, dx);
    if let Some(fences) = &map.plan.fences {
        offer(best, first, Some(Side::East), &join([cells(0, 0), cells(1, 0)], |_| 0));
        offer(best, first, Some(Side::North), &join([cells(0, 0), cells(0, -1)], |_| 0));
        if fences.are_among_walls {
            offer(best, first, None, &join_past_fences(map, first, cells));
        }
        return;
    }
    let own_areas = cells(0, 0).areas;
    let wall = |x: usize| if own_areas[x] == 0 { 1 } else { NO_WALL };
    let [n, w, e, s] = [cells(0, -1), cells(-1, 0), cells(1, 0), cells(0, 1)];
    let mut merged = if map.plan.moves == Moves::Four {
        join([n, w, e, s], wall)
    } else {
        join([n, w, e, s, cells(-1, -1), cells(1, -1), cells(-1, 1), cells(1, 1)], wall)
    };
    if let Some(doors) = &map.doors {
        ones(doors.row(first.y)[first.x / 64]).for_each(|x| merged[x] = 0);
    }
    // Past the east edge, diagonal steps would join rooms too.
    if let Some(past_the_edge) = merged.get_mut(map.width() - first.x) {
        *past_the_edge = 0;
    }
    offer(best, first, None, &merged);
}

/// For each wall, the area of the different rooms on its `sides` plus its own, or 0 if it has fewer
/// than two rooms there or is [`NO_WALL`].
#[inline(always)]
fn join<const N: usize>(sides: [Cells<'_>; N], own_area: impl Fn(usize) -> u32) -> [u32; 64] {
    let mut merged = [0; 64];
    for (x, merged) in merged.iter_mut().enumerate() {
        let (mut sum, mut largest) = (0_u32, 0);
        for (side, Cells { rooms, areas }) in sides.iter().enumerate() {
            let mut is_new = true;
            for earlier in &sides[..side] {
                is_new &= earlier.rooms[x] != rooms[x];
            }
            sum = sum.wrapping_add(if is_new { areas[x] } else { 0 });
            largest = largest.max(areas[x]);
        }
        let own = own_area(x);
        *merged = if sum > largest && own != NO_WALL { sum.wrapping_add(own) } else { 0 };
    }
    merged
}

/// The same for wall cells whose removal leaves the walls between cells standing.
fn join_past_fences<'a>(
    map: &Map,
    first: Pos,
    cells: impl Fn(isize, isize) -> Cells<'a>,
) -> [u32; 64] {
    let mut merged = [0; 64];
    for (x, merged) in merged.iter_mut().enumerate().take(map.width() - first.x) {
        let at = Pos::new(first.x + x, first.y);
        let is_wall =
            !map.plan.floor.get(at) && !map.doors.as_ref().is_some_and(|doors| doors.get(at));
        let (mut seen, mut count, mut sum) = ([0; 4], 0, 1);
        for (_, (dx, dy)) in map.plan.steps_from(at).filter(|_| is_wall) {
            let Cells { rooms, areas } = cells(dx, dy);
            if !seen.contains(&rooms[x]) {
                (seen[count], count, sum) = (rooms[x], count + 1, sum + areas[x]);
            }
        }
        *merged = if count > 1 { sum } else { 0 };
    }
    merged
}

/// Replaces `best` if one of the 64 cells from `first` east has a better wall on this side.
#[inline(always)]
fn offer(best: &mut Option<Wall>, first: Pos, side: Option<Side>, merges: &[u32; 64]) {
    let mut merged = 0;
    for &area in merges {
        merged = merged.max(area);
    }
    if (merged as usize) < best.map_or(1, |wall| wall.merged) {
        return;
    }
    let x = merges.iter().position(|&area| area == merged);
    let wall =
        x.map(|x| Wall { at: Pos::new(first.x + x, first.y), side, merged: merged as usize });
    *best = best.iter().copied().chain(wall).max_by_key(Wall::merit);
}
