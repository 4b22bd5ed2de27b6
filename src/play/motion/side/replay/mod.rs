//! Plays frames by the rulebook, for a player whose keys are known.

pub(crate) mod by_hand;

use hashbrown::HashMap;

use crate::grid::Pos;
use crate::level::side::{Player, Point};
use crate::play::mechanics::doors::Access;
use crate::play::state::{Fingerprint, PlainState};
use crate::play::{Action, Game, Log, Move, StateView, Step};
use crate::search::meter::{Exhausted, Meter};

use super::course::Course;
use super::frame::{Controls, Knowledge, Mover, Outcome, Outcomes, Piece};
use super::physics::{Arc, Physics};
use super::press::{Button, Frame, Play, Press};
use super::retrace::{Next, Stepper};
use super::space::ThingId;
use super::things::{Thing, Things, Tracking};

/// No rule of the side view asks which node the player is in.
const ANYWHERE: u32 = 0;

/// Its contexts are numbers of situations, and 0 is that of the start.
pub(crate) struct Rules<'r> {
    game: &'r Game<'r>,
    course: &'r Course<'r>,
    physics: Physics,
    situations: Vec<Situation<'r>>,
    numbers: HashMap<(Fingerprint, Option<Point>), u32>,
    outcomes: Outcomes,
    /// During a replay, what has been done in this frame, and whether the player was moved.
    log: Option<Vec<Step>>,
    was_moved: bool,
}

/// All of a state but the player's body.
#[derive(Clone)]
struct Situation<'r> {
    state: PlainState<'r>,
    checkpoint: Option<Point>,
    is_won: bool,
}

struct Known<'k> {
    game: &'k Game<'k>,
    things: &'k Things,
    state: &'k PlainState<'k>,
}

impl Knowledge for Known<'_> {
    fn answer(&self, thing: ThingId) -> Option<bool> {
        match self.things.get(thing) {
            Thing::Door(gate) => match self.game.access(gate.door, self.state, ANYWHERE) {
                Access::Open => Some(true),
                Access::Locked => Some(false),
                Access::Unlockable => None,
            },
            Thing::Portal(jump) => Some(self.game.portal_works(self.state, ANYWHERE, jump.portal)),
            _ => None,
        }
    }

    fn wants(&self, thing: ThingId) -> bool {
        match self.things.get(thing) {
            Thing::Pickup { items, tracking, .. } => {
                *tracking != Tracking::Noted && items.iter().any(|&item| self.state.lacks(item))
            }
            _ => true,
        }
    }
}

impl<'r> Rules<'r> {
    pub(crate) fn new(game: &'r Game<'r>, course: &'r Course<'r>, player: Player) -> Self {
        let (situations, numbers, outcomes) = Default::default();
        let physics = course.physics(player);
        let mut rules = Self {
            game,
            course,
            physics,
            situations,
            numbers,
            outcomes,
            log: None,
            was_moved: false,
        };
        rules.number(PlainState::new(game), None);
        rules
    }

    pub(crate) fn is_won(&self, context: u32) -> bool {
        self.situations[context as usize].is_won
    }

    /// About the memory that the situations take.
    pub(crate) fn bytes(&self) -> usize {
        let level = self.game.level;
        self.situations.len()
            * (512 + 2 * (level.items.len() + level.doors.len()) + 20 * level.held.len())
    }

    /// Plays these presses from the start, until they end or win, and says whether they win.
    pub(crate) fn replay(
        self,
        presses: &[Press],
        meter: &mut Meter<'_>,
    ) -> Result<(Play, bool), Exhausted> {
        let first = self.course.first_state();
        self.replay_from(first, presses, meter)
    }

    /// A play also ends where the level starts afresh.
    pub(crate) fn replay_from(
        self,
        piece: Piece,
        presses: &[Press],
        meter: &mut Meter<'_>,
    ) -> Result<(Play, bool), Exhausted> {
        let mut replay = self.start(piece);
        for &press in presses {
            meter.poll()?;
            let plainer = [press, Press { run: 0, ..press }, Press { button: None, ..press }];
            if replay.frame(&plainer).is_none() || replay.is_won() {
                break;
            }
        }
        Ok(replay.finish())
    }

