//! Traces a list of commands, and the common events that it calls, for its effects.

use std::rc::Rc;

use crate::grid::Pos;
use crate::read::error::Error;
use crate::read::formats::rpgmaker::model::{Command, CommonEvent};

use super::code;
use super::effects::{Change, Effect, EventId, Literal, Name, clauses, condition};
use super::flow::Flow;
use super::moves::{Moves, Walk};
use super::paths::{self, Condition, Decision, Path};
use super::work::Work;

const DEEPEST_CALL: usize = 16;
/// In place of an event's id.
const PLAYER: i64 = -1;

pub(in crate::read) struct Trace {
    pub(in crate::read) effects: Vec<Effect>,
    /// Whether it has a loop that the player's answers alone cannot end.
    pub(in crate::read) may_hang: bool,
    /// Whether the player can always answer so that it leaves them where they are.
    pub(in crate::read) can_be_declined: bool,
}

pub(in crate::read) struct Tracer<'a> {
    commons: &'a [Option<CommonEvent>],
    /// By common event, as is the next.
    may_hang: Vec<bool>,
    analysed: Vec<Option<Rc<Analysis>>>,
    pub(in crate::read) work: Work,
}

struct Analysis {
    flow: Flow,
    conditions: Vec<Condition>,
}

/// How a command is come to, from the start of the outermost list.
#[derive(Clone, Default)]
struct Way {
    path: Path,
    guard: Vec<Literal>,
    /// Whether the command is in a loop, or was traced already by another path.
    is_repeated: bool,
}

/// A route of the player's, or a transfer.
struct Movement {
    path: Path,
    /// With the routes before it.
    walk: Walk,
    /// The place of the hop or the transfer that has this walk.
    effect: Option<usize>,
}

/// The state of one trace.
#[derive(Default)]
struct Run {
    own: Option<EventId>,
    effects: Vec<Effect>,
    movements: Vec<Movement>,
    calls: Vec<usize>,
    /// Each call numbers its commands anew, so that its decisions are its own.
    commands: usize,
}

impl<'a> Tracer<'a> {
    pub(in crate::read) fn new(commons: &'a [Option<CommonEvent>]) -> Result<Self, Error> {
        let (mut may_hang, mut work) = (vec![false; commons.len()], Work::default());
        // What calls a common event that may hang may hang too.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (id, common) in commons.iter().enumerate() {
                let list = common.as_ref().map_or(&[][..], |it| &it.list);
                work.spend(1 + list.len())?;
                if !may_hang[id] && Flow::of(list, &may_hang).may_hang(&mut work)? {
                    (may_hang[id], has_grown) = (true, true);
                }
            }
        }
        Ok(Self { commons, may_hang, analysed: vec![None; commons.len()], work })
    }

    /// The list runs if `guard` holds, as a page of the event `own` if it is one.
    pub(in crate::read) fn trace(
        &mut self,
        list: &[Command],
        own: Option<EventId>,
        guard: Vec<Literal>,
    ) -> Result<Trace, Error> {
        let (analysis, mut run) = (self.analyse(list)?, Run { own, ..Run::default() });
        let diverts = self.run(list, &analysis, &Way { guard, ..Way::default() }, &mut run)?;
        Ok(Trace {
            effects: run.effects,
            may_hang: analysis.flow.may_hang(&mut self.work)?,
            can_be_declined: analysis.flow.can_finish(&diverts, &mut self.work)?[0],
        })
    }

    fn analyse(&mut self, list: &[Command]) -> Result<Analysis, Error> {
        self.work.spend(list.len())?;
        let flow = Flow::of(list, &self.may_hang);
        Ok(Analysis { conditions: paths::conditions(&flow, &mut self.work)?, flow })
    }

    /// Says by command whether it may move the player, or end the game.
    fn run(
        &mut self,
        list: &[Command],
        Analysis { flow, conditions }: &Analysis,
        outer: &Way,
        run: &mut Run,
    ) -> Result<Vec<bool>, Error> {
        self.work.spend(1 + list.len())?;
        let (first, mut diverts) = (run.commands, vec![false; list.len()]);
        run.commands += list.len();
        for &index in &flow.order {
            let (command, earlier) = (&list[index], run.effects.len());
            let clauses = clauses(command, run.own);
            let moves_player = command.code == code::MOVE_ROUTE && command.number(0) <= PLAYER
                || command.code == code::TRANSFER && command.number(0) == 0;
            if clauses.is_empty() && !moves_player && command.code != code::CALL {
                continue;
            }
            for (number, path) in conditions[index].paths.iter().enumerate() {
                let mut way = outer.extended(path, list, first, run.own);
                way.is_repeated |= number > 0 || flow.is_in_loop[index];
                self.work.spend((1 + clauses.len()) * (8 + way.guard.len()))?;
                for &change in &clauses {
                    run.add(change, &way);
                }
                if command.code == code::CALL {
                    self.call(command.number(0) as usize, &way, run)?;
                } else if moves_player {
                    let latest = run.movements.iter().rev();
                    let others = latest.take_while(|it| !it.path.is_subset(&way.path)).count();
                    self.work.spend((1 + others) * (1 + way.path.len()))?;
                    run.move_player(command, &way);
                }
            }
            diverts[index] = run.effects[earlier..].iter().any(|it| {
                matches!(it.change, Change::Transfer { .. } | Change::Hop(_) | Change::End)
            });
        }
        Ok(diverts)
    }

    fn call(&mut self, id: usize, way: &Way, run: &mut Run) -> Result<(), Error> {
        let Some(Some(common)) = self.commons.get(id) else { return Ok(()) };
        if run.calls.contains(&id) {
            return Ok(());
        } else if run.calls.len() == DEEPEST_CALL {
            return Err(Error::limit(format!(
                "common events call each other past the limit of {DEEPEST_CALL} levels"
            )));
        }
        let analysis = match self.analysed[id].clone() {
            Some(analysis) => analysis,
            None => Rc::new(self.analyse(&common.list)?),
        };
        self.analysed[id] = Some(analysis.clone());
        run.calls.push(id);
        self.run(&common.list, &analysis, way, run)?;
        run.calls.pop();
        Ok(())
    }
}

