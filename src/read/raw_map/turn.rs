//! The eight ways to flip and turn a tile.

use crate::level::Direction;

use super::shapes::Point;

/// As in Tiled, the axes are swapped first and then mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Turn {
    pub(in crate::read) swaps_axes: bool,
    pub(in crate::read) mirrors_x: bool,
    pub(in crate::read) mirrors_y: bool,
}

impl Turn {
    /// Where a point of a square of side 1 comes to lie.
    pub(in crate::read) fn point(self, (x, y): Point) -> Point {
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        (if self.mirrors_x { 1.0 - x } else { x }, if self.mirrors_y { 1.0 - y } else { y })
    }

    pub(in crate::read) fn direction(self, way: Direction) -> Direction {
        use Direction::{East, North, South, West};
        let way = if self.swaps_axes { [West, South, East, North][way as usize] } else { way };
        let is_mirrored = if matches!(way, East | West) { self.mirrors_x } else { self.mirrors_y };
        if is_mirrored { [South, West, North, East][way as usize] } else { way }
    }

    /// This, and then the nearest whole number of quarter turns clockwise.
    pub(in crate::read) fn rotated(self, degrees: f64) -> Self {
        let quarter = |it: Self| Self {
            swaps_axes: !it.swaps_axes,
            mirrors_x: !it.mirrors_y,
            mirrors_y: it.mirrors_x,
        };
        (0..(degrees / 90.0).round().rem_euclid(4.0) as u8).fold(self, |turn, _| quarter(turn))
    }
}
