//! The cells that an object covers: those whose centres it contains, and at least one.

use crate::read::error::Error;

use super::footprint::Word;

/// In cells, from the top left of the cell 0,0.
pub(in crate::read) type Point = (f64, f64);

/// No map reaches this far, and sums of such coordinates fit 32 bits.
pub(in crate::read) const FARTHEST: f64 = 5e8;
const MOST_STEPS: usize = 1 << 23;
/// A centre exactly on an edge counts on the top and left sides, whatever the rounding.
const NUDGE: f64 = 1e-6;

/// A line this near to the edge between two cells is taken to lie on it.
const NEAR: f64 = 0.13;

/// What a wall blocks.
#[derive(Clone, Default)]
pub(in crate::read) struct Body {
    pub(in crate::read) cells: Vec<Word>,
    pub(in crate::read) edges: Vec<Edge>,
}

/// The west or the north edge of a cell.
#[derive(Clone, Copy)]
pub(in crate::read) struct Edge {
    pub(in crate::read) x: i32,
    pub(in crate::read) y: i32,
    pub(in crate::read) is_west: bool,
}

/// Turns outlines into cells, within a limit for a whole file.
#[derive(Default)]
pub(in crate::read) struct Rasteriser {
    steps: usize,
}

impl Rasteriser {
    pub(in crate::read) fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): Point,
    ) -> Result<Vec<Word>, Error> {
        self.polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    /// Only the cells whose centres it contains.
    pub(in crate::read) fn filled(&mut self, corners: &[Point]) -> Result<Vec<Word>, Error> {
        let ((_, top), (_, bottom)) = bounds(corners)?;
        let mut words = Vec::new();
        for y in first_centre(top)..first_centre(bottom) {
            self.spend(1 + corners.len() / 16)?;
            let level = f64::from(y) + 0.5 + NUDGE;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossing = sides.filter(|(a, b)| (a.1 <= level) != (b.1 <= level));
            let mut crossings: Vec<i32> = crossing
                .map(|(a, b)| first_centre(a.0 + (level - a.1) / (b.1 - a.1) * (b.0 - a.0)))
                .collect();
            crossings.sort_unstable();
            for &[from, to] in crossings.as_chunks().0 {
                self.spend((to - from) as usize / 64)?;
                words.extend((from..to).step_by(64).map(|x| Word {
                    x,
                    y,
                    cells: u64::MAX >> (64 - (to - x).min(64)),
                }));
            }
        }
        Ok(words)
    }

    pub(in crate::read) fn polygon(&mut self, corners: &[Point]) -> Result<Vec<Word>, Error> {
        let (words, ((left, top), (right, bottom))) = (self.filled(corners)?, bounds(corners)?);
        if (right - left).min(bottom - top) > 1.0 && is_thin(corners) {
            // Bent or slanting, it would miss the centres of cells and so have gaps.
            return self.line(&[corners, &corners[..1]].concat());
        } else if words.is_empty() {
            // A wall thinner than a cell still has its length.
            let (x, y) = (left.midpoint(right), top.midpoint(bottom));
            let centres = |low: f64, high: f64| {
                (f64::from(first_centre(low)) + 0.5, f64::from(first_centre(high)) - 0.5)
            };
            return match (centres(left, right), centres(top, bottom)) {
                ((first, last), (a, b)) if first <= last && a > b => {
                    self.line(&[(first, y), (last, y)])
                }
                ((a, b), (first, last)) if first <= last && a > b => {
                    self.line(&[(x, first), (x, last)])
                }
                _ => self.line(&[(x, y)]),
            };
        }
        Ok(words)
    }

    /// The cells that a line goes through, with no diagonal gap.
    pub(in crate::read) fn line(&mut self, points: &[Point]) -> Result<Vec<Word>, Error> {
        bounds(points)?;
        let mut cells = vec![(cell(points[0].1), cell(points[0].0))];
        for pair in points.windows(2) {
            let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
            let (mut x, mut y) = (cell(x0), cell(y0));
            self.spend((x.abs_diff(cell(x1)) + y.abs_diff(cell(y1))) as usize)?;
            // How far along the line it leaves this column or row.
            let leaves = |at: i32, from: f64, to: f64| {
                if at == cell(to) {
                    f64::INFINITY
                } else {
                    (f64::from(at + i32::from(to > from)) - from) / (to - from)
                }
            };
            while (x, y) != (cell(x1), cell(y1)) {
                if leaves(x, x0, x1) <= leaves(y, y0, y1) && x != cell(x1) {
                    x += (cell(x1) - x).signum();
                } else {
                    y += (cell(y1) - y).signum();
                }
                cells.push((y, x));
            }
        }
        cells.sort_unstable();
        let mut words = Vec::new();
        for (y, x) in cells {
            Word::push_cell(&mut words, x, y);
        }
        Ok(words)
    }

    /// A line as a wall: its parts along the edges of cells part them, and the rest fill cells.
    pub(in crate::read) fn fence(&mut self, points: &[Point]) -> Result<Body, Error> {
        bounds(points)?;
        let mut body = Body::default();
        for pair in points.windows(2) {
            let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
            let is_along =
                |a: f64, b: f64| (a - a.round()).abs() <= NEAR && (b - a.round()).abs() <= NEAR;
            let passed = |a: f64, b: f64| first_centre(a.min(b))..first_centre(a.max(b));
            let before = body.edges.len();
            if is_along(x0, x1) {
                self.spend(passed(y0, y1).len())?;
                body.edges.extend(passed(y0, y1).map(|y| Edge {
                    x: x0.round() as i32,
                    y,
                    is_west: true,
                }));
            } else if is_along(y0, y1) {
                self.spend(passed(x0, x1).len())?;
                body.edges.extend(passed(x0, x1).map(|x| Edge {
                    x,
                    y: y0.round() as i32,
                    is_west: false,
                }));
            } else {
                body.cells.extend(self.line(pair)?);
            }
            self.spend(usize::from(before == body.edges.len()))?;
        }
        Ok(body)
    }

    pub(in crate::read) fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps > MOST_STEPS {
            return Err(Error::limit(format!(
                "the objects are too large: the limit is {MOST_STEPS} runs of 64 cells"
            )));
        }
        Ok(())
    }
}

/// The first column or row whose centre lies at or past `edge`.
fn first_centre(edge: f64) -> i32 {
    (edge - 0.5 - NUDGE).ceil() as i32
}

fn cell(coordinate: f64) -> i32 {
    (coordinate + NUDGE).floor() as i32
}

/// Whether a polygon is a long strip, less than a cell across.
fn is_thin(corners: &[Point]) -> bool {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let twice_area: f64 = sides().map(|(a, b)| a.0 * b.1 - b.0 * a.1).sum();
    let length: f64 = sides().map(|(a, b)| (b.0 - a.0).hypot(b.1 - a.1)).sum();
    // The strip's width is the smaller root of w² - (length / 2) w + area.
    let half = length / 4.0;
    length > 6.0
        && half - (half * half - twice_area.abs() / 2.0).max(0.0).sqrt() < 0.99
        && half * half > twice_area.abs()
}

fn bounds(points: &[Point]) -> Result<(Point, Point), Error> {
    if points.is_empty() || !points.iter().all(|(x, y)| x.abs() < FARTHEST && y.abs() < FARTHEST) {
        return Err(Error::limit(format!(
            "an object has no points, or lies past the limit of {FARTHEST} cells"
        )));
    }
    Ok(points.iter().fold((points[0], points[0]), |(low, high), &(x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    }))
}
