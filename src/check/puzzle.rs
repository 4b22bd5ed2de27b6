//! A level and a goal, in the terms that both searches use.

use crate::level::{Graph, ItemKind, KeyId, Level, Link, Node};

use super::meter::Exhausted;
use super::{Action, Goal, Step};

/// An item's number, or past those the number of a stretch of floor, where floor is the goal.
pub(super) type Token = u32;

pub(super) struct Puzzle<'a> {
    pub(super) level: &'a Level,
    pub(super) goal: Goal,
    pub(super) graph: Graph,
    /// Whether it matters where the player stands and what they have passed by. That is so with
    /// one-way passages, and where a key can be wasted on a door that a switch would have opened.
    pub(super) needs_position: bool,
    /// By key, whether some door uses it up.
    pub(super) is_spent: Vec<bool>,
    /// By node, its stretch of floor. Empty unless floor is the goal.
    stretches: Vec<Option<Token>>,
    pub(super) tokens: usize,
    /// The tokens of the goal that make a win.
    pub(super) prizes_needed: usize,
}

/// What a search has established so far.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) winning: Option<Vec<Step>>,
    pub(super) losing: Option<Vec<Step>>,
    pub(super) exhausted: Option<Exhausted>,
}

impl<'a> Puzzle<'a> {
    pub(super) fn new(level: &'a Level, goal: Goal) -> Self {
        let mut is_spent = vec![false; level.key_names.len()];
        let mut needs_position = level.has_one_ways();
        for (door, lock) in level.doors.iter().filter_map(|door| Some((door, door.lock?))) {
            is_spent[lock.key as usize] |= lock.spends;
            needs_position |= lock.spends && !door.switches.is_empty();
        }
        // A player can be forced over an item, so each that matters must split its region.
        let splits = |kind| {
            needs_position
                && (is_prize(goal, kind) || matches!(kind, ItemKind::Key(..) | ItemKind::Switch(_)))
        };
        let graph = Graph::new(
            level,
            level
                .items
                .iter()
                .filter(|item| splits(item.kind))
                .flat_map(|item| level.cells(&item.cells)),
        );
        let mut puzzle = Self {
            level,
            goal,
            graph,
            needs_position,
            is_spent,
            stretches: Vec::new(),
            tokens: level.items.len(),
            prizes_needed: 1,
        };
        if goal == Goal::Floor {
            puzzle.number_stretches();
        }
        if goal != Goal::Exit {
            puzzle.prizes_needed =
                (0..puzzle.tokens as Token).filter(|&token| puzzle.is_prize(token)).count();
        }
        puzzle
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
    pub(super) fn tokens_in(&self, node: Node) -> impl Iterator<Item = Token> {
        self.graph.items.of(node).iter().copied().chain(self.stretch(node))
    }

    #[inline]
    pub(super) fn stretch(&self, node: Node) -> Option<Token> {
        *self.stretches.get(node as usize)?
    }

    #[inline]
    pub(super) fn is_prize(&self, token: Token) -> bool {
        self.level.items.get(token as usize).is_none_or(|item| is_prize(self.goal, item.kind))
    }

    #[inline]
    pub(super) fn gives(&self, token: Token) -> Option<(KeyId, u64)> {
        self.level.items.get(token as usize)?.gives()
    }

    /// Whether it can matter when the door is opened, because its key may be gone later.
    pub(super) fn is_choice(&self, door: u32) -> bool {
        self.level.doors[door as usize].lock.is_some_and(|lock| self.is_spent[lock.key as usize])
    }

    pub(super) fn opening(&self, door: u32) -> Step {
        Step { at: self.level.doors[door as usize].at.pos(), action: Action::Open }
    }
}

fn is_prize(goal: Goal, kind: ItemKind) -> bool {
    matches!(
        (goal, kind),
        (Goal::Exit, ItemKind::Exit)
            | (Goal::Treasure | Goal::Items, ItemKind::Treasure)
            | (Goal::Items, ItemKind::Key(..))
    )
}
