//! The moves that a state allows, and what each does.

use crate::grid::Pos;
use crate::level::ItemKind;

use super::mechanics::doors::{self, Access};
use super::mechanics::surfaces::Carry;
use super::{Action, Game, Heading, Holdings, Link, Mechanic, Node, State, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Move {
    /// Along the link of this number, with any push, slide or jump that follows.
    Go(u32),
    /// A door, and the way to pay for it.
    Open(u32, u32),
    /// The toggle that is the item of this number.
    Flip(u32),
}

/// Where a play is written down, if it is. A door is written each time that it is opened or entered.
pub(crate) type Log<'d> = Option<&'d mut Vec<Step>>;

fn write(log: &mut Log<'_>, step: impl FnOnce() -> Option<Step>) {
    if let Some(log) = log {
        log.extend(step());
    }
}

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

    /// What a door is to a player in `node`.
    #[inline]
    pub(crate) fn access(&self, number: u32, player: &impl Holdings, node: Node) -> Access {
        let door = &self.level.doors[number as usize];
        match door.need {
            Some(need) if door.is_live => {
                if self.holds(need, player, node) {
                    Access::Open
                } else {
                    Access::Locked
                }
            }
            _ if self.is_sealed(number) => Access::Locked,
            _ => doors::access(self.level, number, player),
        }
    }

    /// Whether a player in `node` could be put on `next`, with no push and no opening.
    pub(super) fn is_clear(&self, player: &impl Holdings, node: Node, next: Node) -> bool {
        !player.has_crate(next)
            && !self.is_open_pit(player, next)
            && self
                .graph
                .door(next)
                .is_none_or(|door| self.access(door, player, node) == Access::Open)
    }

    /// What a player in `node` can do about this link of it. Of several ways to pay, the first.
    #[inline]
    pub(crate) fn option(&self, player: &impl Holdings, node: Node, link: u32) -> Option<Move> {
        let (next, kind) = self.graph.links.of(node)[link as usize];
        if let Link::Portal(portal) | Link::OneWayPortal(portal) = kind
            && (self.level.portals[portal as usize].is_forced
                || !self.portal_works(player, node, portal)
                || !self.is_clear(player, node, next))
        {
            return None;
        }
        let door = self.graph.door(next).map(|door| (door, self.access(door, player, node)));
        let has_room = match (door, kind) {
            (Some((_, Access::Locked)), _) => false,
            (Some((door, Access::Unlockable)), _) => return self.openings(player, door).next(),
            (_, Link::Barred(_)) => false,
            (_, Link::Step(heading)) if player.has_crate(next) => {
                self.push_target(player, node, next, heading).is_some()
            }
            _ => !player.has_crate(next) && !self.is_open_pit(player, next),
        };
        (has_room && !self.ends_in_hazard(player, node, link)).then_some(Move::Go(link))
    }

    /// An [`option`](Self::option), with the other ways to pay if it is an opening.
    pub(crate) fn variants(
        &self,
        player: &impl Holdings,
        action: Move,
    ) -> impl Iterator<Item = Move> {
        let door = if let Move::Open(door, _) = action { Some(door) } else { None };
        [action]
            .into_iter()
            .chain(door.into_iter().flat_map(move |door| self.openings(player, door).skip(1)))
    }

    /// Every move of a player in `node`.
    pub(crate) fn options(&self, player: &impl Holdings, node: Node) -> impl Iterator<Item = Move> {
        let options = self.links(node).filter_map(move |link| self.option(player, node, link));
        options.flat_map(move |it| self.variants(player, it)).chain(self.flips(node))
    }

    fn openings(&self, player: &impl Holdings, door: u32) -> impl Iterator<Item = Move> {
        let ways = self.payments(door);
        let is_affordable = move |&way: &usize| {
            ways.is_none_or(|ways| {
                ways[way].iter().all(|price| price.is_met(player.held(price.key)))
            })
        };
        (0..ways.map_or(1, <[_]>::len))
            .filter(is_affordable)
            .map(move |way| Move::Open(door, way as u32))
    }

    /// Puts the player on the start.
    pub(crate) fn begin(&self, state: &mut impl State, log: &mut Log<'_>) {
        self.enter(state, self.graph.start, log);
    }

    /// Makes a move that a player in `node` has.
    #[inline]
    pub(crate) fn make(&self, state: &mut impl State, node: Node, action: Move, log: &mut Log<'_>) {
        match action {
            Move::Go(link) => {
                self.go(state, node, link, log);
                return;
            }
            Move::Open(door, way) => {
                write(log, || Some(Step { way, ..self.opening(door) }));
                state.open(door, way);
            }
            Move::Flip(toggle) => {
                write(log, || {
                    Some(Step::new(self.level.items[toggle as usize].at.pos(), Action::Flip))
                });
                self.flipped(toggle).into_iter().for_each(|key| state.flip(key));
            }
        }
        // An exit underfoot may work now.
        self.enter(state, node, log);
    }

    /// Says how the move ends.
    pub(super) fn go(
        &self,
        state: &mut impl State,
        mut node: Node,
        link: u32,
        log: &mut Log<'_>,
    ) -> Carry {
        let (mut next, kind) = self.graph.links.of(node)[link as usize];
        let Link::Step(heading) = kind else {
            let portal = if let Link::OneWayPortal(portal) = kind {
                self.level.portals.get(portal as usize)
            } else {
                None
            };
            write(log, || portal.map(|it| Step::new(it.from.pos(), Action::Pass)));
            self.cross(state, node, next, portal.is_some(), log);
            return Carry::Stops;
        };
        let headed = |at, action| Step { direction: Some(heading), ..Step::new(at, action) };
        if state.has_crate(next)
            && let Some(target) = self.push_target(state, node, next, heading)
        {
            write(log, || {
                self.graph
                    .door(target)
                    .filter(|_| !self.terrain.has(target, Mechanic::ControlledDoors))
                    .map(|door| self.opening(door))
            });
            write(log, || Some(headed(self.graph.cell(next)?, Action::Push)));
            state.push(next, target, self.is_open_pit(state, target));
        } else if let Some(surface) = self.terrain.surface(next) {
            write(log, || {
                Some(headed(self.before(self.graph.cell(next)?, heading), surface.rules().action))
            });
        }
        loop {
            if let cost @ 1.. = self.graph.cost(next, Link::Step(heading)) {
                state.add_cost(cost);
            }
            self.cross(state, node, next, false, log);
            if self.terrain.has(next, Mechanic::ForcedPortals)
                && let Some(far) = self.forced_jump(state, next)
            {
                write(log, || Some(Step::new(self.graph.cell(next)?, Action::Pass)));
                self.cross(state, next, far, true, log);
                return Carry::Stops;
            }
            match self.carry(state, next, heading) {
                Carry::To(further) => (node, next) = (next, further),
                end => return end,
            }
        }
    }

    /// The cell that `at` is entered from, or `at` itself from outside.
    fn before(&self, at: Pos, heading: Heading) -> Pos {
        Some(at.after(heading.opposite().step()))
            .filter(|&it| self.level.plan.size.contains(it))
            .unwrap_or(at)
    }

    /// A jump that `is_written` is one step, wherever it lands.
    #[inline]
    fn cross(
        &self,
        state: &mut impl State,
        node: Node,
        next: Node,
        is_written: bool,
        log: &mut Log<'_>,
    ) {
        let (door, is_live) =
            (self.graph.door(next), self.terrain.has(next, Mechanic::ControlledDoors));
        write(log, || door.filter(|_| !is_live).map(|door| self.opening(door)));
        write(log, || {
            let live = self.graph.cell(next).filter(|_| is_live && self.graph.door(node) != door);
            Some(Step::new(
                self.graph.one_way(next).or(live).filter(|_| !is_written)?,
                Action::Pass,
            ))
        });
        self.enter(state, next, log);
    }

    /// Puts the player in `node`, where they pick up what there is.
    #[inline]
    pub(crate) fn enter(&self, state: &mut impl State, node: Node, log: &mut Log<'_>) {
        state.stand_in(node);
        if !self.terrain.has(node, Mechanic::ConditionalItems) {
            for pickup in self.pickups_in(node).filter(|&it| state.take(it)) {
                write(log, || self.taking(pickup));
            }
            return;
        }
        // One thing here may meet the need of another.
        while let Some(pickup) =
            self.pickups_in(node).find(|&it| self.works(it, state, node) && state.take(it))
        {
            write(log, || self.taking(pickup));
        }
    }

    pub(crate) fn opening(&self, door: u32) -> Step {
        Step::new(self.level.doors[door as usize].at.pos(), Action::Open)
    }

    /// Reaching an exit, a plate, a map or a stretch of floor is no step of an order.
    pub(crate) fn taking(&self, pickup: u32) -> Option<Step> {
        let item = self.level.items.get(pickup as usize)?;
        matches!(item.kind, ItemKind::Key(..) | ItemKind::Switch(_) | ItemKind::Treasure)
            .then(|| Step::new(item.at.pos(), Action::Take))
    }
}
