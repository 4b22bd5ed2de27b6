//! Castles at the limits of the rooms statement.

use crate::families::{Castle, Random};

const SIDE: usize = 50;
const CELLS: usize = SIDE * SIDE;
const LAST: usize = SIDE - 1;

pub(super) fn all() -> Vec<(&'static str, Castle)> {
    let random = &mut Random::new(1);
    let closet = |cell: usize| square(move |x, y| y * SIDE + x == cell);
    let mut noise = |width, height| Castle::from_fn(width, height, |_, _| random.chance(0.6));
    vec![
        ("smallest-wide", Castle::from_fn(2, 1, |_, _| true)),
        ("smallest-tall", Castle::from_fn(1, 2, |_, _| true)),
        ("every-wall-ties", Castle::from_fn(3, 3, |_, _| true)),
        ("room-within-a-room", zoned(5, 4, |x, y| (1..4).contains(&x) && (1..3).contains(&y))),
        ("one-row", Castle::from_fn(SIDE, 1, |a, _| [0, 3, 30].contains(&a))),
        ("one-column", Castle::from_fn(1, SIDE, |a, _| [0, 3, 30].contains(&a))),
        ("wide", noise(SIDE, 7)),
        ("tall", noise(7, SIDE)),
        ("most-rooms", Castle::from_fn(SIDE, SIDE, |_, _| true)),
        ("largest-room-first", closet(CELLS - 1)),
        ("largest-room-last", closet(0)),
        ("closet-top-right", closet(LAST)),
        ("closet-bottom-left", closet(CELLS - SIDE)),
        (
            "last-rooms-decide",
            Castle::from_fn(SIDE, SIDE, |a, b| ![CELLS - 4, CELLS - 2].contains(&a) || b != a + 1),
        ),
        (
            "last-column-decides",
            Castle::from_fn(SIDE, SIDE, |a, b| {
                ![CELLS - 1, CELLS - 1 - 2 * SIDE].contains(&b) || b == a + 1
            }),
        ),
        ("longest-corridor", serpentine(|cell| (cell % SIDE, cell / SIDE))),
        ("longest-corridor-down", serpentine(|cell| (cell / SIDE, cell % SIDE))),
        ("rings", square(|x, y| x.min(y).min(LAST - x).min(LAST - y))),
        ("stripes", square(|x, _| x)),
        ("largest-noise", noise(SIDE, SIDE)),
    ]
}

/// Walls wherever `zone` changes.
fn zoned<T: PartialEq>(width: usize, height: usize, zone: impl Fn(usize, usize) -> T) -> Castle {
    Castle::from_fn(width, height, |a, b| zone(a % width, a / width) != zone(b % width, b / width))
}

fn square<T: PartialEq>(zone: impl Fn(usize, usize) -> T) -> Castle {
    zoned(SIDE, SIDE, zone)
}

/// One corridor through every cell but its last. `place` gives a cell's step and its lane.
fn serpentine(place: fn(usize) -> (usize, usize)) -> Castle {
    let distance = |cell: usize| {
        let (step, lane) = place(cell);
        lane * SIDE + if lane % 2 == 0 { step } else { LAST - step }
    };
    Castle::from_fn(SIDE, SIDE, |a, b| {
        distance(a).abs_diff(distance(b)) != 1 || distance(a).max(distance(b)) == CELLS - 1
    })
}
