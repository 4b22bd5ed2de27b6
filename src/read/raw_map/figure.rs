//! A thing's true shape. Only a level that is seen from the side has use for it.

use super::shapes::Point;

/// Editors round their numbers by less than this many cells.
const ROUNDING: f64 = 1e-3;

#[derive(Clone, Default)]
pub(in crate::read) struct Figure {
    pub(in crate::read) polygons: Vec<Polygon>,
    /// Whether each of the thing's cells has them, from its own corner. If not, they are placed like its cells.
    pub(in crate::read) is_per_cell: bool,
}

#[derive(Clone)]
pub(in crate::read) struct Polygon {
    /// Two make a line.
    pub(in crate::read) corners: Vec<Point>,
    pub(in crate::read) is_one_way: bool,
}

impl Figure {
    /// Adds an area, or the segments of a line. A point adds nothing.
    pub(in crate::read) fn add(&mut self, points: &[Point], is_line: bool, is_one_way: bool) {
        for corners in points.windows(if is_line { 2 } else { points.len().max(2) }) {
            if corners.iter().any(|&corner| corner != corners[0]) {
                self.polygons.push(Polygon { corners: corners.into(), is_one_way });
            }
        }
    }

    /// `None` if the thing's cells say as much.
    pub(in crate::read) fn finish(self) -> Option<Box<Self>> {
        let is_plain = match &self.polygons[..] {
            [] => true,
            [only] => self.is_per_cell && only.whole_cells() == Some([0, 0, 1, 1]),
            _ => false,
        };
        (!is_plain).then(|| Box::new(self))
    }

    /// Cuts off what lies left or right of these two `x`, by Sutherland and Hodgman's method.
    pub(in crate::read) fn clip(&mut self, left: f64, right: f64) {
        for (edge, sign) in [(left, 1.0), (right, -1.0)] {
            for polygon in &mut self.polygons {
                let (corners, mut kept) = (&polygon.corners, Vec::new());
                let is_inside = |&(x, _): &Point| (x - edge) * sign >= 0.0;
                for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    if is_inside(a) {
                        kept.push(*a);
                    }
                    if is_inside(a) != is_inside(b) {
                        kept.push((edge, a.1 + (b.1 - a.1) * (edge - a.0) / (b.0 - a.0)));
                    }
                }
                polygon.corners = kept;
            }
        }
        self.polygons.retain(|it| it.corners.len() > 1);
    }

    /// The left, the top, the right and the bottom.
    pub(in crate::read) fn bounds(&self) -> [f64; 4] {
        bounds(self.polygons.iter().flat_map(|it| &it.corners))
    }
}

impl Polygon {
    pub(in crate::read) fn moved(&self, (dx, dy): (i32, i32)) -> Self {
        let moved = |&(x, y): &Point| (x + f64::from(dx), y + f64::from(dy));
        Self { corners: self.corners.iter().map(moved).collect(), ..*self }
    }

    /// Its bounds, if it is a block that fills them and they lie on the grid.
    pub(in crate::read) fn whole_cells(&self) -> Option<[i32; 4]> {
        let sides @ [left, top, right, bottom] = bounds(self.corners.iter());
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let area: f64 = edges.map(|(a, b)| (a.0 - b.0) * (a.1 + b.1 - 2.0 * top) / 2.0).sum();
        let is_full = area.abs() > 0.5 && (right - left) * (bottom - top) - area.abs() < ROUNDING;
        let is_on_grid = sides.iter().all(|side| (side - side.round()).abs() < ROUNDING);
        (is_full && is_on_grid && !self.is_one_way).then(|| sides.map(|side| side.round() as i32))
    }
}

fn bounds<'a>(corners: impl Iterator<Item = &'a Point>) -> [f64; 4] {
    corners.fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], |[left, top, right, bottom], &(x, y)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}
