//! A play of a level with no one-way passages, which can be taken back a move at a time.
//!
//! The player can always walk back, so all that is reachable counts as picked up, and a door whose key
//! nothing spends counts as open. The only moves are the other doors: the *choices*. Every change goes
//! into a log, so a move costs only what it uncovers, to make and to undo.

use crate::grid::{Lists, ones};
use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Access, Price};
use crate::play::{Game, Holdings, Node, Pickup, Step};

use crate::search::state_sets::{flip_bit, has_bit, set_bit};

#[derive(Clone, Copy)]
enum Event {
    Enter(Node),
    /// Came to a cell of a shut door.
    Knock(Node),
    Take(Pickup, Node),
    Open(u32),
    Choose(u32),
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Knocked,
    Entered,
}

#[derive(Clone, Copy)]
struct Choice {
    door: u32,
    price: Price,
}

#[derive(Clone, Copy, Default)]
struct DoorState {
    choice: Option<u32>,
    knocks: u32,
    /// Where the player stood at the first knock.
    knocked_from: Node,
    is_open: bool,
}

#[derive(Clone, Copy, Default)]
struct Purse {
    held: u64,
    /// What all the shut doors that spend it would cost.
    owed: u64,
    /// The most that a door needs without spending it.
    shown: u64,
}

