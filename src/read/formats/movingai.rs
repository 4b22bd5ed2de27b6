//! The maps of the Moving AI benchmarks: `type`, `height` and `width`, then `map` and the rows.

use crate::read::error::Error;
use crate::read::text::decode;
use crate::read::text::lines::Lines;
use crate::read::text::scanner::{Scanner, wrong_length};

use super::characters::Characters;
use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, Format, RawMaps, all};
use crate::read::raw_map::{RawMap, checked_size};

const HEADER: &str = "`type`, `height` and `width`, each with its value, and then `map`";

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    let starts = |line: &str, word: &str| {
        line.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    starts(&sample.first, "type") && ["height", "width"].iter().any(|it| starts(&sample.second, it))
}

pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    Ok(all(Format::MovingAi, vec![map(Lines::new(sample.into_input())?, context.max_cells)]))
}

fn map(lines: Lines<'_>, max_cells: usize) -> Result<RawMap, Error> {
    let mut scanner = Scanner::over(lines);
    let (mut width, mut height) = (None, None);
    let size = loop {
        let Some((line, span)) = scanner.take_line()? else {
            return Err(scanner.ends_early("the input ends inside a header", HEADER));
        };
        let text = decode::text(&line.bytes[span.clone()]).to_lowercase();
        match (&text.split_whitespace().collect::<Vec<_>>()[..], width, height) {
            (["type", _], ..) => {}
            (["width", side], ..) if side.parse::<i64>().is_ok() => width = side.parse().ok(),
            (["height", side], ..) if side.parse::<i64>().is_ok() => height = side.parse().ok(),
            (["map"], Some(width), Some(height)) => break checked_size(width, height, max_cells)?,
            _ => {
                return Err(line.error(
                    span,
                    "this is no line of a Moving AI header",
                    format!("expected {HEADER}"),
                ));
            }
        }
    };
    let mut characters = Characters::new();
    for y in 0..size.height {
        let (line, span) = scanner.take_row(y, size)?;
        let row = &line.bytes[span.clone()];
        let mut stray =
            if row.is_ascii() { None } else { row.iter().position(|byte| !byte.is_ascii()) };
        if stray.is_none() {
            characters.push_ascii(0, y, row, |place| {
                stray = stray.or((!b".GS@OTW".contains(&row[place])).then_some(place))
            });
        }
        if let Some(place) = stray.map(|place| span.start + place) {
            let message = format!("{} is no terrain", line.name_character(place));
            return Err(line.error(
                line.character_span(place),
                &message,
                "expected one of `.GS@OTW`".into(),
            ));
        } else if row.len() != size.width {
            return Err(wrong_length(
                line,
                span.end.min(span.start + size.width)..span.end,
                row.len(),
                size.width,
            ));
        }
    }
    scanner.end_input(size.height, "row")?;
    Ok(RawMap::new(size, characters.into_things(false)))
}
