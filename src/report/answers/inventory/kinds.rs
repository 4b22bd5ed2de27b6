//! The inventory for an editor of legends: each kind of thing, with a `match` that holds for it alone.
//!
//! A kind is a whole class, or all on a layer that has none. Its variants are the parts of it that a rule can tell apart.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::grid::Pos;
use crate::read::assemble::{Entry, Survey};
use crate::read::legend::{key, quoted};
use crate::text::printable;

/// An attribute that says what a thing is, whatever its layer and its other properties.
const TITLES: [&str; 6] = ["character", "scene", "class", "entity", "type", "intgrid"];
/// These stand in where a thing has no properties, so things that have some may share them unseen.
const FALLBACKS: [&str; 2] = ["tileset", "shape"];
const MOST_VARIANTS: usize = 256;
/// Each is compared with every other.
const MOST_ENTRIES: usize = 2000;

#[derive(Serialize)]
pub(super) struct Kind<'a> {
    pub(super) label: String,
    layer: Option<&'a str>,
    /// The lines of a rule that say what it is for.
    rule: String,
    count: usize,
    /// Those that its things have now. It has none if no rule matches.
    pub(super) roles: Vec<&'static str>,
    names: Vec<&'a str>,
    /// The names of its things' properties, which a rule can take its settings from.
    properties: Vec<&'a str>,
    /// Each stretch of a row as its column, its row and its length.
    pub(super) runs: Vec<[usize; 3]>,
    variants: Vec<Kind<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Condition<'a> {
    name: &'a str,
    value: &'a str,
}

fn conditions(entry: &Entry) -> Vec<Condition<'_>> {
    let mut all: Vec<_> =
        entry.attributes.iter().map(|(name, value)| Condition { name, value }).collect();
    all.retain(|it| !it.value.is_empty() && it.value != "(an object)");
    all.dedup_by_key(|it| it.name);
    all
}

fn title(entry: &Entry) -> Option<Condition<'_>> {
    conditions(entry)
        .into_iter()
        .find(|it| TITLES.iter().any(|name| name.eq_ignore_ascii_case(it.name)))
}

/// As a TOML table.
fn table(conditions: &[Condition<'_>]) -> String {
    let entry = |&Condition { name, value }: &Condition<'_>| {
        // A brace would start a capture.
        let value = if name == "character" { value.into() } else { value.replace('{', "*") };
        format!("{} = {}", key(name), quoted(&value))
    };
    format!("{{ {} }}", Vec::from_iter(conditions.iter().map(entry)).join(", "))
}

pub(super) fn of(survey: &Survey) -> Vec<Kind<'_>> {
    let entries = &survey.entries[..survey.entries.len().min(MOST_ENTRIES)];
    let mut groups: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        let key = match title(entry) {
            Some(title) => (false, None, vec![title]),
            None => (true, entry.layer.as_deref(), conditions(entry)),
        };
        groups.entry(key).or_default().push(entry);
    }
    let mut kinds = Vec::new();
    let groups = Vec::from_iter(groups);
    for layer in groups.chunk_by(|(a, _), (b, _)| a.1.is_some() && a.1 == b.1) {
        let mut parts =
            Vec::from_iter(layer.iter().map(|(_, alike)| with_variants(alike, entries)));
        let Some(name) = layer[0].0.1 else {
            kinds.extend(parts);
            continue;
        };
        if let [only] = &mut parts[..] {
            parts = std::mem::take(&mut only.variants);
        }
        parts.truncate(MOST_VARIANTS);
        let all = Vec::from_iter(layer.iter().flat_map(|(_, alike)| alike).copied());
        kinds.push(Kind { variants: parts, ..whole_layer(name, &all, entries) });
    }
    kinds
}

/// The kind of all on a layer that has no title.
fn whole_layer<'a>(name: &'a str, untitled: &[&'a Entry], all: &'a [Entry]) -> Kind<'a> {
    let on_layer = all.iter().filter(|it| it.layer.as_deref() == Some(name));
    let titles = BTreeSet::from_iter(on_layer.filter_map(title).map(|it| it.name));
    let kind =
        kind(untitled, None, &[Condition { name: "layer", value: name }], &Vec::from_iter(titles));
    Kind { label: format!("layer {}", printable(name)), layer: None, ..kind }
}

