//! The report on a play by hand.

use std::fmt;

use serde::Serialize;

use crate::check::{Goal, Verdict};
use crate::draw::scenes::play::PlayScene;
use crate::draw::{Caption, Scene};
use crate::level::Start;
use crate::play::by_hand::Played;
use crate::report::Reading;
use crate::report::json::{self, At};
use crate::report::origin::Origin;
use crate::text::{count, list};

use super::report::Contents;

/// How a level stands after some moves, and whether it can still be won.
#[derive(Clone, Debug)]
pub struct PlayReport {
    origin: Origin,
    played: Played,
    /// A play rests on the same guesses as a verdict.
    warnings: Vec<String>,
    goal: Goal,
    /// It is `Safe` if a win is left.
    verdict: Verdict,
}

impl PlayReport {
    pub(in crate::report) fn new(
        reading: &Reading,
        played: Played,
        goal: Goal,
        verdict: Verdict,
    ) -> Self {
        let verdict = if played.is_held { Verdict::Unwinnable } else { verdict };
        let (origin, warnings) = (reading.origin.clone(), reading.remarks().collect());
        Self { origin, played, warnings, goal, verdict }
    }

    /// Whether the goal has been reached.
    pub fn is_won(&self) -> bool {
        self.played.is_won
    }

    /// Whether the goal has been reached or still can be. `None` if that is not proven either way.
    pub fn can_win(&self) -> Option<bool> {
        match self.verdict {
            Verdict::Safe | Verdict::Softlock => Some(true),
            Verdict::Unwinnable => Some(false),
            Verdict::Undecided => None,
        }
    }

    fn status(&self) -> &'static str {
        match self.can_win() {
            _ if self.is_won() => "won",
            _ if self.played.frames.is_some() => "playing",
            Some(true) => "playing",
            Some(false) => "lost",
            None => "undecided",
        }
    }
}

impl fmt::Display for PlayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_caption(f)
    }
}

impl Contents for PlayReport {
    fn reading_warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn json(&self) -> String {
        #[derive(Serialize)]
        struct FromTheSide {
            feet: (f64, f64),
            is_at_rest: bool,
            /// How often something was taken, opened or flipped, or the player was moved.
            events: usize,
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'static str,
            at: Option<At>,
            moves: usize,
            has_moved: bool,
            can_use: bool,
            holding: &'a [String],
            #[serde(flatten)]
            side: Option<FromTheSide>,
        }
        let Played { level, moves, has_moved, can_use, .. } = &self.played;
        let at = if let Start::At(at) = level.start { Some(at.into()) } else { None };
        let fields = Fields {
            status: self.status(),
            at,
            moves: *moves,
            has_moved: *has_moved,
            can_use: *can_use,
            holding: &self.played.holding,
            side: self.played.frames.as_ref().map(|play| FromTheSide {
                feet: play.frames.last().map_or(play.start, |frame| frame.feet),
                is_at_rest: play.frames.last().is_some_and(|frame| frame.is_at_rest),
                events: play.events.len(),
            }),
        };
        json::of_map(&self.origin, level.name(), (level.width(), level.height()), fields)
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn caption(&self) -> Caption {
        let is_from_the_side = self.played.frames.is_some();
        let moves = count(self.played.moves, if is_from_the_side { "frame" } else { "move" });
        let goal = self.goal.task();
        let outlook = match self.can_win() {
            _ if self.is_won() => format!("that took {moves}"),
            _ if is_from_the_side => format!("the player must {goal}"),
            Some(true) => format!("after {moves}, the player can still {goal}"),
            Some(false) => format!("after {moves}, the player can no longer {goal}"),
            None => format!("after {moves}, it is not proven whether the player can still {goal}"),
        };
        let mut notes = Vec::new();
        if !self.played.holding.is_empty() {
            notes.push(format!("Holding {}.", list(&self.played.holding, 12)));
        }
        Caption {
            summary: vec![format!("{}: {outlook}.", self.status())],
            course: Vec::new(),
            notes,
        }
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(PlayScene(&self.played))
    }
}
