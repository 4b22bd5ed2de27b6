//! Works out where one can walk.

use crate::grid::{BitGrid, Moves, Plan};
use crate::read::formats::Format;
use crate::read::legend::{Legend, Role};
use crate::read::sheet::Sheet;

use super::interpret::Piece;

pub(super) fn plan(format: Format, sheet: &mut Sheet, pieces: &[Piece], legend: &Legend) -> Plan {
    let is_editor = format.is_editor();
    let starts_open = is_editor && !legend.empty_is_wall;
    let mut floor = if starts_open && sheet.areas.is_empty() {
        BitGrid::full(sheet.size)
    } else {
        BitGrid::empty(sheet.size)
    };
    for area in sheet.areas.iter().filter(|_| starts_open) {
        floor.fill(area.origin, area.size);
    }
    // Only in an editor's file do things overlap, and there a wall beats floor.
    let makes_floor = |role| {
        !(role == Some(Role::Wall) || starts_open || is_editor && role == Some(Role::Ignore))
    };
    for piece in pieces.iter().filter(|piece| makes_floor(piece.role())) {
        piece.thing.footprint.paint(sheet.origin, &mut floor, true);
    }
    for piece in pieces.iter().filter(|piece| is_editor && piece.role() == Some(Role::Wall)) {
        piece.thing.footprint.paint(sheet.origin, &mut floor, false);
    }
    let fences = sheet.fences.take();
    Plan {
        size: sheet.size,
        floor,
        moves: if fences.is_some() { Moves::Four } else { legend.moves },
        fences,
    }
}
