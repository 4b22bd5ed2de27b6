//! The fewest steps, by breadth-first search from both ends.
//!
//! A state is a placing of the crates and the player's cell. For each placing, the cells that have
//! been seen are one set, and those that have just been come to spread by a few shifts, as a *wave*.
//! Only a push or a pull looks anything up, and each is made once. The side with fewer waves goes
//! one step further.
//!
//! While the states within `a` steps of the start are apart from those within `b` steps of a win, every
//! win takes more than `a + b`. So the first meeting is a shortest win. Nothing is pruned but
//! [deadlocks](super::deadlocks), which are part of no win.

use crate::search::meter::{Exhausted, Meter};

use super::board::{Board, Move, Side, WAYS};
use super::cells::Cells;
use super::deadlocks::Deadlocks;
use super::tables::{ROOT, Table, Tree, append};

/// The cells that the player first comes to at the present depth, by walking on from one move.
#[derive(Clone, Copy)]
struct Wave<const N: usize> {
    cells: Cells<N>,
    placing: u32,
    node: u32,
}

struct Search<'a, const N: usize> {
    board: &'a Board<N>,
    deadlocks: [Deadlocks<'a, N>; 2],
    /// By placing and by side, where the player has been.
    seen: Table<Cells<N>, [Cells<N>; 2]>,
    tree: Tree,
    /// The waves of the next depth.
    next: Vec<Wave<N>>,
}

/// The pushes of a shortest win, if there is any win. `lower_bound` rises as the search goes on.
pub(super) fn search<const N: usize>(
    board: &Board<N>,
    lower_bound: &mut usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let mut search = Search {
        board,
        deadlocks: Side::BOTH.map(|side| Deadlocks::new(board, side)),
        seen: Table::new(),
        tree: Tree::new(),
        next: Vec::new(),
    };
    let mut fronts = [Vec::new(), Vec::new()];
    for side in Side::BOTH {
        let placing = search.seen.add(board.origin(side), [Cells::NONE; 2], meter)?;
        search.arrive(side, Wave { cells: board.first_cells(side), placing, node: ROOT }, meter)?;
        std::mem::swap(&mut fronts[side as usize], &mut search.next);
    }
    loop {
        let side = Side::BOTH[usize::from(fronts[1].len() < fronts[0].len())];
        let front = &mut fronts[side as usize];
        if front.is_empty() {
            return Ok(None);
        }
        *lower_bound += 1;
        let meeting = match side {
            Side::Forward => search.advance(Side::Forward, front, meter)?,
            Side::Backward => search.advance(Side::Backward, front, meter)?,
        };
        std::mem::swap(front, &mut search.next);
        search.next.clear();
        if let Some(own) = meeting {
            let mut others = fronts[side.other() as usize].iter();
            let other = others.find(|it| it.placing == own.placing && it.cells.meets(own.cells));
            let other = other.expect("an older wave would have been met before");
            return Ok(Some(search.tree.join(board, side, own.node, other.node)));
        }
    }
}

impl<const N: usize> Search<'_, N> {
    /// Takes one step from each wave, until a new one meets the other side. It is inlined once for each side.
    #[inline(always)]
    fn advance(
        &mut self,
        side: Side,
        front: &[Wave<N>],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Wave<N>>, Exhausted> {
        let board = self.board;
        for &wave in front {
            meter.tick(8 * N)?;
            let (crates, seen) = self.seen.entries[wave.placing as usize];
            let cells = board.around(wave.cells) - crates - seen[side as usize];
            if !cells.is_empty() && self.arrive(side, Wave { cells, ..wave }, meter)? {
                return Ok(Some(Wave { cells, ..wave }));
            }
            for way in WAYS {
                for from in (crates & board.movable(side, way, wave.cells, crates)).iter() {
                    let made = Move::new(from, way);
                    if let Some(next) = self.make(side, crates, wave.node, made, meter)?
                        && self.arrive(side, next, meter)?
                    {
                        return Ok(Some(next));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The wave that a move starts, unless its state is lost or has been seen.
    #[inline(always)]
    fn make(
        &mut self,
        side: Side,
        crates: Cells<N>,
        parent: u32,
        made: Move,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Wave<N>>, Exhausted> {
        let (crates, cells) = self.board.make(side, crates, made);
        if self.deadlocks[side as usize].is_lost(crates, self.board.target(made)) {
            return Ok(None);
        }
        let placing = match self.seen.find(crates) {
            Some(placing) => placing,
            None => self.seen.add(crates, [Cells::NONE; 2], meter)?,
        };
        let (_, seen) = self.seen.entries[placing as usize];
        if seen[side as usize].meets(cells) {
            return Ok(None);
        }
        Ok(Some(Wave { cells, placing, node: self.tree.add(parent, made, meter)? }))
    }

    /// Notes a wave of new cells, and says whether the other side has been on any.
    #[inline(always)]
    fn arrive(
        &mut self,
        side: Side,
        wave: Wave<N>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        append(&mut self.next, wave, meter)?;
        let (_, seen) = &mut self.seen.entries[wave.placing as usize];
        seen[side as usize] |= wave.cells;
        Ok(seen[side.other() as usize].meets(wave.cells))
    }
}
