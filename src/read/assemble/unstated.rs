//! What a level's file lacks or leaves unsaid, beside the kinds of its things.

use std::collections::BTreeMap;

use crate::codes::About;
use crate::grid::Pos;
use crate::read::error::ErrorKind;
use crate::read::legend::Role;
use crate::text::list;

use super::piece::Piece;
use super::recipe::Recipe;
use super::warnings;

#[derive(Clone, Debug, Default)]
pub(crate) struct Unstated {
    /// Only an editor's file or a world can lack these. Without a start, the player is put outside.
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
    pub(super) fn of(recipe: &Recipe, pieces: &[Piece<'_>]) -> Self {
        let (sheet, legend) = (&recipe.sheet, &recipe.legend);
        let first = |piece: &Piece<'_>| piece.thing.footprint.first(sheet.origin);
        let has = |role| pieces.iter().any(|piece| piece.role() == Some(role));
        let is_guessed = |piece: &Piece<'_>| piece.meaning.is_some_and(|it| recipe.is_built_in(it));
        let is_startless = recipe.start.is_none() && !has(Role::Start);
        let is_mark = |piece: &Piece<'_>| {
            !matches!(piece.role(), Some(Role::Wall | Role::Floor | Role::Ignore | Role::Hazard))
        };
        let mut unstated = Self {
            lacks_start: is_startless && (recipe.format.is_editor() || sheet.is_world),
            has_marks: pieces.iter().any(is_mark),
            has_far_links: recipe.has_far_links,
            link_exit: recipe.link_exits.first().and_then(|&index| first(&pieces[index])),
            ..Self::default()
        };
        if is_startless && !sheet.is_world {
            let is_letter = |piece: &&Piece<'_>| {
                piece.thing.look.character().is_some()
                    && matches!(piece.role(), Some(Role::Key | Role::Door))
                    && is_guessed(piece)
            };
            unstated.bare_letter = pieces.iter().filter(is_letter).filter_map(first).min();
        }
        if recipe.format.is_editor() {
            let is_stated = pieces.iter().any(|piece| piece.thing.stated.is_some());
            unstated.lacks_walls =
                !legend.empty_is_wall && !is_stated && !has(Role::Wall) && !has(Role::Hazard);
            unstated.guesses_goal = pieces
                .iter()
                .any(|it| matches!(it.role(), Some(Role::Exit | Role::Plate)) && is_guessed(it));
            unstated.may_be_solid = !legend.states_empty && recipe.has_floor_tiles;
            unstated.side_view = pieces.iter().find_map(|&piece| suggests_side_view(piece));
            if sheet.has_gravity {
                unstated.side_view = Some("a gravity setting");
            }
            let unknown = pieces.iter().filter(|piece| piece.meaning.is_none());
            unstated.unknown_things = unknown.map(|piece| piece.thing.footprint.count()).sum();
            unstated.unfollowed = unfollowed(recipe, pieces);
        }
        if unstated.lacks_start || unstated.lacks_walls {
            unstated.refusal = Some(unstated.refusal(recipe, pieces));
        }
        unstated
    }

    fn refusal(&self, recipe: &Recipe, pieces: &[Piece<'_>]) -> (ErrorKind, String) {
        let (kind, lacks) = match (self.lacks_walls, self.lacks_start) {
            (true, true) => (ErrorKind::NoWalls, "no wall and no start"),
            (true, false) => (ErrorKind::NoWalls, "no wall"),
            (false, _) => (ErrorKind::NoStart, "no start"),
        };
        let unknown = warnings::unknown_kinds(pieces, recipe.sheet.origin, |piece| {
            self.lacks_walls || piece.kind().1 || piece.thing.footprint.count() == 1
        });
        let mut message = format!("{lacks} was recognised");
        if !unknown.is_empty() {
            let kinds = list(unknown.iter().map(|(kind, ..)| kind), 8);
            message += &format!(" (not understood: {kinds})");
        }
        (kind, message)
    }
}

fn suggests_side_view(piece: Piece<'_>) -> Option<&'static str> {
    let thing = piece.thing.look.attributes()?;
    let mut names = thing.values("is").chain(thing.own("layer"));
    if names.any(|name| name.to_ascii_lowercase().contains("ladder")) {
        Some("ladders")
    } else if thing.own("collider").is_some() && thing.values("oneway").any(|it| it == "true") {
        Some("one-way collision shapes")
    } else if thing.sets_gravity() {
        Some("a gravity setting")
    } else {
        None
    }
}

fn unfollowed(recipe: &Recipe, pieces: &[Piece<'_>]) -> Vec<Unfollowed> {
    let mut sorts: BTreeMap<(About, &str), Unfollowed> = BTreeMap::new();
    let mut add = |about, noun, at| {
        let sort = sorts.entry((about, noun)).or_insert(Unfollowed { about, noun, count: 0, at });
        (sort.count, sort.at) = (sort.count + 1, sort.at.or(at));
    };
    for piece in pieces.iter().filter(|piece| piece.thing.stated.is_some()) {
        if piece.meaning.is_some_and(|meaning| meaning.is_guess) {
            let at = piece.thing.footprint.first(recipe.sheet.origin);
            add(About::ConditionsHold, "unfollowed condition", at);
        }
    }
    for doubt in &recipe.sheet.doubts {
        add(doubt.about, doubt.noun, doubt.at);
    }
    sorts.into_values().collect()
}
