//! Keeps the passes of a route through one corridor apart. Each keeps to its right, and one that
//! follows another the same way goes further out. Lengths are in cells.

use hashbrown::HashMap;

use crate::draw::canvas::Point;
use crate::grid::Pos;
use crate::play::Heading;
use crate::route::words::{Instruction, runs};

/// More than these would run together, so the inner ones are used again.
const MOST_LANES: u8 = 4;
const STEPS_BETWEEN_ARROWS: usize = 5;

#[derive(Default)]
pub(super) struct Line {
    pub(super) points: Vec<Point>,
    /// The place and direction of each arrowhead.
    pub(super) arrows: Vec<[Point; 2]>,
}

pub(super) struct Lanes {
    /// By cell and the way that it is left, the lanes that are taken. Empty if no step is taken twice.
    taken: HashMap<(Pos, Heading), u8>,
    count: u8,
    /// By player, where their line has come to: the last point, and the way there.
    pens: HashMap<usize, (Point, Heading)>,
}

impl Lanes {
    pub(super) fn new(instructions: &[Instruction<'_>]) -> Self {
        let mut lanes = Self { taken: HashMap::new(), count: 1, pens: HashMap::new() };
        // A single instruction is a shortest walk, and has no use for the table.
        if instructions.len() > 1 {
            lanes.count = MOST_LANES;
            let used = instructions
                .iter()
                .flat_map(|it| runs(it.cells))
                .map(|(way, run)| lanes.take(way, run));
            lanes.count = used.max().unwrap_or(0) + 1;
            lanes.taken.clear();
        }
        lanes
    }

    /// The width of a line.
    pub(super) fn width(&self) -> f32 {
        0.62 * self.pitch()
    }

    fn pitch(&self) -> f32 {
        (0.44 / f32::from(self.count)).min(0.24)
    }

    /// The innermost lane that is free along the whole run.
    fn take(&mut self, way: Heading, run: &[Pos]) -> u8 {
        if self.count == 1 {
            return 0;
        }
        let steps = || run[..run.len() - 1].iter().map(|&at| (at, way));
        let taken = steps().fold(0, |all, step| all | self.taken.get(&step).unwrap_or(&0));
        let lane = taken.trailing_ones() as u8 % self.count;
        steps().for_each(|step| *self.taken.entry(step).or_default() |= 1 << lane);
        lane
    }

    /// The player's next line does not join the last.
    pub(super) fn lift(&mut self, player: usize) {
        self.pens.remove(&player);
    }

    /// The player's next walk. It is cut in two wherever it goes over an edge that wraps.
    pub(super) fn lay(&mut self, player: usize, cells: &[Pos]) -> Vec<Line> {
        let (mut lines, mut line) = (Vec::new(), Line::default());
        for (way, run) in runs(cells) {
            let lane = self.take(way, run);
            let mut pieces = run.chunk_by(|a, b| !a.wraps_to(*b)).peekable();
            let mut lead_in = 0.0;
            while let Some(piece) = pieces.next() {
                let is_cut = pieces.peek().is_some();
                let overhang = [lead_in, if is_cut { 0.5 } else { 0.0 }];
                self.extend(&mut line, player, (way, lane), piece, overhang);
                if is_cut {
                    lines.push(std::mem::take(&mut line));
                    self.lift(player);
                    lead_in = 0.5;
                }
            }
        }
        if !line.points.is_empty() {
            lines.push(line);
        }
        lines
    }

    /// Adds a straight stretch, which reaches this far before its first cell and past its last.
    fn extend(
        &mut self,
        Line { points, arrows }: &mut Line,
        player: usize,
        (way, lane): (Heading, u8),
        run: &[Pos],
        [lead_in, lead_out]: [f32; 2],
    ) {
        let (dx, dy) = (way.step().0 as f32, way.step().1 as f32);
        let aside = (f32::from(lane) + 0.5) * self.pitch() / dx.hypot(dy);
        let along = |steps: f32| {
            (
                run[0].x as f32 + 0.5 + dx * steps - dy * aside,
                run[0].y as f32 + 0.5 + dy * steps + dx * aside,
            )
        };
        let steps = run.len() - 1;
        let (first, end) = (along(-lead_in), along(steps as f32 + lead_out));
        match self.pens.insert(player, (end, way)) {
            // At a right angle the two lanes meet in one point.
            Some((last, before))
                if dx * dy == 0.0
                    && before.step().0 as f32 * dx + before.step().1 as f32 * dy == 0.0 =>
            {
                points.pop();
                if points.is_empty() {
                    points.push(last);
                }
                points.push(if dy == 0.0 { (last.0, first.1) } else { (first.0, last.1) });
            }
            Some((last, _)) if points.is_empty() => points.extend([last, first]),
            _ => points.push(first),
        }
        points.push(end);
        let heads = steps.div_ceil(STEPS_BETWEEN_ARROWS);
        let place =
            |head: usize| (steps * (2 * head + 1) / (2 * heads)).min(steps - 1) as f32 + 0.5;
        arrows.extend(
            (0..heads).map(|head| [along(place(head)), (dx / dx.hypot(dy), dy / dx.hypot(dy))]),
        );
    }
}
