//! Under which outcomes of its branches each command of a list runs.
//!
//! A command's path condition is a union of paths, each a set of decisions. It is kept short by two laws:
//! `a or (a and b)` is `a`, and `a or (not a and b)` is `a or b`. So the two sides of a branch join into
//! what held before it, a second turn of a loop adds nothing, and what follows a loop needs what ends it.

use std::collections::BTreeSet;

use crate::read::error::Error;

use super::flow::{Flow, Next};
use super::work::Work;

/// Past this, a command has one path: what all of its paths share, and [`Decision::Untold`].
const MOST_PATHS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Decision {
    Branch {
        command: usize,
        holds: bool,
    },
    /// More is needed, but it was not kept.
    Untold,
}

pub(super) type Path = BTreeSet<Decision>;

impl Decision {
    pub(super) fn opposite(self) -> Option<Self> {
        let Self::Branch { command, holds } = self else { return None };
        Some(Self::Branch { command, holds: !holds })
    }
}

#[derive(Clone, Default)]
pub(super) struct Condition {
    /// None for a command that never runs.
    pub(super) paths: Vec<Path>,
    is_cut_short: bool,
}

/// By command.
pub(super) fn conditions(flow: &Flow, work: &mut Work) -> Result<Vec<Condition>, Error> {
    let mut conditions = vec![Condition::default(); flow.next.len() + 1];
    conditions[0].add(Path::new());
    let mut is_stale = vec![true; conditions.len()];
    while flow.order.iter().any(|&command| is_stale[command]) {
        work.spend(flow.order.len())?;
        for &command in &flow.order {
            if !std::mem::take(&mut is_stale[command]) {
                continue;
            }
            let decided = |holds| Some(Decision::Branch { command, holds });
            let edges = match flow.next[command] {
                Next::Go(next) => vec![(next, None)],
                Next::Branch { yes, no, .. } => vec![(yes, decided(true)), (no, decided(false))],
            };
            for path in conditions[command].paths.clone() {
                for &(target, decision) in &edges {
                    work.spend((1 + path.len()) * (1 + conditions[target].paths.len()))?;
                    let mut longer = path.clone();
                    longer.extend(decision);
                    is_stale[target] |= conditions[target].add(longer);
                }
            }
        }
    }
    Ok(conditions)
}

impl Condition {
    /// Says whether that has changed it.
    fn add(&mut self, path: Path) -> bool {
        let (before, mut pending) = (self.paths.clone(), vec![path]);
        while let Some(mut path) = pending.pop() {
            while let Some(decision) = self.paths.iter().find_map(|other| needless(&path, other)) {
                path.remove(&decision);
            }
            if self.paths.iter().any(|other| other.is_subset(&path)) {
                continue;
            }
            self.paths.retain(|other| !path.is_subset(other));
            pending.extend(self.paths.extract_if(.., |other| needless(other, &path).is_some()));
            self.paths.push(path);
        }
        self.is_cut_short |= self.paths.len() > MOST_PATHS;
        if self.is_cut_short {
            let mut shared = self.paths[0].clone();
            shared.retain(|decision| self.paths.iter().all(|path| path.contains(decision)));
            shared.insert(Decision::Untold);
            self.paths = vec![shared];
        }
        self.paths != before
    }
}

/// A decision of `path` without which `other` would lead to the same command.
fn needless(path: &Path, other: &Path) -> Option<Decision> {
    let mut differences = other.difference(path);
    let opposite = differences.next()?.opposite()?;
    (differences.next().is_none() && path.contains(&opposite)).then_some(opposite)
}
