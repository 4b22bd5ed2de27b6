//! The game as a network: a graph whose edges have lengths.
//!
//! A vertex is where a player may stand: a cell that is a node, the outside, or a *port*, which is
//! a cell of plain floor beside a node. An edge is a link of the game, whose rules are in `play`,
//! or a walk between two ports of one region, which nothing can change. A walk that is as long as
//! two others through a third port is left out. In a maze the forks are vertices too, and the walks
//! are its corridors. Where a region has so many ports that their pairs would outnumber its cells,
//! each cell is a vertex. Where steps differ in cost, each cell is a node.

use hashbrown::HashMap;

use crate::grid::{Lists, Plan, Pos};
use crate::level::{Cell, Goal, ItemKind, Level, Start};
use crate::play::{Game, Heading, Link, Node};
use crate::search::meter::{Exhausted, Meter};

use super::flags;
use super::walk::Walker;

/// The vertices of the nodes have their numbers. Those of regions are not used.
pub(super) type Vertex = u32;

/// What a vertex takes here and in the searches' tables, and what an edge does.
const VERTEX_BYTES: usize = 48;
const EDGE_BYTES: usize = 16;
const CORRIDOR_BYTES: usize = 2 * EDGE_BYTES + VERTEX_BYTES / 2;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: Vertex,
    /// For a link, without any forced move that follows.
    pub(super) cost: u64,
    link: u32,
}

const WALK: u32 = u32::MAX;

impl Edge {
    fn walk(to: Vertex, steps: u32) -> Self {
        Self { to, cost: steps.into(), link: WALK }
    }

    /// Its number among its node's links. `None` is a walk, whose cost is its steps.
    #[inline]
    pub(super) fn link(self) -> Option<u32> {
        (self.link != WALK).then_some(self.link)
    }
}

pub(super) struct Network {
    pub(super) edges: Lists<Edge>,
    /// The vertices past the nodes'.
    cells: Vec<(Cell, Node)>,
    numbers: HashMap<Cell, Vertex>,
    /// By its ends and its steps, the first cell of each walk that is a corridor.
    corridors: HashMap<(Vertex, Vertex, u64), Cell>,
    nodes: u32,
    /// By player.
    pub(super) starts: Vec<Vertex>,
}

/// The game in which each cell that matters to a route is a node, and a walker for the rest of its floor.
pub(super) fn lay_out<'a>(
    level: &'a Level,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Result<(Game<'a>, Walker), Exhausted> {
    meter.expect_room(size_of::<Pos>() * (level.cells.len() + 2 * level.portals.len()))?;
    let demands = flags::demands(level);
    let items = level.items.iter().filter(|it| {
        level.is_prize(it, goal)
            || matches!(it.kind, ItemKind::Toggle(_))
            || it.kind.key_given().is_some_and(|(key, _)| demands[key as usize] > 0)
    });
    let mut apart: Vec<Pos> = items.flat_map(|it| level.cells(&it.cells)).collect();
    apart.extend(
        level
            .portals
            .iter()
            .flat_map(|it| [it.from, it.to])
            .chain(level.teammates.iter().copied())
            .map(Cell::pos),
    );
    match level.start {
        Start::At(at) => apart.push(at),
        Start::Outside => apart.extend(level.plan.entrances().into_iter().map(|it| it.0)),
    }
    if level.has_costs() {
        meter.expect_room(VERTEX_BYTES * level.plan.floor.count())?;
        apart = level.plan.floor.positions().collect();
    }
    let mut game = Game::with_nodes_at(level, goal, &apart, meter)?;
    game.graph.forget_items_in_regions();
    let things = (0..game.graph.outside()).filter_map(|node| game.graph.cell(node));
    let walker = Walker::new(Plan::clone(&level.plan), things);
    Ok((game, walker))
}

