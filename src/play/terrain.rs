//! The mechanics of each node, where a level is more than a lock-and-key graph.

use crate::grid::{Lists, Pos};
use crate::level::{Cell, ItemKind, KeyId, Level, Surface};

use super::mechanics::{Mechanic, Mechanics, crates, portals};
use super::{Graph, Node};

/// Each cell with a surface, and each that a crate can come to, is a node of about `CELL_BYTES`.
const MOST_CELLS: usize = 1 << 20;
const CELL_BYTES: usize = 160;

/// A cell that must be a node of its own, and the mechanic that acts on it, if one does.
pub(super) type RuleCell = (Cell, Option<Mechanic>);

#[derive(Default)]
pub(crate) struct Terrain {
    /// These two are by node, or empty.
    mechanics: Vec<Mechanics>,
    surfaces: Vec<Option<Surface>>,
    /// The cells of each plate.
    pub(crate) plates: Vec<Vec<Node>>,
    by_name: Option<Lists<u32>>,
    pub(crate) crates: Vec<Node>,
    pub(crate) pits: Vec<Node>,
    /// The names of the toggles.
    pub(crate) toggles: hashbrown::HashSet<KeyId>,
}

/// The cells that the level's mechanics act on. `None` if there are too many, or more than `bytes` hold.
pub(super) fn rule_cells(level: &Level, bytes: usize) -> Option<Vec<RuleCell>> {
    let room =
        MOST_CELLS.min(bytes / CELL_BYTES).checked_sub(level.surfaces.len() + level.pits.len())?;
    let mut mechanics = Vec::new();
    level.for_each_mechanic(|mechanic| {
        if !mechanics.contains(&mechanic) {
            mechanics.push(mechanic);
        }
    });
    let mut cells = Vec::new();
    for mechanic in mechanics {
        let acts = |at: Pos| (Cell::new(at), Some(mechanic));
        match mechanic {
            Mechanic::Crates => {
                for cell in crates::reachable_cells(level, room)? {
                    cells.push((cell, crates::takes_crates(level, cell.pos()).then_some(mechanic)));
                }
            }
            Mechanic::Ice | Mechanic::Belts => add_surface(level, mechanic, &mut cells),
            Mechanic::Pits => cells.extend(level.pits.iter().map(|it| acts(it.pos()))),
            Mechanic::Portals => {
                for jump in portals::jumps(level) {
                    let portal = &level.portals[jump.portal as usize];
                    if portal.is_forced {
                        cells.push((jump.from, Some(Mechanic::ForcedPortals)));
                    } else if portal.need.is_some() {
                        cells.push((jump.from, None));
                    }
                }
            }
            Mechanic::ControlledDoors => {
                for door in level.doors.iter().filter(|door| door.is_controlled) {
                    cells.extend(level.cells(&door.cells).map(acts));
                }
            }
            Mechanic::ConditionalItems => {
                for item in level.items.iter().filter(|item| item.need.is_some()) {
                    cells.extend(level.cells(&item.cells).map(acts));
                }
            }
            Mechanic::Plates => {
                for item in level.items.iter().filter(|it| matches!(it.kind, ItemKind::Plate(_))) {
                    cells.extend(level.cells(&item.cells).map(acts));
                }
            }
            // Their cells come with those of all portals.
            Mechanic::ForcedPortals | Mechanic::ConditionalPortals | Mechanic::PortalsIntoDoors => {
            }
            // These have no cells, or the graph tells them by itself.
            Mechanic::Walking
            | Mechanic::Jumping
            | Mechanic::Wrapping
            | Mechanic::Doors
            | Mechanic::SpentKeys
            | Mechanic::SwitchedLocks
            | Mechanic::OneWays
            | Mechanic::Needs
            | Mechanic::Toggles
            | Mechanic::Hazards => {}
        }
    }
    Some(cells)
}

fn add_surface(level: &Level, mechanic: Mechanic, cells: &mut Vec<RuleCell>) {
    // Where a move can turn, its first link does not tell on which cell of a region it ends.
    let may_turn = level.surfaces.iter().any(|(_, surface)| surface.rules().heading.is_some());
    for (cell, _) in level.surfaces.iter().filter(|(_, it)| it.rules().mechanic == mechanic) {
        cells.push((*cell, Some(mechanic)));
        if may_turn {
            cells
                .extend(level.plan.steps_from(cell.pos()).map(|(next, _)| (Cell::new(next), None)));
        }
    }
}

impl Terrain {
    pub(super) fn new(level: &Level, graph: &Graph, acting: &[(Node, Mechanic)]) -> Self {
        let node = |at| graph.places.node_at(at);
        let mut mechanics = vec![Mechanics::default(); graph.nodes()];
        for &(node, mechanic) in acting {
            mechanics[node as usize].add(mechanic);
        }
        let mut surfaces = vec![None; graph.nodes()];
        for &(cell, surface) in &level.surfaces {
            if let Some(node) = node(cell.pos()) {
                surfaces[node as usize] = Some(surface);
            }
        }
        let (mut plates, mut names) = (Vec::new(), Vec::new());
        for item in &level.items {
            if let ItemKind::Plate(key) = item.kind {
                names.push((key, plates.len() as u32));
                plates.push(level.cells(&item.cells).filter_map(node).collect());
            }
        }
        let [crates, pits] = [&level.crates, &level.pits]
            .map(|cells| cells.iter().filter_map(|it| node(it.pos())).collect());
        let toggles = level
            .items
            .iter()
            .filter_map(|it| if let ItemKind::Toggle(key) = it.kind { Some(key) } else { None })
            .collect();
        Self {
            mechanics,
            surfaces,
            plates,
            by_name: Some(Lists::grouped(level.key_names.len(), &names)),
            crates,
            pits,
            toggles,
        }
    }

    /// Those that act on the node. Doors and one-way cells are the graph's to tell.
    #[inline]
    pub(crate) fn at(&self, node: Node) -> Mechanics {
        self.mechanics.get(node as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn has(&self, node: Node, mechanic: Mechanic) -> bool {
        self.at(node).has(mechanic)
    }

    #[inline]
    pub(crate) fn surface(&self, node: Node) -> Option<Surface> {
        *self.surfaces.get(node as usize)?
    }

    pub(super) fn plates_named(&self, key: KeyId) -> impl Iterator<Item = &[Node]> {
        self.by_name
            .iter()
            .flat_map(move |it| it.of(key))
            .map(|&plate| &self.plates[plate as usize][..])
    }
}
