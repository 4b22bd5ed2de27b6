//! The way that a step goes.

use crate::grid::Step;
use crate::text::display_by_name;

/// The way that a push or a slide goes. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Heading {
    NorthWest,
    North,
    NorthEast,
    West,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Heading {
    const ALL: [Self; 8] = [
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
        Self::West,
        Self::East,
        Self::SouthWest,
        Self::South,
        Self::SouthEast,
    ];
    pub(crate) const STRAIGHT: [Self; 4] = [Self::North, Self::West, Self::East, Self::South];

    /// Its name in lower case, as in `north` or `south-east`.
    pub(crate) const fn name(self) -> &'static str {
        ["north-west", "north", "north-east", "west", "east", "south-west", "south", "south-east"]
            [self as usize]
    }

    pub(crate) fn of((dx, dy): Step) -> Self {
        let in_square = (3 * (dy + 1) + dx + 1) as usize;
        Self::ALL[in_square - usize::from(in_square > 4)]
    }

    pub(crate) fn step(self) -> Step {
        let in_square = self as isize + isize::from(self as isize > 3);
        (in_square % 3 - 1, in_square / 3 - 1)
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[7 - self as usize]
    }
}

display_by_name!(Heading);
