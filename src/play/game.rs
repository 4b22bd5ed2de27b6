//! A level and a goal, in the terms that moves are made in.

use crate::level::{ItemKind, KeyId, Level};

use super::mechanics::{doors, items};
use super::{Goal, Graph, Link, Node};

/// An item's number, or past those the number of a stretch of floor, where floor is the goal.
pub(crate) type Token = u32;

pub(crate) struct Game<'a> {
    pub(crate) level: &'a Level,
    pub(crate) goal: Goal,
    pub(crate) graph: Graph,
    /// Whether it matters where the player stands and what they have passed by. That is so with
    /// one-way passages, and where a key can be wasted on a door that a switch would have opened.
    pub(crate) needs_position: bool,
    /// By key, whether some door uses it up.
    pub(crate) is_spent: Vec<bool>,
    /// By node, its stretch of floor. Empty unless floor is the goal.
    stretches: Vec<Option<Token>>,
    pub(crate) tokens: usize,
    /// The tokens of the goal that make a win.
    pub(crate) prizes_needed: usize,
    /// By door, whether the player keeps away from it. It is empty if they keep away from none.
    pub(crate) sealed: Vec<bool>,
}

impl<'a> Game<'a> {
    pub(crate) fn new(level: &'a Level, goal: Goal) -> Self {
        let mut is_spent = vec![false; level.key_names.len()];
        let mut needs_position = level.has_one_ways();
        for (door, toll) in level.doors.iter().filter_map(|door| Some((door, doors::toll(door)?))) {
            is_spent[toll.key as usize] |= toll.paid > 0;
            needs_position |= toll.paid > 0 && !door.switches.is_empty();
        }
        // A player can be forced over an item, so each that matters must split its region.
        let splits = |kind| {
            needs_position
                && (goal.is_prize(kind) || matches!(kind, ItemKind::Key(..) | ItemKind::Switch(_)))
        };
        let graph = Graph::new(
            level,
            level
                .items
                .iter()
                .filter(|item| splits(item.kind))
                .flat_map(|item| level.cells(&item.cells)),
        );
        let mut game = Self {
            level,
            goal,
            graph,
            needs_position,
            is_spent,
            stretches: Vec::new(),
            tokens: level.items.len(),
            prizes_needed: 1,
            sealed: Vec::new(),
        };
        if goal == Goal::Floor {
            game.number_stretches();
        }
        let prizes = (0..game.tokens as Token).filter(|&token| game.is_prize(token)).count();
        game.prizes_needed = goal.prizes_needed(prizes);
        game
    }

    fn number_stretches(&mut self) {
        let graph = &self.graph;
        let is_floor = |node| {
            graph.cells(node) > 0 && graph.door(node).is_none() && graph.one_way(node).is_none()
        };
        self.stretches = vec![None; graph.nodes()];
        let mut stack = Vec::new();
        for first in (0..graph.nodes() as Node).filter(|&node| is_floor(node)) {
            stack.extend(self.stretches[first as usize].is_none().then_some(first));
            self.tokens += stack.len();
            while let Some(node) = stack.pop() {
                self.stretches[node as usize] = Some(self.tokens as Token - 1);
                let steps = graph
                    .links
                    .of(node)
                    .iter()
                    .filter(|&&(_, link)| link == Link::Step)
                    .map(|&(next, _)| next);
                stack.extend(
                    steps.filter(|&next| is_floor(next) && self.stretches[next as usize].is_none()),
                );
            }
        }
    }

    /// What entering `node` picks up.
    #[inline]
    pub(crate) fn tokens_in(&self, node: Node) -> impl Iterator<Item = Token> {
        self.graph.items.of(node).iter().copied().chain(self.stretch(node))
    }

    #[inline]
    pub(crate) fn stretch(&self, node: Node) -> Option<Token> {
        *self.stretches.get(node as usize)?
    }

    #[inline]
    pub(crate) fn is_prize(&self, token: Token) -> bool {
        self.level.items.get(token as usize).is_none_or(|item| self.goal.is_prize(item.kind))
    }

    #[inline]
    pub(crate) fn gift(&self, token: Token) -> Option<(KeyId, u64)> {
        items::gift(self.level.items.get(token as usize)?)
    }

    #[inline]
    pub(crate) fn is_sealed(&self, door: u32) -> bool {
        self.sealed.get(door as usize).is_some_and(|&is_sealed| is_sealed)
    }

    /// Whether it can matter when the door is opened, because its key may be gone later.
    pub(crate) fn is_choice(&self, door: u32) -> bool {
        doors::toll(&self.level.doors[door as usize])
            .is_some_and(|it| self.is_spent[it.key as usize])
    }
}
