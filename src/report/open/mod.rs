//! Decides what is open about a level. A file does not hold its game's rules, so what is not stated is
//! open, and while anything is, an answer is only likely.

mod alternatives;
mod assumption;
mod gaps;

use crate::check::{Code, Finding, Goal};
use crate::codes::{About, View, WarningCode};
use crate::grid::Pos;
use crate::level::Start;
use crate::read::Format;
use crate::read::assemble::{GUESSED_SIZE, Unfollowed, kinds};
use crate::read::legend::{Statement, quoted};

use super::Reading;

pub(super) use alternatives::TIME_FOR_GUESSES;
pub use assumption::Assumption;
pub(super) use assumption::{Outcome, guess_words};

/// What the caller says of the game, beside its legend.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    pub(super) goal: Option<Goal>,
    /// Whether a route is to a cell, so that the level's own goal plays no part.
    pub(super) has_target: bool,
    pub(super) view: Option<View>,
    pub(super) jump: Option<(f64, f64)>,
    pub(super) spends_keys: bool,
}

/// How much of a game the guesses make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Known {
    /// It is not known where or how the player moves.
    Things,
    /// All but the goal.
    Moves,
    Game,
}

#[derive(Clone, Debug)]
pub(super) struct Open {
    /// Empty if the game is stated.
    pub(super) assumptions: Vec<Assumption>,
    pub(super) goal: Goal,
    pub(super) known: Known,
}

impl Open {
    /// Sets the level up as it is stated and guessed, and asks all but what takes a search or is about a
    /// kind of thing.
    pub(super) fn new(reading: &mut Reading, stated: Stated) -> Self {
        if stated.spends_keys {
            reading.loaded.level.spend_keys();
        }
        let mut open = Self { assumptions: Vec::new(), goal: Goal::Exit, known: Known::Game };
        if !reading.loaded.is_contest {
            open.ask_view(reading);
            open.ask_about_reading(reading);
            open.ask_about_unfollowed(reading);
        }
        if !stated.has_target {
            open.ask_goal(reading, stated);
        }
        open
    }

    /// Each kind of thing that has its role only by a guess.
    pub(super) fn ask_about_kinds(&mut self, reading: &Reading) {
        let Some(spec) = &reading.loaded.spec else { return };
        for kind in kinds(&[spec]) {
            let place = kind.at.map(|at| reading.level().place(at));
            self.assumptions.push(Assumption::of_kind(kind, place));
        }
    }

    /// Whether a finding stands though a part of the game is missing.
    pub(super) fn admits(&self, finding: &Finding) -> bool {
        match self.known {
            Known::Game => true,
            Known::Moves => !matches!(finding.code, Code::NoGoal | Code::DoorGuardsNothing),
            Known::Things => matches!(
                finding.code,
                Code::DoorWithoutKey
                    | Code::KeyWithoutDoor
                    | Code::TooFewKeys
                    | Code::UnknownNeed
                    | Code::BrokenLink
                    | Code::PortalInWall
            ),
        }
    }

    fn lack(&mut self, known: Known, assumption: Assumption) {
        self.known = self.known.min(known);
        self.assumptions.push(assumption);
    }

    fn ask_view(&mut self, reading: &Reading) {
        const QUESTION: &str = "is the game seen from above or from the side?";
        let answer = |view: View| (view.name(), Statement::word("view", view.name()));
        let ask = |message: &str, views: &[View]| {
            Assumption::new(About::View, None, message, views.iter().copied().map(answer).collect())
        };
        let is_from_above = !reading.format().is_editor() || reading.format() == Format::RpgMaker;
        let unstated = &reading.loaded.unstated;
        match (reading.legend.view, unstated.side_view) {
            (Some(View::Top), _) => {}
            (Some(View::Side), _) => self.ask_about_player(reading),
            (None, _) if is_from_above => {}
            (None, Some(sign)) => {
                let message = format!("{QUESTION} Taken as from the side, since it has {sign}.");
                return self.lack(Known::Things, ask(&message, &[View::Side, View::Top]));
            }
            (None, None) => {
                self.assumptions.push(ask(&format!("{QUESTION} Taken as from above."), View::ALL))
            }
        }
        for (what, &at) in &unstated.misfits {
            self.refuse(reading, what, at);
        }
    }

