//! Decides whether one state can be won, by greedy best-first search.
//!
//! Each state is first put in its [normal form](Component::normalise), so the search branches only
//! on moves that may not be undone. It gives up only when every branch has been tried, so the order
//! of the branches cannot make the answer wrong. It takes the one with the most progress first, and
//! among pushes it prefers those that have not been tried since the last progress. What is found
//! out is kept for the next question.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use crate::check::search::outcome::Extent;
use crate::play::Mechanic;
use crate::play::{Link, Move, Node, Pickup, State, StateView};
use crate::search::bits::{count_bits, is_subset, unite};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::Numbering;

use super::component::Component;
use super::crate_groups::CrateGroups;
use super::deadlocks;
use super::layout::Layout;
use super::state::{Constraint, PackedState, Transition};

/// For the projection on one group of crates, before the search goes on without its answer.
const STEPS_FOR_A_PROJECTION: u64 = 1 << 26;
/// What a projection takes for each node.
const NODE_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    /// By this move, unless it is won already.
    Winnable(Option<Transition>),
    Lost,
    /// Unknown, and last met in the search of this number.
    Met(u32),
}

pub(super) struct Solver<'a> {
    layout: &'a Layout<'a>,
    groups: &'a CrateGroups,
    pub(super) component: Component<'a>,
    /// The node from which the level starts afresh, once it is known that it can be won from there.
    restart: Option<Node>,
    states: Numbering,
    statuses: Vec<Status>,
    searches: u32,
    /// The number of a set of constraints is part of a state.
    constraints: HashMap<Vec<Rc<Constraint>>, u64>,
    /// A solver for the projection on each group of crates. `None` once it has proved too hard.
    projections: Vec<Option<Solver<'a>>>,
    /// The nodes that it has been to, and the words of all its states together.
    reached: Vec<bool>,
    union: Vec<u64>,
    /// By node, a winnable state that has the node in its component without taking a key. Any state that
    /// dominates it is winnable too.
    known_wins: Vec<Option<Rc<[u64]>>>,
}

/// A move that is yet to be tried, with the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// Whether it is a push that has been queued before with the same progress.
    is_stale: bool,
    progress: Reverse<u32>,
    distance: u32,
    /// Ties among pushes go to the oldest, and among other moves to the newest.
    turn: i64,
    from: u32,
    transition: Transition,
}

#[derive(Default)]
struct Queue {
    branches: BinaryHeap<Reverse<Branch>>,
    /// The pushes so far: a hash of the state without its crates, the crates on plates, and the two
    /// cells.
    pushes: HashSet<(u64, u32, Node, Node)>,
    hasher: DefaultHashBuilder,
    turn: i64,
}

impl<'a> Solver<'a> {
    pub(super) fn new(
        layout: &'a Layout<'a>,
        groups: &'a CrateGroups,
        meter: &mut Meter<'_>,
    ) -> Self {
        let mut solver = Self::alone(layout, groups);
        // Each projection also takes a turn at each state, so very many do not pay.
        let nodes = groups.independent as usize * layout.game.graph.nodes();
        if nodes < 1 << 22 && NODE_BYTES * nodes < meter.bytes_left / 2 {
            meter.bytes_left -= NODE_BYTES * nodes;
            solver
                .projections
                .resize_with(groups.independent as usize, || Some(Self::alone(layout, groups)));
        }
        solver
    }

    /// For a game that can be won from its start, so that a death that leads there loses nothing.
    pub(super) fn with_restarts(
        layout: &'a Layout<'a>,
        groups: &'a CrateGroups,
        meter: &mut Meter<'_>,
    ) -> Self {
        Self { restart: layout.game.graph.restart, ..Self::new(layout, groups, meter) }
    }

    fn alone(layout: &'a Layout<'a>, groups: &'a CrateGroups) -> Self {
        let (statuses, constraints, projections, known_wins) = Default::default();
        let (reached, union) = (vec![false; layout.game.graph.nodes()], vec![0; layout.words]);
        Self {
            layout,
            groups,
            component: Component::new(layout),
            restart: None,
            states: Numbering::new(layout.words),
            statuses,
            searches: 0,
            constraints,
            projections,
            reached,
            union,
            known_wins,
        }
    }

    /// After a first question that was answered with no: all that any play comes to, and perhaps more.
    pub(super) fn extent(&self) -> Extent {
        let union = PackedState::of(self.layout, &self.union);
        Extent {
            pickups: (0..self.layout.game.pickups as Pickup).map(|it| !union.lacks(it)).collect(),
            nodes: self.reached.clone(),
        }
    }

    /// Whether the state is lost for a reason that takes no search.
    pub(super) fn is_deadlock(&self, player: &PackedState<'_>) -> bool {
        deadlocks::find(self.groups, player).is_some()
    }

