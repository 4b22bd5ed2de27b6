//! Follows a known play by the rulebook, and notes how each thing stands at each step of its picture.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::grid::Pos;
use crate::level::{Cell, KeyId, Level, Start};
use crate::search::meter::Meter;
use crate::text::list;

use super::mechanics::doors::Access;
use super::state::PlainState;
use super::{Action, Game, Goal, Heading, Link, Move, Pickup, State, StateView, Step};

/// A step that no picture has.
pub(crate) const NEVER: usize = u32::MAX as usize;
const MOST_NAMED_KEYS: usize = 6;

/// The steps, counted from 0, during which each of some things is there.
#[derive(Debug)]
pub(crate) struct Spans<T> {
    ended: BTreeMap<T, Vec<Range<usize>>>,
    since: BTreeMap<T, usize>,
}

impl<T> Default for Spans<T> {
    fn default() -> Self {
        Self { ended: BTreeMap::new(), since: BTreeMap::new() }
    }
}

impl<T: Copy + Ord> Spans<T> {
    fn set(&mut self, thing: T, is_there: bool, step: usize) {
        if is_there {
            self.since.entry(thing).or_insert(step);
        } else if let Some(first) = self.since.remove(&thing) {
            self.ended.entry(thing).or_default().push(first..step);
        }
    }

    /// In order.
    pub(crate) fn of(&self, thing: T) -> Vec<Range<usize>> {
        let mut spans = self.ended.get(&thing).cloned().unwrap_or_default();
        spans.extend(self.since.get(&thing).map(|&first| first..NEVER));
        spans.retain(|span| !span.is_empty());
        spans
    }

    pub(crate) fn things(&self) -> BTreeSet<T> {
        self.ended.keys().chain(self.since.keys()).copied().collect()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// Of the doors that can be shut.
    pub(crate) open_doors: Spans<u32>,
    /// By item, the first step in which it is gone.
    pub(crate) taken: BTreeMap<Pickup, usize>,
    pub(crate) crates: Spans<Pos>,
    pub(crate) pits: Spans<Pos>,
    /// It is empty from the side.
    pub(crate) players: Spans<Pos>,
}

/// A game from above in which each cell that a [`Recorder`] must tell apart is a node.
pub(crate) fn game_for(level: &Level, goal: Goal, steps: impl Iterator<Item = Step>) -> Game<'_> {
    let mut apart = Vec::from_iter(level.items.iter().flat_map(|it| level.cells(&it.cells)));
    for step in steps {
        apart.push(step.at);
        apart.extend(step.direction.map(|way| level.plan.after(step.at, way.step())));
    }
    for (cell, _) in &level.surfaces {
        apart.extend(level.plan.steps_from(cell.pos()).map(|(next, _)| next));
    }
    apart.retain(|&at| level.is_floor(at));
    Meter::unlimited(|meter| Game::with_nodes_at(level, goal, &apart, meter))
}

