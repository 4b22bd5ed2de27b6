//! What the player's box meets at each place of the lattice, tested against one shape after another.

use std::cell::OnceCell;

use crate::grid::Pos;
use crate::level::side::{SideView, Trapezoid};
use crate::level::{ConditionId, Ground, Level};

/// The middle of the feet, in eighths of a cell across and sixteenths down.
pub(super) type Feet = (i32, i32);

/// Shapes that overlap by less only touch.
const SLACK: f64 = 1.0 / 512.0;

/// All that does not depend on the state of the doors.
#[derive(Default)]
pub(super) struct Place {
    pub(super) is_solid: bool,
    pub(super) is_off_the_side: bool,
    pub(super) is_deadly: bool,
    pub(super) is_on_solid: bool,
    pub(super) is_on_steep_solid: bool,
    pub(super) is_on_platform: bool,
    pub(super) is_on_drop_platform: bool,
    pub(super) grips: bool,
    /// The height of the highest.
    pub(super) spring: Option<f64>,
    pub(super) doors_overlapped: Vec<usize>,
    pub(super) doors_touched: Vec<usize>,
    pub(super) items: Vec<usize>,
    pub(super) checkpoint: Option<Pos>,
    pub(super) portals: Vec<Portal>,
}

/// One direction of a portal.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    pub(super) from: Pos,
    pub(super) to: Pos,
    pub(super) is_forced: bool,
    pub(super) need: Option<ConditionId>,
}

pub(super) struct Places<'a> {
    level: &'a Level,
    side: &'a SideView,
    items: Vec<Vec<Trapezoid>>,
    doors: Vec<Trapezoid>,
    portals: Vec<Portal>,
    /// A row above every shape, which stands for all higher ones.
    sky: i32,
    known: Vec<OnceCell<Box<Place>>>,
}

impl<'a> Places<'a> {
    pub(super) fn new(level: &'a Level, side: &'a SideView) -> Self {
        let items = Vec::from_iter(level.items.iter().map(|it| level.outline(&it.cells)));
        let doors = level.doors.iter().map(|it| Trapezoid::around(&level.outline(&it.cells)));
        let doors = Vec::from_iter(doors);
        let mut highest = 0.0_f64;
        for shape in side.outlines.iter().flat_map(|it| &it.trapezoids) {
            highest = highest.min(shape.top[0]).min(shape.top[1]);
        }
        for shape in &side.shapes {
            let path = if let Ground::Lift(path) = &shape.ground { &path[..] } else { &[] };
            let rise = path.iter().map(|&(_, dy)| dy).fold(0.0, f64::min);
            highest = highest.min(shape.trapezoid.top[0].min(shape.trapezoid.top[1]) + rise);
        }
        let sky = (highest as i32 - 2) * 16;
        let (portals, known) = Default::default();
        let mut places = Self { level, side, items, doors, portals, sky, known };
        for it in &level.portals {
            let (a, b) = (it.from.pos(), it.to.pos());
            for (from, to) in [(a, b), (b, a)].into_iter().take(if it.is_one_way { 1 } else { 2 }) {
                if places.put_in(to).is_some() {
                    places.portals.push(Portal {
                        from,
                        to,
                        is_forced: it.is_forced,
                        need: it.need,
                    });
                }
            }
        }
        let count = places.index((level.width() as i32 * 8 + 1, i32::MAX)) + 1;
        places.known.resize_with(count, OnceCell::new);
        places
    }

    pub(super) fn at(&self, feet: Feet) -> &Place {
        self.known[self.index(feet)].get_or_init(|| Box::new(self.look_at(feet)))
    }

    fn index(&self, (x, y): Feet) -> usize {
        let lowest = self.level.height() as i32 * 16 + 2;
        (y.clamp(self.sky, lowest) - self.sky) as usize * (self.level.width() * 8 + 3)
            + (x + 1) as usize
    }

    /// Where a player is who is put in this cell, if it has room.
    pub(super) fn put_in(&self, cell: Pos) -> Option<Feet> {
        let (x, top) = (cell.x as i32 * 8 + 4, cell.y as i32 * 16);
        (top + 1..=top + 16).rev().map(|y| (x, y)).find(|&feet| {
            let place = self.look_at(feet);
            let is_in_door =
                place.doors_overlapped.iter().any(|&it| self.level.doors[it].is_shut());
            !place.is_solid && !place.is_off_the_side && !is_in_door
        })
    }

