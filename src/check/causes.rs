//! Why things cannot be reached even if no key is ever used up: one finding for each root cause.
//!
//! A thing is walled in, or locked behind doors whose keys are missing. Each such key is in turn
//! absent, walled in or locked away, so following them ends at a fault or goes round in a cycle.

use hashbrown::{HashMap, HashSet};

use crate::grid::{Lists, Pos};
use crate::level::{Fate, Item, KeyId, Level, Node, Reach, Route, Start};
use crate::text::{count, list};

use super::puzzle::Puzzle;
use super::{Code, Finding, Goal, Severity, repair};

/// Beyond this many walled-in places, the rest are only counted.
const MOST_PLACES: usize = 50;

pub(super) struct Causes<'a> {
    puzzle: &'a Puzzle<'a>,
    level: &'a Level,
    reach: &'a Reach,
    explained_keys: HashSet<KeyId>,
    explained_routes: HashSet<Route>,
    explained_items: HashSet<usize>,
    /// Walled-in nodes, by the number of the place that they are part of.
    places: HashMap<Node, usize>,
    /// By place, whether it touches somewhere that the player can get to.
    touches_play: Vec<bool>,
    explained_places: HashSet<usize>,
}

/// Something that is walled in, and how to speak of it.
struct Walled {
    words: String,
    cells: Vec<Pos>,
    is_goal: bool,
    others: usize,
}

