//! The rules of play once more, cell by cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::check::{Action, Goal, Heading, Step};
use crate::grid::Pos;
use crate::level::{
    Cell, Condition, Direction, Door, Item, ItemKind, KeyId, Level, Start, Surface,
};

type Offset = (isize, isize);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// `None` is outside.
    at: Option<Pos>,
    /// The rest of a team.
    mates: Vec<Pos>,
    /// For items, then doors, then stretches of floor.
    bits: u128,
    paid: BTreeMap<KeyId, u64>,
    toggled: BTreeSet<KeyId>,
    crates: BTreeSet<Pos>,
    pits: BTreeSet<Pos>,
}

/// What a move does.
#[derive(Debug, Default)]
pub(super) struct Deeds {
    /// All but the walking, and whether a losing order lists it.
    pub(super) told: Vec<(Step, bool)>,
    /// The cells that it goes to, and how many of them by a step.
    pub(super) cells: Vec<Pos>,
    pub(super) steps: usize,
}

impl Deeds {
    fn telling(told: Option<(Step, bool)>) -> Self {
        Self { told: Vec::from_iter(told), ..Self::default() }
    }
}

pub(super) struct Rules<'a> {
    level: &'a Level,
    goal: Goal,
    /// What stepping on each cell picks up, but for exits with needs.
    pickups: HashMap<Pos, u128>,
    doors: HashMap<Pos, usize>,
    prizes: u128,
    /// Whether a losing order lists the doors that cost nothing too.
    lists_every_opening: bool,
}

impl<'a> Rules<'a> {
    /// `None` if there are too many things.
    pub(super) fn new(level: &'a Level, goal: Goal) -> Option<Self> {
        let mut rules = Self {
            level,
            goal,
            pickups: HashMap::new(),
            doors: HashMap::new(),
            prizes: 0,
            lists_every_opening: !level.mechanics().are(crate::play::Property::LockAndKey),
        };
        for (item, bit) in level.items.iter().zip(0..) {
            let bit = 1_u128.checked_shl(bit)?;
            if item.need.is_none() && !matches!(item.kind, ItemKind::Toggle(_) | ItemKind::Plate(_))
            {
                level
                    .cells(&item.cells)
                    .for_each(|at| *rules.pickups.entry(at).or_default() |= bit);
            }
            rules.prizes |= match (goal, item.kind) {
                _ if level.target.is_some() && !level.is_target(item) => 0,
                (Goal::Exit, ItemKind::Exit)
                | (Goal::Treasure | Goal::Items, ItemKind::Treasure)
                | (Goal::Items, ItemKind::Key(..))
                | (Goal::Maps, ItemKind::Arrival) => bit,
                _ => 0,
            };
        }
        for (number, door) in level.doors.iter().enumerate().filter(|(_, door)| door.is_shut()) {
            rules.doors.extend(level.cells(&door.cells).map(|at| (at, number)));
        }
        let mut next_bit = (level.items.len() + level.doors.len()) as u32;
        let is_plain = |at: &Pos| {
            goal == Goal::Floor
                && level.is_floor(*at)
                && !rules.doors.contains_key(at)
                && rules.arrow(Some(*at)).is_none()
                && level.surface_at(*at).is_none()
                && [&level.pits, &level.crates].iter().all(|it| !it.contains(&Cell::new(*at)))
                && !level.portals.iter().any(|it| {
                    it.is_forced && (it.from.pos() == *at || it.to.pos() == *at && !it.is_one_way)
                })
        };
        let mut unvisited: Vec<Pos> = level.plan.size.positions().filter(is_plain).collect();
        while let Some(first) = unvisited.pop() {
            let (mut stack, bit) = (vec![first], 1_u128.checked_shl(next_bit)?);
            while let Some(at) = stack.pop() {
                *rules.pickups.entry(at).or_default() |= bit;
                stack.extend(unvisited.extract_if(.., |&mut other| {
                    level.plan.steps_from(at).any(|(next, _)| next == other)
                }));
            }
            (rules.prizes, next_bit) = (rules.prizes | bit, next_bit + 1);
        }
        (next_bit <= 128).then_some(rules)
    }

    pub(super) fn start(&self) -> State {
        let [crates, pits] = [&self.level.crates, &self.level.pits]
            .map(|cells| cells.iter().map(|it| it.pos()).collect());
        let at = if let Start::At(at) = self.level.start { Some(at) } else { None };
        self.enter(State { crates, pits, ..State::default() }, at)
    }

