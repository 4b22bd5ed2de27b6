//! Floods a map one 8x8 tile at a time.
//!
//! A visit fills a tile from its seeds as far as it can, and passes what reaches the tile's edge to
//! the neighbours as their seeds. A locked door that the flood touches is parked under the key that
//! it needs, and becomes a seed when that key is taken.
//!
//! Keys are never used up, so the order of all this does not matter to the result. Each cell is
//! reached once and each door is parked once, which bounds the time by the cells.

use crate::grid::ones;
use crate::simd::vectorized;

use super::Answer;
use super::map::{KeyId, Locks, Map};
use super::tile::{self, EAST_COLUMN, WEST_COLUMN};

/// Cells of one tile that the player can step onto, if they are open.
#[derive(Clone, Copy, Default)]
struct Seeds {
    tile: usize,
    cells: u64,
}

/// A door's cell: a map has fewer than 2^32 tiles.
#[derive(Clone, Copy)]
struct Door {
    tile: u32,
    bit: u8,
}

pub(super) struct Flood<'a> {
    map: &'a Map,
    /// By tile, the floor that is neither reached nor parked.
    unseen: Vec<u64>,
    held: Vec<bool>,
    /// By key, the doors that were touched while it was missing.
    parked: Vec<Vec<Door>>,
    wave: Vec<Seeds>,
}

impl<'a> Flood<'a> {
    pub(super) fn from_outside(map: &'a Map) -> Self {
        let mut held = vec![false; map.names.len()];
        map.held.iter().for_each(|&key| held[key as usize] = true);
        Self {
            map,
            unseen: map.floor.clone(),
            held,
            parked: vec![Vec::new(); map.names.len()],
            wave: map.tiling.edge().map(|(tile, cells)| Seeds { tile, cells }).collect(),
        }
    }

    pub(super) fn run_to_the_end(&mut self) {
        vectorized!(_simd => self.run());
    }

    #[inline(always)]
    fn run(&mut self) {
        let stride = self.map.tiling.stride;
        let mut spills = Vec::new();
        let mut found = Vec::new();
        while !self.wave.is_empty() {
            if spills.len() < 4 * self.wave.len() {
                spills.resize(4 * self.wave.len(), Seeds::default());
            }
            let mut count = 0;
            for index in 0..self.wave.len() {
                let Seeds { tile, cells } = self.wave[index];
                if cells & self.unseen[tile] == 0 {
                    continue;
                }
                let reached = self.visit(tile, cells, &mut found);
                let edges = [
                    (tile - 1, (reached & WEST_COLUMN) << 7),
                    (tile + 1, (reached & EAST_COLUMN) >> 7),
                    (tile - stride, reached << 56),
                    (tile + stride, reached >> 56),
                ];
                // Always written and only sometimes kept, which needs no branch.
                for (tile, cells) in edges {
                    spills[count] = Seeds { tile, cells };
                    count += usize::from(cells & self.unseen[tile] != 0);
                }
            }
            self.wave.clear();
            self.wave.extend_from_slice(&spills[..count]);
            for key in found.drain(..) {
                self.take(key);
            }
        }
    }

    /// Fills one tile, and returns the cells that this adds.
    #[inline(always)]
    fn visit(&mut self, tile: usize, seeds: u64, found: &mut Vec<KeyId>) -> u64 {
        let unseen = self.unseen[tile];
        let Locks { keys, doors, .. } = self.map.locks[tile];
        let mut locked = 0;
        for bit in ones(doors & unseen) {
            locked |= u64::from(!self.held[self.map.tag(tile, bit) as usize]) << bit;
        }
        let reached = tile::fill(seeds, unseen & !locked);
        let touched = (seeds | tile::grow(reached)) & locked;
        self.unseen[tile] = unseen & !(reached | touched);
        for bit in ones(touched) {
            self.parked[self.map.tag(tile, bit) as usize]
                .push(Door { tile: tile as u32, bit: bit as u8 });
        }
        for bit in ones(reached & keys) {
            found.push(self.map.tag(tile, bit));
        }
        reached
    }

    /// Puts a key in the player's hand, and seeds the doors that waited for it.
    fn take(&mut self, key: KeyId) {
        self.held[key as usize] = true;
        for Door { tile, bit } in std::mem::take(&mut self.parked[key as usize]) {
            let seeds = Seeds { tile: tile as usize, cells: 1 << bit };
            self.unseen[seeds.tile] |= seeds.cells;
            self.wave.push(seeds);
        }
    }

    pub(super) fn answer(&self) -> Answer {
        let mut answer = Answer { collected: 0, total: 0, reachable_cells: 0 };
        vectorized!(_simd => {
            for ((floor, treasure), unseen) in self.map.floor.iter().zip(&self.map.treasure).zip(&self.unseen) {
                answer.collected += (treasure & !unseen).count_ones() as usize;
                answer.total += treasure.count_ones() as usize;
                answer.reachable_cells += (floor & !unseen).count_ones() as usize;
            }
        });
        answer.reachable_cells -= self.parked.iter().map(Vec::len).sum::<usize>();
        answer
    }
}
