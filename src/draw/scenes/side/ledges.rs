//! Where the player can be at rest: a line where they stand, and a pale area where they hang or ride.

use crate::draw::palette::{Colour, WALL};
use crate::draw::scene::{Chart, Figure, Swatch};
use crate::grid::Pos;
use crate::level::side::{COLUMNS, Point, ROWS, Trapezoid};
use crate::play::side::Ledge;

use super::ground::{corners, mark};

/// In cells.
const THICKNESS: f64 = 0.18;

pub(super) struct Added {
    /// It belongs on top of the shapes.
    pub(super) line: Figure,
    /// The middle cell of each stretch of it that is at least a cell long.
    pub(super) middles: Vec<Pos>,
}

/// Ledges in one row that touch, as their row and their first and last column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    y: i32,
    first: i32,
    last: i32,
}

pub(super) fn add(chart: &mut Chart, ledges: &[Ledge], colour: Colour, zone: u32) -> Added {
    let run = |&Ledge { first: Point { x, y }, columns }: &Ledge| Run {
        y,
        first: x,
        last: x + columns as i32 - 1,
    };
    let mut runs = Vec::from_iter(ledges.iter().map(run));
    runs.sort_unstable();
    runs.dedup_by(|next, run| {
        let touches = next.y == run.y && next.first <= run.last + 1;
        if touches {
            run.last = run.last.max(next.last);
        }
        touches
    });
    let shown = chart.zones[zone as usize].shown;
    let [mut line, mut pale] =
        [colour, colour.paler(78)].map(|it| Figure { shown, ..Figure::new(it, 0.0) });
    let mut middles = Vec::new();
    for &run @ Run { y, first, last } in &runs {
        let ((left, top), (right, _)) =
            (Point { x: first, y }.in_cells(), Point { x: last, y }.in_cells());
        let half = 0.5 / f64::from(COLUMNS);
        let area =
            |top, bottom| corners(&Trapezoid::rectangle(left - half, top, right + half, bottom));
        if is_repeated(&runs, run, y - 1) && is_repeated(&runs, run, y + 1) {
            let row = 1.0 / f64::from(ROWS);
            pale.areas.push(area(top - row, top + row));
            continue;
        }
        line.areas.push(area(top, top + THICKNESS));
        // The feet reach out over an edge, which would seem to narrow a gap by whole cells.
        let middle = Point { x: first.midpoint(last), y }.cell();
        for x in (first..=last).filter(|x| x % COLUMNS == COLUMNS / 2) {
            mark(chart, Point { x, y }.cell(), zone);
        }
        if last - first >= COLUMNS && chart.size.contains(middle) {
            middles.push(middle);
        }
    }
    chart.figures.push(pale);
    Added { line, middles }
}

/// Whether row `y` has a run beside most of this one, as on a ladder.
fn is_repeated(runs: &[Run], run: Run, y: i32) -> bool {
    let middle = run.first.midpoint(run.last);
    runs.get(runs.partition_point(|it| (it.y, it.last) < (y, middle))).is_some_and(|other| {
        let shared = other.last.min(run.last) - other.first.max(run.first) + 1;
        other.y == y && 3 * shared >= 2 * (run.last - run.first + 1)
    })
}

pub(super) fn swatch(colour: Colour) -> Swatch {
    let band = |colour, bottom| Figure {
        areas: vec![corners(&Trapezoid::rectangle(0.0, 0.4, 1.0, bottom))],
        ..Figure::new(colour, 0.0)
    };
    Swatch::Figures(vec![band(WALL, 1.0), band(colour, 0.4 + THICKNESS)])
}
