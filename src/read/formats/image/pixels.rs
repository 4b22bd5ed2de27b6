//! Sorts pixels into light, dark and unknown, and those of the legend's own colours.

use crate::codes::WarningCode::Ambiguous;
use crate::grid::{BitGrid, Size};
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::{Description, RawMap, Thing};
use crate::read::warning::Warning;
use crate::simd::{Bytes, Simd, vectorized};

use super::colour::{Colour, HALF_KNOWN, colour, luma};
use super::midtones::Midtones;

/// Robots' mappers draw occupied cells black, free ones white or nearly, and the rest in one of two
/// greys.
const OCCUPIED: u8 = 0;
const UNKNOWN: u8 = 205;
const FREE: u8 = 254;
/// In such a map, at most one pixel in this many has another grey, as after retouching.
const FEWEST_TO_ONE_STRAY: usize = 8;

pub(super) struct Shading {
    /// Pixels of these are things of their own.
    pub(super) colours: Vec<Colour>,
    /// By the mean of a pixel's channels, the usual grey of an occupancy map that it stands for.
    pub(super) thresholds: Option<Box<[u8; 256]>>,
    /// Whether the user has said that every colour goes by its shade.
    pub(super) is_literal: bool,
}

/// The usual grey for a cell that is free, occupied or neither.
pub(super) fn usual_grey(is_free: bool, is_occupied: bool) -> u8 {
    if is_occupied {
        OCCUPIED
    } else if is_free {
        FREE
    } else {
        UNKNOWN
    }
}

pub(super) struct Pixels {
    size: Size,
    rows: usize,
    light: BitGrid,
    /// For as long as this may be an occupancy map.
    occupancy: Option<Occupancy>,
    /// The pixels that are 1, for as long as all others are 0.
    ones: Option<BitGrid>,
    colours: Vec<(Colour, Vec<Word>)>,
    thresholds: Option<Box<[u8; 256]>>,
    greys: Vec<u8>,
    /// Unless the user has said how they are read.
    midtones: Option<Midtones>,
}

#[derive(Default)]
struct Occupancy {
    unknown: Vec<Word>,
    strays: usize,
    has_free: bool,
    has_half_known: bool,
}

impl Occupancy {
    #[inline(always)]
    fn note_greys<S: Simd>(&mut self, simd: S, row: &[u8], y: usize) {
        for (chunk, x) in row.chunks(64).zip((0..).step_by(64)) {
            let greys = Bytes::load(simd, chunk, OCCUPIED);
            let half_known = greys.equal(HALF_KNOWN);
            let cells = greys.equal(UNKNOWN) | half_known;
            if cells != 0 {
                self.unknown.push(Word { x, y: y as i32, cells });
            }
            let usual = cells | greys.flagged(FREE) | greys.equal(OCCUPIED);
            self.strays += usual.count_zeros() as usize;
            self.has_half_known |= half_known != 0;
        }
    }
}

impl Pixels {
    pub(super) fn new(size: Size, shading: &Shading) -> Self {
        let mut colours = shading.colours.clone();
        colours.sort_unstable();
        colours.dedup();
        Self {
            size,
            rows: 0,
            light: BitGrid::with_width(size.width),
            occupancy: Some(Occupancy::default()),
            ones: Some(BitGrid::with_width(size.width)),
            colours: colours.into_iter().map(|colour| (colour, Vec::new())).collect(),
            thresholds: shading.thresholds.clone(),
            greys: Vec::new(),
            midtones: (shading.thresholds.is_none() && !shading.is_literal)
                .then(|| Midtones::new(&shading.colours)),
        }
    }

