//! The builder's calls for a level that is seen from the side.

use std::sync::Arc;

use hashbrown::HashSet;

use crate::grid::{Fault, MapError, Plan, Pos};
use crate::level::side::{
    Checkpoint, Ground, MOST_CELLS, Outline, Player, Point, Shape, SideView, TOLERANCE, Trapezoid,
    expect_near, expect_within,
};
use crate::level::{Cell, Level, Start};

use super::Builder;

/// Cutting a polygon up takes the square of its corners.
const MOST_CORNERS: f64 = 4096.0;

/// The parts of a [`SideView`], which may be given before its player.
#[derive(Clone, Debug, Default)]
pub(super) struct SideParts {
    player: Option<Player>,
    shapes: Vec<Shape>,
    checkpoints: Vec<Checkpoint>,
    outlines: Vec<Outline>,
}

impl Builder {
    /// Makes the level one that is seen from the side, with this player. It needs a start.
    pub fn side_view(&mut self, player: Player) -> &mut Self {
        self.side.player = Some(player);
        self
    }

    /// Fills these cells with ground. Together they are one lift, if that is what it is.
    pub fn ground(&mut self, ground: &Ground, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        let mut trapezoids = Vec::new();
        for at in cells {
            if self.cell(at).is_some() {
                trapezoids.push(Trapezoid::of_cell(at));
            }
        }
        self.add_shapes(ground, trapezoids)
    }

    /// Fills a polygon with ground. Its corners are in cells, from the map's top left. Two corners make a line.
    pub fn polygon(&mut self, ground: &Ground, corners: &[(f64, f64)]) -> &mut Self {
        let trapezoids = self.cut_up(corners);
        self.add_shapes(ground, trapezoids)
    }

    /// Adds a checkpoint. Once it is touched, death returns the player to the last of its cells that is floor.
    pub fn checkpoint(&mut self, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        if let Some((first, cells)) = self.cover(cells) {
            let floor = self.level.cells(&cells).filter(|&at| self.level.is_floor(at));
            let at = floor.last().map_or(first, Cell::new);
            self.side.checkpoints.push(Checkpoint { at, cells });
        }
        self
    }

    /// The items, doors and checkpoints that `add` adds have the shape of these polygons, and not of their cells.
    pub(crate) fn with_outline<T>(
        &mut self,
        polygons: &[Vec<(f64, f64)>],
        add: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.level.cells.len() as u32;
        let added = add(self);
        let trapezoids: Vec<_> = polygons.iter().flat_map(|it| self.cut_up(it)).collect();
        let cells = first..self.level.cells.len() as u32;
        if !trapezoids.is_empty() && !cells.is_empty() {
            self.side.outlines.push(Outline { cells, trapezoids });
        }
        added
    }

    fn cut_up(&mut self, corners: &[(f64, f64)]) -> Vec<Trapezoid> {
        let count =
            expect_within("a shape's number of corners", corners.len() as f64, 2.0, MOST_CORNERS);
        match count.and_then(|()| expect_near(corners)) {
            Ok(()) => Trapezoid::of_polygon(corners),
            Err(error) => {
                self.error.get_or_insert(error);
                Vec::new()
            }
        }
    }

    fn add_shapes(&mut self, ground: &Ground, mut trapezoids: Vec<Trapezoid>) -> &mut Self {
        if matches!(ground, Ground::Lift(_)) && !trapezoids.is_empty() {
            trapezoids = vec![Trapezoid::around(&trapezoids)];
        }
        for trapezoid in trapezoids {
            self.side.shapes.push(Shape { ground: ground.clone(), trapezoid });
        }
        self
    }
}

