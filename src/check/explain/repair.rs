//! The fewest walls between the start and any cell, with every door open: a breadth-first search in
//! which only walls count as steps.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::grid::{Moves, Pos};
use crate::level::{Cell, Level, Start};
use crate::play::mechanics::{one_ways, portals};
use crate::rooms::Side;
use crate::text::list;

use crate::check::Removal;

/// The search takes eight bytes a cell, and is left out on a larger map.
const MOST_CELLS: usize = 1 << 25;
const UNSEEN: u32 = u32::MAX;

pub(super) struct Search<'a> {
    level: &'a Level,
    /// By cell, the walls on the way and the cell before. A first cell comes from itself.
    trail: Vec<(u32, Cell)>,
}

pub(super) struct Repair {
    pub(super) walls: Vec<Removal>,
    /// Whether the two sides touch at a corner, which a designer may take for a way through.
    is_corner: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let (plan, size) = (&level.plan, level.plan.size);
        if size.cells() > MOST_CELLS {
            return Self { level, trail: Vec::new() };
        }
        let arrow = |at| {
            level
                .one_ways
                .binary_search_by_key(&Cell::new(at), |&(cell, _)| cell)
                .ok()
                .map(|index| level.one_ways[index].1)
        };
        let mut jumps: HashMap<Cell, Vec<Cell>> = HashMap::new();
        portals::jumps(level).for_each(|jump| jumps.entry(jump.from).or_default().push(jump.to));
        let mut trail = vec![(UNSEEN, Cell::new(Pos::new(0, 0))); size.cells()];
        let mut queue = VecDeque::new();
        let mut offer =
            |queue: &mut VecDeque<(u32, Cell)>, to: Pos, from: Pos, walls: u32, is_fenced: bool| {
                let cost = u32::from(is_fenced || !plan.floor.get(to));
                if walls + cost < trail[size.index(to)].0 {
                    trail[size.index(to)] = (walls + cost, Cell::new(from));
                    if cost == 0 {
                        queue.push_front((walls, Cell::new(to)))
                    } else {
                        queue.push_back((walls + 1, Cell::new(to)))
                    }
                }
            };
        // The outer wall of a drawn maze is never removed.
        let entrances = match level.start {
            Start::At(at) => vec![(at, (0, 0))],
            Start::Outside if plan.fences.is_some() => plan.entrances(),
            Start::Outside => plan.edge().collect(),
        };
        for (at, _) in
            entrances.into_iter().filter(|&(at, step)| one_ways::allow(None, arrow(at), step))
        {
            offer(&mut queue, at, at, 0, false);
        }
        while let Some((walls, cell)) = queue.pop_front() {
            let (at, way) = (cell.pos(), arrow(cell.pos()));
            for (next, _) in
                plan.around(at).filter(|&(next, step)| one_ways::allow(way, arrow(next), step))
            {
                offer(&mut queue, next, at, walls, plan.is_fenced(at, next));
            }
            jumps
                .get(&cell)
                .into_iter()
                .flatten()
                .for_each(|to| offer(&mut queue, to.pos(), at, walls, false));
        }
        Self { level, trail }
    }

    /// The walls on a best way to any of `cells`.
    pub(super) fn repair(&self, cells: &[Pos]) -> Option<Repair> {
        let (plan, size) = (&self.level.plan, self.level.plan.size);
        let entry =
            |at: Pos| self.trail.get(size.index(at)).copied().filter(|&(walls, _)| walls != UNSEEN);
        let last =
            cells.iter().copied().filter(|&at| entry(at).is_some()).min_by_key(|&at| entry(at))?;
        let way: Vec<Pos> = std::iter::successors(Some(last), |&at| {
            Some(entry(at)?.1.pos()).filter(|&before| before != at)
        })
        .collect();
        let (mut walls, mut is_corner) = (Vec::new(), false);
        for (index, &at) in way.iter().enumerate().rev() {
            let (before, after) =
                (way.get(index + 1).copied(), index.checked_sub(1).map(|index| way[index]));
            if !plan.floor.get(at) {
                walls.push(Removal { at, side: None });
                is_corner = before
                    .zip(after)
                    .is_some_and(|(a, b)| a.x.abs_diff(b.x) == 1 && a.y.abs_diff(b.y) == 1);
            } else if let Some(before) =
                before.filter(|&before| entry(before).map(|it| it.0) < entry(at).map(|it| it.0))
            {
                let side = if before.y == at.y { Side::East } else { Side::North };
                walls.push(Removal {
                    at: Pos::new(at.x.min(before.x), at.y.max(before.y)),
                    side: Some(side),
                });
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
        format!(
            "{corner}; removing the {walls} {} connects it",
            list(self.walls.iter().map(name), 6)
        )
    }
}
