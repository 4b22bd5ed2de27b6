//! Searches an over-approximation of the reachable states for one that cannot be won.
//!
//! An *abstract state* stands for many plays. They agree in their node and control bits, and their
//! resources lie between two bounds. The lower bound is what lay on the way, and the upper bound is
//! all that could have been collected. A move is allowed if the upper bound allows it. The plays
//! that make it must have had the keys that it takes, which is noted as a [`Constraint`]. The
//! solver is then asked about the lower bound with those constraints. More resources are never
//! worse, so if it wins from there, each of the plays can still be won.
//!
//! Two things keep the states few. One is dropped if an earlier one *subsumes* it, by standing for
//! all its plays. And where many have the same node and control bits, they are *widened* into one.
//! Neither loses a play, so no real loss is missed, and none is met after more steps than it takes.
//! In an exact layout every key has control bits and nothing is widened, so each state is that of a
//! real play.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use hashbrown::HashMap;

use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Action, Mechanic, Move, State, StateView};
use crate::search::bits::{count_bits, difference, has_bit, intersect, is_subset, set_bit, unite};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::Numbering;

use super::bounds::{Bounds, MOST_BEFORE_WIDENING, MinimalSets, implies};
use super::component::Component;
use super::layout::Layout;
use super::solver::Solver;
use super::state::{Constraint, PackedState, Transition};

const MOST_REPEATS: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Asks the solver about every state.
    Complete,
    /// Looks only for deadlocks, which may lie behind states that are hard to decide. It makes each push
    /// just a few times, so that single crates get far. Finding nothing proves nothing.
    DeadlocksOnly,
}

/// The moves to an abstract state that cannot be won. A real play may or may not lose by them.
#[derive(Clone)]
pub(super) struct Counterexample {
    pub(super) transitions: Vec<Transition>,
    /// The lower bound on the resources at its end.
    pub(super) resources: Vec<u64>,
    /// No loss takes fewer irreversible steps.
    pub(super) steps: u32,
}

struct AbstractState {
    /// The number of its node and control bits.
    control: u32,
    bounds: Bounds,
    steps: u32,
    origin: Option<(u32, Transition)>,
    is_subsumed: bool,
}

struct LossSearch<'a> {
    layout: &'a Layout<'a>,
    component: Component<'a>,
    controls: Numbering,
    /// By node and control bits, the states that no other subsumes.
    antichains: Vec<Vec<u32>>,
    states: Vec<AbstractState>,
    /// In [`Mode::DeadlocksOnly`], how often each push has been made.
    pushes: Option<HashMap<Transition, u8>>,
    /// By steps, and then the fewest resources first.
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

pub(super) fn first_loss<'a>(
    layout: &'a Layout<'a>,
    solver: &mut Solver<'a>,
    mode: Mode,
    meter: &mut Meter<'_>,
) -> Result<Option<Counterexample>, Exhausted> {
    // Only what the solver has claimed outlives the search.
    let (room, mut of_solver) = (meter.bytes_left, 0);
    let mut is_lost = |player: PackedState<'a>, meter: &mut Meter<'_>| {
        if mode == Mode::DeadlocksOnly {
            return Ok(solver.is_deadlock(&player));
        }
        let before = meter.bytes_left;
        let can_win = solver.can_win(player, meter);
        of_solver += before.saturating_sub(meter.bytes_left);
        Ok(!can_win?)
    };
    let found = search(layout, mode, &mut is_lost, meter);
    meter.bytes_left = room.saturating_sub(of_solver);
    found
}

