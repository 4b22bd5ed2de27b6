//! The configuration space: for each place of the lattice, what a player there overlaps and stands on.
//!
//! Every shape is widened by the player's box once, so that the player is a point. Solid ground is kept
//! as rows of bits. All else is sparse, and is kept as spans that a third row of bits points to.

use std::ops::RangeInclusive;

use crate::grid::{Pos, Size};
use crate::level::Level;
use crate::level::side::{COLUMNS, Ground, Player, Point, ROWS, SideView, TOLERANCE, Trapezoid};
use crate::search::meter::{Exhausted, Meter};

/// The number of a door, a pickup, a checkpoint, a toggle or a portal.
pub(super) type ThingId = u32;

/// What a place may be beside solid. They are met in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// The player touches this door.
    Near(ThingId),
    Hazard,
    /// They touch this pickup or checkpoint.
    Touch(ThingId),
    /// They touch this forced portal.
    Forced(ThingId),
    /// They touch this toggle, or this portal that is taken by choice.
    Usable(ThingId),
    /// They touch a spring with the height of this number.
    Spring(u16),
    Inside(ThingId),
    OnTop(ThingId),
    OnDropPlatform,
    Ladder,
    OnLadder,
    OnLift,
    /// The place is solid because it is past the side of a map.
    Rim,
}

/// What leaves a player no room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    Ground,
    Door,
}

/// The same 64 columns in several rows.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) mark: Mark,
    pub(super) first_row: i32,
    last_row: i32,
    pub(super) bits: u64,
}

/// 64 places side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) solid: u64,
    /// By solid ground, or by a platform that cannot be dropped through.
    pub(super) held: u64,
    pub(super) marked: u64,
}

/// The places from which the player overlaps a part of a shape.
struct Overlap {
    columns: RangeInclusive<i32>,
    /// The row in which they stand on it, and so do not overlap it yet.
    top: i32,
    bottom: i32,
    is_steep: bool,
}

#[derive(Clone)]
pub(super) struct Space {
    size: (f64, f64),
    /// The first row. All above it are the same.
    top: i32,
    height: usize,
    last_column: i32,
    /// By word of 64 columns and then by row, so that a fall reads on in memory.
    rows: Vec<Row>,
    /// Likewise, for each cell's height.
    spans: Vec<Vec<Span>>,
    /// The heights of the springs, in falling order, so that the highest of those touched throws the player.
    pub(super) springs: Vec<f64>,
}

impl Space {
    /// Has the ground, and no things yet.
    pub(super) fn new(
        level: &Level,
        side: &SideView,
        player: &Player,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let mut highest: f64 = 0.0;
        for shape in &side.shapes {
            let path = if let Ground::Lift(path) = &shape.ground { &path[..] } else { &[] };
            let rise = path.iter().fold(0.0, |rise, &(_, y)| y.min(rise));
            highest = highest.min(shape.trapezoid.top[0].min(shape.trapezoid.top[1]) + rise);
        }
        for trapezoid in side.outlines.iter().flat_map(|it| &it.trapezoids) {
            highest = highest.min(trapezoid.top[0].min(trapezoid.top[1]));
        }
        let top = (highest.floor() as i32 - 1) * ROWS;
        let height = ((level.height() as i32 + 1) * ROWS - top) as usize;
        let last_column = level.width() as i32 * COLUMNS;
        let rows = height.saturating_mul(last_column as usize / 64 + 1);
        meter.reserve(rows.saturating_mul(size_of::<Row>() + 2))?;
        let mut space = Self {
            size: player.size,
            top,
            height,
            last_column,
            rows: vec![Row::default(); rows],
            spans: vec![Vec::new(); rows / ROWS as usize],
            springs: Vec::new(),
        };
        space.add_cells(level, meter)?;
        space.add_shapes(side, meter)?;
        Ok(space)
    }

    #[inline]
    pub(super) fn row(&self, y: i32, word: u32) -> Row {
        self.rows[self.index(y, word)]
    }

    /// Those that have this row, in the order of their marks.
    #[inline]
    pub(super) fn spans(&self, y: i32, word: u32) -> impl Iterator<Item = &Span> {
        let (nearby, y) = (&self.spans[self.index(y, word) / ROWS as usize], y.max(self.top));
        nearby.iter().filter(move |span| span.first_row <= y && y <= span.last_row)
    }

    /// The places of a row that have such a mark.
    #[inline]
    pub(super) fn zone(&self, y: i32, word: u32, is_meant: impl Fn(Mark) -> bool) -> u64 {
        if self.row(y, word).marked == 0 {
            return 0;
        }
        self.spans(y, word).filter(|span| is_meant(span.mark)).fold(0, |all, span| all | span.bits)
    }

