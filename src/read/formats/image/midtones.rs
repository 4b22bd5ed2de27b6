//! Notices colours that are neither clearly dark nor clearly light, such as that of a drawn route.
//!
//! One that has its shade to itself is no cause for doubt: blue on white is a picture of walls.

use crate::codes::WarningCode::Ambiguous;
use crate::grid::{BitGrid, Pos};
use crate::read::warning::Warning;

use super::colour::{Colour, HALF_KNOWN, colour, luma};

/// In a clear colour, all channels are below the first or all are above the second.
const DARK: u8 = 96;
const LIGHT: u8 = 159;

pub(super) struct Midtones {
    /// The colours that the legend has rules for.
    named: Vec<Colour>,
    /// The first that is read as dark, and the first that is read as light.
    first: [Option<Midtone>; 2],
}

struct Midtone {
    colour: Colour,
    at: Pos,
    pixels: usize,
}

impl Midtones {
    pub(super) fn new(named: &[Colour]) -> Self {
        Self { named: named.into(), first: [None, None] }
    }

    #[inline(always)]
    pub(super) fn note_row<const CHANNELS: usize>(&mut self, row: &[[u8; CHANNELS]], y: usize) {
        // With no early exit this compiles to vector code, and most rows end here.
        if !row.iter().fold(false, |found, pixel| found | is_midtone(colour(pixel))) {
            return;
        }
        for (x, colour) in row.iter().map(colour).enumerate() {
            if is_midtone(colour) && !self.named.contains(&colour) {
                let first = self.first[usize::from(luma(colour) >= 128)].get_or_insert(Midtone {
                    colour,
                    at: Pos::new(x, y),
                    pixels: 0,
                });
                first.pixels += usize::from(first.colour == colour);
            }
        }
    }

    pub(super) fn warning(self, dark: &BitGrid, light: &BitGrid) -> Option<Warning> {
        for (first, (shade, role)) in self.first.into_iter().zip([(dark, "wall"), (light, "floor")])
        {
            if let Some(Midtone { colour: [red, green, blue], at, pixels }) = first
                && pixels < shade.count()
            {
                let message = format!(
                    "the colour #{red:02x}{green:02x}{blue:02x} at {at} is neither dark nor light, and is read as {role}; give it a `colour` rule in a legend, or --literal to go by brightness"
                );
                return Some(Warning::new(Ambiguous, at, &message));
            }
        }
        None
    }
}

/// An occupancy map's grey for unknown cells is none.
#[inline(always)]
fn is_midtone([red, green, blue]: Colour) -> bool {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    (most >= DARK) & (least <= LIGHT) & ((least != HALF_KNOWN) | (most != HALF_KNOWN))
}
