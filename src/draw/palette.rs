//! The colours of Okabe and Ito, which stay apart under the common kinds of colour blindness.

use std::fmt;

/// Red, green and blue. It is shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub(super) [u8; 3]);

pub(super) const PAPER: Colour = Colour([0xff, 0xff, 0xff]);
pub(super) const INK: Colour = Colour([0x1d, 0x22, 0x2b]);
pub(super) const SOFT_INK: Colour = Colour([0x5b, 0x63, 0x70]);
pub(super) const WALL: Colour = Colour([0x3d, 0x44, 0x51]);
pub(super) const FLOOR: Colour = Colour([0xf4, 0xf4, 0xf1]);
pub(super) const RULE: Colour = Colour([0xc2, 0xc5, 0xc9]);

pub(super) const ORANGE: Colour = Colour([0xe6, 0x9f, 0x00]);
pub(super) const SKY: Colour = Colour([0x56, 0xb4, 0xe9]);
pub(super) const GREEN: Colour = Colour([0x00, 0x9e, 0x73]);
pub(super) const YELLOW: Colour = Colour([0xf0, 0xe4, 0x42]);
pub(super) const BLUE: Colour = Colour([0x00, 0x72, 0xb2]);
pub(super) const VERMILLION: Colour = Colour([0xd5, 0x5e, 0x00]);
pub(super) const PURPLE: Colour = Colour([0xcc, 0x79, 0xa7]);

/// Darker than any floor, and lighter than a wall.
pub(super) const HAZARD: Colour = VERMILLION.paler(25);

pub(super) const PLAYER: Colour = YELLOW;
/// Of platforms, ladders and lifts.
pub(super) const WOOD: Colour = Colour([0x9c, 0x6b, 0x3c]);

/// Pale colours for the ground, on which ink can be read.
pub(super) const TINTS: [Colour; 6] = [
    SKY.paler(55),
    YELLOW.paler(45),
    PURPLE.paler(50),
    GREEN.paler(58),
    ORANGE.paler(42),
    BLUE.paler(50),
];

impl Colour {
    /// Mixed with this many percent of white.
    pub(super) const fn paler(self, percent: u16) -> Self {
        const fn mix(channel: u8, percent: u16) -> u8 {
            channel + ((255 - channel as u16) * percent / 100) as u8
        }
        let [red, green, blue] = self.0;
        Self([mix(red, percent), mix(green, percent), mix(blue, percent)])
    }

    /// Ink or paper, whichever is easier to read on this colour.
    pub(super) fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 140_000 { INK } else { PAPER }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