    /// Whether a place, which may be off the map, is clear of solid ground.
    pub(super) fn has_room(&self, Point { x, y }: Point) -> bool {
        (0..=self.last_column).contains(&x)
            && self.row(y.min(self.last_row()), x as u32 / 64).solid >> (x % 64) & 1 == 0
    }

    /// Where a player who is put in this cell is. They must fit there with every door shut.
    pub(super) fn place(&self, level: &Level, cell: Pos) -> Result<Point, Obstacle> {
        if !level.areas.is_empty() && level.area_at(cell).is_none() {
            return Err(Obstacle::Ground);
        }
        self.first_with_room(Point::all_in(cell))
    }

    /// The same, off the cell's middle if need be.
    pub(super) fn place_anywhere(&self, cell: Pos) -> Result<Point, Obstacle> {
        let beside = |dx| Point::all_in(cell).map(move |it| Point { x: it.x + dx, ..it });
        self.first_with_room([0, -1, 1, -2, 2, -3, 3, -4].into_iter().flat_map(beside))
    }

    fn first_with_room(&self, points: impl Iterator<Item = Point>) -> Result<Point, Obstacle> {
        let mut obstacle = Obstacle::Ground;
        for point @ Point { x, y } in points.filter(|&it| self.has_room(it)) {
            if self.zone(y, x as u32 / 64, |mark| matches!(mark, Mark::Inside(_))) >> (x % 64) & 1
                == 0
            {
                return Ok(point);
            }
            obstacle = Obstacle::Door;
        }
        Err(obstacle)
    }

    /// Marks the places in which the player's feet are in this cell.
    pub(super) fn mark_feet(&mut self, cell: Pos, mark: Mark) {
        let (x, y) = (cell.x as i32 * COLUMNS, cell.y as i32 * ROWS);
        self.add_span(&(x..=x + COLUMNS - 1), y + 1..=y + ROWS, mark);
    }

    /// Whether a player could land on the door or bump their head on it, where this is one of its rectangles.
    pub(super) fn stands_free(&self, door: ThingId, rectangle: &Trapezoid) -> bool {
        let is_reached = |columns: &RangeInclusive<i32>, inner: i32, outer: i32| {
            self.words(columns).any(|(word, bits)| {
                let solid = self.row(inner, word).solid | self.row(outer, word).solid;
                bits & !solid & !self.zone(outer, word, |mark| mark == Mark::Inside(door)) != 0
            })
        };
        let last_row = self.last_row() - 1;
        self.overlaps(rectangle).iter().any(|it| {
            let (top, bottom) = (it.top.min(last_row), it.bottom.min(last_row));
            is_reached(&it.columns, top + 1, top) || is_reached(&it.columns, bottom, bottom + 1)
        })
    }

    /// Marks the places from which the player overlaps the shape.
    pub(super) fn mark(&mut self, shape: &Trapezoid, mark: Mark) {
        for it in self.overlaps(shape) {
            self.add_span(&it.columns, it.top + 1..=it.bottom, mark);
        }
    }

    /// A door is touched from as far as it can bear on a move: a step to the side, and one up or down a slope.
    pub(super) fn add_door(&mut self, rectangle: &Trapezoid, door: ThingId) {
        for it in self.overlaps(rectangle) {
            let near = it.columns.start() - 1..=it.columns.end() + 1;
            self.add_span(&near, it.top - 2..=it.bottom + 3, Mark::Near(door));
            self.add_span(&it.columns, it.top + 1..=it.bottom, Mark::Inside(door));
            self.add_span(&it.columns, it.top..=it.top, Mark::OnTop(door));
        }
    }

    /// To be called when all is marked.
    pub(super) fn sort_spans(&mut self) {
        for spans in &mut self.spans {
            spans.sort_unstable_by_key(|span| span.mark);
        }
    }

    #[inline]
    fn index(&self, y: i32, word: u32) -> usize {
        word as usize * self.height + (y - self.top).max(0) as usize
    }

    fn last_row(&self) -> i32 {
        self.top + self.height as i32 - 1
    }

    fn add_cells(&mut self, level: &Level, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
        let whole = [(Pos::new(0, 0), level.plan.size)];
        let areas: Vec<(Pos, Size)> = level.areas.iter().map(|it| (it.origin, it.size)).collect();
        let maps = if areas.is_empty() { &whole[..] } else { &areas };
        for &(origin, size) in maps {
            let columns = origin.x..origin.x + size.width;
            for y in origin.y..origin.y + size.height {
                meter.tick(8 * size.width)?;
                let is_wall =
                    |x| !level.is_floor(Pos::new(x, y)) && !level.is_hazard(Pos::new(x, y));
                for run in runs(columns.clone(), is_wall) {
                    self.add_solid(&cells(run, y));
                }
                if level.hazards.is_some() {
                    for run in runs(columns.clone(), |x| level.is_hazard(Pos::new(x, y))) {
                        self.mark(&cells(run, y), Mark::Hazard);
                    }
                }
            }
            self.add_edges(level, origin, size);
        }
        Ok(())
    }

