//! A problem of the catalogue, or a user's own.

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;

use crate::Cancel;
use crate::read::Dialect;
use crate::report::{Failure, json};
use crate::text::wrap;

use super::problems::{Custom, Defend, Definition, ENTRIES, Info, Keys, Listed, Rooms, Shapeless};
use super::runner::{MEGABYTE, Solution};

/// A reference that prints nothing for so many inputs is taken to be broken.
const SILENT_ANSWERS: usize = 50;
const WITH_SOLVERS: [&dyn Definition; 3] = [&Keys, &Rooms(Dialect::Boj), &Defend];

/// A problem that can be judged: one of the catalogue, or a shape with a reference solution.
#[derive(Clone)]
pub struct Problem(pub(super) Arc<dyn Definition>);

impl Problem {
    /// The BOJ numbers of the catalogue.
    pub fn numbers() -> impl Iterator<Item = u32> {
        let first = WITH_SOLVERS.iter().filter_map(|it| it.info().number);
        first.chain(ENTRIES.iter().map(|it| it.number))
    }

    /// The problem of this BOJ number, or `keys`, `rooms` or `defend`.
    pub fn find(name: &str) -> Option<Self> {
        Some(Self(match name {
            "keys" | "9328" => Arc::new(Keys),
            "rooms" | "2234" => Arc::new(Rooms(Dialect::Boj)),
            "defend" | "17135" => Arc::new(Defend),
            _ => Arc::new(Listed::new(ENTRIES.iter().find(|it| name.parse() == Ok(it.number))?)),
        }))
    }

    /// The same problem as another judge sets it. Only `rooms` has dialects.
    pub fn in_dialect(&self, dialect: Dialect) -> Option<Self> {
        self.0.dialect()?;
        Some(Self(Arc::new(Rooms(dialect))))
    }

    /// The problem whose input has this shape, such as `H:1..9 W:1..9; grid H W #.S; count S 1`. Its
    /// inputs can be made and validated, but not answered: a judge looks only for crashes, time and memory.
    ///
    /// # Errors
    /// At the first mistake in the shape, or at the line that no input could be found for.
    pub fn custom(shape: &str) -> Result<Self, Failure> {
        Ok(Self(Arc::new(Custom::new(shape)?)))
    }

    /// A problem of which nothing is known, to be judged by [samples](super::Judge::samples) alone.
    pub fn unknown() -> Self {
        Self(Arc::new(Shapeless))
    }

    /// A [custom](Self::custom) problem whose right answers are what `reference` prints. A source is
    /// built now, and what is built lives as long as the problem and its clones.
    ///
    /// # Errors
    /// If this is no custom problem, or the reference does not build, fails or prints nothing.
    pub fn with_reference(&self, reference: Solution<'_>, cancel: Cancel) -> Result<Self, Failure> {
        if self.0.info().number.is_some() {
            return Err(Failure::new("only the problem custom has a --reference"));
        }
        let custom = Custom::new(&self.0.shape().text)?.with_reference(reference, cancel)?;
        let problem = Self(Arc::new(custom));
        // An empty answer may be right for some inputs, but not for all.
        for input in problem.0.probes().take(SILENT_ANSWERS) {
            if !problem.0.answer(&input)?.trim().is_empty() {
                return Ok(problem.clone());
            }
        }
        let message = format!("the reference prints nothing for any of {SILENT_ANSWERS} inputs");
        Err(Failure::new(message).with_help("it must write its answer to standard output"))
    }

    /// Checks an input against the statement's exact limits and layout.
    ///
    /// # Errors
    /// At the first violation.
    pub fn validate(&self, input: &[u8]) -> Result<(), Failure> {
        self.0.parse(input).map(drop)
    }

    /// The sides of a map that the statement allows.
    pub fn sides(&self) -> RangeInclusive<usize> {
        self.0.shape().sides()
    }

    /// Whether one of gridkeep's commands solves it, at any size.
    pub fn has_solver(&self) -> bool {
        self.0.has_solver()
    }

    /// Its entry in the catalogue, as one line of JSON without its ending.
    pub fn json(&self) -> String {
        json::line(&self.listing())
    }

    /// The same as a few lines for a terminal of this many columns.
    pub fn explain(&self, columns: usize) -> String {
        const INDENT: usize = 7;
        let Listing { number, name, summary, seconds, megabytes, shape, mistakes } = self.listing();
        let wrapped =
            |text: &str| wrap(text, columns.saturating_sub(INDENT).max(40) as f32, |_| 1.0);
        let number = number.map(|it| it.to_string()).unwrap_or_default();
        let mut lines = vec![format!("{number:INDENT$}{name} ({seconds} s, {megabytes} MB)")];
        lines.extend(wrapped(summary));
        lines.extend(shape.map(|shape| format!("shape: {shape}")));
        lines.extend(wrapped(&format!("mistakes: {}", mistakes.join(", "))));
        lines.join(&format!("\n{:INDENT$}", "")) + "\n"
    }

    pub(super) fn listing(&self) -> Listing<'_> {
        let Info { number, name, summary, limits } = self.0.info();
        let (seconds, megabytes) = (limits.time.as_secs(), limits.memory / MEGABYTE);
        let shape = (!self.has_solver()).then(|| &*self.0.shape().text);
        let mut mistakes: Vec<_> = self.0.mistakes().iter().map(|it| it.code).collect();
        let mut seen = HashSet::new();
        mistakes.retain(|&code| seen.insert(code));
        Listing { number, name, summary, seconds, megabytes, shape, mistakes }
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.0.info().name).finish()
    }
}

#[derive(Serialize)]
pub(super) struct Listing<'a> {
    pub(super) number: Option<u32>,
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) seconds: u64,
    pub(super) megabytes: u64,
    /// That of a problem with a solver does not say all, and is not shown.
    pub(super) shape: Option<&'a str>,
    mistakes: Vec<&'static str>,
}
