//! Where a graph can be cut in two, by one depth-first search (Hopcroft and Tarjan, 1973).

/// The place of a node that the search has not come to.
pub(crate) const UNSEEN: u32 = u32::MAX;

/// The nodes in the order of the search, in which those below one are a range. All is by node.
pub(crate) struct Tree {
    pub(crate) places: Vec<u32>,
    ends: Vec<u32>,
    parents: Vec<Option<u32>>,
    /// The earliest place that a link from the node or below it leads to, but for the links to its parent.
    lowest: Vec<u32>,
}

impl Tree {
    /// Each link must have a partner that leads back.
    pub(crate) fn new<I: Iterator<Item = u32>>(
        nodes: usize,
        root: u32,
        links: impl Fn(u32) -> I,
    ) -> Self {
        let (mut places, mut parents) = (vec![UNSEEN; nodes], vec![None; nodes]);
        let (mut ends, mut lowest) = (vec![0; nodes], vec![0; nodes]);
        let (mut stack, mut seen) = (vec![(root as usize, links(root))], 1);
        places[root as usize] = 0;
        while let Some((node, left)) = stack.last_mut() {
            let node = *node;
            match left.next() {
                Some(next) if places[next as usize] == UNSEEN => {
                    let below = next as usize;
                    (places[below], lowest[below], parents[below]) =
                        (seen, seen, Some(node as u32));
                    stack.push((below, links(next)));
                    seen += 1;
                }
                Some(next) if Some(next) == parents[node] => {}
                Some(next) => lowest[node] = lowest[node].min(places[next as usize]),
                None => {
                    ends[node] = seen;
                    if let Some(parent) = parents[node] {
                        lowest[parent as usize] = lowest[parent as usize].min(lowest[node]);
                    }
                    stack.pop();
                }
            }
        }
        Self { places, ends, parents, lowest }
    }

    /// The places of the node and of those below it.
    #[inline]
    pub(crate) fn below(&self, node: u32) -> std::ops::Range<u32> {
        self.places[node as usize]..self.ends[node as usize]
    }

    /// Whether `child` is a child of `node`, and every way from it to the root goes through that.
    pub(crate) fn cuts_off(&self, node: u32, child: u32) -> bool {
        self.parents[child as usize] == Some(node)
            && self.lowest[child as usize] >= self.places[node as usize]
    }

    /// Whether every such way even takes the link between them.
    #[inline]
    pub(crate) fn is_bridge(&self, node: u32, child: u32) -> bool {
        self.parents[child as usize] == Some(node)
            && self.lowest[child as usize] > self.places[node as usize]
    }
}