fn search<'a>(
    layout: &'a Layout<'a>,
    mode: Mode,
    is_lost: &mut impl FnMut(PackedState<'a>, &mut Meter<'_>) -> Result<bool, Exhausted>,
    meter: &mut Meter<'_>,
) -> Result<Option<Counterexample>, Exhausted> {
    let (antichains, states, queue) = Default::default();
    let mut search = LossSearch {
        layout,
        component: Component::new(layout),
        controls: Numbering::new(layout.control_end),
        antichains,
        states,
        queue,
        pushes: (mode == Mode::DeadlocksOnly).then(HashMap::new),
    };
    let start = PackedState::start(layout, &mut None);
    let (resources, none) = (start.resources().to_vec(), vec![0; start.resources().len()]);
    search.add(
        &start.words[..layout.control_end],
        Bounds {
            lower: resources.clone(),
            upper: resources,
            paid_for: none,
            constraints: Vec::new(),
        },
        0,
        None,
        meter,
    )?;
    let mut minimal =
        MinimalSets { at: vec![Vec::new(); layout.game.graph.nodes()], sets: Vec::new() };
    while let Some(Reverse((steps, _, number))) = search.queue.pop() {
        let state = &search.states[number as usize];
        let lower = search.player(state, &state.bounds.lower);
        if state.is_subsumed || lower.is_won() {
            continue;
        }
        if is_lost(lower.with_constraints(&state.bounds.constraints), meter)? {
            let origins = std::iter::successors(state.origin, |&(from, _)| {
                search.states[from as usize].origin
            });
            let mut transitions: Vec<Transition> =
                origins.map(|(_, transition)| transition).collect();
            transitions.reverse();
            return Ok(Some(Counterexample {
                transitions,
                resources: state.bounds.lower.clone(),
                steps,
            }));
        }
        search.expand(number, &mut minimal, meter)?;
    }
    Ok(None)
}

