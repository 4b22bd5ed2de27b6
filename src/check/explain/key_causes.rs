//! Follows locked doors to their keys, until one is absent, walled in, or part of a cycle.

use hashbrown::{HashMap, HashSet};

use crate::grid::Lists;
use crate::level::{Door, KeyId, Level};
use crate::play::mechanics::doors;
use crate::play::{DoorPath, Reach, Reachability};
use crate::text::list;

use super::needs;
use crate::check::{Code, Finding, Severity};

pub(super) struct KeyCauses<'a> {
    level: &'a Level,
    reach: &'a Reach,
    pub(super) explained_keys: HashSet<KeyId>,
    explained_paths: HashSet<u32>,
}

impl<'a> KeyCauses<'a> {
    pub(super) fn new(level: &'a Level, reach: &'a Reach) -> Self {
        Self { level, reach, explained_keys: HashSet::new(), explained_paths: HashSet::new() }
    }

    /// Adds the doors on `path`, unless they were explained before.
    pub(super) fn follow(&mut self, path: DoorPath, doors: &mut Vec<(KeyId, u32)>) {
        let door_paths = &self.reach.door_paths;
        let unexplained =
            door_paths.beginnings(path).take_while(|&it| self.explained_paths.insert(it));
        doors.extend(unexplained.map(|it| door_paths.last(it)));
    }

    /// Follows each door's key to its cause. Also returns the keys that are walled in, with their doors.
    pub(super) fn explain(
        &mut self,
        mut doors: Vec<(KeyId, u32)>,
        severity: Severity,
    ) -> (Vec<Finding>, Vec<(usize, u32)>) {
        let (level, reach, totals) = (self.level, self.reach, self.level.key_totals());
        let givers: Vec<(KeyId, usize)> = level
            .items
            .iter()
            .enumerate()
            .filter_map(|(index, item)| Some((item.kind.key_given()?.0, index)))
            .collect();
        let givers = Lists::grouped(level.key_names.len(), &givers);
        let (mut findings, mut walled, mut behind) = (Vec::new(), Vec::new(), Vec::new());
        while let Some((key, number)) = doors.pop() {
            if !self.explained_keys.insert(key) {
                continue;
            }
            let door = &level.doors[number as usize];
            let total = totals[key as usize];
            if let Some(finding) = lack_of_keys(level, door, key, total, severity) {
                findings.push(finding);
                continue;
            }
            let own_door = |path| reach.door_paths.door_for(path, key);
            let locked = givers.of(key).iter().filter_map(|&item| {
                if let Reachability::Locked(path) = reach.items[item] {
                    Some((item, path))
                } else {
                    None
                }
            });
            let Some((item, path)) = locked
                .min_by_key(|&(_, path)| (own_door(path).is_some(), reach.door_paths.length(path)))
            else {
                walled.extend(
                    givers
                        .of(key)
                        .iter()
                        .find(|&&item| reach.items[item] == Reachability::WalledIn)
                        .map(|&item| (item, number)),
                );
                continue;
            };
            self.follow(path, &mut doors);
            match own_door(path) {
                Some(door) => {
                    let message = self.tell_behind(item, door) + ", which it opens";
                    let (at, door) =
                        (level.items[item].at.pos(), level.doors[door as usize].at.pos());
                    let finding = Finding::new(Code::KeyBehindOwnDoor, severity, at, message);
                    findings.push(Finding { related: Some(door), ..finding });
                }
                None => behind.extend(
                    reach.door_paths.first(path).map(|(next, door)| (key, (next, item, door))),
                ),
            }
        }
        findings.extend(self.cycles(&behind, severity));
        (findings, walled)
    }

    /// `behind` has, for a key, the first missing key on the way to it, its item, and that key's door.
    fn cycles(&self, behind: &[(KeyId, (KeyId, usize, u32))], severity: Severity) -> Vec<Finding> {
        let mut unvisited: HashMap<KeyId, (KeyId, usize, u32)> = behind.iter().copied().collect();
        let mut findings = Vec::new();
        for &(first, _) in behind {
            let (mut key, mut trail) = (first, Vec::new());
            while let Some((next, item, door)) = unvisited.remove(&key) {
                trail.push((key, item, door));
                key = next;
            }
            let Some(start) = trail.iter().position(|&(known, ..)| known == key) else { continue };
            let links = list(
                trail[start..].iter().map(|&(_, item, door)| self.tell_behind(item, door)),
                12,
            );
            let message = format!("{} keys wait for each other: {links}", trail.len() - start);
            findings.push(Finding::new(
                Code::KeyCycle,
                severity,
                self.level.items[trail[start].1].at.pos(),
                message,
            ));
        }
        findings
    }

    fn tell_behind(&self, item: usize, door: u32) -> String {
        format!(
            "{} is behind {}",
            self.level.item_at(&self.level.items[item]),
            self.level.door_at(&self.level.doors[door as usize])
        )
    }
}

/// The finding, if a level's `total` of this key is too little for the door.
pub(super) fn lack_of_keys(
    level: &Level,
    door: &Door,
    key: KeyId,
    total: u64,
    severity: Severity,
) -> Option<Finding> {
    if let Some(need) = door.need {
        return needs::shortage(
            level,
            &level.door_at(door),
            door.at.pos(),
            need,
            (key, total),
            severity,
        );
    }
    let (code, lack) = match doors::price(door).filter(|price| price.key == key)?.needed {
        _ if level.is_unknown(door) => {
            (Code::NotUnderstood, "stays shut, since nothing is known to open it".into())
        }
        _ if total == 0 => (
            Code::DoorWithoutKey,
            format!("needs {}, which is nowhere in the level", level.key_words(key)),
        ),
        count if total < count => {
            (Code::TooFewKeys, format!("can never open: the level has only {total}"))
        }
        _ => return None,
    };
    Some(Finding::new(code, severity, door.at.pos(), format!("{} {lack}", level.door_at(door))))
}
