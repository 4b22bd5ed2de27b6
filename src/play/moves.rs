//! The moves that a state allows, and what each does.

use crate::grid::Pos;
use crate::level::{ItemKind, Portal};

use super::mechanics::doors::{self, Access};
use super::mechanics::surfaces::{Carry, Laps};
use super::{
    Action, Game, Heading, Link, Mechanic, Node, Pickup, Property, State, StateView, Step,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Move {
    /// Along the link of this number, with any push or forced move that follows.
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
    pub(crate) fn access(&self, number: u32, player: &impl StateView, node: Node) -> Access {
        let door = &self.level.doors[number as usize];
        match door.need {
            Some(need) if door.is_controlled => {
                if self.holds(need, player, node) {
                    Access::Open
                } else {
                    Access::Locked
                }
            }
            _ if self.is_avoided(number) => Access::Locked,
            _ => doors::access(self.level, number, player),
        }
    }

    /// Whether a player in `node` could be put on `next`, with no push and no opening.
    pub(super) fn is_clear(&self, player: &impl StateView, node: Node, next: Node) -> bool {
        !player.has_crate(next)
            && !self.is_open_pit(player, next)
            && self
                .graph
                .door(next)
                .is_none_or(|door| self.access(door, player, node) == Access::Open)
    }

    /// What a player in `node` can do about this link of it. Of several ways to pay, the first.
    #[inline]
    pub(crate) fn legal_move(
        &self,
        player: &impl StateView,
        node: Node,
        link: u32,
    ) -> Option<Move> {
        let (next, kind) = self.graph.links.of(node)[link as usize];
        if !self.terrain.at(node).are(Property::FreeToLeave)
            && let Some(forced) = self.forced_link(player, node)
        {
            return (link == forced).then_some(Move::Go(link));
        }
        if let Some(portal) = kind.portal()
            && (self.level.portals[portal as usize].is_forced
                || !self.portal_works(player, node, portal)
                || !self.is_clear(player, node, next))
        {
            return None;
        }
        if let Some(corners) = self.corners(node, kind)
            && !corners.iter().all(|&corner| self.can_go_round(player, node, corner, next))
        {
            return None;
        }
        let door = self.graph.door(next).map(|door| (door, self.access(door, player, node)));
        let has_room = match (door, kind) {
            (Some((_, Access::Locked)), _) => false,
            (Some((door, Access::Unlockable)), _) => return self.openings(player, door).next(),
            (_, Link::Barred(_)) => false,
            (_, Link::IfLocked(_) | Link::IfWorks(_) | Link::IfIdle(_)) => {
                self.guard_holds(kind, player, node)
            }
            (_, Link::Step(heading)) if player.has_crate(next) => {
                self.push_target(player, node, next, heading).is_some()
            }
            _ => !player.has_crate(next) && !self.is_open_pit(player, next),
        };
        (has_room && !self.ends_in_hazard(player, node, link)).then_some(Move::Go(link))
    }

    /// Whether the condition of a flight holds, if it has one.
    pub(super) fn guard_holds(&self, link: Link, player: &impl StateView, node: Node) -> bool {
        match link {
            Link::IfLocked(door) => self.access(door, player, node) == Access::Locked,
            Link::IfWorks(portal) => self.portal_works(player, node, portal),
            Link::IfIdle(portal) => !self.portal_works(player, node, portal),
            _ => true,
        }
    }

    /// A [`legal_move`](Self::legal_move), with the other ways to pay if it is an opening. From the side a
    /// touch opens a door, so there is no choice.
    pub(crate) fn variants(
        &self,
        player: &impl StateView,
        action: Move,
    ) -> impl Iterator<Item = Move> {
        let door = match action {
            Move::Open(door, _) if self.level.side.is_none() => Some(door),
            _ => None,
        };
        [action]
            .into_iter()
            .chain(door.into_iter().flat_map(move |door| self.openings(player, door).skip(1)))
    }

    /// Every move of a player in `node`.
    pub(crate) fn legal_moves(
        &self,
        player: &impl StateView,
        node: Node,
    ) -> impl Iterator<Item = Move> {
        let moves = self.links(node).filter_map(move |link| self.legal_move(player, node, link));
        moves.flat_map(move |it| self.variants(player, it)).chain(self.flips(node))
    }

    pub(super) fn openings(
        &self,
        player: &impl StateView,
        door: u32,
    ) -> impl Iterator<Item = Move> {
        let ways = self.payments(door);
        let is_affordable = move |&payment: &usize| {
            ways.is_none_or(|ways| {
                ways[payment].iter().all(|price| price.is_met(player.held(price.key)))
            })
        };
        (0..ways.map_or(1, <[_]>::len))
            .filter(is_affordable)
            .map(move |payment| Move::Open(door, payment as u32))
    }

    /// Puts the player on the start.
    pub(crate) fn begin(&self, state: &mut impl State, log: &mut Log<'_>) {
        self.enter(state, self.graph.start, log);
    }

    /// Makes a move that a player in `node` has.
    #[inline]
    pub(crate) fn make(&self, state: &mut impl State, node: Node, action: Move, log: &mut Log<'_>) {
        if let Move::Go(link) = action {
            self.go(state, node, link, log);
        } else {
            self.operate(state, action, log);
            // An exit underfoot may work now.
            self.enter(state, node, log);
        }
    }

    /// Opens a door or flips a toggle.
    #[inline]
    pub(super) fn operate(&self, state: &mut impl State, action: Move, log: &mut Log<'_>) {
        match action {
            Move::Go(_) => {}
            Move::Open(door, payment) => {
                write(log, || Some(Step { choice: payment, ..self.opening(door) }));
                state.open(door, payment);
            }
            Move::Flip(toggle) => {
                write(log, || {
                    Some(Step::new(self.level.items[toggle as usize].at.pos(), Action::Flip))
                });
                for key in self.flipped(toggle) {
                    state.flip(key);
                }
            }
        }
    }

    /// Takes a link, and any forced steps and jumps that follow. Says how the move ends.
    pub(super) fn go(
        &self,
        state: &mut impl State,
        mut node: Node,
        link: u32,
        log: &mut Log<'_>,
    ) -> Carry {
        let (mut next, mut link) = self.graph.links.of(node)[link as usize];
        let mut is_written = false;
        if let Some(heading) = link.heading() {
            self.begin_step(state, node, next, heading, log);
        } else if let Some(portal) = link.portal()
            && (!link.has_way_back() || !self.terrain.at(next).are(Property::FreeToLeave))
        {
            let Portal { from, to, .. } = self.level.portals[portal as usize];
            let is_back = link.has_way_back() && self.graph.cell(next) == Some(from.pos());
            let at = if is_back { to } else { from }.pos();
            write(log, || Some(Step { choice: 1 + portal, ..Step::new(at, Action::Pass) }));
            is_written = true;
        } else if link.is_flight() {
            write(log, || {
                Some(Step { choice: 1 + next, ..Step::new(self.graph.cell(next)?, Action::Pass) })
            });
            is_written = true;
        }
        let mut laps: Option<Laps> = None;
        loop {
            if let cost @ 1.. = self.graph.cost(next, link) {
                state.add_cost(cost);
            }
            self.cross(state, node, next, std::mem::take(&mut is_written), log);
            let mut arrival = link.heading();
            if arrival.is_some()
                && self.terrain.has(next, Mechanic::ForcedPortals)
                && let Some(far) = self.forced_jump(state, next)
            {
                write(log, || Some(Step::new(self.graph.cell(next)?, Action::Pass)));
                if let Some(laps) = &mut laps {
                    laps.touch(self, state, next);
                }
                let has_won = self.has_winning_exit(state, next);
                self.cross(state, next, far, true, log);
                if has_won {
                    return Carry::Stops;
                }
                (next, arrival) = (far, None);
            }
            let (further, heading) = match self.carry(state, next, arrival) {
                Carry::To(further, heading) => (further, heading),
                end => return end,
            };
            if let Some(sink) = self.graph.sink
                && laps.get_or_insert_with(Laps::default).is_endless(self, state, next, heading)
            {
                state.stand_in(sink);
                return Carry::Stops;
            }
            (node, next, link) = (next, further, Link::Step(heading));
        }
    }

    /// Pushes any crate out of the way, and writes down a step that is more than walking.
    #[inline]
    fn begin_step(
        &self,
        state: &mut impl State,
        node: Node,
        next: Node,
        heading: Heading,
        log: &mut Log<'_>,
    ) {
        let headed = |at, action| Step { direction: Some(heading), ..Step::new(at, action) };
        if state.has_crate(next)
            && let Some(target) = self.push_target(state, node, next, heading)
        {
            if !self.terrain.has(target, Mechanic::ControlledDoors) {
                write(log, || self.graph.door(target).map(|door| self.opening(door)));
            }
            write(log, || Some(headed(self.graph.cell(next)?, Action::Push)));
            state.push(next, target, self.is_open_pit(state, target));
        } else if let Some(surface) = self.terrain.surface(next) {
            write(log, || {
                Some(headed(self.before(self.graph.cell(next)?, heading), surface.rules().action))
            });
        }
    }

    /// The cell that `at` is entered from, or `at` itself from outside.
    pub(crate) fn before(&self, at: Pos, heading: Heading) -> Pos {
        Some(self.level.plan.after(at, heading.opposite().step()))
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
        let (door, is_controlled) =
            (self.graph.door(next), self.terrain.has(next, Mechanic::ControlledDoors));
        if !is_controlled {
            write(log, || door.map(|door| self.opening(door)));
        }
        if !is_written {
            write(log, || {
                let enters_door = is_controlled && self.graph.door(node) != door;
                let at = if enters_door { self.graph.cell(next) } else { self.graph.one_way(next) };
                Some(Step::new(at?, Action::Pass))
            });
        }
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
        } else {
            self.pick_up(state, || self.pickups_in(node), node, log);
        }
    }

    /// Takes those of the pickups that work for a player in `node`. One may meet the need of another.
    pub(super) fn pick_up<P: Iterator<Item = Pickup>>(
        &self,
        state: &mut impl State,
        pickups: impl Fn() -> P,
        node: Node,
        log: &mut Log<'_>,
    ) {
        while let Some(pickup) = pickups().find(|&it| self.works(it, state, node) && state.take(it))
        {
            write(log, || self.taking(pickup));
        }
    }

    pub(crate) fn opening(&self, door: u32) -> Step {
        Step::new(self.level.doors[door as usize].at.pos(), Action::Open)
    }

    /// Reaching an exit, a plate, a map or a region of floor is no step of an order.
    pub(crate) fn taking(&self, pickup: u32) -> Option<Step> {
        let item = self.level.items.get(pickup as usize)?;
        matches!(item.kind, ItemKind::Key(..) | ItemKind::Switch(_) | ItemKind::Treasure)
            .then(|| Step::new(item.at.pos(), Action::Take))
    }
}
