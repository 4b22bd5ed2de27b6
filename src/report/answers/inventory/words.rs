//! How an entry of the inventory is put into words.

use crate::read::assemble::{Entry, Ruling};
use crate::read::legend::quoted;
use crate::text::list;

pub(super) fn role(ruling: Option<&Ruling>) -> String {
    ruling.map_or("ignored".into(), |Ruling { role, names, .. }| {
        format!("{role} {}", list(names, 3)).trim_end().into()
    })
}

pub(super) fn description(entry: &Entry) -> String {
    let attributes = entry
        .attributes
        .iter()
        .map(|(name, value)| format!("{name}={}", quoted(&format!("{value:.60}"))));
    let tiles = (!entry.tiles.is_empty()).then(|| format!("tile {}", list(&entry.tiles, 6)));
    attributes.chain(tiles).collect::<Vec<_>>().join(" ")
}
