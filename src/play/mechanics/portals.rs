//! A player on a portal may jump to its far end, and back unless it is one-way.

use crate::level::{Cell, Level};

#[derive(Clone, Copy)]
pub(crate) struct Jump {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The portal's number, if there is no jump back.
    pub(crate) one_way: Option<u32>,
}

pub(crate) fn jumps(level: &Level) -> impl Iterator<Item = Jump> {
    level.portals.iter().zip(0..).flat_map(|(portal, number)| {
        let (from, to, one_way) = (portal.from, portal.to, portal.is_one_way.then_some(number));
        let back = one_way.is_none().then_some(Jump { from: to, to: from, one_way });
        [Jump { from, to, one_way }].into_iter().chain(back)
    })
}
