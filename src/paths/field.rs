//! The least cost from some cells to every other, by Dijkstra's search.

use crate::grid::{MapError, Number, Pos};

use super::queue::Queue;
use super::{Costs, packed, unpacked};

impl<T: Number> Costs<'_, T> {
    /// Writes the least cost from the nearest of `starts` to each cell, row by row. It is infinite for a wall, and
    /// where no path leads.
    ///
    /// # Errors
    /// If a start is off the map or a wall, or `field` does not have one entry for each cell.
    pub fn distances_into(&self, starts: &[Pos], field: &mut [f64]) -> Result<(), MapError> {
        let size = self.size;
        size.expect_cells(field.len())?;
        field.fill(f64::INFINITY);
        let mut queue = Queue::new(0.0, self.dearest_step());
        for &start in starts {
            self.expect_floor(start)?;
            field[size.index(start)] = 0.0;
            queue.push(0.0, packed(start));
        }
        while let Some((cost, cell)) = queue.pop() {
            let at = unpacked(cell);
            if cost > field[size.index(at)] {
                continue;
            }
            self.steps_from(
                at,
                #[inline(always)]
                |next, more| {
                    let known = &mut field[size.index(next)];
                    if cost + more < *known {
                        *known = cost + more;
                        queue.push(cost + more, packed(next));
                    }
                },
            );
        }
        Ok(())
    }
}