/// The variants of a title are its entries, and those of an untitled kind are its tiles.
fn with_variants<'a>(alike: &[&'a Entry], all: &'a [Entry]) -> Kind<'a> {
    let Some(title) = title(alike[0]) else {
        let mut kind = exactly(alike, None, all);
        if alike[0].cells.len() > 1 {
            let tiles = alike[0].cells.keys().flatten().take(MOST_VARIANTS);
            kind.variants = tiles.map(|tile| exactly(alike, Some(tile), all)).collect();
        }
        return kind;
    };
    let label =
        if title.name == "character" { quoted(title.value) } else { printable(title.value) };
    let mut kind = Kind { label, layer: None, ..kind(alike, None, &[title], &[]) };
    if alike.len() > 1 {
        kind.variants =
            alike.iter().take(MOST_VARIANTS).map(|it| exactly(&[it], None, all)).collect();
    }
    kind
}

/// The kind of these entries, which have the same attributes, or of one tile of them.
fn exactly<'a>(alike: &[&'a Entry], tile: Option<&'a String>, all: &'a [Entry]) -> Kind<'a> {
    let (first, own) = (alike[0], conditions(alike[0]));
    let is_fallback = |it: &Condition<'_>| FALLBACKS.contains(&it.name);
    let wider = all.iter().filter(|it| it.layer == first.layer).map(conditions);
    let wider = wider.filter(|other| own.iter().all(|it| is_fallback(it) || other.contains(it)));
    let mut extras: Vec<&str> = wider
        .filter_map(|other| {
            other
                .into_iter()
                .find(|it| !is_fallback(it) && own.iter().all(|ours| ours.name != it.name))
        })
        .map(|it| it.name)
        .collect();
    extras.sort_unstable();
    extras.dedup();
    let mut wanted: Vec<Condition<'_>> = first
        .layer
        .as_deref()
        .map(|value| Condition { name: "layer", value })
        .into_iter()
        .chain(own)
        .collect();
    // A property may be called `tile` too, and a table has each name once.
    wanted.retain(|it| tile.is_none() || it.name != "tile");
    wanted.extend(tile.map(|value| Condition { name: "tile", value }));
    kind(alike, tile, &wanted, &extras)
}

fn kind<'a>(
    alike: &[&'a Entry],
    tile: Option<&String>,
    wanted: &[Condition<'_>],
    without: &[&str],
) -> Kind<'a> {
    let mut rule = format!("match = {}", table(wanted));
    if !without.is_empty() {
        rule += &format!(
            "\nunless = [{}]",
            Vec::from_iter(without.iter().map(|name| table(&[Condition { name, value: "*" }])))
                .join(", ")
        );
    }
    let parts = alike
        .iter()
        .flat_map(|it| &it.cells)
        .filter(|(number, _)| tile.is_none() || number.as_ref() == tile);
    let mut cells: Vec<Pos> = parts.flat_map(|(_, cells)| cells).copied().collect();
    cells.sort_unstable();
    let rulings = || alike.iter().filter_map(|it| it.ruling.as_ref());
    let (mut roles, mut names): (Vec<_>, Vec<_>) = (
        rulings().map(|it| it.role).collect(),
        rulings().flat_map(|it| &it.names).map(|it| &**it).collect(),
    );
    names.sort_unstable();
    names.dedup();
    roles.sort_unstable();
    roles.dedup();
    let properties =
        BTreeSet::from_iter(alike.iter().flat_map(|it| conditions(it)).map(|it| it.name));
    let shown = wanted.iter().filter(|it| it.name != "layer" || wanted.len() == 1);
    Kind {
        label: printable(
            &Vec::from_iter(shown.map(|it| format!("{}={:.40}", it.name, it.value))).join(" "),
        ),
        layer: alike[0].layer.as_deref(),
        rule,
        count: if tile.is_some() { cells.len() } else { alike.iter().map(|it| it.count).sum() },
        roles,
        names,
        properties: Vec::from_iter(properties),
        runs: cells
            .chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y))
            .map(|run| [run[0].x, run[0].y, run.len()])
            .collect(),
        variants: Vec::new(),
    }
}