    /// Says that `what` has no rule for the view.
    fn refuse(&mut self, reading: &Reading, what: &str, at: Option<Pos>) {
        let place = at.map(|at| format!(", first at {},", reading.level().place(at)));
        let view = if reading.legend.is_from_side() { "the side" } else { "above" };
        let message =
            format!("{what}{} has no rule in a game seen from {view}.", place.unwrap_or_default());
        let assumption = Assumption::new(About::View, at, &message, Vec::new());
        self.lack(Known::Things, assumption.without_guess());
    }

    fn ask_about_player(&mut self, reading: &Reading) {
        let (unstated, legend) = (&reading.loaded.unstated, &reading.legend);
        if unstated.lacks_jump {
            self.lack(Known::Things, Assumption::of_jump(unstated.own_size));
        } else if unstated.lacks_size {
            let ((width, height), table) = (GUESSED_SIZE, legend.player);
            let message = format!(
                "what is the player's `size`? Taken as {width} cells wide and {height} high."
            );
            let (across, down) = unstated.size_unit;
            let jump = if table.is_none() { legend.jump } else { None };
            let answers =
                vec![("that", Statement::player(Some((width * across, height * down)), jump))];
            self.assumptions.push(Assumption::new(About::View, None, &message, answers));
        }
    }

    fn ask_about_reading(&mut self, reading: &Reading) {
        let (level, unstated) = (reading.level(), &reading.loaded.unstated);
        if unstated.lacks_start {
            let at = level.plan.floor.positions().next().unwrap_or(Pos::new(0, 0));
            let message = "where does the player start? No start was recognised.";
            let answers = vec![("the first floor", start(reading, Start::At(at)))];
            let assumption = Assumption::new(About::Reading, None, message, answers);
            self.lack(Known::Things, assumption.without_guess());
        }
        if unstated.lacks_walls {
            let message = "what blocks the player? No wall was recognised.";
            let answers = vec![("empty cells", Statement::word("empty", "wall"))];
            let assumption = Assumption::new(About::Reading, None, message, answers);
            self.lack(Known::Things, assumption.without_guess());
        }
        if let Some(at) = unstated.bare_letter {
            let message = format!(
                "are the letters, first at {at}, keys and doors? The map has no start, so they may be \
                 another game's. Taken as keys and doors, with the player outside."
            );
            let answers = vec![("yes", start(reading, Start::Outside))];
            self.assumptions.push(Assumption::new(
                About::RoleFromName,
                Some(at),
                &message,
                answers,
            ));
        }
        if !reading.legend.accepted.contains(&About::Reading) {
            for warning in reading.warnings().iter().filter(|it| is_about_reading(it.code)) {
                let mut message = format!("is the map read as it is meant? {}.", warning.message);
                capitalise_answer(&mut message);
                self.assumptions.push(acceptable(About::Reading, warning.at, &message));
            }
        }
    }

    fn ask_about_unfollowed(&mut self, reading: &Reading) {
        for &Unfollowed { about, noun, count, at } in &reading.loaded.unstated.unfollowed {
            if reading.legend.accepted.contains(&about) {
                continue;
            }
            let place = at.map(|at| reading.level().place(at));
            let (things, place) = match (count, noun.strip_prefix("command ")) {
                (1, _) => (noun.into(), place.map(|it| format!(" at {it}"))),
                (_, purpose) => (
                    purpose
                        .map_or(format!("{count} {noun}s"), |it| format!("{count} commands {it}")),
                    place.map(|it| format!(", first at {it},")),
                ),
            };
            let place = place.unwrap_or_default();
            let message = match about {
                About::LiftsAreInTime => {
                    format!(
                        "can the player count on the {things}{place} to be in time? Taken as yes."
                    )
                }
                About::ConditionsHold => {
                    format!("can the {things}{place} hold the player up? Taken as no.")
                }
                _ => format!("can the {things}{place} change the answer? Taken as no."),
            };
            self.assumptions.push(acceptable(about, at, &message));
        }
    }

