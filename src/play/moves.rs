//! The moves that a state allows, and what each does.

use crate::level::ItemKind;

use super::mechanics::doors::{self, Access};
use super::{Action, Game, Holdings, Link, Node, State, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Move {
    /// Along this link of this node.
    Go(Node, u32),
    Open(u32),
}

/// Where a play is written down, if it is. A door is written each time that it is opened or entered.
pub(crate) type Diary<'d> = Option<&'d mut Vec<Step>>;

impl Game<'_> {
    /// The numbers of a node's links.
    pub(crate) fn links(&self, node: Node) -> std::ops::Range<u32> {
        0..self.graph.links.of(node).len() as u32
    }

    /// The node at the far end of a link.
    #[inline]
    pub(crate) fn beyond(&self, node: Node, link: u32) -> Node {
        self.graph.links.of(node)[link as usize].0
    }

    #[inline]
    pub(crate) fn access(&self, door: u32, player: &impl Holdings) -> Access {
        if self.is_sealed(door) { Access::Locked } else { doors::access(self.level, door, player) }
    }

    /// What a player in `node` can do about this link of it.
    #[inline]
    pub(crate) fn option(&self, player: &impl Holdings, node: Node, link: u32) -> Option<Move> {
        let (next, kind) = self.graph.links.of(node)[link as usize];
        match self.graph.door(next).map(|door| (door, self.access(door, player))) {
            Some((_, Access::Locked)) => None,
            Some((door, Access::Unlockable)) => Some(Move::Open(door)),
            _ => (kind != Link::Barred).then_some(Move::Go(node, link)),
        }
    }

    /// Puts the player on the start.
    pub(crate) fn begin(&self, state: &mut impl State, diary: &mut Diary<'_>) {
        self.enter(state, self.graph.start, diary);
    }

    /// Makes a move that [`option`](Self::option) has given.
    #[inline]
    pub(crate) fn make(&self, state: &mut impl State, action: Move, diary: &mut Diary<'_>) {
        match action {
            Move::Open(door) => {
                diary.iter_mut().for_each(|diary| diary.push(self.opening(door)));
                if let Some(toll) = doors::toll(&self.level.doors[door as usize]) {
                    state.open(door, toll);
                }
            }
            Move::Go(node, link) => {
                let next = self.beyond(node, link);
                if let Some(diary) = diary {
                    diary.extend(self.graph.door(next).map(|door| self.opening(door)));
                    diary.extend(self.as_step(action));
                }
                self.enter(state, next, diary);
            }
        }
    }

    #[inline]
    fn enter(&self, state: &mut impl State, node: Node, diary: &mut Diary<'_>) {
        state.stand_in(node);
        for token in self.tokens_in(node) {
            if state.take(token, self.gift(token))
                && let Some(diary) = diary
            {
                diary.extend(self.taking(token));
            }
        }
    }

    /// The move, if it counts in a losing order: a key spent, or a one-way passage entered.
    pub(crate) fn as_step(&self, action: Move) -> Option<Step> {
        match action {
            Move::Open(door) => {
                doors::spends(&self.level.doors[door as usize]).then(|| self.opening(door))
            }
            Move::Go(node, link) => match self.graph.links.of(node)[link as usize] {
                (_, Link::OneWayPortal(portal)) => {
                    Some(self.level.portals[portal as usize].from.pos())
                }
                (next, _) => self.graph.one_way(next),
            }
            .map(|at| Step { at, action: Action::Pass }),
        }
    }

    pub(crate) fn is_irreversible(&self, action: Move) -> bool {
        self.as_step(action).is_some()
            || matches!(action, Move::Go(node, _) if self.graph.one_way(node).is_some())
    }

    pub(crate) fn opening(&self, door: u32) -> Step {
        Step { at: self.level.doors[door as usize].at.pos(), action: Action::Open }
    }

    /// Reaching an exit or a stretch of floor is no step of an order.
    pub(super) fn taking(&self, token: u32) -> Option<Step> {
        let item = self.level.items.get(token as usize).filter(|it| it.kind != ItemKind::Exit)?;
        Some(Step { at: item.at.pos(), action: Action::Take })
    }
}
