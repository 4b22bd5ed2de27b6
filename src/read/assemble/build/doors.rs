//! Adds doors to a level, and finds the switches that open them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};

use crate::codes::WarningCode;
use crate::grid::{Moves, Pos};
use crate::level::{self, Cell, DoorId, UNKNOWN_KEY, UNNAMED_KEY};
use crate::read::assemble::game_object::{GameObject, with_role};
use crate::read::legend::{Behaviour, Role};
use crate::read::warning::Warning;

use super::Assembly;

/// What keeps a door shut.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::assemble) enum Lock {
    None,
    Key,
    Switch,
    /// It looks locked, and nothing is known to open it.
    Unknown,
}

/// The doors that switches open, by their places in the spec.
type SwitchedDoors = HashMap<usize, Vec<DoorId>>;

impl Assembly<'_> {
    /// By switch, the doors that it names or refers to. Of those that [share a name](circuit_name), the
    /// first has the doors for all.
    pub(super) fn switch_targets(&self) -> HashMap<usize, Vec<usize>> {
        let [mut by_id, mut by_name]: [HashMap<(u32, &str), Vec<usize>>; 2] = Default::default();
        for (index, object, _) in with_role(self.objects, Role::Door) {
            object
                .own("id")
                .into_iter()
                .for_each(|id| by_id.entry((object.thing.map, id)).or_default().push(index));
            object
                .own("name")
                .into_iter()
                .for_each(|name| by_name.entry((object.thing.map, name)).or_default().push(index));
        }
        let mut leaders = HashMap::new();
        for &object in self.objects {
            if let Some(circuit) = object.derived("@leads") {
                leaders.insert((object.thing.map, circuit), object);
            }
        }
        let mut wired = HashSet::new();
        let targets = |(index, object, behaviour): (usize, GameObject<'_>, &Behaviour)| {
            let named = behaviour.targets.iter().filter_map(|name| {
                by_name
                    .get(&(object.thing.map, name.as_str()))
                    .or(by_id.get(&(object.thing.map, name.as_str())))
            });
            let circuit = object.derived("@circuit");
            let mut leader = circuit.and_then(|it| leaders.get(&(object.thing.map, it)));
            if let Some(name) = circuit_name(object, behaviour)
                && !wired.insert((name, behaviour.names.clone()))
            {
                leader = None;
            }
            (
                index,
                leader
                    .unwrap_or(&object)
                    .references()
                    .filter_map(|id| by_id.get(&(object.thing.map, id)))
                    .chain(named)
                    .flatten()
                    .copied()
                    .collect(),
            )
        };
        let is_nameless = |(_, object, _): &(usize, GameObject<'_>, &Behaviour)| {
            object.derived("@operates").is_some() && object.derived("shared").is_none()
        };
        let keys =
            with_role(self.objects, Role::Key).chain(with_role(self.objects, Role::Treasure));
        with_role(self.objects, Role::Switch)
            .chain(with_role(self.objects, Role::Plate))
            .chain(keys.filter(is_nameless))
            .map(targets)
            .collect()
    }

    /// Returns the doors of each object that a switch opens, and the lock of each.
    pub(super) fn add_doors(
        &mut self,
        switched: &HashSet<usize>,
    ) -> (SwitchedDoors, Vec<(usize, Lock)>) {
        let gives_unnamed = |(_, object, behaviour): (usize, GameObject<'_>, &Behaviour)| {
            behaviour.names.first().is_none_or(|name| name == UNNAMED_KEY)
                && object.derived("@operates").is_none()
        };
        let has_unnamed_keys = with_role(self.objects, Role::Key).any(gives_unnamed);
        let (mut doors, mut claimed) = (HashMap::<usize, Vec<DoorId>>::new(), HashMap::new());
        let of_switches: HashSet<&str> = with_role(self.objects, Role::Switch)
            .flat_map(|it| &it.2.names)
            .map(String::as_str)
            .collect();
        let mut locks = Vec::new();
        let mut to_join: BTreeMap<_, BTreeSet<Cell>> = BTreeMap::new();
        for (index, object, behaviour) in with_role(self.objects, Role::Door) {
            let is_switched = switched.contains(&index);
            let looks = object.derived("@lock").filter(|_| !behaviour.is_named);
            let key = match (behaviour.names.first(), looks) {
                _ if behaviour.need.is_some() => None,
                (Some(name), _) => Some(name.as_str()),
                _ if is_switched || behaviour.count == 0 => None,
                (_, Some("none")) => None,
                (_, None | Some("plain"))
                    if has_unnamed_keys
                        && !(behaviour.is_guess
                            && looks.is_none()
                            && object.derived("@variety").is_some()) =>
                {
                    Some(UNNAMED_KEY)
                }
                (_, Some(_)) => Some(UNKNOWN_KEY),
                _ => None,
            };
            let spends = behaviour.spends == Some(true) && key != Some(UNKNOWN_KEY);
            let lock = key.map(|key| level::Lock::new(key).count(behaviour.count).spends(spends));
            locks.push((
                index,
                match key {
                    Some(UNKNOWN_KEY) => Lock::Unknown,
                    Some(_) => Lock::Key,
                    None if behaviour.need.is_some() => Lock::Key,
                    None if is_switched => Lock::Switch,
                    None => Lock::None,
                },
            ));
            if let (true, Some(key), Some(at)) = (
                is_switched,
                key.filter(|key| !of_switches.contains(key)),
                object.thing.footprint.first(self.origin),
            ) {
                let message = format!(
                    "the door at {at} needs {key}, but something that refers to it is taken as a switch that opens it too"
                );
                self.warnings.push(Warning::new(WarningCode::KeyAndSwitch, at, &message));
            }
            let may_overlap = object.thing.description.attributes().is_some()
                && (lock.is_some() || is_switched || behaviour.need.is_some());
            object.thing.footprint.for_each(self.origin, |cells| {
                let outline = self.outline(object, cells);
                let cells: Cow<'_, [Pos]> = if may_overlap {
                    self.claim(cells, lock, &mut claimed).into()
                } else {
                    cells.into()
                };
                if behaviour.joins && !is_switched {
                    to_join
                        .entry((key, behaviour.count, spends, &behaviour.need))
                        .or_default()
                        .extend(cells.iter().copied().map(Cell::new));
                } else if !cells.is_empty() {
                    let door = self.level.with_outline(&outline, |level| {
                        Self::add_door(level, lock, &behaviour.need, spends, &cells)
                    });
                    if is_switched {
                        doors.entry(index).or_default().push(door);
                    }
                }
            });
        }
        for ((key, count, spends, need), cells) in to_join {
            let lock = key.map(|key| level::Lock::new(key).count(count).spends(spends));
            for door in touching(self.level, cells) {
                Self::add_door(self.level, lock, need, spends, &door);
            }
        }
        (doors, locks)
    }

    fn add_door(
        level: &mut level::Builder,
        lock: Option<level::Lock<'_>>,
        need: &Option<level::Need>,
        spends: bool,
        cells: &[Pos],
    ) -> DoorId {
        match need {
            Some(need) => level.gate(need.clone(), spends, cells.iter().copied()),
            None => level.door(lock, cells.iter().copied()),
        }
    }

    /// Those of a door's cells that no other door has.
    fn claim<'a>(
        &mut self,
        cells: &[Pos],
        lock: Option<level::Lock<'a>>,
        claimed: &mut HashMap<Pos, Option<level::Lock<'a>>>,
    ) -> Vec<Pos> {
        if let Some(at) =
            cells.iter().find(|&at| claimed.get(at).is_some_and(|other| *other != lock))
        {
            let message =
                format!("two doors with different locks share {at}; only the first counts there");
            self.warnings.push(Warning::new(WarningCode::SharedDoorway, *at, &message));
        }
        cells.iter().copied().filter(|&at| claimed.try_insert(at, lock).is_ok()).collect()
    }
}

/// The name that the switches of a circuit share, unless each must have its own.
pub(super) fn circuit_name(object: GameObject<'_>, behaviour: &Behaviour) -> Option<String> {
    let (circuit, role) = (object.derived("@circuit")?, behaviour.role.name());
    let is_alike = matches!(behaviour.role, Role::Switch | Role::Plate)
        && !behaviour.is_toggle
        && behaviour.targets.is_empty();
    let class = object.own("class").unwrap_or(role);
    is_alike.then(|| format!("{class}@{role} {circuit} of map {}", object.thing.map))
}

/// The cells, in groups that touch side to side.
fn touching(level: &level::Builder, mut cells: BTreeSet<Cell>) -> Vec<Vec<Pos>> {
    let mut groups = Vec::new();
    while let Some(first) = cells.pop_first() {
        let (mut group, mut done) = (vec![first.pos()], 0);
        while let Some(&at) = group.get(done) {
            let around = Moves::Four.steps().iter().map(|&step| level.after(at, step));
            group.extend(
                around.filter(|&next| {
                    Cell::new(next).pos() == next && cells.remove(&Cell::new(next))
                }),
            );
            done += 1;
        }
        groups.push(group);
    }
    groups
}
