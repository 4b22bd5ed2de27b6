//! Puts a level together from things that have their meanings.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};

use crate::grid::{BitGrid, Moves, Plan, Pos};
use crate::level::{Builder, Cell, DoorId, Lock, UNNAMED_KEY};
use crate::read::legend::{Legend, Meaning, Role};

use super::interpret::Piece;
use super::sheet::Sheet;

impl Piece {
    pub(super) fn role(&self) -> Option<Role> {
        self.meaning.as_ref().map(|meaning| meaning.role)
    }

    fn own(&self, name: &str) -> Option<&str> {
        self.thing.look.attributes()?.own(name)
    }

    fn references(&self) -> impl Iterator<Item = &str> {
        self.thing.look.attributes().into_iter().flat_map(|it| it.references())
    }
}

pub(super) fn plan(sheet: &mut Sheet, pieces: &[Piece], legend: &Legend) -> Plan {
    let is_editor = sheet.format.is_editor();
    let starts_open = is_editor && !legend.empty_is_wall;
    let mut floor = if starts_open && sheet.areas.is_empty() {
        BitGrid::full(sheet.size)
    } else {
        BitGrid::empty(sheet.size)
    };
    for area in sheet.areas.iter().filter(|_| starts_open) {
        area.size
            .positions()
            .for_each(|at| floor.set(Pos::new(area.origin.x + at.x, area.origin.y + at.y), true));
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

/// Adds all but the start to a level.
pub(super) struct Furnisher<'a> {
    pub(super) level: &'a mut Builder,
    pub(super) pieces: &'a [Piece],
    pub(super) origin: (i32, i32),
    pub(super) warnings: &'a mut Vec<String>,
}

impl<'a> Furnisher<'a> {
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

    fn with_role(
        &self,
        role: Role,
    ) -> impl Iterator<Item = (usize, &'a Piece, &'a Meaning)> + use<'a> {
        let pieces = self.pieces.iter().enumerate();
        pieces.filter_map(move |(index, piece)| {
            Some((index, piece, piece.meaning.as_deref().filter(|it| it.role == role)?))
        })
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

    /// By switch, the doors that it names or refers to.
    fn switch_targets(&self) -> HashMap<usize, Vec<usize>> {
        let [mut by_id, mut by_name]: [HashMap<&str, Vec<usize>>; 2] = Default::default();
        for (index, piece, _) in self.with_role(Role::Door) {
            piece.own("id").into_iter().for_each(|id| by_id.entry(id).or_default().push(index));
            piece
                .own("name")
                .into_iter()
                .for_each(|name| by_name.entry(name).or_default().push(index));
        }
        let targets = |(index, piece, meaning): (usize, &Piece, &Meaning)| {
            let named = meaning
                .targets
                .iter()
                .filter_map(|name| by_name.get(name.as_str()).or(by_id.get(name.as_str())));
            (
                index,
                piece
                    .references()
                    .filter_map(|id| by_id.get(id))
                    .chain(named)
                    .flatten()
                    .copied()
                    .collect(),
            )
        };
        self.with_role(Role::Switch).map(targets).collect()
    }

    /// Returns the doors of each piece that a switch opens.
    fn add_doors(&mut self, switched: &HashSet<usize>) -> HashMap<usize, Vec<DoorId>> {
        let gives_unnamed = |(.., meaning): (usize, &Piece, &Meaning)| {
            meaning.names.first().is_none_or(|name| name == UNNAMED_KEY)
        };
        let has_unnamed_keys = self.with_role(Role::Key).any(gives_unnamed);
        let (mut doors, mut claimed) = (HashMap::<usize, Vec<DoorId>>::new(), HashMap::new());
        let mut to_join: BTreeMap<_, BTreeSet<Cell>> = BTreeMap::new();
        for (index, piece, meaning) in self.with_role(Role::Door) {
            let is_switched = switched.contains(&index);
            let key = meaning
                .names
                .first()
                .map(String::as_str)
                .or((has_unnamed_keys && !is_switched && meaning.count > 0).then_some(UNNAMED_KEY));
            let lock = key.map(|key| Lock::new(key).count(meaning.count).spends(meaning.spends));
            if let (true, Some(key), Some(at)) =
                (is_switched, key, piece.thing.footprint.first(self.origin))
            {
                self.warnings.push(format!("the door at {at} needs {key}, but something that refers to it is taken as a switch that opens it too"));
            }
            let may_overlap =
                piece.thing.look.attributes().is_some() && (lock.is_some() || is_switched);
            piece.thing.footprint.for_each(self.origin, |cells| {
                let mut cells = std::borrow::Cow::Borrowed(cells);
                if may_overlap {
                    if let Some(at) =
                        cells.iter().find(|&at| claimed.get(at).is_some_and(|other| *other != lock))
                    {
                        self.warnings.push(format!(
                            "two doors with different locks share {at}; only the first counts there"
                        ));
                    }
                    cells.to_mut().retain(|&at| claimed.try_insert(at, lock).is_ok());
                }
                if meaning.joins && !is_switched {
                    to_join
                        .entry((key, meaning.count, meaning.spends))
                        .or_default()
                        .extend(cells.iter().copied().map(Cell::new));
                } else if !cells.is_empty() {
                    let door = self.level.door(lock, cells.iter().copied());
                    if is_switched {
                        doors.entry(index).or_default().push(door);
                    }
                }
            });
        }
        for ((key, count, spends), cells) in to_join {
            touching(cells).into_iter().for_each(|door| {
                _ = self.level.door(key.map(|key| Lock::new(key).count(count).spends(spends)), door)
            });
        }
        doors
    }

    fn standing_place(&self, cells: &[Pos]) -> Pos {
        cells.iter().copied().find(|&at| self.level.is_floor(at)).unwrap_or(cells[0])
    }

    fn add_portals(&mut self) {
        let mut pairs: BTreeMap<&str, Vec<Pos>> = BTreeMap::new();
        let mut portals = Vec::new();
        for (_, piece, meaning) in self.with_role(Role::Portal) {
            piece.thing.footprint.for_each(self.origin, |cells| {
                let at = self.standing_place(cells);
                meaning.names.iter().for_each(|name| pairs.entry(name).or_default().push(at));
                portals.push((piece, meaning, at));
            });
        }
        if portals.is_empty() {
            return;
        }
        let mut places: HashMap<&str, Pos> = HashMap::new();
        let wanted: HashSet<&str> =
            portals.iter().flat_map(|(piece, ..)| piece.references()).collect();
        for (piece, id) in self
            .pieces
            .iter()
            .filter_map(|it| Some((it, it.own("id").filter(|id| wanted.contains(id))?)))
        {
            piece
                .thing
                .footprint
                .for_each(self.origin, |cells| _ = places.insert(id, self.standing_place(cells)));
        }
        let mut links: Vec<(Pos, Pos, bool)> = pairs
            .values()
            .flat_map(|pair| pair[1..].iter().map(|&other| (pair[0], other, false)))
            .collect();
        for &(piece, meaning, at) in &portals {
            let named = meaning.targets.iter().filter_map(|name| pairs.get(name.as_str())?.first());
            links.extend(
                piece
                    .references()
                    .filter_map(|id| places.get(id))
                    .chain(named)
                    .map(|&to| (at, to, meaning.is_one_way)),
            );
        }
        links.retain(|&(from, to, _)| self.level.is_floor(from) && self.level.is_floor(to));
        let linked: HashSet<Pos> = links.iter().flat_map(|&(from, to, _)| [from, to]).collect();
        let lonely = crate::text::list(
            portals.iter().map(|&(.., at)| at).filter(|at| !linked.contains(at)),
            5,
        );
        self.warnings.extend((!lonely.is_empty()).then(|| {
            format!("the portal at {lonely} has no partner, or one of the two is inside a wall")
        }));
        for (from, to, is_one_way) in links {
            if is_one_way {
                self.level.one_way_portal(from, to)
            } else {
                self.level.portal(from, to)
            };
        }
    }
}

/// The cells, in groups that touch side to side.
fn touching(mut cells: BTreeSet<Cell>) -> Vec<Vec<Pos>> {
    let mut groups = Vec::new();
    while let Some(first) = cells.pop_first() {
        let (mut group, mut done) = (vec![first.pos()], 0);
        while let Some(&at) = group.get(done) {
            let around = Moves::Four.steps().iter().map(|&step| at.after(step));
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
