//! Tells whether a level is plain Sokoban, and numbers its cells.

use hashbrown::HashSet;

use crate::grid::{Moves, Pos};
use crate::level::{Goal, ItemKind, Level, Start};
use crate::play::Property;

/// In the smallest rectangle round the floor, which is numbered in reading order.
const MOST_CELLS: usize = 512;
/// A step north or south must be a shift by less than a word.
const MOST_COLUMNS: usize = 63;

/// The floor that the player could walk to if there were no crates, and what is on it.
pub(super) struct Layout {
    corner: Pos,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) floor: Vec<usize>,
    /// There are as many crates as plates, and some crate is on none.
    pub(super) crates: Vec<usize>,
    pub(super) plates: Vec<usize>,
    pub(super) player: usize,
}

impl Layout {
    pub(super) fn new(level: &Level, goal: Goal) -> Option<Self> {
        let Start::At(start) = level.start else { return None };
        let is_plain = goal == Goal::Plates
            && level.mechanics().are(Property::Sokoban)
            && level.plan.moves == Moves::Four
            && level.plan.fences.is_none()
            && level.teammates.is_empty()
            && level.doors.is_empty()
            && level.has_room_at(start)
            && level.items.iter().all(|it| matches!(it.kind, ItemKind::Plate(_)))
            && level.items.iter().all(|it| it.cells.len() == 1);
        if !is_plain {
            return None;
        }
        let floor = floor_around(level, start)?;
        let corner =
            Pos::new(floor.iter().map(|at| at.x).min()?, floor.iter().map(|at| at.y).min()?);
        let width = floor.iter().map(|at| at.x - corner.x).max()? + 1;
        let height = floor.iter().map(|at| at.y - corner.y).max()? + 1;
        if width > MOST_COLUMNS || width * height > MOST_CELLS {
            return None;
        }
        let mut crates: HashSet<Pos> = level.crates.iter().map(|it| it.pos()).collect();
        let mut plates: HashSet<Pos> =
            level.items.iter().flat_map(|it| level.cells(&it.cells)).collect();
        // Crates that are walled off are mere ornament, if they are on their plates.
        if crates.len() != plates.len()
            || crates == plates
            || crates.symmetric_difference(&plates).any(|at| !floor.contains(at))
        {
            return None;
        }
        crates.retain(|at| floor.contains(at));
        plates.retain(|at| floor.contains(at));
        let number = |at: Pos| (at.y - corner.y) * width + at.x - corner.x;
        let [floor, crates, plates] =
            [floor, crates, plates].map(|cells| cells.into_iter().map(number).collect());
        Some(Self { corner, width, height, floor, crates, plates, player: number(start) })
    }

    pub(super) fn pos(&self, cell: usize) -> Pos {
        Pos::new(self.corner.x + cell % self.width, self.corner.y + cell / self.width)
    }
}

/// `None` if there is too much.
fn floor_around(level: &Level, start: Pos) -> Option<HashSet<Pos>> {
    let (mut floor, mut stack) = (HashSet::with_capacity(64), vec![start]);
    while let Some(at) = stack.pop() {
        if floor.len() > MOST_CELLS {
            return None;
        } else if floor.insert(at) {
            stack.extend(level.plan.steps_from(at).map(|(next, _)| next));
        }
    }
    Some(floor)
}
