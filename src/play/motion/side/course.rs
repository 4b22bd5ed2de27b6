//! A level as one size of player meets it, whatever their jump.

use crate::grid::Pos;
use crate::level::side::{Player, Point, SideView};
use crate::level::{Goal, Level, Start};
use crate::search::meter::{Exhausted, Meter};

use super::frame::Piece;
use super::physics::Physics;
use super::press::Button;
use super::space::{Mark, Space, ThingId};
use super::stands::{Ledge, Stand, Stands};
use super::things::{Detail, Thing, Things};

/// About what a cell of a thing takes, with its marks.
const THING_BYTES: usize = 256;

#[derive(Clone)]
pub(crate) struct Course<'a> {
    pub(crate) level: &'a Level,
    pub(super) space: Space,
    pub(super) things: Things,
    pub(super) stands: Stands,
    pub(crate) start: Stand,
    /// What it has claimed.
    bytes: usize,
}

impl<'a> Course<'a> {
    /// The player must be no larger than the level's own, who fits at the start.
    pub(crate) fn new(
        (level, side): (&'a Level, &SideView),
        player: &Player,
        (goal, detail): (Goal, Detail),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let room = meter.bytes_left;
        let mut space = Space::new(level, side, player, meter)?;
        meter.reserve(THING_BYTES * (level.cells.len() + 2 * level.portals.len()))?;
        let things = Things::new((level, side), (goal, detail), &mut space);
        meter.tick(256 * level.cells.len())?;
        let Start::At(cell) = level.start else { unreachable!("the builder asks for a start") };
        let place = space.place(level, cell).expect("the builder has found room at the start");
        let mut stands = Stands::default();
        let start = stands.single(Piece::put_at(place));
        Ok(Self { level, space, things, stands, start, bytes: room - meter.bytes_left })
    }

    pub(crate) fn copy(&self, meter: &mut Meter<'_>) -> Result<Self, Exhausted> {
        meter.reserve(self.bytes)?;
        meter.tick(self.bytes / 8)?;
        Ok(self.clone())
    }

    pub(crate) fn physics(&self, player: Player) -> Physics {
        Physics::new(player, &self.space.springs)
    }

    /// The player's state before the first frame.
    pub(crate) fn first_state(&self) -> Piece {
        self.stands.pieces(self.start)[0]
    }

    /// Whether its flights leave out pickups that matter, as [`Detail::Rough`] lets them.
    pub(crate) fn is_rough(&self) -> bool {
        self.things.has_optional_pickups()
    }

    /// Where a checkpoint or a portal should put the player, and the model has no rule for what is in the way.
    pub(crate) fn unplaced(&self) -> &[Pos] {
        &self.things.unplaced
    }

    /// The far ends of portals where the player does not fit. Those portals are left out.
    pub(crate) fn cramped_portals(&self) -> &[Pos] {
        &self.things.cramped_portals
    }

    /// Whether the player's box is clear of solid ground there.
    pub(crate) fn has_room(&self, at: Point) -> bool {
        self.space.has_room(at)
    }

    /// Where the player rests in these stands.
    pub(crate) fn ledges(&self, stands: impl IntoIterator<Item = Stand>) -> Vec<Ledge> {
        let mut ledges = Vec::new();
        for stand in stands {
            self.stands.ledges(stand, &mut ledges);
        }
        ledges
    }

    /// By shut door, the one that stands for it and the neighbours that open with it.
    pub(crate) fn first_doors(&self) -> &hashbrown::HashMap<u32, u32> {
        &self.things.first_doors
    }

    /// The toggles that a player in these states can flip, with the columns. They must be at rest, and in no doorway.
    pub(super) fn toggles(&self, piece: Piece) -> Vec<(ThingId, u64)> {
        let (y, word, mut toggles) = (piece.phase.y, piece.phase.word, Vec::new());
        if piece.is_at_rest() && piece.phase.half == 0 {
            let bits = piece.bits & !self.space.zone(y, word, |it| matches!(it, Mark::Inside(_)));
            for span in self.space.spans(y, word).filter(|span| span.bits & bits != 0) {
                if let Mark::Usable(thing) = span.mark
                    && matches!(self.things.get(thing), Thing::Toggle(_))
                {
                    toggles.push((thing, span.bits & bits));
                }
            }
        }
        toggles
    }

    /// The button that works a toggle or a portal.
    pub(super) fn button(&self, thing: ThingId) -> Option<Button> {
        match self.things.get(thing) {
            &Thing::Toggle(item) => Some(Button::Flip(self.level.items[item as usize].at.pos())),
            Thing::Portal(jump) => Some(Button::Enter(jump.to)),
            _ => None,
        }
    }

    /// The buttons of all that these states may touch.
    pub(super) fn usable(&self, piece: Piece) -> Vec<Button> {
        let mut buttons = Vec::new();
        for span in self.space.spans(piece.phase.y, piece.phase.word) {
            if let Mark::Usable(thing) = span.mark {
                buttons.extend(self.button(thing));
            }
        }
        buttons
    }
}
