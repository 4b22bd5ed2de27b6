//! Works out `shared`: the value, such as a colour, that ties a key to its door.
//!
//! The legend is asked three times. First, which things are doors? Then, which things are keys, given
//! what they have in common with a door? Last, each door gets what it has in common with those.

use hashbrown::{HashMap, HashSet};

use crate::read::legend::{Legend, Role};
use crate::read::sheet::attributes::{Attribute, Attributes, Kind, Source};

pub(super) fn derive(legend: &Legend, things: &mut [&mut Attributes]) {
    let meaning = |thing: &Attributes| {
        legend.meanings(thing).ok().and_then(|meanings| meanings.into_iter().next())
    };
    let role = |thing: &Attributes| meaning(thing).map(|it| it.role);
    let (mut doors, mut others) = (Vec::new(), Vec::new());
    // By value, whether no door names it outright, and how many doors have it.
    let mut uses: HashMap<String, (bool, usize)> = HashMap::new();
    for thing in things {
        let Some(door) = meaning(thing).filter(|it| it.role == Role::Door) else {
            others.push(thing);
            continue;
        };
        // A door that names its key has nothing else to say about it.
        for (mark, _) in
            marks(thing).filter(|(_, it)| door.names.is_empty() || door.names.contains(&it.value))
        {
            let (is_guess, doors) = uses.entry(mark).or_insert((true, 0));
            (*is_guess, *doors) = (*is_guess && door.names.is_empty(), *doors + 1);
        }
        doors.extend(door.names.is_empty().then_some(thing));
    }
    // A value that few doors have says more than one that all have.
    let rarest = |thing: &Attributes, is_wanted: &dyn Fn(&str, &Attribute) -> bool| {
        let known = marks(thing)
            .filter(|(mark, it)| is_wanted(mark, it))
            .filter_map(|(mark, it)| Some((*uses.get(&mark)?, mark, it)));
        known
            .min_by_key(|&((is_guess, doors), _, it)| (is_guess, it.kind != Kind::Text, doors))
            .map(|(_, mark, it)| (mark, it.clone()))
    };

    let mut of_keys = HashSet::new();
    for thing in others {
        let own = rarest(thing, &|_, it| it.source != Source::List);
        let held: Vec<String> = marks(thing)
            .filter(|(mark, it)| it.source == Source::List && uses.contains_key(mark))
            .map(|(mark, _)| mark)
            .collect();
        own.iter().for_each(|(_, it)| thing.derive("shared", &it.value));
        held.iter().for_each(|value| thing.derive("holds", value));
        if (own.is_some() || !held.is_empty()) && role(thing) == Some(Role::Key) {
            of_keys.extend(own.map(|(mark, _)| mark).into_iter().chain(held));
        }
    }

    let links: Vec<_> =
        doors.iter().map(|door| rarest(door, &|mark, _| of_keys.contains(mark))).collect();
    // The property by which one door names its key names a key on every door, even one that is absent.
    let lock_names: HashSet<_> = links
        .iter()
        .flatten()
        .filter(|(_, it)| it.is_property())
        .map(|(_, it)| it.name.clone())
        .collect();
    for (door, link) in doors.into_iter().zip(links) {
        let named = || door.properties().find(|it| lock_names.contains(&it.name)).cloned();
        if let Some(attribute) = link.map(|(_, it)| it).or_else(named) {
            door.derive("shared", attribute.value);
        }
    }
}

/// The values that could name a key. A number counts only under the same name, or one about keys.
fn marks(thing: &Attributes) -> impl Iterator<Item = (String, &Attribute)> {
    thing
        .0
        .iter()
        .filter(|it| matches!(it.source, Source::Property | Source::List) || it.name == "name")
        .filter_map(|it| {
            let name = it.name.to_lowercase();
            let is_about_keys = name.contains("key") || name.contains("lock") || name == "id";
            match it.kind {
                Kind::Text => Some((it.value.clone(), it)),
                Kind::Number => {
                    Some((format!("{}={}", if is_about_keys { "" } else { &name }, it.value), it))
                }
                _ => None,
            }
        })
}
