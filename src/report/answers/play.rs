//! The report on a play by hand.

use std::fmt;

use serde::Serialize;

use crate::check::{Goal, Verdict};
use crate::draw::scenes::play::PlayScene;
use crate::draw::{Scene, Story};
use crate::level::{ItemKind, Start};
use crate::play::by_hand::Played;
use crate::report::json::{self, At};
use crate::report::parts::{Origin, Parts};
use crate::report::{Reading, Report, tell};
use crate::text::{count, list};

/// How a level stands after some moves, and whether it can still be won.
#[derive(Clone, Debug)]
pub struct PlayReport {
    origin: Origin,
    played: Played,
    holding: Vec<String>,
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
        let (origin, first) = (reading.origin.clone(), reading.level());
        let verdict = if played.is_held { Verdict::Unwinnable } else { verdict };
        let switches = first.switch_names();
        let is_tally = |key| {
            first.items.iter().any(|it| matches!(it.kind, ItemKind::Tally(name, _) if name == key))
        };
        let held = played.level.held.iter().zip(0..).filter(|&(&held, key)| {
            held > 0 && !switches.contains(first.key_name(key)) && !is_tally(key)
        });
        let holding = held
            .map(|(&held, key)| {
                if held == 1 {
                    first.key_words(key)
                } else {
                    format!("{held} of {}", first.key_words(key))
                }
            })
            .collect();
        Self { origin, played, holding, warnings: reading.remarks().collect(), goal, verdict }
    }

    /// As in the JSON: `won`, `lost` or `playing`, or `undecided` if it is not proven whether a win is left.
    pub fn status(&self) -> &'static str {
        match self.verdict {
            _ if self.played.is_won => "won",
            Verdict::Unwinnable => "lost",
            Verdict::Undecided => "undecided",
            Verdict::Safe | Verdict::Softlock => "playing",
        }
    }
}

impl Report for PlayReport {
    fn remarks(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn json(&self) -> String {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'static str,
            at: Option<At>,
            moves: usize,
            has_moved: bool,
            can_use: bool,
            holding: &'a [String],
        }
        let Played { level, moves, has_moved, can_use, .. } = &self.played;
        let at = if let Start::At(at) = level.start { Some(at.into()) } else { None };
        let fields = Fields {
            status: self.status(),
            at,
            moves: *moves,
            has_moved: *has_moved,
            can_use: *can_use,
            holding: &self.holding,
        };
        json::of_map(&self.origin, level.name(), (level.width(), level.height()), fields)
    }
}

impl fmt::Display for PlayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        tell(self, f)
    }
}

impl Parts for PlayReport {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn story(&self) -> Story {
        let (moves, goal) = (count(self.played.moves, "move"), self.goal.deed());
        let summary = match self.status() {
            "won" => format!("won: that took {moves}."),
            "lost" => format!("lost: after {moves}, the player can no longer {goal}."),
            "playing" => format!("playing: after {moves}, the player can still {goal}."),
            _ => format!(
                "undecided: after {moves}, it is not proven whether the player can still {goal}."
            ),
        };
        let notes =
            (!self.holding.is_empty()).then(|| format!("Holding {}.", list(&self.holding, 12)));
        Story { summary: vec![summary], course: Vec::new(), notes: Vec::from_iter(notes) }
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(PlayScene(&self.played))
    }
}
