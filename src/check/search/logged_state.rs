//! The state of [`door_sets`](super::door_sets): a play with an undo log.
//!
//! The player can always walk back, so all that is reachable counts as picked up, and a door whose
//! key is never used up counts as open once that key is held. Opening any other door is a *choice*,
//! and those are the only moves. Every change goes into the log, so a move costs only what it
//! uncovers, to make and to undo.

use crate::grid::{Lists, ones};
use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Access, Price};
use crate::play::{Game, Node, Pickup, StateView, Step};
use crate::search::bits::{flip_bit, has_bit, members, set_bit};

#[derive(Clone, Copy)]
enum Event {
    Enter(Node),
    /// Came next to a cell of a shut door.
    Touch(Node),
    Take(Pickup, Node),
    Open(u32),
    Choose(u32),
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Touched,
    Entered,
}

#[derive(Clone, Copy)]
struct NodeState {
    visit: Visit,
    /// The node that it was first come to from.
    parent: Node,
}

#[derive(Clone, Copy)]
struct Choice {
    door: u32,
    price: Price,
}

#[derive(Clone, Copy, Default)]
struct DoorState {
    choice: Option<u32>,
    /// How many of its cells the player has come next to.
    touches: u32,
    /// Where the player stood at the first touch.
    touched_from: Node,
    is_open: bool,
}

#[derive(Clone, Copy, Default)]
struct KeyCount {
    held: u64,
    /// What all the shut doors that spend it would cost.
    cost_of_all: u64,
    /// The most that a door needs without spending it.
    threshold: u64,
}

pub(super) struct LoggedState<'a> {
    game: &'a Game<'a>,
    choices: Vec<Choice>,
    cells_of_door: Lists<Node>,
    /// By key, the doors that it opens without a choice, in order of how many they need.
    doors_of_key: Lists<(u64, u32)>,
    nodes: Vec<NodeState>,
    doors: Vec<DoorState>,
    key_counts: Vec<KeyCount>,
    is_taken: Vec<bool>,
    prizes: usize,
    /// A bit for each choice that has been made. All else follows from these.
    pub(super) state: Vec<u64>,
    /// A bit for each choice whose door is shut and has been touched.
    frontier: Vec<u64>,
    /// The doors that keys were spent on.
    pub(super) spent: Vec<u32>,
    log: Vec<Event>,
    to_explore: Vec<Node>,
    to_open: std::collections::VecDeque<u32>,
}

impl<'a> LoggedState<'a> {
    pub(super) fn new(game: &'a Game<'a>) -> Self {
        let (level, graph) = (game.level, &game.graph);
        let mut key_counts: Vec<KeyCount> =
            level.held.iter().map(|&held| KeyCount { held, ..KeyCount::default() }).collect();
        let (mut choices, mut doors, mut by_key) =
            (Vec::new(), vec![DoorState::default(); level.doors.len()], Vec::new());
        for (door, number) in level.doors.iter().zip(0..) {
            let is_choice = !game.is_avoided(number) && game.is_choice(number);
            let choice = if is_choice { doors::price(door) } else { None };
            for (key, needed) in
                doors::thresholds(game.level, door).skip(usize::from(choice.is_some()))
            {
                key_counts[key as usize].threshold = key_counts[key as usize].threshold.max(needed);
                by_key.push((key, (needed, number)));
            }
            if let Some(price) = choice {
                let count = &mut key_counts[price.key as usize];
                count.cost_of_all += price.paid;
                count.threshold = count.threshold.max(price.needed - price.paid);
                doors[number as usize].choice = Some(choices.len() as u32);
                choices.push(Choice { door: number, price });
            }
        }
        by_key.sort_unstable();
        let cells: Vec<(u32, Node)> =
            (0..graph.nodes() as Node).filter_map(|node| Some((graph.door(node)?, node))).collect();
        let no_bits = vec![0; choices.len().div_ceil(64).max(1)];
        let mut play = Self {
            game,
            choices,
            cells_of_door: Lists::grouped(doors.len(), &cells),
            doors_of_key: Lists::grouped(key_counts.len(), &by_key),
            nodes: vec![NodeState { visit: Visit::Unseen, parent: 0 }; graph.nodes()],
            doors,
            key_counts,
            is_taken: vec![false; game.pickups],
            prizes: 0,
            state: no_bits.clone(),
            frontier: no_bits,
            spent: Vec::new(),
            log: Vec::with_capacity(64),
            to_explore: Vec::new(),
            to_open: Default::default(),
        };
        play.nodes[graph.start as usize].parent = graph.start;
        play.enter(graph.start);
        play.explore();
        play
    }

