//! Tells a map from other text, by how many of its cells are walls, floor and marks.

use crate::read::formats::Known;
use crate::read::raw_map::{Description, RawMap};

use super::alphabet::Alphabet;

#[derive(Default)]
pub(super) struct Tally {
    /// Walls, floor, marks, and all that a rule or a custom explains.
    pub(super) signs: usize,
    /// Keys, doors and one-way cells.
    letters: usize,
    unknown: usize,
    spaces: usize,
    /// The cells of the commonest character but the space.
    commonest: usize,
    has_start: bool,
    has_walls: bool,
}

impl Tally {
    pub(super) fn of(raw: &RawMap, alphabet: &mut Alphabet) -> Self {
        let mut tally = Self::default();
        for thing in &raw.things {
            let Description::Character { character, custom, .. } = thing.description else {
                continue;
            };
            let cells = thing.footprint.cells();
            if character == ' ' {
                tally.spaces += cells;
                continue;
            }
            match alphabet.of(character) {
                _ if custom.is_some() || "#*.@$>".contains(character) => tally.signs += cells,
                Known::ByLegend => tally.signs += cells,
                Known::BuiltIn => tally.letters += cells,
                Known::Not => tally.unknown += cells,
            }
            tally.commonest = tally.commonest.max(cells);
            tally.has_start |= character == '@';
            tally.has_walls |= character == '#';
        }
        tally
    }

    /// Whether they are a map, be it one with a fault or in another game's characters.
    pub(super) fn is_of_a_map(&self, is_rectangle: bool) -> bool {
        let Self { signs, letters, unknown, spaces, commonest, has_start, has_walls } = *self;
        let has_ground = 2 * commonest > signs + letters + unknown;
        signs >= unknown && 2 * signs >= letters + unknown
            || has_start && has_walls && (is_rectangle || spaces < signs)
            || has_start && unknown + spaces == 0
            || is_rectangle && has_ground
    }
}
