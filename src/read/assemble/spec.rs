//! All that a level is made from, so that it can be made again with a guess turned round.

use std::fmt;
use std::sync::Arc;

use crate::grid::Pos;
use crate::level::{Level, Player, Start};
use crate::read::error::Error;
use crate::read::formats::Format;
use crate::read::legend::{Behaviour, Legend, Matcher, Role};
use crate::read::raw_map::RawMap;
use crate::read::raw_map::attributes::{Attribute, Attributes};
use crate::read::raw_map::footprint::Footprint;
use crate::read::warning::Warning;

use super::build::{self, Lock};
use super::game_object::{GameObject, with_role};
use super::interpret::Interpreted;

pub(crate) struct LevelSpec {
    pub(super) format: Format,
    /// Without its things.
    pub(super) raw: RawMap,
    pub(super) things: Vec<Interpreted>,
    pub(super) legend: Arc<Legend>,
    /// The caller's or the legend's.
    pub(super) start: Option<Start>,
    /// If the level is seen from the side, and has a start and a jump.
    pub(super) player: Option<Player>,
    /// The links to other maps that stand in for an exit.
    pub(super) link_exits: Vec<usize>,
    /// Whether it has links that were not followed.
    pub(super) has_far_links: bool,
    /// Whether a rule makes tiles floor, which suggests that empty cells are something else.
    pub(super) has_floor_tiles: bool,
    /// The number of `things` that the file has. The rest are the locks on some of those.
    pub(super) own_things: usize,
    pub(super) doors: Vec<(usize, Lock)>,
}