    /// With every other start a player too.
    pub(super) fn team(&self) -> State {
        let mut state = self.start();
        for mate in &self.level.teammates {
            state.mates.extend(state.at);
            state = self.enter(state, Some(mate.pos()));
        }
        self.settle(state)
    }

    /// The moves of this player, where the one in `state.at` is the last.
    pub(super) fn moves_of(&self, state: &State, player: usize) -> Vec<(State, Deeds)> {
        let moves = self.moves(&swapped(state.clone(), player)).into_iter();
        moves.map(|(next, deeds)| (self.settle(swapped(next, player)), deeds)).collect()
    }

    /// An exit may have come to work under a player who did not move.
    fn settle(&self, mut state: State) -> State {
        let players = 0..=state.mates.len();
        for player in players.clone().flat_map(|_| players.clone()) {
            let turned = swapped(state, player);
            let at = turned.at;
            state = swapped(self.enter(turned, at), player);
        }
        state
    }

    pub(super) fn is_won(&self, state: &State) -> bool {
        let mut plates = self.level.items.iter().filter(|it| matches!(it.kind, ItemKind::Plate(_)));
        match self.goal {
            Goal::Exit => state.bits & self.prizes != 0,
            Goal::Plates => {
                plates.clone().next().is_some()
                    && plates
                        .all(|it| self.level.cells(&it.cells).any(|at| state.crates.contains(&at)))
            }
            _ => self.prizes != 0 && !state.bits & self.prizes == 0,
        }
    }

    fn arrow(&self, at: Option<Pos>) -> Option<Direction> {
        self.level.one_ways.iter().find(|(cell, _)| Some(cell.pos()) == at).map(|&(_, way)| way)
    }

    fn lies_at(&self, item: &Item, at: Option<Pos>) -> bool {
        self.level.cells(&item.cells).any(|it| Some(it) == at)
    }

    fn amount(&self, state: &State, name: KeyId) -> u64 {
        let given = self.level.items.iter().enumerate().map(|(bit, item)| match item.kind {
            ItemKind::Key(key, amount) | ItemKind::Tally(key, amount)
                if key == name && state.bits >> bit & 1 == 1 =>
            {
                amount.into()
            }
            ItemKind::Switch(key) if key == name => (state.bits >> bit & 1) as u64,
            ItemKind::Plate(key) if key == name => self
                .level
                .cells(&item.cells)
                .any(|at| {
                    Some(at) == state.at || state.mates.contains(&at) || state.crates.contains(&at)
                })
                .into(),
            _ => 0,
        });
        self.level.held[name as usize]
            + given.sum::<u64>()
            + u64::from(state.toggled.contains(&name))
            - state.paid.get(&name).unwrap_or(&0)
    }

    fn holds(&self, state: &State, need: &Condition) -> bool {
        match need {
            &Condition::Count(name, count) => self.amount(state, name) >= count,
            &Condition::Not(name) => self.amount(state, name) == 0,
            Condition::All(parts) => parts.iter().all(|it| self.holds(state, it)),
            Condition::Any(parts) => parts.iter().any(|it| self.holds(state, it)),
        }
    }

    fn allows(&self, state: &State, need: Option<u32>) -> bool {
        need.is_none_or(|need| self.holds(state, &self.level.conditions[need as usize]))
    }

    /// The states after each way of paying for a need.
    fn pay(&self, state: &State, need: &Condition) -> Vec<State> {
        match need {
            Condition::Any(parts) => parts.iter().flat_map(|it| self.pay(state, it)).collect(),
            Condition::All(parts) => {
                let mut states = vec![state.clone()];
                for part in parts {
                    states = states.iter().flat_map(|it| self.pay(it, part)).collect();
                }
                states
            }
            _ if !self.holds(state, need) => Vec::new(),
            &Condition::Count(name, count) => vec![self.use_up(state.clone(), name, count)],
            Condition::Not(_) => vec![state.clone()],
        }
    }

    /// Only keys are used up.
    fn use_up(&self, mut state: State, name: KeyId, count: u64) -> State {
        if count > 0 && !self.level.lasting.contains(&name) {
            *state.paid.entry(name).or_default() += count;
        }
        state
    }

    fn enter(&self, mut state: State, at: Option<Pos>) -> State {
        (state.at, state.bits) =
            (at, state.bits | at.and_then(|at| self.pickups.get(&at)).unwrap_or(&0));
        let guarded = || self.level.items.iter().enumerate().filter(|(_, it)| it.need.is_some());
        for (bit, item) in guarded().flat_map(|_| guarded()) {
            state.bits |=
                u128::from(self.lies_at(item, at) && self.allows(&state, item.need)) << bit;
        }
        state
    }

