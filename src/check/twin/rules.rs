//! The rules of play once more, cell by cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::check::{Action, Goal, Heading, Step};
use crate::grid::{Moves, Pos};
use crate::level::{
    Cell, Condition, Direction, Door, Item, ItemKind, KeyId, Level, Start, Surface,
};

type Offset = (isize, isize);

/// Where a player is who goes round for ever. No map has a cell there, or next to it.
const NOWHERE: Pos = Pos::new(1 << 20, 1 << 20);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// `None` is outside.
    at: Option<Pos>,
    /// The rest of a team.
    mates: Vec<Pos>,
    /// For items, then doors, then regions of floor.
    bits: u128,
    paid: BTreeMap<KeyId, u64>,
    toggled: BTreeSet<KeyId>,
    crates: BTreeSet<Pos>,
    pits: BTreeSet<Pos>,
}

/// What a move does.
#[derive(Debug, Default)]
pub(super) struct Effects {
    /// All but the walking, and whether a losing order lists it.
    pub(super) told: Vec<(Step, bool)>,
    /// The cells that it goes to, and how many of them by a step.
    pub(super) cells: Vec<Pos>,
    pub(super) steps: usize,
    pub(super) cost: f64,
    /// Whether the last is the far end of a forced portal.
    pub(super) ends_in_jump: bool,
}

