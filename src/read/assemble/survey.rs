//! An inventory of a level file: what is in it, and what the legend makes of each thing.

use std::collections::BTreeMap;

use crate::grid::Pos;
use crate::read::legend::{Behaviour, Usage};
use crate::read::raw_map::art::Stamp;
use crate::read::raw_map::attributes::{Attributes, Kind};
use crate::read::warning::Warning;

use super::game_object::GameObject;
use super::spec::LevelSpec;
use crate::read::formats::Format;
use crate::read::raw_map::Description;

const MOST_LISTED_CELLS: usize = 1 << 21;

/// One map's inventory.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub(crate) format: Format,
    pub(crate) name: Option<String>,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The editor's own coordinates of the cell 0,0.
    pub(crate) origin: (i32, i32),
    pub(crate) entries: Vec<Entry>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) usage: Usage,
    /// With corners that count from the map's own.
    pub(crate) art: Vec<Stamp>,
}

/// Things that are alike in layer, class, properties and meaning.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The layer that they are on.
    pub(crate) layer: Option<String>,
    /// Attributes and properties, the most telling first.
    pub(crate) attributes: Vec<(String, String)>,
    /// Their numbers in the tileset, if they are tiles.
    pub(crate) tiles: Vec<String>,
    /// Where they are, by their number in the tileset. It is empty on a very large map.
    pub(crate) cells: BTreeMap<Option<String>, Vec<Pos>>,
    /// How many there are.
    pub(crate) count: usize,
    /// Where one of them is.
    pub(crate) first: Option<Pos>,
    /// What the legend makes of them, unless no rule matches.
    pub(crate) ruling: Option<Ruling>,
}

/// A role, and the rule that gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ruling {
    /// The role's name.
    pub(crate) role: &'static str,
    /// The keys given or needed.
    pub(crate) names: Vec<String>,
    /// The rule's line in the user's legend. `None` is a built-in rule.
    pub(crate) line: Option<usize>,
}

impl Survey {
    pub(super) fn new(spec: &LevelSpec, usage: Usage) -> Self {
        let (format, raw, legend) = (spec.format, &spec.raw, &spec.legend);
        let objects = &spec.objects()[..spec.own_things];
        let ruling = |it: &Behaviour| Ruling {
            role: it.role.name(),
            names: it.names.clone(),
            line: legend.rules.get(it.rule).map(|rule| rule.line),
        };
        let from_origin =
            |&(x, y): &(f64, f64)| (x - f64::from(raw.origin.0), y - f64::from(raw.origin.1));
        Self {
            format,
            width: raw.size.width,
            height: raw.size.height,
            origin: if format.is_editor() { raw.origin } else { (0, 0) },
            entries: entries(objects, raw.origin, ruling),
            art: raw
                .art
                .iter()
                .map(|it| Stamp {
                    corners: it.corners.iter().map(from_origin).collect(),
                    ..it.clone()
                })
                .collect(),
            name: raw.name.clone(),
            warnings: raw.warnings.clone(),
            usage,
        }
    }
}

fn entries(
    objects: &[GameObject<'_>],
    origin: (i32, i32),
    rule_on: impl Fn(&Behaviour) -> Ruling,
) -> Vec<Entry> {
    let mut entries = BTreeMap::new();
    let are_cells_few =
        objects.iter().map(|it| it.thing.footprint.cells()).sum::<usize>() <= MOST_LISTED_CELLS;
    for GameObject { thing, behaviour } in
        objects.iter().filter(|it| it.thing.footprint.count() > 0)
    {
        let own =
            |name| thing.description.attributes().and_then(|it| it.own(name)).map(String::from);
        let attributes = match &thing.description {
            Description::Character { character, .. } => {
                vec![("character".into(), character.to_string())]
            }
            Description::Described(attributes) => telling(attributes),
        };
        let (layer, ruling) = (own("layer"), behaviour.map(&rule_on));
        let entry = entries
            .entry((layer.clone(), attributes.clone(), ruling.clone()))
            .or_insert_with(|| Entry {
                layer,
                attributes,
                tiles: Vec::new(),
                cells: BTreeMap::new(),
                count: 0,
                first: thing.footprint.first(origin),
                ruling,
            });
        if are_cells_few {
            let cells = entry.cells.entry(own("tile")).or_default();
            thing.footprint.for_each(origin, |more| cells.extend(more));
        }
        entry.count += thing.footprint.count();
        entry.tiles.extend(
            own("tile").filter(|tile| entry.tiles.len() < 1000 && !entry.tiles.contains(tile)),
        );
    }
    entries.into_values().collect()
}

fn telling(thing: &Attributes) -> Vec<(String, String)> {
    let own = [
        "scene", "class", "intgrid", "value", "group", "name", "colour", "shade", "collider",
        "passage", "region",
    ];
    let is_numbered = thing.own("intgrid").or(thing.own("scene")).is_some();
    let own = own.into_iter().filter(|&name| name != "name" || !is_numbered);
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