    pub(super) fn choices(&self) -> usize {
        self.choices.len()
    }

    pub(super) fn is_won(&self) -> bool {
        self.game.is_won(self.prizes, self)
    }

    /// The first choice from this number on that can be made now and leads to a state that `is_wanted`.
    #[inline]
    pub(super) fn next_move(
        &mut self,
        from: usize,
        is_wanted: impl Fn(&[u64]) -> bool,
    ) -> Option<usize> {
        for word in from / 64..self.frontier.len() {
            let skipped = from.saturating_sub(64 * word);
            for number in ones(self.frontier[word] >> skipped << skipped).map(|bit| 64 * word + bit)
            {
                let price = self.choices[number].price;
                if price.is_met(self.held(price.key)) {
                    flip_bit(&mut self.state, number);
                    let is_wanted = is_wanted(&self.state);
                    flip_bit(&mut self.state, number);
                    if is_wanted {
                        return Some(number);
                    }
                }
            }
        }
        None
    }

    /// A choice whose key is so plentiful that it can never run short.
    #[inline]
    pub(super) fn harmless_move(&self) -> Option<usize> {
        let is_plentiful = |count: &KeyCount| count.held >= count.cost_of_all + count.threshold;
        if self.key_counts.len() < 4 && !self.key_counts.iter().any(is_plentiful) {
            return None;
        }
        members(&self.frontier)
            .find(|&number| is_plentiful(&self.key_counts[self.choices[number].price.key as usize]))
    }

    /// Makes a choice, and returns how much it uncovered.
    #[inline]
    pub(super) fn choose(&mut self, number: usize) -> usize {
        let (Choice { door, price: Price { key, paid: cost, .. } }, before) =
            (self.choices[number], self.log.len());
        let count = &mut self.key_counts[key as usize];
        (count.held, count.cost_of_all) = (count.held - cost, count.cost_of_all - cost);
        if cost > 0 {
            self.spent.push(door);
        }
        set_bit(&mut self.state, number);
        self.log.push(Event::Choose(number as u32));
        self.open(door);
        self.explore();
        self.log.len() - before
    }

    /// Takes back the last choice.
    #[inline]
    pub(super) fn undo(&mut self) {
        while let Some(event) = self.log.pop() {
            match event {
                Event::Enter(node) => {
                    let is_door = self.game.graph.door(node).is_some();
                    self.nodes[node as usize].visit =
                        if is_door { Visit::Touched } else { Visit::Unseen };
                }
                Event::Touch(node) => {
                    self.nodes[node as usize].visit = Visit::Unseen;
                    if let Some(door) = self.game.graph.door(node) {
                        self.change_door(door, |door| door.touches -= 1);
                    }
                }
                Event::Take(pickup, _) => {
                    self.is_taken[pickup as usize] = false;
                    self.prizes -= usize::from(self.game.is_prize(pickup));
                    if let Some((key, amount)) = self.game.key_given(pickup) {
                        self.key_counts[key as usize].held -= amount;
                    }
                }
                Event::Open(door) => self.change_door(door, |door| door.is_open = false),
                Event::Choose(number) => {
                    let Price { key, paid: cost, .. } = self.choices[number as usize].price;
                    let count = &mut self.key_counts[key as usize];
                    (count.held, count.cost_of_all) = (count.held + cost, count.cost_of_all + cost);
                    if cost > 0 {
                        self.spent.pop();
                    }
                    return flip_bit(&mut self.state, number as usize);
                }
            }
        }
    }

    #[inline]
    fn change_door(&mut self, door: u32, change: impl FnOnce(&mut DoorState)) {
        let door = &mut self.doors[door as usize];
        change(door);
        if let Some(choice) = door.choice.map(|choice| choice as usize)
            && has_bit(&self.frontier, choice) != (door.touches > 0 && !door.is_open)
        {
            flip_bit(&mut self.frontier, choice);
        }
    }

