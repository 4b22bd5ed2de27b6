//! Plays an order of steps by the rules, and notes what happens when.
//!
//! An order leaves out the walking. So before each step the player looks about: they go wherever
//! they can without a step of the order's kind until that one is within reach, and unlock a door that
//! costs nothing only when there is nowhere else to go. What they have seen is kept until they go one
//! way or move something.
//!
//! That can go wrong where it matters from which side a step is taken. A short search then decides.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use crate::level::Level;
use crate::search::meter::Meter;

use super::mechanics::doors::Access;
use super::state::PlainState;
use super::{Action, Game, Goal, Move, Node, Pickup, Step, Trial};

/// States times their size.
const MOST_WORK: usize = 1 << 19;

/// A play that takes the steps of an order. A time is the number of steps taken before.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// By door, when it is first opened or entered.
    pub(crate) opened: HashMap<u32, usize>,
    /// By item, when it is picked up.
    pub(crate) taken: HashMap<Pickup, usize>,
    /// Whether the goal is then met, without another irreversible step.
    pub is_won: bool,
    /// Whether a forced move that never ends then has the player.
    pub(crate) is_held: bool,
}

/// `None` if a step cannot be taken.
pub fn replay(level: &Level, goal: Goal, order: &[Step]) -> Option<Replay> {
    if level.side.is_some() {
        return None;
    }
    Meter::unlimited(|meter| Ok(Game::new(level, goal, meter)?.replay(order, meter)))
}

impl Game<'_> {
    /// `None` if a step cannot be taken, or the budget ends first.
    pub(crate) fn replay(&self, order: &[Step], meter: &mut Meter<'_>) -> Option<Replay> {
        if self.is_too_large {
            return None;
        }
        let order = order.split(|it| it.action == Action::Walk).next()?;
        match greedily(self, order, meter) {
            Some(replay) if replay.is_won || self.is_lock_and_key() => Some(replay),
            found => match by_search(self, order, meter) {
                Some(replay) if replay.is_won || found.is_none() => Some(replay),
                _ => found,
            },
        }
    }
}

/// Tries every play with these steps, as far as a few milliseconds allow, and prefers one that wins.
fn by_search(game: &Game<'_>, order: &[Step], meter: &mut Meter<'_>) -> Option<Replay> {
    let size = 64 + game.pickups + game.level.doors.len() + game.terrain.crates.len();
    let next_step = |done: usize| {
        done + order[done..].iter().take_while(|it| it.action == Action::Take).count()
    };
    let mut start = PlainState::new(game);
    game.begin(&mut start, &mut None);
    let empty =
        Replay { opened: HashMap::new(), taken: HashMap::new(), is_won: false, is_held: false };
    let (mut queue, mut seen, mut found) =
        (VecDeque::from([(start, 0, empty)]), HashSet::new(), None);
    while let Some((mut state, time, mut replay)) = queue.pop_front()
        && (seen.len() + queue.len()) * size < MOST_WORK
    {
        let done = next_step(time);
        if !seen.insert((state.fingerprint(), done)) {
            continue;
        }
        for pickup in state.taken.drain(..) {
            let listed = order.iter().position(|&step| Some(step) == game.taking(pickup));
            replay.taken.insert(pickup, listed.unwrap_or(time));
        }
        if done == order.len() {
            let is_taken =
                |step: &Step| replay.taken.keys().any(|&it| game.taking(it) == Some(*step));
            if order.iter().all(|step| step.action != Action::Take || is_taken(step)) {
                let replay =
                    Replay { is_won: state.is_won(), is_held: state.is_held(), ..replay.clone() };
                if replay.is_won {
                    return Some(replay);
                }
                found.get_or_insert(replay);
            }
        }
        'moves: for action in game.legal_moves(&state, state.node) {
            meter.poll().and(meter.expect_room(size * queue.len())).ok()?;
            let (mut next, mut replay, mut log, mut now) =
                (state.clone(), replay.clone(), Vec::new(), done);
            game.make(&mut next, state.node, action, &mut Some(&mut log));
            for step in log.into_iter().filter(|step| step.action != Action::Take) {
                let place = next_step(now);
                if order.get(place) == Some(&step) {
                    now = place + 1;
                } else if step.action != Action::Open
                    || matches!(action, Move::Open(door, _) if game.is_always_listed(door))
                {
                    continue 'moves;
                }
            }
            let opened = if let Move::Open(door, _) = action {
                Some(door)
            } else {
                game.graph.door(next.node)
            };
            if let Some(door) = opened {
                replay.opened.entry(door).or_insert(done);
            }
            queue.push_back((next, now, replay));
        }
    }
    found
}

