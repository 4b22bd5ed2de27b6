//! A route in words, a stage at a time.

use crate::grid::Pos;
use crate::level::Level;
use crate::play::{Action, Heading};

use super::trace::{Ending, Leg, Trace};

const MOST_RUNS: usize = 10;

/// A leg, with those after it that push the same crate straight on.
pub(crate) struct Stage<'a> {
    /// It ends as the first of them does, and where the last does.
    pub(crate) leg: Leg,
    /// From the one that it starts on, as in [`Trace::walks`].
    pub(crate) cells: &'a [Pos],
    pub(crate) pushes: usize,
    /// Where the player is after it, unless they have not yet come in.
    pub(crate) end: Option<Pos>,
    is_last: bool,
}

impl Trace {
    pub(crate) fn stages(&self) -> Vec<Stage<'_>> {
        let push = |leg: Leg| {
            if let Ending::Deed(it) = leg.ending {
                it.direction.filter(|_| it.action == Action::Push)
            } else {
                None
            }
        };
        let mut stages: Vec<Stage<'_>> = Vec::new();
        for ((leg, cells), left) in self.walks().zip((0..self.legs.len()).rev()) {
            let path = &self.paths[leg.player][..leg.cells];
            let mut stage = Stage {
                leg,
                cells,
                pushes: push(leg).is_some().into(),
                end: path.last().copied(),
                is_last: left == 0,
            };
            let goes_on = |it: &mut Stage<'_>| {
                it.pushes > 0
                    && push(it.leg) == push(leg)
                    && it.leg.player == leg.player
                    && cells.len() == 2
            };
            if let Some(before) = stages.pop_if(goes_on) {
                (stage.leg.ending, stage.pushes) = (before.leg.ending, before.pushes + 1);
                stage.cells = &path[path.len() - before.cells.len() - 1..];
            }
            stages.push(stage);
        }
        stages
    }
}

impl Stage<'_> {
    /// `Go 2 west, 1 north, and take key a at 1,0`, where `cells` are its last.
    pub(crate) fn tell(&self, level: &Level, cells: &[Pos]) -> String {
        let place = self.end.map(|it| level.place(it)).unwrap_or_default();
        let deed = match (self.leg.ending, self.cells.last()) {
            (Ending::Deed(step), _) if self.pushes > 1 => {
                format!("{} {} times", level.tell_step(step, ""), self.pushes)
            }
            (Ending::Deed(step), _) => level.tell_step(step, ""),
            (Ending::Jump, Some(&from)) => {
                format!("take the portal at {} to {place}", level.place(from))
            }
            (Ending::Entry, Some(&from)) => {
                format!("go out at {} and in at {place}", level.place(from))
            }
            (Ending::Entry | Ending::Jump, None) => format!("come in at {place}"),
            (Ending::Pause, _) => {
                format!("{} at {place}", if self.is_last { "arrive" } else { "wait" })
            }
        };
        let walked = &cells[..cells.len().saturating_sub(self.pushes)];
        self.sentence(
            level,
            if walked.len() > 1 { format!("go {}, and {deed}", directions(walked)) } else { deed },
        )
    }

    /// `Go 2 west`, where `cells` are not its last.
    pub(crate) fn tell_part(&self, level: &Level, cells: &[Pos]) -> String {
        self.sentence(level, format!("go {}", directions(cells)))
    }

    fn sentence(&self, level: &Level, mut words: String) -> String {
        if level.teammates.is_empty() {
            words[..1].make_ascii_uppercase();
            return words;
        }
        format!("Player {}: {words}", self.leg.player + 1)
    }
}

fn heading(from: Pos, to: Pos) -> Heading {
    Heading::of(from.step_to(to))
}

/// The straight stretches of a walk, each with both its ends.
pub(crate) fn runs(mut cells: &[Pos]) -> impl Iterator<Item = (Heading, &[Pos])> + Clone {
    std::iter::from_fn(move || {
        let way = heading(*cells.first()?, *cells.get(1)?);
        let steps = cells.windows(2).take_while(|it| heading(it[0], it[1]) == way).count();
        let run = &cells[..=steps];
        cells = &cells[steps..];
        Some((way, run))
    })
}

fn directions(cells: &[Pos]) -> String {
    let told: Vec<_> = runs(cells)
        .take(MOST_RUNS + 1)
        .map(|(way, run)| format!("{} {way}", run.len() - 1))
        .collect();
    if told.len() > MOST_RUNS {
        format!("{} steps, starting {}", cells.len() - 1, told[..3].join(", "))
    } else {
        told.join(", ")
    }
}

/// By player, a letter for each step. `None` if one has no letter.
pub(crate) fn lurd(trace: &Trace) -> Option<Vec<String>> {
    let mut moves = vec![String::new(); trace.paths.len()];
    for (leg, cells) in trace.walks() {
        let letters = &mut moves[leg.player];
        for pair in cells.windows(2) {
            letters.push(
                ['u', 'l', 'r', 'd']
                    [Heading::STRAIGHT.iter().position(|&it| it == heading(pair[0], pair[1]))?],
            );
        }
        match leg.ending {
            Ending::Entry => return None,
            Ending::Deed(step) if step.action == Action::Push => {
                let last = letters.pop()?;
                letters.push(last.to_ascii_uppercase());
            }
            _ => {}
        }
    }
    Some(moves)
}
