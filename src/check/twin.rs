//! The plain twin: every state of cell, things taken and doors opened, and every move between them.
//!
//! It takes nothing from `play`, on purpose.

use std::collections::{HashMap, VecDeque};

use crate::grid::Pos;
use crate::level::{Direction, Door, ItemKind, KeyId, Level, Start};

use super::{Action, Goal, Step, Verdict};

/// `None` is outside. The bits are for items, then doors, then stretches of floor.
type State = (Option<Pos>, u128);

/// What a move does beyond walking, and whether that is irreversible.
type Deed = Option<(Step, bool)>;

/// A level's whole graph of states.
#[derive(Debug)]
pub struct Game {
    /// By state, each next state and the move to it.
    moves: Vec<Vec<(usize, Deed)>>,
    is_won: Vec<bool>,
    can_win: Vec<bool>,
    switched: Vec<Step>,
}

impl Game {
    /// `None` if there are more than `most_states`, or too many things.
    pub fn new(level: &Level, goal: Goal, most_states: usize) -> Option<Self> {
        let rules = Rules::new(level, goal)?;
        let start = if let Start::At(at) = level.start { Some(at) } else { None };
        let mut states = vec![rules.enter((None, 0), start)];
        let mut numbers = HashMap::from([(states[0], 0)]);
        let (mut moves, mut is_won) = (Vec::new(), Vec::new());
        while let Some(&state) = states.get(moves.len()) {
            is_won.push(if goal == Goal::Exit {
                state.1 & rules.prizes != 0
            } else {
                !state.1 & rules.prizes == 0
            });
            let nexts = if is_won[moves.len()] { Vec::new() } else { rules.moves(state) };
            let mut number = |next| {
                *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                })
            };
            moves.push(
                nexts.into_iter().map(|(next, steps)| (number(next), steps)).collect::<Vec<_>>(),
            );
            if states.len() > most_states {
                return None;
            }
        }
        let mut sources = vec![Vec::new(); moves.len()];
        moves
            .iter()
            .enumerate()
            .for_each(|(from, moves)| moves.iter().for_each(|&(to, _)| sources[to].push(from)));
        let mut can_win = is_won.clone();
        let mut stack: Vec<usize> = (0..moves.len()).filter(|&state| is_won[state]).collect();
        while let Some(state) = stack.pop() {
            stack.extend(
                sources[state].iter().filter(|&&from| !std::mem::replace(&mut can_win[from], true)),
            );
        }
        let switched = level.doors.iter().filter(|door| !door.switches.is_empty());
        let switched =
            switched.map(|door| Step { at: door.at.pos(), action: Action::Open }).collect();
        Some(Self { moves, is_won, can_win, switched })
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match (self.can_win[0], self.can_win.contains(&false)) {
            (false, _) => Verdict::Unwinnable,
            (true, true) => Verdict::Softlock,
            (true, false) => Verdict::Safe,
        }
    }

    /// The fewest irreversible steps after which the goal is lost.
    pub fn shortest_loss(&self) -> Option<usize> {
        let (mut queue, mut seen) = (VecDeque::from([(0, 0)]), vec![false; self.moves.len()]);
        while let Some((state, length)) = queue.pop_front() {
            if !self.can_win[state] {
                return Some(length);
            } else if !std::mem::replace(&mut seen[state], true) {
                for (next, steps) in &self.moves[state] {
                    if steps.iter().any(|&(_, counts)| counts) {
                        queue.push_back((*next, length + 1))
                    } else {
                        queue.push_front((*next, length))
                    }
                }
            }
        }
        None
    }

    /// Whether some play with just these openings and passages, in this order, ends as `wins` says.
    /// A losing order lists only those that are irreversible.
    pub fn can_replay(&self, order: &[Step], wins: bool) -> bool {
        let order: Vec<Step> =
            order.iter().copied().filter(|step| step.action != Action::Take).collect();
        let (mut stack, mut seen) = (vec![(0, 0)], std::collections::HashSet::new());
        while let Some((state, done)) = stack.pop() {
            if if wins { self.is_won[state] } else { done == order.len() && !self.can_win[state] } {
                return true;
            }
            // A door that a switch opens is listed where it is first passed, and takes no move here.
            let mut nexts =
                vec![
                    (state, done + 1);
                    usize::from(order.get(done).is_some_and(|step| self.switched.contains(step)))
                ];
            for &(next, deed) in &self.moves[state] {
                match deed.filter(|&(_, counts)| wins || counts) {
                    None => nexts.push((next, done)),
                    Some((step, _)) => {
                        nexts.extend((order.get(done) == Some(&step)).then_some((next, done + 1)))
                    }
                }
            }
            stack.extend(nexts.into_iter().filter(|&next| seen.insert(next)));
        }
        false
    }
}

struct Rules<'a> {
    level: &'a Level,
    /// What stepping on each cell picks up.
    pickups: HashMap<Pos, u128>,
    doors: HashMap<Pos, usize>,
    prizes: u128,
}

