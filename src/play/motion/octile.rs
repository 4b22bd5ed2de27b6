//! Octile moves: a diagonal step, wherever two straight steps round either corner would do as well.
//!
//! None of its four cells may move the player on or limit their way, and neither corner may be blocked. So a search
//! that does not count the cost can leave nearly all such steps out. It needs only those between two pickups, which
//! take neither, where the straight steps take one.

use hashbrown::{HashMap, HashSet};

use crate::grid::{BitGrid, Lists, Pos, Step};
use crate::level::{ItemKind, Level};
use crate::play::mechanics::doors::Access;
use crate::play::mechanics::portals;
use crate::play::{Game, Graph, Heading, Link, Node, StateView};

const DIAGONALS: [Step; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// Where diagonal steps may be taken while no door, crate or pit is in the way.
pub(crate) struct Diagonals<'a> {
    level: &'a Level,
    plain: BitGrid,
    /// The cells with a pickup, and whether a door, a crate or a pit is on them too.
    pickups: HashMap<Pos, bool>,
}

impl<'a> Diagonals<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        let mut special = Vec::from_iter(level.one_ways.iter().map(|&(cell, _)| cell));
        special.extend(level.surfaces.iter().map(|&(cell, _)| cell));
        for jump in portals::jumps(level) {
            if level.portals[jump.portal as usize].is_forced {
                special.push(jump.from);
            }
        }
        let mut plain = level.plan.floor.clone();
        for cell in special {
            plain.set(cell.pos(), false);
        }
        let shut = level.doors.iter().filter(|door| door.is_shut());
        let mut blocked: HashSet<Pos> = shut.flat_map(|door| level.cells(&door.cells)).collect();
        blocked.extend(level.crates.iter().chain(&level.pits).map(|cell| cell.pos()));
        let mut pickups = HashMap::new();
        for item in &level.items {
            if !matches!(item.kind, ItemKind::Plate(_) | ItemKind::Toggle(_))
                && !level.is_target(item)
            {
                pickups.extend(level.cells(&item.cells).map(|at| (at, blocked.contains(&at))));
            }
        }
        Self { level, plain, pickups }
    }

    /// Each step from `from`, with the cell that it leads to.
    pub(crate) fn from(&self, from: Pos) -> impl Iterator<Item = (Pos, Step)> {
        DIAGONALS.into_iter().filter_map(move |(dx, dy)| {
            let corners = [self.straight(from, (dx, 0))?, self.straight(from, (0, dy))?];
            let to = self.straight(corners[0], (0, dy))?;
            self.straight(corners[1], (dx, 0))?;
            // `check` takes a step between two pickups without a look at its corners, so those must always be free.
            match corners.map(|at| self.pickups.get(&at)) {
                [Some(true), Some(_)] | [Some(_), Some(true)] => None,
                _ => Some((to, (dx, dy))),
            }
        })
    }

    fn straight(&self, from: Pos, step: Step) -> Option<Pos> {
        let (plan, to) = (&self.level.plan, self.level.plan.after(from, step));
        let is_plain = plan.size.contains(to) && self.plain.get(from) && self.plain.get(to);
        (is_plain && !plan.is_fenced(from, to)).then_some(to)
    }

    /// The steps whose corners are both among these cells, each with the cell that it starts on.
    pub(crate) fn between(&self, cells: &[Pos]) -> Vec<(Pos, Step)> {
        let (corners, mut steps) = (HashSet::<Pos>::from_iter(cells.iter().copied()), Vec::new());
        let plan = &self.level.plan;
        for &corner in cells.iter().filter(|&&at| plan.is_floor(at)) {
            for (at, _) in plan.steps_from(corner) {
                let passes = |&(_, (dx, dy)): &(Pos, Step)| {
                    [(dx, 0), (0, dy)].iter().all(|&step| corners.contains(&plan.after(at, step)))
                };
                steps.extend(self.from(at).filter(passes).map(|(_, step)| (at, step)));
            }
        }
        steps.sort_unstable();
        steps.dedup();
        steps
    }
}

impl Graph {
    /// Makes these its only diagonal steps. Both ends of each must be nodes of their own.
    pub(crate) fn set_diagonals(
        &mut self,
        level: &Level,
        steps: impl Iterator<Item = (Pos, Step)>,
    ) {
        let mut links = Vec::with_capacity(2 * self.links.entries());
        for node in 0..self.nodes() as Node {
            let straight = self.links.of(node).iter().filter(|(_, link)| !link.is_diagonal());
            links.extend(straight.map(|&way| (node, way)));
        }
        for (at, step) in steps {
            let ends = self.places.node_at(at).zip(self.places.node_at(level.plan.after(at, step)));
            links.extend(ends.map(|(from, to)| (from, (to, Link::Step(Heading::of(step))))));
        }
        self.links = Lists::grouped(self.nodes(), &links);
    }
}

impl Game<'_> {
    /// The nodes that a link passes between, if it is an octile step.
    #[inline]
    pub(crate) fn corners(&self, node: Node, link: Link) -> Option<[Node; 2]> {
        if !self.level.is_octile || !link.is_diagonal() {
            return None;
        }
        let (dx, dy) = link.heading()?.step();
        let corner = |step| Some(self.graph.beside(node, Heading::of(step))?.0);
        Some([corner((dx, 0))?, corner((0, dy))?])
    }

    /// Whether a player in `node` could step onto this corner, and would find no locked door on `next` from there.
    pub(in crate::play) fn can_go_round(
        &self,
        player: &impl StateView,
        node: Node,
        corner: Node,
        next: Node,
    ) -> bool {
        // A door may be open only while the player is on a plate.
        let stays_open = |door| self.access(door, player, corner) != Access::Locked;
        self.is_clear(player, node, corner) && self.graph.door(next).is_none_or(stays_open)
    }
}
