//! The builder's calls for crates, plates, toggles, surfaces, hazards, needs and forced portals.

use std::sync::Arc;

use crate::grid::{BitGrid, Fault, Fences, MapError, Moves, Pos};
use crate::level::needs::{ConditionId, MAX_NEED_DEPTH};
use crate::level::{Direction, Door, ItemKind, Need, Portal, Surface};

use super::{Builder, DoorId};

/// How a portal works. By default the player may take it or not, and it leads both ways.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Passage {
    is_one_way: bool,
    is_forced: bool,
    need: Option<Need>,
}

impl Passage {
    /// Whether there is no jump back.
    pub fn one_way(self, is_one_way: bool) -> Self {
        Self { is_one_way, ..self }
    }

    /// Whether stepping on it takes it.
    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// Makes it floor while this need fails. It uses nothing up.
    pub fn needs(self, need: Need) -> Self {
        Self { need: Some(need), ..self }
    }
}

impl Builder {
    /// Adds a door with any need. If that names a toggle or a plate, the door is open just while it
    /// holds, and `spends` has no effect.
    pub fn gate(
        &mut self,
        need: Need,
        spends: bool,
        cells: impl IntoIterator<Item = Pos>,
    ) -> DoorId {
        if let Some((at, cells)) = self.cover(cells) {
            let need = self.need(need, at.pos());
            self.level.doors.push(Door { need, spends, ..Door::open(at, cells) });
        }
        DoorId(self.level.doors.len().wrapping_sub(1))
    }

    /// Adds an exit that is floor until `need` holds.
    pub fn exit_needing(&mut self, need: Need, cells: impl IntoIterator<Item = Pos>) -> &mut Self {
        let index = self.level.items.len();
        self.exit(cells).guard(index, need)
    }

    /// Adds [keys](Self::keys) that can be picked up only while `need` holds.
    pub fn keys_needing(
        &mut self,
        name: &str,
        amount: u32,
        need: Need,
        cells: impl IntoIterator<Item = Pos>,
    ) -> &mut Self {
        let index = self.level.items.len();
        self.keys(name, amount, cells).guard(index, need)
    }

    fn guard(&mut self, index: usize, need: Need) -> &mut Self {
        if let Some(at) = self.level.items.get(index).map(|it| it.at.pos()) {
            self.level.items[index].need = self.need(need, at);
        }
        self
    }

    /// Adds a portal between two cells.
    pub fn passage(&mut self, from: Pos, to: Pos, passage: Passage) -> &mut Self {
        let Passage { is_one_way, is_forced, need } = passage;
        let need = need.and_then(|need| self.need(need, from));
        if let (Some(from), Some(to)) = (self.cell(from), self.cell(to)) {
            self.level.portals.push(Portal { from, to, is_one_way, is_forced, need });
        }
        self
    }

    /// Adds a crate, which the player pushes by walking into it.
    pub fn pushable(&mut self, at: Pos) -> &mut Self {
        let cell = self.cell(at);
        self.level.crates.extend(cell);
        self
    }

    /// Adds a pit, which is a wall until a crate is pushed in.
    pub fn pit(&mut self, at: Pos) -> &mut Self {
        let cell = self.cell(at);
        self.level.pits.extend(cell);
        self
    }

    pub(crate) fn surface(&mut self, at: Pos, surface: Surface) -> &mut Self {
        if let Some(cell) = self.cell(at) {
            self.level.surfaces.push((cell, surface));
        }
        self
    }

    /// Turns a cell of floor into a hazard. Nothing enters it, and a slide that would is no move.
    /// A wall stays a wall.
    pub fn hazard(&mut self, at: Pos) -> &mut Self {
        if self.cell(at).is_some() && self.level.is_floor(at) {
            let plan = Arc::make_mut(&mut self.level.plan);
            plan.floor.set(at, false);
            let hazards =
                self.level.hazards.get_or_insert_with(|| BitGrid::empty(plan.size).into());
            Arc::make_mut(hazards).set(at, true);
        }
        self
    }

    /// Sets all the hazards at once. None may be on the plan's floor.
    pub(crate) fn set_hazards(&mut self, hazards: Option<BitGrid>) {
        self.level.hazards = hazards.map(Arc::new);
    }

    /// Adds a plate, which is down while the player or a crate is on it, and holds `doors` open.
    pub fn plate(
        &mut self,
        name: &str,
        cells: impl IntoIterator<Item = Pos>,
        doors: &[DoorId],
    ) -> &mut Self {
        let key = self.wire(name, doors);
        self.item(ItemKind::Plate(key), cells)
    }

