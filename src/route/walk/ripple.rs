//! Breadth-first search with a byte for each cell, for what tiles cannot do: diagonal moves, one-way
//! cells, portals, edges that wrap, and several starts or exits.

use hashbrown::HashMap;

use crate::grid::{Plan, Pos};
use crate::level::{Cell, Direction, Level};
use crate::play::mechanics::{one_ways, portals};

/// A cell's byte is 0 until it is reached, and then 1 more than the number of the step into it, or one of these.
const SEED: u8 = 9;
const JUMPED_TO: u8 = 10;
const CAME: u8 = 15;
/// These bits spare other cells a look-up.
const ONE_WAY: u8 = 16;
const PORTAL: u8 = 32;

pub(super) struct Ripple<'a> {
    cells: Vec<u8>,
    one_ways: &'a [(Cell, Direction)],
    jumps: Vec<(Cell, Cell)>,
    jumped_from: HashMap<Pos, Pos>,
}

impl<'a> Ripple<'a> {
    pub(super) fn new(plan: &Plan) -> Self {
        Self {
            cells: vec![0; plan.size.cells()],
            one_ways: &[],
            jumps: Vec::new(),
            jumped_from: HashMap::new(),
        }
    }

    /// With the level's one-way cells and portals, none of which may be forced or have a need.
    pub(super) fn with_passages(level: &'a Level) -> Self {
        let jumps = portals::jumps(level).filter(|it| level.is_floor(it.to.pos()));
        let mut ripple = Self {
            one_ways: &level.one_ways,
            jumps: jumps.map(|it| (it.from, it.to)).collect(),
            ..Self::new(&level.plan)
        };
        ripple.jumps.sort_unstable();
        let marks = level.one_ways.iter().map(|it| (it.0, ONE_WAY));
        for (cell, mark) in marks.chain(ripple.jumps.iter().map(|it| (it.0, PORTAL))) {
            ripple.cells[level.plan.size.index(cell.pos())] |= mark;
        }
        ripple
    }

    pub(super) fn arrow(&self, plan: &Plan, at: Pos) -> Option<Direction> {
        (self.cells[plan.size.index(at)] & ONE_WAY != 0).then_some(())?;
        let found = self.one_ways.binary_search_by_key(&Cell::new(at), |it| it.0);
        Some(self.one_ways[found.ok()?].1)
    }

    pub(super) fn has_reached(&self, plan: &Plan, at: Pos) -> bool {
        self.cells[plan.size.index(at)] & CAME != 0
    }

    /// Shows `visit` each cell that can be reached, nearest first, with its steps, while it asks for more.
    pub(super) fn spread(
        &mut self,
        plan: &Plan,
        seeds: &[Pos],
        mut visit: impl FnMut(Pos, u32) -> bool,
    ) {
        let (mut front, mut next) = (Vec::new(), Vec::new());
        seeds.iter().for_each(|&at| self.reach(plan, at, SEED, &mut front));
        let mut steps = 0;
        while !front.is_empty() {
            // The far end of a portal is as near as the portal.
            let mut done = 0;
            while let Some(&at) = front.get(done).filter(|_| !self.jumps.is_empty()) {
                self.jump(plan, at, &mut front);
                done += 1;
            }
            for at in front.drain(..).map(Cell::pos) {
                if !visit(at, steps) {
                    return;
                }
                let arrow = self.arrow(plan, at);
                for (&step, came) in plan.moves.steps().iter().zip(1..) {
                    let to = plan.after(at, step);
                    if plan.is_floor(to)
                        && !plan.is_fenced(at, to)
                        && one_ways::allow(arrow, self.arrow(plan, to), step)
                    {
                        self.reach(plan, to, came, &mut next);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
            steps += 1;
        }
    }

    #[inline]
    fn reach(&mut self, plan: &Plan, at: Pos, came: u8, front: &mut Vec<Cell>) {
        let byte = &mut self.cells[plan.size.index(at)];
        if *byte & CAME == 0 {
            *byte |= came;
            front.push(Cell::new(at));
        }
    }

    fn jump(&mut self, plan: &Plan, from: Cell, front: &mut Vec<Cell>) {
        if self.cells[plan.size.index(from.pos())] & PORTAL != 0 {
            let first = self.jumps.partition_point(|it| it.0 < from);
            for index in first..self.jumps.partition_point(|it| it.0 <= from) {
                let to = self.jumps[index].1.pos();
                self.jumped_from.entry(to).or_insert(from.pos());
                self.reach(plan, to, JUMPED_TO, front);
            }
        }
    }

    /// The cells from `at` back to its seed, and for each whether it was jumped to.
    pub(super) fn way_back(&self, plan: &Plan, at: Pos) -> impl Iterator<Item = (Pos, bool)> {
        let came = |at| self.cells[plan.size.index(at)] & CAME;
        let before = move |&at: &Pos| match came(at) {
            SEED => None,
            JUMPED_TO => Some(self.jumped_from[&at]),
            step => Some(plan.moves.steps()[step as usize - 1])
                .map(|(dx, dy)| plan.after(at, (-dx, -dy))),
        };
        std::iter::successors(Some(at), before).map(move |at| (at, came(at) == JUMPED_TO))
    }

    /// Undoes a search from `seed` over plain floor.
    pub(super) fn forget(&mut self, plan: &Plan, seed: Pos) {
        let mut queue = std::collections::VecDeque::from([seed]);
        self.cells[plan.size.index(seed)] = 0;
        while let Some(at) = queue.pop_front() {
            let around = plan.around(at).map(|it| it.0);
            queue.extend(
                around.filter(|&it| std::mem::take(&mut self.cells[plan.size.index(it)]) != 0),
            );
        }
    }
}
