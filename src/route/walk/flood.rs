//! Breadth-first search over plain cells, with four moves or eight and from any number of cells.
//!
//! Each neighbour is written to the queue, and kept only if it was open. So there is no branch to guess wrongly,
//! which is what a search of a winding map spends its time on.

use crate::grid::{Moves, Plan, Pos};

#[derive(Clone)]
pub(super) struct Flood {
    /// 1 for the floor that has not been reached. A wall follows each row, and a row of walls lies above and below.
    open: Vec<u8>,
    stride: usize,
    moves: Moves,
    front: Vec<usize>,
    next: Vec<usize>,
}

impl Flood {
    /// `None` if the plan has fences, or edges that wrap.
    pub(super) fn new(plan: &Plan) -> Option<Self> {
        if plan.fences.is_some() || plan.wraps() {
            return None;
        }
        let stride = plan.size.width + 1;
        let mut open = vec![0; (plan.size.height + 2) * stride + 8];
        for y in 0..plan.size.height {
            let eights = plan.floor.row(y).iter().flat_map(|word| word.to_le_bytes());
            for (x, cells) in (0..plan.size.width).step_by(8).zip(eights) {
                open[(y + 1) * stride + 1 + x..][..8].copy_from_slice(&bytes_of(cells));
            }
        }
        Some(Self { open, stride, moves: plan.moves, front: Vec::new(), next: Vec::new() })
    }

    /// Whether it is floor that has not been reached.
    pub(super) fn is_open(&self, at: Pos) -> bool {
        self.open[(at.y + 1) * self.stride + 1 + at.x] == 1
    }

    /// Takes what `starts` lead to out of the floor. Shows `visit` each cell's place in reading order, and its steps.
    #[inline]
    pub(super) fn spread(&mut self, starts: &[Pos], visit: impl FnMut(usize, u32)) {
        let row = self.stride as isize;
        if self.moves == Moves::Four {
            self.spread_by(starts, [-row, -1, 1, row], visit);
        } else {
            self.spread_by(starts, [-row, -1, 1, row, -row - 1, 1 - row, row - 1, row + 1], visit);
        }
    }

    #[inline]
    fn spread_by<const N: usize>(
        &mut self,
        starts: &[Pos],
        offsets: [isize; N],
        mut visit: impl FnMut(usize, u32),
    ) {
        let Self { open, stride, front, next, .. } = self;
        let (open, stride) = (&mut open[..], *stride);
        front.clear();
        for cell in starts.iter().map(|at| (at.y + 1) * stride + 1 + at.x) {
            if std::mem::take(&mut open[cell]) == 1 {
                front.push(cell);
            }
        }
        let (mut count, mut steps) = (front.len(), 0);
        while count > 0 {
            if next.len() < N * count + N {
                next.resize(2 * (N * count + N), 0);
            }
            let (queue, mut added) = (&mut next[..], 0);
            for &cell in &front[..count] {
                let inner = cell - stride - 1;
                visit(inner - inner / stride, steps);
                for offset in offsets {
                    let neighbour = cell.wrapping_add_signed(offset);
                    queue[added] = neighbour;
                    added += usize::from(std::mem::take(&mut open[neighbour]));
                }
            }
            std::mem::swap(front, next);
            (count, steps) = (added, steps + 1);
        }
    }
}

/// A byte for each bit. The product puts a copy of them all in each byte, of which the mask keeps its own.
#[inline]
fn bytes_of(bits: u8) -> [u8; 8] {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let own = (u64::from(bits) * EACH) & 0x8040_2010_0804_0201;
    ((own + 0x7f * EACH) >> 7 & EACH).to_le_bytes()
}
