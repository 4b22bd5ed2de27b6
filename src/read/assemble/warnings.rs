//! Warnings about what the legend did not understand. A verdict is only as true as the legend.

use std::collections::{BTreeMap, BTreeSet};

use crate::codes::WarningCode;
use crate::grid::Pos;
use crate::read::legend::{Legend, Role};
use crate::read::sheet::attributes::{Attributes, Source};
use crate::read::text::decode::{LOST, SAVE_AS_UTF8};
use crate::read::warning::Warning;
use crate::text::{count, list};

use super::interpret::Piece;

const MOST_WARNINGS: usize = 6;

/// Things that carry a class or a property and matched no rule, the most numerous first.
pub(super) fn unmatched(pieces: &[Piece], origin: (i32, i32)) -> Vec<Warning> {
    let mut kinds: BTreeMap<String, (usize, Option<Pos>)> = BTreeMap::new();
    for piece in pieces.iter().filter(|piece| piece.meaning.is_none()) {
        if let Some(kind) = piece.thing.look.attributes().and_then(kind) {
            let (total, first) = kinds.entry(kind).or_default();
            (*total, *first) = (
                *total + piece.thing.footprint.count(),
                first.or(piece.thing.footprint.first(origin)),
            );
        }
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|&(_, (total, _))| std::cmp::Reverse(total));
    let rest = kinds.split_off(kinds.len().min(MOST_WARNINGS));
    let warning = |(kind, (total, first)): (String, (usize, Option<Pos>))| {
        let place = first.map(|at| format!(", such as the one at {at}")).unwrap_or_default();
        let message = format!(
            "not understood, so taken as floor: {} with {kind}{place}",
            count(total, "thing")
        );
        Warning::new(WarningCode::UnknownThing, first, &message)
    };
    let more = (!rest.is_empty()).then(|| {
        let kinds = list(rest.iter().map(|(kind, _)| format!("({kind})")), 12);
        Warning::new(
            WarningCode::UnknownThing,
            None,
            &format!("also not understood: things with {kinds}"),
        )
    });
    kinds.into_iter().map(warning).chain(more).collect()
}

fn kind(thing: &Attributes) -> Option<String> {
    let own = |name: &str| thing.own(name).map(|value| format!("{name} {value:.40}"));
    let value = || Some(format!("{} on layer {:.40}", own("value")?, thing.own("layer")?));
    let names: BTreeSet<&str> = thing.properties().map(|it| &*it.name).collect();
    let only = || {
        thing
            .properties()
            .next()
            .filter(|_| names.len() == 1)
            .map(|it| format!("{:.40}={:.40}", it.name, it.value))
    };
    let properties = || {
        (!names.is_empty()).then(|| {
            format!(
                "{} {}",
                if names.len() == 1 { "property" } else { "properties" },
                list(&names, 8)
            )
        })
    };
    own("class").or(own("intgrid")).or_else(value).or_else(only).or_else(properties).or(own("name"))
}

/// Doors that stand open though something about them speaks of a lock, and settings of the user's
/// that never found their property.
pub(super) fn unread(pieces: &[Piece], origin: (i32, i32), legend: &Legend) -> Vec<Warning> {
    let has_unnamed_keys = pieces
        .iter()
        .filter_map(|it| it.meaning.as_ref())
        .any(|it| it.role == Role::Key && it.names.is_empty());
    let mut warnings = Vec::new();
    let mut is_found: BTreeMap<(usize, &str), bool> = BTreeMap::new();
    for piece in pieces {
        let (Some(thing), Some(meaning)) = (piece.thing.look.attributes(), &piece.meaning) else {
            continue;
        };
        for rule in legend.rules.get(meaning.rule).into_iter() {
            for name in rule.properties_read() {
                *is_found.entry((rule.line, name)).or_default() |=
                    thing.named(name).next().is_some() || !meaning.names.is_empty();
            }
        }
        let is_open = meaning.role == Role::Door
            && meaning.names.is_empty()
            && !has_unnamed_keys
            && thing.values("referred").next().is_none();
        let speaks_of_lock = |name: &str| {
            ["lock", "key", "need", "requir"].iter().any(|word| name.to_lowercase().contains(word))
        };
        let mut locks = thing.properties().filter(|it| {
            speaks_of_lock(&it.name) && !["false", "0", "none"].contains(&&*it.value.to_lowercase())
        });
        if is_open
            && warnings.len() < MOST_WARNINGS
            && let (Some(lock), Some(at)) = (locks.next(), piece.thing.footprint.first(origin))
        {
            let message = format!(
                "the door at {at} has `{:.40}`, but names no key, so it is taken as open",
                lock.name
            );
            warnings.push(Warning::new(WarningCode::UnreadLock, at, &message));
        }
    }
    let missing = is_found.into_iter().filter(|&(_, is_found)| !is_found);
    warnings.extend(missing.map(|((line, name), _)| {
        let message = format!(
            "the legend's rule at line {line} reads `{{{name}}}`, which nothing that it matched has"
        );
        Warning::new(WarningCode::AbsentProperty, None, &message)
    }));
    warnings
}

/// Names that were different may have become the same.
pub(super) fn lost_characters(pieces: &[Piece], origin: (i32, i32)) -> Option<Warning> {
    pieces.iter().find_map(|piece| {
        let mut attributes =
            piece.thing.look.attributes()?.0.iter().filter(|it| it.source != Source::Derived);
        let name = attributes.find(|it| it.value.contains(LOST))?;
        let message = format!("`{:.40}` has bytes that are not UTF-8; {SAVE_AS_UTF8}", name.value);
        Some(Warning::new(WarningCode::NotUnicode, piece.thing.footprint.first(origin), &message))
    })
}

/// A warning if one of two text maps in a row has the start and the other the goal.
pub(super) fn cut_in_two(
    ends_before: &mut Option<(bool, bool)>,
    pieces: &[Piece],
) -> Option<Warning> {
    let has = |role| pieces.iter().any(|piece| piece.role() == Some(role));
    let (has_start, has_goal) = (has(Role::Start), has(Role::Exit) || has(Role::Treasure));
    let is_other_half = ends_before.replace((has_start, has_goal)) == Some((has_goal, has_start));
    (is_other_half && has_start != has_goal).then(|| {
        let message = "one of two maps in a row has the start and the other the goal; if they are one map, \
         fill the blank line between them, which separates maps even if it holds spaces";
Warning::new(WarningCode::CutInTwo, None, message)
    })
}
