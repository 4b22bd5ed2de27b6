//! Adds what is picked up or stepped on.

use crate::codes::View;
use crate::grid::Pos;
use crate::level::{Builder, DoorId, UNNAMED_KEY};
use crate::read::assemble::game_object::GameObject;
use crate::read::legend::{Behaviour, Role};

use super::doors::circuit_name;
use super::{Assembly, Lock};

impl Assembly<'_> {
    /// Adds all but the start to the level.
    pub(super) fn add_things(&mut self) -> Vec<(usize, Lock)> {
        let targets = self.switch_targets();
        let (doors, locks) = self.add_doors(&targets.values().flatten().copied().collect());
        for (index, &object) in self.objects.iter().enumerate() {
            let is_item = |it: &&Behaviour| {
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
            let Some(behaviour) = object.behaviour.filter(is_item) else { continue };
            let opened =
                targets.get(&index).into_iter().flatten().filter_map(|door| doors.get(door));
            let opened: Vec<DoorId> = opened.flatten().copied().collect();
            // What has no rule for the view is left out, and the report says so.
            let view = if self.is_from_side { View::Side } else { View::Top };
            if behaviour.ground.is_some() || behaviour.misfit(view).is_some() {
                continue;
            }
            object.thing.footprint.for_each(self.origin, |cells| {
                let outline = self.outline(object, cells);
                self.level.with_outline(&outline, |level| {
                    Self::add_item(level, object, behaviour, cells, &opened)
                })
            });
        }
        self.add_portals();
        locks
    }

    fn add_item(
        level: &mut Builder,
        object: GameObject<'_>,
        behaviour: &Behaviour,
        cells: &[Pos],
        opened: &[DoorId],
    ) {
        let (names, at) = (&behaviour.names, || cells.iter().copied());
        if behaviour.is_on_plate {
            level.plate(&format!("plate@{}", cells[0]), at(), &[]);
        }
        let direction = behaviour.direction.map(|it| object.thing.turn.direction(it));
        if let Some(surface) = behaviour.role.surface(direction) {
            for at in at() {
                level.surface(at, surface);
            }
        }
        match (behaviour.role, direction) {
            // Of several keys that refer to one door, any opens it.
            (Role::Key | Role::Treasure, _) if !opened.is_empty() => {
                level.switch(
                    &format!("{}@{}", object.own("class").unwrap_or("key"), cells[0]),
                    at(),
                    opened,
                );
                if behaviour.role == Role::Key {
                    return;
                }
                level.treasure(at());
            }
            (Role::Exit, _) => match &behaviour.need {
                Some(need) => _ = level.exit_needing(need.clone(), at()),
                None => _ = level.exit(at()),
            },
            (Role::Wall, _) => {
                for &side in behaviour.sides.iter().flatten() {
                    at().for_each(|at| {
                        _ = level.wall_beside(at, object.thing.turn.direction(side))
                    });
                }
            }
            (Role::Crate, _) => at().for_each(|at| _ = level.pushable(at)),
            (Role::Pit, _) => at().for_each(|at| _ = level.pit(at)),
            (Role::Checkpoint, _) => _ = level.checkpoint(at()),
            (Role::Treasure, _) => _ = level.treasure(at()),
            (Role::Key, _) if names.is_empty() && behaviour.count > 0 => {
                _ = level.keys(UNNAMED_KEY, behaviour.count, at())
            }
            (Role::Switch | Role::Plate, _) => {
                let own = names.is_empty().then(|| {
                    let class = object.own("class").unwrap_or(behaviour.role.name());
                    circuit_name(object, behaviour)
                        .unwrap_or_else(|| format!("{class}@{}", cells[0]))
                });
                for name in names.iter().chain(&own) {
                    match behaviour.role {
                        Role::Plate => level.plate(name, at(), opened),
                        _ if behaviour.is_toggle => level.toggle(name, at(), opened),
                        _ => level.switch(name, at(), opened),
                    };
                }
            }
            (Role::OneWay, Some(direction)) => at().for_each(|at| _ = level.one_way(at, direction)),
            _ => {}
        }
        if matches!(behaviour.role, Role::Key | Role::Treasure) {
            for name in names {
                // An event turns a switch on as it gives an item: by a key, which may have a need.
                if object.thing.stated.is_some() && name.starts_with("switch ") {
                    level.never_spend(name);
                }
                match &behaviour.need {
                    Some(need) => level.keys_needing(name, behaviour.count, need.clone(), at()),
                    None => level.keys(name, behaviour.count, at()),
                };
            }
        }
    }
}
