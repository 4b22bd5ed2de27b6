//! Bounds on the loot of many plays, and how they are compared and merged.

use std::rc::Rc;

use super::player::Fact;
use crate::play::Node;

/// More states than this at one place and core become one.
pub(super) const MOST_RIVALS: usize = 4;

#[derive(Clone)]
pub(super) struct Bounds {
    pub(super) poor: Vec<u64>,
    pub(super) rich: Vec<u64>,
    /// The harmless doors that a step may have been spent on.
    pub(super) paid_for: Vec<u64>,
    pub(super) facts: Vec<Rc<Fact>>,
}

pub(super) fn implies(strong: &Fact, weak: &Fact) -> bool {
    strong.key == weak.key && strong.least >= weak.least && is_within(&strong.among, &weak.among)
}

impl Bounds {
    pub(super) fn widen(&mut self, other: &Self) {
        combine(&mut self.poor, &other.poor, |a, b| a & b);
        combine(&mut self.rich, &other.rich, |a, b| a | b);
        combine(&mut self.paid_for, &other.paid_for, |a, b| a | b);
        let common = |ours: &Rc<Fact>| {
            let mut fact = Fact::clone(ours);
            let theirs =
                other.facts.iter().find(|it| it.key == ours.key && it.least >= ours.least)?;
            combine(&mut fact.among, &theirs.among, |a, b| a | b);
            Some(Rc::new(fact))
        };
        self.facts = self.facts.iter().filter_map(common).collect();
    }
}

pub(super) fn is_within(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}

pub(super) fn combine(ours: &mut [u64], theirs: &[u64], how: impl Fn(u64, u64) -> u64) {
    ours.iter_mut().zip(theirs).for_each(|(ours, &theirs)| *ours = how(*ours, theirs));
}

/// The poorest loots with which each node is come to by two-way links alone.
pub(super) struct Strolls {
    pub(super) at: Vec<Vec<usize>>,
    pub(super) loots: Vec<Vec<u64>>,
}

impl Strolls {
    /// Gives the loot to go on with, unless a poorer one has been there.
    pub(super) fn arrive(&mut self, node: Node, mut loot: usize, is_exact: bool) -> Option<usize> {
        let Self { at, loots } = self;
        let known = &mut at[node as usize];
        if known.iter().any(|&it| it == loot || is_within(&loots[it], &loots[loot])) {
            return None;
        }
        known.retain(|&it| !is_within(&loots[loot], &loots[it]));
        if known.len() >= MOST_RIVALS && !is_exact {
            let mut common = loots[loot].clone();
            known.drain(..).for_each(|it| combine(&mut common, &loots[it], |a, b| a & b));
            loot = loots.len();
            loots.push(common);
        }
        known.push(loot);
        Some(loot)
    }
}
