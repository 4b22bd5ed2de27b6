//! Where the player can be at rest: a line where they stand, and a pale area where they hang or ride.

use crate::draw::palette::{Colour, WALL};
use crate::draw::scene::{Chart, Figure, Fill, Swatch};
use crate::grid::Pos;
use crate::level::side::{COLUMNS, Point, ROWS, Trapezoid};
use crate::play::side::Ledge;

use super::ground::{corners, mark};

/// In cells.
const THICKNESS: f64 = 0.18;
const PALENESS: u16 = 78;

pub(super) struct Added {
    /// It belongs on top of the shapes.
    pub(super) line: Figure,
    /// The middle cell of each stretch of it that is at least a cell long.
    pub(super) middles: Vec<Pos>,
    /// Whether there is a pale area.
    pub(super) hangs: bool,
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
        [colour, colour.paler(PALENESS)].map(|it| Figure { shown, ..Figure::new(it, 0.0) });
    let mut middles = Vec::new();
    for &run @ Run { y, first, last } in &runs {
        let ((left, top), (right, _)) =
            (Point { x: first, y }.in_cells(), Point { x: last, y }.in_cells());
        let half = 0.5 / f64::from(COLUMNS);
        let (left, right, row) = (left - half, right + half, 1.0 / f64::from(ROWS));
        if is_hanging(&runs, run) {
            pale.areas.push(corners(&Trapezoid::rectangle(left, top - row, right, top + row)));
            continue;
        }
        // On a slope, each short run meets the next half way.
        let top = [first - 1, last + 1].map(|x| {
            let rise = [-2, -1, 1, 2].into_iter().find(|rise| run_at(&runs, x, y + rise).is_some());
            top + if last - first < COLUMNS {
                f64::from(rise.unwrap_or(0)) * row / 2.0
            } else {
                0.0
            }
        });
        line.areas.push(corners(&Trapezoid {
            left,
            right,
            top,
            bottom: top.map(|y| y + THICKNESS),
        }));
        // The feet reach out over an edge, which would seem to narrow a gap by whole cells.
        let middle = Point { x: first.midpoint(last), y }.cell();
        for x in (first..=last).filter(|x| x % COLUMNS == COLUMNS / 2) {
            mark(chart, Point { x, y }.cell(), zone);
        }
        if last - first >= COLUMNS && chart.size.contains(middle) {
            middles.push(middle);
        }
    }
    let hangs = !pale.areas.is_empty();
    chart.figures.push(pale);
    Added { line, middles, hangs }
}

fn run_at(runs: &[Run], x: i32, y: i32) -> Option<&Run> {
    let next = runs.get(runs.partition_point(|it| (it.y, it.last) < (y, x)));
    next.filter(|it| it.y == y && it.first <= x)
}

/// Whether it lies between two others, of which one is much like it, as on a ladder.
fn is_hanging(runs: &[Run], Run { y, first, last }: Run) -> bool {
    let [Some(above), Some(below)] = [y - 1, y + 1].map(|y| run_at(runs, first.midpoint(last), y))
    else {
        return false;
    };
    let shared = |other: &Run| other.last.min(last) - other.first.max(first) + 1;
    3 * shared(above).max(shared(below)) >= 2 * (last - first + 1)
}

pub(super) fn explain_hanging(chart: &mut Chart, colour: Colour) {
    let swatch = Swatch::Ground(Fill::Plain(colour.paler(PALENESS)), String::new());
    chart.explain(swatch, "", "where they can hang or ride");
}

pub(super) fn swatch(colour: Colour) -> Swatch {
    let band = |colour, bottom| Figure {
        areas: vec![corners(&Trapezoid::rectangle(0.0, 0.4, 1.0, bottom))],
        ..Figure::new(colour, 0.0)
    };
    Swatch::Figures(vec![band(WALL, 1.0), band(colour, 0.4 + THICKNESS)])
}
