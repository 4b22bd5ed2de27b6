//! What objects that refer to each other mean by it.
//!
//! Adds `refers` and `referred`, and for the built-in legend `@operates` and `@operated`. A key that
//! refers to a door, or the other way round, gets a name in `shared` with it.
//!
//! Switches that refer to the same things through a relay are one `@circuit`. Only the first, which
//! `@leads` it, is given a reference to each door, since many switches would multiply those.

use hashbrown::{HashMap, HashSet};

use crate::read::legend::{Matcher, Role};
use crate::read::raw_map::attributes::{Attributes, Kind, Source};

use super::names::Names;

/// A signal is followed through at most this many things that only pass it on.
const MOST_RELAYS: usize = 64;

pub(super) fn derive(matcher: &mut Matcher, names: &mut Names, things: &mut [&mut Attributes]) {
    resolve_names(names, things);
    if things.iter().all(|thing| thing.references().next().is_none()) {
        return;
    }
    let places: HashMap<String, usize> = things
        .iter()
        .zip(0..)
        .filter_map(|(it, index)| Some((it.own("id")?.to_owned(), index)))
        .collect();
    let is_door: Vec<bool> =
        things.iter().map(|thing| matcher.role(thing) == Some(Role::Door)).collect();
    turn_from_doors(things, &places, &is_door);
    let targets: Vec<Vec<usize>> = things
        .iter()
        .map(|it| it.references().filter_map(|id| places.get(id).copied()).collect())
        .collect();
    let mut referrers = vec![0; things.len()];
    for &target in targets.iter().flatten() {
        referrers[target] += 1;
    }
    for (index, thing) in things.iter_mut().enumerate() {
        thing.derive("refers", if thing.references().next().is_some() { "true" } else { "" });
        thing.derive("referred", if referrers[index] > 0 { "true" } else { "" });
    }
    let roles: Vec<Option<Role>> = things.iter().map(|thing| matcher.role(thing)).collect();
    let is_relay =
        |index: usize| roles[index].is_none() && referrers[index] > 0 && !targets[index].is_empty();
    let mut leaders = HashMap::new();
    for index in (0..things.len()).filter(|&index| !targets[index].is_empty() && !is_relay(index)) {
        if matches!(roles[index], None | Some(Role::Switch | Role::Plate))
            && targets[index].iter().any(|&it| is_relay(it))
        {
            let leader = *leaders.entry((&targets[index], roles[index].is_some())).or_insert(index);
            if leader != index {
                join_circuit(things, leader, index);
                continue;
            }
        }
        let ends = through_relays(&targets, index, is_relay);
        let is_switch = matches!(roles[index], Some(Role::Switch | Role::Plate | Role::Key));
        if !is_switch && !ends.iter().any(|&end| is_door[end]) {
            continue;
        }
        let is_key = roles[index] == Some(Role::Key) && things[index].derived("@lock").is_none();
        let is_only_key = is_key
            && ends.iter().all(|&end| referrers[end] == 1)
            && matcher.behaviour(things[index]).is_some_and(|it| !it.is_named);
        let name = matcher.behaviour(things[index]).and_then(|it| it.names.first().cloned());
        let name = name.unwrap_or_else(|| format!("key {}", index + 1));
        things[index].derive("@operates", "true");
        things[index].derive("shared", if is_only_key { &*name } else { "" });
        for end in ends {
            let id = things[end].own("id").unwrap_or_default().to_owned();
            things[index].add_property("opens", id, Kind::Reference, Source::Derived);
            things[end].derive("@operated", if is_switch { "true" } else { "" });
            things[end].derive("shared", if is_only_key { &*name } else { "" });
        }
    }
}

fn join_circuit(things: &mut [&mut Attributes], leader: usize, follower: usize) {
    if things[leader].derived("@operates").is_none() {
        return;
    }
    if things[leader].derived("@leads").is_none() {
        // In front, so that they are found without a look at each reference.
        things[leader].derive("@leads", leader);
        things[leader].derive("@circuit", leader);
        things[leader].0.rotate_right(2);
    }
    things[follower].derive("@operates", "true");
    things[follower].derive("@circuit", leader);
}

/// A door that refers to its lever means the same as a lever that refers to its door.
fn turn_from_doors(
    things: &mut [&mut Attributes],
    places: &HashMap<String, usize>,
    is_door: &[bool],
) {
    for door in (0..things.len()).filter(|&index| is_door[index]) {
        let id = things[door].own("id").unwrap_or_default().to_owned();
        let references: Vec<_> =
            things[door].0.extract_if(.., |it| it.kind == Kind::Reference).collect();
        let openers =
            references.iter().filter_map(|it| places.get(&it.value)).filter(|&&it| !is_door[it]);
        things[door].derive("@several", if openers.clone().count() > 1 { "true" } else { "" });
        for &opener in openers {
            things[opener].add_property("opens", id.clone(), Kind::Reference, Source::Derived);
        }
    }
}

fn through_relays(
    targets: &[Vec<usize>],
    first: usize,
    is_relay: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut ends, mut relays, mut stack) = (Vec::new(), HashSet::new(), vec![first]);
    while let Some(index) = stack.pop() {
        for &target in &targets[index] {
            if !is_relay(target) {
                ends.push(target);
            } else if relays.len() < MOST_RELAYS && relays.insert(target) {
                stack.push(target);
            }
        }
    }
    ends
}

/// A portal may name its far end, and a switch its door, in text instead of by a reference.
fn resolve_names(names: &mut Names, things: &mut [&mut Attributes]) {
    const POINTERS: &str = "destination dest target to opens door";
    let category = |thing: &Attributes| {
        thing.derived("@category").or(thing.derived("@layer")).map(String::from)
    };
    let mut ids: HashMap<(String, String), Vec<String>> = HashMap::new();
    for thing in
        things.iter().filter(|thing| matches!(category(thing).as_deref(), Some("portal" | "door")))
    {
        let labels = thing
            .properties()
            .filter(|it| names.has(&it.name, "name id") && !names.has(&it.name, POINTERS));
        for label in labels.map(|it| &*it.value).chain(thing.own("name")) {
            let ids = ids.entry((category(thing).unwrap_or_default(), label.into())).or_default();
            ids.extend(
                thing
                    .own("id")
                    .filter(|&id| ids.last().is_none_or(|last| last != id))
                    .map(String::from),
            );
        }
    }
    for thing in things {
        let far_sort = match category(thing).as_deref() {
            Some("portal") => "portal",
            Some("switch") => "door",
            _ => continue,
        };
        let pointers = thing.properties().filter(|it| {
            it.kind != Kind::Reference
                && names.has(&it.name, POINTERS)
                && !names.has(&it.name, "x y map level")
        });
        // A name that several have says nothing.
        let named = pointers.filter_map(|it| {
            ids.get(&(far_sort.to_owned(), it.value.clone())).filter(|ids| ids.len() == 1)
        });
        for id in named.flatten().cloned().collect::<Vec<_>>() {
            thing.add_property("@names", id, Kind::Reference, Source::Derived);
        }
    }
}
