//! The enemies and the archers who face them.

use crate::grid::{BitGrid, Fault, MapError, Pos, Size};
use crate::simd::{Bytes, Simd, vectorized};

pub(crate) const DEFAULT_ARCHERS: usize = 3;

/// The archers that are to be placed.
#[derive(Clone, Copy, Debug)]
pub struct Archers {
    /// How many there are.
    pub count: usize,
    /// How far each shoots.
    pub range: usize,
}

/// The enemies, the number of archers who face them, and the archers' range. One bit a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub(super) size: Size,
    pub(super) enemies: BitGrid,
    range: usize,
    archers: usize,
}

impl Board {
    /// Builds a board by asking of each cell, in reading order, whether an enemy stands there.
    ///
    /// ```
    /// use gridkeep::Budget;
    /// use gridkeep::defend::{Archers, Board};
    ///
    /// let board = Board::from_fn(9, 4, Archers { count: 1, range: 1 }, |at| at.x == 6)?;
    /// assert_eq!(board.solve(Budget::unlimited()).archers, [6]);
    /// # Ok::<(), gridkeep::MapError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE), or the count of archers is not from 1 to `width`.
    pub fn from_fn(
        width: usize,
        height: usize,
        archers: Archers,
        is_enemy: impl FnMut(Pos) -> bool,
    ) -> Result<Self, MapError> {
        let size = Size::new(width, height)?;
        let mut board = BoardBuilder::new(size, archers.count)?.finish(archers.range);
        board.enemies = BitGrid::from_fn(size, is_enemy);
        Ok(board)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// The number of rows, which is also the number of turns.
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// How far an archer shoots.
    pub fn range(&self) -> usize {
        self.range
    }

    /// The number of archers to place.
    pub(crate) fn archer_count(&self) -> usize {
        self.archers
    }

    /// The number of enemies.
    pub(crate) fn enemy_count(&self) -> usize {
        self.enemies.count()
    }

    /// Whether an enemy starts at `at`.
    pub fn has_enemy(&self, at: Pos) -> bool {
        self.size.contains(at) && self.enemies.get(at)
    }

    /// The range, cut down to the farthest that an enemy can be.
    pub(super) fn useful_range(&self) -> usize {
        self.range.min(self.width() + self.height() - 1)
    }

    /// Archers this many columns apart never have the same enemy in range.
    pub(super) fn safe_gap(&self) -> usize {
        (2 * self.useful_range()).saturating_sub(1).clamp(1, self.width())
    }

    /// An archer kills at most one enemy a turn, and an enemy dies at most once.
    pub(super) fn most_kills_conceivable(&self, archers: usize) -> usize {
        self.enemy_count().min(archers * self.height())
    }

    /// `columns` in ascending order, if archers can stand there.
    pub(super) fn placement(&self, columns: &[usize]) -> Result<Vec<usize>, MapError> {
        let width = self.width();
        let mut columns = columns.to_vec();
        columns.sort_unstable();
        if let Some(pair) = columns.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(MapError(Fault::SharedColumn { column: pair[0] }));
        }
        match columns.last() {
            None => Err(MapError(Fault::Archers { archers: 0, width })),
            Some(&column) if column >= width => {
                Err(MapError(Fault::NoSuchColumn { column, width }))
            }
            Some(_) => Ok(columns),
        }
    }
}

/// Packs rows of zeros and ones as they arrive.
pub(crate) struct BoardBuilder(Board);

impl BoardBuilder {
    pub(crate) fn new(size: Size, archers: usize) -> Result<Self, MapError> {
        if !(1..=size.width).contains(&archers) {
            return Err(MapError(Fault::Archers { archers, width: size.width }));
        }
        Ok(Self(Board { size, enemies: BitGrid::with_width(size.width), range: 0, archers }))
    }

    pub(crate) fn push_row(&mut self, cells: &[u8]) {
        vectorized!(simd => self.pack_row(simd, cells));
    }

    #[inline(always)]
    fn pack_row<S: Simd>(&mut self, simd: S, cells: &[u8]) {
        for (word, chunk) in self.0.enemies.push_row().iter_mut().zip(cells.chunks(64)) {
            *word = Bytes::load(simd, chunk, 0).equal(1);
        }
    }

    pub(crate) fn finish(self, range: usize) -> Board {
        Board { range, ..self.0 }
    }
}
