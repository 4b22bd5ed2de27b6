use crate::grid::{BitGrid, Fences, MapError, Moves, Plan, Pos, Size, last_word_mask};
use crate::level::Level;
use crate::simd::{Bytes, Simd, vectorized};

/// A cell's west wall, in a sum of walls.
pub const WEST: u8 = 1;
/// A cell's north wall, in a sum of walls.
pub const NORTH: u8 = 2;
/// A cell's east wall, in a sum of walls.
pub const EAST: u8 = 4;
/// A cell's south wall, in a sum of walls.
pub const SOUTH: u8 = 8;

/// A grid whose walls lie between its cells, as in a castle, or are cells themselves. It takes at
/// most three bits a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) plan: Plan,
    /// Cells that are neither floor nor a wall to remove.
    pub(super) doors: Option<BitGrid>,
    pub(super) threads: usize,
}

impl Map {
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
    /// If a side is outside the limits, there are not `width * height` sums, a sum is above 15, or
    /// only one of a wall's two cells declares it.
    pub fn from_walls(width: usize, height: usize, walls: &[u8]) -> Result<Self, MapError> {
        let size = Size::new(width, height)?;
        if walls.len() != size.cells() {
            return Err(MapError::CellCount { expected: size.cells(), found: walls.len() });
        }
        let mut builder = MapBuilder::new(size);
        walls.chunks_exact(width).try_for_each(|row| builder.push_row(row))?;
        Ok(builder.finish())
    }

    /// Builds a map whose walls are cells, by asking of each cell whether it is floor.
    ///
    /// # Errors
    /// If a side is outside the limits.
    pub fn from_fn(
        width: usize,
        height: usize,
        is_floor: impl FnMut(Pos) -> bool,
    ) -> Result<Self, MapError> {
        let size = Size::new(width, height)?;
        Ok(Self {
            plan: Plan::of_cells(size, BitGrid::from_fn(size, is_floor)),
            doors: None,
            threads: 1,
        })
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
    /// If a side is outside the limits, or there are not `width * height` bytes.
    pub fn from_bytes(width: usize, height: usize, cells: &[u8]) -> Result<Self, MapError> {
        let size = Size::new(width, height)?;
        if cells.len() != size.cells() {
            return Err(MapError::CellCount { expected: size.cells(), found: cells.len() });
        }
        let mut floor = BitGrid::with_room_for(size);
        vectorized!(simd => for row in cells.chunks_exact(width) {
            for (word, chunk) in floor.push_row().iter_mut().zip(row.chunks(64)) {
                *word = !Bytes::load(simd, chunk, 0).equal(0);
            }
        });
        Ok(Self { plan: Plan::of_cells(size, floor), doors: None, threads: 1 })
    }

    /// The same from a bit for each cell, where 0 is a wall. Each row starts a new word, whose lowest
    /// bit is the westmost cell. Bits past the width are ignored.
    ///
    /// # Errors
    /// If a side is outside the limits, or there are not `width.div_ceil(64) * height` words.
    pub fn from_bits(width: usize, height: usize, words: &[u64]) -> Result<Self, MapError> {
        let (size, per_row) = (Size::new(width, height)?, width.div_ceil(64));
        if words.len() != per_row * height {
            return Err(MapError::WordCount { expected: per_row * height, found: words.len() });
        }
        let mut floor = BitGrid::with_room_for(size);
        for row in words.chunks_exact(per_row) {
            let copy = floor.push_row();
            copy.copy_from_slice(row);
            copy[per_row - 1] &= last_word_mask(width);
        }
        Ok(Self { plan: Plan::of_cells(size, floor), doors: None, threads: 1 })
    }

    /// The same map, to be solved on up to this many threads if it is large, instead of on one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The same map with these moves. Walls between cells allow no diagonal, so a castle keeps four.
    #[must_use]
    pub fn with_moves(mut self, moves: Moves) -> Self {
        if self.plan.fences.is_none() {
            self.plan.moves = moves;
        }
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

impl Level {
    /// The level's floor, on which doors divide rooms and belong to none. Portals join no rooms.
    pub fn rooms(&self) -> Map {
        let mut map = Map { plan: self.plan.clone(), doors: None, threads: 1 };
        for at in self.doors.iter().flat_map(|door| self.cells(&door.cells)) {
            map.plan.floor.set(at, false);
            map.doors.get_or_insert_with(|| BitGrid::empty(self.plan.size)).set(at, true);
        }
        map
    }
}

/// Packs rows of wall sums as they arrive, and checks that neighbours agree.
pub(crate) struct MapBuilder {
    size: Size,
    fences: Fences,
    rows: usize,
    south_walls_above: Vec<u64>,
}

impl MapBuilder {
    pub(crate) fn new(size: Size) -> Self {
        let rowless = BitGrid::with_width(size.width);
        Self {
            size,
            fences: Fences { west_walls: rowless.clone(), north_gaps: rowless, gates: Vec::new() },
            rows: 0,
            south_walls_above: vec![0; size.width.div_ceil(64)],
        }
    }

    pub(crate) fn push_row(&mut self, sums: &[u8]) -> Result<(), MapError> {
        vectorized!(simd => self.pack_row(simd, sums))
    }

    #[inline(always)]
    fn pack_row<S: Simd>(&mut self, simd: S, row: &[u8]) -> Result<(), MapError> {
        let y = self.rows;
        let (west_walls, north_gaps) =
            (self.fences.west_walls.push_row(), self.fences.north_gaps.push_row());
        let mut east_wall_before = 0;
        for (index, chunk) in row.chunks(64).enumerate() {
            let sums = Bytes::load(simd, chunk, 0);
            let cells = last_word_mask(chunk.len());
            let west_edge = u64::from(index == 0);
            let below_a_cell = if y == 0 { 0 } else { cells };
            let (west, north, east) = (sums.flagged(WEST), sums.flagged(NORTH), sums.flagged(EAST));

            let too_large = !sums.within(0, 15);
            let west_disputed = (west ^ (east << 1 | east_wall_before)) & cells & !west_edge;
            let north_disputed = (north ^ self.south_walls_above[index]) & below_a_cell;
            let faults = too_large | west_disputed | north_disputed;
            if faults != 0 {
                let bit = faults.trailing_zeros() as usize;
                let side = if west_disputed >> bit & 1 == 1 { WEST } else { NORTH };
                return Err(fault(Pos::new(index * 64 + bit, y), chunk[bit], side));
            }

            west_walls[index] = west | west_edge;
            north_gaps[index] = !north & below_a_cell;
            east_wall_before = east >> 63;
            self.south_walls_above[index] = sums.flagged(SOUTH);
        }
        self.rows += 1;
        Ok(())
    }

    pub(crate) fn finish(self) -> Map {
        debug_assert_eq!(self.rows, self.size.height);
        let plan = Plan::of_cells(self.size, BitGrid::full(self.size));
        Map { plan: Plan { fences: Some(self.fences), ..plan }, doors: None, threads: 1 }
    }
}

/// What is wrong with a cell that is too large or disagrees with its neighbour on `side`.
#[cold]
fn fault(at: Pos, value: u8, side: u8) -> MapError {
    if value > 15 {
        return MapError::WallSum { at, value };
    }
    let neighbour = if side == WEST { Pos::new(at.x - 1, at.y) } else { Pos::new(at.x, at.y - 1) };
    let (with, without) = if value & side != 0 { (at, neighbour) } else { (neighbour, at) };
    MapError::OneSidedWall { with, without }
}
