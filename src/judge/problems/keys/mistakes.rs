//! Wrong rules for keys, played by a breadth-first search with one mutation in it.

use std::collections::VecDeque;

use crate::families::Vault;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mutation {
    KeysKept,
    CountKept,
    DoorsKept,
    /// As `DoorsKept`, and what now lies where a door was is picked up.
    DoorsKeptAndEntered,
    VisitedKept,
    MapKept,
    /// As `MapKept`, but reading a row as a C string clears the cell after it.
    LastRowKept,
    FirstEntranceOnly,
    BestEntranceOnly,
    EdgeDoorsTriedOnce,
    EdgeDoorsNoEntrance,
    FloorEntrancesOnly,
    /// On the edge, the cells that this picks count as that byte.
    OnEdge(Kind, u8),
    Everywhere(Kind, u8),
    NoSecondVisit,
    /// As `NoSecondVisit`, and the door is marked as seen.
    DoorsForgotten,
    EdgeDoorsForgotten,
    LastFoundKeyLost,
    KeysUsedUp,
    HeldIgnored,
    LastLetterLost,
    Diagonal,
    Swapped,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Door,
    Key,
    Treasure,
}

use Mutation::*;

#[rustfmt::skip]
pub(super) const KNOWN: &[(&str, &str, &[Mutation])] = &[
    ("keys-left-over", "The keys of the previous case are still held: state is left over between cases.", &[KeysKept]),
    ("count-left-over", "The count of treasure is not reset: state is left over from the previous case.", &[CountKept]),
    ("doors-left-over", "Doors that waited for a key in the previous case are still waiting: state is left over between cases.", &[DoorsKept, DoorsKeptAndEntered]),
    ("visited-left-over", "The visited marks are not cleared: state is left over from the previous case.", &[VisitedKept]),
    ("map-left-over", "A larger map of a previous case is left over in the border around this one.", &[MapKept, LastRowKept]),
    ("edge-doors-ignored", "A door on the edge is never used as a way in, even with its key.", &[EdgeDoorsNoEntrance, OnEdge(Kind::Door, b'*')]),
    ("no-re-entry", "There is no re-entry from outside: the player may leave and come back in by any edge cell, with the keys found.", &[EdgeDoorsTriedOnce, EdgeDoorsForgotten, FirstEntranceOnly, BestEntranceOnly]),
    ("edge-doors-open", "A door on the edge lets the player in without its key.", &[OnEdge(Kind::Door, b'.')]),
    ("floor-entrances-only", "Only `.` on the edge is a way in, but keys, treasure and doors on the edge are too.", &[FloorEntrancesOnly]),
    ("edge-treasure-missed", "Treasure on the edge is not counted.", &[OnEdge(Kind::Treasure, b'.')]),
    ("edge-keys-missed", "A key on the edge is not picked up.", &[OnEdge(Kind::Key, b'.')]),
    ("found-keys-ignored", "Keys that lie on the map are never picked up.", &[Everywhere(Kind::Key, b'.')]),
    ("doors-always-open", "Doors open without their keys.", &[Everywhere(Kind::Door, b'.')]),
    ("held-keys-ignored", "The keys held at the start are ignored.", &[HeldIgnored]),
    ("last-letter-lost", "The key `z` opens nothing: a range of letters ends one short.", &[LastLetterLost, LastFoundKeyLost]),
    ("doors-not-revisited", "A door that is met before its key is never tried again.", &[NoSecondVisit, DoorsForgotten]),
    ("keys-used-up", "A key is used up by one door, but it opens every door of its letter.", &[KeysUsedUp]),
    ("diagonal-moves", "The player moves diagonally too, but may only move four ways.", &[Diagonal]),
    ("sides-swapped", "Width and height are swapped: the height comes first.", &[Swapped]),
];

/// The output, if it is the same in whatever order the search goes.
pub(super) fn predict(mutation: Mutation, maps: &[Vault]) -> Vec<String> {
    let orders = match mutation {
        NoSecondVisit | DoorsForgotten | EdgeDoorsForgotten | KeysUsedUp => 24,
        _ => 1,
    };
    let output = |order| -> String {
        let longest = maps.iter().map(|map| map.width.max(map.cells.len() / map.width)).max();
        let stride = longest.unwrap_or(0) + 2;
        let mut player = Player {
            mutation,
            order,
            stride,
            cells: vec![b'.'; stride * stride],
            seen: vec![false; stride * stride],
            keys: [0; 32],
            waiting: Default::default(),
            collected: 0,
        };
        maps.iter().map(|map| format!("{}\n", player.solve(map))).collect()
    };
    let first = output(0);
    if (1..orders).all(|order| output(order) == first) { vec![first] } else { Vec::new() }
}

/// A program's global arrays. The map starts at row 1 and column 1, with the outside around it.
struct Player {
    mutation: Mutation,
    /// Picks the order of the four steps, and whether the search is by breadth, by depth, or from
    /// all of the outside at once.
    order: usize,
    stride: usize,
    cells: Vec<u8>,
    seen: Vec<bool>,
    /// How many of each key are in hand, by the letter's low five bits.
    keys: [usize; 32],
    waiting: [Vec<(usize, usize)>; 32],
    collected: usize,
}

