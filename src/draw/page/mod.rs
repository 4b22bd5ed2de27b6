//! The page: one file that holds the map as SVG, its data as JSON, and the script that joins them.

use serde_json::{Value, json};

use super::canvas::Rect;
use super::canvas::svg::{Svg, escape};
use super::painter::{Painter, cell_side, margins};
use super::scene::{Caption, Chart, Form, KeyEntry, Shown};
use super::shapes;
use crate::level::side::COLUMNS;
use crate::text::printable;

/// In cells a second.
const USUAL_SPEED: f64 = 7.5;
const SWATCH: usize = 24;
/// Room for walls and rings that reach over the map's right and lower edges.
const OVERHANG: usize = 22;

pub(super) fn write(title: &str, caption: &Caption, warnings: &[String], chart: &Chart) -> String {
    let paragraphs = |lines: &[String], opening: &str| {
        lines.iter().map(|line| format!("{opening}{}</p>\n", escape(line))).collect::<String>()
    };
    format!(
        include_str!("page.html"),
        title = escape(title),
        style = concat!(include_str!("viewer.css"), include_str!("page.css")),
        summary = paragraphs(&caption.summary, "<p>"),
        viewer = viewer(chart),
        notes = paragraphs(&caption.notes, "<p>"),
        warnings = paragraphs(warnings, "<p class=\"warning\">warning: "),
        script = include_str!("viewer.js"),
    )
}

/// The part that the site shows too.
pub(super) fn viewer(chart: &Chart) -> String {
    let chapter = |(name, first): &(String, usize)| {
        format!("<button type=\"button\" data-step=\"{first}\">{}</button>\n", escape(name))
    };
    format!(
        include_str!("viewer.html"),
        chapters = if chart.chapters.len() > 1 {
            chart.chapters.iter().map(chapter).collect()
        } else {
            String::new()
        },
        map = map(chart),
        key = chart.key.iter().filter_map(key_item).collect::<String>(),
        // With no `<` in it, the data cannot close its element.
        data = data(chart).to_string().replace('<', "\\u003c"),
    )
}

/// By step, the cell that it is about.
fn foci(chart: &Chart) -> Vec<Option<[usize; 2]>> {
    let mut foci = vec![None; chart.steps.len()];
    for stroke in chart.strokes.iter().filter(|it| !it.shown.overview) {
        if let (Some(focus), Form::Frame(at) | Form::Arrow(_, at) | Form::Ring(at)) =
            (foci.get_mut(stroke.shown.from as usize), stroke.form)
        {
            *focus = Some([at.x, at.y]);
        }
    }
    // Ground that a step adds, as a round of keys does.
    for (at, &zone) in chart.size.positions().zip(&chart.ground) {
        let shown = chart.zones[zone as usize].shown;
        if shown != Shown::ALWAYS
            && let Some(focus) = foci.get_mut(shown.from as usize)
        {
            focus.get_or_insert([at.x, at.y]);
        }
    }
    foci
}

fn map(chart: &Chart) -> String {
    let (cell, (left, top)) = (cell_side(chart), margins(chart));
    let size =
        (left + chart.size.width * cell + OVERHANG, top + chart.size.height * cell + OVERHANG);
    let mut svg = Svg::inline(size, r#"id="map" role="img" aria-label="The map""#);
    svg.define_hatching();
    Painter::new(chart, (left, top)).paint(&mut svg);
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

/// What the script needs; `viewer.js` describes the fields.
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
    let mut data = json!({
        "width": chart.size.width,
        "height": chart.size.height,
        "cell": cell_side(chart),
        "origin": margins(chart),
        "ground": Value::from_iter(ground),
        "zones": Value::from_iter(chart.zones.iter().map(|zone| printable(&zone.name))),
        "symbols": Value::from_iter(chart.symbols.iter().map(|symbol| printable(&symbol.name))),
        "pieces": Value::from_iter(pieces),
        "maps": Value::from_iter(chart.maps.iter().map(|it| json!([printable(&it.name), it.origin.x, it.origin.y, it.size.width, it.size.height]))),
        "steps": Value::from_iter(chart.steps.iter().zip(foci(chart)).map(|(step, focus)| json!([printable(&step.caption), step.shift, focus]))),
    });
    if let Some(player) = chart.player {
        data["player"] = json!(player.size);
    }
    if let Some(at) = chart.opening {
        data["opening"] = json!([at.x, at.y]);
    }
    if let Some(player) = chart.player.filter(|_| !chart.frames.is_empty()) {
        let frames = chart.frames.iter().map(|it| json!([it.feet, it.step, it.number, it.press]));
        data["replay"] = json!({
            "rate": player.speed.unwrap_or(USUAL_SPEED) * f64::from(COLUMNS),
            "frames": Value::from_iter(frames),
        });
    }
    data
}
