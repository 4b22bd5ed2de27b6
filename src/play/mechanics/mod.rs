//! A file for each mechanic, with its rules and the [properties](Property) that it declares.
//!
//! A shortcut runs only where all of a level's mechanics have the property that it needs. The compiler
//! keeps that true: [`Level::for_each_mechanic`] must name every field of a level, and both
//! [`Mechanic::properties`] and [`rule_cells`](super::terrain::rule_cells) every mechanic.

mod belts;
pub(super) mod crates;
pub(crate) mod doors;
mod hazards;
mod ice;
pub(crate) mod items;
mod needs;
pub(crate) mod one_ways;
pub(crate) mod portals;
mod property;
pub(crate) mod surfaces;
mod toggles;

use crate::grid::Plan;
use crate::level::{ItemKind, Level, Surface};
use crate::play::motion::top_down;

pub(crate) use property::Property;
use surfaces::SurfaceRules;

/// A rule of play that a level may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mechanic {
    /// The motion from above.
    Walking,
    /// The motion from the side.
    Jumping,
    Wrapping,
    Doors,
    SpentKeys,
    /// A door that uses a key up, and that a switch would open for nothing.
    SwitchedLocks,
    /// Doors that toggles or plates hold open.
    ControlledDoors,
    /// Cells and portals.
    OneWays,
    Portals,
    PortalsIntoDoors,
    ForcedPortals,
    /// Forced portals with a need.
    ConditionalPortals,
    Needs,
    /// Exits and keys with a need.
    ConditionalItems,
    Toggles,
    Plates,
    /// On a node, it says that a crate may be pushed there.
    Crates,
    Pits,
    Hazards,
    Ice,
    Belts,
}

impl Mechanic {
    const fn properties(self) -> &'static [Property] {
        match self {
            Self::Walking => top_down::PROPERTIES,
            // Hardly any flight can be taken back, and an open door is one less thing to stand on.
            Self::Jumping => &[],
            Self::Wrapping => top_down::WRAPPING,
            Self::Doors => doors::KEPT_KEYS,
            Self::SpentKeys => doors::SPENT_KEYS,
            Self::SwitchedLocks => doors::SWITCHED_LOCKS,
            Self::ControlledDoors => doors::CONTROLLED,
            Self::OneWays => one_ways::PROPERTIES,
            Self::Portals => portals::BY_CHOICE,
            Self::PortalsIntoDoors => portals::INTO_DOORS,
            Self::ForcedPortals => portals::FORCED,
            Self::ConditionalPortals => portals::CONDITIONAL,
            Self::Needs | Self::ConditionalItems => needs::PROPERTIES,
            Self::Toggles => toggles::PROPERTIES,
            Self::Plates => toggles::PLATES,
            Self::Crates => crates::CRATES,
            Self::Pits => crates::PITS,
            Self::Hazards => hazards::PROPERTIES,
            Self::Ice => ice::PROPERTIES,
            Self::Belts => belts::PROPERTIES,
        }
    }
}

impl Surface {
    #[inline]
    pub(crate) const fn rules(self) -> SurfaceRules {
        match self {
            Self::Ice => ice::RULES,
            Self::Belt(direction) => belts::rules(direction),
        }
    }
}

/// The mechanics of a level, or of one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mechanics {
    members: u32,
    /// A bit for each property that some member lacks.
    lacking: u16,
}

impl Mechanics {
    pub(crate) fn add(&mut self, mechanic: Mechanic) {
        if !self.has(mechanic) {
            self.members |= 1 << mechanic as u32;
            self.lacking |=
                !mechanic.properties().iter().fold(0, |bits, &it| bits | 1 << it as u16);
        }
    }

    #[inline]
    pub(crate) fn has(self, mechanic: Mechanic) -> bool {
        self.members & 1 << mechanic as u32 != 0
    }

    /// Whether every one of them has the property.
    #[inline]
    pub(crate) fn are(self, property: Property) -> bool {
        self.lacking & 1 << property as u16 == 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.members == 0
    }
}

impl Level {
    /// Whether a play can take a step that may not be undone: spend a key, go one way, push, slide,
    /// or pass a door that shuts again.
    pub(crate) fn has_irreversible_steps(&self) -> bool {
        !self.mechanics().are(Property::Reversible)
    }

    pub(crate) fn mechanics(&self) -> Mechanics {
        let mut found = Mechanics::default();
        self.for_each_mechanic(|it| found.add(it));
        found
    }

    /// A mechanic may come many times.
    pub(super) fn for_each_mechanic(&self, mut visit: impl FnMut(Mechanic)) {
        // No `..`: a new field must either add a mechanic or be listed as having no rules of its own.
        let Self {
            plan,
            items,
            doors,
            one_ways,
            portals,
            conditions,
            crates,
            pits,
            surfaces,
            hazards,
            side,
            // Octile steps are a few more links, with the rules of the two straight steps that each stands for.
            is_octile: _,
            costs: _,
            name: _,
            start: _,
            teammates: _,
            target: _,
            goal: _,
            key_names: _,
            held: _,
            lasting: _,
            areas: _,
            area_index: _,
            crate_stops: _,
            may_restart: _,
            has_incidental_locks: _,
            is_world: _,
            faults: _,
            may_start_blocked: _,
            cells: _,
        } = self;
        let Plan { tori, size: _, floor: _, fences: _, moves: _ } = &**plan;
        visit(if side.is_some() { Mechanic::Jumping } else { Mechanic::Walking });
        if !tori.is_empty() {
            visit(Mechanic::Wrapping);
        }
        for item in items {
            match item.kind {
                ItemKind::Toggle(_) => visit(Mechanic::Toggles),
                ItemKind::Plate(_) => visit(Mechanic::Plates),
                // These only act through doors and the goal.
                ItemKind::Key(..)
                | ItemKind::Switch(_)
                | ItemKind::Tally(..)
                | ItemKind::Treasure
                | ItemKind::Exit
                | ItemKind::Arrival => {}
            }
            if item.need.is_some() {
                visit(Mechanic::ConditionalItems);
            }
        }
        for door in doors {
            let spends_its_key = door.lock.is_some_and(|lock| lock.spends);
            if door.is_shut() {
                visit(Mechanic::Doors);
            }
            if doors::spends(door) {
                visit(Mechanic::SpentKeys);
            }
            if spends_its_key && !door.switches.is_empty() {
                visit(Mechanic::SwitchedLocks);
            }
            if door.is_controlled {
                visit(Mechanic::ControlledDoors);
            }
        }
        for portal in portals {
            visit(Mechanic::Portals);
            if portal.is_one_way {
                visit(Mechanic::OneWays);
            }
            if portal.is_forced {
                visit(Mechanic::ForcedPortals);
            }
            if portal.is_forced && portal.need.is_some() {
                visit(Mechanic::ConditionalPortals);
            }
        }
        for &(_, surface) in surfaces {
            visit(surface.rules().mechanic);
        }
        if !portals::far_doors(self).is_empty() {
            visit(Mechanic::PortalsIntoDoors);
        }
        if !one_ways.is_empty() {
            visit(Mechanic::OneWays);
        }
        if !conditions.is_empty() {
            visit(Mechanic::Needs);
        }
        if !crates.is_empty() {
            visit(Mechanic::Crates);
        }
        if !pits.is_empty() {
            visit(Mechanic::Pits);
        }
        if hazards.is_some() {
            visit(Mechanic::Hazards);
        }
    }
}
