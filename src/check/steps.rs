//! Puts the steps of a play into words.

use crate::level::{Cell, Level};

use super::{Action, Step};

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
