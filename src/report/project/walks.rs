//! The route on an array of plain tiles, without making a level of it.

use crate::grid::{BitGrid, Plan, Pos, Size};
use crate::paths::{Path, PlainGround};
use crate::search::meter::Meter;
use crate::simd::{Bytes, vectorized};

use super::Tiles;

impl Tiles {
    /// The path that [`route_level`](super::Project::route_level) gives on a map of nothing but floor, wall, a start and an exit,
    /// without the time that a level takes. `start` and `to` come before the map's own. It is `None` for any other
    /// map, and where there is no route.
    pub fn walk(
        &self,
        width: usize,
        values: &[u8],
        start: Option<Pos>,
        to: Option<Pos>,
    ) -> Option<Path> {
        let size = Size::with_cells(width, values.len().checked_div(width)?, values.len()).ok()?;
        let (project, characters) = (&self.project, self.small.as_ref()?.characters());
        if project.target.is_some() || values.len() > project.reader.max_cells {
            return None;
        }
        let (mut walls, mut ends) = (Vec::new(), [start, to]);
        for (&character, value) in characters.iter().zip(0..=u8::MAX) {
            let mut cells =
                memchr::memchr_iter(value, values).map(|it| Pos::new(it % width, it / width));
            match (character, start, to) {
                (b'#' | b'*', ..) => walls.push(value),
                (b'.', ..) | (b'@', Some(_), _) | (b'>', _, Some(_)) => {}
                (b'@' | b'>', ..) => {
                    let end = &mut ends[usize::from(character == b'>')];
                    if cells.any(|at| end.replace(at).is_some()) {
                        return None;
                    }
                }
                _ if cells.next().is_some() => return None,
                _ => {}
            }
        }
        let (last, mut floor, mut is_known) =
            ((characters.len() - 1) as u8, BitGrid::full(size), true);
        vectorized!(simd => for (y, row) in values.chunks_exact(width).enumerate() {
            let words = floor.row_mut(y);
            Bytes::each(simd, row, 0, #[inline(always)] |index, bytes| {
                is_known &= bytes.within(0, last) == u64::MAX;
                for &wall in &walls {
                    words[index] &= !bytes.equal(wall);
                }
            });
        });
        let (plan, from, to) = (Plan::of_cells(size, floor), ends[0]?, ends[1]?);
        if !is_known || !plan.is_floor(from) || !plan.is_floor(to) {
            return None;
        }
        let ground = if project.is_octile {
            PlainGround::octile(size, plan.floor)
        } else {
            PlainGround::straight(plan)
        };
        Meter::unlimited(|meter| ground.path((from, to), meter))
    }
}
