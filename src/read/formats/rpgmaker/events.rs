//! An event's pages, each with when it is active, whether it blocks, and what it does.

use crate::grid::Pos;
use crate::read::error::Error;

use super::commands::effects::{Change, Effect, EventId, Literal, Name};
use super::commands::moves::{Moves, Walk};
use super::commands::trace::{Trace, Tracer};
use super::model;
use super::passage::open_sides;

pub(super) struct Event {
    pub(super) id: EventId,
    pub(super) name: String,
    pub(super) note: String,
    pub(super) at: Pos,
    /// Without those that a later one always hides.
    pub(super) pages: Vec<Page>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    /// From the next cell, or across a counter.
    Beside,
    Underfoot {
        is_by_touch: bool,
    },
    /// Wherever the player is on the map.
    Automatic,
}

pub(super) struct Page {
    /// Its own conditions.
    pub(super) conditions: Vec<Literal>,
    /// The open sides of its cell, where it has a say in them.
    pub(super) open: Option<u8>,
    pub(super) trigger: Trigger,
    /// Whether it blocks wherever it has wandered to.
    pub(super) is_in_the_way: bool,
    /// Whether it runs again and again with the player held still, and may put no end to that.
    pub(super) is_endless: bool,
    /// Whether it holds the player still in a loop that may never end.
    pub(super) may_hang: bool,
    /// Whether the player can always answer so that it leaves them where they are.
    pub(super) can_be_declined: bool,
    /// Their guards have its conditions, and that no later page is active.
    pub(super) effects: Vec<Effect>,
}

