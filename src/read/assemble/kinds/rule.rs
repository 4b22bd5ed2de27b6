//! Writes the rule of one kind, narrowed until it matches none of the things of the others.

use crate::codes::View;
use crate::read::assemble::spec::LevelSpec;
use crate::read::legend::{Role, quoted};
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::Footprint;
use crate::text::list;

use super::conditions::{Condition, table, telling_apart};
use super::{Group, Kind};

const MOST_EXCEPTIONS: usize = 64;

#[derive(Clone)]
struct Rule {
    wanted: Vec<Condition>,
    unless: Vec<Condition>,
}

impl Rule {
    fn matches(&self, thing: &Attributes) -> bool {
        self.wanted.iter().all(|it| it.holds(thing))
            && !self.unless.iter().any(|it| it.holds(thing))
    }

    /// Keeps it from the `others`, which have these flags, if anything tells them from its `own` things.
    fn exclude(&mut self, own: &[&Attributes], others: &[&Attributes], flags: &[&str]) -> bool {
        let mut flags = flags.iter().map(|flag| Condition::new(flag, "true"));
        if self.unless.len() == MOST_EXCEPTIONS {
            return false;
        } else if let Some(flag) = flags.find(|flag| !own.iter().any(|thing| flag.holds(thing))) {
            self.unless.push(flag);
        } else if let Some(condition) = telling_apart(own, others, &self.wanted) {
            self.wanted.push(condition);
        } else if let Some(condition) = telling_apart(others, own, &[]) {
            self.unless.push(condition);
        } else {
            return false;
        }
        true
    }

    /// The last resort, for things that differ only in what else their levels have.
    fn confine(&mut self, own: &[&Attributes], others: &[&Attributes]) -> bool {
        let mut places = ["file", "level"].iter().filter_map(|name| Condition::of_all(name, own));
        let place = places.find(|place| !others.iter().any(|thing| place.holds(thing)));
        self.wanted.extend(place.clone());
        place.is_some()
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("match = {}", table(&self.wanted))];
        let exceptions: Vec<String> = self.unless.chunks(1).map(table).collect();
        match &exceptions[..] {
            [] => {}
            [only] => lines.push(format!("unless = {only}")),
            all => lines.push(format!("unless = [{}]", all.join(", "))),
        }
        lines
    }
}

impl Group<'_> {
    /// `rivals` are the groups that answer to its title, unless there are too many.
    pub(super) fn kind(&self, rivals: Option<Vec<&Group<'_>>>, specs: &[&LevelSpec]) -> Kind {
        let own: Vec<&Attributes> = self.members.iter().map(|it| it.attributes).collect();
        let title = &self.traits.title;
        let wanted = title.attributes().filter_map(|name| Condition::of_all(name, &own)).collect();
        let mut rule = Rule { wanted, unless: Vec::new() };
        let titled = rule.wanted.len();
        rule.wanted.extend(self.traits.flags.iter().map(|flag| Condition::new(flag, "true")));
        let (mut is_distinct, mut is_confined) = (rivals.is_some(), false);
        for rival in rivals.into_iter().flatten().filter(|rival| !self.is_like(rival)) {
            let mut others: Vec<&Attributes> =
                rival.members.iter().map(|it| it.attributes).collect();
            others.retain(|thing| rule.matches(thing));
            if !others.is_empty() && !rule.exclude(&own, &others, &rival.traits.flags) {
                is_confined = true;
                is_distinct &= rule.confine(&own, &others);
            }
        }
        // No pattern stands for these characters alone.
        is_distinct &= !rule.wanted.iter().flat_map(Condition::values).any(|it| it.contains('*'));
        let mut guess = self.traits.guess.clone();
        if let Some(guess) = &mut guess {
            guess.is_weak |= is_confined || !is_distinct;
        }

        let (first, spec) = (self.members[0], specs[self.members[0].level]);
        let count = self.members.iter().map(|it| it.object.thing.footprint.count()).sum();
        let is_tile = !matches!(first.object.thing.footprint, Footprint::Shapes(_));
        let mut label = title.label(count, is_tile);
        let details = rule.wanted[titled..].iter().map(|it| {
            format!("{:.40}={}", it.name, list(it.values().map(|it| format!("{it:.30}")), 3))
        });
        if rule.wanted.len() > titled {
            label += &format!(" with {}", list(details, 3));
        }
        let nearby = self.members.iter().take_while(|it| it.level == first.level);
        Kind {
            label,
            count,
            is_tile,
            guess,
            view: spec.legend.view.unwrap_or(View::Top),
            level: first.level,
            things: nearby.clone().map(|it| it.index).collect(),
            at: nearby.filter_map(|it| it.object.thing.footprint.first(spec.raw.origin)).min(),
            is_distinct,
            as_floor: if spec.legend.empty_is_wall || is_tile && spec.has_floor_tiles {
                Role::Floor
            } else {
                Role::Ignore
            },
            conditions: rule.lines(),
            floor_conditions: self.for_floor(rule, &own, is_tile).lines(),
            settings: self.settings(),
        }
    }

    /// A rule by layer or by property would take in lava that is put there later.
    fn for_floor(&self, mut rule: Rule, own: &[&Attributes], is_tile: bool) -> Rule {
        if self.traits.title.is_name() {
            return rule;
        }
        let names: &[&str] =
            if is_tile { &["tileset", "source", "tile", "value"] } else { &["class", "name"] };
        for &name in names {
            let is_absent = own.iter().all(|thing| thing.own(name).is_none());
            if is_absent && !is_tile {
                rule.unless.push(Condition::new(name, "*"));
            } else if !is_absent && rule.wanted.iter().all(|it| it.name != name) {
                rule.wanted.extend(Condition::of_all(name, own));
            }
        }
        rule
    }

    /// Whether either's rule would do for the other.
    fn is_like(&self, other: &Group<'_>) -> bool {
        let firm_role = |group: &Group<'_>| {
            group.traits.guess.as_ref().filter(|guess| !guess.is_weak).map(|guess| guess.role)
        };
        firm_role(self).is_some()
            && firm_role(self) == firm_role(other)
            && self.traits.title != other.traits.title
            && self.settings() == other.settings()
    }

    fn settings(&self) -> Vec<String> {
        let (Some(behaviour), Some(guess)) = (self.members[0].object.behaviour, &self.traits.guess)
        else {
            return Vec::new();
        };
        let names: Vec<String> =
            self.template.iter().chain(&self.traits.names).map(|it| quoted(it)).collect();
        let setting = match behaviour.role {
            Role::Door => "needs",
            Role::Portal => "pair",
            _ => "gives",
        };
        let mut settings = match &names[..] {
            [] => Vec::new(),
            [name] => vec![format!("{setting} = {name}")],
            _ => vec![format!("{setting} = [{}]", names.join(", "))],
        };
        settings.extend(guess.settings.iter().cloned());
        settings
    }
}
