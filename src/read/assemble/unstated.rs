//! What a level's file lacks or leaves unsaid, beside the kinds of its things.

use std::collections::BTreeMap;

use crate::codes::{About, View};
use crate::grid::{Moves, Pos};
use crate::level::Player;
use crate::read::error::ErrorKind;
use crate::read::legend::Role;
use crate::text::list;

use super::game_object::{GameObject, with_role};
use super::spec::LevelSpec;
use super::warnings;

/// A player who fits wherever a cell is free.
pub(crate) const GUESSED_SIZE: (f64, f64) = (0.75, 0.95);

#[derive(Clone, Debug, Default)]
pub(crate) struct Unstated {
    /// Only an editor's file, a world or a side view can lack these. Without a start, the player is put outside.
    pub(crate) lacks_start: bool,
    pub(crate) lacks_walls: bool,
    /// The error for those, where a question cannot wait for them.
    pub(crate) refusal: Option<(ErrorKind, String)>,
    /// In a text with no start, the first letter that is taken for a key or a door.
    pub(crate) bare_letter: Option<Pos>,
    /// Whether it has more than walls and floor.
    pub(crate) has_marks: bool,
    pub(crate) is_array: bool,
    /// Whether an exit, or a plate, has its role only by a guess.
    pub(crate) guesses_goal: bool,
    pub(crate) has_far_links: bool,
    /// The first link to another map that stands in for an exit.
    pub(crate) link_exit: Option<Pos>,
    /// Whether doors may use keys up, and whether empty cells may be walls.
    pub(crate) may_spend: bool,
    pub(crate) may_be_solid: bool,
    /// What suggests a side view, as in `ladders`.
    pub(crate) side_view: Option<&'static str>,
    /// These three are about a stated side view. The size is that of the start's shape, in cells.
    pub(crate) lacks_jump: bool,
    pub(crate) lacks_size: bool,
    pub(crate) own_size: Option<(f64, f64)>,
    /// The sides of a cell in the units of the legend's `[player]`.
    pub(crate) size_unit: (f64, f64),
    /// The roles and settings that have no rule for the view, as in `the role crate`, and where.
    pub(crate) misfits: BTreeMap<String, Option<Pos>>,
    /// The number of things that matched no rule.
    pub(crate) unknown_things: usize,
    pub(crate) unfollowed: Vec<Unfollowed>,
}

/// Things of one sort that the file has and the level cannot, such as scripts.
#[derive(Clone, Debug)]
pub(crate) struct Unfollowed {
    pub(crate) about: About,
    /// What one is, as in `plugin`.
    pub(crate) noun: &'static str,
    pub(crate) count: usize,
    pub(crate) at: Option<Pos>,
}