    /// The door at `at` and its bit, if it is shut.
    fn shut_door(&self, state: &State, at: Option<Pos>) -> Option<(&Door, u128)> {
        let number = *self.doors.get(&at?)?;
        let (door, bit) = (&self.level.doors[number], 1 << (self.level.items.len() + number));
        let is_open = state.bits & bit != 0
            || door.switches.iter().any(|&it| self.amount(state, it) > 0)
            || door.is_live && self.allows(state, door.need);
        (!is_open).then_some((door, bit))
    }

    fn is_free(&self, state: &State, at: Option<Pos>) -> bool {
        self.shut_door(state, at).is_none()
            && !at.is_some_and(|at| state.crates.contains(&at) || state.pits.contains(&at))
    }

    /// Each cell next to `at`, the step there, and whether one-way cells allow it.
    fn steps(&self, at: Option<Pos>) -> Vec<(Option<Pos>, Offset, bool)> {
        let plan = &self.level.plan;
        let entrances =
            if self.level.start == Start::Outside { plan.entrances() } else { Vec::new() };
        let steps: Vec<_> = match at {
            None => entrances.iter().map(|&(to, step)| (Some(to), step)).collect(),
            Some(at) => {
                let out = entrances
                    .iter()
                    .filter(|it| it.0 == at)
                    .map(|&(_, (dx, dy))| (None, (-dx, -dy)));
                plan.steps_from(at).map(|(to, step)| (Some(to), step)).chain(out).collect()
            }
        };
        steps
            .into_iter()
            .map(|(to, step)| (to, step, may_step(self.arrow(at), self.arrow(to), step)))
            .collect()
    }

    /// The far ends of the working portals underfoot, and whether each is one-way.
    fn jumps(&self, state: &State, is_forced: bool) -> Vec<(Option<Pos>, bool)> {
        let mut jumps = Vec::new();
        for it in self
            .level
            .portals
            .iter()
            .filter(|it| it.is_forced == is_forced && self.allows(state, it.need))
        {
            let (from, to) = (it.from.pos(), it.to.pos());
            jumps.extend(
                (state.at == Some(from) && self.level.is_floor(to))
                    .then_some((Some(to), it.is_one_way)),
            );
            jumps.extend(
                (state.at == Some(to) && self.level.is_floor(from) && !it.is_one_way)
                    .then_some((Some(from), false)),
            );
        }
        jumps
    }

    /// The passage that going to `to` is, if it is one.
    fn passage(&self, from: Option<Pos>, to: Option<Pos>) -> Option<(Step, bool)> {
        let door =
            |at: Option<Pos>| self.doors.get(&at?).filter(|&&it| self.level.doors[it].is_live);
        (self.arrow(to).is_some() || door(to).is_some() && door(to) != door(from))
            .then_some((Step::new(to?, Action::Pass), true))
    }

    pub(super) fn moves(&self, state: &State) -> Vec<(State, Deeds)> {
        let mut moves = Vec::new();
        for (to, step, is_allowed) in self.steps(state.at) {
            moves.extend(self.openings(state, to));
            moves.extend(
                (is_allowed && self.shut_door(state, to).is_none())
                    .then(|| self.walk(state, to, step))
                    .flatten(),
            );
        }
        for (to, is_one_way) in self.jumps(state, false) {
            let deed = state
                .at
                .filter(|_| is_one_way)
                .map(|at| (Step::new(at, Action::Pass), true))
                .or(self.passage(state.at, to));
            moves.extend(self.is_free(state, to).then(|| {
                (
                    self.enter(state.clone(), to),
                    Deeds { cells: Vec::from_iter(to), ..Deeds::telling(deed) },
                )
            }));
        }
        let name =
            |item: &Item| if let ItemKind::Toggle(name) = item.kind { Some(name) } else { None };
        for toggle in
            self.level.items.iter().filter(|it| name(it).is_some() && self.lies_at(it, state.at))
        {
            let names: BTreeSet<KeyId> =
                self.level.items.iter().filter(|it| it.at == toggle.at).filter_map(name).collect();
            let after = State { toggled: &state.toggled ^ &names, ..state.clone() };
            moves.push((
                self.enter(after, state.at),
                Deeds::telling(Some((Step::new(toggle.at.pos(), Action::Flip), true))),
            ));
        }
        moves
    }

