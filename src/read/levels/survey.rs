//! An inventory of a level file: what is in it, and what the legend makes of each thing.

use std::collections::BTreeMap;

use crate::grid::Pos;
use crate::read::attributes::{Attributes, Kind};
use crate::read::legend::{Legend, Meaning};

use super::format::Format;
use super::interpret::Piece;
use super::sheet::{Look, Sheet};

/// One map's inventory.
#[derive(Debug)]
#[allow(missing_docs, reason = "plain fields")]
pub struct Survey {
    pub format: Format,
    pub name: Option<String>,
    pub width: usize,
    pub height: usize,
    /// The editor's own coordinates of the cell 0,0.
    pub origin: (i32, i32),
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
}

/// Things that are alike in layer, class, properties and meaning.
#[derive(Debug)]
pub struct Entry {
    /// The layer that they are on.
    pub layer: Option<String>,
    /// Attributes and properties, the most telling first.
    pub attributes: Vec<(String, String)>,
    /// Their numbers in the tileset, if they are tiles.
    pub tiles: Vec<String>,
    /// How many there are.
    pub count: usize,
    /// Where one of them is.
    pub first: Option<Pos>,
    /// What the legend makes of them, unless no rule matches.
    pub verdict: Option<Ruling>,
}

/// A role, and the rule that gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ruling {
    /// The role's name.
    pub role: &'static str,
    /// The keys given or needed.
    pub names: Vec<String>,
    /// The rule's line in the user's legend. `None` is a built-in rule.
    pub line: Option<usize>,
}

impl Survey {
    pub(super) fn new(sheet: Sheet, pieces: &[Piece], legend: &Legend) -> Self {
        let ruling = |it: &Meaning| Ruling {
            role: it.role.name(),
            names: it.names.clone(),
            line: legend.rules.get(it.rule).map(|rule| rule.line),
        };
        Self {
            format: sheet.format,
            width: sheet.size.width,
            height: sheet.size.height,
            origin: if sheet.format.is_editor() { sheet.origin } else { (0, 0) },
            entries: entries(pieces, sheet.origin, ruling),
            name: sheet.name,
            warnings: sheet.warnings,
        }
    }
}

fn entries(
    pieces: &[Piece],
    origin: (i32, i32),
    ruling: impl Fn(&Meaning) -> Ruling,
) -> Vec<Entry> {
    let mut entries = BTreeMap::new();
    for Piece { thing, meaning } in pieces.iter().filter(|piece| piece.thing.footprint.count() > 0)
    {
        let own = |name| thing.look.attributes().and_then(|it| it.own(name)).map(String::from);
        let attributes = match &thing.look {
            Look::Character { character, .. } => vec![("character".into(), character.to_string())],
            Look::Described(attributes) => telling(attributes),
        };
        let (layer, verdict) = (own("layer"), meaning.as_deref().map(&ruling));
        let entry = entries
            .entry((layer.clone(), attributes.clone(), verdict.clone()))
            .or_insert_with(|| Entry {
                layer,
                attributes,
                tiles: Vec::new(),
                count: 0,
                first: thing.footprint.first(origin),
                verdict,
            });
        entry.count += thing.footprint.count();
        entry.tiles.extend(
            own("tile").filter(|tile| entry.tiles.len() < 1000 && !entry.tiles.contains(tile)),
        );
    }
    entries.into_values().collect()
}

fn telling(thing: &Attributes) -> Vec<(String, String)> {
    let own = ["class", "intgrid", "value", "group", "name", "colour", "shade", "collider"];
    let own = own.into_iter().filter(|&name| name != "name" || thing.own("intgrid").is_none());
    let mut telling: Vec<(String, String)> =
        own.filter_map(|name| Some((name.into(), thing.own(name)?.into()))).collect();
    let properties = thing.0.iter().filter(|it| it.is_property());
    telling.extend(properties.map(|it| {
        (
            it.name.to_string(),
            if it.kind == Kind::Reference { "(an object)".into() } else { it.value.clone() },
        )
    }));
    telling.dedup();
    if telling.is_empty() {
        telling.extend(
            ["tileset", "shape"]
                .into_iter()
                .find_map(|name| Some((name.into(), thing.own(name)?.into()))),
        );
    }
    telling
}
