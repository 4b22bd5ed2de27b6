//! The plain twin for levels that are seen from the side: a breadth-first search over single states,
//! frame by frame.
//!
//! It has its own geometry and its own parabola. Of `play` it takes only the names of the presses.

mod frame;
mod places;
mod things;

use std::collections::BTreeSet;

use hashbrown::HashMap;

use crate::check::Verdict;
use crate::grid::Pos;
use crate::level::{Goal, ItemKind, Level};
use crate::play::side::Press;

use frame::{Rules, State};

/// The whole graph of states of a level that is seen from the side.
pub struct SideGame<'a> {
    level: &'a Level,
    rules: Rules<'a>,
    numbers: HashMap<State, u32>,
    can_win: Vec<bool>,
    fewest_frames: Option<usize>,
    is_touched: Vec<bool>,
}

/// What comes of a list of presses.
#[derive(Debug)]
pub struct SideReplay {
    /// The middle of the feet in cells, at the start and after each frame.
    pub feet: Vec<(f64, f64)>,
    /// Whether the last frame wins.
    pub wins: bool,
    /// Whether no play wins from there.
    pub is_stuck: bool,
}

impl<'a> SideGame<'a> {
    /// `None` if there are more than `most_states` or too many things, if a checkpoint has no room, or if the
    /// level has several maps.
    pub fn new(level: &'a Level, goal: Goal, most_states: usize) -> Option<Self> {
        if level.areas.len() > 1 {
            return None;
        }
        let rules = Rules::new(level, level.side.as_ref()?, goal)?;
        let (mut states, mut numbers) = (vec![(rules.start, 0)], HashMap::from([(rules.start, 0)]));
        let (mut moves, mut wins, mut fewest_frames) = (Vec::new(), Vec::new(), None);
        let (mut is_touched, mut touched) = (vec![false; level.items.len()], Vec::new());
        for from in 0_u32.. {
            let Some(&(state, frames)) = states.get(from as usize) else { break };
            if states.len() > most_states {
                return None;
            } else if rules.rulebook.is_won(&state.things) {
                wins.push(from);
                fewest_frames.get_or_insert(frames);
                continue;
            }
            for press in rules.presses(&state) {
                let Some(half) = rules.first_half(state, press) else { continue };
                for &climb in rules.climbs(&half) {
                    let next = rules.second_half(half, Press { climb, ..press }, &mut touched);
                    for &item in &touched {
                        is_touched[item] = true;
                    }
                    let to = *numbers.entry(next).or_insert_with(|| {
                        states.push((next, frames + 1));
                        states.len() as u32 - 1
                    });
                    moves.push((to, from));
                }
            }
        }
        let can_win = leading_to(wins, &moves, states.len());
        Some(Self { level, rules, numbers, can_win, fewest_frames, is_touched })
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        if !self.can_win[0] {
            Verdict::Unwinnable
        } else if self.can_win.contains(&false) && !self.level.may_restart {
            Verdict::Softlock
        } else {
            Verdict::Safe
        }
    }

    /// The length of the shortest winning play.
    pub fn fewest_frames(&self) -> Option<usize> {
        self.fewest_frames
    }

    /// The cells of the items that are each touched in some play.
    pub fn touched(&self) -> Vec<Pos> {
        let items = self.level.items.iter().zip(&self.is_touched);
        items.filter(|&(_, &is_touched)| is_touched).map(|(item, _)| item.at.pos()).collect()
    }

    /// How many of those items are treasure.
    pub fn touched_treasure(&self) -> usize {
        let items = self.level.items.iter().zip(&self.is_touched);
        items.filter(|&(item, &is_touched)| is_touched && item.kind == ItemKind::Treasure).count()
    }

    /// Where the player can stand, hang or bounce, in eighths of a cell across and sixteenths down.
    pub fn footholds(&self) -> BTreeSet<(i32, i32)> {
        self.numbers.keys().filter(|it| it.has_a_foothold()).map(|it| it.feet).collect()
    }

    /// It stops at a win, and before a press that is not allowed.
    pub fn replay(&self, presses: impl IntoIterator<Item = Press>) -> SideReplay {
        let in_cells = |(x, y): (i32, i32)| (f64::from(x) / 8.0, f64::from(y) / 16.0);
        let (rules, mut state) = (&self.rules, self.rules.start);
        let mut feet = vec![in_cells(state.feet)];
        for press in presses {
            match rules.first_half(state, press) {
                Some(half) if !rules.rulebook.is_won(&state.things) => {
                    state = rules.second_half(half, press, &mut Vec::new());
                }
                _ => break,
            }
            feet.push(in_cells(state.feet));
        }
        let is_stuck = !self.can_win[self.numbers[&state] as usize];
        SideReplay { feet, wins: rules.rulebook.is_won(&state.things), is_stuck }
    }
}

/// By state, whether these `moves`, each a target and a source, lead from it to one of the `ends`.
fn leading_to(mut ends: Vec<u32>, moves: &[(u32, u32)], states: usize) -> Vec<bool> {
    let mut sources = vec![Vec::new(); states];
    for &(to, from) in moves {
        sources[to as usize].push(from);
    }
    let mut leads = vec![false; states];
    while let Some(state) = ends.pop() {
        if !std::mem::replace(&mut leads[state as usize], true) {
            ends.extend(&sources[state as usize]);
        }
    }
    leads
}
