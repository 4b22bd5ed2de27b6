//! The page: one file that holds the map as SVG, its data as JSON, and the script that joins them.

use serde_json::{Value, json};

use super::canvas::Rect;
use super::canvas::svg::{Svg, escape};
use super::painter::{Painter, RULERS, cell_side};
use super::scene::{Chart, KeyEntry, Story};
use super::shapes;
use crate::text::printable;

const SWATCH: usize = 24;
/// Room for walls and rings that reach over the map's right and lower edges.
const OVERHANG: usize = 22;

pub(super) fn write(title: &str, story: &Story, chart: &Chart) -> String {
    let paragraphs = |lines: &[String]| {
        lines.iter().map(|line| format!("<p>{}</p>\n", escape(line))).collect::<String>()
    };
    format!(
        include_str!("page.html"),
        title = escape(title),
        style = include_str!("page.css"),
        summary = paragraphs(&story.summary),
        notes = paragraphs(&story.notes),
        map = map(chart),
        key = chart.key.iter().filter_map(key_item).collect::<String>(),
        // With no `<` in it, the data cannot close its element.
        data = data(chart).to_string().replace('<', "\\u003c"),
        script = include_str!("page.js"),
    )
}

fn map(chart: &Chart) -> String {
    let cell = cell_side(chart);
    let size = (
        RULERS.0 + chart.size.width * cell + OVERHANG,
        RULERS.1 + chart.size.height * cell + OVERHANG,
    );
    let mut svg = Svg::inline(size, r#"id="map" role="img" aria-label="The map""#);
    svg.define_hatching();
    Painter::new(chart, RULERS).paint(&mut svg);
    svg.finish()
}

fn key_item(entry: &KeyEntry) -> Option<String> {
    let mut svg = Svg::inline((SWATCH, SWATCH), r#"aria-hidden="true""#);
    shapes::swatch(
        &mut svg,
        entry.swatch.as_ref()?,
        Rect { x: 0, y: 0, width: SWATCH, height: SWATCH },
    );
    Some(format!("<li>{}{}</li>\n", svg.finish(), escape(&entry.meaning)))
}

/// What the script needs; `page.js` describes the fields.
fn data(chart: &Chart) -> Value {
    let ground = chart.ground.chunk_by(|a, b| a == b).flat_map(|run| [run[0] as usize, run.len()]);
    let pieces =
        chart.pieces.iter().filter(|piece| !chart.symbols[piece.symbol as usize].name.is_empty());
    let pieces = pieces.map(|piece| {
        let shown = piece.shown;
        json!([
            piece.at.x,
            piece.at.y,
            piece.symbol,
            shown.overview,
            shown.from,
            shown.until,
            shown.moves
        ])
    });
    json!({
        "width": chart.size.width,
        "height": chart.size.height,
        "cell": cell_side(chart),
        "origin": [RULERS.0, RULERS.1],
        "ground": Value::from_iter(ground),
        "zones": Value::from_iter(chart.zones.iter().map(|zone| printable(&zone.name))),
        "symbols": Value::from_iter(chart.symbols.iter().map(|symbol| printable(&symbol.name))),
        "pieces": Value::from_iter(pieces),
        "steps": Value::from_iter(chart.steps.iter().map(|step| json!([printable(&step.caption), step.shift]))),
    })
}
