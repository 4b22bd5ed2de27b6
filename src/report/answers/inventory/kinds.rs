//! The inventory for an editor of legends: each kind of thing, with a `match` that holds for it alone.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::grid::Pos;
use crate::read::assemble::{Entry, Survey};
use crate::read::legend::quoted;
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
    /// Each stretch of a row as its column, its row and its length.
    pub(super) runs: Vec<[usize; 3]>,
    /// The parts of it that a rule can tell apart.
    variants: Vec<Kind<'a>>,
}

type Condition<'a> = (&'a str, &'a str);

fn title(entry: &Entry) -> Option<Condition<'_>> {
    conditions(entry)
        .into_iter()
        .find(|it| TITLES.iter().any(|name| name.eq_ignore_ascii_case(it.0)))
}

fn conditions(entry: &Entry) -> Vec<Condition<'_>> {
    let named = entry.attributes.iter().filter(|it| !it.1.is_empty() && it.1 != "(an object)");
    let mut all: Vec<Condition<'_>> = named.map(|it| (&*it.0, &*it.1)).collect();
    all.dedup_by_key(|it| it.0);
    all
}

/// The site's saved choices are found again by this very text.
fn condition(name: &str, value: &str) -> String {
    let is_bare =
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    // A brace would start a capture.
    let value = if name == "character" { value.into() } else { value.replace('{', "*") };
    format!("{} = {}", if is_bare { name.into() } else { quoted(name) }, quoted(&value))
}

pub(super) fn of(survey: &Survey) -> Vec<Kind<'_>> {
    let entries = &survey.entries[..survey.entries.len().min(MOST_ENTRIES)];
    let mut groups: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        let key = title(entry).map_or((true, entry.layer.as_deref(), conditions(entry)), |it| {
            (false, None, vec![it])
        });
        groups.entry(key).or_default().push(entry);
    }
    let group = |alike: Vec<_>| match (title(alike[0]), &alike[..]) {
        (Some(title), all) => {
            let variants = all
                .iter()
                .filter(|_| all.len() > 1)
                .take(MOST_VARIANTS)
                .map(|it| exactly(&[it], None, entries));
            let label = if title.0 == "character" { quoted(title.1) } else { printable(title.1) };
            Kind {
                label,
                layer: None,
                variants: variants.collect(),
                ..kind(all, None, &[title], &[])
            }
        }
        (None, all) => {
            let tiles = all[0]
                .cells
                .keys()
                .flatten()
                .filter(|_| all[0].cells.len() > 1)
                .take(MOST_VARIANTS);
            Kind {
                variants: tiles.map(|it| exactly(all, Some(it), entries)).collect(),
                ..exactly(all, None, entries)
            }
        }
    };
    groups.into_values().map(group).collect()
}

/// The kind of these entries, which have the same attributes, or of one tile of them.
fn exactly<'a>(alike: &[&'a Entry], tile: Option<&'a String>, all: &'a [Entry]) -> Kind<'a> {
    let (first, own) = (alike[0], conditions(alike[0]));
    let is_fallback = |it: &Condition<'_>| FALLBACKS.contains(&it.0);
    let wider = all.iter().filter(|it| it.layer == first.layer).map(conditions);
    let wider = wider.filter(|other| own.iter().all(|it| is_fallback(it) || other.contains(it)));
    let mut extras: Vec<&str> = wider
        .filter_map(|other| {
            other.into_iter().find(|it| !is_fallback(it) && own.iter().all(|ours| ours.0 != it.0))
        })
        .map(|it| it.0)
        .collect();
    extras.sort_unstable();
    extras.dedup();
    let mut wanted: Vec<Condition<'_>> =
        first.layer.as_deref().map(|it| ("layer", it)).into_iter().chain(own).collect();
    // A property may be called `tile` too, and a table has each name once.
    wanted.retain(|it| tile.is_none() || it.0 != "tile");
    wanted.extend(tile.map(|it| ("tile", &**it)));
    kind(alike, tile, &wanted, &extras)
}

fn kind<'a>(
    alike: &[&'a Entry],
    tile: Option<&String>,
    wanted: &[Condition<'_>],
    without: &[&str],
) -> Kind<'a> {
    let table = |all: &[Condition<'_>]| {
        format!("{{ {} }}", Vec::from_iter(all.iter().map(|it| condition(it.0, it.1))).join(", "))
    };
    let mut rule = format!("match = {}", table(wanted));
    if !without.is_empty() {
        rule += &format!(
            "\nunless = [{}]",
            Vec::from_iter(without.iter().map(|it| table(&[(it, "*")]))).join(", ")
        );
    }
    let parts =
        alike.iter().flat_map(|it| &it.cells).filter(|it| tile.is_none() || it.0.as_ref() == tile);
    let mut cells: Vec<Pos> = parts.flat_map(|it| it.1).copied().collect();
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
    let shown = wanted.iter().filter(|it| it.0 != "layer" || wanted.len() == 1);
    Kind {
        label: printable(
            &Vec::from_iter(shown.map(|it| format!("{}={:.40}", it.0, it.1))).join(" "),
        ),
        layer: alike[0].layer.as_deref(),
        rule,
        count: if tile.is_some() { cells.len() } else { alike.iter().map(|it| it.count).sum() },
        roles,
        names,
        runs: cells
            .chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y))
            .map(|run| [run[0].x, run[0].y, run.len()])
            .collect(),
        variants: Vec::new(),
    }
}