    fn start(self, piece: Piece) -> Replay<'r> {
        let play = Play { start: piece.point().in_cells(), frames: Vec::new(), events: Vec::new() };
        Replay { rules: self, now: Next { context: 0, piece }, play }
    }

    fn press(&mut self, from: Next, press: Press) -> Option<Next> {
        let mut out = Vec::new();
        self.step(from, Controls::Only(press), &mut out);
        out.pop()
    }

    fn number(&mut self, state: PlainState<'r>, checkpoint: Option<Point>) -> u32 {
        *self.numbers.entry((state.fingerprint(), checkpoint)).or_insert_with(|| {
            self.situations.push(Situation { is_won: state.is_won(), state, checkpoint });
            self.situations.len() as u32 - 1
        })
    }

    /// The context after a change of what the player holds.
    fn change(
        &mut self,
        context: u32,
        change: impl FnOnce(&mut PlainState<'r>, &mut Log<'_>),
    ) -> u32 {
        let Situation { mut state, checkpoint, .. } = self.situations[context as usize].clone();
        change(&mut state, &mut self.log.as_mut());
        self.number(state, checkpoint)
    }

    fn with_checkpoint(&mut self, context: u32, at: Point) -> u32 {
        let situation = &self.situations[context as usize];
        if situation.checkpoint == Some(at) {
            context
        } else {
            self.number(situation.state.clone(), Some(at))
        }
    }

    fn touch(&mut self, mut context: u32, touched: &[ThingId]) -> u32 {
        let (game, things, mut items, mut checkpoint) =
            (self.game, &self.course.things, Vec::new(), None);
        for &thing in touched {
            items.extend(things.items(thing));
            if let &Thing::Checkpoint(at) = things.get(thing) {
                checkpoint = Some(at);
            }
        }
        let state = &self.situations[context as usize].state;
        if items.iter().any(|&item| state.lacks(item) && game.works(item, state, ANYWHERE)) {
            context = self.change(context, |state, log| {
                game.pick_up(state, || items.iter().copied(), ANYWHERE, log)
            });
        }
        checkpoint.map_or(context, |at| self.with_checkpoint(context, at))
    }

    fn flip(&mut self, from: Next, controls: Controls, out: &mut Vec<Next>) {
        let (game, course) = (self.game, self.course);
        for (thing, bits) in course.toggles(from.piece) {
            if controls.presses(course.button(thing)) {
                let flip = Move::Flip(course.things.items(thing)[0]);
                let context =
                    self.change(from.context, |state, log| game.operate(state, flip, log));
                out.push(Next { context, piece: from.piece.with(bits).on(Arc::Pause, 1) });
                if matches!(controls, Controls::Only(_)) {
                    return;
                }
            }
        }
    }

    fn advance(&mut self, Next { context, piece }: Next, controls: Controls, out: &mut Vec<Next>) {
        let (game, Course { space, things, .. }) = (self.game, self.course);
        let (knowledge, mut outcomes) = (
            Known { game, things, state: &self.situations[context as usize].state },
            std::mem::take(&mut self.outcomes),
        );
        Mover { space, things, physics: &self.physics, knowledge, controls }
            .advance(piece, &mut outcomes);
        for outcome in &outcomes.list {
            let Situation { ref state, checkpoint, .. } = self.situations[context as usize];
            match *outcome {
                Outcome::Moves { to, ref touched, .. } if touched.is_empty() => {
                    out.push(Next { context, piece: to })
                }
                Outcome::Moves { to, ref touched, .. } => {
                    let context = self.touch(context, &outcomes.things[touched.clone()]);
                    out.push(Next { context, piece: to });
                }
                Outcome::Asks(thing, piece) => {
                    let Thing::Door(gate) = things.get(thing) else { continue };
                    let Some(opening) = game.openings(state, gate.door).next() else { continue };
                    let context =
                        self.change(context, |state, log| game.operate(state, opening, log));
                    self.advance(Next { context, piece }, controls, out);
                }
                Outcome::TakesPortal(thing) => {
                    let Thing::Portal(jump) = things.get(thing) else { continue };
                    if game.portal_works(state, ANYWHERE, jump.portal) {
                        let context = if jump.is_link {
                            self.with_checkpoint(context, jump.arrival)
                        } else {
                            context
                        };
                        out.push(Next { context, piece: piece.arriving_at(jump.arrival) });
                        self.was_moved = true;
                        if let Some(log) = &mut self.log {
                            log.push(Step::new(jump.from, Action::Pass));
                        }
                    }
                }
                Outcome::Dies(piece) => {
                    if let Some(log) = &mut self.log {
                        let (size, at) = (game.level.plan.size, piece.point().cell());
                        log.push(Step::new(Pos::new(at.x, at.y.min(size.height - 1)), Action::Die));
                    }
                    out.extend(checkpoint.map(|at| Next { context, piece: Piece::put_at(at) }));
                    self.was_moved = true;
                }
            }
        }
        self.outcomes = outcomes;
    }
}

/// A play that is under way.
struct Replay<'r> {
    rules: Rules<'r>,
    now: Next,
    play: Play,
}

impl Replay<'_> {
    /// Plays the first of these presses that can be made, or else none, and says which. The frame notes
    /// the first. `None` if the level starts afresh.
    fn frame(&mut self, wishes: &[Press]) -> Option<Press> {
        let Self { rules, now, play } = self;
        // Each situation is as large as the level's things, and a play needs only its last.
        if rules.situations.len() > 1 {
            rules.situations = vec![rules.situations.swap_remove(now.context as usize)];
            (rules.numbers, now.context) = (HashMap::new(), 0);
        }
        (rules.log, rules.was_moved) = (Some(Vec::new()), false);
        let (press, mut all) = (wishes[0], wishes.iter().copied().chain([Press::default()]));
        let (made, middle) = all.find_map(|it| Some((it, rules.press(*now, it)?)))?;
        let end = rules.press(middle, press);
        let has_died = rules.log.iter().flatten().any(|step| step.action == Action::Die);
        *now = if has_died { end? } else { end.or_else(|| rules.press(middle, Press::default()))? };
        let (feet, is_at_rest) = (now.piece.point().in_cells(), now.piece.is_at_rest());
        play.frames.push(Frame { press, feet, is_at_rest, is_moved: rules.was_moved });
        let frames = play.frames.len();
        play.events.extend(rules.log.take().into_iter().flatten().map(|it| (frames, it)));
        Some(made)
    }

    fn is_won(&self) -> bool {
        self.rules.is_won(self.now.context)
    }

    fn finish(self) -> (Play, bool) {
        let is_won = self.is_won();
        (self.play, is_won)
    }
}

impl Stepper for Rules<'_> {
    fn step(&mut self, from: Next, controls: Controls, out: &mut Vec<Next>) {
        if !self.game.terrain.toggles.is_empty() {
            self.flip(from, controls, out);
        }
        let is_flip =
            matches!(controls, Controls::Only(Press { button: Some(Button::Flip(_)), .. }));
        if !is_flip || from.piece.phase.half % 2 == 1 {
            self.advance(from, controls, out);
        }
    }

    fn usable(&self, piece: Piece) -> Vec<Button> {
        self.course.usable(piece)
    }
}
