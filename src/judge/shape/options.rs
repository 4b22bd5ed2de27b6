//! The options of `gen`.

use std::ops::RangeInclusive;

use crate::families::{Family, Random};

/// What is fixed about a random case. The rest is left to chance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MapOptions {
    pub(crate) style: Option<Family>,
    /// Width and height.
    pub(crate) size: Option<(usize, usize)>,
}

impl MapOptions {
    pub(crate) fn pick_style(self, chance_of_noise: f64, random: &mut Random) -> Family {
        // Noise has the most to go wrong in a few cells.
        self.style.unwrap_or_else(|| {
            if random.chance(chance_of_noise) { Family::Noise } else { random.pick(Family::ALL) }
        })
    }

    pub(crate) fn pick_size(
        self,
        sides: RangeInclusive<usize>,
        longest: usize,
        random: &mut Random,
    ) -> (usize, usize) {
        let (least, most) = (*sides.start(), longest.min(*sides.end()));
        let mut side = || random.between(least, most).max(random.between(least, most));
        self.size.unwrap_or_else(|| (side(), side()))
    }
}
