//! Where the engine puts a tile's collision shapes, once the tile is flipped or turned.

use crate::read::raw_map::shapes::Point;
use crate::read::raw_map::turn::Turn;

use super::tree::Node;
use super::values::{flag, number};

/// How a tile map lays a tile on its cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    /// Godot 4: shapes are measured from the cell's centre, and flipped about it.
    AboutCentre,
    /// Godot 3: they are measured from the corner of the tile's picture, and flipped within that.
    TopLeft,
    /// The same, with the picture centred on the cell.
    Centred,
    /// As before Godot 3.2, which `compatibility_mode` keeps.
    Compatible(TileOrigin),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TileOrigin {
    TopLeft,
    Centre,
    BottomLeft,
}

impl Placement {
    pub(super) fn of_godot_3(map: &Node) -> Self {
        if flag(map.get("centered_textures"), false) {
            return Self::Centred;
        } else if !flag(map.get("compatibility_mode"), false) {
            return Self::TopLeft;
        }
        Self::Compatible(match number(map.get("cell_tile_origin"), 0.0) as u8 {
            1 => TileOrigin::Centre,
            2 => TileOrigin::BottomLeft,
            _ => TileOrigin::TopLeft,
        })
    }

    /// Where a shape's `origin` comes to lie, from the top left of the cell. All are in pixels.
    pub(super) fn origin(self, origin: Point, turn: Turn, picture: Point, cell: Point) -> Point {
        let (x, y) = turned(origin, turn);
        let (width, height) = swapped(picture, turn);
        let (cell_width, cell_height) = cell;
        let within_picture = (
            if turn.mirrors_x { x + width } else { x },
            if turn.mirrors_y { y + height } else { y },
        );
        match self {
            Self::AboutCentre => (x + cell_width / 2.0, y + cell_height / 2.0),
            Self::TopLeft => within_picture,
            Self::Centred => {
                let (x, y) = within_picture;
                (x + (cell_width - width) / 2.0, y + (cell_height - height) / 2.0)
            }
            Self::Compatible(tile_origin) => tile_origin.compatible(origin, turn, picture, cell),
        }
    }
}

impl TileOrigin {
    /// This is no true flip, but it is what the engine does.
    fn compatible(self, (x, y): Point, turn: Turn, picture: Point, cell: Point) -> Point {
        let ((width, height), (cell_width, cell_height)) = (picture, cell);
        let (mut x, mut y) = match self {
            Self::TopLeft => (x, y),
            Self::Centre => (x + cell_width / 2.0, y + cell_height / 2.0),
            Self::BottomLeft => (x, y + cell_height),
        };
        // A long picture that is flipped along its length keeps its first square on the cell.
        let (flips_width, flips_height) = swapped((turn.mirrors_x, turn.mirrors_y), turn);
        if width > height && flips_width {
            x += width - height;
        } else if height > width && flips_height {
            y += height - width;
        }
        let ((x, y), (width, height)) = (swapped((x, y), turn), swapped(picture, turn));
        let flipped_x = if self == Self::Centre { width - x / 2.0 } else { width - x };
        let flipped_y = if self == Self::TopLeft { height - y } else { height + y };
        (if turn.mirrors_x { flipped_x } else { x }, if turn.mirrors_y { flipped_y } else { y })
    }
}

/// A point after a turn about 0,0.
pub(super) fn turned(point: Point, turn: Turn) -> Point {
    let (x, y) = swapped(point, turn);
    (if turn.mirrors_x { -x } else { x }, if turn.mirrors_y { -y } else { y })
}

fn swapped<T>((x, y): (T, T), turn: Turn) -> (T, T) {
    if turn.swaps_axes { (y, x) } else { (x, y) }
}
