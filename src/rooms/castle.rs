//! Castles, whose cells each give the sum of their walls.

use crate::grid::{BitGrid, Fault, Fences, MapError, Plan, Pos, Size, last_word_mask};
use crate::simd::{Bytes, Simd, vectorized};

/// A cell's west wall, in a sum of walls.
pub const WEST: u8 = 1;
/// A cell's north wall, in a sum of walls.
pub const NORTH: u8 = 2;
/// A cell's east wall, in a sum of walls.
pub const EAST: u8 = 4;
/// A cell's south wall, in a sum of walls.
pub const SOUTH: u8 = 8;

/// Packs rows of wall sums as they arrive, and checks that neighbours agree.
pub(crate) struct CastleBuilder {
    size: Size,
    fences: Fences,
    rows: usize,
    south_walls_above: Vec<u64>,
}

impl CastleBuilder {
    pub(crate) fn new(size: Size) -> Self {
        let rowless = BitGrid::with_width(size.width);
        Self {
            size,
            fences: Fences {
                west_walls: rowless.clone(),
                north_gaps: rowless,
                gates: Vec::new(),
                are_among_walls: false,
            },
            rows: 0,
            south_walls_above: vec![0; size.width.div_ceil(64)],
        }
    }

    /// For when all the rows are known to exist.
    pub(super) fn with_room(mut self) -> Self {
        self.fences.west_walls = BitGrid::with_room_for(self.size);
        self.fences.north_gaps = BitGrid::with_room_for(self.size);
        self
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

    pub(crate) fn finish(self) -> Plan {
        debug_assert_eq!(self.rows, self.size.height);
        let plan = Plan::of_cells(self.size, BitGrid::full(self.size));
        Plan { fences: Some(self.fences), ..plan }
    }
}

/// What is wrong with a cell that is too large or disagrees with its neighbour on `side`.
#[cold]
fn fault(at: Pos, value: u8, side: u8) -> MapError {
    if value > 15 {
        return MapError(Fault::WallSum { at, value });
    }
    let neighbour = if side == WEST { Pos::new(at.x - 1, at.y) } else { Pos::new(at.x, at.y - 1) };
    let (with, without) = if value & side != 0 { (at, neighbour) } else { (neighbour, at) };
    MapError(Fault::OneSidedWall { with, without })
}