    /// Takes a row with this many bytes to a pixel: grey, or red, green and blue, and perhaps alpha.
    pub(super) fn push_row(&mut self, row: &[u8], channels: usize) {
        if channels == 1 && self.colours.is_empty() && self.thresholds.is_none() {
            return vectorized!(simd => {
                let y = self.rows;
                if self.push_greys(simd, row) && let Some(midtones) = &mut self.midtones {
                    midtones.note_row(row.as_chunks::<1>().0, y);
                }
            });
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
        let pixels = row.as_chunks::<CHANNELS>().0;
        if let Some(midtones) = &mut self.midtones {
            midtones.note_row(pixels, self.rows);
        }
        match &self.thresholds {
            Some(usual) => greys.extend(pixels.iter().map(|pixel| match pixel[..] {
                [_, ..=254] | [_, _, _, ..=254] => UNKNOWN,
                _ => usual[colour(pixel).map(usize::from).iter().sum::<usize>() / 3],
            })),
            None => greys.extend(pixels.iter().map(|pixel| luma(colour(pixel)))),
        }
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

    /// Tells whether the row has more than black and white.
    #[inline(always)]
    fn push_greys<S: Simd>(&mut self, simd: S, row: &[u8]) -> bool {
        let (mut free, mut grey) = (0, 0);
        let light = self.light.push_row();
        Bytes::each(
            simd,
            row,
            OCCUPIED,
            #[inline(always)]
            |index, greys| {
                light[index] = greys.flagged(128);
                free |= greys.flagged(FREE);
                grey |= !(greys.flagged(FREE) | greys.equal(OCCUPIED));
            },
        );
        if let Some(ones) = self.ones.as_mut().map(BitGrid::push_row) {
            let mut others = 0;
            Bytes::each(
                simd,
                row,
                OCCUPIED,
                #[inline(always)]
                |index, greys| {
                    ones[index] = greys.equal(1);
                    others |= !greys.within(0, 1);
                },
            );
            self.ones.take_if(|_| others != 0);
        }
        if let Some(map) = &mut self.occupancy {
            map.has_free |= free != 0;
            if grey != 0 {
                map.note_greys(simd, row, self.rows);
            }
        }
        self.occupancy.take_if(|map| map.strays * FEWEST_TO_ONE_STRAY > self.size.cells());
        self.rows += 1;
        grey != 0
    }

    pub(super) fn into_raw_map(self) -> RawMap {
        let thing = |shade: &str, colour: Option<Colour>, footprint| {
            let mut attributes = Attributes::default();
            attributes.add("shade", shade);
            if let Some([red, green, blue]) = colour {
                attributes.add("colour", format!("#{red:02x}{green:02x}{blue:02x}"));
            }
            Thing::new(Description::Described(attributes), footprint)
        };
        let mask = self.ones.filter(|ones| ones.positions().next().is_some());
        let is_all_dark = mask.is_none() && self.light.positions().next().is_none();
        let (mut light, mut dark) = (mask.unwrap_or(self.light), BitGrid::full(self.size));
        dark.paint(&light, false);
        let shade = |colour| if luma(colour) >= 128 { "light" } else { "dark" };
        let coloured =
            self.colours.into_iter().map(|(colour, words)| (shade(colour), Some(colour), words));
        // Without a lighter shade, the grey is the floor.
        let occupancy =
            self.occupancy.filter(|it| it.has_free || it.strays == 0 && !it.has_half_known);
        let unknown = occupancy.map(|it| ("unknown", None, it.unknown));
        let mut things = Vec::new();
        for (shade, colour, words) in
            coloured.chain(unknown).filter(|(.., words)| !words.is_empty())
        {
            let footprint = Footprint::Cells(words);
            footprint.paint((0, 0), if shade == "dark" { &mut dark } else { &mut light }, false);
            things.push(thing(shade, colour, footprint));
        }
        let warning = match self.midtones {
            Some(_) if is_all_dark && things.is_empty() => {
                let message = "every pixel is dark, and so read as wall; a legend (--legend) can give a `colour` another role";
                Some(Warning::new(Ambiguous, None, message))
            }
            Some(midtones) => midtones.warning(&dark, &light),
            None => None,
        };
        things.extend([
            thing("light", None, Footprint::Grid(light)),
            thing("dark", None, Footprint::Grid(dark)),
        ]);
        RawMap { warnings: warning.into_iter().collect(), ..RawMap::new(self.size, things) }
    }
}
