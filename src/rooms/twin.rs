//! The plain twin: breadth-first search over a flat array, then a look at every wall.

use std::collections::BTreeSet;

use crate::grid::{Moves, Pos, Size};

use super::{Answer, EAST, NORTH, SOUTH, Side, WEST, Wall};

const UNSEEN: u32 = u32::MAX;

/// Solves a castle given as sums of walls, row by row, in which neighbours agree.
pub fn solve(width: usize, walls: &[u8]) -> Answer {
    let (rooms, areas) = label(width, walls);
    let mut best: Option<Wall> = None;
    for y in 0..walls.len() / width {
        for x in 0..width {
            let cell = y * width + x;
            let mut consider = |other: usize, side: Side| {
                if rooms[cell] == rooms[other] {
                    return;
                }
                let merged = (areas[rooms[cell] as usize] + areas[rooms[other] as usize]) as usize;
                let wall = Wall { at: Pos::new(x, y), side: Some(side), merged };
                if best.is_none_or(|best| wall.merit() > best.merit()) {
                    best = Some(wall);
                }
            };
            if y > 0 {
                consider(cell - width, Side::North);
            }
            if x + 1 < width {
                consider(cell + 1, Side::East);
            }
        }
    }
    Answer::new(areas, best)
}

/// Each cell's room, and each room's area.
pub fn label(width: usize, walls: &[u8]) -> (Vec<u32>, Vec<u32>) {
    let walls = with_outer_walls(width, walls);
    let steps = [(WEST, -1), (NORTH, -(width as isize)), (EAST, 1), (SOUTH, width as isize)];
    let mut rooms = vec![UNSEEN; walls.len()];
    let mut areas = Vec::new();
    let mut queue = std::collections::VecDeque::new();
    for first in 0..walls.len() {
        if rooms[first] != UNSEEN {
            continue;
        }
        let (room, mut area) = (areas.len() as u32, 0);
        rooms[first] = room;
        queue.push_back(first);
        while let Some(cell) = queue.pop_front() {
            area += 1;
            for (wall, step) in steps {
                let next = cell.wrapping_add_signed(step);
                if walls[cell] & wall == 0 && rooms[next] == UNSEEN {
                    rooms[next] = room;
                    queue.push_back(next);
                }
            }
        }
        areas.push(area);
    }
    (rooms, areas)
}

fn with_outer_walls(width: usize, walls: &[u8]) -> Vec<u8> {
    let mut walls = walls.to_vec();
    let last_row = walls.len() - width;
    for x in 0..width {
        walls[x] |= NORTH;
        walls[last_row + x] |= SOUTH;
    }
    for row in walls.chunks_exact_mut(width) {
        row[0] |= WEST;
        row[width - 1] |= EAST;
    }
    walls
}

/// Solves a map whose walls are the cells that are 0, and gives each cell's room from 1.
pub fn solve_cells(width: usize, cells: &[u8], moves: Moves) -> (Answer, Vec<u32>) {
    let size = Size { width, height: cells.len() / width };
    let around = |at: Pos| {
        moves.steps().iter().map(move |&step| at.after(step)).filter(|&next| size.contains(next))
    };
    let (mut rooms, mut areas) = (vec![0; cells.len()], Vec::new());
    for first in size.positions() {
        let (mut stack, mut area) = (vec![first], 0);
        while let Some(at) = stack.pop() {
            if cells[size.index(at)] != 0 && rooms[size.index(at)] == 0 {
                (rooms[size.index(at)], area) = (areas.len() as u32 + 1, area + 1);
                stack.extend(around(at));
            }
        }
        areas.extend((area > 0).then_some(area));
    }
    let walls = size.positions().filter(|&at| cells[size.index(at)] == 0).filter_map(|at| {
        let joined: BTreeSet<u32> =
            around(at).map(|next| rooms[size.index(next)]).filter(|&room| room != 0).collect();
        let merged =
            1 + joined.iter().map(|&room| areas[room as usize - 1] as usize).sum::<usize>();
        (joined.len() > 1).then_some(Wall { at, side: None, merged })
    });
    let best = walls.max_by_key(Wall::merit);
    (Answer::new(areas, best), rooms)
}
