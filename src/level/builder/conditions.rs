//! Looks up the names in needs, once the level has all its things.

use hashbrown::HashMap;

use crate::grid::{Fault, MapError, Pos};
use crate::level::needs::MOST_WAYS;
use crate::level::{Condition, Item, ItemKind, KeyId, Need};

use super::Builder;

/// What gives a name.
#[derive(Default)]
struct Givers {
    /// By map, if the level is a world.
    items: HashMap<Option<usize>, Vec<usize>>,
    /// Whether a toggle or a plate is among them, and whether anything else is.
    is_controlled: bool,
    is_held: bool,
}

struct Resolver<'a> {
    builder: &'a mut Builder,
    givers: HashMap<KeyId, Givers>,
    /// Whether the game has things that give a name, though this level may not.
    is_given: &'a dyn Fn(&str) -> bool,
    /// By name and map, what asks for all of it there.
    wholes: HashMap<(KeyId, Option<usize>), Condition>,
}

impl Builder {
    /// Also marks as controlled each door that a toggle or a plate has a say in.
    pub(super) fn resolve_needs(
        &mut self,
        is_given: &dyn Fn(&str) -> bool,
    ) -> Result<(), MapError> {
        if self.needs.is_empty() && !self.level.items.iter().any(|it| it.kind.is_control()) {
            return Ok(());
        }
        let mut givers: HashMap<KeyId, Givers> = HashMap::new();
        for (index, item) in self.level.items.iter().enumerate() {
            let Some((key, _)) = item.kind.key_given() else { continue };
            let of_key = givers.entry(key).or_default();
            of_key.items.entry(self.level.map_at(item.at.pos())).or_default().push(index);
            if item.kind.is_control() {
                of_key.is_controlled = true;
            } else {
                of_key.is_held = true;
            }
        }
        for (_, key) in self.level.held.iter().zip(0..).filter(|(held, _)| **held > 0) {
            givers.entry(key).or_default().is_held = true;
        }
        let needs = std::mem::take(&mut self.needs);
        let mut resolver = Resolver { builder: self, givers, is_given, wholes: HashMap::new() };
        for (need, at) in needs {
            let condition = resolver.resolve(&need, at)?;
            if condition.ways() > MOST_WAYS {
                return Err(MapError(Fault::TangledNeed { at }));
            }
            resolver.builder.level.conditions.push(condition);
        }
        resolver.finish_doors();
        Ok(())
    }
}

impl Resolver<'_> {
    fn resolve(&mut self, need: &Need, at: Pos) -> Result<Condition, MapError> {
        let mut each =
            |parts: &[Need]| parts.iter().map(|it| self.resolve(it, at)).collect::<Result<_, _>>();
        Ok(match need {
            Need::All(parts) => Condition::All(each(parts)?),
            Need::Any(parts) => Condition::Any(each(parts)?),
            Need::Count(name, count) => {
                Condition::Count(self.builder.key_id(name), (*count).max(1).into())
            }
            Need::Every(name) => {
                let (key, level) = (self.builder.key_id(name), &self.builder.level);
                if !self.givers.contains_key(&key) && (self.is_given)(name) {
                    return Ok(Condition::Count(key, 0));
                }
                let map = level.map_at(at);
                if !self.wholes.contains_key(&(key, map)) {
                    let whole = self.whole(key, map);
                    self.wholes.insert((key, map), whole);
                }
                self.wholes[&(key, map)].clone()
            }
            Need::Not(name) => {
                let key = self.builder.key_id(name);
                match self.givers.get(&key) {
                    Some(givers) if givers.is_held => {
                        return Err(MapError(Fault::NegatedKey { at, name: name.clone() }));
                    }
                    Some(_) => Condition::Not(key),
                    None => Condition::Count(key, 1),
                }
            }
        })
    }

    /// What is carried in from other maps must not count, so this map's own give a second name too.
    fn whole(&mut self, key: KeyId, map: Option<usize>) -> Condition {
        let (by_map, level) = (self.givers.get(&key).map(|it| &it.items), &self.builder.level);
        let own = by_map
            .and_then(|it| it.get(&map))
            .into_iter()
            .flatten()
            .map(|&it| level.items[it].clone());
        let (toggles, own): (Vec<_>, Vec<_>) =
            own.partition(|it| matches!(it.kind, ItemKind::Toggle(_)));
        let total: u64 =
            own.iter().filter_map(|it| it.kind.key_given()).map(|(_, amount)| amount).sum();
        let (held, is_on) = (level.held[key as usize], u64::from(!toggles.is_empty()));
        let has_others = by_map.is_some_and(|it| it.keys().any(|&other| other != map));
        let Some(map) = map.filter(|_| has_others && (total > 0 || is_on == 0)) else {
            return Condition::Count(key, (total + held + is_on).max(1));
        };
        let local = self.builder.key_id(&format!("{} of its own map@{map}", level.key_name(key)));
        self.builder.level.items.extend(own.into_iter().map(|item| {
            let kind = match item.kind {
                ItemKind::Plate(_) => ItemKind::Plate(local),
                ItemKind::Key(_, amount) => ItemKind::Tally(local, amount),
                _ => ItemKind::Tally(local, 1),
            };
            Item { kind, ..item }
        }));
        Condition::All(vec![
            Condition::Count(local, total.max(1)),
            Condition::Count(key, (total + is_on).max(1)),
        ])
    }

    fn finish_doors(self) {
        let level = &mut self.builder.level;
        let is_controlled = |key: KeyId| self.givers.get(&key).is_some_and(|it| it.is_controlled);
        for door in &mut level.doors {
            let own = door.need.map(|it| level.conditions[it as usize].clone());
            door.names = own.iter().flat_map(Condition::leaves).map(|(key, _)| key).collect();
            let has_live_name = door.keys().any(is_controlled);
            door.is_controlled = has_live_name;
            if door.is_controlled {
                let lock = door.lock.take().map(|it| Condition::Count(it.key, it.count.into()));
                let switches = std::mem::take(&mut door.switches)
                    .into_iter()
                    .map(|it| Condition::Count(it, 1));
                let mut parts: Vec<_> = own.into_iter().chain(lock).chain(switches).collect();
                let condition =
                    if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) };
                door.names = condition.leaves().into_iter().map(|(key, _)| key).collect();
                (door.need, door.spends) = (Some(level.conditions.len() as u32), false);
                level.conditions.push(condition);
            }
        }
    }
}
