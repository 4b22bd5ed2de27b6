//! Wrong rules for defend, played by trying every placement with one mutation.

use crate::families::Horde;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mutation {
    Rightmost,
    Topmost,
    Lowest,
    LeftBeforeNear,
    DiesAtOnce,
    DoubleHitsCounted,
    RangeShort,
    RangeLong,
    KingMoves,
    BoardKept,
    LastColumnSkipped,
    NeighboursOnly,
    TurnShort,
    TurnsByWidth,
    MoveFirst,
    Swapped,
}

use Mutation::*;

#[rustfmt::skip]
pub(super) const KNOWN: &[(&str, &str, &[Mutation])] = &[
    ("double-hits-counted", "An enemy that two archers hit is counted twice.", &[DoubleHitsCounted]),
    ("dies-before-others-aim", "A target dies before the other archers aim, but all shoot at the same moment and may hit the same enemy.", &[DiesAtOnce]),
    ("rightmost-on-tie", "Among the nearest enemies the rightmost is shot, but it must be the leftmost.", &[Rightmost]),
    ("tie-by-row", "A tie between the nearest enemies is broken by row, but it goes to the leftmost.", &[Topmost, Lowest]),
    ("leftmost-before-nearest", "The leftmost enemy in range is shot, but the nearest comes first.", &[LeftBeforeNear]),
    ("range-one-short", "The range is one too short: an enemy at exactly that distance can be shot.", &[RangeShort]),
    ("range-one-long", "The range is one too long: the archers stand below the last row, not in it.", &[RangeLong]),
    ("wrong-distance", "A diagonal step counts as one, but the distance is rows plus columns.", &[KingMoves]),
    ("board-left-over", "The board is not restored: state is left over from the previous placement.", &[BoardKept]),
    ("last-column-skipped", "No archer is ever placed in the last column.", &[LastColumnSkipped]),
    ("neighbours-only", "Only placements in three neighbouring columns are tried.", &[NeighboursOnly]),
    ("too-few-turns", "The game ends before the farthest row has passed: there are as many turns as rows.", &[TurnShort, TurnsByWidth]),
    ("move-before-shooting", "The enemies move before the archers shoot, but the archers shoot first.", &[MoveFirst]),
    ("sides-swapped", "Width and height are swapped: the height comes first.", &[Swapped]),
];

pub(super) fn most_kills(mutation: Mutation, horde: &Horde) -> usize {
    let width = if mutation == Swapped { horde.cells.len() / horde.width } else { horde.width };
    let columns = width - usize::from(mutation == LastColumnSkipped);
    let enemies = (0..horde.cells.len()).filter(|&cell| horde.cells[cell] == 1);
    let enemies: Vec<(usize, usize)> = enemies.map(|cell| (cell % width, cell / width)).collect();
    let game = Game { mutation, width, height: horde.cells.len() / width, range: horde.range };
    let placements = (0..columns)
        .flat_map(|a| (a + 1..columns).flat_map(move |b| (b + 1..columns).map(move |c| [a, b, c])));
    placements
        .filter(|[a, _, c]| mutation != NeighboursOnly || c - a == 2)
        // The first play leaves the board empty.
        .take(if mutation == BoardKept { 1 } else { usize::MAX })
        .map(|archers| game.play(archers, enemies.clone()))
        .max()
        .unwrap_or(0)
}

struct Game {
    mutation: Mutation,
    width: usize,
    height: usize,
    range: usize,
}

impl Game {
    fn play(&self, archers: [usize; 3], mut enemies: Vec<(usize, usize)>) -> usize {
        let turns = match self.mutation {
            TurnShort => 0..self.height - 1,
            TurnsByWidth => 0..self.height.min(self.width),
            MoveFirst => 1..self.height,
            _ => 0..self.height,
        };
        let mut kills = 0;
        for turn in turns {
            let row = self.height - turn;
            enemies.retain(|&(_, y)| y < row);
            let mut targets = Vec::new();
            for column in archers {
                let alive = enemies
                    .iter()
                    .filter(|it| self.mutation != DiesAtOnce || !targets.contains(*it));
                let target = alive
                    .filter_map(|&enemy| Some((self.rank((column, row), enemy)?, enemy)))
                    .min();
                targets.extend(target.map(|(_, enemy)| enemy));
            }
            let before = enemies.len();
            enemies.retain(|enemy| !targets.contains(enemy));
            kills += if self.mutation == DoubleHitsCounted {
                targets.len()
            } else {
                before - enemies.len()
            };
        }
        kills
    }

    /// Lower for the enemy that an archer prefers, or `None` out of range.
    fn rank(
        &self,
        (column, row): (usize, usize),
        (x, y): (usize, usize),
    ) -> Option<(usize, usize)> {
        let (across, up) = (x.abs_diff(column), row - y);
        let distance = if self.mutation == KingMoves { across.max(up) } else { across + up };
        let range = self.range + usize::from(self.mutation == RangeLong)
            - usize::from(self.mutation == RangeShort);
        (distance <= range).then_some(match self.mutation {
            Rightmost => (distance, self.width - x),
            Topmost => (distance, y),
            Lowest => (distance, up),
            LeftBeforeNear => (x, distance),
            _ => (distance, x),
        })
    }
}
