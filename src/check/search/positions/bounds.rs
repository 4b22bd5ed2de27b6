//! Lower and upper bounds on the resources of many plays, and how they are compared and widened.

use std::rc::Rc;

use crate::play::Node;
use crate::search::bits::{intersect, is_subset, unite};

use super::state::Constraint;

/// If more bounds than this have the same node and control bits, they are widened into one.
pub(super) const MOST_BEFORE_WIDENING: usize = 4;

#[derive(Clone)]
pub(super) struct Bounds {
    /// What every play has.
    pub(super) lower: Vec<u64>,
    /// What some play may have.
    pub(super) upper: Vec<u64>,
    /// The harmless doors that a step may have been spent on.
    pub(super) paid_for: Vec<u64>,
    pub(super) constraints: Vec<Rc<Constraint>>,
}

pub(super) fn implies(strong: &Constraint, weak: &Constraint) -> bool {
    strong.key == weak.key && strong.least >= weak.least && is_subset(&strong.among, &weak.among)
}

impl Bounds {
    /// Makes them hold for the plays of `other` too.
    pub(super) fn widen(&mut self, other: &Self) {
        intersect(&mut self.lower, &other.lower);
        unite(&mut self.upper, &other.upper);
        unite(&mut self.paid_for, &other.paid_for);
        let common = |ours: &Rc<Constraint>| {
            let mut constraint = Constraint::clone(ours);
            let theirs =
                other.constraints.iter().find(|it| it.key == ours.key && it.least >= ours.least)?;
            unite(&mut constraint.among, &theirs.among);
            Some(Rc::new(constraint))
        };
        self.constraints = self.constraints.iter().filter_map(common).collect();
    }
}

/// The minimal sets of resources with which each node is reached by two-way links alone.
pub(super) struct MinimalSets {
    /// By node, indices into `sets`.
    pub(super) at: Vec<Vec<usize>>,
    pub(super) sets: Vec<Vec<u64>>,
}

impl MinimalSets {
    /// Gives the set to go on with, unless a subset of it has been there.
    pub(super) fn arrive(&mut self, node: Node, mut set: usize, is_exact: bool) -> Option<usize> {
        let Self { at, sets } = self;
        let known = &mut at[node as usize];
        if known.iter().any(|&it| it == set || is_subset(&sets[it], &sets[set])) {
            return None;
        }
        known.retain(|&it| !is_subset(&sets[set], &sets[it]));
        if known.len() >= MOST_BEFORE_WIDENING && !is_exact {
            let mut common = sets[set].clone();
            for other in known.drain(..) {
                intersect(&mut common, &sets[other]);
            }
            set = sets.len();
            sets.push(common);
        }
        known.push(set);
        Some(set)
    }
}
