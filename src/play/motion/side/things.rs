//! The doors, pickups, checkpoints, toggles and portals of a level, as a flight meets them.

use hashbrown::HashMap;

use crate::grid::Pos;
use crate::level::side::{Point, SideView, Trapezoid};
use crate::level::{Cell, ConditionId, Door, Goal, Item, ItemKind, Level};
use crate::play::Pickup;
use crate::play::mechanics::{doors, portals};

use super::space::{Mark, Obstacle, Space, ThingId};

/// How closely flights follow what they pick up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Only whether each thing can be touched.
    Reach,
    /// Of the pickups that open no way, a flight keeps one or none, though it may touch more. Each
    /// play then stands for a real one that holds at least as much, so a win and safety are real.
    Rough,
    Exact,
    /// Even what does not matter, as a person expects who plays.
    Everything,
}

/// What a flight remembers of a pickup that it touches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tracking {
    /// That some flight touches it.
    Noted,
    /// As [`Detail::Rough`] says.
    Optional,
    Exact,
    /// Also when, since it has a need.
    InOrder,
}

#[derive(Clone)]
pub(super) enum Thing {
    Door(Gate),
    /// The items that have one shape.
    Pickup {
        items: Vec<Pickup>,
        tracking: Tracking,
        gives_key: bool,
    },
    /// Where death then returns the player to.
    Checkpoint(Point),
    Toggle(u32),
    Portal(Jump),
}

/// A door, or several that touch and open alike.
#[derive(Clone)]
pub(super) struct Gate {
    /// The number of the first.
    pub(super) door: u32,
    /// The first gate that a flight may ask about in its place, since it is locked just when this is.
    pub(super) alike: ThingId,
    /// Whether no door uses its keys up, so that opening it changes nothing that the player holds.
    pub(super) keeps_its_keys: bool,
    /// Whether the player can land on it or bump their head on it.
    pub(super) stands_free: bool,
    /// Whether a player can always do as well with it open, and loses nothing by opening it.
    pub(super) is_harmless: bool,
}

/// The cells of a portal that lead to one place.
#[derive(Clone)]
pub(super) struct Jump {
    pub(super) portal: u32,
    pub(super) from: Pos,
    pub(super) to: Pos,
    pub(super) arrival: Point,
    pub(super) has_need: bool,
    /// Whether it leads to another map, which counts as a checkpoint.
    pub(super) is_link: bool,
}

#[derive(Clone, Default)]
pub(super) struct Things {
    /// For each door that opens as one with its neighbours, the first of them, which stands for all.
    pub(super) first_doors: HashMap<u32, u32>,
    all: Vec<Thing>,
    /// The checkpoints where the player does not fit, and the far ends of portals where a door is in the way.
    pub(super) unplaced: Vec<Pos>,
    /// The far ends where the ground is.
    pub(super) cramped_portals: Vec<Pos>,
}

impl Things {
    /// Marks them in the space.
    pub(super) fn new(
        (level, side): (&Level, &SideView),
        (goal, detail): (Goal, Detail),
        space: &mut Space,
    ) -> Self {
        let mut things = Self::default();
        things.add_doors(level, side, space);
        things.add_items(level, goal, detail, space);
        things.add_checkpoints(level, side, space);
        things.add_portals(level, space);
        space.sort_spans();
        things
    }

    #[inline]
    pub(super) fn get(&self, thing: ThingId) -> &Thing {
        &self.all[thing as usize]
    }

    pub(super) fn has_optional_pickups(&self) -> bool {
        self.all.iter().any(|it| matches!(it, Thing::Pickup { tracking: Tracking::Optional, .. }))
    }

    /// Whether the mark is of a place inside a door that is locked just when this one is.
    pub(super) fn is_inside_alike(&self, mark: Mark, door: ThingId) -> bool {
        let Mark::Inside(other) = mark else { return false };
        matches!((self.get(door), self.get(other)), (Thing::Door(a), Thing::Door(b)) if a.alike == b.alike)
    }

    /// The items that it stands for.
    pub(super) fn items(&self, thing: ThingId) -> &[Pickup] {
        match self.get(thing) {
            Thing::Pickup { items, .. } => items,
            Thing::Toggle(item) => std::slice::from_ref(item),
            _ => &[],
        }
    }