pub(super) struct LoggedState<'a> {
    game: &'a Game<'a>,
    choices: Vec<Choice>,
    cells_of_door: Lists<Node>,
    /// By key, the doors that it opens without a choice, in order of how many they need.
    doors_of_key: Lists<(u64, u32)>,
    nodes: Vec<(Visit, Node)>,
    doors: Vec<DoorState>,
    purses: Vec<Purse>,
    is_taken: Vec<bool>,
    prizes: usize,
    /// A bit for each choice that has been made. All else follows from these.
    pub(super) state: Vec<u64>,
    /// A bit for each choice whose door is shut and has been knocked at.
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
        let mut purses: Vec<Purse> =
            level.held.iter().map(|&held| Purse { held, ..Purse::default() }).collect();
        let (mut choices, mut doors, mut by_key) =
            (Vec::new(), vec![DoorState::default(); level.doors.len()], Vec::new());
        for (door, number) in level.doors.iter().zip(0..) {
            let price = doors::price(door).filter(|_| !game.is_sealed(number));
            let choice = price.filter(|_| game.is_choice(number));
            for (key, needed) in
                doors::thresholds(game.level, door).skip(usize::from(choice.is_some()))
            {
                purses[key as usize].shown = purses[key as usize].shown.max(needed);
                by_key.push((key, (needed, number)));
            }
            if let Some(price) = choice {
                let purse = &mut purses[price.key as usize];
                purse.owed += price.paid;
                purse.shown = purse.shown.max(price.needed - price.paid);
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
            doors_of_key: Lists::grouped(purses.len(), &by_key),
            nodes: vec![(Visit::Unseen, 0); graph.nodes()],
            doors,
            purses,
            is_taken: vec![false; game.pickups],
            prizes: 0,
            state: no_bits.clone(),
            frontier: no_bits,
            spent: Vec::new(),
            log: Vec::with_capacity(64),
            to_explore: Vec::new(),
            to_open: Default::default(),
        };
        play.nodes[graph.start as usize].1 = graph.start;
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
        let is_plentiful = |purse: &Purse| purse.held >= purse.owed + purse.shown;
        if self.purses.len() < 4 && !self.purses.iter().any(is_plentiful) {
            return None;
        }
        let mut numbers = self
            .frontier
            .iter()
            .enumerate()
            .flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit));
        numbers.find(|&number| is_plentiful(&self.purses[self.choices[number].price.key as usize]))
    }

    /// Makes a choice, and returns how much it uncovered.
    #[inline]
    pub(super) fn choose(&mut self, number: usize) -> usize {
        let (Choice { door, price: Price { key, paid: cost, .. } }, before) =
            (self.choices[number], self.log.len());
        let purse = &mut self.purses[key as usize];
        (purse.held, purse.owed) = (purse.held - cost, purse.owed - cost);
        self.spent.extend((cost > 0).then_some(door));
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
                    self.nodes[node as usize].0 =
                        if is_door { Visit::Knocked } else { Visit::Unseen };
                }
                Event::Knock(node) => {
                    self.nodes[node as usize].0 = Visit::Unseen;
                    if let Some(door) = self.game.graph.door(node) {
                        self.change_door(door, |door| door.knocks -= 1);
                    }
                }
                Event::Take(pickup, _) => {
                    self.is_taken[pickup as usize] = false;
                    self.prizes -= usize::from(self.game.is_prize(pickup));
                    self.game
                        .gift(pickup)
                        .into_iter()
                        .for_each(|(key, amount)| self.purses[key as usize].held -= amount);
                }
                Event::Open(door) => self.change_door(door, |door| door.is_open = false),
                Event::Choose(number) => {
                    let Price { key, paid: cost, .. } = self.choices[number as usize].price;
                    let purse = &mut self.purses[key as usize];
                    (purse.held, purse.owed) = (purse.held + cost, purse.owed + cost);
                    self.spent.truncate(self.spent.len() - usize::from(cost > 0));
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
            && has_bit(&self.frontier, choice) != (door.knocks > 0 && !door.is_open)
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
                    if self.nodes[next as usize].0 == Visit::Unseen {
                        self.nodes[next as usize].1 = node;
                        match graph.door(next) {
                            Some(door) => self.knock(next, door, node),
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

    fn knock(&mut self, node: Node, door: u32, from: Node) {
        self.nodes[node as usize].0 = Visit::Knocked;
        self.log.push(Event::Knock(node));
        self.change_door(door, |door| {
            door.knocked_from = if door.knocks == 0 { from } else { door.knocked_from };
            door.knocks += 1;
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
        if door.knocks > 0 && !door.is_open && opens_freely() {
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
            if self.nodes[node as usize].0 == Visit::Knocked {
                self.enter(node);
            }
        }
    }

    #[inline]
    fn enter(&mut self, node: Node) {
        self.nodes[node as usize].0 = Visit::Entered;
        self.log.push(Event::Enter(node));
        self.to_explore.push(node);
        for pickup in self.game.pickups_in(node) {
            if std::mem::replace(&mut self.is_taken[pickup as usize], true) {
                continue;
            }
            self.log.push(Event::Take(pickup, node));
            self.prizes += usize::from(self.game.is_prize(pickup));
            let Some((key, amount)) = self.game.gift(pickup) else { continue };
            let purse = &mut self.purses[key as usize];
            purse.held += amount;
            let (held, waiting) = (purse.held, self.doors_of_key.of(key));
            let [first, end] =
                [held - amount, held].map(|held| waiting.partition_point(|it| it.0 <= held));
            (first..end).for_each(|index| self.try_door(self.doors_of_key.of(key)[index].1));
        }
    }

    /// The doors opened so far that the prizes depend on, in order. The log is read backwards, since
    /// what an event needs comes before it.
    pub(super) fn needed_doors(&self) -> Vec<Step> {
        let (mut nodes, mut doors) = (vec![false; self.nodes.len()], vec![false; self.doors.len()]);
        let mut keys: Vec<(bool, u64)> =
            self.purses.iter().map(|purse| (false, purse.held)).collect();
        let mut order = Vec::new();
        for &event in self.log.iter().rev() {
            match event {
                Event::Take(pickup, node) => {
                    nodes[node as usize] |= self.game.is_prize(pickup);
                    let Some((key, amount)) = self.game.gift(pickup) else { continue };
                    let (is_needed, held) = &mut keys[key as usize];
                    *held = held.saturating_sub(amount);
                    nodes[node as usize] |= *is_needed
                        && (self.game.is_spent[key as usize]
                            || *held < self.purses[key as usize].shown);
                }
                Event::Enter(node) if nodes[node as usize] => {
                    nodes[self.nodes[node as usize].1 as usize] = true;
                    if let Some(door) = self.game.graph.door(node) {
                        doors[door as usize] = true;
                    }
                }
                Event::Open(door) if doors[door as usize] => {
                    nodes[self.doors[door as usize].knocked_from as usize] = true;
                    self.game.level.doors[door as usize]
                        .keys()
                        .for_each(|key| keys[key as usize].0 = true);
                    order.push(self.game.opening(door));
                }
                _ => {}
            }
        }
        order.reverse();
        order
    }
}

impl Holdings for LoggedState<'_> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        self.purses[key as usize].held
    }

    #[inline]
    fn has_opened(&self, door: u32) -> bool {
        self.doors[door as usize].is_open
    }
}
