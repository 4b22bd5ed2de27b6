//! Plays an order of steps by the rules, and notes what happens when.
//!
//! An order leaves out the walking. So before each step the player looks about: they go wherever
//! they can come back from until the step is within reach, and unlock a door that costs nothing only
//! when there is nowhere else to go. What they have seen is kept until they go one way.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use crate::level::Level;

use super::mechanics::doors::{self, Access};
use super::state::PlainState;
use super::{Action, Game, Goal, Move, Node, Step, Token};

/// A play that takes the steps of an order. A time is the number of steps taken before.
#[derive(Debug)]
pub struct Replay {
    /// By door, when it is first opened or entered.
    pub(crate) opened: HashMap<u32, usize>,
    /// By item, when it is picked up.
    pub(crate) taken: HashMap<Token, usize>,
    /// Whether the goal is then met, without another irreversible step.
    pub is_won: bool,
}

/// `None` if a step cannot be taken.
pub fn replay(level: &Level, goal: Goal, order: &[Step]) -> Option<Replay> {
    let game = &Game::new(level, goal);
    let mut player = Player {
        game,
        state: PlainState::new(game),
        replay: Replay { opened: HashMap::new(), taken: HashMap::new(), is_won: false },
        time: 0,
        done: HashSet::new(),
        seen: HashSet::new(),
        untried: VecDeque::new(),
        waiting: Vec::new(),
    };
    let mut diary = Vec::new();
    game.begin(&mut player.state, &mut Some(&mut diary));
    player.done.extend(diary.iter().map(|step| (step.at, step.action)));
    player.arrive();
    for &step in order {
        player.look_for(Some(step))?;
        player.time += 1;
    }
    player.look_for(None);
    let prizes = player.replay.taken.keys().filter(|&&token| game.is_prize(token)).count();
    Some(Replay { is_won: prizes >= game.prizes_needed, ..player.replay })
}

struct Player<'a> {
    game: &'a Game<'a>,
    state: PlainState,
    replay: Replay,
    time: usize,
    /// What has been opened or taken.
    done: HashSet<(crate::grid::Pos, Action)>,
    seen: HashSet<Node>,
    untried: VecDeque<(Node, u32)>,
    /// Links that were locked, or that take more than walking.
    waiting: Vec<(Node, u32)>,
}

impl Player<'_> {
    /// Goes on until `wanted` is done, or until nothing is left that can be undone.
    fn look_for(&mut self, wanted: Option<Step>) -> Option<()> {
        let game = self.game;
        while !wanted.is_some_and(|step| self.done.contains(&(step.at, step.action))) {
            if let Some((node, link)) = self.untried.pop_front() {
                match game.option(&self.state, node, link) {
                    Some(action @ Move::Go(..)) if game.as_step(action).is_none() => {
                        self.walk(node, link);
                    }
                    _ => self.waiting.push((node, link)),
                }
                continue;
            }
            if wanted.is_some_and(|step| self.has_come_to_open_door(step)) {
                break;
            }
            let options = self.waiting.iter().enumerate().filter_map(|(index, &(node, link))| {
                Some((index, game.option(&self.state, node, link)?))
            });
            let rank = |&(_, action): &(usize, Move)| match (game.as_step(action), action) {
                (step @ Some(_), _) => (step == wanted).then_some(1),
                (None, Move::Go(..)) => Some(0),
                (None, Move::Open(door)) => {
                    Some(if Some(game.opening(door)) == wanted { 1 } else { 2 })
                }
            };
            let (_, (index, action)) = options.filter_map(|it| Some((rank(&it)?, it))).min()?;
            let link = self.waiting.swap_remove(index);
            match action {
                Move::Go(..) if game.as_step(action).is_some() => {
                    self.leave_behind();
                    self.make(action);
                    return Some(());
                }
                Move::Go(..) => {}
                Move::Open(_) => self.make(action),
            }
            self.untried.push_back(link);
        }
        Some(())
    }

    /// A switch may have opened it, and a one-way cell may keep the player from walking in.
    fn has_come_to_open_door(&self, opening: Step) -> bool {
        let game = self.game;
        let doors = self
            .waiting
            .iter()
            .filter_map(|&(node, link)| game.graph.door(game.beyond(node, link)));
        doors
            .filter(|&door| game.opening(door) == opening)
            .any(|door| doors::access(game.level, door, &self.state) == Access::Open)
    }

    fn walk(&mut self, node: Node, link: u32) {
        if !self.seen.contains(&self.game.beyond(node, link)) {
            self.make(Move::Go(node, link));
        }
    }

    fn leave_behind(&mut self) {
        self.seen.clear();
        self.waiting.clear();
    }

    fn make(&mut self, action: Move) {
        let mut diary = Vec::new();
        self.game.make(&mut self.state, action, &mut Some(&mut diary));
        let deeds = diary.iter().filter(|step| step.action != Action::Pass);
        self.done.extend(deeds.map(|step| (step.at, step.action)));
        match action {
            Move::Open(door) => _ = self.replay.opened.entry(door).or_insert(self.time),
            Move::Go(..) => self.arrive(),
        }
    }

    fn arrive(&mut self) {
        let (game, node) = (self.game, self.state.node);
        self.seen.insert(node);
        self.untried.extend(game.links(node).map(|link| (node, link)));
        if let Some(door) = game.graph.door(node) {
            self.replay.opened.entry(door).or_insert(self.time);
        }
        for token in game.tokens_in(node) {
            self.replay.taken.entry(token).or_insert(self.time);
        }
    }
}
