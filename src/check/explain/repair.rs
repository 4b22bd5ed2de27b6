//! The fewest walls between the start and any cell, with every door open: a breadth-first search in
//! which only walls count as steps. It goes round hazards, which are not for removing.

use hashbrown::HashMap;

use crate::grid::{Moves, Pos};
use crate::level::{Cell, Level, Start};
use crate::play::mechanics::{one_ways, portals};
use crate::rooms::Side;
use crate::text::list;

use crate::check::Removal;
use crate::check::search::Meter;

/// The search takes eight bytes a cell, and is left out on a larger map.
const MOST_CELLS: usize = 1 << 25;
const UNSEEN: u32 = u32::MAX;

pub(super) struct Search<'a> {
    level: &'a Level,
    /// By cell, the walls on the way and the cell before, or an earlier one with no wall near the way
    /// from there. A first cell comes from itself.
    trail: Vec<(u32, Cell)>,
}

pub(super) struct Repair {
    pub(super) walls: Vec<Removal>,
    /// Whether the two sides touch at a corner, which a designer may take for a way through.
    is_corner: bool,
}

impl<'a> Search<'a> {
    /// Goes on until it has come to each list of `targets`. It finds nothing if the budget ends first.
    pub(super) fn new(level: &'a Level, targets: &[&[Pos]], meter: &mut Meter<'_>) -> Self {
        let cells = level.plan.size.cells();
        let has_room = cells <= MOST_CELLS && meter.expect_room(4 * cells).is_ok();
        let trail = has_room.then(|| Self::trail(level, targets, meter));
        Self { level, trail: trail.flatten().unwrap_or_default() }
    }

    fn trail(level: &Level, targets: &[&[Pos]], meter: &mut Meter<'_>) -> Option<Vec<(u32, Cell)>> {
        let (plan, size) = (&level.plan, level.plan.size);
        let one_way = |at| level.one_way_at(at);
        let mut jumps: HashMap<Cell, Vec<Cell>> = HashMap::new();
        portals::jumps(level).for_each(|jump| jumps.entry(jump.from).or_default().push(jump.to));
        let mut trail = vec![(UNSEEN, Cell::new(Pos::new(0, 0))); size.cells()];
        // A step through a wall between cells and into a wall cell passes two.
        let mut queues: [Vec<Cell>; 3] = Default::default();
        let offer = |trail: &mut [(u32, Cell)],
                     queues: &mut [Vec<Cell>; 3],
                     to: Pos,
                     from: Pos,
                     walls: u32| {
            let entry = &mut trail[size.index(to)];
            if walls < entry.0 && !level.is_hazard(to) {
                let walls = walls + u32::from(!plan.floor.get(to));
                if walls < entry.0 {
                    *entry = (walls, Cell::new(from));
                    queues[walls as usize % 3].push(Cell::new(to));
                }
            }
        };
        // The outer wall of a drawn maze is never removed.
        let entrances = match level.start {
            Start::At(at) => vec![(at, (0, 0))],
            Start::Outside if plan.fences.as_ref().is_some_and(|it| !it.are_among_walls) => {
                plan.entrances()
            }
            Start::Outside => plan.edge().collect(),
        };
        for (at, _) in
            entrances.into_iter().filter(|&(at, step)| one_ways::allow(None, one_way(at), step))
        {
            offer(&mut trail, &mut queues, at, at, 0);
        }
        let is_plain = plan.moves == Moves::Four
            && plan.fences.is_none()
            && !plan.wraps()
            && level.one_ways.is_empty()
            && jumps.is_empty();
        let (mut walls, mut unreached) = (0, targets.to_vec());
        while !unreached.is_empty() && queues.iter().any(|queue| !queue.is_empty()) {
            while let Some(cell) = queues[walls as usize % 3].pop() {
                let at = cell.pos();
                meter.tick(8).ok()?;
                if trail[size.index(at)].0 < walls {
                    continue;
                }
                if is_plain
                    && (1..size.width - 1).contains(&at.x)
                    && (1..size.height - 1).contains(&at.y)
                {
                    for &step in Moves::Four.steps() {
                        offer(&mut trail, &mut queues, at.after(step), at, walls);
                    }
                    continue;
                }
                let way = one_way(at);
                for (next, _) in plan
                    .around(at)
                    .filter(|&(next, step)| one_ways::allow(way, one_way(next), step))
                {
                    let fences = u32::from(plan.is_fenced(at, next));
                    offer(&mut trail, &mut queues, next, at, walls + fences);
                }
                for to in jumps.get(&cell).into_iter().flatten() {
                    offer(&mut trail, &mut queues, to.pos(), at, walls);
                }
            }
            unreached.retain(|cells| cells.iter().all(|&at| trail[size.index(at)].0 > walls));
            walls += 1;
        }
        Some(trail)
    }

