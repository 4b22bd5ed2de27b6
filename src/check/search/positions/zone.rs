//! The *zone* of a state: the nodes that the player can go to and come back from with the core as it is.
//!
//! Loot there costs nothing, so a state can be won just if it can be with all of that taken, and from
//! any node of the zone. That makes one state of many. Ledges, slides and forced portals count as well
//! as plain steps, wherever other moves lead back.

use crate::grid::Lists;
use crate::play::{Holdings, Log, Move, Node, State, Trial};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::has_bit;

use super::layout::Layout;
use super::player::Player;

/// A move, and where the player stands to make it.
pub(super) type Deed = (Node, Move);

/// Words of loot that a player keeps away from. It may be empty.
pub(super) type Shunned<'s> = &'s [u64];

pub(super) struct Zone<'a> {
    layout: &'a Layout<'a>,
    pub(super) nodes: Vec<Node>,
    /// A node is in the zone if its stamp is `now`.
    stamps: Vec<u64>,
    now: u64,
    /// The links out of `nodes` that were not walked.
    pub(super) borders: Vec<(Node, u32)>,
    /// The moves that leave the zone or change the core.
    pub(super) ways_on: Vec<Deed>,
    /// The moves that the last survey met, in the order of a breadth-first search.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    deed: Deed,
    /// `None` if it changes the core.
    end: Option<Node>,
    gains: bool,
}

