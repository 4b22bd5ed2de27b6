//! Floor that moves the player on.

use crate::grid::Pos;

use super::{Builder, Cell, Direction, Level};

/// A cell has at most one. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Surface {
    Ice,
    Belt(Direction),
}

impl Builder {
    /// Makes a cell of floor slippery.
    pub fn ice(&mut self, at: Pos) -> &mut Self {
        self.surface(at, Surface::Ice)
    }

    /// Makes a cell of floor a belt, which carries the player in `direction`. It replaces any ice.
    pub fn belt(&mut self, at: Pos, direction: Direction) -> &mut Self {
        self.surface(at, Surface::Belt(direction))
    }
}

impl Level {
    pub(crate) fn surface_at(&self, at: Pos) -> Option<Surface> {
        let index = self.surfaces.binary_search_by_key(&Cell::new(at), |&(cell, _)| cell).ok()?;
        let (_, surface) = self.surfaces[index];
        Some(surface)
    }
}