    pub(super) fn can_win(
        &mut self,
        mut player: PackedState<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        let control_end = self.layout.control_end;
        let agrees = |known: &[u64], words: &[u64]| known[1..control_end] == words[1..control_end];
        if let Some(Some(known)) = self.known_wins.get(player.node() as usize)
            && agrees(known, &player.words)
            && is_subset(&known[control_end..], player.resources())
        {
            return Ok(true);
        }
        let (before, gains) = (Rc::<[u64]>::from(&player.words[..]), player.gains);
        let was_unconstrained = player.useful_constraints().is_empty();
        self.component.normalise(&mut player, &[], meter)?;
        let constraints = player.useful_constraints();
        let is_unconstrained = constraints.is_empty();
        let number = self.constraints.len() as u64 + 1;
        let constraints_id = if is_unconstrained {
            0
        } else {
            *self.constraints.entry(constraints).or_insert(number) << 32
        };
        let first = self.number(&player, constraints_id, meter)?;
        // With crates, the same control bits rarely come round again.
        let is_worth_keeping = was_unconstrained && self.layout.crates.is_empty();
        let mut component = None;
        if is_worth_keeping && player.gains == gains {
            component = Some(self.component.nodes.clone());
        }
        let can_win = match self.statuses[first as usize] {
            Status::Lost => false,
            Status::Winnable(_) => true,
            Status::Met(_) => match self.without_search(&player, is_unconstrained, meter)? {
                Some(can_win) => can_win,
                None => self.search(player, constraints_id, meter)?,
            },
        };
        if !can_win {
            self.statuses[first as usize] = Status::Lost;
        } else if is_worth_keeping {
            if component.is_none() {
                self.component.explore(&PackedState::of(self.layout, &before), &[], None, meter)?;
            }
            self.known_wins.resize(self.reached.len(), None);
            for &node in component.as_ref().unwrap_or(&self.component.nodes) {
                let known = &mut self.known_wins[node as usize];
                if known.as_ref().is_none_or(|it| {
                    !agrees(it, &before)
                        || count_bits(&before[control_end..]) < count_bits(&it[control_end..])
                }) {
                    *known = Some(before.clone());
                }
            }
        }
        Ok(can_win)
    }