fn greedily(game: &Game<'_>, order: &[Step], meter: &mut Meter<'_>) -> Option<Replay> {
    let mut player = Player {
        game,
        state: PlainState::new(game),
        replay: Replay {
            opened: HashMap::new(),
            taken: HashMap::new(),
            is_won: false,
            is_held: false,
        },
        time: 0,
        done: HashSet::new(),
        owed: VecDeque::new(),
        seen: HashSet::new(),
        untried: VecDeque::new(),
        waiting: Vec::new(),
        too_early: Vec::new(),
    };
    let mut log = Vec::new();
    game.begin(&mut player.state, &mut Some(&mut log));
    player.note(log);
    let mut listed = HashSet::new();
    for &step in order {
        if player.owed.front() == Some(&step) {
            player.owed.pop_front();
        } else if step.action == Action::Take && !listed.insert(step) {
            // Another thing has the same first cell, and may be still to take.
            player.done.remove(&step);
            player.look_for(Some(step), meter);
            player.done.insert(step);
        } else {
            // What lies on a passage comes before it in the order, and is done in the same move.
            player.look_for(Some(step), meter).or(is_lasting(&step).then_some(()))?;
        }
        player.time += 1;
    }
    order.iter().all(|step| !is_lasting(step) || player.done.contains(step)).then_some(())?;
    player.look_for(None, meter);
    // An exit that was passed may work by now.
    let exits =
        player.seen.iter().flat_map(|&node| game.pickups_in(node).map(move |it| (it, node)));
    for (pickup, _) in exits.filter(|&(it, node)| game.works(it, &player.state, node)) {
        player.replay.taken.entry(pickup).or_insert(player.time);
    }
    let prizes = player.replay.taken.keys().filter(|&&pickup| game.is_prize(pickup)).count();
    let is_won = game.is_won(prizes, &player.state);
    Some(Replay { is_won, is_held: player.state.is_held(), ..player.replay })
}

struct Player<'a> {
    game: &'a Game<'a>,
    state: PlainState<'a>,
    replay: Replay,
    time: usize,
    /// What has been opened or taken.
    done: HashSet<Step>,
    /// The steps that the last move took after the one that it was made for.
    owed: VecDeque<Step>,
    seen: HashSet<Node>,
    untried: VecDeque<(Node, u32)>,
    /// Links that were locked, or that take more than walking.
    waiting: Vec<(Node, u32)>,
    /// Links to a key whose need did not hold.
    too_early: Vec<(Node, u32)>,
}

fn is_lasting(step: &Step) -> bool {
    matches!(step.action, Action::Open | Action::Take)
}

