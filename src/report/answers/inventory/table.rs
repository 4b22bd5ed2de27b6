//! The inventory as a table.

use crate::read::assemble::{Entry, Ruling, Survey};
use crate::read::legend::quoted;
use crate::text::{count, list, printable};

pub(super) fn table(survey: &Survey, index: usize, legend: &str) -> String {
    let name = survey.name.clone().unwrap_or(format!("Map {}", index + 1));
    let mut lines = Vec::new();
    lines.push(format!("{name}: {}, {}x{}.", survey.format.name(), survey.width, survey.height));
    let (x, y) = survey.origin;
    if (x, y) != (0, 0) {
        lines.push(format!("The cell 0,0 is the editor's {x},{y}."));
    }
    for layer in survey.entries.chunk_by(|a, b| a.layer == b.layer) {
        if let Some(name) = &layer[0].layer {
            lines.push(format!("layer {name}"));
        }
        for entry in layer {
            let source = match entry.ruling.as_ref().map(|it| it.line) {
                Some(Some(line)) => format!("{legend}:{line}"),
                Some(None) => "built-in".into(),
                None => "no rule".into(),
            };
            let place = entry.first.map(|at| at.to_string()).unwrap_or_default();
            lines.push(format!(
                "{:>8}  {:<16}  {:<9} {}  ({source})",
                entry.count,
                role(entry.ruling.as_ref()),
                place,
                description(entry)
            ));
        }
    }
    let ignored: usize =
        survey.entries.iter().filter(|entry| entry.ruling.is_none()).map(|entry| entry.count).sum();
    if ignored > 0 {
        let things = count(ignored, "thing");
        lines.push(format!("{things} matched no rule. `gridkeep init` starts a legend."));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn role(ruling: Option<&Ruling>) -> String {
    ruling.map_or("ignored".into(), |Ruling { role, names, .. }| {
        format!("{role} {}", list(names, 3)).trim_end().into()
    })
}

fn description(entry: &Entry) -> String {
    let attributes = entry
        .attributes
        .iter()
        .map(|(name, value)| format!("{name}={}", quoted(&format!("{value:.60}"))));
    let tiles = (!entry.tiles.is_empty()).then(|| format!("tile {}", list(&entry.tiles, 6)));
    attributes.chain(tiles).collect::<Vec<_>>().join(" ")
}
