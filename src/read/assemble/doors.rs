//! Adds doors to a level, and finds the switches that open them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};

use crate::codes::WarningCode;
use crate::grid::{Moves, Pos};
use crate::level::{Cell, DoorId, Lock, UNNAMED_KEY};
use crate::read::legend::{Meaning, Role};
use crate::read::warning::Warning;

use super::interpret::{Piece, with_role};
use super::things::Assembly;

impl Assembly<'_> {
    /// By switch, the doors that it names or refers to.
    pub(super) fn switch_targets(&self) -> HashMap<usize, Vec<usize>> {
        let [mut by_id, mut by_name]: [HashMap<&str, Vec<usize>>; 2] = Default::default();
        for (index, piece, _) in with_role(self.pieces, Role::Door) {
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
        with_role(self.pieces, Role::Switch).map(targets).collect()
    }

    /// Returns the doors of each piece that a switch opens.
    pub(super) fn add_doors(&mut self, switched: &HashSet<usize>) -> HashMap<usize, Vec<DoorId>> {
        let gives_unnamed = |(.., meaning): (usize, &Piece, &Meaning)| {
            meaning.names.first().is_none_or(|name| name == UNNAMED_KEY)
        };
        let has_unnamed_keys = with_role(self.pieces, Role::Key).any(gives_unnamed);
        let (mut doors, mut claimed) = (HashMap::<usize, Vec<DoorId>>::new(), HashMap::new());
        let mut to_join: BTreeMap<_, BTreeSet<Cell>> = BTreeMap::new();
        for (index, piece, meaning) in with_role(self.pieces, Role::Door) {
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
                let message = format!(
                    "the door at {at} needs {key}, but something that refers to it is taken as a switch that opens it too"
                );
                self.warnings.push(Warning::new(WarningCode::KeyAndSwitch, at, &message));
            }
            let may_overlap =
                piece.thing.look.attributes().is_some() && (lock.is_some() || is_switched);
            piece.thing.footprint.for_each(self.origin, |cells| {
                let cells: Cow<'_, [Pos]> = if may_overlap {
                    self.claim(cells, lock, &mut claimed).into()
                } else {
                    cells.into()
                };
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

    /// Those of a door's cells that no other door has.
    fn claim<'a>(
        &mut self,
        cells: &[Pos],
        lock: Option<Lock<'a>>,
        claimed: &mut HashMap<Pos, Option<Lock<'a>>>,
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
