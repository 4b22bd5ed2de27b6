//! The steps of a play that a reader needs to follow it, and their words.

use crate::grid::Pos;
use crate::level::{Cell, Level};
use crate::text::display_by_name;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The first cell of the door, passage or item.
    pub at: Pos,
    /// What is done there.
    pub action: Action,
}

/// The kinds of [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Opens a door.
    Open,
    /// Takes a one-way passage.
    Pass,
    /// Picks something up, or presses a switch.
    Take,
}

impl Action {
    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Pass => "pass",
            Self::Take => "take",
        }
    }
}

display_by_name!(Action);

impl Level {
    /// `open door A at 2,1`. Each verb gets the `ending`, such as `s`.
    pub(crate) fn tell_step(&self, step: Step, ending: &str) -> String {
        let cell = Cell::new(step.at);
        let door = self.doors[self.doors.partition_point(|door| door.at < cell)..]
            .iter()
            .find(|door| door.is_shut());
        let item = self.items.get(self.items.partition_point(|item| item.at < cell));
        match (step.action, door, item) {
            (Action::Open, Some(door), _) => format!("open{ending} {}", self.door_at(door)),
            (Action::Take, _, Some(item)) => format!("take{ending} {}", self.item_at(item)),
            _ => format!("use{ending} the one-way passage at {}", self.place(step.at)),
        }
    }

    /// The steps in one sentence. Of many, the first and the last.
    pub(crate) fn tell_steps(&self, steps: &[Step], ending: &str) -> String {
        const SHOWN: usize = 10;
        let tell = |steps: &[Step]| {
            steps
                .iter()
                .map(|&step| self.tell_step(step, ending))
                .collect::<Vec<_>>()
                .join(", then ")
        };
        match steps.len().checked_sub(SHOWN + 2) {
            None => tell(steps),
            Some(hidden) => format!(
                "{}, then ({} more steps), then {}",
                tell(&steps[..SHOWN - 1]),
                hidden + 2,
                tell(&steps[steps.len() - 1..])
            ),
        }
    }
}