impl<'a> LossSearch<'a> {
    fn player(&self, state: &AbstractState, resources: &[u64]) -> PackedState<'a> {
        PackedState::of(self.layout, &[self.controls.state(state.control), resources].concat())
    }

    /// Adds the states that one move leads to, after any walk.
    fn expand(
        &mut self,
        number: u32,
        minimal: &mut MinimalSets,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (layout, game) = (self.layout, self.layout.game);
        let state = &self.states[number as usize];
        let (mut upper, lower) =
            (self.player(state, &state.bounds.upper), self.player(state, &state.bounds.lower));
        minimal.sets = vec![state.bounds.lower.clone()];
        self.component.walk(&mut upper, &[], &mut None, meter)?;
        let (home, mut met) = (upper.node(), vec![upper.node()]);
        let mut queue = VecDeque::new();
        if let Some(set) = minimal.arrive(home, 0, true) {
            queue.push_back((home, set));
        }
        let (mut transitions, bit_of) = (Vec::new(), |bit| layout.resource_bit(bit));
        while let Some((node, set)) = queue.pop_front() {
            meter
                .tick(16 * minimal.at[node as usize].len() * layout.words + layout.effort(node))?;
            if !minimal.at[node as usize].contains(&set) {
                continue;
            }
            let with_set = |action| (Transition { node, action }, set);
            transitions.extend(game.flips(node).map(with_set));
            for (&way @ (next, _), link) in game.graph.links.of(node).iter().zip(0..) {
                meter.poll()?;
                meter.expect_room(minimal.sets.len() * (12 + 4 * layout.words))?;
                let is_shut = |door: u32| {
                    layout.is_harmless(door)
                        && !has_bit(&minimal.sets[set], bit_of(layout.door_bits[door as usize]))
                        && game.access(door, &lower, node) != Access::Open
                };
                if !layout.is_two_way(node, way)
                    || !self.component.contains(next)
                    || game.graph.door(next).is_some_and(is_shut)
                {
                    if let Some(first) = game.legal_move(&upper, node, link) {
                        transitions.extend(game.variants(&upper, first).map(with_set));
                    }
                    continue;
                }
                let mut after = set;
                for bit in game
                    .pickups_in(next)
                    .filter(|&it| lower.lacks(it))
                    .map(|it| bit_of(layout.pickup_bits[it as usize]))
                {
                    if after == set && !has_bit(&minimal.sets[set], bit) {
                        after = minimal.sets.len();
                        minimal.sets.push(minimal.sets[set].clone());
                    }
                    set_bit(&mut minimal.sets[after], bit);
                }
                if after != set
                    && game.pickups_in(next).any(|it| game.is_prize(it))
                    && self.player(state, &minimal.sets[after]).is_won()
                {
                    continue;
                }
                met.push(next);
                match minimal.arrive(next, after, layout.is_exact) {
                    Some(same) if same == set => queue.push_front((next, same)),
                    Some(other) => queue.push_back((next, other)),
                    None => {}
                }
            }
        }
        transitions.retain(|(transition, set)| minimal.at[transition.node as usize].contains(set));
        for node in met {
            minimal.at[node as usize].clear();
        }
        for (transition, set) in transitions {
            self.make(number, &upper, transition, &minimal.sets[set], meter)?;
        }
        Ok(())
    }

    /// Adds the state after one move. `before` has the upper bound, and `lower` is the lower.
    fn make(
        &mut self,
        from: u32,
        before: &PackedState<'a>,
        transition @ Transition { node, action }: Transition,
        lower: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (layout, game, state) = (self.layout, self.layout.game, &self.states[from as usize]);
        let Bounds { paid_for, constraints, .. } = &state.bounds;
        let mut bounds = Bounds {
            lower: lower.to_vec(),
            upper: before.resources().to_vec(),
            paid_for: paid_for.clone(),
            constraints: constraints.clone(),
        };
        let (mut upper, mut log, mut steps) = (before.clone(), Vec::new(), state.steps);
        let stepped_on = upper.make_watched(transition, &mut Some(&mut log));
        steps +=
            log.iter().filter(|step| !matches!(step.action, Action::Open | Action::Take)).count()
                as u32;
        if let Some(pushes) = &mut self.pushes
            && log.iter().any(|it| it.action == Action::Push)
        {
            let times = pushes.entry(transition).or_default();
            *times = times.saturating_add(1);
            if *times > MOST_REPEATS {
                return Ok(());
            }
        }
        let mut needs: Vec<(KeyId, u64)> = Vec::new();
        match action {
            Move::Open(door, payment) => {
                steps += u32::from(game.is_always_listed(door));
                needs.extend(game.prices(door, payment).map(|price| (price.key, price.needed)));
            }
            Move::Go(link) => {
                let (next, kind) = game.graph.links.of(node)[link as usize];
                if let Some(portal) = kind.needed_portal()
                    && let Some(need) = game.level.portals[portal as usize].need
                {
                    needs.extend(game.level.condition(need).essentials());
                }
                let door = game.graph.door(next).map(|it| (it, &game.level.doors[it as usize]));
                if let Some((_, door)) = door
                    && game.terrain.has(next, Mechanic::ControlledDoors)
                    && let Some(need) = door.need
                {
                    needs.extend(game.level.condition(need).essentials());
                }
                if let Some((number, door)) = door
                    && layout.is_harmless(number)
                    && !door.is_controlled
                {
                    let bit = layout.resource_bit(layout.door_bits[number as usize]);
                    if doors::spends(door) && !has_bit(&bounds.paid_for, bit) {
                        set_bit(&mut bounds.paid_for, bit);
                        steps += 1;
                    }
                    if door.switches.is_empty() {
                        needs.extend(game.prices(number, 0).map(|price| (price.key, price.needed)));
                    }
                    set_bit(&mut bounds.lower, bit);
                }
                for pickup in stepped_on {
                    let bit = layout.pickup_bits[pickup as usize];
                    // A play with fewer keys may step on such an item and not get it.
                    let has_need =
                        game.level.items.get(pickup as usize).is_some_and(|it| it.need.is_some());
                    if !upper.lacks(pickup) && !has_need && layout.is_resource(bit) {
                        set_bit(&mut bounds.lower, layout.resource_bit(bit));
                    }
                }
            }
            Move::Flip(_) => {}
        }
        for (key, needed) in needs {
            if !game.is_control(key) {
                self.constrain(&mut bounds, key, before.paid(key) + needed);
            }
        }
        if !matches!(action, Move::Go(_)) {
            // The player can walk back, so the order in which they do these leaves no trace.
            upper.stand_in(before.node());
        }
        if layout.is_exact {
            unite(&mut bounds.lower, &difference(upper.resources(), before.resources()));
        }
        bounds.upper = upper.resources().to_vec();
        meter.tick(64 * layout.words)?;
        self.add(&upper.words[..layout.control_end], bounds, steps, Some((from, transition)), meter)
    }

    fn amount(&self, key: KeyId, resources: &[u64]) -> u64 {
        self.layout.game.level.held[key as usize]
            + self
                .layout
                .keys_in(resources)
                .filter(|it| it.key == key)
                .map(|it| it.amount)
                .sum::<u64>()
    }

    /// Notes that the plays have had this many of a key.
    fn constrain(&self, bounds: &mut Bounds, key: KeyId, least: u64) {
        let mut among = vec![0; bounds.upper.len()];
        for pickup in self.layout.keys_in(&bounds.upper) {
            if pickup.key == key {
                set_bit(&mut among, pickup.bit);
            }
        }
        if self.amount(key, &among) <= least {
            unite(&mut bounds.lower, &among);
        } else if self.amount(key, &bounds.lower) < least {
            // Keys of one component can stand in for each other, so there only the last count matters.
            let is_at_hand = |bit: usize| {
                has_bit(&bounds.lower, bit)
                    || self.layout.node_of(bit).is_some_and(|node| self.component.contains(node))
            };
            let is_superseded = |it: &Rc<Constraint>| {
                it.key == key
                    && it.least <= least
                    && (it.among == among
                        || self.layout.keys_in(&it.among).all(|it| is_at_hand(it.bit)))
            };
            let constraint = Rc::new(Constraint { key, least, among: among.clone() });
            let mut constraints: Vec<_> =
                bounds.constraints.iter().filter(|it| !is_superseded(it)).cloned().collect();
            if !constraints.iter().any(|it| implies(it, &constraint)) {
                constraints.push(constraint);
            }
            bounds.constraints = constraints;
        }
    }

    /// Whether every play that `narrow` stands for, `wide` does too, and in no more steps.
    fn subsumes(
        &self,
        (wide, wide_steps): (&Bounds, u32),
        (narrow, steps): (&Bounds, u32),
    ) -> bool {
        let unpaid = || {
            narrow
                .paid_for
                .iter()
                .zip(&wide.paid_for)
                .map(|(a, b)| (a & !b).count_ones())
                .sum::<u32>()
        };
        let is_known = |constraint: &Rc<Constraint>| {
            narrow.constraints.iter().any(|it| implies(it, constraint)) || {
                let mut taken = constraint.among.clone();
                intersect(&mut taken, &narrow.lower);
                self.amount(constraint.key, &taken) >= constraint.least
            }
        };
        is_subset(&wide.lower, &narrow.lower)
            && is_subset(&narrow.upper, &wide.upper)
            && wide_steps + unpaid() <= steps
            && wide.constraints.iter().all(is_known)
    }

    fn add(
        &mut self,
        control: &[u64],
        mut bounds: Bounds,
        steps: u32,
        origin: Option<(u32, Transition)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let control = self.controls.number(control, meter)?;
        self.antichains.resize(self.antichains.len().max(control as usize + 1), Vec::new());
        let mut antichain = std::mem::take(&mut self.antichains[control as usize]);
        meter.tick(8 * antichain.len() * self.layout.words)?;
        let is_subsumed = antichain.iter().any(|&other| {
            let other = &self.states[other as usize];
            self.subsumes((&other.bounds, other.steps), (&bounds, steps))
        });
        if !is_subsumed {
            antichain.retain(|&other| {
                let known = &self.states[other as usize];
                let is_subsumed = self.subsumes((&bounds, steps), (&known.bounds, known.steps));
                self.states[other as usize].is_subsumed = is_subsumed;
                !is_subsumed
            });
            if antichain.len() >= MOST_BEFORE_WIDENING && !self.layout.is_exact {
                for other in antichain.drain(..) {
                    bounds.widen(&self.states[other as usize].bounds);
                }
            }
            let (number, size) = (self.states.len() as u32, count_bits(&bounds.lower));
            meter.claim(
                size_of::<AbstractState>()
                    + 64
                    + 16 * bounds.lower.len()
                    + 8 * bounds.constraints.len(),
            )?;
            self.states.push(AbstractState { control, bounds, steps, origin, is_subsumed: false });
            self.queue.push(Reverse((steps, size, number)));
            antichain.push(number);
        }
        self.antichains[control as usize] = antichain;
        Ok(())
    }
}
