//! Tries the other answer to a question. For spent keys and empty cells that decides whether it is open at
//! all. For a kind of thing it only puts first what matters.

use std::time::Duration;

use web_time::Instant;

use crate::codes::About;
use crate::level::Level;
use crate::read::assemble::{LevelSpec, Opposite};
use crate::read::legend::{Role, Statement};
use crate::report::Reading;

use super::{Assumption, Known, Open, Outcome, Stated};

/// For all the alternatives of a level that is open anyway, so that it is still answered at once.
pub(in crate::report) const TIME_FOR_GUESSES: Duration = Duration::from_secs(1);

/// Answers the question about a level, within a time.
pub(in crate::report) type Judge<'a> = &'a dyn Fn(&Level, Duration) -> Outcome;

struct Alternatives<'a> {
    spec: &'a LevelSpec,
    stated: Stated,
    judge: Judge<'a>,
    started: Instant,
    time: Duration,
}

impl Open {
    /// `likely` is what the guesses lead to, and `time` what is left for the level.
    pub(in crate::report) fn try_opposites(
        &mut self,
        reading: &Reading,
        stated: Stated,
        (likely, time): (Outcome, Duration),
        judge: Judge<'_>,
    ) {
        let Some(spec) = &reading.loaded.spec else { return };
        if self.known != Known::Game || likely == Outcome::UNDECIDED {
            return;
        }
        let time = if self.assumptions.is_empty() { time } else { time.min(TIME_FOR_GUESSES) };
        let alternatives = Alternatives { spec, stated, judge, started: Instant::now(), time };
        let mut decisive = alternatives.of_settings(reading, likely);
        let mut others = Vec::new();
        for mut assumption in std::mem::take(&mut self.assumptions) {
            let opposite = assumption.kind().and_then(|kind| match &kind.guess {
                None => Some((Opposite::Walls(&kind.things), "as walls")),
                Some(guess) if guess.is_weak && matches!(guess.role, Role::Wall | Role::Hazard) => {
                    Some((Opposite::Floor(&kind.things), "as floor"))
                }
                Some(_) => None,
            });
            let tried =
                opposite.map(|(opposite, words)| (alternatives.outcome(&[opposite]), words));
            match tried {
                Some((outcome, words)) if outcome != likely && outcome != Outcome::UNDECIDED => {
                    assumption.add_outcome(words, outcome);
                    decisive.push(assumption);
                }
                _ => {
                    assumption.outcome = tried.map_or(Outcome::UNDECIDED, |(outcome, _)| outcome);
                    others.push(assumption);
                }
            }
        }
        decisive.append(&mut others);
        self.assumptions = decisive;
    }
}

impl Alternatives<'_> {
    fn outcome(&self, opposites: &[Opposite<'_>]) -> Outcome {
        let left = self.time.saturating_sub(self.started.elapsed());
        if left.is_zero() {
            return Outcome::UNDECIDED;
        }
        let Some(mut level) = self.spec.level_with(opposites) else { return Outcome::UNDECIDED };
        if self.stated.spends_keys {
            level.spend_keys();
        }
        (self.judge)(&level, left)
    }

    /// The settings that change the outcome, alone or together.
    fn of_settings(&self, reading: &Reading, likely: Outcome) -> Vec<Assumption> {
        let (unstated, mut settings) = (&reading.loaded.unstated, Vec::new());
        if unstated.may_spend && !self.stated.spends_keys {
            let answer = |name, value: &str| {
                (name, Statement::Setting { name: "spend-keys", value: value.into() })
            };
            let message = "do doors use their keys up? Taken as no.";
            let answers = vec![answer("no", "false"), answer("yes", "true")];
            let assumption = Assumption::new(About::KeysReusable, None, message, answers);
            settings.push((Opposite::SpentKeys, "if they do", assumption));
        }
        if unstated.may_be_solid {
            let message = "what are the empty cells? Taken as floor.";
            let answers = ["floor", "wall"].map(|role| (role, Statement::word("empty", role)));
            let assumption = Assumption::new(About::UnknownIsFloor, None, message, answers.into());
            settings.push((Opposite::SolidEmptyCells, "as walls", assumption));
        }
        let mut outcomes: Vec<Outcome> =
            settings.iter().map(|(opposite, ..)| self.outcome(&[*opposite])).collect();
        if outcomes == [likely, likely] {
            outcomes.fill(self.outcome(&[Opposite::SpentKeys, Opposite::SolidEmptyCells]));
        }
        let mut open = Vec::new();
        for ((_, words, mut assumption), outcome) in settings.into_iter().zip(outcomes) {
            if outcome != likely {
                assumption.add_outcome(words, outcome);
                open.push(assumption);
            }
        }
        open
    }
}