    fn look_at(&self, (x, y): Feet) -> Place {
        let (level, (width, height)) = (self.level, self.side.player.size);
        let (middle, bottom) = (f64::from(x) / 8.0, f64::from(y) / 16.0);
        let (left, right) = (middle - width / 2.0, middle + width / 2.0);
        let body = Body { left, right, top: bottom - height, bottom };
        let mut place = Place {
            is_off_the_side: left < -SLACK || right > level.width() as f64 + SLACK,
            is_deadly: bottom > level.height() as f64,
            ..Place::default()
        };
        for row in body.top as usize..level.height().min(bottom as usize + 2) {
            for column in left as usize..level.width().min(right as usize + 1) {
                let (at, cell) = (Pos::new(column, row), Trapezoid::of_cell(Pos::new(column, row)));
                if level.is_hazard(at) {
                    place.is_deadly |= body.overlaps(&cell);
                } else if !level.is_floor(at) {
                    place.is_solid |= body.overlaps(&cell);
                    place.is_on_solid |= body.is_on(&cell);
                }
            }
        }
        let (mut is_in_ladder, mut is_on_ladder) = (false, false);
        for shape in &self.side.shapes {
            let (is_in, is_on) = (body.overlaps(&shape.trapezoid), body.is_on(&shape.trapezoid));
            let holds = is_on && !body.slips_on(&shape.trapezoid);
            match &shape.ground {
                Ground::Solid => {
                    place.is_solid |= is_in;
                    place.is_on_solid |= holds;
                    place.is_on_steep_solid |= is_on && !holds;
                }
                Ground::Platform => place.is_on_platform |= holds,
                Ground::DropPlatform => place.is_on_drop_platform |= holds,
                Ground::Ladder => {
                    is_in_ladder |= is_in;
                    is_on_ladder |= holds;
                }
                Ground::Hazard => place.is_deadly |= is_in,
                &Ground::Spring(height) if is_in => {
                    place.spring = Some(place.spring.map_or(height, |it| it.max(height)));
                }
                Ground::Spring(_) => {}
                Ground::Lift(path) => place.grips |= body.can_ride(&shape.trapezoid, path),
            }
        }
        place.grips |= is_in_ladder || is_on_ladder;
        place.is_on_drop_platform |= is_on_ladder && !is_in_ladder;
        for (number, door) in self.doors.iter().enumerate() {
            if body.overlaps(door) {
                place.doors_overlapped.push(number);
            }
            if body.grown(1.0 / 8.0, 3.0 / 16.0).overlaps(door) {
                place.doors_touched.push(number);
            }
        }
        let touches = |shapes: &[Trapezoid]| shapes.iter().any(|it| body.overlaps(it));
        place.items.extend((0..self.items.len()).filter(|&it| touches(&self.items[it])));
        let checkpoint =
            self.side.checkpoints.iter().rfind(|it| touches(&level.outline(&it.cells)));
        place.checkpoint = checkpoint.map(|it| it.at.pos());
        place
            .portals
            .extend(self.portals.iter().filter(|it| touches(&[Trapezoid::of_cell(it.from)])));
        place
    }
}

/// The player's box, in cells.
#[derive(Clone, Copy)]
struct Body {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Body {
    fn grown(self, across: f64, down: f64) -> Self {
        let Self { left, right, top, bottom } = self;
        Self { left: left - across, right: right + across, top: top - down, bottom: bottom + down }
    }

    /// Both are convex, so they overlap unless the line of some edge parts them.
    fn overlaps(self, shape: &Trapezoid) -> bool {
        if self.right - shape.left <= SLACK || shape.right - self.left <= SLACK {
            return false;
        }
        let width = (shape.right - shape.left).max(f64::MIN_POSITIVE);
        let shares = [self.left, self.right].map(|x| ((x - shape.left) / width).clamp(0.0, 1.0));
        let ends = |[first, last]: [f64; 2]| shares.map(|share| first + share * (last - first));
        ends(shape.top).iter().any(|top| self.bottom - top > SLACK)
            && ends(shape.bottom).iter().any(|bottom| bottom - self.top > SLACK)
    }

    fn is_on(self, shape: &Trapezoid) -> bool {
        let lower = Self { top: self.top + 1.0 / 16.0, bottom: self.bottom + 1.0 / 16.0, ..self };
        !self.overlaps(shape) && lower.overlaps(shape)
    }

    fn slips_on(self, shape: &Trapezoid) -> bool {
        let peak = if shape.top[0] < shape.top[1] { shape.left } else { shape.right };
        let is_over_peak = peak - self.left > SLACK && self.right - peak > SLACK;
        (shape.top[0] - shape.top[1]).abs() - (shape.right - shape.left) > SLACK && !is_over_peak
    }

    /// Whether the lift's top is under the feet anywhere on its path.
    fn can_ride(self, lift: &Trapezoid, path: &[(f64, f64)]) -> bool {
        let (across, down) = (self.right - lift.left - SLACK, self.bottom - lift.top[0] - SLACK);
        let mut from = (0.0, 0.0);
        [(0.0, 0.0)].iter().chain(path).any(|&to| {
            let start = std::mem::replace(&mut from, to);
            let (x_first, x_last) =
                times_within(start.0, to.0, self.left - lift.right + SLACK, across);
            let (y_first, y_last) = times_within(start.1, to.1, down, down + 1.0 / 16.0);
            x_first.max(y_first).max(0.0) < x_last.min(y_last).min(1.0)
        })
    }
}

/// When a number that goes from `from` at time 0 to `to` at time 1 lies between `least` and `most`.
fn times_within(from: f64, to: f64, least: f64, most: f64) -> (f64, f64) {
    if from == to {
        return if (least..most).contains(&from) { (0.0, 1.0) } else { (1.0, 0.0) };
    }
    let (a, b) = ((least - from) / (to - from), (most - from) / (to - from));
    (a.min(b), a.max(b))
}
