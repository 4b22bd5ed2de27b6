//! The roles that a rule can give, and the settings of each.

use crate::codes::View;
use crate::level::{Direction, Surface};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Wall,
    Floor,
    Start,
    Exit,
    Treasure,
    Key,
    Door,
    Switch,
    OneWay,
    Portal,
    Ignore,
    Crate,
    Pit,
    Plate,
    Ice,
    Arrival,
    Hazard,
    Belt,
    Platform,
    Ladder,
    Spring,
    Checkpoint,
    Lift,
}

/// Each role's name, and the settings that a rule may have with it.
pub(super) const ROLES: [(&str, Role, &[&str]); 23] = [
    ("wall", Role::Wall, &["sides", "open"]),
    ("floor", Role::Floor, &["cost"]),
    ("start", Role::Start, &["on"]),
    ("exit", Role::Exit, &["needs", "count"]),
    ("treasure", Role::Treasure, &["gives", "count"]),
    ("key", Role::Key, &["gives", "count"]),
    ("door", Role::Door, &["needs", "count", "spend", "join"]),
    ("switch", Role::Switch, &["gives", "opens", "toggle"]),
    ("one-way", Role::OneWay, &["direction"]),
    ("portal", Role::Portal, &["pair", "to", "one-way", "forced", "needs", "count", "map", "at"]),
    ("ignore", Role::Ignore, &[]),
    ("crate", Role::Crate, &["on"]),
    ("pit", Role::Pit, &[]),
    ("plate", Role::Plate, &["gives", "opens"]),
    ("ice", Role::Ice, &[]),
    ("arrival", Role::Arrival, &["called"]),
    ("hazard", Role::Hazard, &[]),
    ("belt", Role::Belt, &["direction"]),
    ("platform", Role::Platform, &["drop"]),
    ("ladder", Role::Ladder, &[]),
    ("spring", Role::Spring, &["height"]),
    ("checkpoint", Role::Checkpoint, &[]),
    ("lift", Role::Lift, &["path"]),
];

impl Role {
    pub(crate) fn name(self) -> &'static str {
        ROLES[self as usize].0
    }

    /// Whether it has a rule in this view.
    pub(crate) fn suits(self, view: View) -> bool {
        use Role::*;
        match self {
            Wall | Floor | Start | Exit | Treasure | Key | Door | Switch | Portal | Ignore
            | Arrival | Hazard => true,
            OneWay | Crate | Pit | Plate | Ice | Belt => view == View::Top,
            Platform | Ladder | Spring | Checkpoint | Lift => view == View::Side,
        }
    }

    pub(super) fn has_direction(self) -> bool {
        let (_, _, settings) = ROLES[self as usize];
        settings.contains(&"direction")
    }

    /// The surface that it gives to the floor, if any.
    pub(in crate::read) fn surface(self, direction: Option<Direction>) -> Option<Surface> {
        match self {
            Self::Ice => Some(Surface::Ice),
            Self::Belt => direction.map(Surface::Belt),
            _ => None,
        }
    }
}