    /// Where no other map joins it, a map's sides are solid, its top is open and its bottom kills.
    fn add_edges(&mut self, level: &Level, origin: Pos, size: Size) {
        let is_void = |x: usize, y: usize| level.area_at(Pos::new(x, y)).is_none();
        let (right, bottom) = (origin.x + size.width, origin.y + size.height);
        for run in runs(origin.x..right, |x| is_void(x, bottom)) {
            let columns = run.start as i32 * COLUMNS..=run.end as i32 * COLUMNS;
            let row = bottom as i32 * ROWS;
            self.add_span(&columns, row + 1..=row + ROWS - 1, Mark::Hazard);
        }
        let sides = [(origin.x, origin.x, origin.x.wrapping_sub(1)), (right, right - 1, right)];
        for (x, inner, outer) in sides {
            // The side goes on up through the sky, as far as the next map.
            let sky = (0..origin.y).rev().take_while(|&y| is_void(inner, y)).count();
            // Maps that are joined share their sky.
            let first = origin.y - sky;
            let is_joined = (origin.y..bottom).any(|y| !is_void(outer, y));
            let shared = if is_joined {
                (first..bottom).take_while(|&y| is_void(outer, y)).count()
            } else {
                0
            };
            for run in runs(first + shared..bottom, |y| is_void(outer, y)) {
                let top = if run.start == 0 { f64::from(i16::MIN) * 8.0 } else { run.start as f64 };
                let line = Trapezoid::rectangle(x as f64, top, x as f64, run.end as f64);
                for it in self.overlaps(&line) {
                    self.paint(&it.columns, it.top + 1..=it.bottom, |row, bits| row.solid |= bits);
                }
                self.mark(&line, Mark::Rim);
            }
        }
    }

    fn add_solid(&mut self, shape: &Trapezoid) {
        for it in self.overlaps(shape) {
            self.paint(&it.columns, it.top + 1..=it.bottom, |row, bits| row.solid |= bits);
            self.paint(&it.columns, it.top..=it.top, |row, bits| row.held |= bits);
        }
    }

    fn add_shapes(&mut self, side: &SideView, meter: &mut Meter<'_>) -> Result<(), Exhausted> {
        let solids = || side.shapes.iter().filter(|shape| shape.ground == Ground::Solid);
        for shape in solids() {
            meter.tick(work(&shape.trapezoid))?;
            self.add_solid(&shape.trapezoid);
        }
        // Where a steep edge ends on the corner of the next, that corner must not hold either.
        for shape in solids() {
            for it in self.overlaps(&shape.trapezoid).iter().filter(|it| it.is_steep) {
                self.paint(&it.columns, it.top..=it.top, |row, bits| row.held &= !bits);
            }
        }
        for shape in &side.shapes {
            if let Ground::Spring(height) = shape.ground {
                self.springs.push(height);
            }
        }
        self.springs.sort_unstable_by(|a, b| b.total_cmp(a));
        self.springs.dedup();
        for shape in &side.shapes {
            let trapezoid = &shape.trapezoid;
            meter.tick(work(trapezoid))?;
            match &shape.ground {
                Ground::Solid => {}
                Ground::Platform => {
                    for it in self.overlaps(trapezoid).iter().filter(|it| !it.is_steep) {
                        self.paint(&it.columns, it.top..=it.top, |row, bits| row.held |= bits);
                    }
                }
                Ground::DropPlatform => self.mark_top(trapezoid, Mark::OnDropPlatform),
                Ground::Ladder => {
                    self.mark(trapezoid, Mark::Ladder);
                    self.mark_top(trapezoid, Mark::OnLadder);
                }
                Ground::Hazard => self.mark(trapezoid, Mark::Hazard),
                &Ground::Spring(height) => {
                    let number = self.springs.partition_point(|&it| it > height);
                    self.mark(trapezoid, Mark::Spring(number as u16));
                }
                Ground::Lift(path) => {
                    let mut from = (0.0, 0.0);
                    self.add_lift(trapezoid, from, from);
                    for &to in path {
                        meter.tick(64 * self.height)?;
                        self.add_lift(trapezoid, from, to);
                        from = to;
                    }
                }
            }
        }
        Ok(())
    }

    fn mark_top(&mut self, shape: &Trapezoid, mark: Mark) {
        for it in self.overlaps(shape).iter().filter(|it| !it.is_steep) {
            self.add_span(&it.columns, it.top..=it.top, mark);
        }
    }

