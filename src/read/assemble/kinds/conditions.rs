//! Finds the conditions under which a rule matches some things and no others.

use std::collections::BTreeMap;

use crate::read::legend::condition;
use crate::read::raw_map::attributes::{Attribute, Attributes, Kind, Source, same_name};

/// These differ from map to map, or mean something else in a `match`.
const UNUSABLE: [&str; 7] = ["id", "gid", "level", "x", "y", "char", "character"];

/// An attribute, and the values that it may have.
#[derive(Clone)]
pub(super) struct Condition {
    pub(super) name: String,
    /// By their lower case, since a `match` ignores case.
    values: BTreeMap<String, String>,
}

impl Condition {
    pub(super) fn new(name: &str, value: &str) -> Self {
        let values = BTreeMap::from([(value.to_ascii_lowercase(), value.into())]);
        Self { name: name.into(), values }
    }

    /// The one that holds for all the `things`, unless one lacks the attribute.
    pub(super) fn of_all(name: &str, things: &[&Attributes]) -> Option<Self> {
        let mut values = BTreeMap::new();
        for thing in things {
            // A tile's number is meant, even if it also has a property called `tile`.
            let property = || thing.properties().find(|it| same_name(&it.name, name));
            let value = thing.own(name).or_else(|| Some(&property()?.value));
            let value = value.or_else(|| thing.values(name).next())?;
            values.entry(value.to_ascii_lowercase()).or_insert_with(|| value.into());
        }
        Some(Self { name: name.into(), values })
    }

    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = &str> {
        self.values.values().map(String::as_str)
    }

    pub(super) fn holds(&self, thing: &Attributes) -> bool {
        thing.values(&self.name).any(|value| self.values.contains_key(&value.to_ascii_lowercase()))
    }
}

/// As a TOML table.
pub(super) fn table(conditions: &[Condition]) -> String {
    let entries: Vec<String> =
        conditions.iter().map(|it| condition(&it.name, it.values())).collect();
    format!("{{ {} }}", entries.join(", "))
}

/// The condition with the fewest values that holds for all of `these` and none of the `others`.
/// It is on none of the attributes that are `taken`.
pub(super) fn telling_apart(
    these: &[&Attributes],
    others: &[&Attributes],
    taken: &[Condition],
) -> Option<Condition> {
    let mut best: Option<Condition> = None;
    let mut tried: Vec<&str> = taken.iter().map(|it| &*it.name).collect();
    for attribute in these[0].0.iter().filter(|it| is_usable(it)) {
        if tried.iter().any(|name| same_name(name, &attribute.name)) {
            continue;
        }
        tried.push(&attribute.name);
        if let Some(condition) = Condition::of_all(&attribute.name, these)
            && best.as_ref().is_none_or(|best| condition.values.len() < best.values.len())
            && !others.iter().any(|other| condition.holds(other))
        {
            best = Some(condition);
        }
    }
    best
}

fn is_usable(attribute: &Attribute) -> bool {
    let is_own = attribute.source != Source::Derived
        || matches!(&*attribute.name, "refers" | "referred" | "holds");
    is_own
        && !matches!(attribute.kind, Kind::Null | Kind::Reference)
        && !UNUSABLE.iter().any(|name| same_name(name, &attribute.name))
}