impl Player<'_> {
    /// Goes on until `wanted` is done, or until nothing is left that can be undone.
    fn look_for(&mut self, wanted: Option<Step>, meter: &mut Meter<'_>) -> Option<()> {
        let game = self.game;
        while !wanted.is_some_and(|step| self.done.contains(&step)) {
            meter.poll().ok()?;
            if let Some((node, link)) = self.untried.pop_front() {
                match game.legal_move(&self.state, node, link) {
                    Some(action @ Move::Go(_)) if self.cost(node, action).is_none() => {
                        let beyond = game.beyond(node, link);
                        if !self.seen.contains(&beyond) || self.has_key_left(beyond) {
                            self.make(node, action);
                        }
                        if self.has_key_left(beyond) {
                            self.too_early.push((node, link));
                        }
                    }
                    _ => self.waiting.push((node, link)),
                }
                continue;
            }
            if let Some(step) = wanted.filter(|&step| self.has_come_to_open_door(step)) {
                self.done.insert(step);
                break;
            }
            let options = self.waiting.iter().enumerate().filter_map(|(index, &(node, link))| {
                Some((Some(index), node, game.legal_move(&self.state, node, link)?))
            });
            let options = options.flat_map(|(index, node, it)| {
                game.variants(&self.state, it).map(move |it| (index, node, it))
            });
            let flips =
                self.seen.iter().flat_map(|&node| game.flips(node).map(move |it| (None, node, it)));
            let rank = |&(_, node, action): &(Option<usize>, Node, Move)| match (
                self.cost(node, action),
                action,
            ) {
                (step @ Some(_), _) => (step == wanted).then_some(1),
                (None, Move::Open(door, _)) => {
                    Some(if Some(game.opening(door)) == wanted { 1 } else { 2 })
                }
                (None, _) => Some(0),
            };
            let (_, (index, node, action)) =
                options.chain(flips).filter_map(|it| Some((rank(&it)?, it))).min()?;
            let link = index.map(|index| self.waiting.swap_remove(index));
            match (self.cost(node, action), action) {
                (Some(step), _) if !is_lasting(&step) => {
                    self.forget();
                    self.make(node, action);
                    self.owed.pop_front();
                    return Some(());
                }
                // It may have changed where the moves lead that were only walked before.
                (Some(_), _) if !game.is_lock_and_key() => {
                    self.forget();
                    self.make(node, action);
                    continue;
                }
                (None, Move::Go(_)) => {}
                _ => self.make(node, action),
            }
            self.untried.extend(link);
        }
        Some(())
    }

    fn forget(&mut self) {
        self.seen.clear();
        self.waiting.clear();
        self.too_early.clear();
    }

    fn has_key_left(&self, node: Node) -> bool {
        let game = self.game;
        !game.is_lock_and_key()
            && game
                .pickups_in(node)
                .any(|it| game.key_given(it).is_some() && !self.state.has_taken(it))
    }

    /// The first step of a move that is made only where the order says so. Beyond a lock-and-key
    /// graph, even an open door or a key can do harm.
    fn cost(&self, node: Node, action: Move) -> Option<Step> {
        let (game, mut log) = (self.game, Vec::new());
        if let Move::Open(door, payment) = action {
            return game
                .is_always_listed(door)
                .then(|| Step { choice: payment, ..game.opening(door) });
        }
        let pickups = Trial::of(game, &self.state, node, action, &mut Some(&mut log)).pickups;
        let is_harmful = |&pickup: &Pickup| {
            !game.is_lock_and_key()
                && !self.state.has_taken(pickup)
                && game.key_given(pickup).is_some_and(|(key, _)| game.affects_moves[key as usize])
        };
        log.into_iter()
            .find(|step| !is_lasting(step))
            .or_else(|| pickups.into_iter().filter(is_harmful).find_map(|it| game.taking(it)))
    }

    /// A switch may have opened it, and a one-way cell may keep the player from walking in.
    fn has_come_to_open_door(&self, opening: Step) -> bool {
        let game = self.game;
        let mut doors = self
            .waiting
            .iter()
            .filter_map(|&(node, link)| Some((node, game.graph.door(game.beyond(node, link))?)));
        doors.any(|(node, door)| {
            game.opening(door) == Step { choice: 0, ..opening }
                && game.access(door, &self.state, node) == Access::Open
        })
    }

    fn make(&mut self, node: Node, action: Move) {
        let mut log = Vec::new();
        self.game.make(&mut self.state, node, action, &mut Some(&mut log));
        if let Move::Open(door, _) = action {
            self.replay.opened.entry(door).or_insert(self.time);
        }
        self.note(log);
    }

    fn note(&mut self, log: Vec<Step>) {
        let (game, node) = (self.game, self.state.node);
        let (lasting, passing): (Vec<_>, Vec<_>) = log.into_iter().partition(is_lasting);
        self.done.extend(lasting);
        self.owed.extend(passing);
        if self.seen.insert(node) {
            self.untried.extend(game.links(node).map(|link| (node, link)));
        }
        if let Some(door) = game.graph.door(node) {
            self.replay.opened.entry(door).or_insert(self.time);
        }
        if !self.state.taken.is_empty() {
            self.untried.extend(self.too_early.drain(..));
        }
        self.replay.taken.extend(self.state.taken.drain(..).map(|pickup| (pickup, self.time)));
    }
}
