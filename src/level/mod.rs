//! What a level is, whatever file it came from: floor, keys, doors, switches and passages.
//!
//! [`read`](crate::read) loads levels, and a [`Builder`] makes one in memory. A level answers
//! [`keys`](Level::keys), [`rooms`](Level::rooms) and [`check`](Level::check).
//!
//! ```
//! use gridkeep::Pos;
//! use gridkeep::level::{Builder, Lock, Start};
//!
//! let mut corridor = Builder::new(5, 1, |_| true)?;
//! corridor.start(Start::At(Pos::new(1, 0))).key("red", [Pos::new(0, 0)]);
//! corridor.door(Some(Lock::new("red")), [Pos::new(2, 0)]);
//! corridor.treasure([Pos::new(4, 0)]);
//! let level = corridor.build()?;
//! assert_eq!(level.keys().answer.collected, 1);
//! assert_eq!(level.rooms().areas, [2, 2]);
//! # Ok::<(), gridkeep::MapError>(())
//! ```

mod builder;
mod census;
mod costs;
pub(crate) mod goal;
mod needs;
mod parts;
pub(crate) mod side;
mod spending;
mod surface;
mod words;

pub use crate::grid::Wrap;
pub use builder::{Builder, DoorId, Lock, Passage};
pub(crate) use census::Census;
pub(crate) use costs::COSTS;
pub(crate) use goal::Goal;
pub(crate) use needs::MAX_NEED_DEPTH;
pub use needs::Need;
pub(crate) use needs::{Condition, ConditionId};
pub(crate) use parts::{
    Area, Cell, Door, Fault, Item, ItemKind, KeyId, Portal, UNKNOWN_KEY, UNNAMED_KEY,
};
pub use parts::{Direction, Start};
pub use side::{Ground, Player};
pub(crate) use surface::Surface;
pub(crate) use words::is_letter;

use std::sync::Arc;

use crate::grid::{BitGrid, Moves, Plan, Pos};

/// A level. It takes a bit for each cell, and a few words for each thing on it.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) name: Option<String>,
    /// Its floor includes the doors.
    pub(crate) plan: Arc<Plan>,
    /// They are no floor, so only slides and repairs tell them from walls.
    pub(crate) hazards: Option<Arc<BitGrid>>,
    /// By cell, what a step onto it costs, or 0 if it is no floor. `None` if all cost 1.
    pub(crate) costs: Option<Arc<[f64]>>,
    /// Whether [octile steps](crate::play::octile) go with the plan's four moves.
    pub(crate) is_octile: bool,
    /// If it is seen from the side.
    pub(crate) side: Option<Arc<side::SideView>>,
    pub(crate) start: Start,
    /// The other starts, which only a team uses.
    pub(crate) teammates: Vec<Cell>,
    /// A cell that a route is to end on. It has an exit, and the other exits win nothing.
    pub(crate) target: Option<Cell>,
    /// Where it is not the first that the level has.
    pub(crate) goal: Option<Goal>,
    pub(crate) key_names: Vec<String>,
    /// By key, how many the player starts with.
    pub(crate) held: Vec<u64>,
    /// The names that no door uses up, such as those of switches.
    pub(crate) lasting: hashbrown::HashSet<KeyId>,
    /// In reading order.
    pub(crate) items: Vec<Item>,
    pub(crate) doors: Vec<Door>,
    pub(crate) one_ways: Vec<(Cell, Direction)>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) areas: Vec<Area>,
    pub(crate) area_index: parts::AreaIndex,
    pub(crate) conditions: Vec<Condition>,
    /// These four are in reading order.
    pub(crate) crates: Vec<Cell>,
    pub(crate) pits: Vec<Cell>,
    pub(crate) surfaces: Vec<(Cell, Surface)>,
    /// The floor that no crate may be pushed onto.
    pub(crate) crate_stops: Vec<Cell>,
    pub(crate) may_restart: bool,
    pub(crate) has_incidental_locks: bool,
    /// Whether its areas are maps that were linked into one game.
    pub(crate) is_world: bool,
    pub(crate) faults: Vec<Fault>,
    pub(crate) may_start_blocked: bool,
    /// What items, doors and checkpoints cover.
    pub(crate) cells: Vec<Cell>,
}