/// By player.
pub(super) fn starts(game: &Game<'_>) -> Vec<Node> {
    let mates = game.level.teammates.iter().filter_map(|it| game.graph.places.node_at(it.pos()));
    [game.graph.start].into_iter().chain(mates).collect()
}

impl Network {
    pub(super) fn new(
        game: &Game<'_>,
        walker: &mut Walker,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let graph = &game.graph;
        meter.reserve(game.level.plan.size.cells() + VERTEX_BYTES * graph.nodes())?;
        let mut network = Self {
            edges: Lists::new(),
            cells: Vec::new(),
            numbers: HashMap::new(),
            corridors: HashMap::new(),
            nodes: graph.nodes() as u32,
            starts: starts(game),
        };
        let (mut found, mut is_reached) = (Vec::new(), vec![false; graph.nodes()]);
        let (mut stack, mut singles) = (network.starts.clone(), Vec::new());
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut is_reached[node as usize], true) {
                stack.extend(graph.onward(node));
                if graph.is_region(node) {
                    network.add_region(game, node, walker, &mut found, meter)?;
                } else {
                    singles.push(node);
                }
            }
        }
        for node in singles {
            meter.poll()?;
            meter.claim(EDGE_BYTES * graph.links.of(node).len())?;
            for (&(next, kind), link) in graph.links.of(node).iter().zip(0..) {
                let to = match kind {
                    Link::Barred(_) if graph.door(next).is_none() => continue,
                    Link::Step(heading) if graph.is_region(next) => {
                        network.beside(game, node, heading)
                    }
                    _ => next,
                };
                found.push((node, Edge { to, cost: graph.cost(next, kind), link }));
            }
        }
        Ok(Self { edges: Lists::grouped(network.vertices(), &found), ..network })
    }

    pub(super) fn vertices(&self) -> usize {
        self.nodes as usize + self.cells.len()
    }

    #[inline]
    pub(super) fn node(&self, vertex: Vertex) -> Node {
        self.cells.get(vertex.wrapping_sub(self.nodes) as usize).map_or(vertex, |it| it.1)
    }

    /// `None` is outside.
    pub(super) fn cell(&self, game: &Game<'_>, vertex: Vertex) -> Option<Pos> {
        self.cells
            .get(vertex.wrapping_sub(self.nodes) as usize)
            .map(|it| it.0.pos())
            .or_else(|| game.graph.cell(vertex))
    }

    /// The port next to a cell that is a node.
    fn beside(&self, game: &Game<'_>, node: Node, heading: Heading) -> Vertex {
        let at = game.graph.cell(node).expect("only cells have links to regions");
        self.numbers[&Cell::new(at.after(heading.step()))]
    }

    /// Where a move ends that took this link from `from`, and came to `end` from `before`.
    #[inline]
    pub(super) fn landing(
        &self,
        game: &Game<'_>,
        (from, link): (Node, u32),
        (before, end): (Node, Node),
    ) -> Vertex {
        match game.graph.links.of(from)[link as usize].1 {
            Link::Step(heading) if game.graph.is_region(end) => self.beside(game, before, heading),
            _ => end,
        }
    }

    /// Adds to `path` the cells of an edge that is a walk.
    pub(super) fn walk(&self, from: Vertex, edge: Edge, walker: &mut Walker, path: &mut Vec<Pos>) {
        let [start, end] =
            [from, edge.to].map(|vertex| self.cells[(vertex - self.nodes) as usize].0.pos());
        match self.corridors.get(&(from, edge.to, edge.cost)) {
            Some(first) => path.extend(walker.along(start, first.pos())),
            None if edge.cost == 1 => path.push(end),
            None => walker.walk(start, end, path),
        }
    }

    fn vertex(&mut self, cell: Cell, region: Node) -> Vertex {
        *self.numbers.entry(cell).or_insert_with(|| {
            self.cells.push((cell, region));
            self.nodes + self.cells.len() as u32 - 1
        })
    }

    fn add_region(
        &mut self,
        game: &Game<'_>,
        region: Node,
        walker: &mut Walker,
        found: &mut Vec<(Vertex, Edge)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (graph, first) = (&game.graph, self.cells.len());
        meter.claim((VERTEX_BYTES + EDGE_BYTES) * graph.links.of(region).len())?;
        for (&(next, kind), link) in graph.links.of(region).iter().zip(0..) {
            meter.poll()?;
            if let (Link::Step(heading) | Link::Barred(heading), Some(at)) =
                (kind, graph.cell(next))
            {
                let port = self.vertex(Cell::new(at.after(heading.opposite().step())), region);
                let is_of_use = matches!(kind, Link::Step(_)) || graph.door(next).is_some();
                if is_of_use {
                    found.push((port, Edge { to: next, cost: graph.cost(next, kind), link }));
                }
            }
        }
        let (mut ports, area): (Vec<Cell>, _) =
            (self.cells[first..].iter().map(|it| it.0).collect(), graph.cells(region));
        if let Some(corridors) = walker.corridors(&ports, meter.bytes_left / 8 / CORRIDOR_BYTES) {
            meter.claim(CORRIDOR_BYTES * corridors.len())?;
            for it in corridors {
                let (from, to) = (self.vertex(it.from, region), self.vertex(it.to, region));
                self.corridors.insert((from, to, it.steps.into()), it.first);
                found.push((from, Edge::walk(to, it.steps)));
            }
            return meter.tick(16 * area);
        }
        let cell_bytes = VERTEX_BYTES + EDGE_BYTES * game.level.moves().steps().len();
        if ports.len().pow(2) > 64.max(8 * area)
            && area * cell_bytes < (meter.bytes_left / 4).max(2 * ports.len().pow(2))
        {
            // The ports are among its cells.
            meter.release(VERTEX_BYTES * graph.links.of(region).len());
            meter.claim(area * cell_bytes)?;
            let mut done = first;
            while let Some(&(cell, _)) = self.cells.get(done) {
                meter.poll()?;
                for (at, _) in walker.plan().steps_from(cell.pos()) {
                    found.push((
                        self.nodes + done as u32,
                        Edge::walk(self.vertex(Cell::new(at), region), 1),
                    ));
                }
                done += 1;
            }
            return meter.tick(64 * area);
        }
        ports.sort_unstable();
        for (from, to, steps) in direct_walks(&ports, walker, meter)? {
            found.push((self.numbers[&ports[from]], Edge::walk(self.numbers[&ports[to]], steps)));
        }
        Ok(())
    }
}

