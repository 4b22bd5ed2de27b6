//! The judges that set the rooms problem, and what each wants printed.

use gridkeep::read;
use gridkeep::rooms::{Answer, Wall};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Dialect {
    /// Width first; prints rooms, largest area, largest area after removing a wall
    #[default]
    Boj,
    /// Width first; prints those three and the wall
    Usaco,
    /// Height first; prints rooms, largest area and the wall
    Ioi,
    /// Height first; prints rooms and largest area
    Poj,
}

impl From<Dialect> for read::Dialect {
    fn from(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Boj => Self::Boj,
            Dialect::Usaco => Self::Usaco,
            Dialect::Ioi => Self::Ioi,
            Dialect::Poj => Self::Poj,
        }
    }
}

/// A wall as the contest names it: row and column from 1, and `N` or `E`.
pub type WallName = (usize, usize, char);

impl Dialect {
    pub fn width_first(self) -> bool {
        matches!(self, Self::Boj | Self::Usaco)
    }

    pub fn prints_merged(self) -> bool {
        matches!(self, Self::Boj | Self::Usaco)
    }

    pub fn prints_wall(self) -> bool {
        matches!(self, Self::Usaco | Self::Ioi)
    }

    pub fn output(self, answer: &Answer) -> String {
        let merged = answer.best_wall.map_or(answer.largest, |wall| wall.merged);
        let name = |Wall { at, side, .. }| Some((at.y + 1, at.x + 1, side?.letter()));
        self.lines([answer.areas.len(), answer.largest, merged], answer.best_wall.and_then(name))
    }

    pub fn lines(self, [rooms, largest, merged]: [usize; 3], wall: Option<WallName>) -> String {
        let mut text = format!("{rooms}\n{largest}\n");
        if self.prints_merged() {
            text += &format!("{merged}\n");
        }
        if let Some((row, column, side)) = wall.filter(|_| self.prints_wall()) {
            text += &format!("{row} {column} {side}\n");
        }
        text
    }
}
