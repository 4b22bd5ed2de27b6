//! The fewest moves that give each crate a target of its own, if none were in another's way.
//!
//! A win pairs the crates with the targets, and takes each at least as far as a lone crate would have
//! to go. So the cheapest pairing is a lower bound, and without any pairing there is no win. It is found
//! by the Hungarian method. When one crate moves, one augmenting path mends it.

use super::board::{Board, Side};
use super::cells::Cells;

const UNREACHABLE: i32 = i32::MAX;
const FREE: usize = usize::MAX;

/// By cell and then by target, the moves that a lone crate needs.
pub(super) struct Distances {
    targets: usize,
    moves: Vec<i32>,
}

impl Distances {
    pub(super) fn new<const N: usize>(board: &Board<N>, side: Side) -> Self {
        let targets = board.plates.len() as usize;
        let mut moves = vec![UNREACHABLE; 64 * N * targets];
        for (target, cell) in board.targets(side).iter().enumerate() {
            let (mut ring, mut seen, mut distance) = (Cells::one(cell), Cells::NONE, 0);
            while !ring.is_empty() {
                for cell in ring.iter() {
                    moves[cell * targets + target] = distance;
                }
                seen |= ring;
                (ring, distance) =
                    (board.moved(side.other(), ring, Cells::NONE) - seen, distance + 1);
            }
        }
        Self { targets, moves }
    }

    pub(super) fn bytes<const N: usize>(targets: usize) -> usize {
        64 * N * targets * size_of::<i32>()
    }

    #[inline]
    fn of(&self, cell: usize) -> &[i32] {
        &self.moves[cell * self.targets..][..self.targets]
    }
}

#[derive(Clone, Copy)]
struct Target {
    /// The cell of its crate, or [`FREE`].
    owner: usize,
    /// Each crate has the target for which its distance plus this is least.
    price: i32,
    /// These three are for the search of an augmenting path.
    cost: i32,
    before: usize,
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct Matching(Vec<Target>);

impl Matching {
    /// Pairs these crates afresh, and gives the bound.
    pub(super) fn solve<const N: usize>(
        &mut self,
        distances: &Distances,
        crates: Cells<N>,
    ) -> Option<u32> {
        let free = Target { owner: FREE, price: 0, cost: 0, before: FREE, is_settled: false };
        self.0.clear();
        self.0.resize(distances.targets, free);
        for cell in crates.iter() {
            self.augment(distances, cell)?;
        }
        Some(self.total(distances))
    }

    /// Becomes `solved` with one crate moved, and gives the bound.
    pub(super) fn mend(
        &mut self,
        distances: &Distances,
        solved: &Self,
        from: usize,
        to: usize,
    ) -> Option<u32> {
        self.0.clone_from(&solved.0);
        self.0.iter_mut().find(|target| target.owner == from)?.owner = FREE;
        self.augment(distances, to)?;
        Some(self.total(distances))
    }

    fn total(&self, distances: &Distances) -> u32 {
        self.0.iter().enumerate().map(|(index, it)| distances.of(it.owner)[index] as u32).sum()
    }

    /// Finds the crate on `cell` a target, by Dijkstra's search over the crates that could make way.
    fn augment(&mut self, distances: &Distances, cell: usize) -> Option<()> {
        let targets = &mut self.0[..];
        for target in targets.iter_mut() {
            (target.cost, target.is_settled) = (UNREACHABLE, false);
        }
        let (mut last, mut owner, mut base) = (FREE, cell, 0);
        while owner != FREE {
            let (mut nearest, mut least) = (FREE, (UNREACHABLE, false));
            for (index, (target, &moves)) in targets.iter_mut().zip(distances.of(owner)).enumerate()
            {
                if target.is_settled {
                    continue;
                }
                if moves != UNREACHABLE && base + moves + target.price < target.cost {
                    (target.cost, target.before) = (base + moves + target.price, last);
                }
                // Of equals, a free target comes first, since it ends the search.
                if (target.cost, target.owner != FREE) < least {
                    (nearest, least) = (index, (target.cost, target.owner != FREE));
                }
            }
            let target = targets.get_mut(nearest)?;
            (last, owner, target.is_settled) = (nearest, target.owner, true);
            if owner != FREE {
                base = target.cost - distances.of(owner)[nearest] - target.price;
            }
        }
        let length = targets[last].cost;
        for target in targets.iter_mut().filter(|target| target.is_settled) {
            target.price += length - target.cost;
        }
        while last != FREE {
            let before = targets[last].before;
            targets[last].owner = targets.get(before).map_or(cell, |it| it.owner);
            last = before;
        }
        Some(())
    }
}
