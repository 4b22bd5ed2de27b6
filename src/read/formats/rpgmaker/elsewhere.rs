//! The effects that belong to no map: those of common events, items, skills and fights.

use crate::read::error::Error;

use super::commands::effects::{Change, Effect, Literal, Name};
use super::commands::trace::Tracer;
use super::model::{CommonEvent, Entry};

const PARALLEL: u8 = 2;
const IN_A_FIGHT: u8 = 1;
const NEVER: u8 = 3;

#[derive(Default)]
pub(super) struct Elsewhere {
    /// Those that can happen as soon as their conditions hold.
    pub(super) followed: Vec<Effect>,
    /// Those whose time or place is not known. What they give is hoped for.
    pub(super) unfollowed: Vec<Effect>,
    /// How many lists hold the player still in a loop that may never end.
    pub(super) hangs: usize,
}

impl Elsewhere {
    /// One that has no trigger runs only where it is called.
    pub(super) fn add_common(
        &mut self,
        common: &CommonEvent,
        tracer: &mut Tracer<'_>,
    ) -> Result<(), Error> {
        if common.trigger != 0 {
            let trace = tracer.trace(
                &common.list,
                None,
                vec![Literal::Has(Name::Switch(common.switch_id))],
            )?;
            self.hangs += usize::from(trace.may_hang && common.trigger != PARALLEL);
            self.followed.extend(trace.effects);
        }
        Ok(())
    }

    /// What an item gives can be had wherever the item is held.
    pub(super) fn add_item(
        &mut self,
        id: u32,
        item: &Entry,
        tracer: &mut Tracer<'_>,
    ) -> Result<(), Error> {
        match item.occasion {
            NEVER => return Ok(()),
            IN_A_FIGHT => return self.add_unfollowed(item, tracer),
            _ => {}
        }
        let guard = vec![Literal::Has(Name::Item(id))];
        let trace = tracer.trace(&item.calls(), None, guard.clone())?;
        let (gifts, others): (Vec<_>, Vec<_>) =
            trace.effects.into_iter().partition(|it| it.gift().is_some());
        if item.consumable && !gifts.is_empty() {
            self.unfollowed.push(Effect { guard, change: Change::Take(Name::Item(id)) });
        }
        self.hangs += usize::from(trace.may_hang);
        self.followed.extend(gifts);
        self.unfollowed.extend(others);
        Ok(())
    }

    /// The entry is a skill, a troop, or an item for fights.
    pub(super) fn add_unfollowed(
        &mut self,
        entry: &Entry,
        tracer: &mut Tracer<'_>,
    ) -> Result<(), Error> {
        let calls = entry.calls();
        for list in entry.pages.iter().map(|page| &page.list).chain([&calls]) {
            let trace = tracer.trace(list, None, Vec::new())?;
            self.hangs += usize::from(trace.may_hang);
            self.unfollowed.extend(trace.effects);
        }
        Ok(())
    }
}