    /// Adds a switch that starts off and may be flipped at will, and holds `doors` open while it is on.
    /// Toggles of one name share their state.
    pub fn toggle(
        &mut self,
        name: &str,
        cells: impl IntoIterator<Item = Pos>,
        doors: &[DoorId],
    ) -> &mut Self {
        let key = self.wire(name, doors);
        self.item(ItemKind::Toggle(key), cells)
    }

    /// Puts a wall along one side of a cell. The moves must be four.
    pub fn wall_beside(&mut self, at: Pos, side: Direction) -> &mut Self {
        let cell = self.cell(at);
        self.sides.extend(cell.map(|_| (at, side)));
        self
    }

    /// Whether the player can start the level again, so that any level that can be won is safe.
    pub fn restart(&mut self, may_restart: bool) -> &mut Self {
        self.level.may_restart = may_restart;
        self
    }

    /// Whether a key that opens nothing, or a door that guards nothing, is no cause for a warning.
    pub(crate) fn incidental_locks(&mut self, has_incidental_locks: bool) {
        self.level.has_incidental_locks = has_incidental_locks;
    }

    /// Marks the cells by which a map of a world is entered.
    pub(crate) fn arrival(&mut self, cells: impl IntoIterator<Item = Pos>) {
        self.item(ItemKind::Arrival, cells);
    }

    fn need(&mut self, need: Need, at: Pos) -> Option<ConditionId> {
        if need.is_deeper_than(MAX_NEED_DEPTH) {
            self.error.get_or_insert(MapError(Fault::TangledNeed { at }));
            return None;
        }
        self.needs.push((need, at));
        Some(self.needs.len() as ConditionId - 1)
    }

    pub(super) fn put_up_sides(&mut self) -> Result<(), MapError> {
        let plan = Arc::make_mut(&mut self.level.plan);
        let Some(&(at, _)) = self.sides.first() else { return Ok(()) };
        if plan.moves != Moves::Four {
            return Err(MapError(Fault::DiagonalSide { at }));
        }
        let mut fences = plan
            .fences
            .take()
            .unwrap_or_else(|| Fences { gates: plan.edge().collect(), ..Fences::none(plan.size) });
        let mut shut = hashbrown::HashSet::new();
        for &(at, side) in &self.sides {
            let ((dx, dy), next) = (side.step(), at.after(side.step()));
            let later = Pos::new(at.x.max(next.x), at.y.max(next.y));
            match plan.size.contains(next) {
                true if dy == 0 => fences.west_walls.set(later, true),
                true => fences.north_gaps.set(later, false),
                false => _ = shut.insert((at, (-dx, -dy))),
            }
        }
        fences.gates.retain(|gate| !shut.contains(gate));
        plan.fences = Some(fences);
        Ok(())
    }

    /// Walls and hazards beat crates, pits and surfaces, and a crate that starts on a pit fills it.
    pub(super) fn settle_terrain(&mut self) {
        let level = &mut self.level;
        for cells in [&mut level.crates, &mut level.pits] {
            cells.retain(|cell| level.plan.floor.get(cell.pos()));
            cells.sort_unstable();
            cells.dedup();
        }
        level.surfaces.retain(|(cell, _)| level.plan.floor.get(cell.pos()));
        level.surfaces.sort_unstable_by_key(|&(cell, surface)| (cell, std::cmp::Reverse(surface)));
        level.surfaces.dedup_by_key(|&mut (cell, _)| cell);
        let filled: Vec<_> =
            level.crates.extract_if(.., |it| level.pits.binary_search(it).is_ok()).collect();
        level.pits.retain(|it| filled.binary_search(it).is_err());
        if !level.crates.is_empty() {
            let items = level
                .items
                .iter()
                .filter(|it| !matches!(it.kind, ItemKind::Plate(_) | ItemKind::Arrival));
            let portals = level
                .portals
                .iter()
                .flat_map(|it| [it.from, if it.is_one_way { it.from } else { it.to }]);
            let mut stops: Vec<_> = items
                .flat_map(|it| &level.cells[it.cells.start as usize..it.cells.end as usize])
                .copied()
                .collect();
            stops.extend(portals.chain(level.one_ways.iter().map(|&(cell, _)| cell)));
            stops.sort_unstable();
            level.crate_stops = stops;
        }
    }
}