    fn add(&mut self, thing: Thing) -> ThingId {
        self.all.push(thing);
        self.all.len() as ThingId - 1
    }

    fn add_doors(&mut self, level: &Level, side: &SideView, space: &mut Space) {
        let mut is_spent = vec![false; level.key_names.len()];
        for key in level.doors.iter().filter(|door| doors::spends(door)).flat_map(Door::keys) {
            is_spent[key as usize] = true;
        }
        // Once such a door can be opened it always can, so it is as good as open.
        let keeps_its_keys = |door: &Door| !door.keys().any(|key| is_spent[key as usize]);
        let (mut gate_at, mut rectangles) = (HashMap::<Pos, ThingId>::new(), Vec::new());
        for (door, number) in level.doors.iter().zip(0..).filter(|(door, _)| door.is_shut()) {
            let opens_alike = |&&thing: &&ThingId| {
                let Thing::Door(gate) = self.get(thing) else { return false };
                let first = &level.doors[gate.door as usize];
                keeps_its_keys(door)
                    && (first.lock, &first.switches) == (door.lock, &door.switches)
                    && is_same_need(level, first.need, door.need)
            };
            let beside = [(0, -1), (-1, 0)].map(|step| gate_at.get(&door.at.pos().after(step)));
            let thing = match beside.into_iter().flatten().find(opens_alike) {
                Some(&thing) => thing,
                None => {
                    let (keeps_its_keys, alike) = (keeps_its_keys(door), self.all.len() as ThingId);
                    let is_harmless = keeps_its_keys && !side.player.wall_jump;
                    self.add(Thing::Door(Gate {
                        door: number,
                        alike,
                        keeps_its_keys,
                        stands_free: false,
                        is_harmless,
                    }))
                }
            };
            if let Thing::Door(gate) = &self.all[thing as usize] {
                self.first_doors.insert(number, gate.door);
            }
            gate_at.extend(level.cells(&door.cells).map(|at| (at, thing)));
            let rectangle = Trapezoid::around(&level.outline(&door.cells));
            space.add_door(&rectangle, thing);
            rectangles.push((thing, rectangle));
        }
        for (thing, rectangle) in rectangles {
            if let Thing::Door(gate) = &mut self.all[thing as usize]
                && space.stands_free(thing, &rectangle)
            {
                (gate.stands_free, gate.is_harmless) = (true, false);
            }
        }
        let mut by_lock = HashMap::new();
        for thing in &mut self.all {
            if let Thing::Door(gate) = thing
                && let Door { lock, switches, need: None, .. } = &level.doors[gate.door as usize]
                && gate.keeps_its_keys
            {
                let lock = (lock.map(|it| (it.key, it.count)), switches, gate.is_harmless);
                gate.alike = *by_lock.entry(lock).or_insert(gate.alike);
            }
        }
    }

    fn add_items(&mut self, level: &Level, goal: Goal, detail: Detail, space: &mut Space) {
        let (uses, opens_ways) = (level.key_uses(), keys_that_open_ways(level));
        let tracking_of = |item: &Item| {
            let key = item.kind.key_given().map(|(key, _)| key as usize);
            let matters = level.is_prize(item, goal) || key.is_some_and(|key| uses[key] > 0);
            if detail == Detail::Everything {
                Tracking::InOrder
            } else if !matters || detail == Detail::Reach {
                Tracking::Noted
            } else if item.need.is_some() {
                Tracking::InOrder
            } else if detail == Detail::Exact
                || item.kind == ItemKind::Exit
                || key.is_some_and(|key| opens_ways[key])
            {
                Tracking::Exact
            } else {
                Tracking::Optional
            }
        };
        let mut last_outline = Vec::new();
        for (item, number) in level.items.iter().zip(0..) {
            let outline = level.outline(&item.cells);
            let gives = item.kind.key_given().is_some();
            let mark = match self.all.last_mut() {
                _ if item.kind.is_control() => Mark::Usable(self.add(Thing::Toggle(number))),
                Some(Thing::Pickup { items, tracking, gives_key }) if outline == last_outline => {
                    items.push(number);
                    *tracking = tracking_of(item).max(*tracking);
                    *gives_key |= gives;
                    continue;
                }
                _ => {
                    let (items, tracking) = (vec![number], tracking_of(item));
                    Mark::Touch(self.add(Thing::Pickup { items, tracking, gives_key: gives }))
                }
            };
            for trapezoid in &outline {
                space.mark(trapezoid, mark);
            }
            last_outline = outline;
        }
    }

