//! The plain twin of `route`: Dijkstra's search over cells and inventories, by the twin's own rules.

use std::collections::{BTreeMap, HashSet};

use crate::check::Goal;
use crate::grid::Pos;
use crate::level::{Level, Start};

use super::rules::Rules;

/// The plays of a level, counted in steps.
#[derive(Debug)]
pub struct Walks {
    level: Level,
    goal: Goal,
}

impl Walks {
    /// With `to`, that cell is the goal.
    pub fn new(level: &Level, goal: Goal, to: Option<Pos>, is_team: bool) -> Self {
        let mut level = level.clone();
        to.into_iter().for_each(|at| level.aim_at(at));
        level.teammates.retain(|_| is_team && level.start != Start::Outside);
        Self { level, goal: if to.is_some() { Goal::Exit } else { goal } }
    }

    /// The least cost of a win, if there is one. `None` past `most_states`, or with too many things.
    pub fn least_cost(&self, most_states: usize) -> Option<Option<f64>> {
        let rules = Rules::new(&self.level, self.goal)?;
        let (mut queue, mut seen) = (BTreeMap::from([(0, vec![rules.team()])]), HashSet::new());
        // The bits of a cost sort as it does.
        while let Some((bits, states)) = queue.pop_first() {
            let cost = f64::from_bits(bits);
            for state in states.into_iter().filter(|it| seen.insert(it.clone())) {
                if rules.is_won(&state) {
                    return Some(Some(cost));
                }
                let players = 0..=self.level.teammates.len();
                for (next, effects) in players.flat_map(|it| rules.moves_of(&state, it)) {
                    queue.entry((cost + effects.cost).to_bits()).or_default().push(next);
                }
            }
            if seen.len() > most_states {
                return None;
            }
        }
        Some(None)
    }

    /// The same on plain ground.
    pub fn fewest(&self, most_states: usize) -> Option<Option<usize>> {
        Some(self.least_cost(most_states)?.map(|cost| cost as usize))
    }

    /// Whether the players can win in this many steps by standing on just these cells.
    pub fn can_follow(&self, paths: &[Vec<Pos>], steps: usize) -> bool {
        let Some(rules) = Rules::new(&self.level, self.goal) else { return false };
        let own = if let Start::At(at) = self.level.start { Some(at) } else { None };
        let starts = own.into_iter().chain(self.level.teammates.iter().map(|it| it.pos()));
        if paths.len() != self.level.teammates.len() + 1
            || !starts.zip(paths).all(|(start, path)| path.first() == Some(&start))
        {
            return false;
        }
        let done = vec![usize::from(own.is_some()); paths.len()];
        let (mut stack, mut seen) = (vec![(rules.team(), done, 0)], HashSet::new());
        while let Some((state, done, walked)) = stack.pop() {
            let is_over = paths.iter().zip(&done).all(|(path, &done)| path.len() == done);
            if is_over && walked == steps && rules.is_won(&state) {
                return true;
            }
            for (player, path) in paths.iter().enumerate() {
                for (next, mut effects) in rules.moves_of(&state, player) {
                    // A path ends on the exit, though a portal there would carry the player on.
                    if self.goal == Goal::Exit
                        && effects.ends_in_jump
                        && done[player] + effects.cells.len() == path.len() + 1
                        && rules.is_won(&next)
                    {
                        effects.cells.pop();
                    }
                    if path[done[player]..].starts_with(&effects.cells) {
                        let mut next = (next, done.clone(), walked + effects.steps);
                        next.1[player] += effects.cells.len();
                        stack.extend(seen.insert(next.clone()).then_some(next));
                    }
                }
            }
        }
        false
    }
}
