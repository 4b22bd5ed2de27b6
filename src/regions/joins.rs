//! Joins regions that have been labelled apart, such as those that touch over an edge that wraps.

use super::forest::Forest;

pub(crate) struct Joins {
    /// Its first label is that of the walls.
    forest: Forest,
    has_joined: bool,
}

impl Joins {
    /// For regions with these areas, which are labelled from 1 in reading order.
    pub(crate) fn new(areas: Vec<u32>) -> Self {
        let mut joins = Self::without_areas(areas.len());
        let labels = Vec::from_iter(1..=areas.len() as u32);
        joins.forest.add_areas(&labels, areas.into_iter());
        joins
    }

    /// For so many, whose areas will all be given as 0.
    pub(crate) fn without_areas(count: usize) -> Self {
        let mut forest = Forest::default();
        forest.grow_to(count as u32 + 1);
        Self { forest, has_joined: false }
    }

    /// Nothing joins a wall.
    #[inline]
    pub(crate) fn join(&mut self, a: u32, b: u32) {
        if a != 0 && b != 0 && a != b {
            self.forest.union(a, b);
            self.has_joined = true;
        }
    }

    /// Numbers the joined regions in reading order again, and gives their areas.
    pub(crate) fn relabel(self, labels: &mut [u32]) -> Vec<u32> {
        let (joined, mut areas) = self.forest.flatten();
        if self.has_joined {
            for label in labels {
                *label = joined[*label as usize];
            }
        }
        areas.remove(0);
        areas
    }
}