    fn add_checkpoints(&mut self, level: &Level, side: &SideView, space: &mut Space) {
        for at in joined_edges(level) {
            // Only the feet count, or death would lift a player whose head has been there. They may be anywhere in it.
            match space.place_anywhere(at) {
                Ok(point) => space.mark_feet(at, Mark::Touch(self.add(Thing::Checkpoint(point)))),
                Err(Obstacle::Door) => self.unplaced.push(at),
                Err(Obstacle::Ground) => {}
            }
        }
        for checkpoint in &side.checkpoints {
            let Ok(point) = space.place(level, checkpoint.at.pos()) else {
                self.unplaced.push(checkpoint.at.pos());
                continue;
            };
            let thing = self.add(Thing::Checkpoint(point));
            for trapezoid in &level.outline(&checkpoint.cells) {
                space.mark(trapezoid, Mark::Touch(thing));
            }
        }
    }

    fn add_portals(&mut self, level: &Level, space: &mut Space) {
        let mut last_to: Option<Cell> = None;
        for jump in portals::jumps(level) {
            let (portal, from, to) =
                (&level.portals[jump.portal as usize], jump.from.pos(), jump.to.pos());
            let arrival = match space.place(level, to) {
                Ok(arrival) => arrival,
                Err(obstacle) => {
                    (if obstacle == Obstacle::Door {
                        &mut self.unplaced
                    } else {
                        &mut self.cramped_portals
                    })
                    .push(to);
                    continue;
                }
            };
            let is_link = level.map_at(from) != level.map_at(to);
            let is_as_before = |last: &Jump| {
                let other = &level.portals[last.portal as usize];
                (other.is_forced, last.is_link) == (portal.is_forced, is_link)
                    && is_same_need(level, other.need, portal.need)
            };
            if last_to.replace(jump.to) != Some(jump.to)
                || !matches!(self.all.last(), Some(Thing::Portal(last)) if is_as_before(last))
            {
                let (portal, has_need) = (jump.portal, portal.need.is_some());
                self.add(Thing::Portal(Jump { portal, from, to, arrival, has_need, is_link }));
            }
            let mark = if portal.is_forced { Mark::Forced } else { Mark::Usable };
            space.mark(&Trapezoid::of_cell(from), mark(self.all.len() as ThingId - 1));
        }
        self.cramped_portals.dedup();
    }
}

fn is_same_need(level: &Level, a: Option<ConditionId>, b: Option<ConditionId>) -> bool {
    a.map(|it| level.condition(it)) == b.map(|it| level.condition(it))
}

/// By key, whether anything but an exit asks for it.
fn keys_that_open_ways(level: &Level) -> Vec<bool> {
    let mut opens = vec![false; level.key_names.len()];
    let items = level.items.iter().filter(|item| item.kind != ItemKind::Exit);
    let needs = items.map(|it| it.need).chain(level.portals.iter().map(|it| it.need));
    for (key, _) in needs.flatten().flat_map(|need| level.condition(need).leaves()) {
        opens[key as usize] = true;
    }
    for key in level.doors.iter().flat_map(Door::keys) {
        opens[key as usize] = true;
    }
    opens
}

/// The floor of a world's maps that lies next to the floor of another.
fn joined_edges(level: &Level) -> Vec<Pos> {
    let mut cells = Vec::new();
    for area in level.areas.iter().filter(|_| level.is_world) {
        let (origin, size) = (area.origin, area.size);
        let rows = (0..size.height).flat_map(|y| [(0, y), (size.width - 1, y)]);
        for (x, y) in rows.chain((0..size.width).flat_map(|x| [(x, 0), (x, size.height - 1)])) {
            let at = Pos::new(origin.x + x, origin.y + y);
            let is_elsewhere = |step| area.within(at.after(step)).is_none();
            let is_joined = |step| is_elsewhere(step) && level.is_floor(at.after(step));
            if level.is_floor(at) && [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(is_joined) {
                cells.push(at);
            }
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}
