//! Puts into words what a search found: a loss, no win, or too little time.

use std::collections::BTreeMap;

use crate::grid::Pos;
use crate::level::{Cell, KeyId, Level};
use crate::play::mechanics::doors;
use crate::play::{Fate, Game, Reach};
use crate::text::{count, list};

use crate::check::search::{Exhausted, Outcome};
use crate::check::{Action, Code, Finding, Severity};

/// For a level whose goal all plays together reach.
pub(in crate::check) fn explain(game: &Game<'_>, reach: &Reach, outcome: &Outcome) -> Vec<Finding> {
    let (level, goal) = (game.level, game.goal.deed());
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
        let end = match exhausted {
            Exhausted::Time => "ran out of time",
            Exhausted::Memory => "ran out of memory",
            Exhausted::Cancelled => "was cancelled",
        };
        findings.push(Finding::new(
            Code::SearchCutShort,
            Severity::Warning,
            None,
            format!("the search {end}: {known}"),
        ));
    } else if outcome.winning.is_none() {
        findings.push(no_win(level, reach, goal));
    }
    findings
}

/// What the doors that use up one key cost together.
struct Account {
    key: KeyId,
    cost: u64,
    doors: usize,
    first_door: Pos,
}

fn accounts(level: &Level) -> Vec<Account> {
    let mut accounts = BTreeMap::new();
    for door in &level.doors {
        if let Some(toll) = doors::toll(door).filter(|toll| toll.paid > 0) {
            let empty = Account { key: toll.key, cost: 0, doors: 0, first_door: door.at.pos() };
            let account = accounts.entry(toll.key).or_insert(empty);
            account.cost += toll.paid;
            account.doors += 1;
        }
    }
    accounts.into_values().collect()
}

/// The search proves only that no play wins. This names the likeliest reason.
fn no_win(level: &Level, reach: &Reach, goal: &str) -> Finding {
    let mut spent = accounts(level);
    let lacks_keys = |account: &Account| account.cost > reach.held[account.key as usize];
    let is_short = spent.iter().any(lacks_keys);
    if is_short {
        spent.retain(lacks_keys);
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
    let accounts = spent.iter().map(|&Account { key, cost, doors, .. }| {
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
        spent.first().map(|account| account.first_door),
        message,
    )
}