impl Effects {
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
                && rules.one_way(Some(*at)).is_none()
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
    pub(super) fn moves_of(&self, state: &State, player: usize) -> Vec<(State, Effects)> {
        let moves = self.moves(&swapped(state.clone(), player)).into_iter();
        moves.map(|(next, effects)| (self.settle(swapped(next, player)), effects)).collect()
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

    fn one_way(&self, at: Option<Pos>) -> Option<Direction> {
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
            || door.is_controlled && self.allows(state, door.need);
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
            .map(|(to, step)| (to, step, may_step(self.one_way(at), self.one_way(to), step)))
            .collect()
    }

    /// The diagonal steps of octile moves, but for what is at their ends.
    fn octile_steps(&self, state: &State) -> impl Iterator<Item = (Pos, Offset)> {
        let level = self.level;
        let is_plain = move |at: Pos| {
            let is_here = |cell: &Cell| cell.pos() == at;
            let is_forced = level
                .portals
                .iter()
                .any(|it| it.is_forced && (is_here(&it.from) || is_here(&it.to) && !it.is_one_way));
            self.one_way(Some(at)).is_none() && self.surface(Some(at)).is_none() && !is_forced
        };
        let has_pickup = move |at: Pos| {
            let mut here =
                level.items.iter().filter(|it| self.lies_at(it, Some(at)) && !level.is_target(it));
            here.any(|it| !matches!(it.kind, ItemKind::Plate(_) | ItemKind::Toggle(_)))
        };
        let was_blocked = move |at: Pos| {
            self.doors.contains_key(&at)
                || level.crates.iter().chain(&level.pits).any(|it| it.pos() == at)
        };
        let round = move |first: Offset, second: Offset| {
            let corner = self.ahead(state.at, first)??;
            let to = self.ahead(Some(corner), second)??;
            let there = State { at: Some(corner), ..state.clone() };
            let shuts =
                self.shut_door(&there, Some(to)).is_some_and(|(door, _)| door.is_controlled);
            ([state.at?, corner, to].into_iter().all(is_plain)
                && self.is_free(state, Some(corner))
                && !shuts)
                .then_some(to)
        };
        Moves::Eight.steps()[4..].iter().filter(move |_| level.is_octile).filter_map(
            move |&(dx, dy)| {
                round((dx, 0), (0, dy))?;
                let corners = [self.ahead(state.at, (dx, 0))??, self.ahead(state.at, (0, dy))??];
                if corners.into_iter().all(has_pickup) && corners.into_iter().any(was_blocked) {
                    return None;
                }
                Some((round((0, dy), (dx, 0))?, (dx, dy)))
            },
        )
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
        let door = |at: Option<Pos>| {
            self.doors.get(&at?).filter(|&&it| self.level.doors[it].is_controlled)
        };
        (self.one_way(to).is_some() || door(to).is_some() && door(to) != door(from))
            .then_some((Step::new(to?, Action::Pass), true))
    }

    pub(super) fn moves(&self, state: &State) -> Vec<(State, Effects)> {
        let mut moves = Vec::new();
        let diagonals = self.octile_steps(state).map(|(to, step)| (Some(to), step, true));
        for (to, step, is_allowed) in self.steps(state.at).into_iter().chain(diagonals) {
            moves.extend(self.openings(state, to));
            moves.extend(
                (is_allowed && self.shut_door(state, to).is_none())
                    .then(|| self.walk(state, to, step))
                    .flatten(),
            );
        }
        for (to, is_one_way) in self.jumps(state, false) {
            let told = match state.at {
                Some(at) if is_one_way || self.belt(to).is_some() => {
                    Some((Step::new(at, Action::Pass), true))
                }
                _ => self.passage(state.at, to),
            };
            if self.is_free(state, to) {
                let effects = Effects { cells: Vec::from_iter(to), ..Effects::telling(told) };
                moves.extend(self.drift(self.enter(state.clone(), to), None, effects));
            }
        }
        // A belt that is not blocked leaves no choice of where to go.
        if let Some(step) = self.belt(state.at)
            && let Some(to) = self.ahead(state.at, step)
            && self.is_free(state, to)
            && let Some(ride) = self.walk(state, to, step)
        {
            moves = vec![ride];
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
                Effects::telling(Some((Step::new(toggle.at.pos(), Action::Flip), true))),
            ));
        }
        moves
    }

    fn openings(&self, state: &State, to: Option<Pos>) -> Vec<(State, Effects)> {
        let Some((door, bit)) = self.shut_door(state, to).filter(|it| !it.0.is_controlled) else {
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
                    Effects::telling(Some((Step::new(door.at.pos(), Action::Open), counts))),
                )
            })
            .collect()
    }

    /// Whether this step would be taken if hazards were floor, and lands on one.
    fn is_deadly(&self, from: Pos, step: Offset) -> bool {
        let (plan, Some(hazards)) = (&self.level.plan, &self.level.hazards) else { return false };
        may_step(self.one_way(Some(from)), None, step)
            && plan
                .around(from)
                .any(|(to, way)| way == step && hazards.get(to) && !plan.is_fenced(from, to))
    }

    fn walk(&self, before: &State, to: Option<Pos>, step: Offset) -> Option<(State, Effects)> {
        let (mut state, mut effects) = (before.clone(), Effects::default());
        let headed = |at, action| {
            (Step { direction: Some(Heading::of(step)), ..Step::new(at, action) }, true)
        };
        if let Some(cell) = to.filter(|it| state.crates.remove(it)) {
            let target = self.ahead(to, step).flatten()?;
            if !Moves::Four.steps().contains(&step)
                || self.belt(Some(target)).is_some()
                || state.crates.contains(&target)
                || self.level.crate_stops.contains(&Cell::new(target))
                || self.shut_door(before, Some(target)).is_some()
            {
                return None;
            } else if !state.pits.remove(&target) {
                state.crates.insert(target);
            }
            effects.told.push(headed(cell, Action::Push));
        } else if !self.is_free(before, to) {
            return None;
        } else if self.belt(to).is_some() {
            effects.told.push(headed(before.at.or(to)?, Action::Ride));
        } else if self.is_ice(to) {
            effects.told.push(headed(before.at.or(to)?, Action::Slide));
        }
        let (state, momentum) = self.arrive(state, to, step, &mut effects);
        self.drift(state, momentum, effects)
    }

    /// One step, and any jump that it sets off. That takes the momentum away.
    fn arrive(
        &self,
        state: State,
        to: Option<Pos>,
        step: Offset,
        effects: &mut Effects,
    ) -> (State, Option<Offset>) {
        effects.told.extend(self.passage(state.at, to));
        effects.cells.extend(to);
        effects.steps += usize::from(to.is_some());
        let length =
            if self.level.is_octile && step.0 != 0 && step.1 != 0 { 2_f64.sqrt() } else { 1.0 };
        effects.cost += to.map_or(0.0, |to| length * self.level.cost_at(to));
        let state = self.enter(state, to);
        let far = self.forced_jump(&state);
        effects.ends_in_jump = far.is_some();
        match (to, far) {
            (Some(portal), Some(far)) => {
                effects.told.push((Step::new(portal, Action::Pass), true));
                effects.cells.push(far);
                (self.enter(state, Some(far)), None)
            }
            _ => (state, Some(step)),
        }
    }

    fn forced_jump(&self, state: &State) -> Option<Pos> {
        self.jumps(state, true).into_iter().find(|&(far, _)| self.is_free(state, far))?.0
    }

    /// Lets ice and belts have their way. `None` if that ends in a hazard.
    fn drift(
        &self,
        mut state: State,
        mut momentum: Option<Offset>,
        mut effects: Effects,
    ) -> Option<(State, Effects)> {
        // The steps taken, and the state on every cell that they came to.
        let (mut steps, mut history) = (Vec::new(), Vec::<State>::new());
        loop {
            let (at, is_ice) = (state.at, self.is_ice(state.at));
            let is_at_exit = self.level.items.iter().any(|it| {
                it.kind == ItemKind::Exit && self.lies_at(it, at) && self.allows(&state, it.need)
            });
            let is_over = is_ice && is_at_exit || self.goal == Goal::Exit && self.is_won(&state);
            let step = match if is_ice { momentum } else { self.belt(at) } {
                Some(step) if !is_over => step,
                _ => return Some((state, effects)),
            };
            if self.is_deadly(at?, step) {
                return None;
            }
            let Some(to) = self.ahead(at, step).filter(|&to| self.is_free(&state, to)) else {
                return Some((state, effects));
            };
            if steps.contains(&(at, step)) {
                let is_as_before = |then: &State| {
                    self.what_works(then)
                        == self.what_works(&State { at: then.at, ..state.clone() })
                };
                if history.iter().all(is_as_before) {
                    return Some((State { at: Some(NOWHERE), ..state }, effects));
                }
                steps.clear();
                history.clear();
            }
            steps.push((at, step));
            history.extend([state.clone(), self.enter(state.clone(), to)]);
            (state, momentum) = self.arrive(state, to, step, &mut effects);
        }
    }

    /// Of the items and the forced portal underfoot.
    fn what_works(&self, state: &State) -> (Vec<bool>, Option<Pos>) {
        let items = self.level.items.iter().filter(|it| self.lies_at(it, state.at));
        (items.map(|it| self.allows(state, it.need)).collect(), self.forced_jump(state))
    }

    fn surface(&self, at: Option<Pos>) -> Option<Surface> {
        self.level.surfaces.iter().find(|(cell, _)| Some(cell.pos()) == at).map(|&(_, it)| it)
    }

    fn is_ice(&self, at: Option<Pos>) -> bool {
        self.surface(at) == Some(Surface::Ice)
    }

    fn belt(&self, at: Option<Pos>) -> Option<Offset> {
        if let Surface::Belt(way) = self.surface(at)? { Some(way.step()) } else { None }
    }

    /// Where this step leads, if walls and one-way cells allow it.
    fn ahead(&self, at: Option<Pos>, step: Offset) -> Option<Option<Pos>> {
        let mut steps = self.steps(at).into_iter();
        steps.find(|&(_, way, is_allowed)| way == step && is_allowed).map(|(to, ..)| to)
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
