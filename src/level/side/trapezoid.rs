//! Every shape is cut into trapezoids with upright sides, since a box meets those in a simple way.

use crate::grid::{Pos, Size};

/// Shapes that overlap by less than this many cells only touch. Editors round their numbers.
pub(crate) const TOLERANCE: f64 = 1.0 / 512.0;

/// It may have no width or no height, and is then a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trapezoid {
    pub(crate) left: f64,
    pub(crate) right: f64,
    /// The `y` of its upper edge at its left and at its right.
    pub(crate) top: [f64; 2],
    pub(crate) bottom: [f64; 2],
}

impl Trapezoid {
    pub(crate) fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { left, right, top: [top; 2], bottom: [bottom; 2] }
    }

    pub(crate) fn of_cell(at: Pos) -> Self {
        let (x, y) = (at.x as f64, at.y as f64);
        Self::rectangle(x, y, x + 1.0, y + 1.0)
    }

    /// The rectangle around these, of which there must be one.
    pub(crate) fn around(all: &[Self]) -> Self {
        let (mut left, mut top, mut right, mut bottom) = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
        for it in all {
            (left, right) = (left.min(it.left), right.max(it.right));
            top = top.min(it.top[0]).min(it.top[1]);
            bottom = bottom.max(it.bottom[0]).max(it.bottom[1]);
        }
        Self::rectangle(left, top, right, bottom)
    }

    /// The parts of a polygon, cut at the `x` of each corner. Two corners make a line.
    pub(crate) fn of_polygon(corners: &[(f64, f64)]) -> Vec<Self> {
        let mut cuts: Vec<f64> = corners.iter().map(|&(x, _)| x).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        if let [x] = cuts[..] {
            let points: Vec<Self> =
                corners.iter().map(|&(_, y)| Self::rectangle(x, y, x, y)).collect();
            return vec![Self::around(&points)];
        }
        let mut parts = Vec::new();
        for pair in cuts.windows(2) {
            let (left, right) = (pair[0], pair[1]);
            let mut edges = Vec::new();
            for (&(x0, y0), &(x1, y1)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if x0.min(x1) <= left && right <= x0.max(x1) {
                    edges.push([left, right].map(|x| y0 + (y1 - y0) * (x - x0) / (x1 - x0)));
                }
            }
            edges.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
            for &[top, bottom] in edges.as_chunks().0 {
                parts.push(Self { left, right, top, bottom });
            }
        }
        parts
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.top[0] == self.top[1] && self.bottom[0] == self.bottom[1]
    }

    /// Its highest and its lowest `y` between these two `x`, if it reaches in between them.
    pub(crate) fn extent_between(&self, left: f64, right: f64) -> Option<(f64, f64)> {
        if right <= self.left + TOLERANCE || self.right - TOLERANCE <= left {
            return None;
        }
        let along = |edge: [f64; 2], x: f64| match x {
            x if x <= self.left => edge[0],
            x if x >= self.right => edge[1],
            x => edge[0] + (edge[1] - edge[0]) * (x - self.left) / (self.right - self.left),
        };
        let top = along(self.top, left).min(along(self.top, right));
        Some((top, along(self.bottom, left).max(along(self.bottom, right))))
    }

    /// The cells of a map of this size that it has a part of. A line counts for the cell to its right, or below it.
    pub(crate) fn cells(self, size: Size) -> impl Iterator<Item = Pos> {
        let between = |from: f64, to: f64, all: usize| {
            let first = (from + TOLERANCE).floor();
            first as usize..((to - TOLERANCE).ceil().max(first + 1.0) as usize).min(all)
        };
        between(self.left, self.right, size.width).flat_map(move |x| {
            let extent = self.extent_between(x as f64, x as f64 + 1.0);
            let (top, bottom) = extent.unwrap_or((self.top[0], self.bottom[0]));
            between(top, bottom, size.height).map(move |y| Pos::new(x, y))
        })
    }

    /// Whether a box between these two `x` would rest on an edge of more than 45°, and not on the corner above it.
    pub(crate) fn is_steep_between(&self, left: f64, right: f64) -> bool {
        let rise = self.top[0] - self.top[1];
        let peak = if rise > 0.0 { self.right } else { self.left };
        rise.abs() > self.right - self.left + TOLERANCE
            && !(left + TOLERANCE < peak && peak < right - TOLERANCE)
    }
}

#[cfg(test)]
#[test]
fn a_polygon_with_a_notch_keeps_its_area() {
    let notched = [(0.0, 0.0), (3.0, 0.0), (1.0, 1.0), (3.0, 2.0), (0.0, 2.0)];
    let area = |it: &Trapezoid| {
        (it.right - it.left) * (it.bottom[0] - it.top[0] + it.bottom[1] - it.top[1]) / 2.0
    };
    let parts = Trapezoid::of_polygon(&notched);
    assert_eq!((parts.len(), parts.iter().map(area).sum::<f64>()), (3, 4.0));
    let upright = Trapezoid::of_polygon(&[(1.0, 4.0), (1.0, 2.0)]);
    assert_eq!(upright, [Trapezoid::rectangle(1.0, 2.0, 1.0, 4.0)]);
}
