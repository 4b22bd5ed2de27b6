//! The strongly connected component of a state: the nodes that the player can go to and come back from
//! without changing the control bits.
//!
//! Taking the resources in it costs nothing, since the player can return, and more resources are
//! never worse. So a state can be won exactly when it can with all of them taken, from any node of
//! the component. That gives many states one normal form. One-way cells and forced moves join nodes as
//! plain steps do, wherever other moves come back.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use crate::grid::Lists;
use crate::play::{Log, Move, Node, State, StateView, Trial};
use crate::search::bits::has_bit;
use crate::search::meter::{Exhausted, Meter};

use super::layout::Layout;
use super::state::{PackedState, Transition};

/// Resource bits that a player keeps away from. It may be empty.
pub(super) type Avoided<'s> = &'s [u64];

pub(super) struct Component<'a> {
    layout: &'a Layout<'a>,
    pub(super) nodes: Vec<Node>,
    /// A node is in the component if its stamp is `now`.
    stamps: Vec<u64>,
    now: u64,
    /// By node, where the last exploration met it.
    places: Vec<u32>,
    /// The links out of `nodes` that were not walked.
    pub(super) frontier: Vec<(Node, u32)>,
    /// The moves that leave the component or change the control bits.
    pub(super) outgoing: Vec<Transition>,
    /// The moves that the last exploration met, in the order of a breadth-first search.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    transition: Transition,
    /// `None` if it changes the control bits.
    end: Option<Node>,
    /// Whether it adds a resource.
    gains: bool,
}

impl<'a> Component<'a> {
    pub(super) fn new(layout: &'a Layout<'a>) -> Self {
        let (nodes, frontier, outgoing, edges) = Default::default();
        Self {
            layout,
            nodes,
            stamps: vec![0; layout.game.graph.nodes()],
            now: 0,
            places: vec![0; layout.game.graph.nodes()],
            frontier,
            outgoing,
            edges,
        }
    }

    #[inline]
    pub(super) fn contains(&self, node: Node) -> bool {
        self.stamps[node as usize] == self.now
    }

    fn restart(&mut self, node: Node) {
        self.now += 1;
        self.nodes.clear();
        self.add(node);
    }

    #[inline]
    fn add(&mut self, node: Node) {
        if std::mem::replace(&mut self.stamps[node as usize], self.now) != self.now {
            self.nodes.push(node);
        }
    }

    fn is_avoided(&self, bit: u32, avoided: Avoided<'_>) -> bool {
        !avoided.is_empty()
            && self.layout.is_resource(bit)
            && has_bit(avoided, self.layout.resource_bit(bit))
    }

    /// Takes the resources that two-way links lead to, and comes back. A log ends with a win.
    pub(super) fn walk(
        &mut self,
        player: &mut PackedState<'_>,
        avoided: Avoided<'_>,
        log: &mut Log<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (graph, home) = (&self.layout.game.graph, player.node());
        self.restart(home);
        self.frontier.clear();
        let (mut done, mut gains) = (0, player.gains);
        loop {
            let before = done;
            if done == self.nodes.len() {
                if gains == player.gains {
                    break;
                }
                // New keys may open what was shut.
                gains = player.gains;
                meter.tick(16 * self.frontier.len())?;
                for (node, link) in std::mem::take(&mut self.frontier) {
                    meter.poll()?;
                    self.try_link(player, node, link, avoided, log);
                }
            }
            while let Some(&node) = self.nodes.get(done) {
                for (&way @ (next, _), link) in graph.links.of(node).iter().zip(0..) {
                    if !self.layout.is_two_way(node, way)
                        || !self.contains(next)
                            && (!self.layout.is_plain_floor[next as usize]
                                || player.has_crate(next))
                    {
                        meter.poll()?;
                        self.try_link(player, node, link, avoided, log);
                    } else {
                        self.add(next);
                    }
                }
                done += 1;
            }
            meter.tick(8 * (done - before))?;
        }
        player.stand_in(home);
        Ok(())
    }

    fn try_link(
        &mut self,
        player: &mut PackedState<'_>,
        node: Node,
        link: u32,
        avoided: Avoided<'_>,
        log: &mut Log<'_>,
    ) {
        let (layout, game) = (self.layout, self.layout.game);
        let way @ (next, _) = game.graph.links.of(node)[link as usize];
        let is_two_way = layout.is_two_way(node, way);
        if is_two_way && self.contains(next) || log.is_some() && player.is_won() {
            return;
        }
        if game.graph.door(next).is_some_and(|door| layout.is_harmless(door))
            && let Some(action @ Move::Open(door, _)) = game.legal_move(player, node, link)
            && !self.is_avoided(layout.door_bits[door as usize], avoided)
        {
            player.make(Transition { node, action }, log);
        }
        let is_kept_from = |pickup| {
            player.changes_control(pickup)
                || player.lacks(pickup)
                    && self.is_avoided(layout.pickup_bits[pickup as usize], avoided)
        };
        let may_enter =
            is_two_way && !player.has_crate(next) && !game.pickups_in(next).any(is_kept_from);
        if may_enter && let Some(action @ Move::Go(_)) = game.legal_move(player, node, link) {
            player.make(Transition { node, action }, log);
            self.add(next);
        } else {
            self.frontier.push((node, link));
        }
    }

