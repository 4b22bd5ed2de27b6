//! What a level has only when it is seen from the side: ground that is finer than its cells, and outlines.

use crate::grid::{BitGrid, Pos, Size};
use crate::level::Ground;
use crate::read::assemble::game_object::GameObject;
use crate::read::legend::Role;
use crate::read::raw_map::Thing;
use crate::read::raw_map::figure::Polygon;
use crate::read::raw_map::footprint::Footprint;
use crate::read::raw_map::shapes::Point;

use super::Assembly;

/// Editors let a body sink this many cells into the ground that it stands on.
const SUNK: f64 = 0.125;

/// The polygons of all the thing's figures, from the map's top left.
fn polygons(thing: &Thing, origin: (i32, i32)) -> Vec<Polygon> {
    let Some(figure) = &thing.figure else { return Vec::new() };
    let mut shifts = vec![(-origin.0, -origin.1)];
    if figure.is_per_cell {
        shifts.clear();
        thing
            .footprint
            .for_each(origin, |cells| shifts.push((cells[0].x as i32, cells[0].y as i32)));
    }
    shifts.iter().flat_map(|&shift| figure.polygons.iter().map(move |it| it.moved(shift))).collect()
}

/// Takes out of `floor` the cells that the thing's figure fills whole.
pub(super) fn fill_whole_cells(thing: &Thing, origin: (i32, i32), floor: &mut BitGrid, size: Size) {
    for polygon in polygons(thing, origin) {
        let Some([left, top, right, bottom]) = polygon.whole_cells() else { continue };
        for y in top.max(0)..bottom.min(size.height as i32) {
            for x in left.max(0)..right.min(size.width as i32) {
                floor.set(Pos::new(x as usize, y as usize), false);
            }
        }
    }
}

/// The cell that the feet of a player with the thing's shape are in. It may be off the map.
pub(super) fn feet(thing: &Thing, origin: (i32, i32)) -> Option<Pos> {
    let [left, _, right, bottom] = thing.figure.as_ref().filter(|it| !it.is_per_cell)?.bounds();
    let (x, y) = (left.midpoint(right) - f64::from(origin.0), bottom - SUNK - f64::from(origin.1));
    Some(Pos::new(x as usize, y as usize))
}

impl Assembly<'_> {
    /// The shape of the one of the object's things that has these cells. It is empty if they are its shape.
    pub(super) fn outline(&self, object: GameObject<'_>, cells: &[Pos]) -> Vec<Vec<Point>> {
        let (true, Some(figure)) = (self.is_from_side, &object.thing.figure) else {
            return Vec::new();
        };
        let shift = match object.thing.footprint {
            _ if figure.is_per_cell => (cells[0].x as i32, cells[0].y as i32),
            Footprint::Shapes(_) => (-self.origin.0, -self.origin.1),
            // The figure of tiles that lie off the grid is that of them all.
            _ => return Vec::new(),
        };
        figure.polygons.iter().map(|it| it.moved(shift).corners).collect()
    }

    /// Adds all ground but the walls and hazards that fill their cells, which are on the plan.
    pub(super) fn add_ground(&mut self) {
        for object in self.objects {
            let Some(behaviour) = object.behaviour else { continue };
            let ground = match (behaviour.role, &behaviour.ground) {
                (_, Some(ground)) => ground,
                (Role::Wall, _) if behaviour.sides.is_none() => &Ground::Solid,
                (Role::Hazard, _) => &Ground::Hazard,
                _ => continue,
            };
            let is_on_plan = behaviour.ground.is_none();
            let polygons = polygons(object.thing, self.origin);
            // A ladder's one-way shape is only its top.
            let has_top = *ground == Ground::Ladder && polygons.iter().any(|it| it.is_one_way);
            if !is_on_plan && (polygons.is_empty() || has_top) {
                object.thing.footprint.for_each(self.origin, |cells| {
                    self.level.ground(ground, cells.iter().copied());
                });
                continue;
            }
            for polygon in polygons {
                if polygon.is_one_way && *ground == Ground::Solid {
                    self.level.polygon(&Ground::Platform, &polygon.corners);
                } else if !is_on_plan || polygon.whole_cells().is_none() {
                    self.level.polygon(ground, &polygon.corners);
                }
            }
        }
    }
}