    fn ask_goal(&mut self, reading: &mut Reading, stated: Stated) {
        let stated = stated.goal.or(reading.legend.goal);
        let is_from_side = reading.legend.is_from_side();
        let has_gaps =
            !is_from_side && matches!(stated, None | Some(Goal::Exit)) && gaps::cross(reading);
        let (level, unstated) = (reading.level(), &reading.loaded.unstated);
        let (goal, is_text) = (stated.unwrap_or(level.usual_goal()), !reading.format().is_editor());
        self.goal = goal;
        if let (Goal::Exit, Some(at)) = (goal, unstated.link_exit) {
            let message = format!(
                "is the link at {at} the way out? Taken as an exit; --world follows the links instead."
            );
            let assumption = Assumption::new(About::LinkIsExit, Some(at), &message, Vec::new());
            self.assumptions.push(assumption.without_guess());
        }
        let ask = |guess: &str| about_goal(goal, guess);
        match goal {
            Goal::Floor | Goal::Plates if is_from_side && stated.is_some() => {
                self.refuse(reading, &format!("the goal `{}`", goal.name()), None)
            }
            _ if stated.is_some() => {}
            Goal::Floor if is_from_side => {
                let assumption = about_goal(Goal::Exit, "No exit, treasure or key was recognised");
                self.lack(Known::Moves, assumption.without_guess());
                self.goal = Goal::Exit;
            }
            Goal::Exit if has_gaps => {
                self.assumptions.push(ask("Taken as crossing from one gap in the rim to the other"))
            }
            Goal::Exit | Goal::Plates => {}
            Goal::Treasure | Goal::Items if is_text => {}
            Goal::Floor if is_text && !unstated.has_marks => {}
            Goal::Floor if !is_text => {
                let assumption = ask("No exit, treasure, plate or key was recognised");
                self.lack(Known::Moves, assumption.without_guess());
                // With no exit to reach, the findings are those that need no goal.
                self.goal = Goal::Exit;
            }
            _ => self.assumptions.push(ask(&format!("Taken as: {}", goal.task()))),
        }
    }
}

/// Whether this warning leaves it open how a file is read.
pub(super) fn is_about_reading(code: WarningCode) -> bool {
    matches!(code, WarningCode::Ambiguous | WarningCode::CutInTwo | WarningCode::SeveralStarts)
}

pub(super) fn about_goal(likeliest: Goal, guess: &str) -> Assumption {
    let others = Goal::ALL.iter().filter(|&&goal| goal != likeliest);
    let answer = |goal: &Goal| (goal.name(), Statement::word("goal", goal.name()));
    let answers = [&likeliest].into_iter().chain(others).map(answer).collect();
    Assumption::new(About::Goal, None, &format!("what is the goal? {guess}."), answers)
}

fn acceptable(about: About, at: Option<Pos>, message: &str) -> Assumption {
    Assumption::new(about, at, message, vec![("accept", Statement::Accept(about))])
}

fn capitalise_answer(message: &mut str) {
    let first = message.find("? ").map_or(0, |at| at + 2);
    if let Some(letter) = message.get_mut(first..=first) {
        letter.make_ascii_uppercase();
    }
}

/// A `[[start]]` for this level alone.
fn start(reading: &Reading, start: Start) -> Statement {
    let (level, mut entries) = (reading.level(), Vec::new());
    let located = match start {
        Start::At(at) if level.is_world => level.locate(at),
        _ => None,
    };
    let file = reading.path.as_ref().and_then(|path| path.file_name());
    if let Some(file) = file
        && !level.is_world
    {
        entries.push(format!("file = {}", quoted(&file.to_string_lossy().replace('{', "*"))));
    }
    if let Some(name) = located.map(|(name, _)| name).or(level.name()) {
        entries.push(format!("level = {}", quoted(&name.replace('{', "*"))));
    }
    entries.push(match start {
        Start::At(at) => {
            let at = located.map_or(at, |(_, within)| within);
            format!("at = [{}, {}]", at.x, at.y)
        }
        Start::Outside => "at = \"outside\"".into(),
    });
    Statement::Table { name: "start", entries }
}