impl<'a> Causes<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>, reach: &'a Reach) -> Self {
        let (
            explained_keys,
            explained_routes,
            explained_items,
            places,
            touches_play,
            explained_places,
        ) = Default::default();
        Self {
            puzzle,
            level: puzzle.level,
            reach,
            explained_keys,
            explained_routes,
            explained_items,
            places,
            touches_play,
            explained_places,
        }
    }

    pub(super) fn has_explained(&self, key: KeyId) -> bool {
        self.explained_keys.contains(&key)
    }

    /// Empty if all plays together reach the goal.
    pub(super) fn against_the_goal(&mut self) -> Vec<Finding> {
        let (puzzle, reach) = (self.puzzle, self.reach);
        let prizes = || (0..self.level.items.len()).filter(|&item| puzzle.is_prize(item as u32));
        let missed: Vec<usize> =
            prizes().filter(|&item| !matches!(reach.items[item], Fate::Reached(_))).collect();
        let mut floor: Vec<Node> = Vec::new();
        if puzzle.goal == Goal::Floor {
            floor.extend((0..reach.nodes.len() as Node).filter(|&node| {
                puzzle.stretch(node).is_some()
                    && !matches!(reach.nodes[node as usize], Fate::Reached(_))
            }));
        }
        if puzzle.goal == Goal::Exit && prizes().next().is_none() {
            return vec![Finding::new(
                Code::NoGoal,
                Severity::Error,
                None,
                "the goal is an exit, but the level has none".into(),
            )];
        } else if puzzle.goal == Goal::Exit && missed.len() < prizes().count()
            || missed.is_empty() && floor.is_empty()
        {
            return Vec::new();
        } else if self.level.start == Start::Outside
            && puzzle.graph.links.of(puzzle.graph.start).is_empty()
        {
            self.explained_items.extend(0..self.level.items.len());
            let message = "the level has no start, so the player is outside, and its edge has no opening; mark a start or give --start";
            return vec![Finding::new(Code::NoWayIn, Severity::Error, None, message.into())];
        }
        self.explain(&missed, &floor, Severity::Error)
    }

    pub(super) fn against_other_items(&mut self) -> Vec<Finding> {
        let is_left = |item: &usize| {
            !matches!(self.reach.items[*item], Fate::Reached(_))
                && !self.explained_items.contains(item)
        };
        let missed: Vec<usize> = (0..self.level.items.len()).filter(is_left).collect();
        if missed.is_empty() { Vec::new() } else { self.explain(&missed, &[], Severity::Warning) }
    }

    fn explain(&mut self, items: &[usize], floor: &[Node], severity: Severity) -> Vec<Finding> {
        let (level, reach) = (self.level, self.reach);
        let mut walled: Vec<(Option<usize>, Walled)> = Vec::new();
        let mut index_of_place: HashMap<usize, usize> = HashMap::new();
        let mut doors: Vec<(KeyId, u32)> = Vec::new();
        let mut add_walled = |place: Option<usize>, describe: &dyn Fn(bool) -> Walled| match place
            .and_then(|place| index_of_place.get(&place))
        {
            Some(&index) => walled[index].1.others += 1,
            None => {
                index_of_place.extend(place.map(|place| (place, walled.len())));
                walled.push((place, describe(walled.len() < 2 * MOST_PLACES)));
            }
        };
        let is_goal = severity == Severity::Error;
        for &item in items {
            self.explained_items.insert(item);
            match reach.items[item] {
                Fate::Locked(route) => self.follow(route, &mut doors),
                _ => add_walled(self.place_of(&level.items[item]), &|_| {
                    Walled::item(level, &level.items[item], "", is_goal)
                }),
            }
        }
        let first_cells =
            if floor.is_empty() { Vec::new() } else { self.puzzle.graph.places.first_cells() };
        for &node in floor {
            match reach.nodes[node as usize] {
                Fate::Locked(route) => self.follow(route, &mut doors),
                _ => add_walled(Some(self.place(node)), &|is_shown| {
                    let (at, cells) =
                        (first_cells[node as usize].pos(), self.puzzle.graph.cells(node));
                    let words = if is_shown {
                        format!("the floor at {} ({})", level.place(at), count(cells, "cell"))
                    } else {
                        String::new()
                    };
                    Walled { words, cells: vec![at], is_goal, others: 0 }
                }),
            }
        }
        let (mut findings, walled_keys) = self.explain_keys(doors, severity);
        for (item, door) in walled_keys {
            if !self.explained_items.insert(item) {
                continue;
            }
            let purpose = format!(", which {} needs,", level.door_at(&level.doors[door as usize]));
            add_walled(self.place_of(&level.items[item]), &|_| {
                Walled::item(level, &level.items[item], &purpose, false)
            });
        }
        walled.retain(|(place, _)| place.is_none_or(|place| self.explained_places.insert(place)));
        findings.extend(self.tell_walled(walled, severity));
        findings
    }

    fn follow(&mut self, route: Route, doors: &mut Vec<(KeyId, u32)>) {
        if self.explained_routes.insert(route) {
            doors.extend(self.reach.routes.doors(route));
        }
    }

    /// Follows each door's key to its cause. Also returns the keys that are walled in, with their doors.
    fn explain_keys(
        &mut self,
        mut doors: Vec<(KeyId, u32)>,
        severity: Severity,
    ) -> (Vec<Finding>, Vec<(usize, u32)>) {
        let (level, reach) = (self.level, self.reach);
        let givers: Vec<(KeyId, usize)> = level
            .items
            .iter()
            .enumerate()
            .filter_map(|(index, item)| Some((item.gives()?.0, index)))
            .collect();
        let givers = Lists::grouped(level.key_names.len(), &givers);
        let (mut findings, mut walled, mut behind) = (Vec::new(), Vec::new(), Vec::new());
        while let Some((key, number)) = doors.pop() {
            if !self.explained_keys.insert(key) {
                continue;
            }
            let door = &level.doors[number as usize];
            let total = level.held[key as usize]
                + givers
                    .of(key)
                    .iter()
                    .filter_map(|&item| level.items[item].gives())
                    .map(|(_, amount)| amount)
                    .sum::<u64>();
            if let Some(finding) = super::lints::lack_of_keys(level, door, key, total, severity) {
                findings.push(finding);
                continue;
            }
            let own_door = |route| reach.routes.doors(route).find(|&(needed, _)| needed == key);
            let locked = givers.of(key).iter().filter_map(|&item| {
                if let Fate::Locked(route) = reach.items[item] { Some((item, route)) } else { None }
            });
            let Some((item, route)) = locked.min_by_key(|&(_, route)| {
                (own_door(route).is_some(), reach.routes.doors(route).count())
            }) else {
                walled.extend(
                    givers
                        .of(key)
                        .iter()
                        .find(|&&item| reach.items[item] == Fate::WalledIn)
                        .map(|&item| (item, number)),
                );
                continue;
            };
            self.follow(route, &mut doors);
            match own_door(route) {
                Some((_, door)) => {
                    let message = self.tell_behind(item, door) + ", which it opens";
                    findings.push(Finding::new(
                        Code::KeyBehindOwnDoor,
                        severity,
                        level.items[item].at.pos(),
                        message,
                    ));
                }
                None => behind.extend(
                    reach.routes.doors(route).last().map(|(next, door)| (key, (next, item, door))),
                ),
            }
        }
        findings.extend(self.cycles(&behind, severity));
        (findings, walled)
    }

    /// `behind` has, for a key, the first missing key on the way to it, its item, and that key's door.
    fn cycles(&self, behind: &[(KeyId, (KeyId, usize, u32))], severity: Severity) -> Vec<Finding> {
        let mut unvisited: HashMap<KeyId, (KeyId, usize, u32)> = behind.iter().copied().collect();
        let mut findings = Vec::new();
        for &(first, _) in behind {
            let (mut key, mut trail) = (first, Vec::new());
            while let Some((next, item, door)) = unvisited.remove(&key) {
                trail.push((key, item, door));
                key = next;
            }
            let Some(start) = trail.iter().position(|&(known, ..)| known == key) else { continue };
            let links = list(
                trail[start..].iter().map(|&(_, item, door)| self.tell_behind(item, door)),
                12,
            );
            let message = format!("{} keys wait for each other: {links}", trail.len() - start);
            findings.push(Finding::new(
                Code::KeyCycle,
                severity,
                self.level.items[trail[start].1].at.pos(),
                message,
            ));
        }
        findings
    }

    fn tell_behind(&self, item: usize, door: u32) -> String {
        format!(
            "{} is behind {}",
            self.level.item_at(&self.level.items[item]),
            self.level.door_at(&self.level.doors[door as usize])
        )
    }

    /// `None` for an item inside a wall.
    fn place_of(&mut self, item: &Item) -> Option<usize> {
        let node =
            self.level.cells(&item.cells).find_map(|at| self.puzzle.graph.places.node_at(at))?;
        Some(self.place(node))
    }

    fn place(&mut self, first: Node) -> usize {
        if let Some(&place) = self.places.get(&first) {
            return place;
        }
        let (place, mut stack, mut touches_play) = (self.touches_play.len(), vec![first], false);
        while let Some(node) = stack.pop() {
            if self.reach.nodes[node as usize] != Fate::WalledIn {
                touches_play = true;
            } else if self.places.try_insert(node, place).is_ok() {
                stack.extend(self.puzzle.graph.links.of(node).iter().map(|&(next, _)| next));
            }
        }
        self.touches_play.push(touches_play);
        place
    }

    fn tell_walled(
        &self,
        mut walled: Vec<(Option<usize>, Walled)>,
        severity: Severity,
    ) -> Vec<Finding> {
        let left_out = walled.split_off(walled.len().min(MOST_PLACES)).len();
        let plain_code =
            if severity == Severity::Error { Code::WalledIn } else { Code::UnreachableItem };
        let search =
            walled.iter().any(|(_, it)| it.is_goal).then(|| repair::Search::new(self.level));
        let tell = |(place, it): (Option<usize>, Walled)| {
            let others =
                if it.others > 0 { format!(", with {} more,", it.others) } else { String::new() };
            let (code, state) = match place {
                None => (plain_code, "lies inside a wall"),
                Some(place) if self.touches_play[place] => {
                    (Code::WrongWay, "is cut off: the one-way passages there lead only out")
                }
                Some(_) => (plain_code, "is walled in"),
            };
            let repair =
                search.as_ref().filter(|_| it.is_goal).and_then(|search| search.repair(&it.cells));
            let advice =
                repair.as_ref().map(|repair| repair.advice(self.level)).unwrap_or_default();
            let message = format!("{}{others} {state}{advice}", it.words).replace(",,", ",");
            Finding {
                repair: repair.map(|repair| repair.walls).unwrap_or_default(),
                ..Finding::new(code, severity, it.cells[0], message)
            }
        };
        let more = (left_out > 0).then(|| {
            Finding::new(
                plain_code,
                severity,
                None,
                format!("{left_out} more places are walled in"),
            )
        });
        walled.into_iter().map(tell).chain(more).collect()
    }
}

impl Walled {
    fn item(level: &Level, item: &Item, purpose: &str, is_goal: bool) -> Self {
        let cells = [item.at.pos()].into_iter().chain(level.cells(&item.cells)).collect();
        Self { words: level.item_at(item) + purpose, cells, is_goal, others: 0 }
    }
}
