//! A level as a directed graph, which the rules are played on. A [motion](super::motion) makes it.
//!
//! A link [costs](Graph::cost) something, need not [have a way back](Link::has_way_back), and touches
//! the [items](Graph::items) of the node that it leads to.

use crate::grid::{Lists, Pos, Size};
use crate::level::{Cell, Direction};
use crate::regions::RegionIndex;
use crate::search::meter::{Exhausted, Meter};

use super::Heading;

/// Regions come first, then single cells in reading order, then any sink, then the outside.
pub(crate) type Node = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    Step(Heading),
    /// The nodes touch, so a door there can be opened, but a one-way cell forbids the step.
    Barred(Heading),
    /// The portal of this number.
    Portal(u32),
    /// The portal of this number, which has no way back.
    OneWayPortal(u32),
    /// Some frames of a player who is seen from the side.
    Flight,
    /// The same, where a flight leads straight back.
    RoundTrip,
    /// A flight that goes so only if the door of this number neither is open nor opens at a touch.
    IfLocked(u32),
    /// One that goes so only if the need of the portal of this number holds, or only if it fails.
    IfWorks(u32),
    IfIdle(u32),
}

impl Link {
    /// Whether the player can go back along a partner of the link.
    #[inline]
    pub(crate) fn has_way_back(self) -> bool {
        match self {
            Self::Step(_) | Self::Portal(_) | Self::RoundTrip => true,
            Self::Barred(_) | Self::OneWayPortal(_) | Self::Flight => false,
            Self::IfLocked(_) | Self::IfWorks(_) | Self::IfIdle(_) => false,
        }
    }

    /// The way that it goes, if it is a step that may be taken.
    #[inline]
    pub(crate) fn heading(self) -> Option<Heading> {
        if let Self::Step(heading) = self { Some(heading) } else { None }
    }

    #[inline]
    pub(crate) fn is_diagonal(self) -> bool {
        matches!(self, Self::Step(way) | Self::Barred(way) if !Heading::STRAIGHT.contains(&way))
    }

    /// The number of its portal, if it is one.
    #[inline]
    pub(crate) fn portal(self) -> Option<u32> {
        if let Self::Portal(portal) | Self::OneWayPortal(portal) = self {
            Some(portal)
        } else {
            None
        }
    }

    /// The number of the portal whose need must hold for it.
    #[inline]
    pub(crate) fn needed_portal(self) -> Option<u32> {
        if let Self::IfWorks(portal) = self { Some(portal) } else { self.portal() }
    }

    #[inline]
    pub(crate) fn is_flight(self) -> bool {
        !matches!(self, Self::Step(_) | Self::Barred(_) | Self::Portal(_) | Self::OneWayPortal(_))
    }
}

/// What each part takes in a graph, in its game, and in one flood over it.
pub(super) const NODE_BYTES: usize = 40;
pub(super) const LINK_BYTES: usize = size_of::<(Node, Link)>();
pub(super) const ITEM_BYTES: usize = 24;

pub(crate) struct Graph {
    pub(crate) places: Places,
    pub(crate) start: Node,
    /// Where a forced move that never ends leaves the player, if there may be one. It has no links.
    pub(crate) sink: Option<Node>,
    /// Where death leaves a player who then starts afresh, if there may be one. It has no links.
    pub(crate) restart: Option<Node>,
    pub(crate) links: Lists<(Node, Link)>,
    /// By node, the items that stepping into it can pick up.
    pub(crate) items: Lists<u32>,
    /// By region, its cells.
    pub(super) areas: Vec<u32>,
    /// By node, what a straight and a diagonal step onto it cost. It is empty if all cost 1.
    pub(crate) weights: Vec<[u64; 2]>,
}

/// Which node each cell belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Places {
    pub(super) size: Size,
    /// `None` from the side, where a cell has many nodes. Each then has a cell only to be named by.
    pub(super) index: Option<RegionIndex>,
    pub(super) regions: u32,
    pub(super) cell_nodes: Vec<CellNode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellNode {
    pub(super) cell: Cell,
    pub(super) door: Option<u32>,
    pub(super) one_way: Option<Direction>,
}

impl Places {
    pub(crate) fn node_at(&self, at: Pos) -> Option<Node> {
        if !self.size.contains(at) {
            return None;
        }
        self.index.as_ref()?.region_at(at).or_else(|| {
            let cell_node = self.cell_nodes.binary_search_by_key(&Cell::new(at), |it| it.cell);
            Some(self.regions + cell_node.ok()? as u32)
        })
    }

