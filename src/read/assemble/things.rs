//! Adds the things that have their meanings to a level.

use crate::grid::Pos;
use crate::level::{Builder, DoorId, UNNAMED_KEY};
use crate::read::legend::{Meaning, Role};
use crate::read::warning::Warning;

use super::interpret::Piece;

/// A level that is being put together.
pub(super) struct Assembly<'a> {
    pub(super) level: &'a mut Builder,
    pub(super) pieces: &'a [Piece],
    pub(super) origin: (i32, i32),
    pub(super) warnings: &'a mut Vec<Warning>,
}

impl Assembly<'_> {
    /// Adds all but the start to the level.
    pub(super) fn add_things(&mut self) {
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
