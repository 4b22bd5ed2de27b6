//! Which names a door can use up: those of keys, and never those of switches.
//!
//! Where keys and switches share a name that a door uses up, the switches get a name of their own, and
//! each need is written out as the mixes of both that meet it. No search then has to tell them apart.

use hashbrown::HashSet;

use super::{Condition, ConditionId, Door, ItemKind, KeyId, Level, UNKNOWN_KEY};

/// A name that keys and switches shared, and how many of each the level has.
struct Split {
    key: KeyId,
    keys: u64,
    switch: KeyId,
    switches: u64,
}

impl Level {
    /// Makes every door use up the keys that open it. A switch is never used up.
    pub fn spend_keys(&mut self) {
        for door in self.doors.iter_mut().filter(|door| !door.is_controlled) {
            door.spends = door.need.is_some();
            if let Some(lock) = &mut door.lock {
                lock.spends = true;
            }
        }
        self.spare_switches();
    }

    pub(crate) fn is_spendable(&self, key: KeyId) -> bool {
        !self.lasting.contains(&key) && self.key_name(key) != UNKNOWN_KEY
    }

    /// Notes the names that no key has.
    pub(super) fn find_lasting_names(&mut self) {
        let mut of_keys = HashSet::new();
        let mut of_others = Vec::new();
        for item in &self.items {
            match (item.kind, item.kind.key_given()) {
                (ItemKind::Key(key, _), _) => _ = of_keys.insert(key),
                (_, Some((name, _))) => of_others.push(name),
                (_, None) => {}
            }
        }
        of_others.retain(|name| !of_keys.contains(name) && self.held[*name as usize] == 0);
        self.lasting.extend(of_others);
    }

    /// Leaves doors to use up only the names that keys alone have.
    pub(super) fn spare_switches(&mut self) {
        let mut doors = std::mem::take(&mut self.doors);
        let mut spent = HashSet::new();
        for door in &mut doors {
            door.spends &= door.names.iter().any(|&name| self.is_spendable(name));
            if door.spends {
                spent.extend(door.names.iter().filter(|&&name| self.is_spendable(name)));
            }
            if let Some(lock) = &mut door.lock {
                lock.spends &= self.is_spendable(lock.key);
                if lock.spends {
                    spent.insert(lock.key);
                }
            }
        }
        self.doors = doors;
        let mut splits: Vec<Split> = Vec::new();
        for item in &mut self.items {
            let ItemKind::Switch(key) = item.kind else { continue };
            if !spent.contains(&key) {
                continue;
            }
            let index = splits.iter().position(|it| it.key == key).unwrap_or(splits.len());
            if index == splits.len() {
                let switch = self.key_names.len() as KeyId;
                self.key_names.push(format!("{}@switch", self.key_names[key as usize]));
                self.held.push(0);
                self.lasting.insert(switch);
                splits.push(Split { key, keys: 0, switch, switches: 0 });
            }
            splits[index].switches += 1;
            item.kind = ItemKind::Switch(splits[index].switch);
        }
        if !splits.is_empty() {
            let totals = self.key_totals();
            for split in splits {
                self.rewrite_needs(&Split { keys: totals[split.key as usize], ..split });
            }
        }
    }

    /// By key, how many the player starts with or can find.
    pub(crate) fn key_totals(&self) -> Vec<u64> {
        let mut totals = self.held.clone();
        for (key, amount) in self.items.iter().filter_map(|item| item.kind.key_given()) {
            totals[key as usize] += amount;
        }
        totals
    }

    fn rewrite_needs(&mut self, split: &Split) {
        for door in &mut self.doors {
            if door.keys().any(|key| key == split.key) {
                let need = split.need_of(door, &self.conditions);
                door.need = Some(self.conditions.len() as ConditionId);
                self.conditions.push(need);
            }
        }
        for condition in &mut self.conditions {
            split.rewrite(condition);
        }
        for door in &mut self.doors {
            if let Some(need) = door.need {
                let leaves = self.conditions[need as usize].leaves();
                door.names = leaves.into_iter().map(|(key, _)| key).collect();
            }
        }
    }
}

impl Split {
    /// Takes the lock off a door and gives it as a need, since a lock has room for one name only.
    fn need_of(&self, door: &mut Door, conditions: &[Condition]) -> Condition {
        let mut ways = Vec::from_iter(door.need.map(|need| conditions[need as usize].clone()));
        if let Some(lock) = door.lock.take() {
            ways.push(Condition::Count(lock.key, lock.count.into()));
            door.spends = lock.spends;
        }
        if let Some(wired) = door.switches.iter_mut().find(|name| **name == self.key) {
            *wired = self.switch;
            ways.push(Condition::Count(self.key, 1));
        }
        one_or(ways, Condition::Any)
    }

    fn rewrite(&self, condition: &mut Condition) {
        match condition {
            &mut Condition::Count(key, count) if key == self.key => {
                let most = count.min(self.switches);
                let fewest = count.saturating_sub(self.keys).min(most);
                // The cheapest way to pay comes first.
                let mixes = (fewest..=most).rev().map(|on| self.mix(count - on, on));
                *condition = one_or(mixes.collect(), Condition::Any);
            }
            Condition::All(parts) | Condition::Any(parts) => {
                for part in parts {
                    self.rewrite(part);
                }
            }
            Condition::Count(..) | Condition::Not(_) => {}
        }
    }

    fn mix(&self, keys: u64, switches: u64) -> Condition {
        let mut parts = Vec::new();
        for (name, count) in [(self.key, keys), (self.switch, switches)] {
            if count > 0 {
                parts.push(Condition::Count(name, count));
            }
        }
        one_or(parts, Condition::All)
    }
}

fn one_or(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}
