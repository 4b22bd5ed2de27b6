//! Puts a level together from things that have their meanings.

use crate::grid::{BitGrid, Moves, Plan, Pos};
use crate::level::{DoorId, UNNAMED_KEY};
use crate::read::legend::{Legend, Meaning, Role};

use super::interpret::Piece;
use super::sheet::Sheet;
use super::site::Site;

pub(super) fn plan(sheet: &mut Sheet, pieces: &[Piece], legend: &Legend) -> Plan {
    let is_editor = sheet.format.is_editor();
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

impl Site<'_> {
    /// Adds all but the start to the level.
    pub(super) fn furnish(&mut self) {
        let targets = self.switch_targets();
        let doors = self.add_doors(&targets.values().flatten().copied().collect());
        for (index, (piece, meaning)) in self
            .pieces
            .iter()
            .enumerate()
            .filter_map(|(index, piece)| Some((index, (piece, piece.meaning.as_deref()?))))
        {
            if !matches!(
                meaning.role,
                Role::Exit | Role::Treasure | Role::Key | Role::Switch | Role::OneWay
            ) {
                continue;
            }
            let opened: Vec<DoorId> = targets
                .get(&index)
                .into_iter()
                .flatten()
                .filter_map(|door| doors.get(door))
                .flatten()
                .copied()
                .collect();
            piece
                .thing
                .footprint
                .for_each(self.origin, |cells| self.add_item(piece, meaning, cells, &opened));
        }
        self.add_portals();
    }

    fn add_item(&mut self, piece: &Piece, meaning: &Meaning, cells: &[Pos], opened: &[DoorId]) {
        let (level, names, at) = (&mut *self.level, &meaning.names, || cells.iter().copied());
        match (meaning.role, meaning.direction) {
            (Role::Exit, _) => _ = level.exit(at()),
            (Role::Treasure, _) => _ = level.treasure(at()),
            (Role::Key, _) if names.is_empty() && meaning.count > 0 => {
                _ = level.keys(UNNAMED_KEY, meaning.count, at())
            }
            (Role::Switch, _) if names.is_empty() => {
                level.switch(
                    &format!("{}@{}", piece.own("class").unwrap_or("switch"), cells[0]),
                    at(),
                    opened,
                );
            }
            (Role::Switch, _) => names.iter().for_each(|name| _ = level.switch(name, at(), opened)),
            (Role::OneWay, Some(direction)) => at().for_each(|at| _ = level.one_way(at, direction)),
            _ => {}
        }
        if matches!(meaning.role, Role::Key | Role::Treasure) {
            names.iter().for_each(|name| _ = level.keys(name, meaning.count, at()));
        }
    }
}