    /// Takes all the resources of the component, puts the player on its first node, and lists the
    /// outgoing moves.
    pub(super) fn normalise(
        &mut self,
        player: &mut PackedState<'_>,
        avoided: Avoided<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (game, home) = (self.layout.game, player.node());
        loop {
            self.walk(player, avoided, &mut None, meter)?;
            self.outgoing.clear();
            for &(node, link) in &self.frontier {
                meter.tick(self.layout.effort(node))?;
                if let Some(first) = game.legal_move(player, node, link) {
                    self.outgoing.extend(
                        game.variants(player, first).map(|action| Transition { node, action }),
                    );
                }
            }
            if !avoided.is_empty() {
                for transition in std::mem::take(&mut self.outgoing) {
                    meter.poll()?;
                    if self.edge(player, transition, avoided).is_some() {
                        self.outgoing.push(transition);
                    }
                }
            }
            if player.is_won() || self.only_changes_control(player, meter)? {
                for &node in &self.nodes {
                    self.outgoing
                        .extend(game.flips(node).map(|action| Transition { node, action }));
                }
                break;
            }
            self.explore(player, avoided, None, meter)?;
            let (gains, mut outgoing) = (player.gains, std::mem::take(&mut self.outgoing));
            outgoing.clear();
            for &Edge { transition, end, gains } in
                self.edges.iter().filter(|it| self.contains(it.transition.node))
            {
                if !end.is_some_and(|end| self.contains(end)) {
                    outgoing.push(transition);
                } else if gains
                    && !matches!(transition.action, Move::Open(door, _) if player.has_opened(door))
                {
                    meter.poll()?;
                    player.make(transition, &mut None);
                }
            }
            self.outgoing = outgoing;
            player.stand_in(home);
            if player.gains == gains {
                break;
            }
        }
        player.stand_in(self.nodes.iter().copied().min().unwrap_or(home));
        Ok(())
    }