    /// Goes as far as it can without a choice, or until the level is won. Doors come after open floor.
    #[inline]
    fn explore(&mut self) {
        let graph = &self.game.graph;
        while !self.is_won() {
            if let Some(node) = self.to_explore.pop() {
                for next in graph.onward(node) {
                    if self.nodes[next as usize].visit == Visit::Unseen {
                        self.nodes[next as usize].parent = node;
                        match graph.door(next) {
                            Some(door) => self.touch(next, door, node),
                            None => self.enter(next),
                        }
                    }
                }
            } else if let Some(door) = self.to_open.pop_front() {
                self.open(door);
            } else {
                return;
            }
        }
        self.to_explore.clear();
        self.to_open.clear();
    }

    fn touch(&mut self, node: Node, door: u32, from: Node) {
        self.nodes[node as usize].visit = Visit::Touched;
        self.log.push(Event::Touch(node));
        self.change_door(door, |door| {
            if door.touches == 0 {
                door.touched_from = from;
            }
            door.touches += 1;
        });
        if self.doors[door as usize].is_open { self.enter(node) } else { self.try_door(door) }
    }

    fn try_door(&mut self, number: u32) {
        let door = self.doors[number as usize];
        let opens_freely = || match self.game.access(number, self, self.game.graph.start) {
            Access::Open => true,
            Access::Unlockable => door.choice.is_none(),
            Access::Locked => false,
        };
        if door.touches > 0 && !door.is_open && opens_freely() {
            self.to_open.push_back(number);
        }
    }

    #[inline]
    fn open(&mut self, door: u32) {
        if self.doors[door as usize].is_open {
            return;
        }
        self.change_door(door, |door| door.is_open = true);
        self.log.push(Event::Open(door));
        for index in 0..self.cells_of_door.of(door).len() {
            let node = self.cells_of_door.of(door)[index];
            if self.nodes[node as usize].visit == Visit::Touched {
                self.enter(node);
            }
        }
    }

    #[inline]
    fn enter(&mut self, node: Node) {
        self.nodes[node as usize].visit = Visit::Entered;
        self.log.push(Event::Enter(node));
        self.to_explore.push(node);
        for pickup in self.game.pickups_in(node) {
            if std::mem::replace(&mut self.is_taken[pickup as usize], true) {
                continue;
            }
            self.log.push(Event::Take(pickup, node));
            self.prizes += usize::from(self.game.is_prize(pickup));
            let Some((key, amount)) = self.game.key_given(pickup) else { continue };
            let count = &mut self.key_counts[key as usize];
            count.held += amount;
            let (held, waiting) = (count.held, self.doors_of_key.of(key));
            let [first, end] = [held - amount, held]
                .map(|held| waiting.partition_point(|&(needed, _)| needed <= held));
            for index in first..end {
                let (_, door) = self.doors_of_key.of(key)[index];
                self.try_door(door);
            }
        }
    }

    /// The doors opened so far that the prizes depend on, in order. The log is read backwards, since
    /// what an event needs comes before it.
    pub(super) fn needed_doors(&self) -> Vec<Step> {
        let (mut nodes, mut doors) = (vec![false; self.nodes.len()], vec![false; self.doors.len()]);
        let mut is_needed = vec![false; self.key_counts.len()];
        let mut held: Vec<u64> = self.key_counts.iter().map(|count| count.held).collect();
        let mut order = Vec::new();
        for &event in self.log.iter().rev() {
            match event {
                Event::Take(pickup, node) => {
                    nodes[node as usize] |= self.game.is_prize(pickup);
                    let Some((key, amount)) = self.game.key_given(pickup) else { continue };
                    let held = &mut held[key as usize];
                    *held = held.saturating_sub(amount);
                    nodes[node as usize] |= is_needed[key as usize]
                        && (self.game.is_spent[key as usize]
                            || *held < self.key_counts[key as usize].threshold);
                }
                Event::Enter(node) if nodes[node as usize] => {
                    nodes[self.nodes[node as usize].parent as usize] = true;
                    if let Some(door) = self.game.graph.door(node) {
                        doors[door as usize] = true;
                    }
                }
                Event::Open(door) if doors[door as usize] => {
                    nodes[self.doors[door as usize].touched_from as usize] = true;
                    for key in self.game.level.doors[door as usize].keys() {
                        is_needed[key as usize] = true;
                    }
                    order.push(self.game.opening(door));
                }
                _ => {}
            }
        }
        order.reverse();
        order
    }
}

impl StateView for LoggedState<'_> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        self.key_counts[key as usize].held
    }

    #[inline]
    fn has_opened(&self, door: u32) -> bool {
        self.doors[door as usize].is_open
    }
}
