//! The steps of a play that a reader needs to follow it, and their words.

use crate::grid::Pos;
use crate::level::{Cell, Door, Level};
use crate::text::{display_by_name, list};

use super::Heading;
use super::mechanics::doors;
use super::mechanics::portals::jumps;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The first cell of the door, passage or item; the crate; or the cell that a slide, a ride or a step starts from.
    pub at: Pos,
    /// What is done there.
    pub action: Action,
    /// The way that a push, a slide or a step goes.
    pub direction: Option<Heading>,
    /// Which of the ways to pay for a door is taken, which of the portals on a cell, or which node a flight leads to.
    pub(crate) choice: u32,
}

impl Step {
    pub(crate) fn new(at: Pos, action: Action) -> Self {
        Self { at, action, direction: None, choice: 0 }
    }
}

/// The kinds of [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Opens a door.
    Open,
    /// Takes a one-way passage or a forced portal, or enters a door that may shut again.
    Pass,
    /// Picks something up, or presses a switch.
    Take,
    /// Flips a toggle.
    Flip,
    /// Pushes a crate.
    Push,
    /// Starts a slide.
    Slide,
    /// Steps onto a belt.
    Ride,
    /// Takes a plain step, or a portal by choice. Only a losing order has one, at its end.
    Walk,
    /// Comes down from a jump or a fall.
    Land,
    /// Dies, and returns to the checkpoint.
    Die,
}

impl Action {
    /// Its name in lower case.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Pass => "pass",
            Self::Take => "take",
            Self::Flip => "flip",
            Self::Push => "push",
            Self::Slide => "slide",
            Self::Ride => "ride",
            Self::Walk => "walk",
            Self::Land => "land",
            Self::Die => "die",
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
        let items = &self.items[self.items.partition_point(|item| item.at < cell)..];
        let item = items.iter().find(|it| {
            !it.kind.is_unseen() && it.kind.is_control() == (step.action == Action::Flip)
        });
        let (place, way) = (self.place(step.at), step.direction.map_or("", Heading::name));
        match (step.action, door, item) {
            (Action::Open, Some(door), _) => {
                format!("open{ending} {}{}", self.door_at(door), self.payment(door, step.choice))
            }
            (Action::Take, _, Some(item)) => format!("take{ending} {}", self.item_at(item)),
            (Action::Flip, _, Some(item)) => format!("flip{ending} {}", self.item_at(item)),
            (Action::Push, ..) => {
                format!("push{} the crate at {place} {way}", ending.replace('s', "es"))
            }
            (Action::Slide, ..) => format!("slide{ending} {way} from {place}"),
            (Action::Ride, ..) => format!("step{ending} {way} from {place} onto the belt"),
            (Action::Walk, ..) if way.is_empty() => format!("take{ending} the portal at {place}"),
            (Action::Walk, ..) => format!("step{ending} {way} from {place}"),
            (Action::Land, ..) => format!("land{ending} at {place}"),
            (Action::Die, ..) => {
                format!("die{ending} at {place}, and return{ending} to the checkpoint")
            }
            _ if self.side.is_some() => format!("take{ending} the portal at {place}"),
            _ if self.has_forced_portal(step.at) => {
                format!("step{ending} on the portal at {place}")
            }
            _ => match self.controlled_door(step.at) {
                Some(door) => format!("enter{ending} {} at {place}", self.door_words(door)),
                None => format!("use{ending} the one-way passage at {place}"),
            },
        }
    }

    /// `, paying with a`, where there is a choice.
    fn payment(&self, door: &Door, payment: u32) -> String {
        let mut ways = match door.need {
            Some(need) if door.spends => doors::payments(self, self.condition(need)),
            _ => Vec::new(),
        };
        let has_choice = ways.len() > 1 && (payment as usize) < ways.len();
        let prices = if has_choice { ways.swap_remove(payment as usize) } else { Vec::new() };
        let keys = list(
            prices.iter().filter(|price| price.paid > 0).map(|price| self.short_name(price.key)),
            4,
        );
        if keys.is_empty() { keys } else { format!(", paying with {keys}") }
    }

    pub(crate) fn has_forced_portal(&self, at: Pos) -> bool {
        jumps(self).any(|it| it.from.pos() == at && self.portals[it.portal as usize].is_forced)
    }

    pub(crate) fn controlled_door(&self, at: Pos) -> Option<&Door> {
        self.doors
            .iter()
            .find(|door| door.is_controlled && self.cells(&door.cells).any(|it| it == at))
    }

    /// The steps as a numbered list. Of many, the first and the last.
    pub(crate) fn list_steps(&self, steps: &[Step]) -> Vec<String> {
        const FIRST: usize = 10;
        let line = |index: usize| format!("{}. {}", index + 1, self.tell_step(steps[index], ""));
        if steps.len() <= FIRST + 2 {
            return (0..steps.len()).map(line).collect();
        }
        let rest = format!("({} more steps)", steps.len() - FIRST - 1);
        (0..FIRST).map(line).chain([rest, line(steps.len() - 1)]).collect()
    }
}
