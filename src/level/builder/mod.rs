mod conditions;
mod mechanics;
mod side;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::grid::{BitGrid, Fault, MapError, Moves, Plan, Pos, Size, Step, Torus, Wrap};

use super::parts::{AreaIndex, Keyhole};
use super::{Area, COSTS, Cell, Direction, Door, Item, ItemKind, KeyId, Level, Need, Start};

pub use mechanics::Passage;

/// What opens a door.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Lock<'a> {
    key: &'a str,
    count: u32,
    spends: bool,
}

impl<'a> Lock<'a> {
    /// Opens for a player who holds a key of this name, and leaves them the key.
    pub fn new(key: &'a str) -> Self {
        Self { key, count: 1, spends: false }
    }

    /// A gate, which needs this many of the key, and at least one.
    pub fn count(self, count: u32) -> Self {
        Self { count: count.max(1), ..self }
    }

    /// Whether opening uses the keys up. The door then stays open.
    pub fn spends(self, spends: bool) -> Self {
        Self { spends, ..self }
    }
}

/// A door of the level being built, for a switch to open. It means nothing to another builder.
#[derive(Clone, Copy, Debug)]
pub struct DoorId(usize);

/// Makes a [`Level`] in memory. A thing may cover several cells, and is named by the first.
///
/// A cell that is off the map is reported by [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct Builder {
    level: Level,
    key_ids: HashMap<String, KeyId>,
    /// Pairs of a door and a switch that opens it.
    wiring: Vec<(usize, KeyId)>,
    /// They become the level's conditions, in this order.
    needs: Vec<(Need, Pos)>,
    sides: Vec<(Pos, Direction)>,
    wrap: Option<Wrap>,
    /// By cell, or empty.
    costs: Vec<f64>,
    side: side::SideParts,
    error: Option<MapError>,
}

