//! Forced movement: what all the surfaces that move a player on have in common.
//!
//! The player is carried a cell at a time while the next step needs no push and no opening. If that
//! goes round in a circle they are held for good, once another lap could change nothing.

use hashbrown::HashSet;

use crate::codes::Code;
use crate::level::{ItemKind, Level};
use crate::play::{Action, Game, Heading, Link, Node, StateView};

use super::{Mechanic, one_ways};

/// What a surface does, and how it is told and shown.
#[derive(Clone, Copy)]
pub(crate) struct SurfaceRules {
    pub(crate) mechanic: Mechanic,
    /// The way that it carries whoever is on it. With none, it keeps a player going who has stepped on it.
    pub(crate) heading: Option<Heading>,
    /// Whether an exit that wins nothing stops the player too.
    pub(crate) stops_at_any_exit: bool,
    pub(crate) takes_crates: bool,
    /// What an order calls a step onto it.
    pub(crate) action: Action,
    pub(crate) name: &'static str,
    /// With a heading this is a symbol in pictures, and otherwise the look of the ground.
    pub(crate) glyph: char,
    /// The finding where such a step loses the level.
    pub(crate) losing_code: Code,
    /// The finding where it takes every play past the goal.
    pub(crate) missing_code: Code,
}

/// What becomes of a player who has just come to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::play) enum Carry {
    Stops,
    To(Node, Heading),
    IntoHazard,
}

/// Whether some forced move might never end.
pub(in crate::play) fn may_loop(level: &Level) -> bool {
    level
        .surfaces
        .iter()
        .any(|(_, surface)| surface.rules().heading.is_some() || level.plan.wraps())
}

/// Tells when a forced move repeats itself for ever: a step recurs, and nothing that was picked up on the way
/// makes a difference on any cell that it touched.
#[derive(Default)]
pub(in crate::play) struct Laps {
    steps: HashSet<(Node, Heading)>,
    touched: Vec<(Node, Working)>,
}

/// What takes effect on a cell. During a move, needs can only come to be met, so a count tells the items.
#[derive(PartialEq, Eq)]
struct Working {
    items: usize,
    jump: Option<Node>,
}

impl Working {
    fn at(game: &Game<'_>, player: &impl StateView, node: Node) -> Self {
        let items = game.graph.items.of(node).iter();
        Self {
            items: items.filter(|&&item| game.works(item, player, node)).count(),
            jump: game.forced_jump(player, node),
        }
    }
}

impl Laps {
    /// Notes a cell that the player is on, if only to be sent on by its portal.
    pub(in crate::play) fn touch(&mut self, game: &Game<'_>, player: &impl StateView, node: Node) {
        self.touched.push((node, Working::at(game, player, node)));
    }

    /// Notes a step from `node`, and says whether the move is endless.
    pub(in crate::play) fn is_endless(
        &mut self,
        game: &Game<'_>,
        player: &impl StateView,
        node: Node,
        heading: Heading,
    ) -> bool {
        if self.steps.contains(&(node, heading)) {
            if self.touched.iter().all(|(node, then)| Working::at(game, player, *node) == *then) {
                return true;
            }
            *self = Self::default();
        }
        self.steps.insert((node, heading));
        self.touch(game, player, node);
        false
    }
}

impl Game<'_> {
    /// `arrival` is the way of the step that brought the player to `node`, if one did.
    #[inline]
    pub(in crate::play) fn carry(
        &self,
        player: &impl StateView,
        node: Node,
        arrival: Option<Heading>,
    ) -> Carry {
        let Some(rules) = self.terrain.surface(node).map(|it| it.rules()) else {
            return Carry::Stops;
        };
        let Some(heading) = rules.heading.or(arrival) else { return Carry::Stops };
        let is_exit = |&item: &u32| {
            self.level.items[item as usize].kind == ItemKind::Exit && self.works(item, player, node)
        };
        if self.graph.items.of(node).iter().any(is_exit)
            && (rules.stops_at_any_exit || self.has_winning_exit(player, node))
        {
            return Carry::Stops;
        }
        match self.graph.beside(node, heading) {
            Some((next, true)) if self.is_clear(player, node, next) => Carry::To(next, heading),
            None if self.faces_hazard(node, heading) => Carry::IntoHazard,
            _ => Carry::Stops,
        }
    }

    /// The link that a player who stands in `node` must take, if any. They may have started there,
    /// or what blocked them may be gone.
    pub(in crate::play) fn forced_link(&self, player: &impl StateView, node: Node) -> Option<u32> {
        let Carry::To(_, heading) = self.carry(player, node, None) else { return None };
        let links = self.graph.links.of(node);
        let link = links.iter().position(|&(_, link)| link == Link::Step(heading))? as u32;
        (!self.ends_in_hazard(player, node, link)).then_some(link)
    }

    /// Whether the next cell is a hazard, and no wall or one-way cell keeps the player from it.
    fn faces_hazard(&self, node: Node, heading: Heading) -> bool {
        let Some(at) = self.graph.cell(node) else { return false };
        let (level, step) = (self.level, heading.step());
        level.is_hazard(level.plan.after(at, step))
            && !level.plan.is_fenced(at, level.plan.after(at, step))
            && one_ways::allow(level.one_way_at(at), None, step)
    }
}