impl Player {
    fn solve(&mut self, map: &Vault) -> usize {
        let width = if self.mutation == Swapped { map.cells.len() / map.width } else { map.width };
        let height = map.cells.len() / width;
        let can_enter = |&index: &usize| {
            let cell = map.cells[index];
            let is_shut =
                cell.is_ascii_uppercase() && !map.held.contains(&cell.to_ascii_lowercase());
            is_edge(index, width, height) && cell != b'*' && !is_shut
        };
        let entrances =
            (0..map.cells.len()).filter(can_enter).map(|it| Some((it % width + 1, it / width + 1)));
        let entrances: Vec<_> = match self.mutation {
            FirstEntranceOnly => entrances.take(1).collect(),
            BestEntranceOnly => entrances.collect(),
            _ => vec![None],
        };
        let play = |entrance| {
            self.load(map, width, height);
            self.search(map, (width, height), entrance);
            self.collected
        };
        entrances.into_iter().map(play).max().unwrap_or(0)
    }

    fn load(&mut self, map: &Vault, width: usize, height: usize) {
        let mutation = self.mutation;
        if mutation != KeysKept {
            self.keys.fill(0);
        }
        if mutation != CountKept {
            self.collected = 0;
        }
        if !matches!(mutation, DoorsKept | DoorsKeptAndEntered) {
            self.waiting.fill(Vec::new());
        }
        if mutation != VisitedKept {
            self.seen.fill(false);
        }
        if !matches!(mutation, MapKept | LastRowKept) {
            self.cells.fill(b'.');
        }
        for (index, &cell) in map.cells.iter().enumerate() {
            let place = (index / width + 1) * self.stride + index % width + 1;
            self.cells[place] = match mutation {
                OnEdge(it, instead) if kind(cell) == Some(it) && is_edge(index, width, height) => {
                    instead
                }
                Everywhere(it, instead) if kind(cell) == Some(it) => instead,
                LastLetterLost if cell == b'Z' => b'*',
                LastFoundKeyLost if cell == b'z' => b'.',
                _ => cell,
            };
            if mutation == LastRowKept {
                self.cells[place + 1] = b'.';
            }
        }
        for key in &map.held {
            self.keys[usize::from(key % 32)] += usize::from(mutation != HeldIgnored);
        }
    }

    fn search(
        &mut self,
        map: &Vault,
        (width, height): (usize, usize),
        entrance: Option<(usize, usize)>,
    ) {
        let mut steps = vec![(0, -1), (1, 0), (0, 1), (-1, 0)];
        steps.rotate_left(self.order % 4);
        if self.order % 8 >= 4 {
            steps.reverse();
        }
        if self.mutation == Diagonal {
            steps.extend([(-1, -1), (1, -1), (-1, 1), (1, 1)]);
        }
        let is_outside = |(x, y)| x == 0 || y == 0 || x > width || y > height;
        let mut queue = VecDeque::from([(0_usize, 0_usize)]);
        if self.order >= 16 {
            let places = (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y)));
            queue = places.filter(|&place| is_outside(place)).collect();
        }
        while let Some(from @ (from_x, from_y)) =
            if self.order / 8 == 1 { queue.pop_back() } else { queue.pop_front() }
        {
            for &(dx, dy) in &steps {
                let to @ (x, y) = (from_x.wrapping_add_signed(dx), from_y.wrapping_add_signed(dy));
                if x > width + 1 || y > height + 1 {
                    continue;
                }
                let cell = self.cells[y * self.stride + x];
                let is_barred = match self.mutation {
                    EdgeDoorsNoEntrance => cell.is_ascii_uppercase(),
                    EdgeDoorsTriedOnce => {
                        cell.is_ascii_uppercase() && !map.held.contains(&cell.to_ascii_lowercase())
                    }
                    EdgeDoorsForgotten => {
                        cell.is_ascii_uppercase() && self.keys[usize::from(cell % 32)] == 0
                    }
                    FloorEntrancesOnly => cell != b'.',
                    _ => entrance.is_some_and(|entrance| entrance != to),
                };
                if cell != b'*' && !(is_barred && is_outside(from) && !is_outside(to)) {
                    self.step(to, &mut queue);
                }
            }
        }
    }

    fn step(&mut self, to @ (x, y): (usize, usize), queue: &mut VecDeque<(usize, usize)>) {
        let place = y * self.stride + x;
        let (cell, letter) = (self.cells[place], usize::from(self.cells[place] % 32));
        let is_locked = cell.is_ascii_uppercase() && self.keys[letter] == 0;
        if is_locked && self.mutation == NoSecondVisit
            || std::mem::replace(&mut self.seen[place], true)
        {
            return;
        }
        match kind(cell) {
            Some(Kind::Door) if is_locked && self.mutation == DoorsForgotten => return,
            Some(Kind::Door) if is_locked => return self.waiting[letter].push(to),
            Some(Kind::Door) => self.keys[letter] -= usize::from(self.mutation == KeysUsedUp),
            Some(Kind::Key) if self.mutation == KeysUsedUp && !self.waiting[letter].is_empty() => {
                queue.push_back(self.waiting[letter].remove(0));
            }
            Some(Kind::Key) => {
                self.keys[letter] += 1;
                for door @ (x, y) in std::mem::take(&mut self.waiting[letter]) {
                    let is_treasure = self.cells[y * self.stride + x] == b'$';
                    self.collected +=
                        usize::from(is_treasure && self.mutation == DoorsKeptAndEntered);
                    queue.push_back(door);
                }
            }
            Some(Kind::Treasure) => self.collected += 1,
            None => {}
        }
        queue.push_back(to);
    }
}

fn kind(cell: u8) -> Option<Kind> {
    match cell {
        b'A'..=b'Z' => Some(Kind::Door),
        b'a'..=b'z' => Some(Kind::Key),
        b'$' => Some(Kind::Treasure),
        _ => None,
    }
}

fn is_edge(index: usize, width: usize, height: usize) -> bool {
    [0, width - 1].contains(&(index % width)) || [0, height - 1].contains(&(index / width))
}
