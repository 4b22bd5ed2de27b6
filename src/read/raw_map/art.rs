//! A map's own pictures. They have no say in any answer, and are only listed for an inventory.

use std::path::PathBuf;

use super::shapes::Point;
use super::turn::Turn;

/// A part of an image, and where it is put.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub(crate) image: PathBuf,
    /// The left, the top, the width and the height in the image's pixels.
    pub(crate) part: [f64; 4],
    /// In cells.
    pub(crate) size: Point,
    pub(in crate::read) turn: Turn,
    /// The top left corner of each copy, in cells.
    pub(crate) corners: Vec<Point>,
}

impl Stamp {
    /// Whether the axes are swapped, and then whether each is mirrored.
    pub(crate) fn flips(&self) -> [bool; 3] {
        [self.turn.swaps_axes, self.turn.mirrors_x, self.turn.mirrors_y]
    }
}