impl Level {
    /// Its title, or its name in an editor's project.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.plan.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.plan.size.height
    }

    /// Where the player starts.
    pub fn start(&self) -> Start {
        self.start
    }

    /// The steps that the player can take.
    pub fn moves(&self) -> Moves {
        if self.is_octile { Moves::Octile } else { self.plan.moves }
    }

    /// Whether `at` is on the map, and no wall or hazard. A door is floor.
    pub fn is_floor(&self, at: Pos) -> bool {
        self.plan.is_floor(at)
    }

    pub(crate) fn is_hazard(&self, at: Pos) -> bool {
        self.hazards.as_ref().is_some_and(|it| self.plan.size.contains(at) && it.get(at))
    }

    /// Where a thing is that is not on floor.
    pub(crate) fn off_the_floor(&self, at: Pos) -> &'static str {
        if self.is_hazard(at) { "on a hazard" } else { "inside a wall" }
    }

    /// The way that this cell leads, if it is one-way.
    pub(crate) fn one_way_at(&self, at: Pos) -> Option<Direction> {
        let index = self.one_ways.binary_search_by_key(&Cell::new(at), |&(cell, _)| cell).ok()?;
        let (_, direction) = self.one_ways[index];
        Some(direction)
    }

    /// In a world of several levels, the name of the one that holds `at`, and the position there.
    pub fn locate(&self, at: Pos) -> Option<(&str, Pos)> {
        let area = &self.areas[self.area_at(at)?];
        Some((&area.name, area.within(at)?))
    }

    pub(crate) fn area_at(&self, at: Pos) -> Option<usize> {
        self.area_index.near(at).find(|&area| self.areas[area].within(at).is_some())
    }

    /// `None` unless it is a world.
    pub(crate) fn map_at(&self, at: Pos) -> Option<usize> {
        self.is_world.then(|| self.area_at(at)).flatten()
    }

    /// Whether it is floor with no crate or pit on it at the start.
    pub(crate) fn has_room_at(&self, at: Pos) -> bool {
        self.is_floor(at)
            && [&self.crates, &self.pits].iter().all(|it| it.binary_search(&Cell::new(at)).is_err())
    }

    pub(crate) fn condition(&self, number: ConditionId) -> &Condition {
        &self.conditions[number as usize]
    }

    /// Whether the start is inside a wall or a shut door, as it may be in a file.
    pub(crate) fn is_start_blocked(&self) -> bool {
        // From the side it goes by shapes, and the builder has found room.
        self.side.is_none()
            && matches!(self.start, Start::At(at) if self.may_start_blocked && self.is_blocked(at))
    }

    /// Whether a player could not start there.
    pub(crate) fn is_blocked(&self, at: Pos) -> bool {
        let mut shut = self.doors.iter().filter(|door| door.is_shut());
        !self.has_room_at(at) || shut.any(|door| self.cells(&door.cells).any(|it| it == at))
    }

    /// Makes this floor the only exit that wins. That does not keep crates off it.
    pub(crate) fn aim_at(&mut self, at: Pos) {
        self.add_exit(&[at]);
        self.target = Some(Cell::new(at));
    }

    /// Its `cells` must be floor, in reading order.
    pub(crate) fn add_exit(&mut self, cells: &[Pos]) {
        let (at, first) = (Cell::new(cells[0]), self.cells.len() as u32);
        self.cells.extend(cells.iter().copied().map(Cell::new));
        let cells = first..self.cells.len() as u32;
        let exit = Item { kind: ItemKind::Exit, at, cells, need: None };
        self.items.insert(self.items.partition_point(|it| it.at <= at), exit);
    }

    pub(crate) fn is_target(&self, item: &Item) -> bool {
        self.target == Some(item.at)
            && item.kind == ItemKind::Exit
            && item.cells.end as usize == self.cells.len()
    }

    /// Whether the door looks locked, and nothing is known to open it.
    pub(crate) fn is_unknown(&self, door: &Door) -> bool {
        door.lock.is_some_and(|lock| self.key_name(lock.key) == UNKNOWN_KEY)
    }

    pub(crate) fn switch_names(&self) -> hashbrown::HashSet<&str> {
        let names = self.items.iter().filter_map(|item| {
            if let ItemKind::Switch(key) | ItemKind::Toggle(key) | ItemKind::Plate(key) = item.kind
            {
                Some(key)
            } else {
                None
            }
        });
        names.map(|key| self.key_name(key)).collect()
    }

    /// The cells in an item's or a door's range.
    pub(crate) fn cells(
        &self,
        range: &std::ops::Range<u32>,
    ) -> impl Iterator<Item = Pos> + Clone + use<'_> {
        self.cells[range.start as usize..range.end as usize].iter().map(|cell| cell.pos())
    }
}
