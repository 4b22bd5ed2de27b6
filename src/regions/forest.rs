//! Union-find over labels, in which a parent is never larger than its child.

#[derive(Default)]
pub(super) struct Forest {
    parents: Vec<u32>,
    /// The cells counted under each label itself. They reach its root only in `flatten`.
    areas: Vec<u32>,
}

impl Forest {
    pub(super) fn with_room_for(labels: usize) -> Self {
        Self { parents: Vec::with_capacity(labels), areas: Vec::with_capacity(labels) }
    }

    /// Adds a label that is its own root.
    #[inline(always)]
    pub(super) fn push(&mut self, area: u32) {
        self.parents.push(self.parents.len() as u32);
        self.areas.push(area);
    }

    /// Adds labels, each its own root, until there are `count`.
    #[inline(always)]
    pub(super) fn grow_to(&mut self, count: u32) {
        self.parents.extend(self.parents.len() as u32..count);
        self.areas.resize(count as usize, 0);
    }

    #[inline(always)]
    pub(super) fn add_areas(&mut self, labels: &[u32], lengths: impl Iterator<Item = u32>) {
        let areas = &mut self.areas[..];
        for (&label, length) in labels.iter().zip(lengths) {
            areas[label as usize] += length;
        }
    }

    /// Joins two labels' trees and returns the root.
    #[inline(always)]
    pub(super) fn union(&mut self, a: u32, b: u32) -> u32 {
        let parents = &mut self.parents[..];
        let (a, b) = (root(parents, a), root(parents, b));
        parents[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    /// The smallest label of the tree that `label` is in.
    pub(super) fn root(&mut self, label: u32) -> u32 {
        root(&mut self.parents, label)
    }

    /// Numbers the trees by their roots' order. Returns each label's tree and each tree's area.
    ///
    /// Both lists are rewritten in place: going up, a label's parent already holds its tree's
    /// number, and that number is at most the label.
    #[inline(always)]
    pub(super) fn flatten(self) -> (Vec<u32>, Vec<u32>) {
        let Self { mut parents, mut areas } = self;
        let mut trees = 0;
        for label in 0..parents.len() {
            let tree = number(&mut parents, label, &mut trees);
            let area = std::mem::take(&mut areas[label]);
            areas[tree as usize] += area;
        }
        areas.truncate(trees as usize);
        (parents, areas)
    }
}

/// [`Forest::flatten`] for parents alone. Gives the number of trees.
#[inline(always)]
pub(super) fn number_trees(parents: &mut [u32]) -> u32 {
    let mut trees = 0;
    for label in 0..parents.len() {
        number(parents, label, &mut trees);
    }
    trees
}

#[inline(always)]
fn number(parents: &mut [u32], label: usize, trees: &mut u32) -> u32 {
    let parent = parents[label] as usize;
    parents[label] = *trees;
    let tree = parents[parent];
    parents[label] = tree;
    *trees += u32::from(parent == label);
    tree
}

/// Takes two steps up without looking, which nearly always reaches the root, so that the loop's
/// branch is easy to predict.
#[inline(always)]
pub(super) fn root(parents: &mut [u32], label: u32) -> u32 {
    let mut at = parents[parents[label as usize] as usize];
    while parents[at as usize] != at {
        let grandparent = parents[parents[at as usize] as usize];
        parents[at as usize] = grandparent;
        at = grandparent;
    }
    parents[label as usize] = at;
    at
}
