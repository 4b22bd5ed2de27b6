//! Writes on the ground, so that zones are told apart by more than their colours.

use std::collections::{HashMap, HashSet};

use crate::draw::scene::{Chart, Symbol};
use crate::grid::{Moves, Pos};

/// Labels each connected patch of a zone for which `text` has a label, on the free cell nearest to
/// its middle. Patches are cut along a lattice of `spacing` cells, so a large one has several.
pub(super) fn label_zones(chart: &mut Chart, spacing: usize, text: impl Fn(u32) -> Option<String>) {
    if !chart.has_room_for_labels() {
        return;
    }
    let taken: HashSet<Pos> = chart.pieces.iter().map(|piece| piece.at).collect();
    let mut seen = HashSet::new();
    let mut looks = HashMap::new();
    for first in chart.size.positions() {
        let zone = chart.ground[chart.size.index(first)];
        if !seen.insert(first) {
            continue;
        }
        let patch = patch(chart, first, spacing, &mut seen);
        let (x, y) = patch.iter().fold((0, 0), |(x, y), at| (x + at.x, y + at.y));
        let off_centre =
            |at: &&Pos| (at.x * patch.len()).abs_diff(x) + (at.y * patch.len()).abs_diff(y);
        let free = patch.iter().filter(|at| !taken.contains(at));
        if let (Some(text), Some(&at)) = (text(zone), free.min_by_key(off_centre)) {
            let shown = chart.zones[zone as usize].shown;
            chart.place(at, shown, (&mut looks, text.clone()), || Symbol::label(&text));
        }
    }
}

fn patch(chart: &Chart, first: Pos, spacing: usize, seen: &mut HashSet<Pos>) -> Vec<Pos> {
    let kind = |at: Pos| (chart.ground[chart.size.index(at)], at.x / spacing, at.y / spacing);
    let mut cells = vec![first];
    let mut done = 0;
    while let Some(&at) = cells.get(done) {
        cells.extend(Moves::Four.steps().iter().map(|&step| at.after(step)).filter(|&next| {
            chart.size.contains(next) && kind(next) == kind(first) && seen.insert(next)
        }));
        done += 1;
    }
    cells
}
