//! A route in words, as numbered instructions.

use crate::grid::Pos;
use crate::level::Level;
use crate::play::{Action, Heading};

use super::trace::{Ending, Segment, Trace};

const MOST_RUNS: usize = 10;

/// A segment, with those after it that push the same crate straight on.
pub(crate) struct Instruction<'a> {
    /// It ends as the first of them does, and where the last does.
    pub(crate) segment: Segment,
    /// From the one that it starts on, as in [`Trace::walks`].
    pub(crate) cells: &'a [Pos],
    pub(crate) pushes: usize,
    /// Where the player is after it, unless they have not yet come in.
    pub(crate) end: Option<Pos>,
    is_last: bool,
}

impl Trace {
    pub(crate) fn instructions(&self) -> Vec<Instruction<'_>> {
        let push = |segment: Segment| match segment.ending {
            Ending::Action(step) if step.action == Action::Push => step.direction,
            _ => None,
        };
        let mut instructions: Vec<Instruction<'_>> = Vec::new();
        for ((segment, cells), left) in self.walks().zip((0..self.segments.len()).rev()) {
            let path = &self.paths[segment.player][..segment.cells];
            let mut instruction = Instruction {
                segment,
                cells,
                pushes: push(segment).is_some().into(),
                end: path.last().copied(),
                is_last: left == 0,
            };
            let goes_on = |it: &mut Instruction<'_>| {
                it.pushes > 0
                    && push(it.segment) == push(segment)
                    && it.segment.player == segment.player
                    && cells.len() == 2
            };
            if let Some(before) = instructions.pop_if(goes_on) {
                (instruction.segment.ending, instruction.pushes) =
                    (before.segment.ending, before.pushes + 1);
                instruction.cells = &path[path.len() - before.cells.len() - 1..];
            }
            instructions.push(instruction);
        }
        instructions
    }
}

impl Instruction<'_> {
    /// `Go 2 west, 1 north, and take key a at 1,0`, where `cells` are its last.
    pub(crate) fn tell(&self, level: &Level, cells: &[Pos]) -> String {
        let place = self.end.map(|it| level.place(it)).unwrap_or_default();
        let what = match (self.segment.ending, self.cells.last()) {
            (Ending::Action(step), _) if self.pushes > 1 => {
                format!("{} {} times", level.tell_step(step, ""), self.pushes)
            }
            (Ending::Action(step), _) => level.tell_step(step, ""),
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
            if walked.len() > 1 { format!("go {}, and {what}", directions(walked)) } else { what },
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
        format!("Player {}: {words}", self.segment.player + 1)
    }
}

fn heading(from: Pos, to: Pos) -> Heading {
    Heading::of(from.step_to(to))
}

/// The straight runs of a walk, each with both its ends.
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
    for (segment, cells) in trace.walks() {
        let letters = &mut moves[segment.player];
        for pair in cells.windows(2) {
            letters.push(
                ['u', 'l', 'r', 'd']
                    [Heading::STRAIGHT.iter().position(|&it| it == heading(pair[0], pair[1]))?],
            );
        }
        match segment.ending {
            Ending::Entry => return None,
            Ending::Action(step) if step.action == Action::Push => {
                let last = letters.pop()?;
                letters.push(last.to_ascii_uppercase());
            }
            _ => {}
        }
    }
    Some(moves)
}
