//! The judges that set the rooms problem, and what each wants printed.

use crate::read::Dialect;
use crate::rooms::{Answer, Wall};

/// A wall as the contest names it: row and column from 1, and `N` or `E`.
type WallName = (usize, usize, char);

impl Dialect {
    pub(crate) fn prints_merged(self) -> bool {
        matches!(self, Self::Boj | Self::Usaco)
    }

    pub(crate) fn prints_wall(self) -> bool {
        matches!(self, Self::Usaco | Self::Ioi)
    }

    pub(crate) fn output(self, answer: &Answer) -> String {
        let merged = answer.best_wall.map_or(answer.largest, |wall| wall.merged);
        let name = |Wall { at, side, .. }| Some((at.y + 1, at.x + 1, side?.letter()));
        self.lines([answer.areas.len(), answer.largest, merged], answer.best_wall.and_then(name))
    }

    pub(crate) fn lines(
        self,
        [rooms, largest, merged]: [usize; 3],
        wall: Option<WallName>,
    ) -> String {
        let mut text = format!("{rooms}\n{largest}\n");
        if self.prints_merged() {
            text += &format!("{merged}\n");
        }
        if let Some((row, column, side)) = wall
            && self.prints_wall()
        {
            text += &format!("{row} {column} {side}\n");
        }
        text
    }
}
