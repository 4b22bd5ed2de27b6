//! Why things cannot be reached even if no key is ever used up: one finding for each root cause.
//!
//! A thing is walled in, or locked behind doors whose keys are missing. Each such key is in turn
//! absent, walled in or locked away, so following them ends at a fault or goes round in a cycle.

use crate::level::{KeyId, Level, Start};
use crate::play::{Game, Node, Reach, Reachability};
use crate::text::count;

use super::key_causes::KeyCauses;
use super::losses;
use super::walled::{Walled, WalledPlaces};
use crate::check::search::Meter;
use crate::check::{Code, Finding, Goal, Severity};

pub(in crate::check) struct Causes<'a> {
    game: &'a Game<'a>,
    level: &'a Level,
    reach: &'a Reach,
    /// By item.
    is_explained: Vec<bool>,
    keys: KeyCauses<'a>,
    walled: WalledPlaces<'a>,
    /// From the side, what no flight touches is left to the caller, who knows the jumps.
    pub(in crate::check) untouched: Vec<Untouched>,
}

pub(in crate::check) struct Untouched {
    pub(in crate::check) item: usize,
    /// The item and what it is needed for, as the subject of a sentence.
    pub(in crate::check) words: String,
}

impl<'a> Causes<'a> {
    pub(in crate::check) fn new(game: &'a Game<'a>, reach: &'a Reach) -> Self {
        let level = game.level;
        let (keys, walled) = (KeyCauses::new(level, reach), WalledPlaces::new(game, reach));
        Self {
            game,
            level,
            reach,
            is_explained: vec![false; level.items.len()],
            keys,
            walled,
            untouched: Vec::new(),
        }
    }

    pub(in crate::check) fn has_explained(&self, key: KeyId) -> bool {
        self.keys.explained_keys.contains(&key)
    }

    /// Empty if all plays together reach the goal.
    pub(in crate::check) fn against_the_goal(&mut self, meter: &mut Meter<'_>) -> Vec<Finding> {
        let (game, reach) = (self.game, self.reach);
        let prizes = || (0..self.level.items.len()).filter(|&item| game.is_prize(item as u32));
        let missed: Vec<usize> = prizes()
            .filter(|&item| !matches!(reach.items[item], Reachability::Reached(_)))
            .collect();
        let mut floor: Vec<Node> = Vec::new();
        if game.goal == Goal::Floor {
            floor.extend((0..reach.nodes.len() as Node).filter(|&node| {
                game.floor_region(node).is_some()
                    && !matches!(reach.nodes[node as usize], Reachability::Reached(_))
            }));
        }
        if let Start::At(at) = self.level.start
            && self.level.is_start_blocked()
        {
            self.is_explained.fill(true);
            let obstacle = if self.level.is_floor(at) {
                "inside a shut door"
            } else {
                self.level.off_the_floor(at)
            };
            let message = format!("the start at {} is {obstacle}", self.level.place(at));
            return vec![Finding::new(Code::StartInWall, Severity::Error, at, message)];
        } else if game.lacks_goal {
            let (task, object) = (game.goal.task(), game.goal.object());
            let message = format!("the goal is to {task}, but the level has no {object}");
            return vec![Finding::new(Code::NoGoal, Severity::Error, None, message)];
        } else if game.goal == Goal::Exit && missed.len() < prizes().count()
            || missed.is_empty() && floor.is_empty()
        {
            return Vec::new();
        } else if self.level.start == Start::Outside
            && game.graph.links.of(game.graph.start).is_empty()
        {
            self.is_explained.fill(true);
            let message = "the level has no start, so the player is outside, and its edge has no opening; mark a start or give --start";
            return vec![Finding::new(Code::NoWayIn, Severity::Error, None, message.into())];
        }
        self.explain(&missed, &floor, Severity::Error, meter)
    }

    pub(in crate::check) fn against_other_items(&mut self, meter: &mut Meter<'_>) -> Vec<Finding> {
        let is_left = |item: &usize| {
            !matches!(self.reach.items[*item], Reachability::Reached(_))
                && !self.is_explained[*item]
                && !self.level.items[*item].kind.is_unseen()
        };
        let missed: Vec<usize> = (0..self.level.items.len()).filter(is_left).collect();
        if missed.is_empty() {
            Vec::new()
        } else {
            self.explain(&missed, &[], Severity::Warning, meter)
        }
    }

    fn explain(
        &mut self,
        items: &[usize],
        floor: &[Node],
        severity: Severity,
        meter: &mut Meter<'_>,
    ) -> Vec<Finding> {
        let (level, graph, is_goal) = (self.level, &self.game.graph, severity == Severity::Error);
        let mut doors = Vec::new();
        for &item in items {
            self.is_explained[item] = true;
            match self.reach.items[item] {
                Reachability::Locked(route) => self.keys.follow(route, &mut doors),
                _ => self.add_walled(item, "", is_goal),
            }
        }
        let first_cells =
            if floor.is_empty() { Ok(Vec::new()) } else { graph.places.first_cells(meter) };
        let first_cells = match first_cells {
            Ok(cells) => cells,
            Err(reason) => {
                let message = "some of the floor is out of reach".into();
                return vec![
                    Finding::new(Code::WalledIn, severity, None, message),
                    losses::cut_short(reason, "that floor has not been located"),
                ];
            }
        };
        for &node in floor {
            if let Reachability::Locked(route) = self.reach.nodes[node as usize] {
                self.keys.follow(route, &mut doors);
                continue;
            }
            let (place, at) = (self.walled.place(node), first_cells[node as usize].pos());
            let words = || {
                format!("the floor at {} ({})", level.place(at), count(graph.cells(node), "cell"))
            };
            self.walled.add(Some(place), || Walled::floor(words(), at, is_goal));
        }
        let (mut findings, walled_keys) = self.keys.explain(doors, severity);
        for (item, door) in walled_keys {
            if !std::mem::replace(&mut self.is_explained[item], true) {
                let purpose =
                    format!(", which {} needs,", level.door_at(&level.doors[door as usize]));
                self.add_walled(item, &purpose, false);
            }
        }
        findings.extend(self.walled.tell(severity, meter));
        findings
    }

    fn add_walled(&mut self, item: usize, purpose: &str, is_goal: bool) {
        if self.level.side.is_some() {
            let words = self.level.item_at(&self.level.items[item]) + purpose;
            return self.untouched.push(Untouched { item, words });
        }
        let (level, item) = (self.level, &self.level.items[item]);
        let place = self.walled.place_of(item);
        self.walled.add(place, || Walled::item(level, item, purpose, is_goal));
    }
}