/// The other answer to an open question.
#[derive(Clone, Copy)]
pub(crate) enum Opposite<'a> {
    /// These things, by their places in the spec, block.
    Walls(&'a [usize]),
    Floor(&'a [usize]),
    SpentKeys,
    SolidEmptyCells,
}

impl LevelSpec {
    pub(super) fn new(
        format: Format,
        raw: RawMap,
        things: Vec<Interpreted>,
        legend: Arc<Legend>,
        start: Option<Start>,
    ) -> Self {
        let mut spec = Self {
            format,
            raw,
            own_things: things.len(),
            things,
            legend,
            start,
            player: None,
            link_exits: Vec::new(),
            has_far_links: false,
            has_floor_tiles: false,
            doors: Vec::new(),
        };
        if format.is_editor() {
            spec.give_way();
            spec.add_locks();
            spec.has_floor_tiles = spec.objects().iter().any(|&it| spec.is_floor_tile(it));
        }
        spec
    }

    /// In a map that is read alone, a link to another is floor, or the exit if there is no other goal.
    pub(super) fn keep_links_within(&mut self, own_names: &[&str]) {
        let is_goal = |it: &Behaviour| {
            matches!(it.role, Role::Exit | Role::Treasure | Role::Plate)
                || it.role == Role::Key && !self.raw.has_incidental_locks
        };
        if self
            .things
            .iter()
            .all(|(_, behaviour)| behaviour.as_ref().is_none_or(|it| it.map.is_none()))
        {
            return;
        }
        let has_goal =
            self.things.iter().any(|(_, behaviour)| behaviour.as_deref().is_some_and(is_goal));
        for (index, behaviour) in self
            .things
            .iter_mut()
            .enumerate()
            .filter_map(|(index, (_, behaviour))| Some((index, behaviour.as_mut()?)))
        {
            let Some(map) = behaviour.map.clone() else { continue };
            if let Some(area) =
                self.raw.areas.iter().position(|it| it.name.eq_ignore_ascii_case(&map))
            {
                self.raw.destinations.insert((0, map), Ok(area));
            } else if !own_names.iter().any(|it| it.eq_ignore_ascii_case(&map)) {
                self.has_far_links = true;
                if !has_goal {
                    self.link_exits.push(index);
                }
                *behaviour = Arc::new(Behaviour {
                    role: if has_goal { Role::Floor } else { Role::Exit },
                    ..(**behaviour).clone()
                });
            }
        }
    }

    pub(super) fn objects(&self) -> Vec<GameObject<'_>> {
        self.things
            .iter()
            .map(|(thing, behaviour)| GameObject { thing, behaviour: behaviour.as_deref() })
            .collect()
    }

    /// The player of a level that is seen from the side. They have this size unless the legend gives one.
    pub(super) fn player(&self, size: (f64, f64)) -> Result<Option<Player>, Error> {
        let own = self.legend.player.map(|it| it.in_cells(self.raw.cell_pixels, size));
        Ok(match (own.transpose()?, self.legend.jump) {
            (own, None) => own,
            (None, Some((height, distance))) => Some(Player::new(size, height, distance)),
            (Some(own), Some((jump_height, jump_distance))) => {
                Some(Player { jump_height, jump_distance, ..own })
            }
        })
    }

    pub(super) fn level(&mut self, warnings: &mut Vec<Warning>) -> Result<Level, Error> {
        let (mut level, doors) = build::level(
            (self.format, &self.raw),
            &self.objects(),
            &self.legend,
            (self.start, self.player),
            warnings,
        )?;
        (level.goal, self.doors) = (self.legend.goal.or(self.raw.goal), doors);
        Ok(level)
    }

    /// The level under those other answers, unless they leave it without a start.
    pub(crate) fn level_with(&self, opposites: &[Opposite<'_>]) -> Option<Level> {
        let [wall, floor] = [Role::Wall, Role::Floor].map(Behaviour::plain);
        let (mut spent, mut legend) = (Vec::new(), self.legend.clone());
        let mut objects = self.objects();
        for opposite in opposites {
            match *opposite {
                Opposite::Walls(things) => {
                    for &index in things.iter() {
                        objects[index].behaviour = Some(&wall);
                    }
                }
                Opposite::Floor(things) => {
                    for &index in things.iter() {
                        objects[index].behaviour = Some(&floor);
                    }
                }
                Opposite::SpentKeys => {
                    for (index, door) in self.doors_that_may_spend() {
                        spent.push((index, Behaviour { spends: Some(true), ..door.clone() }));
                    }
                }
                Opposite::SolidEmptyCells => Arc::make_mut(&mut legend).empty_is_wall = true,
            }
        }
        for (index, door) in &spent {
            objects[*index].behaviour = Some(door);
        }
        let raw = (self.format, &self.raw);
        Some(
            build::level(raw, &objects, &legend, (self.start, self.player), &mut Vec::new())
                .ok()?
                .0,
        )
    }

    /// The doors with a key, of which nothing says whether they use it up. In text they do not.
    pub(super) fn doors_that_may_spend(&self) -> impl Iterator<Item = (usize, &Behaviour)> {
        self.doors.iter().filter_map(|&(index, lock)| {
            let (thing, behaviour) = &self.things[index];
            let door = behaviour.as_deref()?;
            let is_open = door.spends.is_none() && !self.legend.states_spending;
            (lock == Lock::Key && is_open && thing.description.character().is_none())
                .then_some((index, door))
        })
    }

    pub(crate) fn first_cells(&self, things: &[usize]) -> impl Iterator<Item = Pos> {
        things.iter().filter_map(|&index| self.things[index].0.footprint.first(self.raw.origin))
    }

    /// The cells of these things.
    pub(crate) fn cells(&self, things: &[usize]) -> Vec<Pos> {
        let mut cells = Vec::new();
        for &index in things {
            self.things[index].0.footprint.for_each(self.raw.origin, |more| cells.extend(more));
        }
        cells
    }

    pub(super) fn is_built_in(&self, behaviour: &Behaviour) -> bool {
        behaviour.rule >= self.legend.rules.len()
    }

    fn is_floor_tile(&self, object: GameObject<'_>) -> bool {
        let Some(behaviour) = object.behaviour.filter(|it| it.role == Role::Floor) else {
            return false;
        };
        // In Godot, an empty cell has no collision like any other floor.
        let is_by_physics = self.is_built_in(behaviour) && object.derived("@plain").is_some();
        let is_tile = !matches!(object.thing.footprint, Footprint::Shapes(_));
        is_tile && !is_by_physics && object.thing.stated.is_none()
    }

    /// A door with no key, no lock and no other door beside it is taken for the way out, if there is no other.
    pub(super) fn leave_by_a_lone_door(&mut self) {
        let objects = self.objects();
        let is_rival = |it: &GameObject<'_>| {
            matches!(it.role(), Some(Role::Exit | Role::Key | Role::Switch | Role::Plate))
        };
        let doors: Vec<_> = with_role(&objects, Role::Door).take(2).collect();
        if let [(index, object, door)] = doors[..]
            && self.format.is_editor()
            && self.is_built_in(door)
            && object.thing.stated.is_none()
            && object.thing.footprint.count() <= 2
            && door.names.is_empty()
            && object.derived("@why").is_none()
            && !objects.iter().any(is_rival)
        {
            let exit = Behaviour { role: Role::Exit, is_guess: true, ..door.clone() };
            self.things[index].1 = Some(Arc::new(exit));
        }
    }

    /// Makes floor of what a rule that yields has found in vain: a second start or exit, or walls on a
    /// layer that the player starts on.
    fn give_way(&mut self) {
        let (origin, objects) = (self.raw.origin, self.objects());
        let yields = |object: &GameObject<'_>| {
            let both = object.behaviour.zip(object.thing.description.attributes());
            both.is_some_and(|(it, thing)| it.yields && !Matcher::insists_on(it.role, thing))
        };
        let (yielding, firm): (Vec<_>, Vec<_>) =
            (0..objects.len()).partition(|&index| yields(&objects[index]));
        let has_firm = |role| firm.iter().any(|&index| objects[index].role() == Some(role));
        let (has_start, has_exit) = (has_firm(Role::Start), has_firm(Role::Exit));
        let start = match self.start {
            Some(Start::At(at)) => Some(at),
            _ => with_role(&objects, Role::Start)
                .find_map(|(_, object, _)| object.thing.footprint.first(origin)),
        };
        let mut grounds = Vec::new();
        for object in yielding.iter().map(|&index| objects[index]) {
            if object.role() == Some(Role::Wall)
                && object.thing.footprint.meets(origin, |at| Some(at) == start)
            {
                grounds.push(object.own("layer"));
            }
        }
        let gives_way = |&index: &usize| match objects[index].role() {
            Some(Role::Start) => has_start,
            Some(Role::Exit) => has_exit,
            _ => grounds.contains(&objects[index].own("layer")),
        };
        for index in yielding.into_iter().filter(gives_way).collect::<Vec<_>>() {
            if let Some(behaviour) = &mut self.things[index].1 {
                let behaviour = Arc::make_mut(behaviour);
                (behaviour.role, behaviour.is_guess) = (Role::Floor, true);
            }
        }
    }

    /// Puts a door on each other thing that looks locked, unless a rule of the user's has the say.
    fn add_locks(&mut self) {
        let (origin, objects) = (self.raw.origin, self.objects());
        let starts: Vec<_> = with_role(&objects, Role::Start)
            .filter_map(|(_, object, _)| object.thing.footprint.first(origin))
            .take(1)
            .collect();
        let lock = |(thing, behaviour): &Interpreted| {
            let attributes =
                thing.description.attributes().filter(|it| it.derived("@why").is_some())?;
            let may_be_locked = |it: &Arc<Behaviour>| {
                self.is_built_in(it)
                    && (matches!(
                        it.role,
                        Role::Exit | Role::Treasure | Role::Portal | Role::Switch
                    ) || it.role == Role::Floor
                        && !starts
                            .iter()
                            .any(|&start| thing.footprint.meets(origin, |at| at == start))
                        || it.role == Role::Key && attributes.derived("holds").is_some())
            };
            let name = lock_property(attributes).map(|it| it.value.clone());
            let door =
                Behaviour { names: name.into_iter().collect(), ..Behaviour::plain(Role::Door) };
            behaviour
                .as_ref()
                .is_none_or(may_be_locked)
                .then(|| (thing.clone(), Some(Arc::new(door))))
        };
        let doors: Vec<(usize, Interpreted)> = self
            .things
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, lock(it)?)))
            .collect();
        for (index, door) in doors {
            if self.things[index].1.is_none() {
                self.things[index] = door
            } else {
                self.things.push(door)
            }
        }
    }
}

/// The property that names the key of something other than a door.
pub(super) fn lock_property(thing: &Attributes) -> Option<&Attribute> {
    let names = ["key", "keyId", "lock", "lockedWith", "needs", "requires"];
    names.iter().flat_map(|name| thing.named(name)).find(|it| it.is_property() && it.is_name())
}

impl fmt::Debug for LevelSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelSpec").finish_non_exhaustive()
    }
}
