//! How many of each thing a level has.

use serde::Serialize;

use super::side::{Shape, SideView};
use super::{Ground, ItemKind, Level, Surface};

/// How many of each thing a level has.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Census {
    /// Cells that are neither floor nor hazard, or in a drawn maze the walls between cells.
    pub walls: usize,
    pub keys: usize,
    pub doors: usize,
    pub switches: usize,
    pub treasure: usize,
    pub exits: usize,
    pub one_ways: usize,
    pub portals: usize,
    pub crates: usize,
    pub pits: usize,
    pub plates: usize,
    pub toggles: usize,
    pub ice: usize,
    pub hazards: usize,
    pub belts: usize,
    /// Cells and shapes of one kind that go on from one another count once.
    pub platforms: usize,
    pub ladders: usize,
    pub springs: usize,
    pub checkpoints: usize,
    pub lifts: usize,
}

impl Census {
    /// Each count but that of the walls, with the noun for one.
    pub(crate) fn things(self) -> impl Iterator<Item = (usize, &'static str)> {
        let Census {
            walls: _,
            keys,
            doors,
            switches,
            treasure,
            exits,
            one_ways,
            portals,
            crates,
            pits,
            plates,
            toggles,
            ice,
            hazards,
            belts,
            platforms,
            ladders,
            springs,
            checkpoints,
            lifts,
        } = self;
        [
            (keys, "key"),
            (doors, "door"),
            (switches, "switch"),
            (treasure, "treasure"),
            (exits, "exit"),
            (one_ways, "one-way cell"),
            (portals, "portal link"),
            (crates, "crate"),
            (pits, "pit"),
            (plates, "plate"),
            (toggles, "toggle"),
            (ice, "ice cell"),
            (hazards, "hazard"),
            (belts, "belt cell"),
            (platforms, "platform"),
            (ladders, "ladder"),
            (springs, "spring"),
            (checkpoints, "checkpoint"),
            (lifts, "lift"),
        ]
        .into_iter()
    }

    fn add_side_view(&mut self, side: &SideView) {
        let corner = |shape: &Shape, x: f64, y: f64| {
            (std::mem::discriminant(&shape.ground), [x, y].map(|it| (it * 64.0).round() as i64))
        };
        let mut joints = hashbrown::HashSet::new();
        for shape @ Shape { trapezoid: it, .. } in &side.shapes {
            let ends = [corner(shape, it.right, it.top[1]), corner(shape, it.left, it.bottom[0])];
            joints.extend(ends.into_iter().filter(|&end| end != corner(shape, it.left, it.top[0])));
        }
        for shape @ Shape { ground, trapezoid } in &side.shapes {
            *match ground {
                Ground::Solid => &mut self.walls,
                Ground::Hazard => &mut self.hazards,
                Ground::Platform | Ground::DropPlatform => &mut self.platforms,
                Ground::Ladder => &mut self.ladders,
                Ground::Spring(_) => &mut self.springs,
                Ground::Lift(_) => &mut self.lifts,
            } += usize::from(!joints.contains(&corner(shape, trapezoid.left, trapezoid.top[0])));
        }
        self.checkpoints = side.checkpoints.len();
    }
}

impl Level {
    /// Counts the things on it.
    pub(crate) fn census(&self) -> Census {
        let (size, floor) = (self.plan.size, self.plan.floor.count());
        let fences = self.plan.fences.as_ref().map_or(0, |fences| {
            let (outer, closed_north) =
                (size.width + size.height, size.cells() - fences.north_gaps.count());
            let inner = fences.west_walls.count() + closed_north - outer;
            inner + (2 * outer).saturating_sub(fences.gates.len())
        });
        let hazards = self.hazards.as_ref().map_or(0, |it| it.count());
        let mut census = Census {
            walls: size.cells() - floor - hazards + fences,
            hazards,
            doors: self.doors.len(),
            one_ways: self.one_ways.len(),
            portals: self.portals.len(),
            crates: self.crates.len(),
            pits: self.pits.len(),
            ..Census::default()
        };
        for (_, surface) in &self.surfaces {
            match surface {
                Surface::Ice => census.ice += 1,
                Surface::Belt(_) => census.belts += 1,
            }
        }
        if let Some(side) = &self.side {
            census.add_side_view(side);
        }
        let mut last_plate = None;
        for item in &self.items {
            *match item.kind {
                ItemKind::Plate(_) if last_plate.replace(item.at) != Some(item.at) => {
                    &mut census.plates
                }
                ItemKind::Toggle(_) => &mut census.toggles,
                ItemKind::Plate(_) | ItemKind::Tally(..) | ItemKind::Arrival => continue,
                ItemKind::Key(..) => &mut census.keys,
                ItemKind::Switch(_) => &mut census.switches,
                ItemKind::Treasure => &mut census.treasure,
                ItemKind::Exit => &mut census.exits,
            } += 1;
        }
        census
    }
}
