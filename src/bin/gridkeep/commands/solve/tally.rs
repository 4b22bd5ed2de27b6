//! Counts the outcomes of a run, for its summary.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const UNREADABLE: &str = "unreadable";

pub struct Tally {
    verb: &'static str,
    /// The number of maps with each outcome.
    maps: Vec<(&'static str, AtomicUsize)>,
    /// The files that are no levels.
    others: AtomicUsize,
}

impl Tally {
    pub fn new(verb: &'static str, outcomes: [&'static str; 4]) -> Self {
        let maps = outcomes.into_iter().chain([UNREADABLE]).map(|name| (name, 0.into()));
        Self { verb, maps: maps.collect(), others: 0.into() }
    }

    pub fn add(&self, outcome: &str) {
        if let Some((_, maps)) = self.maps.iter().find(|(name, _)| *name == outcome) {
            maps.fetch_add(1, Relaxed);
        }
    }

    pub fn pass_over(&self, files: usize) {
        self.others.fetch_add(files, Relaxed);
    }

    pub fn maps(&self) -> usize {
        self.maps.iter().map(|(_, maps)| maps.load(Relaxed)).sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |number| if number == 1 { "" } else { "s" };
        let mut counts = Vec::new();
        for (name, maps) in &self.maps {
            if let maps @ 1.. = maps.load(Relaxed) {
                counts.push(format!("{maps} {name}"));
            }
        }
        let last = counts.pop().unwrap_or_default();
        let first = if counts.is_empty() { String::new() } else { counts.join(", ") + " and " };
        write!(f, "{} {} map{}: {first}{last}.", self.verb, self.maps(), plural(self.maps()))?;
        if let others @ 1.. = self.others.load(Relaxed) {
            write!(f, " Passed over {others} file{} of art or other data.", plural(others))?;
        }
        Ok(())
    }
}
