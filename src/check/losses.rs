//! Puts into words what a search found: a loss, no win, or too little time.

use crate::level::{Cell, Fate, Level, Reach};
use crate::text::{count, list};

use super::puzzle::{Outcome, Puzzle};
use super::states::Exhausted;
use super::{Action, Code, Finding, Goal, Severity, Step};

/// For a level whose goal all plays together reach.
pub(super) fn explain(puzzle: &Puzzle<'_>, reach: &Reach, outcome: &Outcome) -> Vec<Finding> {
    let (level, goal) = (puzzle.level, goal_words(puzzle.goal));
    let mut findings = Vec::new();
    if let Some(steps) = &outcome.losing {
        let last = steps.iter().rfind(|step| step.action != Action::Take);
        let (code, deed) = match last {
            Some(step) if step.action == Action::Open => (Code::WastedKey, "a key can be wasted"),
            _ => (Code::PointOfNoReturn, "there is no way back"),
        };
        let message = format!(
            "{deed}: after the player {}, they can no longer {goal}",
            level.tell_steps(steps, "s")
        );
        findings.push(Finding::new(code, Severity::Error, last.map(|step| step.at), message));
    }
    if let Some(exhausted) = outcome.exhausted {
        let known = match outcome {
            Outcome { losing: Some(_), .. } => {
                "the losing order is real, but may not be the shortest"
            }
            Outcome { winning: Some(_), .. } => {
                "the level can be won, and no way to lose it has been found so far"
            }
            _ => {
                "no winning play has been found so far, though one would exist if no step were irreversible"
            }
        };
        let lack = if exhausted == Exhausted::Time { "time" } else { "memory" };
        findings.push(Finding::new(
            Code::SearchCutShort,
            Severity::Warning,
            None,
            format!("the search ran out of {lack}: {known}"),
        ));
    } else if outcome.winning.is_none() {
        findings.push(no_win(level, reach, goal));
    }
    findings
}

fn goal_words(goal: Goal) -> &'static str {
    match goal {
        Goal::Exit => "reach an exit",
        Goal::Treasure => "collect all the treasure",
        Goal::Items => "collect every item",
        Goal::Floor => "reach all the floor",
    }
}

fn no_win(level: &Level, reach: &Reach, goal: &str) -> Finding {
    let mut owed = vec![(0, 0, None); level.key_names.len()];
    for (door, lock) in
        level.doors.iter().filter(|door| door.spends()).filter_map(|door| Some((door, door.lock?)))
    {
        let (cost, doors, first) = &mut owed[lock.key as usize];
        (*cost, *doors, *first) =
            (*cost + u64::from(lock.count), *doors + 1, first.or(Some(door.at.pos())));
    }
    let mut spent: Vec<_> = owed.iter().zip(0..).filter(|((cost, ..), _)| *cost > 0).collect();
    // Those that are plainly short come first.
    spent.sort_by_key(|&(&(cost, ..), key)| cost <= reach.held[key as usize]);
    let is_short = spent.first().is_some_and(|&(&(cost, ..), key)| cost > reach.held[key as usize]);
    if is_short {
        spent.retain(|&(&(cost, ..), key)| cost > reach.held[key as usize]);
    } else if level.has_one_ways() {
        let passage = level.one_ways.first().map(|&(cell, _)| cell).or(level
            .portals
            .iter()
            .find(|it| it.is_one_way)
            .map(|it| it.from));
        let reached = reach.items.iter().filter(|fate| matches!(fate, Fate::Reached(_))).count();
        let message = format!(
            "no one play can {goal}: {} can each be reached, but one-way passages cut some off from others",
            count(reached, "item")
        );
        return Finding::new(Code::NoSingleRoute, Severity::Error, passage.map(Cell::pos), message);
    }
    let accounts = spent.iter().map(|&(&(cost, doors, _), key)| {
        format!(
            "{} for {} that use {cost} of {}",
            reach.held[key as usize],
            count(doors, "door"),
            level.key_words(key)
        )
    });
    let order =
        if is_short { "" } else { ", but some lie behind doors that cannot be paid for in time" };
    let message = format!(
        "every play runs out of keys before it can {goal}: the level gives {}{order}",
        list(accounts, 4)
    );
    Finding::new(
        Code::TooFewKeys,
        Severity::Error,
        spent.first().and_then(|((.., first), _)| *first),
        message,
    )
}

impl Level {
    /// `open door A at 2,1`. Each verb gets the `ending`, such as `s`.
    pub(crate) fn tell_step(&self, step: Step, ending: &str) -> String {
        let cell = Cell::new(step.at);
        let door = self.doors[self.doors.partition_point(|door| door.at < cell)..]
            .iter()
            .find(|door| door.is_shut());
        let item = self.items.get(self.items.partition_point(|item| item.at < cell));
        match (step.action, door, item) {
            (Action::Open, Some(door), _) => format!("open{ending} {}", self.door_at(door)),
            (Action::Take, _, Some(item)) => format!("take{ending} {}", self.item_at(item)),
            _ => format!("use{ending} the one-way passage at {}", self.place(step.at)),
        }
    }

    /// The steps in one sentence. Of many, the first and the last.
    pub(crate) fn tell_steps(&self, steps: &[Step], ending: &str) -> String {
        const SHOWN: usize = 10;
        let tell = |steps: &[Step]| {
            steps
                .iter()
                .map(|&step| self.tell_step(step, ending))
                .collect::<Vec<_>>()
                .join(", then ")
        };
        match steps.len().checked_sub(SHOWN + 2) {
            None => tell(steps),
            Some(hidden) => format!(
                "{}, then ({} more steps), then {}",
                tell(&steps[..SHOWN - 1]),
                hidden + 2,
                tell(&steps[steps.len() - 1..])
            ),
        }
    }
}