impl Builder {
    /// Asks of each cell, in reading order, whether it is floor. The player starts outside.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(
        width: usize,
        height: usize,
        is_floor: impl FnMut(Pos) -> bool,
    ) -> Result<Self, MapError> {
        let size = Size::new(width, height)?;
        Ok(Self::on(Plan::of_cells(size, BitGrid::from_fn(size, is_floor)), None, Vec::new()))
    }

    pub(crate) fn on(plan: Plan, name: Option<String>, areas: Vec<Area>) -> Self {
        let level = Level {
            name,
            plan: plan.into(),
            hazards: None,
            costs: None,
            is_octile: false,
            side: None,
            area_index: AreaIndex::new(&areas),
            areas,
            start: Start::Outside,
            teammates: Vec::new(),
            target: None,
            goal: None,
            may_start_blocked: false,
            key_names: Vec::new(),
            held: Vec::new(),
            lasting: hashbrown::HashSet::new(),
            items: Vec::new(),
            doors: Vec::new(),
            one_ways: Vec::new(),
            portals: Vec::new(),
            cells: Vec::new(),
            conditions: Vec::new(),
            crates: Vec::new(),
            crate_stops: Vec::new(),
            pits: Vec::new(),
            surfaces: Vec::new(),
            may_restart: false,
            has_incidental_locks: false,
            is_world: false,
            faults: Vec::new(),
        };
        Self {
            level,
            key_ids: HashMap::new(),
            wiring: Vec::new(),
            needs: Vec::new(),
            sides: Vec::new(),
            wrap: None,
            costs: Vec::new(),
            side: side::SideParts::default(),
            error: None,
        }
    }

    pub(crate) fn is_floor(&self, at: Pos) -> bool {
        self.level.is_floor(at)
    }

    pub(crate) fn area_at(&self, at: Pos) -> Option<usize> {
        self.level.area_at(at)
    }

    pub(crate) fn off_the_floor(&self, at: Pos) -> &'static str {
        self.level.off_the_floor(at)
    }

    pub(crate) fn may_step(&self, from: Pos, to: Pos) -> bool {
        self.after(from, from.step_to(to)) == to
            && self.level.plan.steps_from(from).any(|(next, _)| next == to)
    }

    /// Where a step will lead once the edges are joined.
    pub(crate) fn after(&self, at: Pos, step: Step) -> Pos {
        let torus = match self.level.area_at(at).map(|area| &self.level.areas[area]) {
            Some(area) => self.torus_of(area),
            None => self.wrap.map(|wrap| Torus::new(Pos::new(0, 0), self.level.plan.size, wrap)),
        };
        torus.map_or(at.after(step), |torus| torus.after(at, step))
    }

    fn torus_of(&self, area: &Area) -> Option<Torus> {
        Some(Torus::new(area.origin, area.size, self.wrap.or(area.wrap)?))
    }

    /// Says whether its areas are the maps of a world, and what is wrong with its links.
    pub(crate) fn note_links(&mut self, is_world: bool, faults: Vec<super::Fault>) {
        (self.level.is_world, self.level.faults) = (is_world, faults);
    }

    /// Sets where the player starts.
    pub fn start(&mut self, start: Start) -> &mut Self {
        self.level.start = start;
        self
    }

    /// Adds the start of another player, for a [team](crate::route::Trip::team). Nothing else uses it.
    pub fn teammate(&mut self, at: Pos) -> &mut Self {
        let cell = self.cell(at);
        self.level.teammates.extend(cell);
        self
    }

    /// A start that a file has put in a wall is a fault of the level, which `check` reports.
    pub(crate) fn start_even_in_a_wall(&mut self, at: Pos) {
        (self.level.start, self.level.may_start_blocked) = (Start::At(at), true);
    }

    /// Sets the player's moves, which are otherwise four.
    pub fn moves(&mut self, moves: Moves) -> &mut Self {
        self.level.is_octile = moves == Moves::Octile;
        Arc::make_mut(&mut self.level.plan).moves =
            if self.level.is_octile { Moves::Four } else { moves };
        self
    }

    /// Sets what a step onto these cells costs a [route](Level::route), which is otherwise 1. It is from 0.001 to 1,000,000.
    pub fn cost(&mut self, cost: f64, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        if !COSTS.contains(&cost) {
            let (least, most) = COSTS.into_inner();
            let fault = Fault::OutOfRange { what: "a cost", value: cost, least, most };
            self.error.get_or_insert(MapError(fault));
        }
        let size = self.level.plan.size;
        self.costs.resize(size.cells(), 1.0);
        for at in cells {
            if self.cell(at).is_some() {
                self.costs[size.index(at)] = cost;
            }
        }
        self
    }

    /// Makes opposite edges neighbours. Crossing one is a step like any other, and no player comes in there from outside.
    pub fn wrap(&mut self, wrap: Wrap) -> &mut Self {
        self.wrap = Some(wrap);
        self
    }

    /// Gives the player one more of this key at the start.
    pub fn holding(&mut self, key: &str) -> &mut Self {
        let key = self.key_id(key);
        self.level.held[key as usize] += 1;
        self
    }

    /// Adds a key.
    pub fn key(&mut self, name: &str, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        self.keys(name, 1, cells)
    }

    /// Adds several of a key, and at least one, which are picked up together.
    pub fn keys(
        &mut self,
        name: &str,
        amount: u32,
        cells: impl IntoIterator<Item = Pos>,
    ) -> &mut Self {
        let key = self.key_id(name);
        self.item(ItemKind::Key(key, amount.max(1)), cells)
    }

    /// Says that keys of this name stand for switches, so that no door uses them up.
    pub(crate) fn never_spend(&mut self, name: &str) {
        let key = self.key_id(name);
        self.level.lasting.insert(key);
    }

    /// Adds a treasure.
    pub fn treasure(&mut self, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        self.item(ItemKind::Treasure, cells)
    }

    /// Adds an exit.
    pub fn exit(&mut self, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        self.item(ItemKind::Exit, cells)
    }

    /// Adds a door, which replaces any wall or hazard there. With no lock and no switch it stands open.
    pub fn door(&mut self, lock: Option<Lock<'_>>, cells: impl IntoIterator<Item = Pos>) -> DoorId {
        let lock = lock.map(|Lock { key, count, spends }| Keyhole {
            key: self.key_id(key),
            count,
            spends,
        });
        if let Some((at, cells)) = self.cover(cells) {
            self.level.doors.push(Door { lock, ..Door::open(at, cells) });
        }
        DoorId(self.level.doors.len().wrapping_sub(1))
    }

    /// Adds a switch that opens `doors` for good. On a wall, it works from the next cell. It
    /// counts as a key of this name, so **switches and keys of one name open each other's doors**,
    /// but it is never used up.
    /// Messages leave out an `@` and what follows it, as in `lever@2`.
    pub fn switch(
        &mut self,
        name: &str,
        cells: impl IntoIterator<Item = Pos>,
        doors: &[DoorId],
    ) -> &mut Self {
        let key = self.wire(name, doors);
        self.item(ItemKind::Switch(key), cells)
    }

    /// Makes a cell that is left only in `direction`, and never entered against it.
    pub fn one_way(&mut self, at: Pos, direction: Direction) -> &mut Self {
        let cell = self.cell(at);
        self.level.one_ways.extend(cell.map(|cell| (cell, direction)));
        self
    }

    /// Lets the player jump from either cell to the other, if they choose.
    pub fn portal(&mut self, a: Pos, b: Pos) -> &mut Self {
        self.passage(a, b, Passage::default())
    }

    /// Lets the player jump from one cell to another, and not back.
    pub fn one_way_portal(&mut self, from: Pos, to: Pos) -> &mut Self {
        self.passage(from, to, Passage::default().one_way(true))
    }

    /// Finishes the level.
    ///
    /// # Errors
    /// If a thing is off the map or has no cell, two shut doors share a cell, the start is in a
    /// wall, a hazard or a shut door, or a switch has a [`DoorId`] that this builder never gave out. Also if a need
    /// negates a key or is too tangled, a cost is out of its range, or a wall lies along a cell with eight moves. Seen from the side,
    /// also if a number is out of its range, or the player does not fit at the start.
    pub fn build(self) -> Result<Level, MapError> {
        self.build_in_game(&|_| false)
    }

    /// The same for one level of a game. `is_given` says which names its other levels may have.
    pub(crate) fn build_in_game(
        mut self,
        is_given: &dyn Fn(&str) -> bool,
    ) -> Result<Level, MapError> {
        if let Start::At(at) = self.level.start {
            self.cell(at);
        }
        self.error.take().map_or(Ok(()), Err)?;
        let Self { level, wiring, .. } = &mut self;
        wiring.sort_unstable();
        wiring.dedup();
        for wires in wiring.chunk_by(|a, b| a.0 == b.0) {
            let door = level.doors.get_mut(wires[0].0).ok_or(MapError(Fault::ForeignDoor))?;
            door.switches = wires.iter().map(|&(_, switch)| switch).collect();
        }
        cut_doorways(level)?;
        self.put_up_sides()?;
        self.settle_terrain();
        self.join_edges()?;
        self.resolve_needs(is_given)?;
        let mut level = self.level;
        if let Start::At(at) = level.start
            && !level.has_room_at(at)
            && !level.may_start_blocked
        {
            return Err(MapError(Fault::BlockedStart { at }));
        }
        level.find_lasting_names();
        level.spare_switches();
        extend_wall_switches(&mut level);
        level.items.sort_by_key(|item| item.at);
        level.doors.sort_by_key(|door| door.at);
        level.one_ways.retain(|(cell, _)| level.plan.floor.get(cell.pos()));
        level.one_ways.sort_by_key(|&(cell, _)| cell);
        level.one_ways.dedup_by_key(|&mut (cell, _)| cell);
        if self.costs.iter().any(|&cost| cost != 1.0) {
            let cells = level.plan.size.positions().zip(self.costs);
            let costs = cells.map(|(at, cost)| if level.is_floor(at) { cost } else { 0.0 });
            level.costs = Some(costs.collect());
        }
        self.side.finish(&mut level)?;
        if level.side.is_some() && level.has_costs() {
            return Err(MapError(Fault::CostsFromTheSide));
        }
        Ok(level)
    }

    /// Each map of a world wraps for itself.
    fn join_edges(&mut self) -> Result<(), MapError> {
        let mut tori: Vec<Torus> =
            self.level.areas.iter().filter_map(|it| self.torus_of(it)).collect();
        let level = &mut self.level;
        if level.areas.is_empty() {
            tori.extend(self.wrap.map(|wrap| Torus::new(Pos::new(0, 0), level.plan.size, wrap)));
        }
        for torus in &tori {
            let Some(edges) = torus.narrow_edges() else { continue };
            // No step goes over such an edge, which is only right while the direction of a step does not matter.
            let mut directed = Vec::from_iter(level.surfaces.iter().map(|it| it.0));
            directed.extend(level.one_ways.iter().map(|it| it.0));
            directed.extend(&level.crates);
            if level.plan.fences.is_some() || directed.iter().any(|it| torus.contains(it.pos())) {
                return Err(MapError(Fault::NarrowWrap { edges }));
            }
        }
        if !tori.is_empty() {
            Arc::make_mut(&mut level.plan).wrap(tori);
        }
        Ok(())
    }

    fn wire(&mut self, name: &str, doors: &[DoorId]) -> KeyId {
        let key = self.key_id(name);
        self.wiring.extend(doors.iter().map(|door| (door.0, key)));
        key
    }

    fn key_id(&mut self, name: &str) -> KeyId {
        *self.key_ids.entry_ref(name).or_insert_with(|| {
            self.level.key_names.push(name.into());
            self.level.held.push(0);
            self.level.held.len() as KeyId - 1
        })
    }

    fn item(&mut self, kind: ItemKind, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        if let Some((at, cells)) = self.cover(cells) {
            self.level.items.push(Item { kind, at, cells, need: None });
        }
        self
    }

    fn cover(&mut self, cells: impl IntoIterator<Item = Pos>) -> Option<(Cell, Range<u32>)> {
        let start = self.level.cells.len();
        for at in cells {
            let cell = self.cell(at)?;
            self.level.cells.push(cell);
        }
        let first = self.level.cells.get(start).copied();
        if first.is_none() {
            self.error.get_or_insert(MapError(Fault::NoCells));
        }
        Some((first?, start as u32..self.level.cells.len() as u32))
    }

    fn cell(&mut self, at: Pos) -> Option<Cell> {
        let Size { width, height } = self.level.plan.size;
        if !self.level.plan.size.contains(at) {
            self.error.get_or_insert(MapError(Fault::OffTheMap { at, width, height }));
            return None;
        }
        Some(Cell::new(at))
    }
}

