//! The meaning of a thing whose file says what it is.

use std::sync::Arc;

use crate::level::Need;
use crate::read::legend::{Behaviour, Behaviours, Role};
use crate::read::raw_map::stated::{Stated, StatedRole};

/// `matched` are those of the legend, whose first `own_rules` are the user's and come first. Such a rule
/// says what a thing is, and so does away with all that it does.
pub(super) fn behaviours(stated: &Stated, matched: &Behaviours, own_rules: usize) -> Behaviours {
    let has_effect = matches!(stated.part, StatedRole::Key(..) | StatedRole::Link { .. });
    let own = matched.iter().filter(|it| it.rule < own_rules).map(|it| {
        if has_effect {
            Arc::new(Behaviour {
                rule: it.rule,
                place: it.place.clone(),
                ..Behaviour::plain(Role::Ignore)
            })
        } else {
            it.clone()
        }
    });
    let plain = |role| Behaviour {
        rule: own_rules,
        need: stated.need.clone(),
        is_guess: stated.is_hoped,
        is_named: true,
        ..Behaviour::plain(role)
    };
    let behaviour = match (stated.part.clone(), &stated.need) {
        (StatedRole::Floor, _) => plain(Role::Floor),
        (StatedRole::Wall(sides), _) => Behaviour { sides, ..plain(Role::Wall) },
        (StatedRole::Start, _) => plain(Role::Start),
        (StatedRole::Door { spends }, Some(Need::Count(name, 1))) => Behaviour {
            spends: Some(spends),
            names: vec![name.clone()],
            need: None,
            ..plain(Role::Door)
        },
        (StatedRole::Door { spends }, _) => Behaviour { spends: Some(spends), ..plain(Role::Door) },
        (StatedRole::Key(name, count), _) => {
            Behaviour { names: vec![name], count, ..plain(Role::Key) }
        }
        (StatedRole::Link { map, at, is_forced }, _) => {
            Behaviour { map, at: Some(at), is_forced, ..plain(Role::Portal) }
        }
    };
    own.chain([Arc::new(behaviour)]).collect()
}