/// What is done to it shows from the step that it is then told to [end](Self::end_step).
pub(crate) struct Recorder<'a> {
    game: &'a Game<'a>,
    state: PlainState<'a>,
    timeline: Timeline,
    step: usize,
    /// `None` while they are outside.
    players: Vec<Option<Pos>>,
    /// The doors that open or shut with no action of their own.
    watched: Vec<u32>,
    keys: Vec<KeyId>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(game: &'a Game<'a>) -> Self {
        let level = game.level;
        let mut timeline = Timeline::default();
        level.crates.iter().for_each(|it| timeline.crates.set(it.pos(), true, 0));
        level.pits.iter().for_each(|it| timeline.pits.set(it.pos(), true, 0));
        let mut players = vec![None];
        if let (Start::At(at), None) = (level.start, &level.side) {
            players[0] = Some(at);
        }
        let doors = level.doors.iter().zip(0..);
        let watched = doors.filter(|(door, _)| door.is_controlled || !door.switches.is_empty());
        let watched = watched.map(|(_, number)| number).collect();
        let (state, keys) = (PlainState::new(game), level.carried_keys());
        Self { game, state, timeline, step: 0, players, watched, keys }
    }

    /// Where the first player is.
    pub(crate) fn place(&self) -> Option<Pos> {
        self.players[0]
    }

    pub(crate) fn holding(&self) -> Vec<String> {
        self.game.level.holding_words(&self.keys, |key| self.state.held(key))
    }

    /// A sentence to follow a step's caption. It is empty if they hold nothing.
    pub(crate) fn tell_holding(&self) -> String {
        let mut held = self.keys.iter().copied().filter(|&key| self.state.held(key) > 0);
        let first = Vec::from_iter(held.by_ref().take(MOST_NAMED_KEYS));
        if first.is_empty() {
            return String::new();
        }
        let mut words = self.game.level.holding_words(&first, |key| self.state.held(key));
        words.extend(held.next().map(|_| "more".into()));
        format!(" Holding {}.", list(&words, words.len()))
    }

    /// Puts a player on a cell, and picks up nothing.
    pub(crate) fn put(&mut self, player: usize, at: Pos) {
        if self.players.len() <= player {
            self.players.resize(player + 1, None);
        }
        self.players[player] = Some(at);
    }

    /// Puts a player on a cell, where they pick up what there is.
    pub(crate) fn enter(&mut self, player: usize, at: Pos) {
        self.put(player, at);
        if let Some(node) = self.game.graph.places.node_at(at) {
            self.note_team();
            self.game.enter(&mut self.state, node, &mut None);
        }
    }

    pub(crate) fn take(&mut self, item: Pickup) {
        if (item as usize) < self.game.level.items.len() {
            self.state.take(item);
        }
    }

    /// Unless it is open. It is paid for in this way, if the player can.
    pub(crate) fn open(&mut self, door: u32, payment: u32) {
        let game = self.game;
        if game.access(door, &self.state, self.state.node) != Access::Unlockable {
            return;
        }
        let ways = Vec::from_iter(game.openings(&self.state, door));
        let wanted = ways.iter().find(|&&way| way == Move::Open(door, payment));
        if let Some(&way) = wanted.or(ways.first()) {
            game.operate(&mut self.state, way, &mut None);
            self.timeline.open_doors.set(door, true, self.step);
        }
    }

    /// Does to the level's things what the step does. The player stays where they are.
    pub(crate) fn apply(&mut self, step: Step) {
        let (game, level, cell) = (self.game, self.game.level, Cell::new(step.at));
        let mut items = level.items.partition_point(|it| it.at < cell) as u32
            ..level.items.partition_point(|it| it.at <= cell) as u32;
        match (step.action, step.direction) {
            (Action::Open, _) => {
                let doors = level.doors.partition_point(|it| it.at < cell)
                    ..level.doors.partition_point(|it| it.at <= cell);
                doors.for_each(|door| self.open(door as u32, step.choice));
            }
            (Action::Take, _) => {
                game.pick_up(&mut self.state, || items.clone(), game.graph.start, &mut None)
            }
            (Action::Flip, _) => {
                if let Some(toggle) = items.next() {
                    game.operate(&mut self.state, Move::Flip(toggle), &mut None);
                }
            }
            (Action::Push, Some(way)) => self.push(step.at, level.plan.after(step.at, way.step())),
            _ => {}
        }
    }

    /// The same for a step of an order, which also takes the player to where it ends.
    pub(crate) fn follow(&mut self, step: Step) {
        self.put(0, step.at);
        self.apply(step);
        let is_portal = |link: Link| match link.portal() {
            Some(portal) => step.choice == 0 || step.choice == 1 + portal,
            None => false,
        };
        match (step.action, step.direction) {
            (Action::Slide | Action::Ride | Action::Walk, Some(way)) => self.go(step.at, way),
            (Action::Pass | Action::Walk, None) => {
                let graph = &self.game.graph;
                let links = graph.places.node_at(step.at).map_or(&[][..], |it| graph.links.of(it));
                let far = links.iter().find(|&&(_, link)| is_portal(link));
                self.players[0] = far.and_then(|&(far, _)| graph.cell(far)).or(Some(step.at));
            }
            _ => {}
        }
    }

    fn go(&mut self, from: Pos, way: Heading) {
        let game = self.game;
        let Some(node) = game.graph.places.node_at(from) else { return };
        let is_meant = |&link: &u32| game.graph.links.of(node)[link as usize].1 == Link::Step(way);
        if let Some(link) = game.links(node).find(is_meant)
            && let Some(action @ Move::Go(_)) = game.legal_move(&self.state, node, link)
            && !self.state.has_crate(game.beyond(node, link))
        {
            game.make(&mut self.state, node, action, &mut None);
            self.players[0] = game.graph.cell(self.state.last_place).or(Some(from));
        }
    }

    fn push(&mut self, from: Pos, to: Pos) {
        let places = &self.game.graph.places;
        let (Some(near), Some(far)) = (places.node_at(from), places.node_at(to)) else { return };
        let fills = self.game.is_open_pit(&self.state, far);
        self.state.push(near, far, fills);
        self.timeline.crates.set(from, false, self.step);
        self.timeline.crates.set(to, !fills, self.step);
        self.timeline.pits.set(to, false, self.step);
    }

    fn note_team(&mut self) {
        let places = &self.game.graph.places;
        self.state.team =
            self.players.iter().flatten().flat_map(|&at| places.node_at(at)).collect();
    }

    pub(crate) fn end_step(&mut self) {
        self.note_team();
        let (game, step, timeline) = (self.game, self.step, &mut self.timeline);
        let node = self.state.team.first().copied().unwrap_or(game.graph.outside());
        for &door in &self.watched {
            let is_open = game.access(door, &self.state, node) == Access::Open;
            timeline.open_doors.set(door, is_open, step);
        }
        timeline.taken.extend(self.state.taken.drain(..).map(|item| (item, step)));
        let before = Vec::from_iter(timeline.players.since.keys().copied());
        for at in before.into_iter().chain(self.players.iter().flatten().copied()) {
            timeline.players.set(at, self.players.contains(&Some(at)), step);
        }
        self.step += 1;
    }

    pub(crate) fn finish(self) -> Timeline {
        self.timeline
    }
}
