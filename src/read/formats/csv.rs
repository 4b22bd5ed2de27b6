//! Rows of tile numbers with commas between them, as Tiled exports a layer. -1 is an empty cell.

use std::collections::BTreeMap;
use std::path::Path;

use crate::read::error::Error;
use crate::read::files::{Files, has_extension};
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::{Description, RawMap, Thing, checked_size};

use super::sample::Sample;
use super::{Context, Format, RawMaps, all};

/// Where each number is one digit, it is a text map.
pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    let is_row =
        |line: &str| line.contains(',') && line.bytes().all(|it| b"0123456789-, ".contains(&it));
    let is_long = |pair: &[u8]| matches!(pair, [b'-' | b'0'..=b'9', b'0'..=b'9']);
    is_row(&sample.first) && is_row(&sample.second) && sample.start.windows(2).any(is_long)
}

/// Most tables in a game's folder are other data.
pub(super) fn is_other_table(files: &dyn Files, path: &Path) -> bool {
    let is_level = || Some(recognises(&Sample::new(files.open(path).ok()?).ok()?));
    has_extension(path, &["csv"]) && is_level() == Some(false)
}

pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    let (text, mut places) = (sample.into_text()?, BTreeMap::<u32, Vec<Word>>::new());
    let (mut width, mut height) = (0, 0);
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let fault = |part: &str, message, note| {
            let at = part.as_ptr().addr() - text.as_ptr().addr();
            Error::in_text(&text, at..at + part.len(), message, note)
        };
        let cells = || line.strip_suffix(',').unwrap_or(line).split(',').map(str::trim);
        if height == 0 {
            width = cells().count();
        } else if cells().count() != width {
            let note = format!("expected {width} numbers, found {}", cells().count());
            return Err(fault(line, "this row is not as long as the first", note));
        }
        checked_size(width as i64, i64::from(height) + 1, context.max_cells)?;
        for (cell, x) in cells().zip(0..).filter(|&(cell, _)| cell != "-1") {
            // A flipped tile has high bits set, which Tiled prints as a negative number.
            let number =
                cell.parse::<i32>().map(i32::cast_unsigned).or(cell.parse()).map_err(|_| {
                    fault(
                        cell,
                        "this is no tile",
                        "expected a tile's number, or -1 for none".into(),
                    )
                })?;
            Word::push_cell(places.entry(number & 0x0fff_ffff).or_default(), x, height);
        }
        height += 1;
    }
    let thing = |(tile, cells): (u32, Vec<Word>)| {
        let mut attributes = Attributes::default();
        attributes.add("tile", tile);
        Thing::new(Description::Described(attributes), Footprint::Cells(cells))
    };
    let size = checked_size(width as i64, height.into(), context.max_cells)?;
    Ok(all(Format::Csv, vec![Ok(RawMap::new(size, places.into_iter().map(thing).collect()))]))
}