    /// The next move of a win from a state that has been found winnable, and is left in normal form.
    pub(super) fn next_move(
        &mut self,
        player: &mut PackedState<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Transition>, Exhausted> {
        self.component.normalise(player, &[], meter)?;
        let number = self.number(player, 0, meter)? as usize;
        // A real play may find a switch before the door that the search had unlocked, and so be new.
        if matches!(self.statuses[number], Status::Met(_)) {
            self.search(player.clone(), 0, meter)?;
        }
        Ok(if let Status::Winnable(transition) = self.statuses[number] { transition } else { None })
    }

    /// For a state that has just been normalised.
    fn number(
        &mut self,
        player: &PackedState<'_>,
        constraints_id: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Exhausted> {
        let mut words = player.words.clone();
        words[0] |= constraints_id;
        let number = self.states.number(&words, meter)?;
        if number as usize == self.statuses.len() {
            meter.claim(size_of::<Status>())?;
            self.statuses.push(if player.is_won() || Some(player.node()) == self.restart {
                Status::Winnable(None)
            } else {
                Status::Met(0)
            });
        }
        Ok(number)
    }

    /// Tries the test for a deadlock, and the projections.
    fn without_search(
        &mut self,
        player: &PackedState<'a>,
        is_unconstrained: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<bool>, Exhausted> {
        if !self.layout.crates.is_empty()
            && let Some(reached) = deadlocks::find(self.groups, player)
        {
            let mut relaxed = player.clone();
            for node in (0..reached.len() as Node).filter(|&it| reached[it as usize]) {
                for pickup in self.layout.game.pickups_in(node) {
                    relaxed.take(pickup);
                }
            }
            (self.reached, self.union) = (reached, relaxed.words);
            return Ok(Some(false));
        }
        for group in 0..self.projections.len() {
            if self.ask(group, player, meter) == Some(false)
                && let Some(projection) = &self.projections[group]
            {
                (self.reached, self.union) = (projection.reached.clone(), projection.union.clone());
                return Ok(Some(false));
            }
        }
        if is_unconstrained
            && !self.projections.is_empty()
            && self.follow_projections(player.clone(), meter)?
        {
            return Ok(Some(true));
        }
        Ok(None)
    }

    fn ask(
        &mut self,
        group: usize,
        player: &PackedState<'a>,
        meter: &mut Meter<'_>,
    ) -> Option<bool> {
        let (projection, projected) =
            (self.projections[group].as_mut()?, player.projected(self.groups, group as u32));
        let answer = meter
            .with_step_limit(STEPS_FOR_A_PROJECTION, |meter| projection.can_win(projected, meter))
            .ok();
        if answer.is_none() && meter.has_steps_left() {
            self.projections[group] = None;
        }
        answer
    }

    /// Makes the moves that solve each projection, as they become possible. Only a win counts.
    fn follow_projections(
        &mut self,
        mut player: PackedState<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        let (mut path, mut seen, mut last) = (Vec::new(), HashSet::new(), 0);
        loop {
            self.component.normalise(&mut player, &[], meter)?;
            let number = self.number(&player, 0, meter)?;
            match self.statuses[number as usize] {
                Status::Winnable(_) => break,
                Status::Met(_) if seen.insert(number) => {}
                _ => return Ok(false),
            }
            let mut chosen = None;
            for group in (last..self.projections.len()).chain(0..last) {
                if self.ask(group, &player, meter) != Some(true) {
                    return Ok(false);
                }
                let (projection, projected) = (
                    &mut self.projections[group],
                    &mut player.projected(self.groups, group as u32),
                );
                let Some(projection) = projection else { continue };
                let Some(transition) = projection.next_move(projected, meter)? else { continue };
                if !self.component.outgoing.contains(&transition) {
                    continue;
                }
                chosen.get_or_insert(transition);
                // Other moves may leave a group behind, so they wait.
                if self.push(projected, transition).is_some() {
                    (chosen, last) = (Some(transition), group);
                    break;
                }
            }
            let Some(transition) = chosen else { return Ok(false) };
            path.push((number, transition));
            player.make(transition, &mut None);
        }
        for (number, transition) in path {
            self.statuses[number as usize] = Status::Winnable(Some(transition));
        }
        Ok(true)
    }

    /// The cells that a crate goes from and to, if the move is a push.
    fn push(
        &self,
        player: &PackedState<'_>,
        Transition { node, action }: Transition,
    ) -> Option<(Node, Node)> {
        let (graph, Move::Go(link)) = (&self.layout.game.graph, action) else { return None };
        match graph.links.of(node)[link as usize] {
            (cell, Link::Step(way)) if player.has_crate(cell) => {
                let (target, _) = graph.beside(cell, way)?;
                Some((cell, target))
            }
            _ => None,
        }
    }

    fn search(
        &mut self,
        player: PackedState<'a>,
        constraints_id: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        let mut claimed = 0;
        let can_win = self.search_with_queue(player, constraints_id, &mut claimed, meter);
        meter.release(claimed);
        can_win
    }

    /// The states stay with the solver. What is `claimed` for the queue is gone when this ends.
    fn search_with_queue(
        &mut self,
        mut player: PackedState<'a>,
        constraints_id: u64,
        claimed: &mut usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        self.searches += 1;
        let mut queue = Queue::default();
        let (mut origins, mut origin) = (HashMap::<u32, Option<(u32, Transition)>>::new(), None);
        let mut may_be_deadlock = false;
        let can_win = loop {
            self.component.normalise(&mut player, &[], meter)?;
            let number = self.number(&player, constraints_id, meter)?;
            match self.statuses[number as usize] {
                Status::Winnable(_) => break true,
                Status::Met(search) if search != self.searches => {
                    self.statuses[number as usize] = Status::Met(self.searches);
                    origins.insert(number, origin);
                    for &node in &self.component.nodes {
                        self.reached[node as usize] = true;
                    }
                    unite(&mut self.union, &player.words);
                    if !(may_be_deadlock && self.is_deadlock(&player)) {
                        self.add_branches(&player, number, &mut queue);
                    }
                }
                _ => {}
            }
            let bytes = queue.branches.capacity() * size_of::<Branch>() / 2
                + 32 * origins.len()
                + 24 * queue.pushes.len();
            meter.claim(bytes.saturating_sub(*claimed))?;
            *claimed = bytes.max(*claimed);
            let Some(Reverse(Branch { from, transition, .. })) = queue.branches.pop() else {
                break false;
            };
            player.load(self.states.state(from));
            let pushed = self.push(&player, transition);
            player.make(transition, &mut None);
            may_be_deadlock = pushed.is_some_and(|(_, to)| {
                player.has_crate(to) && deadlocks::is_likely(self.groups, &player, to)
            });
            origin = Some((from, transition));
        };
        if can_win {
            while let Some((from, transition)) = origin {
                self.statuses[from as usize] = Status::Winnable(Some(transition));
                origin = origins[&from];
            }
        } else {
            for &number in origins.keys() {
                self.statuses[number as usize] = Status::Lost;
            }
        }
        Ok(can_win)
    }

    /// Queues the outgoing moves of the state of this number, which has just been normalised.
    fn add_branches(&self, player: &PackedState<'_>, number: u32, queue: &mut Queue) {
        let is_on_plate = |node| u32::from(self.layout.game.terrain.has(node, Mechanic::Plates));
        let beside_crates = &player.words[self.layout.crates.end..];
        let on_plates: u32 = player.crates().map(is_on_plate).sum();
        let progress = on_plates + count_bits(beside_crates);
        let distance: u32 = player.crates().map(|it| self.groups.distance(it)).sum();
        let hash = queue.hasher.hash_one(beside_crates);
        for &transition in self.component.outgoing.iter().rev() {
            queue.turn += 1;
            let mut branch = Branch {
                is_stale: false,
                progress: Reverse(progress),
                distance,
                turn: -queue.turn,
                from: number,
                transition,
            };
            if let Some((from, to)) = self.push(player, transition) {
                branch.is_stale = !queue.pushes.insert((hash, on_plates, from, to));
                branch.progress = Reverse(progress + is_on_plate(to) - is_on_plate(from));
                branch.distance = distance + self.groups.distance(to) - self.groups.distance(from);
                branch.turn = queue.turn;
            }
            queue.branches.push(Reverse(branch));
        }
    }
}