    /// Whether every outgoing move changes the control bits.
    fn only_changes_control(
        &self,
        player: &PackedState<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        for &transition in &self.outgoing {
            meter.poll()?;
            if self.edge(player, transition, &[]).is_some_and(|it| it.end.is_some()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if the move gets something that is avoided.
    #[inline]
    fn edge(
        &self,
        player: &PackedState<'_>,
        transition @ Transition { node, action }: Transition,
        avoided: Avoided<'_>,
    ) -> Option<Edge> {
        let (layout, game) = (self.layout, self.layout.game);
        let (end, gains) = match action {
            Move::Open(door, _) if self.is_avoided(layout.door_bits[door as usize], avoided) => {
                return None;
            }
            Move::Open(door, _) if layout.is_harmless(door) => (Some(node), true),
            Move::Open(..) | Move::Flip(_) => (None, false),
            Move::Go(link) => match game.graph.links.of(node)[link as usize] {
                (next, _) if player.has_crate(next) => (None, false),
                way @ (next, _)
                    if layout.is_plain_floor[next as usize] && layout.is_two_way(node, way) =>
                {
                    (Some(next), false)
                }
                (next, link) if link.is_flight() && layout.is_plain_floor[next as usize] => {
                    (Some(next), false)
                }
                _ => {
                    let trial = Trial::of(game, player, node, action, &mut None);
                    let mut new = trial.pickups.iter().copied().filter(|&it| player.lacks(it));
                    if new
                        .clone()
                        .any(|it| self.is_avoided(layout.pickup_bits[it as usize], avoided))
                    {
                        return None;
                    }
                    let gains = new.clone().next().is_some();
                    let changes_control = new.any(|it| player.changes_control(it));
                    (if changes_control { None } else { Some(trial.end) }, gains)
                }
            },
        };
        Some(Edge { transition, end, gains })
    }

    /// Makes `nodes` the whole component as it is now, taking nothing. It looks beyond where a play
    /// could come back from only for the way to `target`.
    pub(super) fn explore(
        &mut self,
        player: &PackedState<'_>,
        avoided: Avoided<'_>,
        target: Option<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (Layout { game, components, .. }, home) = (self.layout, player.node());
        self.restart(home);
        self.edges.clear();
        let is_near = |node: Node| components[node as usize] == components[home as usize];
        let (mut done, goes_far) = (0, target.is_some_and(|node| !is_near(node)));
        while let Some(&node) = self.nodes.get(done) {
            meter.tick(self.layout.effort(node))?;
            for action in game.legal_moves(player, node) {
                meter.poll()?;
                meter.expect_room(size_of_val(&self.edges[..]) / 2)?;
                let Some(edge) = self.edge(player, Transition { node, action }, avoided) else {
                    continue;
                };
                self.edges.push(edge);
                if let Some(end) = edge.end
                    && (goes_far || is_near(end))
                {
                    self.add(end);
                }
            }
            done += 1;
        }
        meter.tick(32 * self.edges.len())?;
        // By their places in `nodes`, so that this takes no longer than the exploration.
        for (&node, place) in self.nodes.iter().zip(0..) {
            self.places[node as usize] = place;
        }
        let inner = self
            .edges
            .iter()
            .filter_map(|it| Some((it.end.filter(|&end| self.contains(end))?, it.transition.node)));
        let back = Vec::from_iter(inner.map(|(end, node)| (self.places[end as usize], node)));
        let back = Lists::grouped(self.nodes.len(), &back);
        self.restart(home);
        done = 0;
        while let Some(&node) = self.nodes.get(done) {
            for &before in back.of(self.places[node as usize]) {
                self.add(before);
            }
            done += 1;
        }
        Ok(())
    }

    /// Collects the component's resources move by move, as [`normalise`](Self::normalise) does at once.
    pub(super) fn collect(
        &mut self,
        player: &mut PackedState<'_>,
        avoided: Avoided<'_>,
        log: &mut Log<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        // Resources only add to a component, so an earlier one will do while it has any left.
        let (mut members, mut is_fresh) = (HashSet::new(), false);
        loop {
            meter.expect_room(log.as_ref().map_or(0, |steps| size_of_val(&steps[..])))?;
            self.walk(player, avoided, log, meter)?;
            if log.is_some() && player.is_won() {
                return Ok(());
            } else if let Some(way) = self.way_to_a_gain(player, avoided, &members, meter)? {
                for transition in way {
                    player.make(transition, log);
                }
                is_fresh = false;
            } else if is_fresh {
                return Ok(());
            } else {
                self.explore(player, avoided, None, meter)?;
                (members, is_fresh) = (self.nodes.iter().copied().collect(), true);
            }
        }
    }

    /// The fewest moves among these nodes that end with a new resource.
    fn way_to_a_gain(
        &self,
        player: &PackedState<'_>,
        avoided: Avoided<'_>,
        members: &HashSet<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Transition>>, Exhausted> {
        let (game, home) = (self.layout.game, player.node());
        let (mut origins, mut queue) = (HashMap::<Node, Transition>::new(), VecDeque::from([home]));
        while let Some(node) = queue.pop_front() {
            meter.tick(64 + self.layout.effort(node))?;
            for action in game.legal_moves(player, node) {
                meter.poll()?;
                let transition = Transition { node, action };
                let Some(Edge { end: Some(end), gains, .. }) =
                    self.edge(player, transition, avoided)
                else {
                    continue;
                };
                if !members.contains(&end) {
                    continue;
                } else if gains {
                    let mut way = Vec::from_iter(std::iter::successors(Some(transition), |it| {
                        origins.get(&it.node).copied()
                    }));
                    way.reverse();
                    return Ok(Some(way));
                } else if end != home && origins.try_insert(end, transition).is_ok() {
                    queue.push_back(end);
                }
            }
        }
        Ok(None)
    }

    /// Takes the player to `node` without changing the control bits. False if there is no way.
    pub(super) fn travel(
        &mut self,
        player: &mut PackedState<'_>,
        node: Node,
        avoided: Avoided<'_>,
        log: &mut Log<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        self.walk(player, avoided, log, meter)?;
        if self.contains(node) {
            player.stand_in(node);
        } else {
            self.explore(player, avoided, Some(node), meter)?;
            self.follow(player, node, log);
        }
        Ok(player.node() == node)
    }

    /// Makes the moves by which the last exploration first came to `node`.
    fn follow(&self, player: &mut PackedState<'_>, mut node: Node, log: &mut Log<'_>) {
        let mut first = HashMap::new();
        for edge in &self.edges {
            if let Some(end) = edge.end {
                first.entry(end).or_insert(edge.transition);
            }
        }
        let mut transitions = Vec::new();
        while node != player.node()
            && let Some(&transition) = first.get(&node)
        {
            transitions.push(transition);
            node = transition.node;
        }
        for transition in transitions.into_iter().rev() {
            player.make(transition, log);
        }
    }
}
