//! Plays what a search has found by the rules of [`play`](crate::play), and writes down every cell.

use crate::level::Goal;
use crate::play::{Action, Game, Link, Move, Step};

use super::flags::Flags;
use super::network::{Edge, Network, Vertex};
use super::state::{Effect, Layout, RouteState};
use super::trace::{Ending, Trace};
use super::walk::Walker;

/// What a player does, and where. A door that costs nothing is opened as they come to it.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub(super) from: Vertex,
    pub(super) act: Act,
}

impl Transition {
    #[inline]
    pub(super) fn along(from: Vertex, edge: Edge) -> Self {
        Self { from, act: Act::Take(edge) }
    }

    #[inline]
    pub(super) fn in_place(from: Vertex, action: Move) -> Self {
        Self { from, act: Act::Make(action) }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Act {
    Take(Edge),
    /// An opening or a flip.
    Make(Move),
}

struct Follower<'a> {
    game: &'a Game<'a>,
    state: RouteState<'a>,
    player: usize,
    trace: Trace,
}

/// The transitions must win.
pub(super) fn follow(
    game: &Game<'_>,
    flags: &Flags,
    network: &Network,
    walker: &mut Walker,
    transitions: &[Transition],
) -> Trace {
    let (layout, mut vertices) = (Layout::new(game, flags, true), network.starts.clone());
    let paths = vertices.iter().map(|&it| Vec::from_iter(network.cell(game, it))).collect();
    let state = RouteState { effects: Some(Vec::new()), ..RouteState::new(&layout) };
    let mut follower =
        Follower { game, state, player: 0, trace: Trace { paths, ..Trace::default() } };
    for (player, &start) in vertices.iter().enumerate() {
        follower.take_turn(player, &vertices, network);
        game.enter(&mut follower.state, start, &mut None);
        follower.write_effects(None);
    }
    follower.state.update_teammates();
    for &Transition { from: vertex, act } in transitions {
        if follower.state.is_won() {
            break;
        } else if vertices[follower.player] != vertex {
            let player = vertices
                .iter()
                .position(|&it| it == vertex)
                .expect("a transition is some player's");
            follower.take_turn(player, &vertices, network);
        }
        let (player, node) = (follower.player, network.node(vertex));
        match act {
            Act::Make(action) => follower.make(vertex, network, action),
            Act::Take(edge) => match edge.link() {
                Some(link) => {
                    follower.open_corners(vertex, network, link);
                    let mut action = Move::Flip(0);
                    while !matches!(action, Move::Go(_)) {
                        action = game
                            .legal_move(&follower.state, node, link)
                            .expect("a search keeps to the rules");
                        follower.make(vertex, network, action);
                    }
                    vertices[player] = network.landing(
                        game,
                        (node, link),
                        (follower.state.previous, follower.state.node),
                    );
                }
                None => {
                    network.walk(vertex, edge, walker, &mut follower.trace.paths[player]);
                    follower.trace.steps += edge.cost as usize;
                    vertices[player] = edge.to;
                }
            },
        }
    }
    assert!(follower.state.is_won(), "a search keeps to the rules");
    follower.trace.pause(follower.player);
    follower.trace
}

impl Follower<'_> {
    fn take_turn(&mut self, player: usize, vertices: &[Vertex], network: &Network) {
        self.trace.pause(std::mem::replace(&mut self.player, player));
        self.state.teammates = vertices.iter().map(|&it| network.node(it)).collect();
        self.state.teammates.remove(player);
    }

    /// A search takes a door that costs nothing to be open already.
    fn open_corners(&mut self, vertex: Vertex, network: &Network, link: u32) {
        let (game, node) = (self.game, network.node(vertex));
        let (_, kind) = game.graph.links.of(node)[link as usize];
        let Some(corners) = game.corners(node, kind) else { return };
        for link in game.links(node).filter(|&it| corners.contains(&game.beyond(node, it))) {
            if let Some(opening @ Move::Open(..)) = game.legal_move(&self.state, node, link) {
                self.make(vertex, network, opening);
            }
        }
    }

    fn make(&mut self, vertex: Vertex, network: &Network, action: Move) {
        let (game, node) = (self.game, network.node(vertex));
        self.state.make(node, action);
        let step = match action {
            Move::Go(link) => {
                let (_, kind) = game.graph.links.of(node)[link as usize];
                return self.write_effects(Some((node, kind)));
            }
            Move::Open(door, payment) => Step { choice: payment, ..game.opening(door) },
            Move::Flip(toggle) => {
                Step::new(game.level.items[toggle as usize].at.pos(), Action::Flip)
            }
        };
        self.trace.end_segment(self.player, Ending::Action(step));
        self.write_effects(None);
    }

    /// `link` is the one that the move took, if it went anywhere, with the node that it took it from.
    fn write_effects(&mut self, link: Option<(u32, Link)>) {
        let (game, player, trace) = (self.game, self.player, &mut self.trace);
        let direction =
            if let Some((_, Link::Step(heading))) = link { Some(heading) } else { None };
        let mut is_outside = link.is_some_and(|(from, _)| from == game.graph.outside());
        let (mut is_step, mut pushed) = (false, None);
        let Some(effects) = &mut self.state.effects else { return };
        for effect in effects.drain(..) {
            match effect {
                Effect::Step => is_step = true,
                Effect::Push(node) => pushed = game.graph.cell(node),
                Effect::Take(pickup) if game.goal == Goal::Exit && game.is_prize(pickup) => break,
                Effect::Take(pickup) => {
                    if let Some(step) = game.taking(pickup) {
                        trace.take(player, step);
                    }
                }
                Effect::Stand(node) if link.is_none() || !game.graph.is_on_the_map(node) => {}
                Effect::Stand(node) => {
                    let path = &mut trace.paths[player];
                    let ahead = || Some(path.last()?.after(direction?.step()));
                    let at = game.graph.cell(node).or_else(ahead);
                    path.extend(at);
                    trace.steps += usize::from(is_step);
                    if !std::mem::take(&mut is_step) {
                        trace.end_segment(player, Ending::Jump);
                    } else if std::mem::take(&mut is_outside) {
                        trace.end_segment(player, Ending::Entry);
                    }
                    if let Some(at) = pushed.take() {
                        trace.end_segment(
                            player,
                            Ending::Action(Step { direction, ..Step::new(at, Action::Push) }),
                        );
                    }
                }
            }
        }
    }
}