    /// Whether it is proven that no walls' removal leads to any of `cells`.
    pub(super) fn is_hopeless(&self, cells: &[Pos]) -> bool {
        let is_unseen = |&at: &Pos| {
            self.trail
                .get(self.level.plan.size.index(at))
                .is_some_and(|&(walls, _)| walls == UNSEEN)
        };
        cells.iter().all(is_unseen)
    }

    /// A best way to any of `cells`, from its end, and without the floor that is far from its walls.
    /// The trail then skips that floor, so that the ways to many cells do not each take as long.
    fn way_to(&mut self, cells: &[Pos]) -> Option<Vec<Pos>> {
        let (size, trail) = (self.level.plan.size, &mut self.trail);
        let entry = |at: Pos| trail.get(size.index(at)).filter(|&&(walls, _)| walls != UNSEEN);
        let last =
            cells.iter().copied().filter(|&at| entry(at).is_some()).min_by_key(|&at| entry(at))?;
        let index = |cell: Cell| size.index(cell.pos());
        let way = |trail: &[(u32, Cell)]| {
            let before = |&cell: &Cell| Some(trail[index(cell)].1).filter(|&it| it != cell);
            Vec::from_iter(std::iter::successors(Some(Cell::new(last)), before))
        };
        for four in way(trail).windows(4).rev() {
            if trail[index(four[0])].0 == trail[index(four[3])].0 {
                trail[index(four[0])].1 = trail[index(four[1])].1;
            }
        }
        Some(way(trail).into_iter().map(Cell::pos).collect())
    }

    /// The walls on a best way to any of `cells`.
    pub(super) fn repair(&mut self, cells: &[Pos]) -> Option<Repair> {
        let way = self.way_to(cells)?;
        let (plan, size) = (&self.level.plan, self.level.plan.size);
        let (mut walls, mut is_corner) = (Vec::new(), false);
        for (index, &at) in way.iter().enumerate().rev() {
            let (before, after) =
                (way.get(index + 1).copied(), index.checked_sub(1).map(|index| way[index]));
            let is_wall = !plan.floor.get(at);
            let walls_to = |at| self.trail[size.index(at)].0;
            if let Some(before) =
                before.filter(|&before| walls_to(before) + u32::from(is_wall) < walls_to(at))
            {
                let (at, side) = match before.step_to(at) {
                    (1, _) => (before, Side::East),
                    (-1, _) => (at, Side::East),
                    (_, 1) => (at, Side::North),
                    _ => (before, Side::North),
                };
                walls.push(Removal { at, side: Some(side) });
            }
            if is_wall {
                walls.push(Removal { at, side: None });
                is_corner = before
                    .zip(after)
                    .is_some_and(|(a, b)| a.x.abs_diff(b.x) == 1 && a.y.abs_diff(b.y) == 1);
            }
        }
        (!walls.is_empty()).then(|| Repair {
            is_corner: is_corner && walls.len() == 1 && plan.moves == Moves::Four,
            walls,
        })
    }
}

impl Repair {
    pub(super) fn advice(&self, level: &Level) -> String {
        let name = |wall: &Removal| format!("{} {}", Side::words(wall.side), level.place(wall.at));
        let corner = if self.is_corner {
            ": it touches the rest only at a corner, and moves are not diagonal"
        } else {
            ""
        };
        let walls = if self.walls.len() == 1 {
            "wall".into()
        } else {
            format!("{} walls", self.walls.len())
        };
        // The search walks over them as over floor.
        let caveat = if level.surfaces.is_empty() {
            ""
        } else {
            ", but ice or a belt may still bar the way"
        };
        format!(
            "{corner}; removing the {walls} {} connects it{caveat}",
            list(self.walls.iter().map(name), 6)
        )
    }
}
