//! Images: a pixel for each cell. Rows are sorted by shade as they are decoded.

mod netpbm;
mod png;

use std::io::{BufRead, BufReader};

use crate::grid::{BitGrid, Size, last_word_mask};
use crate::read::error::Error;
use crate::read::sheet::attributes::Attributes;
use crate::simd::{Bytes, Simd, vectorized};

use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, Format, Sheets, all};
use crate::read::sheet::footprint::{Footprint, Word};
use crate::read::sheet::{Look, Sheet, Thing};

/// A robot's occupancy map has these three greys and no other.
const OCCUPIED: u8 = 0;
const UNKNOWN: u8 = 205;
const FREE: u8 = 254;

type Colour = [u8; 3];

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    match &sample.start[..] {
        [b'P', b'1'..=b'6', gap, rest @ ..] => {
            // `P1` could as well be the title of a text map.
            let next = rest.trim_ascii_start();
            gap.is_ascii_whitespace()
                && (next.first().is_none_or(u8::is_ascii_digit)
                    || next.starts_with(b"#") && !next.starts_with(b"##"))
        }
        start => start.starts_with(b"\x89PNG"),
    }
}

/// Pixels of the legend's colours are things of their own; the rest are told apart only by shade.
pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<Sheets<'_>, Error> {
    let Context { colours, max_cells, .. } = context;
    let mut input = BufReader::with_capacity(128 << 10, sample.into_input());
    let pixels = if input.fill_buf()?.starts_with(b"P") {
        netpbm::read(input, colours, max_cells)?
    } else {
        png::read(input, colours, max_cells)?
    };
    Ok(all(Format::Image, vec![Ok(pixels.into_sheet())]))
}

struct Pixels {
    size: Size,
    rows: usize,
    light: BitGrid,
    /// The unknown grey, for as long as this may be an occupancy map.
    unknown: Option<Vec<Word>>,
    colours: Vec<(Colour, Vec<Word>)>,
    greys: Vec<u8>,
}

impl Pixels {
    fn new(size: Size, mut colours: Vec<Colour>) -> Self {
        colours.sort_unstable();
        colours.dedup();
        let colours = colours.into_iter().map(|colour| (colour, Vec::new())).collect();
        Self {
            size,
            rows: 0,
            light: BitGrid::with_width(size.width),
            unknown: Some(Vec::new()),
            colours,
            greys: Vec::new(),
        }
    }

    /// Takes a row with this many bytes to a pixel: grey, or red, green and blue, and perhaps alpha.
    fn push_row(&mut self, row: &[u8], channels: usize) {
        if channels == 1 && self.colours.is_empty() {
            return vectorized!(simd => self.push_greys(simd, row));
        }
        let mut greys = std::mem::take(&mut self.greys);
        greys.clear();
        vectorized!(simd => {
            match channels {
                1 => self.convert::<1>(row, &mut greys),
                2 => self.convert::<2>(row, &mut greys),
                3 => self.convert::<3>(row, &mut greys),
                _ => self.convert::<4>(row, &mut greys),
            }
            self.push_greys(simd, &greys);
        });
        self.greys = greys;
    }

    #[inline(always)]
    fn convert<const CHANNELS: usize>(&mut self, row: &[u8], greys: &mut Vec<u8>) {
        // What is mostly transparent shows the white paper.
        let colour = |pixel: &[u8; CHANNELS]| match pixel[..] {
            [_, 0..128] | [_, _, _, 0..128] => [255; 3],
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        };
        let pixels = row.as_chunks::<CHANNELS>().0;
        greys.extend(pixels.iter().map(|pixel| luma(colour(pixel))));
        for (x, pixel) in
            pixels.iter().enumerate().take(if self.colours.is_empty() { 0 } else { usize::MAX })
        {
            if let Ok(index) =
                self.colours.binary_search_by_key(&colour(pixel), |&(colour, _)| colour)
            {
                Word::push_cell(&mut self.colours[index].1, x as i32, self.rows as i32);
            }
        }
    }

    #[inline(always)]
    fn push_greys<S: Simd>(&mut self, simd: S, row: &[u8]) {
        for (index, (light, chunk)) in
            self.light.push_row().iter_mut().zip(row.chunks(64)).enumerate()
        {
            let greys = Bytes::load(simd, chunk, OCCUPIED);
            *light = greys.flagged(128) & last_word_mask(chunk.len());
            if let Some(unknown) = &mut self.unknown {
                let cells = greys.equal(UNKNOWN);
                unknown.extend((cells != 0).then_some(Word {
                    x: 64 * index as i32,
                    y: self.rows as i32,
                    cells,
                }));
                if cells | greys.equal(OCCUPIED) | greys.equal(FREE) != u64::MAX {
                    self.unknown = None;
                }
            }
        }
        self.rows += 1;
    }

    fn into_sheet(self) -> Sheet {
        let thing = |shade: &str, colour: Option<Colour>, footprint| {
            let mut attributes = Attributes::default();
            attributes.add("shade", shade);
            if let Some([red, green, blue]) = colour {
                attributes.add("colour", format!("#{red:02x}{green:02x}{blue:02x}"));
            }
            Thing { look: Look::Described(attributes), footprint }
        };
        let (mut light, mut dark) = (self.light, BitGrid::full(self.size));
        dark.paint(&light, false);
        let names_unknown = self.colours.iter().any(|&(colour, _)| colour == [UNKNOWN; 3]);
        let shade = |colour| if luma(colour) >= 128 { "light" } else { "dark" };
        let coloured =
            self.colours.into_iter().map(|(colour, words)| (shade(colour), Some(colour), words));
        let unknown = self.unknown.filter(|_| !names_unknown).map(|words| ("unknown", None, words));
        let mut things = Vec::new();
        for (shade, colour, words) in
            coloured.chain(unknown).filter(|(.., words)| !words.is_empty())
        {
            let footprint = Footprint::Cells(words);
            footprint.paint((0, 0), if shade == "dark" { &mut dark } else { &mut light }, false);
            things.push(thing(shade, colour, footprint));
        }
        things.extend([
            thing("light", None, Footprint::Grid(light)),
            thing("dark", None, Footprint::Grid(dark)),
        ]);
        Sheet::new(self.size, things)
    }
}

#[inline(always)]
fn luma([red, green, blue]: Colour) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}