/// The pairs of ports with no other on a shortest walk between them, and its length.
fn direct_walks(
    ports: &[Cell],
    walker: &mut Walker,
    meter: &mut Meter<'_>,
) -> Result<Vec<(usize, usize, u32)>, Exhausted> {
    let count = ports.len();
    meter.claim(2 * count * count)?;
    let mut table = vec![0; count * count];
    for from in 1..count {
        for (to, steps) in
            walker.distances(ports[from].pos(), &ports[..from], meter)?.into_iter().enumerate()
        {
            (table[from * count + to], table[to * count + from]) = (steps, steps);
        }
    }
    let (mut walks, mut nearest): (Vec<(usize, usize, u32)>, Vec<usize>) =
        (Vec::new(), (0..count).collect());
    for (from, row) in table.chunks_exact(count.max(1)).enumerate() {
        let first = walks.len();
        nearest.sort_unstable_by_key(|&to| row[to]);
        for &to in &nearest[1..] {
            if !walks[first..]
                .iter()
                .any(|&(_, via, steps)| table[via * count + to].checked_add(steps) == Some(row[to]))
            {
                walks.push((from, to, row[to]));
            }
        }
        meter.claim(2 * EDGE_BYTES * (walks.len() - first))?;
        meter.tick(count * (walks.len() - first))?;
    }
    meter.release(2 * count * count);
    Ok(walks)
}
