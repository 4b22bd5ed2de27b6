//! The plain twin: A* with a binary heap, which starts afresh for each query.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use crate::grid::{Moves, Pos};

/// The least cost from one cell to another, where 0 is a wall and no other cost is below `least`.
pub fn least_cost(
    (costs, width): (&[f64], usize),
    (moves, least): (Moves, f64),
    start: Pos,
    goal: Pos,
) -> Option<f64> {
    let diagonal = if moves == Moves::Octile { SQRT_2 } else { 1.0 };
    let cost_of = |at: Pos| {
        if at.x < width && at.y < costs.len() / width { costs[at.y * width + at.x] } else { 0.0 }
    };
    let estimate = |at: Pos| {
        let (across, down) = (at.x.abs_diff(goal.x) as f64, at.y.abs_diff(goal.y) as f64);
        let extra = if moves == Moves::Four { 1.0 } else { diagonal - 1.0 };
        least * (across.max(down) + extra * across.min(down))
    };
    let (mut known, mut is_done) = (vec![f64::INFINITY; costs.len()], vec![false; costs.len()]);
    known[start.y * width + start.x] = 0.0;
    let mut queue = BinaryHeap::from([Reverse((0, start.x as u32, start.y as u32))]);
    while let Some(Reverse((_, x, y))) = queue.pop() {
        let (at, index) = (Pos::new(x as usize, y as usize), y as usize * width + x as usize);
        if at == goal {
            return Some(known[index]);
        } else if std::mem::replace(&mut is_done[index], true) {
            continue;
        }
        for &(dx, dy) in moves.steps() {
            let next = at.after((dx, dy));
            let cuts_corner =
                || cost_of(at.after((dx, 0))) == 0.0 || cost_of(at.after((0, dy))) == 0.0;
            if cost_of(next) == 0.0 || moves == Moves::Octile && cuts_corner() {
                continue;
            }
            let cost = known[index] + cost_of(next) * if dx * dy == 0 { 1.0 } else { diagonal };
            if cost < known[next.y * width + next.x] {
                known[next.y * width + next.x] = cost;
                let key = (cost + estimate(next)).to_bits();
                queue.push(Reverse((key, next.x as u32, next.y as u32)));
            }
        }
    }
    None
}
