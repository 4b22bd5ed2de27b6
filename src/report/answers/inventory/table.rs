//! The inventory as a table.

use crate::read::assemble::Survey;
use crate::text::{count, printable};

use super::words::{description, role};

pub(super) fn table(survey: &Survey, index: usize, legend: &str) -> String {
    let name = survey.name.clone().unwrap_or(format!("Map {}", index + 1));
    let mut lines = Vec::new();
    lines.push(format!("{name}: {}, {}x{}.", survey.format.name(), survey.width, survey.height));
    lines.extend(
        (survey.origin != (0, 0)).then(|| {
            format!("The cell 0,0 is the editor's {},{}.", survey.origin.0, survey.origin.1)
        }),
    );
    for layer in survey.entries.chunk_by(|a, b| a.layer == b.layer) {
        lines.extend(layer[0].layer.as_ref().map(|name| format!("layer {name}")));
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
    lines.extend((ignored > 0).then(|| {
        format!("{} matched no rule. `gridkeep init` starts a legend.", count(ignored, "thing"))
    }));
    lines.iter().map(|line| printable(line) + "\n").collect()
}
