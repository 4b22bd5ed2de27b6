//! A level as a graph, which is all that its searches look at.
//!
//! Each cell of a shut door and each one-way cell is a node. So is each region of the floor that
//! remains, and the outside. Building it takes two passes over the floor's bits; after that, time
//! depends on the things on the map and not on its size.

use crate::grid::{Lists, Plan, Pos, Size, Step};
use crate::level::{Cell, Direction, Level, Start};
use crate::regions::RegionIndex;

use super::Heading;
use super::mechanics::{one_ways, portals};

/// Regions come first, then single cells in reading order, then the outside.
pub(crate) type Node = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Step(Heading),
    /// The nodes touch, so a door there can be opened, but a one-way cell forbids the step.
    Barred(Heading),
    /// The portal of this number.
    Portal(u32),
    /// The portal of this number, which has no way back.
    OneWayPortal(u32),
}

impl Link {
    /// Whether the player can go back along a partner of the link.
    #[inline]
    pub(crate) fn has_way_back(self) -> bool {
        match self {
            Self::Step(_) | Self::Portal(_) => true,
            Self::Barred(_) | Self::OneWayPortal(_) => false,
        }
    }

    /// The number of its portal, if it is one.
    #[inline]
    pub(crate) fn portal(self) -> Option<u32> {
        match self {
            Self::Portal(portal) | Self::OneWayPortal(portal) => Some(portal),
            Self::Step(_) | Self::Barred(_) => None,
        }
    }
}

pub(crate) struct Graph {
    pub(crate) places: Places,
    pub(crate) start: Node,
    /// Each link has a partner that leads back, but for a one-way portal.
    pub(crate) links: Lists<(Node, Link)>,
    /// By node, the items that stepping into it can pick up.
    pub(crate) items: Lists<u32>,
    areas: Vec<u32>,
}

/// Which node each cell belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Places {
    size: Size,
    index: RegionIndex,
    regions: u32,
    singles: Vec<Single>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Single {
    cell: Cell,
    door: Option<u32>,
    arrow: Option<Direction>,
}

impl Places {
    pub(crate) fn node_at(&self, at: Pos) -> Option<Node> {
        if !self.size.contains(at) {
            return None;
        }
        self.index.region_at(at).or_else(|| {
            let single = self.singles.binary_search_by_key(&Cell::new(at), |single| single.cell);
            Some(self.regions + single.ok()? as u32)
        })
    }

    /// By node, its first cell. This looks at every cell.
    pub(crate) fn first_cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.regions as usize + self.singles.len());
        for at in self.size.positions() {
            // Regions are numbered in reading order.
            if self.index.region_at(at) == Some(cells.len() as u32) {
                cells.push(Cell::new(at));
            }
        }
        cells.extend(self.singles.iter().map(|single| single.cell));
        cells
    }

    #[inline]
    fn single(&self, node: Node) -> Option<&Single> {
        self.singles.get(node.wrapping_sub(self.regions) as usize)
    }
}

impl Graph {
    /// The cells in `apart` become nodes of their own too.
    pub(crate) fn new(level: &Level, apart: impl Iterator<Item = Pos>) -> Self {
        let singles = singles(level, apart);
        let mut plan = Plan::clone(&level.plan);
        singles.iter().for_each(|single| plan.floor.set(single.cell.pos(), false));
        let (index, areas) = RegionIndex::with_areas(plan);
        let places = Places { size: level.plan.size, regions: areas.len() as u32, index, singles };
        let outside = places.regions + places.singles.len() as u32;
        let mut items = Vec::with_capacity(level.items.len());
        for (item, number) in level.items.iter().zip(0..) {
            let floor = level.cells(&item.cells).filter(|&at| level.plan.floor.get(at));
            items.extend(floor.filter_map(|at| Some((places.node_at(at)?, number))));
        }
        items.dedup();
        Self {
            start: match level.start {
                Start::At(at) if !level.is_start_blocked() => places.node_at(at).unwrap_or(outside),
                _ => outside,
            },
            links: Lists::grouped(outside as usize + 1, &links(level, &places, outside)),
            items: Lists::grouped(outside as usize + 1, &items),
            areas,
            places,
        }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.areas.len() + self.places.singles.len() + 1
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
            .map_or(self.places.single(node).is_some().into(), |&area| area as usize)
    }

