use std::cmp::Reverse;

use crate::grid::Pos;

/// The rooms of a map and the wall that is best removed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The cells in each room, in reading order of the rooms' first cells. They take 32 bits
    /// each because there can be as many rooms as cells.
    pub areas: Vec<u32>,
    /// The cells in the largest room.
    pub largest: usize,
    /// The wall whose removal makes the largest room, or `None` if no wall parts two rooms.
    ///
    /// Among equals it is the westmost, then the southmost, then north before east.
    pub best_wall: Option<Wall>,
}

impl Answer {
    pub(super) fn new(areas: Vec<u32>, best_wall: Option<Wall>) -> Self {
        let largest = areas.iter().copied().max().unwrap_or(0) as usize;
        Self { areas, largest, best_wall }
    }
}

/// A wall between different rooms.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// The cell south or west of the wall.
    pub at: Pos,
    /// Which of that cell's walls it is. `None` means that the cell itself is the wall.
    pub side: Option<Side>,
    /// The cells in the room that removing the wall makes.
    pub merged: usize,
}

impl Wall {
    /// Greater for the better wall.
    pub(super) fn merit(&self) -> impl Ord + use<> {
        (self.merged, Reverse(self.at.x), self.at.y, self.side == Some(Side::North))
    }
}

/// Walls are named by two sides alone: every inner wall is north or east of some cell.
pub(crate) type Side = crate::level::Direction;

impl Side {
    /// How a wall on this side lies to its cell.
    pub(crate) fn words(side: Option<Self>) -> &'static str {
        match side {
            Some(Self::North) => "north of",
            Some(_) => "east of",
            None => "at",
        }
    }

    /// `N` or `E`.
    pub(crate) const fn letter(self) -> char {
        match self {
            Self::North => 'N',
            _ => 'E',
        }
    }
}