    /// Marks the places on a lift's top, wherever it is between these two offsets.
    fn add_lift(&mut self, lift: &Trapezoid, from: (f64, f64), to: (f64, f64)) {
        let row_at = |dy: f64| (lift.top[0] + dy + TOLERANCE) * f64::from(ROWS);
        let (first, last) = (row_at(from.1), row_at(to.1));
        let rows = first.min(last).floor() as i32..=first.max(last).floor() as i32;
        for row in *rows.start()..=self.last_row().min(*rows.end()) {
            let shift = |edge: i32| {
                let part = ((f64::from(edge) - first) / (last - first)).clamp(0.0, 1.0);
                from.0 + part * (to.0 - from.0)
            };
            let (a, b) = if first == last { (from.0, to.0) } else { (shift(row), shift(row + 1)) };
            let columns = self.columns(lift.left + a.min(b), lift.right + a.max(b));
            self.add_span(&columns, row..=row, Mark::OnLift);
        }
    }

    /// Those in which the player is over some of what lies between these two `x`.
    fn columns(&self, left: f64, right: f64) -> RangeInclusive<i32> {
        let reach = self.size.0 / 2.0 - TOLERANCE;
        let first = ((left - reach) * f64::from(COLUMNS)).floor() as i32 + 1;
        let last = ((right + reach) * f64::from(COLUMNS)).ceil() as i32 - 1;
        first.max(0)..=last.min(self.last_column)
    }

    fn overlaps(&self, shape: &Trapezoid) -> Vec<Overlap> {
        let overlap = |columns, (top, bottom): (f64, f64), is_steep| Overlap {
            columns,
            top: ((top + TOLERANCE) * f64::from(ROWS)).floor() as i32,
            bottom: ((bottom + self.size.1 - TOLERANCE) * f64::from(ROWS)).ceil() as i32 - 1,
            is_steep,
        };
        let columns = self.columns(shape.left, shape.right);
        if shape.is_rectangle() {
            return vec![overlap(columns, (shape.top[0], shape.bottom[0]), false)];
        }
        let mut overlaps = Vec::new();
        for x in columns {
            let middle = f64::from(x) / f64::from(COLUMNS);
            let (left, right) = (middle - self.size.0 / 2.0, middle + self.size.0 / 2.0);
            if let Some(extent) = shape.extent_between(left, right) {
                overlaps.push(overlap(x..=x, extent, shape.is_steep_between(left, right)));
            }
        }
        overlaps
    }

    /// Each word that has some of these columns, and their bits.
    fn words(&self, columns: &RangeInclusive<i32>) -> impl Iterator<Item = (u32, u64)> + use<> {
        let (first, last) = (*columns.start().max(&0), *columns.end().min(&self.last_column));
        let words = if first <= last { first / 64..last / 64 + 1 } else { 0..0 };
        words.map(move |word| {
            let (low, high) = ((first - 64 * word).max(0), (last - 64 * word).min(63));
            (word as u32, u64::MAX << low & u64::MAX >> (63 - high))
        })
    }

    fn paint(
        &mut self,
        columns: &RangeInclusive<i32>,
        rows: RangeInclusive<i32>,
        change: impl Fn(&mut Row, u64),
    ) {
        let (first, last) = (self.top.max(*rows.start()), self.last_row().min(*rows.end()));
        if first > last {
            return;
        }
        for (word, bits) in self.words(columns) {
            let (from, to) = (self.index(first, word), self.index(last, word));
            for row in &mut self.rows[from..=to] {
                change(row, bits);
            }
        }
    }

    fn add_span(&mut self, columns: &RangeInclusive<i32>, rows: RangeInclusive<i32>, mark: Mark) {
        let (first_row, last_row) = (self.top.max(*rows.start()), self.last_row().min(*rows.end()));
        if first_row > last_row {
            return;
        }
        self.paint(columns, rows, |row, bits| row.marked |= bits);
        for (word, bits) in self.words(columns) {
            let [from, to] = [first_row, last_row].map(|y| self.index(y, word) / ROWS as usize);
            for spans in &mut self.spans[from..=to] {
                spans.push(Span { mark, first_row, last_row, bits });
            }
        }
    }
}

/// About the steps that it takes to paint a shape.
fn work(shape: &Trapezoid) -> usize {
    let bounds = Trapezoid::around(&[*shape]);
    (128.0 * (1.0 + bounds.right - bounds.left) * (2.0 + bounds.bottom[0] - bounds.top[0])) as usize
}

fn cells(run: std::ops::Range<usize>, y: usize) -> Trapezoid {
    Trapezoid::rectangle(run.start as f64, y as f64, run.end as f64, y as f64 + 1.0)
}

/// The longest runs of `all` in which `holds`.
fn runs(all: std::ops::Range<usize>, holds: impl Fn(usize) -> bool) -> Vec<std::ops::Range<usize>> {
    let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
    for at in all.filter(|&at| holds(at)) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}