impl Unstated {
    pub(super) fn of(spec: &LevelSpec, objects: &[GameObject<'_>]) -> Self {
        let (raw, legend) = (&spec.raw, &spec.legend);
        let first = |object: &GameObject<'_>| object.thing.footprint.first(raw.origin);
        let has = |role| objects.iter().any(|object| object.role() == Some(role));
        let is_guessed =
            |object: &GameObject<'_>| object.behaviour.is_some_and(|it| spec.is_built_in(it));
        let is_startless = spec.start.is_none() && !has(Role::Start);
        let is_mark = |object: &GameObject<'_>| {
            !matches!(object.role(), Some(Role::Wall | Role::Floor | Role::Ignore | Role::Hazard))
        };
        let mut unstated = Self {
            lacks_start: is_startless
                && (spec.format.is_editor() || raw.is_world || legend.is_from_side()),
            has_marks: objects.iter().any(is_mark),
            has_far_links: spec.has_far_links,
            link_exit: spec.link_exits.first().and_then(|&index| first(&objects[index])),
            ..Self::default()
        };
        unstated.note_view(spec, objects);
        if is_startless && !unstated.lacks_start {
            let is_letter = |object: &&GameObject<'_>| {
                object.thing.description.character().is_some()
                    && matches!(object.role(), Some(Role::Key | Role::Door))
                    && is_guessed(object)
            };
            unstated.bare_letter = objects.iter().filter(is_letter).filter_map(first).min();
        }
        // From the side, a text with no ground is in another game's characters.
        if spec.format.is_editor() || legend.is_from_side() {
            let is_stated = objects.iter().any(|object| object.thing.stated.is_some());
            let has_ground =
                [Role::Wall, Role::Hazard, Role::Platform, Role::Lift].into_iter().any(has);
            // Whoever gives floor its costs may well have no walls.
            let is_terrain = with_role(objects, Role::Floor).any(|(.., it)| it.cost.is_some());
            unstated.lacks_walls =
                !legend.empty_is_wall && !is_stated && !has_ground && !is_terrain;
        }
        if spec.format.is_editor() {
            unstated.guesses_goal = objects
                .iter()
                .any(|it| matches!(it.role(), Some(Role::Exit | Role::Plate)) && is_guessed(it));
            unstated.may_be_solid =
                !legend.states_empty && spec.has_floor_tiles && !legend.is_from_side();
            unstated.side_view = objects.iter().find_map(|&object| suggests_side_view(object));
            if raw.has_gravity {
                unstated.side_view = Some("a gravity setting");
            }
            let unknown = objects.iter().filter(|object| object.behaviour.is_none());
            unstated.unknown_things = unknown.map(|object| object.thing.footprint.count()).sum();
            unstated.unfollowed.extend(unfollowed(spec, objects));
        }
        if unstated.lacks_start || unstated.lacks_walls {
            unstated.refusal = Some(unstated.refusal(spec, objects));
        }
        unstated
    }

    fn note_view(&mut self, spec: &LevelSpec, objects: &[GameObject<'_>]) {
        let (raw, legend) = (&spec.raw, &spec.legend);
        let view = legend.view.unwrap_or(View::Top);
        for object in objects {
            if let Some(role) = object.behaviour.and_then(|it| it.misfit(view)) {
                let at = object.thing.footprint.first(raw.origin);
                self.misfits.entry(format!("the role `{}`", role.name())).or_insert(at);
            }
        }
        if view == View::Top {
            return;
        }
        if legend.wrap.or(raw.wrap).is_some() || raw.areas.iter().any(|it| it.wrap.is_some()) {
            self.misfits.insert("`wrap`".into(), None);
        }
        match legend.moves {
            Moves::Four => {}
            Moves::Eight => _ = self.misfits.insert("`moves = 8`".into(), None),
            Moves::Octile => _ = self.misfits.insert("`diagonal`".into(), None),
        }
        if with_role(objects, Role::Floor).any(|(.., behaviour)| behaviour.cost.is_some()) {
            self.misfits.insert("`cost`".into(), None);
        }
        let mut starts = with_role(objects, Role::Start).map(|(_, object, _)| object.thing);
        let figure = starts.find(|it| it.map == raw.first_map).and_then(|it| it.figure.as_ref());
        let size = figure.map(|it| it.bounds()).map(|[x0, y0, x1, y1]| (x1 - x0, y1 - y0));
        self.own_size = size.filter(|&size| Player::new(size, 1.0, 1.0).validate().is_ok());
        self.lacks_size = self.own_size.is_none() && legend.player.is_none_or(|it| !it.has_size);
        self.size_unit =
            legend.player.and_then(|it| it.cell(raw.cell_pixels)).unwrap_or((1.0, 1.0));
        self.lacks_jump = legend.player.is_none() && legend.jump.is_none();
        let lifts = || with_role(objects, Role::Lift).map(|(_, object, _)| &object.thing.footprint);
        if let Some(first) = lifts().next() {
            let (count, at) = (lifts().map(|it| it.count()).sum(), first.first(raw.origin));
            self.unfollowed.push(Unfollowed {
                about: About::LiftsAreInTime,
                noun: "lift",
                count,
                at,
            });
        }
    }

    fn refusal(&self, spec: &LevelSpec, objects: &[GameObject<'_>]) -> (ErrorKind, String) {
        let (kind, lacks) = match (self.lacks_walls, self.lacks_start) {
            (true, true) => (ErrorKind::NoWalls, "no wall and no start"),
            (true, false) => (ErrorKind::NoWalls, "no wall"),
            (false, _) => (ErrorKind::NoStart, "no start"),
        };
        let unknown = warnings::unknown_kinds(objects, spec.raw.origin, |object| {
            self.lacks_walls || object.kind().1 || object.thing.footprint.count() == 1
        });
        let mut message = format!("{lacks} was recognised");
        if !unknown.is_empty() {
            let kinds = list(unknown.iter().map(|(kind, ..)| kind), 8);
            message += &format!(" (not understood: {kinds})");
        }
        (kind, message)
    }
}

fn suggests_side_view(object: GameObject<'_>) -> Option<&'static str> {
    let thing = object.thing.description.attributes()?;
    let mut names = thing.values("is").chain(thing.own("layer"));
    if object.role().is_some_and(|role| !role.suits(View::Top)) {
        Some("things that only a side view has rules for")
    } else if names.any(|name| name.to_ascii_lowercase().contains("ladder")) {
        Some("ladders")
    } else if thing.own("collider").is_some() && thing.values("oneway").any(|it| it == "true") {
        Some("one-way collision shapes")
    } else if thing.sets_gravity() {
        Some("a gravity setting")
    } else {
        None
    }
}

fn unfollowed(spec: &LevelSpec, objects: &[GameObject<'_>]) -> Vec<Unfollowed> {
    let mut sorts: BTreeMap<(About, &str), Unfollowed> = BTreeMap::new();
    let mut add = |about, noun, at| {
        let sort = sorts.entry((about, noun)).or_insert(Unfollowed { about, noun, count: 0, at });
        (sort.count, sort.at) = (sort.count + 1, sort.at.or(at));
    };
    for object in objects.iter().filter(|object| object.thing.stated.is_some()) {
        if object.behaviour.is_some_and(|behaviour| behaviour.is_guess) {
            let at = object.thing.footprint.first(spec.raw.origin);
            add(About::ConditionsHold, "unfollowed condition", at);
        }
    }
    for entry in &spec.raw.unmodelled {
        add(entry.about, entry.noun, entry.at);
    }
    sorts.into_values().collect()
}
