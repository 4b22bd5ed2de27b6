//! Warnings about what the legend did not understand. A verdict is only as true as the legend.

use std::collections::BTreeMap;

use crate::codes::WarningCode;
use crate::grid::{BitGrid, Pos};
use crate::read::error::Error;
use crate::read::legend::{Legend, Role};
use crate::read::raw_map::attributes::Source;
use crate::read::text::decode::{LOST, SAVE_AS_UTF8};
use crate::read::warning::Warning;
use crate::text::{count, list};

use super::build::Lock;
use super::game_object::GameObject;

const MOST_WARNINGS: usize = 6;

/// A kind of thing that matched no rule: its name, how many there are, and where one is.
type Unknown = (String, usize, Option<Pos>);

/// The unknown kinds among the objects that are `wanted`, the most numerous first.
pub(super) fn unknown_kinds(
    objects: &[GameObject<'_>],
    origin: (i32, i32),
    is_wanted: impl Fn(GameObject<'_>) -> bool,
) -> Vec<Unknown> {
    let mut kinds: BTreeMap<String, (usize, Option<Pos>)> = BTreeMap::new();
    for object in objects.iter().filter(|&&object| object.behaviour.is_none() && is_wanted(object))
    {
        let (total, first) = kinds.entry(object.kind().0).or_default();
        *total += object.thing.footprint.count();
        *first = first.or(object.thing.footprint.first(origin));
    }
    let mut kinds: Vec<Unknown> =
        kinds.into_iter().map(|(kind, (total, first))| (kind, total, first)).collect();
    kinds.sort_by_key(|&(_, total, _)| std::cmp::Reverse(total));
    kinds
}

/// Things that have a class, a name or a property, matched no rule, and lie on the floor.
pub(super) fn unmatched(
    objects: &[GameObject<'_>],
    origin: (i32, i32),
    floor: &BitGrid,
) -> Vec<Warning> {
    let mut kinds = unknown_kinds(objects, origin, |object| {
        object.kind().1 && object.thing.footprint.meets(origin, |at| floor.get(at))
    });
    let rest = kinds.split_off(kinds.len().min(MOST_WARNINGS));
    let warning = |(kind, total, first): Unknown| {
        let place = first.map(|at| format!(", such as the one at {at}")).unwrap_or_default();
        let message =
            format!("not understood, so taken as floor: {kind} ({}{place})", count(total, "thing"));
        Warning::new(WarningCode::UnknownThing, first, &message)
    };
    let more = (!rest.is_empty()).then(|| {
        let kinds = list(rest.iter().map(|(kind, ..)| kind), 12);
        Warning::new(WarningCode::UnknownThing, None, &format!("also not understood: {kinds}"))
    });
    kinds.into_iter().map(warning).chain(more).collect()
}

/// One for each kind of thing that looks locked and has no known opener.
pub(super) fn unread_locks(
    objects: &[GameObject<'_>],
    origin: (i32, i32),
    doors: &[(usize, Lock)],
) -> Vec<Warning> {
    let mut kinds: BTreeMap<(String, &str), (usize, Option<Pos>)> = BTreeMap::new();
    for object in doors.iter().filter(|door| door.1 == Lock::Unknown).map(|door| objects[door.0]) {
        let kind = (object.kind().0, object.derived("@why").unwrap_or_default());
        kinds.entry(kind).or_insert((0, object.thing.footprint.first(origin))).0 += 1;
    }
    let warning = |((kind, why), (total, first)): ((String, &str), (usize, Option<Pos>))| {
        let others = if total > 1 { format!(", like {} more", total - 1) } else { String::new() };
        let place = first.map(|at| format!(" at {at}")).unwrap_or_default();
        let message = format!(
            "the {kind}{place} looks locked by its `{why:.40}`{others}, and nothing is known to open it, so it is not taken as open"
        );
        Warning::new(WarningCode::UnreadLock, first, &message)
    };
    kinds.into_iter().take(MOST_WARNINGS).map(warning).collect()
}

/// Settings of the user's that never found their property.
pub(super) fn absent_properties(objects: &[GameObject<'_>], legend: &Legend) -> Vec<Warning> {
    let mut is_found: BTreeMap<(usize, &str), bool> = BTreeMap::new();
    for object in objects {
        let (Some(thing), Some(behaviour)) =
            (object.thing.description.attributes(), object.behaviour)
        else {
            continue;
        };
        for rule in legend.rules.get(behaviour.rule).into_iter() {
            for name in rule.properties_read() {
                *is_found.entry((rule.line, name)).or_default() |=
                    thing.named(name).next().is_some() || !behaviour.names.is_empty();
            }
        }
    }
    let warning = |((line, name), _)| {
        let message = format!(
            "the legend's rule at line {line} reads `{{{name}}}`, which nothing that it matched has"
        );
        Warning::new(WarningCode::AbsentProperty, None, &message)
    };
    is_found
        .into_iter()
        .filter(|&(_, is_found)| !is_found)
        .take(MOST_WARNINGS)
        .map(warning)
        .collect()
}

/// Names that were different may have become the same. For those of keys, that is an error.
pub(super) fn lost_characters(
    objects: &[GameObject<'_>],
    origin: (i32, i32),
) -> Result<Option<Warning>, Error> {
    let tell = |name: &str| format!("`{name:.40}` has bytes that are not UTF-8; {SAVE_AS_UTF8}");
    let mut names = objects
        .iter()
        .filter_map(|object| object.behaviour)
        .flat_map(|it| it.names.iter().chain(&it.targets));
    if let Some(name) = names.find(|name| name.contains(LOST)) {
        return Err(Error::malformed(tell(name)));
    }
    Ok(objects.iter().find_map(|object| {
        let mut attributes = object
            .thing
            .description
            .attributes()?
            .0
            .iter()
            .filter(|it| it.source != Source::Derived);
        let name = attributes.find(|it| it.value.contains(LOST))?;
        Some(Warning::new(
            WarningCode::NotUnicode,
            object.thing.footprint.first(origin),
            &tell(&name.value),
        ))
    }))
}

/// A warning if one of two text maps in a row has the start and the other the goal.
pub(super) fn cut_in_two(
    ends_before: &mut Option<(bool, bool)>,
    objects: &[GameObject<'_>],
) -> Option<Warning> {
    let has = |role| objects.iter().any(|object| object.role() == Some(role));
    let (has_start, has_goal) = (has(Role::Start), has(Role::Exit) || has(Role::Treasure));
    let is_other_half = ends_before.replace((has_start, has_goal)) == Some((has_goal, has_start));
    (is_other_half && has_start != has_goal).then(|| {
        let message = "one of two maps in a row has the start and the other the goal; if they are one map, \
         fill the blank line between them, which separates maps even if it holds spaces";
Warning::new(WarningCode::CutInTwo, None, message)
    })
}