    /// What it costs to take a link to `next`, without any forced move that follows.
    #[inline]
    pub(crate) fn cost(&self, next: Node, link: Link) -> u32 {
        match link {
            Link::Step(_) | Link::Barred(_) => u32::from(next != self.outside()),
            Link::Portal(_) | Link::OneWayPortal(_) => 0,
        }
    }

    /// Whether the node is a cell or a region, and so a place on the map.
    #[inline]
    pub(crate) fn is_on_the_map(&self, node: Node) -> bool {
        node < self.places.regions + self.places.singles.len() as u32
    }

    /// The shut door that the node is a cell of.
    #[inline]
    pub(crate) fn door(&self, node: Node) -> Option<u32> {
        self.places.single(node)?.door
    }

    /// The node's position, if it is a single cell.
    pub(crate) fn cell(&self, node: Node) -> Option<Pos> {
        self.places.single(node).map(|single| single.cell.pos())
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
        self.places
            .single(node)
            .filter(|single| single.arrow.is_some())
            .map(|single| single.cell.pos())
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

fn singles(level: &Level, apart: impl Iterator<Item = Pos>) -> Vec<Single> {
    let plain = |cell| Single { cell, door: None, arrow: None };
    let mut singles: Vec<Single> =
        apart.filter(|&at| level.is_floor(at)).map(Cell::new).map(plain).collect();
    singles.extend(
        level.one_ways.iter().map(|&(cell, way)| Single { arrow: Some(way), ..plain(cell) }),
    );
    for (door, number) in level.doors.iter().zip(0..).filter(|(door, _)| door.is_shut()) {
        singles.extend(
            level
                .cells(&door.cells)
                .map(|at| Single { door: Some(number), ..plain(Cell::new(at)) }),
        );
    }
    singles.sort_unstable_by_key(|single| single.cell);
    singles.dedup_by(|next, kept| {
        let is_same = next.cell == kept.cell;
        if is_same {
            (kept.door, kept.arrow) = (kept.door.or(next.door), kept.arrow.or(next.arrow));
        }
        is_same
    });
    singles
}

fn links(level: &Level, places: &Places, outside: Node) -> Vec<(Node, (Node, Link))> {
    let arrow = |node| places.single(node).and_then(|single| single.arrow);
    let link = |from: Node, to: Node, step: Step| {
        let is_allowed = one_ways::allow(arrow(from), arrow(to), step);
        (from, (to, if is_allowed { Link::Step } else { Link::Barred }(Heading::of(step))))
    };
    let both_ways = |a, b, (dx, dy): Step| [link(a, b, (dx, dy)), link(b, a, (-dx, -dy))];
    let mut links = Vec::with_capacity(4 * places.singles.len());
    for (single, node) in places.singles.iter().zip(places.regions..) {
        for (at, step) in level.plan.steps_from(single.cell.pos()) {
            // Two single cells meet twice, and are linked the first time.
            if let Some(next) = places.node_at(at).filter(|&next| next < node) {
                links.extend(both_ways(node, next, step));
            }
        }
    }
    if level.start == Start::Outside {
        let entrances = level.plan.entrances().into_iter();
        let mut pairs: Vec<_> = entrances
            .filter_map(|(at, step)| Some(both_ways(outside, places.node_at(at)?, step)))
            .collect();
        pairs.dedup();
        links.extend(pairs.into_iter().flatten());
    }
    for jump in portals::jumps(level) {
        let ends = places.node_at(jump.from.pos()).zip(places.node_at(jump.to.pos()));
        let link = if jump.is_one_way { Link::OneWayPortal } else { Link::Portal }(jump.portal);
        links.extend(ends.map(|(from, to)| (from, (to, link))));
    }
    links
}