fn cut_doorways(level: &mut Level) -> Result<(), MapError> {
    let mut shut = Vec::new();
    for (index, door) in level.doors.iter().enumerate() {
        for &cell in &level.cells[door.cells.start as usize..door.cells.end as usize] {
            Arc::make_mut(&mut level.plan).floor.set(cell.pos(), true);
            if let Some(hazards) = &mut level.hazards {
                Arc::make_mut(hazards).set(cell.pos(), false);
            }
            if door.is_shut() {
                shut.push((cell, index));
            }
        }
    }
    shut.sort_unstable();
    if let Some(pair) =
        shut.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1)
    {
        return Err(MapError(Fault::SharedDoorway { at: pair[0].0.pos() }));
    }
    match level.start {
        Start::At(at)
            if !level.may_start_blocked && shut.iter().any(|&(cell, _)| cell.pos() == at) =>
        {
            Err(MapError(Fault::BlockedStart { at }))
        }
        _ => Ok(()),
    }
}

/// Gives each switch on a wall the floor next to it.
fn extend_wall_switches(level: &mut Level) {
    for index in 0..level.items.len() {
        if !matches!(
            level.items[index].kind,
            ItemKind::Switch(_) | ItemKind::Toggle(_) | ItemKind::Tally(..)
        ) || level.cells(&level.items[index].cells).all(|at| level.is_floor(at))
        {
            continue;
        }
        let mut cells = Vec::new();
        for at in level.cells(&level.items[index].cells) {
            if level.plan.floor.get(at) || level.is_hazard(at) {
                cells.push(Cell::new(at));
            } else {
                cells.extend(level.plan.steps_from(at).map(|(next, _)| Cell::new(next)));
            }
        }
        let start = level.cells.len() as u32;
        level.cells.extend(cells);
        level.items[index].cells = start..level.cells.len() as u32;
    }
}
