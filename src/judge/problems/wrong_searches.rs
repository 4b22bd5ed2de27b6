//! The mistakes that any search of a grid can have, whatever its problem.

use super::search::{EIGHT, FOUR, Move, Order, Search, orders};

pub(super) struct WrongSearch {
    pub(super) code: &'static str,
    pub(super) description: &'static str,
    moves: Vec<Move>,
    order: Order,
    margins: [[usize; 2]; 2],
}

impl WrongSearch {
    pub(super) fn search(&self) -> Search<'_> {
        Search { moves: &self.moves, order: self.order, margins: self.margins }
    }
}

const DIAGONAL: &str = "Cells that touch only at a corner are taken as neighbours. Use only the four that share a side.";
const NO_DIAGONALS: &str =
    "Cells that touch at a corner are not taken as neighbours. Use all eight directions.";
const ONWARD_ONLY: &str = "The search goes only right and down. Let it go left and up too.";
const DIRECTION_MISSING: &str = "The search never goes in one of the directions. Look for a typing error in the lists of dx and dy, or a loop over them that ends too early.";
const FIRST_LINE: &str = "The search never steps on the first row or column. The test for being inside the map must allow 0, as in `0 <= x`.";
const LAST_LINE: &str = "The search never steps on the last row or column. The test for being inside the map must allow it, as in `x < width`.";
const DEPTH_FIRST: &str = "The search goes depth first, by a stack or by recursion, so the first way that it finds to a cell need not be the shortest. Go breadth first, with a queue.";

/// The wrong forms of the `right` search. Their order matters only to one that finds distances.
pub(super) fn all(right: Search<'_>, finds_distances: bool) -> Vec<WrongSearch> {
    let mut all = Vec::new();
    if right.moves.is_empty() {
        return all;
    }
    let mut add = |code, description, moves: &[Move], margins, orders: &[Order]| {
        for &order in orders {
            all.push(WrongSearch { code, description, moves: moves.into(), order, margins });
        }
    };
    // Where a move cannot be undone, regions depend on where each is first met.
    let queues: &[Order] =
        if finds_distances { &[Order::Queue] } else { &[Order::Queue, Order::QueueByColumns] };
    if right.moves == FOUR.moves {
        add("diagonal-moves", DIAGONAL, EIGHT.moves, right.margins, &[Order::Queue]);
        add("onward-only", ONWARD_ONLY, &FOUR.moves[..2], right.margins, queues);
    } else {
        add("diagonals-missing", NO_DIAGONALS, FOUR.moves, right.margins, &[Order::Queue]);
    }
    for missing in 0..right.moves.len() {
        let moves = [&right.moves[..missing], &right.moves[missing + 1..]].concat();
        add("direction-missing", DIRECTION_MISSING, &moves, right.margins, queues);
    }
    for lines in [[1, 1], [1, 0], [0, 1]] {
        add("edge-skipped", FIRST_LINE, right.moves, [lines, [0, 0]], queues);
        add("edge-skipped", LAST_LINE, right.moves, [[0, 0], lines], queues);
    }
    if finds_distances {
        for moves in orders() {
            add(
                "depth-first",
                DEPTH_FIRST,
                &moves,
                right.margins,
                &[Order::Stack, Order::Recursion],
            );
        }
    }
    all
}