/// The walls between cells, and those along the top and the bottom, as lines.
fn fence_lines(plan: &Plan) -> Vec<Trapezoid> {
    let Some(fences) = &plan.fences else { return Vec::new() };
    let (gates, mut lines): (HashSet<_>, _) = (fences.gates.iter().copied().collect(), Vec::new());
    for at in plan.size.positions() {
        let (x, y) = (at.x as f64, at.y as f64);
        let is_shut = |inward| plan.is_floor(at) && !gates.contains(&(at, inward));
        if at.x > 0 && plan.is_fenced(at, at.after((-1, 0))) {
            lines.push(Trapezoid::rectangle(x, y, x, y + 1.0));
        }
        if at.y == 0 && is_shut((0, 1)) || at.y > 0 && plan.is_fenced(at, at.after((0, -1))) {
            lines.push(Trapezoid::rectangle(x, y, x + 1.0, y));
        }
        if at.y + 1 == plan.size.height && is_shut((0, -1)) {
            lines.push(Trapezoid::rectangle(x, y + 1.0, x + 1.0, y + 1.0));
        }
    }
    lines
}

impl SideParts {
    /// Gives them to a level that is otherwise finished.
    pub(super) fn finish(self, level: &mut Level) -> Result<(), MapError> {
        let Self { player, mut shapes, checkpoints, outlines } = self;
        let Some(player) = player else {
            let is_unused = shapes.is_empty() && checkpoints.is_empty();
            return if is_unused { Ok(()) } else { Err(MapError(Fault::NoPlayer)) };
        };
        player.validate()?;
        let cells = level.plan.size.cells() as f64;
        expect_within("the number of cells, seen from the side,", cells, 1.0, MOST_CELLS as f64)?;
        let mut springs = hashbrown::HashSet::new();
        for shape in &shapes {
            if let Ground::Spring(height) = shape.ground {
                springs.insert(height.to_bits());
                expect_within("the number of springs' heights", springs.len() as f64, 1.0, 256.0)?;
            }
            shape.ground.validate()?;
        }
        if level.plan.fences.is_some() {
            let lines = fence_lines(&level.plan).into_iter();
            shapes.extend(lines.map(|trapezoid| Shape { ground: Ground::Solid, trapezoid }));
            Arc::make_mut(&mut level.plan).fences = None;
        }
        level.side = Some(Arc::new(SideView { player, shapes, checkpoints, outlines }));
        let Start::At(at) = level.start else { return Err(MapError(Fault::NoStart)) };
        if level.feet_at_the_start().is_none() {
            let (width, height) = player.size;
            return Err(MapError(Fault::NoRoom { at, width, height }));
        }
        Ok(())
    }
}

impl Level {
    /// Seen from the side, the lowest place in the start's cell that has room for the player.
    pub(crate) fn feet_at_the_start(&self) -> Option<Point> {
        let (Some(side), Start::At(at)) = (&self.side, self.start) else { return None };
        Point::all_in(at).find(|&feet| has_room(self, side, feet))
    }
}

/// Whether the player's box is clear of walls, solid shapes, shut doors and the map's sides.
fn has_room(level: &Level, side: &SideView, feet: Point) -> bool {
    let ((x, y), (width, height)) = (feet.in_cells(), side.player.size);
    let (left, right) = (x - width / 2.0, x + width / 2.0);
    let mut solids = Vec::new();
    for row in (y - height).max(0.0) as usize..=(y as usize).min(level.height() - 1) {
        for column in left.max(0.0) as usize..=(right as usize).min(level.width() - 1) {
            let at = Pos::new(column, row);
            if !level.is_floor(at) && !level.is_hazard(at) {
                solids.push(Trapezoid::of_cell(at));
            }
        }
    }
    solids
        .extend(side.shapes.iter().filter(|it| it.ground == Ground::Solid).map(|it| it.trapezoid));
    for door in level.doors.iter().filter(|door| door.is_shut()) {
        solids.push(Trapezoid::around(&level.outline(&door.cells)));
    }
    let overlaps = |solid: &Trapezoid| {
        let extent = solid.extent_between(left, right);
        extent.is_some_and(|(top, bottom)| top + TOLERANCE < y && y - height < bottom - TOLERANCE)
    };
    -TOLERANCE <= left && right <= level.width() as f64 + TOLERANCE && !solids.iter().any(overlaps)
}
