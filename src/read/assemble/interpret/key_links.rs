//! Works out `shared`: the value, such as a colour, that ties a key to its door.
//!
//! The legend is asked three times. First, which things are doors? Then, which things are keys, given
//! what they have in common with a door? Last, each door gets what it has in common with those.

use hashbrown::{HashMap, HashSet};

use crate::read::legend::{Matcher, Role};
use crate::read::raw_map::attributes::{Attribute, Attributes, Kind, Source};

use super::names::Names;
use super::words::is_colour_or_letter;

const PLACES: &str = "room zone area region floor level map theme";

pub(super) fn derive(matcher: &mut Matcher, names: &mut Names, things: &mut [&mut Attributes]) {
    by_properties(matcher, names, things);
    by_names(matcher, things);
}

fn by_properties(matcher: &mut Matcher, names: &mut Names, things: &mut [&mut Attributes]) {
    let properties: HashSet<&str> =
        things.iter().flat_map(|thing| thing.properties()).map(|it| &*it.name).collect();
    let cosmetic: HashSet<String> =
        properties.iter().filter(|name| names.is_cosmetic(name)).map(|&it| it.into()).collect();
    let places: HashSet<String> =
        properties.into_iter().filter(|name| names.has(name, PLACES)).map(String::from).collect();
    let (mut doors, mut others) = (Vec::new(), Vec::new());
    // By value, whether no door names it outright, and how many doors have it.
    let mut uses: HashMap<String, (bool, usize)> = HashMap::new();
    for thing in things {
        let Some(door) = matcher.behaviour(thing).filter(|it| it.role == Role::Door) else {
            others.push(thing);
            continue;
        };
        // A door that names its key has nothing else to say about it.
        for (mark, _) in marks(thing, &cosmetic)
            .filter(|(_, it)| door.names.is_empty() || door.names.contains(&it.value))
        {
            let (is_guess, doors) = uses.entry(mark).or_insert((true, 0));
            (*is_guess, *doors) = (*is_guess && door.names.is_empty(), *doors + 1);
        }
        if door.names.is_empty() {
            doors.push(thing);
        }
    }
    // A value that few doors have says more than one that all have.
    let rarest = |thing: &Attributes, is_wanted: &dyn Fn(&str, &Attribute) -> bool| {
        let known = marks(thing, &cosmetic)
            .filter(|(mark, it)| is_wanted(mark, it))
            .filter_map(|(mark, it)| Some((*uses.get(&mark)?, mark, it)));
        known
            .min_by_key(|&((is_guess, doors), _, it)| (is_guess, it.kind != Kind::Text, doors))
            .map(|(_, mark, it)| (mark, it.clone()))
    };

    let mut of_keys = HashSet::new();
    if uses.is_empty() {
        others.clear();
    }
    for thing in others {
        // A number or a place is too likely to agree by chance to make a key of something else.
        let is_opener =
            thing.derived("@category") == Some("switch") || matcher.role(thing) == Some(Role::Key);
        let own = rarest(thing, &|mark, it| {
            it.source != Source::List
                && (is_opener
                    || it.kind == Kind::Text && !places.contains(&*it.name)
                    || mark.starts_with('='))
        });
        let held: Vec<String> = marks(thing, &cosmetic)
            .filter(|(mark, it)| it.source == Source::List && uses.contains_key(mark))
            .map(|(mark, _)| mark)
            .collect();
        for (_, it) in own.iter() {
            thing.derive("shared", &it.value);
        }
        for value in held.iter() {
            thing.derive("holds", value);
        }
        if (own.is_some() || !held.is_empty())
            && matches!(matcher.role(thing), Some(Role::Key | Role::Switch))
        {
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

/// `RedKey` opens `door_red`. Where colours or letters tell keys apart, one without a partner is named too.
fn by_names(matcher: &mut Matcher, things: &mut [&mut Attributes]) {
    let (mut doors, mut openers) = (Vec::new(), Vec::new());
    let [mut of_doors, mut of_openers]: [HashSet<String>; 2] = Default::default();
    for thing in things {
        let behaviour = matcher.behaviour(thing);
        let (unnamed, varieties) = match behaviour.as_ref().map(|it| it.role) {
            Some(Role::Door) => (&mut doors, &mut of_doors),
            Some(Role::Key) => (&mut openers, &mut of_openers),
            None if thing.derived("@category") == Some("switch") => (&mut openers, &mut of_openers),
            _ => continue,
        };
        let (is_built_in, names) =
            behaviour.as_ref().map_or((true, &[][..]), |it| (matcher.is_built_in(it), &it.names));
        varieties.extend(names.iter().cloned());
        let variety = if is_built_in && names.is_empty() {
            thing.derived("@variety").map(String::from)
        } else {
            None
        };
        varieties.extend(variety.clone());
        unnamed.extend(variety.map(|variety| (variety, thing)));
    }
    for (unnamed, partners) in [(doors, of_openers), (openers, of_doors)] {
        // A number at the end of a name often only counts.
        let is_code = |variety: &str| {
            is_colour_or_letter(variety) && !variety.starts_with(|it: char| it.is_ascii_digit())
        };
        let has_codes = partners.iter().any(|it| is_code(it));
        for (variety, thing) in unnamed {
            let is_switch = thing.derived("@category") == Some("switch");
            if let Some(title) =
                thing.derived("@title").filter(|it| partners.contains(*it)).map(String::from)
            {
                thing.derive("shared", title);
            } else if partners.contains(&variety) || has_codes && is_code(&variety) && !is_switch {
                thing.derive("shared", variety);
            }
        }
    }
}

/// The values that could name a key. A number counts only under the same name, or one about keys.
fn marks<'a>(
    thing: &'a Attributes,
    cosmetic: &'a HashSet<String>,
) -> impl Iterator<Item = (String, &'a Attribute)> {
    thing
        .0
        .iter()
        .filter(|it| matches!(it.source, Source::Property | Source::List) || it.name == "name")
        .filter(|it| !cosmetic.contains(&*it.name))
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
