//! The summary of a run of `check`.

use std::fmt;

use crate::check::Verdict;
use crate::text::{count, list};

const VERDICTS: [Verdict; 4] =
    [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable, Verdict::Undecided];

/// Counts verdicts. It is shown as a sentence or two.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The maps with each verdict, and then those that could not be read.
    maps: [usize; 5],
    others: usize,
}

impl Tally {
    /// Counts a map. `None` is one that could not be read.
    pub fn add(&mut self, verdict: Option<Verdict>) {
        let place = VERDICTS.iter().position(|&it| Some(it) == verdict);
        self.maps[place.unwrap_or(VERDICTS.len())] += 1;
    }

    /// Counts files that are no levels.
    pub fn pass_over(&mut self, files: usize) {
        self.others += files;
    }

    /// The number of maps.
    pub fn maps(&self) -> usize {
        self.maps.iter().sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = VERDICTS.map(Verdict::name).into_iter().chain(["unreadable"]);
        let counts = self.maps.iter().zip(names).filter(|&(&maps, _)| maps > 0);
        let counts = list(counts.map(|(maps, name)| format!("{maps} {name}")), 5);
        write!(f, "Checked {}: {counts}.", count(self.maps(), "map"))?;
        if self.others > 0 {
            write!(f, " Passed over {} of art or other data.", count(self.others, "file"))?;
        }
        Ok(())
    }
}