impl<'a> Zone<'a> {
    pub(super) fn new(layout: &'a Layout<'a>) -> Self {
        let (nodes, borders, ways_on, edges) = Default::default();
        Self {
            layout,
            nodes,
            stamps: vec![0; layout.game.graph.nodes()],
            now: 0,
            borders,
            ways_on,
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

    fn is_shunned(&self, bit: u32, shunned: Shunned<'_>) -> bool {
        !shunned.is_empty()
            && self.layout.is_loot(bit)
            && has_bit(shunned, bit as usize - 64 * self.layout.core)
    }

    /// Takes the loot that two-way links lead to, and comes back. A log ends with a win.
    pub(super) fn walk(
        &mut self,
        player: &mut Player<'_>,
        shunned: Shunned<'_>,
        log: &mut Log<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (graph, home) = (&self.layout.game.graph, player.node());
        self.restart(home);
        self.borders.clear();
        let (mut done, mut gains) = (0, player.gains);
        while done < self.nodes.len() || std::mem::replace(&mut gains, player.gains) != player.gains
        {
            let before = done;
            if done == self.nodes.len() {
                meter.tick(16 * self.borders.len())?;
                for (node, link) in std::mem::take(&mut self.borders) {
                    self.try_link(player, node, link, shunned, log);
                }
            }
            while let Some(&node) = self.nodes.get(done) {
                for (&way @ (next, _), link) in graph.links.of(node).iter().zip(0..) {
                    if !self.layout.is_two_way(node, way)
                        || !self.contains(next)
                            && (!self.layout.is_bare[next as usize] || player.has_crate(next))
                    {
                        self.try_link(player, node, link, shunned, log);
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
        player: &mut Player<'_>,
        node: Node,
        link: u32,
        shunned: Shunned<'_>,
        log: &mut Log<'_>,
    ) {
        let (layout, game) = (self.layout, self.layout.game);
        let way @ (next, _) = game.graph.links.of(node)[link as usize];
        let is_two_way = layout.is_two_way(node, way);
        if is_two_way && self.contains(next) || log.is_some() && player.is_won() {
            return;
        }
        let mut option = game
            .graph
            .door(next)
            .filter(|&door| layout.is_harmless(door))
            .and_then(|_| game.option(player, node, link));
        if let Some(action @ Move::Open(door, _)) = option
            && !self.is_shunned(layout.door_bits[door as usize], shunned)
        {
            player.make((node, action), log);
        }
        let is_kept_from = |pickup| {
            player.is_changed_by(pickup)
                || player.lacks(pickup)
                    && self.is_shunned(layout.pickup_bits[pickup as usize], shunned)
        };
        let may_enter =
            is_two_way && !player.has_crate(next) && !game.pickups_in(next).any(is_kept_from);
        option = may_enter.then(|| game.option(player, node, link)).flatten();
        if let Some(action @ Move::Go(_)) = option {
            player.make((node, action), log);
            self.add(next);
        } else {
            self.borders.push((node, link));
        }
    }

    /// Takes all the loot of the zone, puts the player on its first node, and lists the ways on.
    pub(super) fn settle(
        &mut self,
        player: &mut Player<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (game, home) = (self.layout.game, player.node());
        loop {
            self.walk(player, &[], &mut None, meter)?;
            self.ways_on.clear();
            for &(node, link) in &self.borders {
                meter.tick(self.layout.effort(node))?;
                let options = game
                    .option(player, node, link)
                    .into_iter()
                    .flat_map(|it| game.variants(player, it));
                self.ways_on.extend(options.map(|it| (node, it)));
            }
            if player.is_won()
                || self
                    .ways_on
                    .iter()
                    .all(|&deed| self.edge(player, deed, &[]).is_none_or(|it| it.end.is_none()))
            {
                self.ways_on.extend(
                    self.nodes.iter().flat_map(|&node| game.flips(node).map(move |it| (node, it))),
                );
                break;
            }
            self.survey(player, &[], meter)?;
            let (gains, mut ways_on) = (player.gains, std::mem::take(&mut self.ways_on));
            ways_on.clear();
            for &Edge { deed, end, gains } in
                self.edges.iter().filter(|it| self.contains(it.deed.0))
            {
                if !end.is_some_and(|end| self.contains(end)) {
                    ways_on.push(deed);
                } else if gains && !matches!(deed.1, Move::Open(door, _) if player.has_opened(door))
                {
                    player.make(deed, &mut None);
                }
            }
            self.ways_on = ways_on;
            player.stand_in(home);
            if player.gains == gains {
                break;
            }
        }
        player.stand_in(self.nodes.iter().copied().min().unwrap_or(home));
        Ok(())
    }

    /// `None` if the move gets something that is shunned.
    #[inline]
    fn edge(
        &self,
        player: &Player<'_>,
        deed @ (node, action): Deed,
        shunned: Shunned<'_>,
    ) -> Option<Edge> {
        let (layout, game) = (self.layout, self.layout.game);
        let (end, gains) = match action {
            Move::Open(door, _) if self.is_shunned(layout.door_bits[door as usize], shunned) => {
                return None;
            }
            Move::Open(door, _) if layout.is_harmless(door) => (Some(node), true),
            Move::Open(..) | Move::Flip(_) => (None, false),
            Move::Go(link) => match game.graph.links.of(node)[link as usize] {
                (next, _) if player.has_crate(next) => (None, false),
                way @ (next, _)
                    if layout.is_bare[next as usize] && layout.is_two_way(node, way) =>
                {
                    (Some(next), false)
                }
                _ => {
                    let trial = Trial::of(game, player, node, action, &mut None);
                    let mut new = trial.pickups.iter().copied().filter(|&it| player.lacks(it));
                    if new
                        .clone()
                        .any(|it| self.is_shunned(layout.pickup_bits[it as usize], shunned))
                    {
                        return None;
                    }
                    let gains = new.clone().next().is_some();
                    ((!new.any(|it| player.is_changed_by(it))).then_some(trial.end), gains)
                }
            },
        };
        Some(Edge { deed, end, gains })
    }

    /// Makes `nodes` the whole zone as it is now, taking nothing.
    fn survey(
        &mut self,
        player: &Player<'_>,
        shunned: Shunned<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (game, home) = (self.layout.game, player.node());
        self.restart(home);
        self.edges.clear();
        let mut done = 0;
        while let Some(&node) = self.nodes.get(done) {
            meter.tick(self.layout.effort(node))?;
            for action in game.options(player, node) {
                let Some(edge) = self.edge(player, (node, action), shunned) else { continue };
                self.edges.push(edge);
                edge.end.into_iter().for_each(|end| self.add(end));
            }
            done += 1;
        }
        meter.tick(16 * self.edges.len() + game.graph.nodes())?;
        let back: Vec<(Node, Node)> =
            self.edges.iter().filter_map(|it| Some((it.end?, it.deed.0))).collect();
        let back = Lists::grouped(game.graph.nodes(), &back);
        self.restart(home);
        done = 0;
        while let Some(&node) = self.nodes.get(done) {
            back.of(node).iter().for_each(|&before| self.add(before));
            done += 1;
        }
        Ok(())
    }

    /// Fetches the zone's loot move by move, as [`settle`](Self::settle) does at once.
    pub(super) fn fetch(
        &mut self,
        player: &mut Player<'_>,
        shunned: Shunned<'_>,
        log: &mut Log<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        loop {
            self.walk(player, shunned, log, meter)?;
            if log.is_some() && player.is_won() {
                return Ok(());
            }
            self.survey(player, shunned, meter)?;
            let is_errand = |it: &&Edge| it.gains && it.end.is_some_and(|end| self.contains(end));
            let Some(&Edge { deed, .. }) = self.edges.iter().find(is_errand) else { return Ok(()) };
            self.follow(player, deed.0, log);
            player.make(deed, log);
        }
    }

    /// Takes the player to `node` with the core as it is. False if there is no way.
    pub(super) fn travel(
        &mut self,
        player: &mut Player<'_>,
        node: Node,
        shunned: Shunned<'_>,
        log: &mut Log<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        self.walk(player, shunned, log, meter)?;
        if self.contains(node) {
            player.stand_in(node);
        } else {
            self.survey(player, shunned, meter)?;
            self.follow(player, node, log);
        }
        Ok(player.node() == node)
    }

    /// Makes the moves by which the last survey first came to `node`.
    fn follow(&self, player: &mut Player<'_>, mut node: Node, log: &mut Log<'_>) {
        let mut first = hashbrown::HashMap::new();
        self.edges.iter().for_each(|it| {
            it.end.into_iter().for_each(|end| _ = first.entry(end).or_insert(it.deed))
        });
        let mut deeds = Vec::new();
        while let Some(&deed) = first.get(&node).filter(|_| node != player.node()) {
            deeds.push(deed);
            node = deed.0;
        }
        deeds.into_iter().rev().for_each(|deed| player.make(deed, log));
    }
}