    /// By node, its first cell. This may look at every cell.
    pub(crate) fn first_cells(&self, meter: &mut Meter<'_>) -> Result<Vec<Cell>, Exhausted> {
        let mut cells = Vec::with_capacity(self.regions as usize + self.cell_nodes.len());
        for y in 0..self.size.height {
            if cells.len() == self.regions as usize {
                break;
            }
            meter.tick(self.size.width)?;
            for at in (0..self.size.width).map(|x| Pos::new(x, y)) {
                // Regions are numbered in reading order.
                if self.index.as_ref().and_then(|it| it.region_at(at)) == Some(cells.len() as u32) {
                    cells.push(Cell::new(at));
                }
            }
        }
        cells.extend(self.cell_nodes.iter().map(|it| it.cell));
        Ok(cells)
    }

    #[inline]
    pub(super) fn cell_node(&self, node: Node) -> Option<&CellNode> {
        self.cell_nodes.get(node.wrapping_sub(self.regions) as usize)
    }
}

impl Graph {
    pub(crate) fn nodes(&self) -> usize {
        self.links.len()
    }

    /// What a table takes that has so many bytes for each node, and for each link.
    pub(crate) fn table_bytes(&self, of_node: usize, of_link: usize) -> usize {
        of_node * self.nodes() + of_link * self.links.entries()
    }

    /// For a search that has made a node of each item that matters to it.
    pub(crate) fn forget_items_in_regions(&mut self) {
        let mut items = Lists::new();
        for node in 0..self.nodes() as Node {
            items.push(self.items.of(node).iter().copied().take_while(|_| !self.is_region(node)));
        }
        self.items = items;
    }

    #[inline]
    pub(crate) fn is_region(&self, node: Node) -> bool {
        node < self.places.regions
    }

    #[inline]
    pub(crate) fn outside(&self) -> Node {
        self.nodes() as Node - 1
    }

    pub(crate) fn cells(&self, node: Node) -> usize {
        self.areas
            .get(node as usize)
            .map_or(self.places.cell_node(node).is_some().into(), |&area| area as usize)
    }

    /// What it costs to take a link to `next`, without any forced move that follows.
    #[inline]
    pub(crate) fn cost(&self, next: Node, link: Link) -> u64 {
        match link {
            Link::Step(_) | Link::Barred(_) => match self.weights.get(next as usize) {
                Some(weights) => weights[usize::from(link.is_diagonal())],
                None => u64::from(next != self.outside()),
            },
            Link::Portal(_) | Link::OneWayPortal(_) => 0,
            // A flight has no one length. Routes count frames without the graph.
            Link::Flight
            | Link::RoundTrip
            | Link::IfLocked(_)
            | Link::IfWorks(_)
            | Link::IfIdle(_) => 0,
        }
    }

    /// Whether the node is a cell or a region, and so a place on the map.
    #[inline]
    pub(crate) fn is_on_the_map(&self, node: Node) -> bool {
        node < self.places.regions + self.places.cell_nodes.len() as u32
    }

    /// The shut door that the node is a cell of.
    #[inline]
    pub(crate) fn door(&self, node: Node) -> Option<u32> {
        self.places.cell_node(node)?.door
    }

    /// The node's position, if it is a single cell.
    pub(crate) fn cell(&self, node: Node) -> Option<Pos> {
        self.places.cell_node(node).map(|it| it.cell.pos())
    }

    /// The node next to a single cell, and whether the step to it may be taken.
    #[inline]
    pub(crate) fn beside(&self, node: Node, heading: Heading) -> Option<(Node, bool)> {
        self.links.of(node).iter().find_map(|&(next, link)| match link {
            Link::Step(way) | Link::Barred(way) if way == heading => {
                Some((next, link == Link::Step(way)))
            }
            _ => None,
        })
    }

    /// The node's position, if it is a one-way cell.
    pub(crate) fn one_way(&self, node: Node) -> Option<Pos> {
        self.places.cell_node(node).filter(|it| it.one_way.is_some()).map(|it| it.cell.pos())
    }

    /// The nodes that a player in `node` can move to, once their doors are open.
    #[inline]
    pub(crate) fn onward(&self, node: Node) -> impl Iterator<Item = Node> {
        self.links
            .of(node)
            .iter()
            .filter(|&&(_, link)| !matches!(link, Link::Barred(_)))
            .map(|&(next, _)| next)
    }
}
