//! PICO-8 carts in text. The map has 32 rows of its own, and 32 more that it shares with sprites.

use std::collections::BTreeMap;

use crate::codes::WarningCode;
use crate::grid::{Pos, ones};
use crate::read::error::Error;
use crate::read::raw_map::attributes::{Attributes, Kind, Source};
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::{Description, RawMap, Thing, checked_size};
use crate::read::warning::Warning;

use super::sample::Sample;
use super::{Context, Format, RawMaps, all};

const WIDTH: usize = 128;
const OWN_ROWS: usize = 32;

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    sample.first.starts_with("pico-8 cartridge")
}

pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    let text = sample.into_text()?;
    let bytes = |digits: &[u8], high: usize| {
        digits.chunks_exact(2).map(|it| it[high] << 4 | it[1 - high]).collect::<Vec<u8>>()
    };
    let flags = bytes(&section(&text, "__gff__", 2 * WIDTH, 2)?, 0);
    let mut tiles = bytes(&section(&text, "__map__", 2 * WIDTH, OWN_ROWS)?, 0);
    let shared = bytes(&section(&text, "__gfx__", WIDTH, WIDTH)?[WIDTH * WIDTH / 2..], 1);
    // Each row of 16 sprites lies where four rows of the map would. One that the map shows is art.
    let is_art = |row: usize| tiles.iter().any(|&tile| usize::from(tile / 16) == 8 + row);
    let is_shared = shared
        .chunks(4 * WIDTH)
        .enumerate()
        .any(|(row, bytes)| bytes.iter().any(|&it| it != 0) && !is_art(row));
    if is_shared {
        tiles.extend(shared);
    }
    if tiles.iter().all(|&it| it == 0) {
        return Err(Error::not_a_level("this PICO-8 cart has nothing on its map"));
    }
    let mut places: BTreeMap<u8, Vec<Word>> = BTreeMap::new();
    // Tile 0 is not drawn, but its flags count.
    for (cell, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0 || flags[0] != 0) {
        Word::push_cell(
            places.entry(tile).or_default(),
            (cell % WIDTH) as i32,
            (cell / WIDTH) as i32,
        );
    }
    let thing = |(tile, cells): (u8, Vec<Word>)| {
        let (mut attributes, flags) = (Attributes::default(), flags[usize::from(tile)]);
        attributes.add("layer", "map");
        attributes.add("tile", tile);
        for flag in ones(flags.into()) {
            attributes.add("flag", flag);
        }
        attributes.add_property("flags", flags.to_string(), Kind::Number, Source::Property);
        Thing::new(Description::Described(attributes), Footprint::Cells(cells))
    };
    let size = checked_size(WIDTH as i64, (tiles.len() / WIDTH) as i64, context.max_cells)?;
    let mut raw = RawMap::new(size, places.into_iter().map(thing).collect());
    raw.cell_pixels = Some((8.0, 8.0));
    let message = "rows 32 to 63 are read from the sprite sheet's lower half, which may hold art instead; `[[screen]]` in a legend picks the levels";
    raw.warnings.extend(
        is_shared.then(|| Warning::new(WarningCode::Ambiguous, Pos::new(0, OWN_ROWS), message)),
    );
    Ok(all(Format::Pico8, vec![Ok(raw)]))
}

/// The values of a section's hexadecimal digits. What it leaves out is zeros.
fn section(text: &str, name: &str, width: usize, height: usize) -> Result<Vec<u8>, Error> {
    let starts = |&(_, line): &(usize, &str)| {
        line.len() > 4 && line.starts_with("__") && line.ends_with("__")
    };
    let lines = text
        .split_inclusive(['\n', '\r'])
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line.trim_end())));
    let rows = lines
        .skip_while(|&(_, line)| line != name)
        .skip(1)
        .take_while(|it| !starts(it))
        .filter(|(_, line)| !line.is_empty());
    let (mut digits, mut was_full) = (vec![0; width * height], false);
    for (y, (at, row)) in rows.enumerate() {
        if was_full && row.len() < width && at + row.len() == text.len() {
            let message = format!("the file ends inside a row of {name}");
            return Err(Error::in_text(
                text,
                at..text.len(),
                &message,
                format!("expected {width} digits"),
            ));
        }
        was_full = row.len() == width;
        for (x, digit) in row.char_indices() {
            let fault =
                |message: &str, note| Error::in_text(text, at + x..at + x + 1, message, note);
            let digit = digit.to_digit(16).ok_or_else(|| {
                fault(
                    &format!("this does not belong in {name}"),
                    "expected a hexadecimal digit".into(),
                )
            })?;
            if x >= width || y >= height {
                return Err(fault(
                    &format!("{name} goes on too long"),
                    format!("expected at most {height} lines of {width} digits"),
                ));
            }
            digits[y * width + x] = digit as u8;
        }
    }
    Ok(digits)
}
