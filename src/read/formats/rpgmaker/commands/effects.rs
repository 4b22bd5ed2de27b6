//! What commands do, and what they ask for.

use crate::grid::Pos;
use crate::read::formats::rpgmaker::model::Command;

use super::code;
use super::moves::{Moves, Walk};

/// A shop has no end of its goods.
pub(in crate::read) const PLENTY: u32 = 999;

/// A map's number and an event's.
pub(in crate::read) type EventId = (u32, u32);

/// What can be had, and asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::read) enum Name {
    Switch(u32),
    Item(u32),
    SelfSwitch(EventId, char),
    /// That event has been moved or erased.
    Gone(EventId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::read) enum Literal {
    Has(Name),
    Lacks(Name),
    /// The player chooses so, or wins a fight. The number tells the choices apart.
    Chosen(usize),
    /// A variable, a script, gold or the like.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Change {
    Give(Name, u32),
    Take(Name),
    /// `walk` is where the player is then led, from there.
    Transfer {
        map: u32,
        at: Pos,
        walk: Walk,
    },
    /// The player is moved within the map.
    Hop(Walk),
    /// That event is put somewhere else.
    Displace(EventId),
    /// The game is over.
    End,
    Script,
    /// A transfer by variables, a vehicle, another tileset, a hop that may not be the last, or a move of
    /// an event on whichever map the player is.
    OtherWay,
}

#[derive(Clone)]
pub(in crate::read) struct Effect {
    /// Each must hold.
    pub(in crate::read) guard: Vec<Literal>,
    pub(in crate::read) change: Change,
}

impl Change {
    pub(in crate::read) fn set(name: Name, is_on: bool) -> Self {
        if is_on { Self::Give(name, 1) } else { Self::Take(name) }
    }
}

impl Effect {
    pub(in crate::read) fn gift(&self) -> Option<Name> {
        if let Change::Give(name, _) = self.change { Some(name) } else { None }
    }

    /// Whether it takes the player somewhere that they could not walk to.
    pub(in crate::read) fn is_link(&self) -> bool {
        matches!(
            self.change,
            Change::Transfer { .. } | Change::Hop(Walk { passes_walls: true, .. })
        )
    }

    /// Whether a level has a thing for it.
    pub(in crate::read) fn is_followed(&self) -> bool {
        self.is_link() || self.gift().is_some()
    }
}

impl Literal {
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Has(name) => Self::Lacks(name),
            Self::Lacks(name) => Self::Has(name),
            Self::Chosen(number) => Self::Chosen(!number),
            Self::Unknown => Self::Unknown,
        }
    }

    pub(in crate::read) fn is_chosen(self) -> bool {
        matches!(self, Self::Chosen(_))
    }
}

fn self_switch(own: Option<EventId>, letter: &str) -> Option<Name> {
    Some(Name::SelfSwitch(own?, letter.chars().next()?))
}

/// What must hold for the block of a command to run. `number` tells it from other commands.
pub(super) fn condition(command: &Command, own: Option<EventId>, number: usize) -> Literal {
    let id = command.number(1) as u32;
    // In the editor's data 0 is on.
    let is_so =
        |name| if command.number(2) == 0 { Literal::Has(name) } else { Literal::Lacks(name) };
    match (command.code, command.number(0)) {
        _ if command.is_choice() => Literal::Chosen(number),
        (code::BRANCH, 0) => is_so(Name::Switch(id)),
        (code::BRANCH, 2) => self_switch(own, command.text(1)).map_or(Literal::Unknown, is_so),
        (code::BRANCH, 8) => Literal::Has(Name::Item(id)),
        _ => Literal::Unknown,
    }
}

/// All that a command does, but for where it leads the player.
pub(super) fn clauses(command: &Command, own: Option<EventId>) -> Vec<Change> {
    let at = |index| command.number(index);
    // The event that is meant is `own` unless it has a number.
    let out_of_the_way = |event: i64, is_displaced: bool| match own {
        Some((map, own)) => {
            let id = (map, if event > 0 { event as u32 } else { own });
            let mut clauses = vec![Change::Give(Name::Gone(id), 1)];
            clauses.extend(is_displaced.then_some(Change::Displace(id)));
            clauses
        }
        None if event > 0 => vec![Change::OtherWay],
        None => Vec::new(),
    };
    match command.code {
        code::SWITCHES => (at(0)..=at(1))
            .take(10_000)
            .map(|id| Change::set(Name::Switch(id as u32), at(2) == 0))
            .collect(),
        code::SELF_SWITCH => Vec::from_iter(
            self_switch(own, command.text(0)).map(|name| Change::set(name, at(1) == 0)),
        ),
        code::ITEMS if at(1) == 0 => vec![Change::Give(
            Name::Item(at(0) as u32),
            if at(2) == 0 { at(3).clamp(1, 9999) as u32 } else { 1 },
        )],
        code::ITEMS => vec![Change::Take(Name::Item(at(0) as u32))],
        code::SHOP | code::MORE_GOODS if at(0) == 0 => {
            vec![Change::Give(Name::Item(at(1) as u32), PLENTY)]
        }
        code::TRANSFER if at(0) != 0 => vec![Change::OtherWay],
        code::PLACE_VEHICLE | code::TILESET => vec![Change::OtherWay],
        code::PLACE_EVENT => out_of_the_way(at(0), true),
        code::ERASE => out_of_the_way(0, false),
        code::MOVE_ROUTE => {
            let moves = Moves::of(command.parameter(1));
            let mut clauses: Vec<Change> = moves
                .switches
                .iter()
                .map(|&(id, is_on)| Change::set(Name::Switch(id), is_on))
                .collect();
            clauses.extend(moves.has_script.then_some(Change::Script));
            if at(0) >= 0 && (moves.does_step || moves.is_through) {
                clauses.extend(out_of_the_way(at(0), moves.does_step));
            }
            clauses
        }
        code::GAME_OVER | code::TITLE_SCREEN => vec![Change::End],
        code::SCRIPT | code::PLUGIN_OF_MV | code::PLUGIN_OF_MZ => vec![Change::Script],
        _ => Vec::new(),
    }
}
