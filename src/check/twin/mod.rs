//! The plain twin: every state of cell, things taken, doors opened and crates, and every move between them.
//!
//! It takes no rule from `play`, on purpose.

mod rules;
mod side;
mod walks;

use std::collections::{HashMap, VecDeque};

use crate::level::Level;

use super::{Action, Goal, Step, Verdict};

use rules::{Effects, Rules};
pub use side::{SideGame, SideReplay};
pub use walks::Walks;

/// A level's whole graph of states.
#[derive(Debug)]
pub struct Game {
    /// By state, each next state and the move to it.
    moves: Vec<Vec<(usize, Effects)>>,
    is_won: Vec<bool>,
    can_win: Vec<bool>,
    switched: Vec<Step>,
    may_restart: bool,
}

impl Game {
    /// `None` if there are more than `most_states`, or too many things.
    pub fn new(level: &Level, goal: Goal, most_states: usize) -> Option<Self> {
        let rules = Rules::new(level, goal)?;
        let mut states = vec![rules.start()];
        let mut numbers = HashMap::from([(states[0].clone(), 0)]);
        let (mut moves, mut is_won) = (Vec::new(), Vec::new());
        while let Some(state) = states.get(moves.len()).cloned() {
            is_won.push(rules.is_won(&state));
            let nexts = if is_won[moves.len()] { Vec::new() } else { rules.moves(&state) };
            let mut number = |next: rules::State| {
                *numbers.entry(next.clone()).or_insert_with(|| {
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
        let switched = switched.map(|door| Step::new(door.at.pos(), Action::Open)).collect();
        Some(Self { moves, is_won, can_win, switched, may_restart: level.may_restart })
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match (self.can_win[0], self.can_win.contains(&false) && !self.may_restart) {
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
                    if steps.told.iter().any(|&(_, counts)| counts) {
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
        let order: Vec<Step> = order
            .iter()
            .copied()
            .filter(|step| !matches!(step.action, Action::Take | Action::Walk))
            .map(|it| Step { choice: 0, ..it })
            .collect();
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
            for (next, effects) in &self.moves[state] {
                let mut listed = effects.told.iter().filter(|(_, counts)| wins || *counts);
                // A slide may pass a switched door between two steps of its own.
                let after = listed.try_fold(done, |done, (step, _)| {
                    let skipped = order[done..]
                        .iter()
                        .take_while(|it| *it != step && self.switched.contains(it))
                        .count();
                    (order.get(done + skipped) == Some(step)).then_some(done + skipped + 1)
                });
                nexts.extend(after.map(|done| (*next, done)));
            }
            stack.extend(nexts.into_iter().filter(|&next| seen.insert(next)));
        }
        false
    }
}
