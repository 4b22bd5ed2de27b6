//! Proves a winnable level safe in one pass, where the player can always get back to the start.
//!
//! It needs [`Property::Lasting`]: whatever is gained stays. No door may stop a forced move either, or a key could
//! change where that ends. A move is *sure* if every player has it, and it always
//! ends on the same node. Nodes that lead to each other by sure moves form a class. Every other move is open
//! to those who hold enough. Some classes lead to the start by sure moves. If each move into another class has a sure
//! move back, or leaves a door that it can go back into, then any play can retrace its classes until it is in one of
//! those. Back at the start the player holds at least as much as at first, and can copy the winning play.
//!
//! Holding more changes one thing: a forced portal with a need stops being floor. So each such cell must have
//! one far end, and be of no use as floor: its neighbours must all be of one class.

use hashbrown::HashSet;
use pathfinding::directed::bfs::bfs_reach;

use crate::grid::Lists;
use crate::level::KeyId;
use crate::play::{Game, Goal, Mechanic, Move, Node, Property, StateView, Trial};
use crate::search::condense::strong_components;
use crate::search::meter::{Exhausted, Meter};

#[derive(Clone, Copy)]
struct Edge {
    from: Node,
    to: Node,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sure,
    /// A step into a door.
    Door,
    /// By a portal that needs something, or leads into a door.
    Gated,
    /// Onto a forced portal whose need does not hold yet.
    Asleep,
    /// The same step once the need holds, to the far end.
    Awake,
    /// Onto an exit that wins.
    Wins,
}

/// A player who finds every door open, and holds all keys or only those of the start.
struct Probe<'a> {
    game: &'a Game<'a>,
    has_all: bool,
}

impl StateView for Probe<'_> {
    fn held(&self, key: KeyId) -> u64 {
        if self.has_all { u64::MAX / 2 } else { self.game.level.held[key as usize] }
    }

    fn has_opened(&self, _: u32) -> bool {
        true
    }
}

/// `false` proves nothing.
pub(super) fn always_leads_back(game: &Game<'_>, meter: &mut Meter<'_>) -> Result<bool, Exhausted> {
    let graph = &game.graph;
    let has_fixed_moves = game.is_monotone()
        || game.level.surfaces.is_empty() && game.stopping_doors().next().is_none();
    if !game.mechanics.are(Property::Lasting) || !has_fixed_moves {
        return Ok(false);
    }
    let Some(edges) = moves(game, meter)? else { return Ok(false) };
    let sure: Vec<_> =
        edges.iter().filter(|it| it.kind == Kind::Sure).map(|it| (it.from, it.to)).collect();
    let mut classes = strong_components(&Lists::grouped(graph.nodes(), &sure), |_| true);
    if !place_portals(&edges, &mut classes) {
        return Ok(false);
    }
    let class = |node: Node| classes[node as usize];
    let sources: Vec<_> = sure.iter().map(|&(from, to)| (class(to), class(from))).collect();
    let sources = Lists::grouped(graph.nodes(), &sources);
    let lead_home: HashSet<u32> =
        bfs_reach(class(graph.start), |&it| sources.of(it).iter().copied()).collect();
    let crossings =
        edges.iter().filter(|it| it.kind != Kind::Wins && class(it.from) != class(it.to));
    let mut back = HashSet::new();
    for &Edge { from, to, kind } in crossings.clone() {
        // A door is a class by itself, so a player who has to go back to that class has been in it.
        if matches!(kind, Kind::Sure | Kind::Door) {
            back.insert((class(from), class(to)));
        }
    }
    let mut away = crossings.filter(|it| !lead_home.contains(&class(it.to)));
    Ok(away.all(|it| back.contains(&(class(it.to), class(it.from)))))
}

/// Puts each forced portal that may be floor into the class of its neighbours, and says whether none is of use
/// as floor.
fn place_portals(edges: &[Edge], classes: &mut [u32]) -> bool {
    let asleep = || edges.iter().filter(|it| it.kind == Kind::Asleep);
    let portals: HashSet<Node> = asleep().map(|it| it.to).collect();
    let (mut entered, mut left) = (HashSet::new(), HashSet::new());
    for edge in asleep().filter(|it| !portals.contains(&it.from)) {
        classes[edge.to as usize] = classes[edge.from as usize];
        entered.insert(edge.to);
    }
    let stays = |edge: &Edge| classes[edge.from as usize] == classes[edge.to as usize];
    for edge in edges.iter().filter(|it| portals.contains(&it.from)) {
        match edge.kind {
            Kind::Sure if stays(edge) => _ = left.insert(edge.from),
            // A plain neighbour of that portal has these moves too.
            Kind::Asleep | Kind::Awake => {}
            _ => return false,
        }
    }
    asleep().all(stays) && entered.len() == portals.len() && left.len() == portals.len()
}

/// The moves that some play may make. `None` if a forced portal with a need is more than the heading allows.
fn moves(game: &Game<'_>, meter: &mut Meter<'_>) -> Result<Option<Vec<Edge>>, Exhausted> {
    let (graph, level) = (&game.graph, game.level);
    let [poor, rich] = [false, true].map(|has_all| Probe { game, has_all });
    let wins = |&item: &u32| {
        game.goal == Goal::Exit && game.is_prize(item) && level.items[item as usize].need.is_none()
    };
    let (mut edges, mut is_seen, mut stack) =
        (Vec::new(), vec![false; graph.nodes()], vec![graph.start]);
    while let Some(from) = stack.pop() {
        if std::mem::replace(&mut is_seen[from as usize], true) {
            continue;
        }
        meter.claim(2 * size_of::<Edge>() * graph.links.of(from).len())?;
        for link in game.links(from) {
            meter.poll()?;
            let (next, action) = (game.beyond(from, link), Move::Go(link));
            if game.legal_move(&rich, from, link) != Some(action) {
                // A door that can be opened only from here makes the portal of use as floor.
                if graph.door(next).is_some() && game.terrain.has(from, Mechanic::ForcedPortals) {
                    return Ok(None);
                }
                continue;
            }
            let trial = Trial::of(game, &rich, from, action, &mut None);
            meter.tick(64 + 16 * trial.cells)?;
            let is_gated =
                graph.door(next).is_some() || game.legal_move(&poor, from, link).is_none();
            let is_portal = game.terrain.has(next, Mechanic::ForcedPortals);
            let may_sleep =
                is_portal && Trial::of(game, &poor, from, action, &mut None).end != trial.end;
            if is_portal && game.has_several_far_ends(next) || may_sleep && is_gated {
                return Ok(None);
            }
            let kind = if may_sleep {
                edges.push(Edge { from, to: next, kind: Kind::Asleep });
                stack.push(next);
                Kind::Awake
            } else if trial.pickups.iter().any(wins) {
                Kind::Wins
            } else if is_gated
                && trial.end == next
                && graph.links.of(from)[link as usize].1.heading().is_some()
            {
                Kind::Door
            } else if is_gated {
                Kind::Gated
            } else {
                Kind::Sure
            };
            edges.push(Edge { from, to: trial.end, kind });
            if kind != Kind::Wins {
                stack.push(trial.end);
            }
        }
    }
    Ok(Some(edges))
}
