//! From the conditions of events to needs.
//!
//! What is given stays, so a need can only ask for what is had. The rest is *hoped* to hold whenever the
//! player wants it: that a switch is off, a variable or a script. So a level that cannot be won even then
//! is truly lost, and `check` tries the level without those hopes to see whether a win rests on them.

use crate::level::Need;

use super::commands::effects::{Change, Effect, EventId, Literal, Name};
use super::events::{Event, Page};
use super::game::{Game, Map};

/// A guard as far as it is followed.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Terms {
    /// Sorted.
    pub(super) names: Vec<Name>,
    pub(super) is_hoped: bool,
    /// Whether the player can avoid it.
    pub(super) is_chosen: bool,
    /// Whether it stops holding once its own event has run.
    pub(super) is_once: bool,
}

/// One map of a game, alone or with the rest.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) game: &'a Game,
    pub(super) number: u32,
    pub(super) map: &'a Map,
    pub(super) is_linked: bool,
}

/// The ways in which an event that blocks at first can come to be passed.
pub(super) struct Openings {
    pub(super) ways: Vec<Terms>,
    /// The item that the only way uses up.
    pub(super) spent: Option<Name>,
}

impl View<'_> {
    pub(super) fn terms(self, guard: &[Literal], own: EventId) -> Terms {
        let (game, mut terms) = (self.game, Terms::default());
        for &literal in guard {
            let givers = |name| game.givers.get(&name).into_iter().flatten();
            match literal {
                Literal::Has(name) if game.given_otherwise.contains(&name) => terms.is_hoped = true,
                Literal::Has(name)
                    if !self.is_linked && givers(name).any(|it| it.0 != self.number) =>
                {
                    terms.is_hoped = true
                }
                Literal::Has(name) => terms.names.push(name),
                Literal::Lacks(name)
                    if game
                        .givers
                        .get(&name)
                        .is_some_and(|it| it.len() == 1 && it.contains(&own)) =>
                {
                    terms.is_once = true
                }
                Literal::Lacks(name) => {
                    terms.is_hoped |=
                        givers(name).next().is_some() || game.given_otherwise.contains(&name)
                }
                Literal::Chosen(_) => terms.is_chosen = true,
                Literal::Unknown => terms.is_hoped = true,
            }
        }
        terms.names.sort_unstable();
        terms.names.dedup();
        terms
    }

    /// Those of an event's effect, which is only hoped for if the player can miss their one chance of it.
    pub(super) fn terms_of(self, event: &Event, effect: &Effect) -> Terms {
        let mut terms = self.terms(&effect.guard, event.id);
        let is_up_to_player = |it: &&Literal| matches!(it, Literal::Has(_) | Literal::Chosen(_));
        let forestalls = |other: &Effect| {
            other.gift().is_some_and(|name| {
                effect.gift() != Some(name) && effect.guard.contains(&Literal::Lacks(name))
            }) && effect.guard.iter().filter(is_up_to_player).any(|it| !other.guard.contains(it))
        };
        // An event that was moved or erased is back when the player next comes to its map.
        let is_undone = matches!(effect.gift(), Some(Name::Gone(_)));
        terms.is_hoped |=
            terms.is_once && (is_undone || event.effects().any(|it| forestalls(it.1)));
        terms
    }

    /// Whether only this event gives the name, and only its own pages ask for it.
    pub(super) fn is_private(self, name: Name, own: EventId) -> bool {
        [&self.game.givers, &self.game.askers]
            .iter()
            .all(|it| it.get(&name).is_some_and(|it| it.len() == 1 && it.contains(&own)))
    }

    /// An event that opens itself is a door that needs what that takes.
    pub(super) fn openings(self, event: &Event) -> Openings {
        let (gone, has_floor) =
            ([Literal::Has(Name::Gone(event.id))], self.map.open_at(event.at) != 0);
        let blocks = |page: &Page| self.map.open_under(event, page) == 0;
        let last_blocking = event.pages.iter().rposition(blocks);
        // Each with whether a later page may shut the way again.
        let pages = event.pages.iter().enumerate().filter(|it| !blocks(it.1));
        let pages = pages.map(|(index, page)| (&page.conditions[..], Some(index) < last_blocking));
        let mut ways = Vec::new();
        for (guard, may_shut) in pages.chain(
            (has_floor && self.game.givers.contains_key(&Name::Gone(event.id)))
                .then_some((&gone[..], false)),
        ) {
            let mut terms = self.terms(guard, event.id);
            terms.is_hoped |= may_shut;
            match terms.names[..] {
                [name] if self.is_private(name, event.id) => {
                    let causes = event
                        .effects()
                        .filter(|it| it.1.gift() == Some(name))
                        .map(|it| self.terms_of(event, it.1));
                    ways.extend(causes.filter(|it| !it.names.contains(&name)).map(|it| Terms {
                        names: it.names,
                        is_hoped: it.is_hoped || terms.is_hoped,
                        ..Terms::default()
                    }));
                }
                _ => ways.push(terms),
            }
        }
        ways.sort_unstable();
        ways.dedup();
        let is_taken = |name: &Name| {
            matches!(name, Name::Item(_))
                && event.effects().any(|it| it.1.change == Change::Take(*name))
        };
        let spent = if let [Terms { names, .. }] = &ways[..] {
            names.first().copied().filter(|it| names.len() == 1 && is_taken(it))
        } else {
            None
        };
        Openings { ways, spent }
    }

    /// `None` if one of the ways asks for nothing.
    pub(super) fn need(self, ways: &[Terms]) -> Option<Need> {
        let joined = |mut parts: Vec<Need>, join: fn(Vec<Need>) -> Need| {
            if parts.len() > 1 { Some(join(parts)) } else { parts.pop() }
        };
        let each = ways.iter().map(|terms| {
            joined(
                terms.names.iter().map(|&it| Need::one(&self.game.words(it))).collect(),
                Need::All,
            )
        });
        joined(each.collect::<Option<_>>()?, Need::Any)
    }
}
