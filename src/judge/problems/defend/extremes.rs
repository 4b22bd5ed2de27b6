//! Boards at the limits of the defend statement, chosen by their answers.

use crate::defend::{Archers, Board};
use crate::families::{Horde, Random};
use crate::judge::shape::cuts::Rect;
use crate::{Budget, Pos};

const SIDE: usize = 15;
const RANGE_NAMES: [&str; 10] = [
    "range-1", "range-2", "range-3", "range-4", "range-5", "range-6", "range-7", "range-8",
    "range-9", "range-10",
];

pub(super) fn all() -> Vec<(&'static str, Horde)> {
    let mut cases = vec![
        ("smallest-empty", drawn(3, 3, 1, |_, _| false)),
        ("smallest-full", drawn(3, 3, 1, |_, _| true)),
        ("one-target", drawn(3, 3, 2, |x, y| (x, y) == (1, 2))),
        ("range-past-the-board", drawn(4, 3, 10, |_, _| true)),
        ("first-columns", drawn(SIDE, 3, 1, |x, _| x < 3)),
        ("last-columns", drawn(SIDE, 3, 1, |x, _| x >= SIDE - 3)),
        ("archers-far-apart", drawn(SIDE, 3, 1, |x, _| x % 7 == 0)),
        ("farthest-row", drawn(3, SIDE, 1, |_, y| y == 0)),
        ("nearest-row", drawn(3, SIDE, 1, |_, y| y + 1 == SIDE)),
        ("most-kills", drawn(SIDE, SIDE, 10, |_, _| true)),
        ("far-rows", far_rows(SIDE, 10, decides_everything)),
        ("far-rows-short-range", far_rows(SIDE, 3, decides_everything)),
    ];
    for (name, range) in RANGE_NAMES.into_iter().zip(1..) {
        cases.push((name, far_rows(7, range, range_decides)));
    }
    cases
}

fn drawn(
    width: usize,
    height: usize,
    range: usize,
    mut is_enemy: impl FnMut(usize, usize) -> bool,
) -> Horde {
    let cells =
        (0..width * height).map(|cell| is_enemy(cell % width, cell / width).into()).collect();
    Horde { width, cells, range }
}

/// The first seeded board of full height, with enemies only in its far rows, that passes `test`.
fn far_rows(width: usize, range: usize, test: fn(&Horde) -> bool) -> Horde {
    let random = &mut Random::new(1);
    loop {
        let (rows, density) = (random.between(1, 8), random.pick(&[0.3, 0.6, 0.9]));
        let horde = drawn(width, SIDE, range, |_, y| y < rows && random.chance(density));
        if test(&horde) {
            return horde;
        }
    }
}

/// Whether the answer changes with one less of range, and with one more.
fn range_decides(horde: &Horde) -> bool {
    let changed = |range| kills(&Horde { range, ..horde.clone() }) != kills(horde);
    changed(horde.range - 1) && changed(horde.range + 1)
}

/// Whether the answer changes with one less of range, or without the first row or an outer column.
fn decides_everything(horde: &Horde) -> bool {
    let lines = [(0..0, 0..1), (0..1, 0..0), (horde.width - 1..horde.width, 0..0)];
    range_decides(horde)
        && lines.into_iter().all(|(columns, rows)| {
            let (width, cells) = Rect { columns, rows }.cut(horde.width, &horde.cells);
            kills(&Horde { width, cells, range: horde.range }) != kills(horde)
        })
}

pub(super) fn kills(&Horde { width, ref cells, range }: &Horde) -> usize {
    let is_enemy = |at: Pos| cells[at.y * width + at.x] == 1;
    let board = Board::from_fn(width, cells.len() / width, Archers { count: 3, range }, is_enemy);
    board.expect("cases are well formed").solve(Budget::unlimited()).kills
}
