//! Adds what is picked up or stepped on.

use crate::grid::Pos;
use crate::level::{DoorId, UNNAMED_KEY};
use crate::read::assemble::piece::Piece;
use crate::read::legend::{Meaning, Role};

use super::{Assembly, Lock};

impl Assembly<'_> {
    /// Adds all but the start to the level.
    pub(super) fn add_things(&mut self) -> Vec<(usize, Lock)> {
        let targets = self.switch_targets();
        let (doors, locks) = self.add_doors(&targets.values().flatten().copied().collect());
        for (index, &piece) in self.pieces.iter().enumerate() {
            let is_item = |it: &&Meaning| {
                it.sides.is_some()
                    || it.is_on_plate
                    || !matches!(
                        it.role,
                        Role::Wall
                            | Role::Floor
                            | Role::Start
                            | Role::Door
                            | Role::Portal
                            | Role::Ignore
                            | Role::Arrival
                            | Role::Hazard
                    )
            };
            let Some(meaning) = piece.meaning.filter(is_item) else { continue };
            let opened =
                targets.get(&index).into_iter().flatten().filter_map(|door| doors.get(door));
            let opened: Vec<DoorId> = opened.flatten().copied().collect();
            piece
                .thing
                .footprint
                .for_each(self.origin, |cells| self.add_item(piece, meaning, cells, &opened));
        }
        self.add_portals();
        locks
    }

    fn add_item(&mut self, piece: Piece<'_>, meaning: &Meaning, cells: &[Pos], opened: &[DoorId]) {
        let (level, names, at) = (&mut *self.level, &meaning.names, || cells.iter().copied());
        if meaning.is_on_plate {
            level.plate(&format!("plate@{}", cells[0]), at(), &[]);
        }
        let direction = meaning.direction.map(|it| piece.thing.turn.direction(it));
        if let Some(surface) = meaning.role.surface(direction) {
            for at in at() {
                level.surface(at, surface);
            }
        }
        match (meaning.role, direction) {
            // Of several keys that refer to one door, any opens it.
            (Role::Key | Role::Treasure, _) if !opened.is_empty() => {
                level.switch(
                    &format!("{}@{}", piece.own("class").unwrap_or("key"), cells[0]),
                    at(),
                    opened,
                );
                if meaning.role == Role::Key {
                    return;
                }
                level.treasure(at());
            }
            (Role::Exit, _) => match &meaning.need {
                Some(need) => _ = level.exit_needing(need.clone(), at()),
                None => _ = level.exit(at()),
            },
            (Role::Wall, _) => {
                for &side in meaning.sides.iter().flatten() {
                    at().for_each(|at| _ = level.wall_beside(at, piece.thing.turn.direction(side)));
                }
            }
            (Role::Crate, _) => at().for_each(|at| _ = level.pushable(at)),
            (Role::Pit, _) => at().for_each(|at| _ = level.pit(at)),
            (Role::Treasure, _) => _ = level.treasure(at()),
            (Role::Key, _) if names.is_empty() && meaning.count > 0 => {
                _ = level.keys(UNNAMED_KEY, meaning.count, at())
            }
            (Role::Switch | Role::Plate, _) => {
                let own = names.is_empty().then(|| {
                    format!("{}@{}", piece.own("class").unwrap_or(meaning.role.name()), cells[0])
                });
                for name in names.iter().chain(&own) {
                    match meaning.role {
                        Role::Plate => level.plate(name, at(), opened),
                        _ if meaning.is_toggle => level.toggle(name, at(), opened),
                        _ => level.switch(name, at(), opened),
                    };
                }
            }
            (Role::OneWay, Some(direction)) => at().for_each(|at| _ = level.one_way(at, direction)),
            _ => {}
        }
        if matches!(meaning.role, Role::Key | Role::Treasure) {
            for name in names {
                // An event turns a switch on as it gives an item: by a key, which may have a need.
                if piece.thing.stated.is_some() && name.starts_with("switch ") {
                    level.never_spend(name);
                }
                match &meaning.need {
                    Some(need) => level.keys_needing(name, meaning.count, need.clone(), at()),
                    None => level.keys(name, meaning.count, at()),
                };
            }
        }
    }
}