fn conditions(page: &model::Page, own: EventId) -> Vec<Literal> {
    let it = &page.conditions;
    let letter = it.self_switch_ch.chars().next().unwrap_or('A');
    let all = [
        (it.switch1_valid, Literal::Has(Name::Switch(it.switch1_id))),
        (it.switch2_valid, Literal::Has(Name::Switch(it.switch2_id))),
        (it.self_switch_valid, Literal::Has(Name::SelfSwitch(own, letter))),
        (it.item_valid, Literal::Has(Name::Item(it.item_id))),
        (it.variable_valid || it.actor_valid, Literal::Unknown),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// Whether the player cannot get past a page that a touch sets off, which runs if `guard` holds.
fn always_stops(effects: &[Effect], guard: &[Literal]) -> bool {
    let stops = |it: &Effect| {
        it.guard == guard
            && matches!(
                it.change,
                Change::End | Change::Hop(Walk { by: (0, 0), ahead: ..0, is_lost: false, .. })
            )
    };
    effects.iter().any(stops) && !effects.iter().any(Effect::is_link)
}

/// Whether a page with these conditions may cease to be the active one through this change of its own.
fn may_end(change: Change, own: EventId, conditions: &[Literal], later: &[Vec<Literal>]) -> bool {
    match change {
        Change::Give(name, _) => {
            name == Name::Gone(own) || later.iter().flatten().any(|&it| it == Literal::Has(name))
        }
        Change::Take(name) => conditions.contains(&Literal::Has(name)),
        Change::Hop(_) | Change::Displace(_) => false,
        Change::Transfer { .. } | Change::End | Change::Script | Change::OtherWay => true,
    }
}

/// A transfer that another follows is no place where the player surely comes to rest.
fn doubt_stopovers(effects: &mut [Effect], tracer: &mut Tracer<'_>) -> Result<(), Error> {
    let transfers: Vec<usize> = (0..effects.len())
        .filter(|&it| matches!(effects[it].change, Change::Transfer { .. }))
        .collect();
    for (place, &index) in transfers.iter().enumerate() {
        tracer.work.spend(transfers.len() * (1 + effects[index].guard.len()))?;
        let guard = &effects[index].guard;
        let follows =
            |later: &Effect| later.guard.starts_with(guard) || guard.starts_with(&later.guard);
        if transfers[place + 1..].iter().any(|&it| follows(&effects[it])) {
            effects[index].guard.push(Literal::Unknown);
        }
    }
    Ok(())
}

impl Event {
    pub(super) fn new(
        id: EventId,
        at: Pos,
        event: model::Event,
        flags: &[Option<u32>],
        tracer: &mut Tracer<'_>,
    ) -> Result<Self, Error> {
        tracer.work.spend(event.pages.len().pow(2))?;
        let all: Vec<Vec<Literal>> = event.pages.iter().map(|it| conditions(it, id)).collect();
        let mut pages = Vec::new();
        for (index, page) in event.pages.iter().enumerate() {
            // The last page whose conditions hold is the active one.
            let hiding = all[index + 1..].iter().map(|later| {
                let mut more =
                    later.iter().filter(|&it| *it == Literal::Unknown || !all[index].contains(it));
                more.next_back()
                    .map(|&it| if let Literal::Has(name) = it { Literal::Lacks(name) } else { it })
            });
            let Some(hiding) = hiding.collect::<Option<Vec<Literal>>>() else { continue };
            let guard = [&all[index][..], &hiding].concat();
            let Trace { mut effects, may_hang, can_be_declined } =
                tracer.trace(&page.list, Some(id), guard.clone())?;
            let moves =
                if page.move_type == 3 { Moves::of(&page.move_route) } else { Moves::default() };
            for &(switch, is_on) in &moves.switches {
                effects.push(Effect {
                    guard: guard.clone(),
                    change: Change::set(Name::Switch(switch), is_on),
                });
            }
            let wanders = matches!(page.move_type, 1 | 2) || moves.does_step;
            let is_solid = page.priority_type == 1 && !page.through && !moves.is_through;
            let is_touched = matches!(page.trigger, 1 | 2) && !wanders;
            let stops = is_touched && page.priority_type != 1 && always_stops(&effects, &guard);
            let ends = |it: &Effect| {
                it.guard[guard.len()..].iter().all(|it| it.is_chosen())
                    && may_end(it.change, id, &all[index], &all[index + 1..])
            };
            let is_endless = page.trigger == 3
                && page.list.iter().any(|it| it.code != 0)
                && !guard.contains(&Literal::Unknown)
                && !effects.iter().any(ends);
            // Common events that call each other may repeat one transfer thousands of times.
            effects.dedup_by(|a, b| {
                matches!(a.change, Change::Transfer { .. })
                    && a.change == b.change
                    && a.guard == b.guard
            });
            doubt_stopovers(&mut effects, tracer)?;
            pages.push(Page {
                conditions: all[index].clone(),
                open: match page.priority_type {
                    _ if stops => Some(0),
                    _ if page.through || moves.is_through || wanders => None,
                    0 if page.image.tile_id > 0 => open_sides(flags, page.image.tile_id),
                    1 => Some(0),
                    _ => None,
                },
                trigger: match (page.trigger, page.priority_type) {
                    (3 | 4, _) => Trigger::Automatic,
                    (_, 1) => Trigger::Beside,
                    _ if stops => Trigger::Beside,
                    _ => Trigger::Underfoot { is_by_touch: is_touched },
                },
                is_in_the_way: is_solid && wanders,
                is_endless,
                may_hang: may_hang && page.trigger != 4,
                can_be_declined,
                effects,
            });
        }
        Ok(Self { id, name: event.name, note: event.note, at, pages })
    }

    /// Whether the effect always comes with a gift that keeps it from coming again.
    pub(super) fn does_once(&self, effect: &Effect) -> bool {
        self.effects().any(|(_, other)| {
            effect.guard.starts_with(&other.guard)
                && other.gift().is_some_and(|name| effect.guard.contains(&Literal::Lacks(name)))
        })
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = (&Page, &Effect)> + Clone {
        self.pages.iter().flat_map(|page| page.effects.iter().map(move |it| (page, it)))
    }
}
