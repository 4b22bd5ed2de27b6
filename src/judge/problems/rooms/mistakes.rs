//! Wrong rules for rooms, played by a flood fill and a look at every wall, with one mutation.

use std::cmp::Reverse;

use crate::families::Castle;
use crate::read::Dialect;
use crate::rooms::{EAST, NORTH, SOUTH, WEST};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mutation {
    Right,
    Swapped,
    SameRoomCounted,
    /// Any two neighbouring cells are added, with or without a wall between.
    AnyNeighboursCounted,
    OnlySide(char),
    LastLinesSkipped,
    TwoLargest,
    LargestAlwaysJoined,
    WallIsACell,
    /// The bits ask for rows before columns, the east, the north, and E before N.
    Ties(u8),
    FromZero,
    ColumnFirst,
}

use Mutation::*;

/// Whether a dialect prints the figure that a mutation changes.
type Shows = fn(Dialect) -> bool;
const IN_MERGED: Shows = Dialect::prints_merged;
const IN_WALL: Shows = Dialect::prints_wall;
const IN_EITHER: Shows = |dialect| dialect != Dialect::Poj;
const IN_TIES: Shows = |dialect| dialect == Dialect::Usaco;

#[rustfmt::skip]
const WRONG_TIES: [Mutation; 15] = [
    Ties(1), Ties(2), Ties(3), Ties(4), Ties(5), Ties(6), Ties(7), Ties(8),
    Ties(9), Ties(10), Ties(11), Ties(12), Ties(13), Ties(14), Ties(15),
];

#[rustfmt::skip]
const KNOWN: &[(&str, &str, Shows, &[Mutation])] = &[
    ("wall-inside-one-room", "A wall inside one room is counted, which adds that room to itself: the two sides must be different rooms.", IN_EITHER, &[SameRoomCounted, AnyNeighboursCounted]),
    ("one-direction-only", "Walls are tried in one direction only: both those between columns and those between rows count.", IN_EITHER, &[OnlySide('E'), OnlySide('N')]),
    ("last-walls-skipped", "The walls along the last row and the last column are never tried.", IN_EITHER, &[LastLinesSkipped]),
    ("two-largest-added", "The two largest rooms are added, even where no wall lies between them.", IN_MERGED, &[TwoLargest]),
    ("largest-always-joined", "Only the walls of the largest room are tried, but two smaller rooms may add up to more.", IN_EITHER, &[LargestAlwaysJoined]),
    ("wall-counted-as-cell", "The removed wall is counted as a cell, but walls lie between cells.", IN_MERGED, &[WallIsACell]),
    ("wrong-tie", "Ties between walls are broken wrongly: the westmost cell wins, then the southmost, then N before E.", IN_TIES, &WRONG_TIES),
    ("wall-from-zero", "The wall's row and column are counted from 0, but count from 1.", IN_WALL, &[FromZero]),
    ("wall-column-first", "The wall's column is printed before its row.", IN_WALL, &[ColumnFirst]),
    ("sides-swapped", "Width and height are swapped: boj and usaco give the width first, ioi and poj the height.", |_| true, &[Swapped]),
];

pub(super) fn known(
    dialect: Dialect,
) -> impl Iterator<Item = (&'static str, &'static str, &'static [Mutation])> {
    let shown = KNOWN.iter().filter(move |(_, _, shows, _)| shows(dialect));
    shown.map(|&(code, description, _, mutations)| (code, description, mutations))
}

#[derive(Clone, Copy)]
struct Wall {
    x: usize,
    y: usize,
    side: char,
    merged: usize,
}

/// Where any best wall will do, there are several.
pub(super) fn outputs(mutation: Mutation, dialect: Dialect, castle: &Castle) -> Vec<String> {
    let width = if mutation == Swapped { castle.walls.len() / castle.width } else { castle.width };
    let (rooms, areas) = flood(width, &castle.walls);
    let mut walls = candidates(mutation, width, &castle.walls, &rooms, &areas);
    let mut sorted = areas.clone();
    sorted.sort_unstable_by_key(|&area| Reverse(area));
    let Some(most) = walls.iter().map(|wall| wall.merged).max() else { return Vec::new() };
    let merged = match mutation {
        TwoLargest => sorted.iter().take(2).sum(),
        WallIsACell => most + 1,
        _ => most,
    };
    walls.retain(|wall| wall.merged == most);
    walls.sort_by_key(|&Wall { x, y, side, .. }| {
        let asks = |bit: u8| matches!(mutation, Ties(bits) if bits >> bit & 1 == 1);
        let (x, y) = (if asks(1) { !x } else { x }, if asks(2) { y } else { !y });
        (if asks(0) { (y, x) } else { (x, y) }, (side == 'E') != asks(3))
    });
    let named = walls.iter().map(|&Wall { x, y, side, .. }| match mutation {
        FromZero => (y, x, side),
        ColumnFirst => (x + 1, y + 1, side),
        _ => (y + 1, x + 1, side),
    });
    let choices = named.take(if dialect == Dialect::Ioi { usize::MAX } else { 1 });
    choices.map(|wall| dialect.lines([areas.len(), sorted[0], merged], Some(wall))).collect()
}

fn candidates(
    mutation: Mutation,
    width: usize,
    sums: &[u8],
    rooms: &[usize],
    areas: &[usize],
) -> Vec<Wall> {
    let (height, largest) = (sums.len() / width, areas.iter().max());
    let mut walls = Vec::new();
    for (cell, sum) in sums.iter().enumerate() {
        let (x, y) = (cell % width, cell / width);
        let north = (y > 0).then(|| ('N', NORTH, cell - width));
        for (side, bit, other) in
            north.into_iter().chain((x + 1 < width).then_some(('E', EAST, cell + 1)))
        {
            let pair = [rooms[cell], rooms[other]];
            let parts_rooms = pair[0] != pair[1];
            let is_tried = match mutation {
                SameRoomCounted => sum & bit != 0,
                AnyNeighboursCounted => true,
                OnlySide(only) => parts_rooms && side == only,
                LastLinesSkipped => {
                    parts_rooms && if side == 'E' { y + 1 < height } else { x + 1 < width }
                }
                LargestAlwaysJoined => {
                    parts_rooms && pair.iter().any(|&room| Some(&areas[room]) == largest)
                }
                _ => parts_rooms,
            };
            if is_tried {
                walls.push(Wall { x, y, side, merged: areas[pair[0]] + areas[pair[1]] });
            }
        }
    }
    walls
}

/// Each cell's room and each room's area. Read with its sides swapped, a castle has walls that only
/// one cell declares; as in most programs, the cell that is being left decides.
fn flood(width: usize, sums: &[u8]) -> (Vec<usize>, Vec<usize>) {
    let (mut rooms, mut areas) = (vec![usize::MAX; sums.len()], Vec::new());
    for first in 0..sums.len() {
        let (mut stack, mut area) = (vec![first], 0);
        while let Some(cell) = stack.pop() {
            if rooms[cell] != usize::MAX {
                continue;
            }
            (rooms[cell], area) = (areas.len(), area + 1);
            let steps = [
                (WEST, cell % width > 0, cell.wrapping_sub(1)),
                (NORTH, cell >= width, cell.wrapping_sub(width)),
                (EAST, cell % width + 1 < width, cell + 1),
                (SOUTH, cell + width < sums.len(), cell + width),
            ];
            let open = steps
                .into_iter()
                .filter(|&(wall, is_inside, _)| is_inside && sums[cell] & wall == 0);
            stack.extend(open.map(|(.., next)| next));
        }
        if area > 0 {
            areas.push(area);
        }
    }
    (rooms, areas)
}