impl Way {
    /// With a path through `list`, whose commands are numbered from `first`.
    fn extended(&self, path: &Path, list: &[Command], first: usize, own: Option<EventId>) -> Self {
        let mut way = self.clone();
        for &decision in path {
            if let Decision::Branch { command, holds } = decision {
                let literal = condition(&list[command], own, first + command);
                way.guard.push(if holds { literal } else { literal.negated() });
                way.path.insert(Decision::Branch { command: first + command, holds });
            } else {
                way.guard.push(Literal::Unknown);
                way.path.insert(decision);
            }
        }
        way
    }
}

impl Run {
    fn add(&mut self, change: Change, way: &Way) {
        let mut guard = way.guard.clone();
        // An event that runs only once has its items counted, and how often it repeats is not known.
        let is_counted = matches!(change, Change::Give(Name::Item(_), _))
            && guard.iter().any(|it| matches!(it, Literal::Lacks(_)));
        if way.is_repeated
            && (is_counted || matches!(change, Change::Hop(Walk { passes_walls: true, .. })))
        {
            guard.push(Literal::Unknown);
        }
        self.effects.push(Effect { guard, change });
    }

    /// The player's walk before a command on this path, and the effect that has it.
    fn walk_so_far(&self, path: &Path) -> (Walk, Option<usize>) {
        let (mut walk, mut effect, mut is_lost) = (Walk::default(), None, false);
        for movement in self.movements.iter().rev() {
            if movement.path.is_subset(path) {
                (walk, effect) = (movement.walk, movement.effect);
                break;
            }
            let mut opposites = movement.path.iter().filter_map(|it| it.opposite());
            is_lost |= !opposites.any(|it| path.contains(&it));
        }
        if is_lost {
            walk.lose_track();
        }
        (walk, effect)
    }

    /// The command is a transfer or a route of the player's.
    fn move_player(&mut self, command: &Command, way: &Way) {
        let (mut walk, mut effect) = self.walk_so_far(&way.path);
        let is_transfer = command.code == code::TRANSFER;
        if is_transfer {
            walk = walk.after_transfer(command.number(4));
        } else {
            walk.follow(command.parameter(1));
        }
        if is_transfer || Moves::of(command.parameter(1)).does_step {
            let last = effect.map(|index| &mut self.effects[index]);
            let always_follows = last.as_ref().is_some_and(|it| it.guard == way.guard);
            let mut is_new = true;
            match last.map(|it| &mut it.change) {
                Some(Change::Transfer { walk: onward, .. }) if !is_transfer => {
                    *onward = walk;
                    onward.is_lost |= !always_follows;
                    is_new = false;
                }
                // The player does not come to rest there, or only in another branch.
                Some(hop @ Change::Hop(_)) if always_follows => *hop = Change::Hop(Walk::default()),
                Some(hop @ Change::Hop(Walk { passes_walls: true, .. })) => *hop = Change::OtherWay,
                _ => {}
            }
            if is_new {
                effect = Some(self.effects.len());
                self.add(
                    if is_transfer { transfer(command, walk) } else { Change::Hop(walk) },
                    way,
                );
            }
        }
        self.movements.push(Movement { path: way.path.clone(), walk, effect });
    }
}

fn transfer(command: &Command, walk: Walk) -> Change {
    let side = |index| usize::try_from(command.number(index)).unwrap_or(usize::MAX);
    Change::Transfer { map: command.number(1) as u32, at: Pos::new(side(2), side(3)), walk }
}