    fn openings(&self, state: &State, to: Option<Pos>) -> Vec<(State, Deeds)> {
        let Some((door, bit)) = self.shut_door(state, to).filter(|it| !it.0.is_live) else {
            return Vec::new();
        };
        let opened = State { bits: state.bits | bit, ..state.clone() };
        let afters = match (door.lock, door.need) {
            (Some(lock), _) if self.amount(state, lock.key) >= lock.count.into() => {
                let count = if lock.spends { lock.count.into() } else { 0 };
                vec![self.use_up(opened, lock.key, count)]
            }
            (_, Some(need)) if door.spends => {
                self.pay(&opened, &self.level.conditions[need as usize])
            }
            (_, need @ Some(_)) if self.allows(state, need) => vec![opened],
            _ => Vec::new(),
        };
        let counts = door.lock.is_some_and(|it| it.spends) || self.lists_every_opening;
        afters
            .into_iter()
            .map(|it| {
                (
                    self.enter(it, state.at),
                    Deeds::telling(Some((Step::new(door.at.pos(), Action::Open), counts))),
                )
            })
            .collect()
    }

    /// Whether this step would be taken if hazards were floor, and lands on one.
    fn is_deadly(&self, from: Pos, step: Offset) -> bool {
        let (plan, Some(hazards)) = (&self.level.plan, &self.level.hazards) else { return false };
        may_step(self.arrow(Some(from)), None, step)
            && plan
                .around(from)
                .any(|(to, way)| way == step && hazards.get(to) && !plan.is_fenced(from, to))
    }

    fn walk(&self, before: &State, mut to: Option<Pos>, step: Offset) -> Option<(State, Deeds)> {
        let (mut state, mut deeds) = (before.clone(), Deeds::default());
        let is_ice =
            |at: Option<Pos>| at.is_some_and(|at| self.level.surface_at(at) == Some(Surface::Ice));
        let ahead = |at| self.steps(at).into_iter().find(|it| it.1 == step && it.2).map(|it| it.0);
        let headed = |at, action| {
            (Step { direction: Some(Heading::of(step)), ..Step::new(at, action) }, true)
        };
        if let Some(cell) = to.filter(|it| state.crates.remove(it)) {
            let target = ahead(to).flatten().filter(|_| step.0 == 0 || step.1 == 0)?;
            if state.crates.contains(&target)
                || self.level.crate_stops.contains(&Cell::new(target))
                || self.shut_door(before, Some(target)).is_some()
            {
                return None;
            } else if !state.pits.remove(&target) {
                state.crates.insert(target);
            }
            deeds.told.push(headed(cell, Action::Push));
        } else if !self.is_free(before, to) {
            return None;
        } else if is_ice(to) {
            deeds.told.push(headed(before.at.or(to)?, Action::Slide));
        }
        loop {
            deeds.told.extend(self.passage(state.at, to));
            deeds.cells.extend(to);
            deeds.steps += usize::from(to.is_some());
            state = self.enter(state, to);
            if let Some((far, _)) =
                self.jumps(&state, true).into_iter().find(|it| self.is_free(&state, it.0))
            {
                deeds.told.push((Step::new(to?, Action::Pass), true));
                deeds.cells.extend(far);
                return Some((self.enter(state, far), deeds));
            }
            let is_exit = self.level.items.iter().any(|it| {
                it.kind == ItemKind::Exit && self.lies_at(it, to) && self.allows(&state, it.need)
            });
            if is_ice(to) && !is_exit && self.is_deadly(to?, step) {
                return None;
            }
            match ahead(to).filter(|&next| is_ice(to) && !is_exit && self.is_free(&state, next)) {
                Some(next) => to = next,
                None => return Some((state, deeds)),
            }
        }
    }
}

fn swapped(mut state: State, player: usize) -> State {
    if let (Some(mate), Some(at)) = (state.mates.get_mut(player), &mut state.at) {
        std::mem::swap(mate, at);
    }
    state
}

fn may_step(from: Option<Direction>, to: Option<Direction>, (dx, dy): Offset) -> bool {
    let goes = |way, sign: isize| match way {
        Direction::North => dy == -sign,
        Direction::East => dx == sign,
        Direction::South => dy == sign,
        Direction::West => dx == -sign,
    };
    from.is_none_or(|way| goes(way, 1)) && !to.is_some_and(|way| goes(way, -1))
}
