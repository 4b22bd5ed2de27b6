use std::sync::Arc;

use crate::grid::{BitGrid, MapError, Moves, Number, Plan, Pos, Size, Torus, Wrap};
use crate::level::Level;

use super::castle::CastleBuilder;

/// A grid whose walls lie between its cells, as in a castle, or are cells themselves. It takes at
/// most three bits a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Shared with the level that it is made from.
    pub(crate) plan: Arc<Plan>,
    /// Cells that are neither floor nor a wall to remove.
    pub(super) doors: Option<BitGrid>,
    pub(super) threads: usize,
}

impl Map {
    pub(crate) fn of(plan: impl Into<Arc<Plan>>) -> Self {
        Self { plan: plan.into(), doors: None, threads: 1 }
    }

    /// Builds a castle from each cell's sum of walls, row by row: west 1, north 2, east 4, south 8.
    /// The map's edge is a wall whether or not the cells say so.
    ///
    /// ```
    /// let castle = gridkeep::rooms::Map::from_walls(3, 1, &[11, 14, 15])?;
    /// assert_eq!(castle.areas(), [2, 1]);
    /// # Ok::<(), gridkeep::MapError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), there are not `width * height` sums, a sum is above 15, or
    /// only one of a wall's two cells declares it.
    pub fn from_walls(width: usize, height: usize, walls: &[u8]) -> Result<Self, MapError> {
        let size = Size::with_cells(width, height, walls.len())?;
        let mut builder = CastleBuilder::new(size).with_room();
        walls.chunks_exact(width).try_for_each(|row| builder.push_row(row))?;
        Ok(Self::of(builder.finish()))
    }

    /// Builds a map whose walls are cells, by asking of each cell whether it is floor.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn from_fn(
        width: usize,
        height: usize,
        is_floor: impl FnMut(Pos) -> bool,
    ) -> Result<Self, MapError> {
        let size = Size::new(width, height)?;
        Ok(Self::of(Plan::of_cells(size, BitGrid::from_fn(size, is_floor))))
    }

    /// The same from a byte for each cell, row by row, where 0 is a wall.
    ///
    /// ```
    /// let map = gridkeep::rooms::Map::from_bytes(3, 2, &[1, 0, 1, 1, 0, 0])?;
    /// assert_eq!(map.areas(), [2, 1]);
    /// assert_eq!(map.labels(), [1, 0, 2, 1, 0, 0]);
    /// # Ok::<(), gridkeep::MapError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or there are not `width * height` bytes.
    pub fn from_bytes(width: usize, height: usize, cells: &[u8]) -> Result<Self, MapError> {
        Self::from_bytes_on_threads(width, height, cells, 1)
    }

    /// The same as [`from_bytes`](Self::from_bytes) and then [`with_threads`](Self::with_threads), but the
    /// threads also share the reading of the bytes.
    ///
    /// # Errors
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_on_threads(
        width: usize,
        height: usize,
        cells: &[u8],
        threads: usize,
    ) -> Result<Self, MapError> {
        let size = Size::with_cells(width, height, cells.len())?;
        let floor = BitGrid::of_nonzero(size, cells, threads);
        Ok(Self::of(Plan::of_cells(size, floor)).with_threads(threads))
    }

    /// As [`from_bytes`](Self::from_bytes), for any [`Number`].
    ///
    /// # Errors
    /// As there.
    pub fn from_rows<T: Number>(
        width: usize,
        height: usize,
        cells: &[T],
    ) -> Result<Self, MapError> {
        let size = Size::with_cells(width, height, cells.len())?;
        Ok(Self::of(Plan::of_cells(size, BitGrid::of_nonzero(size, cells, 1))))
    }

    /// The same for cells that come column by column.
    ///
    /// # Errors
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_columns<T: Number>(
        width: usize,
        height: usize,
        cells: &[T],
    ) -> Result<Self, MapError> {
        let size = Size::with_cells(width, height, cells.len())?;
        let columns = BitGrid::of_nonzero(size.transposed(), cells, 1);
        Ok(Self::of(Plan::of_cells(size, columns.transposed(size.transposed()))))
    }

    /// The same map, to be solved on up to this many threads if it is large, instead of on one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The same map with these moves. Walls between cells allow no diagonal, so a castle keeps four.
    /// Octile moves count as four, whose rooms they have.
    #[must_use]
    pub fn with_moves(mut self, moves: Moves) -> Self {
        if self.plan.fences.is_none() {
            let moves = if moves == Moves::Octile { Moves::Four } else { moves };
            Arc::make_mut(&mut self.plan).moves = moves;
        }
        self
    }

    /// The same map, with these opposite edges as neighbours.
    #[must_use]
    pub fn with_wrap(mut self, wrap: Wrap) -> Self {
        let torus = Torus::new(Pos::new(0, 0), self.plan.size, wrap);
        Arc::make_mut(&mut self.plan).wrap(vec![torus]);
        self
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.plan.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.plan.size.height
    }
}

/// The level's floor, on which doors divide rooms and belong to none. Portals join no rooms.
impl From<&Level> for Map {
    fn from(level: &Level) -> Self {
        let mut map = Self::of(level.plan.clone());
        map.doors = level.hazards.as_deref().cloned();
        for at in level.doors.iter().flat_map(|door| level.cells(&door.cells)) {
            Arc::make_mut(&mut map.plan).floor.set(at, false);
            map.doors.get_or_insert_with(|| BitGrid::empty(level.plan.size)).set(at, true);
        }
        map
    }
}
