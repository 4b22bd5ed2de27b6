//! Finds the wall whose removal makes the largest room.
//!
//! Neighbouring cells of different rooms always have a wall between them, so the walls need not be
//! looked at. Each row is spread into a room and an area for each cell, and compared with itself
//! shifted by one and with the row above: loops with no branches, which become vector code.

use crate::grid::Pos;
use crate::regions::Regions;
use crate::simd::{SPREAD_SLACK, Simd, spread, vectorized};

use super::{Map, Side, Wall};

pub(super) fn find(map: &Map, regions: &Regions) -> Option<Wall> {
    if regions.areas.len() < 2 {
        return None;
    }
    vectorized!(simd => scan(simd, map, regions))
}

#[inline(always)]
fn scan<S: Simd>(simd: S, map: &Map, regions: &Regions) -> Option<Wall> {
    let width = map.width();
    let mut rows = regions.rows(map);
    let mut run_areas = vec![0; 1 + width + SPREAD_SLACK];
    let (mut row, mut above) = (CellRow::new(width), CellRow::new(width));
    let mut best = None;
    for y in 0..map.height() {
        let runs = rows.next_row(simd);
        for (area, &room) in run_areas[1..].iter_mut().zip(&runs.regions[1..=runs.runs]) {
            *area = regions.areas[room as usize];
        }
        spread(simd, runs.starts, runs.regions, &mut row.rooms);
        spread(simd, runs.starts, &run_areas, &mut row.areas);

        offer(&mut best, y, Side::East, merges(&row, &row, 1, width));
        if y > 0 {
            offer(&mut best, y, Side::North, merges(&row, &above, 0, width));
        }
        std::mem::swap(&mut row, &mut above);
    }
    best
}

/// The room of each cell in a row, and that room's area.
struct CellRow {
    rooms: Vec<u32>,
    areas: Vec<u32>,
}

impl CellRow {
    fn new(width: usize) -> Self {
        let cells = vec![0; width.next_multiple_of(64)];
        Self { rooms: cells.clone(), areas: cells }
    }
}

/// For each cell of `row`, the area made by joining it to the cell `shift` further east in `other`,
/// or 0 if they are one room already.
#[inline(always)]
fn merges<'a>(
    row: &'a CellRow,
    other: &'a CellRow,
    shift: usize,
    width: usize,
) -> impl Iterator<Item = u32> + Clone {
    let here = row.rooms.iter().zip(&row.areas);
    let there = other.rooms[shift..width].iter().zip(&other.areas[shift..width]);
    // A room added to itself may wrap, but that sum is not used.
    here.zip(there).map(
        |((room, area), (other_room, &other_area))| {
            if room == other_room { 0 } else { area.wrapping_add(other_area) }
        },
    )
}

/// Replaces `best` if row `y` has a better wall on this side.
#[inline(always)]
fn offer(
    best: &mut Option<Wall>,
    y: usize,
    side: Side,
    mut merges: impl Iterator<Item = u32> + Clone,
) {
    let mut merged = 0;
    for area in merges.clone() {
        merged = merged.max(area);
    }
    if (merged as usize) < best.map_or(1, |wall| wall.merged) {
        return;
    }
    let wall = merges.position(|area| area == merged).map(|x| Wall {
        at: Pos::new(x, y),
        side: Some(side),
        merged: merged as usize,
    });
    *best = best.iter().copied().chain(wall).max_by_key(Wall::merit);
}