impl<'a> Rules<'a> {
    fn new(level: &'a Level, goal: Goal) -> Option<Self> {
        let mut rules = Self { level, pickups: HashMap::new(), doors: HashMap::new(), prizes: 0 };
        for (item, bit) in level.items.iter().zip(0..) {
            let bit = 1_u128.checked_shl(bit)?;
            level.cells(&item.cells).for_each(|at| *rules.pickups.entry(at).or_default() |= bit);
            rules.prizes |= match (goal, item.kind) {
                (Goal::Exit, ItemKind::Exit)
                | (Goal::Treasure | Goal::Items, ItemKind::Treasure)
                | (Goal::Items, ItemKind::Key(..)) => bit,
                _ => 0,
            };
        }
        for (number, door) in level.doors.iter().enumerate().filter(|(_, door)| door.is_shut()) {
            rules.doors.extend(level.cells(&door.cells).map(|at| (at, number)));
        }
        let mut next_bit = (level.items.len() + level.doors.len()) as u32;
        let is_plain = |at: &Pos| {
            goal == Goal::Floor
                && level.is_floor(*at)
                && !rules.doors.contains_key(at)
                && rules.arrow(Some(*at)).is_none()
        };
        let mut unvisited: Vec<Pos> = level.plan.size.positions().filter(is_plain).collect();
        while let Some(first) = unvisited.pop() {
            let (mut stack, bit) = (vec![first], 1_u128.checked_shl(next_bit)?);
            while let Some(at) = stack.pop() {
                *rules.pickups.entry(at).or_default() |= bit;
                stack.extend(unvisited.extract_if(.., |&mut other| {
                    level.plan.steps_from(at).any(|(next, _)| next == other)
                }));
            }
            (rules.prizes, next_bit) = (rules.prizes | bit, next_bit + 1);
        }
        (next_bit <= 128).then_some(rules)
    }

    fn arrow(&self, at: Option<Pos>) -> Option<Direction> {
        self.level.one_ways.iter().find(|(cell, _)| Some(cell.pos()) == at).map(|&(_, way)| way)
    }

    fn enter(&self, (_, bits): State, at: Option<Pos>) -> State {
        (at, bits | at.and_then(|at| self.pickups.get(&at)).unwrap_or(&0))
    }

    /// A door that a switch has opened is only passed, which takes no key.
    fn moves(&self, (at, bits): State) -> Vec<(State, Deed)> {
        let (level, items) = (self.level, self.level.items.len());
        let held = |key: KeyId| {
            let taken =
                level.items.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1).filter_map(
                    |(_, item)| match item.kind {
                        ItemKind::Key(key, amount) => Some((key, u64::from(amount))),
                        ItemKind::Switch(key) => Some((key, 1)),
                        _ => None,
                    },
                );
            let paid = level
                .doors
                .iter()
                .enumerate()
                .filter(|(door, _)| bits >> (items + door) & 1 == 1)
                .filter_map(|(_, door)| door.lock);
            level.held[key as usize] + taken.filter(|it| it.0 == key).map(|it| it.1).sum::<u64>()
                - paid
                    .filter(|lock| lock.spends && lock.key == key)
                    .map(|lock| u64::from(lock.count))
                    .sum::<u64>()
        };
        let entrances =
            if level.start == Start::Outside { level.plan.entrances() } else { Vec::new() };
        let steps: Vec<_> = match at {
            None => entrances.iter().map(|&(to, step)| (Some(to), step)).collect(),
            Some(at) => {
                let out = entrances
                    .iter()
                    .filter(|it| it.0 == at)
                    .map(|&(_, (dx, dy))| (None, (-dx, -dy)));
                level.plan.steps_from(at).map(|(to, step)| (Some(to), step)).chain(out).collect()
            }
        };
        let mut ways: Vec<_> = steps
            .iter()
            .map(|&(to, step)| (to, may_step(self.arrow(at), self.arrow(to), step), None))
            .collect();
        for portal in level
            .portals
            .iter()
            .filter(|it| level.is_floor(it.from.pos()) && level.is_floor(it.to.pos()))
        {
            let (from, to) = (Some(portal.from.pos()), Some(portal.to.pos()));
            ways.extend((at == from).then_some((to, true, from.filter(|_| portal.is_one_way))));
            ways.extend((at == to && !portal.is_one_way).then_some((from, true, None)));
        }
        let mut moves = Vec::new();
        for (to, is_allowed, passage) in ways {
            let door = to
                .and_then(|to| self.doors.get(&to))
                .map(|&door| (&level.doors[door], 1 << (items + door)));
            let is_switched = |door: &Door| door.switches.iter().any(|&switch| held(switch) > 0);
            match door.filter(|&(door, bit)| bits & bit == 0 && !is_switched(door)) {
                Some((door @ Door { lock: Some(lock), .. }, bit))
                    if held(lock.key) >= lock.count.into() =>
                {
                    moves.push((
                        (at, bits | bit),
                        Some((Step { at: door.at.pos(), action: Action::Open }, lock.spends)),
                    ));
                }
                None if is_allowed => {
                    let passage = passage.or(to.filter(|_| self.arrow(to).is_some()));
                    moves.push((
                        self.enter((at, bits), to),
                        passage.map(|at| (Step { at, action: Action::Pass }, true)),
                    ));
                }
                _ => {}
            }
        }
        moves
    }
}

fn may_step(from: Option<Direction>, to: Option<Direction>, (dx, dy): (isize, isize)) -> bool {
    let goes = |way, sign: isize| match way {
        Direction::North => dy == -sign,
        Direction::East => dx == sign,
        Direction::South => dy == sign,
        Direction::West => dx == -sign,
    };
    from.is_none_or(|way| goes(way, 1)) && !to.is_some_and(|way| goes(way, -1))
}
