//! Lays the maps of a world out on one raw map, from which a level is then made like any other.
//!
//! Maps that a `.world` places lie as it says, so that those which touch are joined. The rest lie in
//! rows below, with rock between them. Seen from the side they lie in one row, since a player falls.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashMap;

use crate::grid::{BitGrid, Pos};
use crate::level::{Area, Start};
use crate::read::error::Error;
use crate::read::formats::Format;
use crate::read::legend::{Behaviour, Legend, Role};
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::Footprint;
use crate::read::raw_map::shapes::{Body, Edge};
use crate::read::raw_map::stated::Unmodelled;
use crate::read::raw_map::{Description, RawMap, Thing, checked_size};
use crate::read::warning::Warning;

use super::game_object::GameObject;
use super::interpret::Interpreted;
use super::{Assembler, LevelSpec, Loaded, build};

/// Between maps that are not joined.
const GAP: i64 = 2;

/// One map of a world, or the levels that an editor has laid out together.
pub(in crate::read) struct Member {
    pub(in crate::read) file: PathBuf,
    /// Its corner in pixels, and the number of the `.world` that says so.
    pub(in crate::read) place: Option<(usize, (f64, f64))>,
    /// By the name in a link, the member and its area, or why there is none.
    pub(in crate::read) destinations: HashMap<String, Result<(usize, usize), String>>,
    format: Format,
    raw: RawMap,
    things: Vec<Interpreted>,
}

impl Member {
    /// What each of its areas is called.
    pub(in crate::read) fn names(&self) -> impl Iterator<Item = &str> {
        self.raw.areas.iter().map(|area| area.name.as_str())
    }

    /// The maps that its links name.
    pub(in crate::read) fn links(&self) -> std::collections::BTreeSet<String> {
        self.things.iter().filter_map(|(_, behaviour)| behaviour.as_ref()?.map.clone()).collect()
    }

    fn has_start(&self) -> bool {
        self.things
            .iter()
            .any(|(_, behaviour)| behaviour.as_ref().is_some_and(|it| it.role == Role::Start))
    }

    /// In a world all is floor but walls, as in an editor. So what a text leaves solid becomes a thing.
    fn walls(&self, legend: &Legend) -> Interpreted {
        let objects: Vec<_> = self
            .things
            .iter()
            .map(|(thing, behaviour)| GameObject { thing, behaviour: behaviour.as_deref() })
            .collect();
        let plan = build::plan(self.format, &self.raw, &objects, legend, false);
        let mut solid = BitGrid::full(plan.size);
        solid.paint(&plan.floor, false);
        let mut thing =
            Thing::new(Description::Described(Attributes::default()), Footprint::Grid(solid));
        thing.shift(self.raw.origin);
        if let (Some(_), Footprint::Cells(cells)) = (&plan.fences, &thing.footprint) {
            let (left, top) = self.raw.origin;
            let sides = plan
                .size
                .positions()
                .flat_map(|at| [(at, true, at.after((-1, 0))), (at, false, at.after((0, -1)))]);
            let fenced = sides.filter(|&(at, _, before)| {
                plan.size.contains(before) && plan.is_fenced(at, before)
            });
            let edges = fenced
                .map(|(at, is_west, _)| Edge {
                    x: left + at.x as i32,
                    y: top + at.y as i32,
                    is_west,
                })
                .collect();
            thing.body = Some(Box::new(Body { cells: cells.clone(), edges }));
        }
        (thing, Some(Arc::new(Behaviour::plain(Role::Wall))))
    }
}

impl Assembler {
    pub(in crate::read) fn member(
        &mut self,
        file: &Path,
        format: Format,
        mut raw: RawMap,
    ) -> Result<Member, Error> {
        self.interpreter.turn_to(Some(file.into()));
        let things = self
            .interpreter
            .interpret(format, &mut raw)
            .map_err(|error| error.about(raw.name.as_deref()))?;
        if raw.areas.is_empty() {
            let name = raw
                .name
                .clone()
                .unwrap_or_else(|| file.file_stem().unwrap_or_default().to_string_lossy().into());
            raw.areas.push(Area { name, origin: Pos::new(0, 0), size: raw.size, wrap: raw.wrap });
        }
        Ok(Member {
            file: file.into(),
            place: None,
            destinations: HashMap::new(),
            format,
            raw,
            things,
        })
    }

    /// There must be a member.
    pub(in crate::read) fn world(
        &mut self,
        members: Vec<Member>,
        max_cells: usize,
    ) -> Result<Loaded, Error> {
        let legend = self.interpreter.legend.clone();
        let corners = lay_out(&members, legend.is_from_side())?;
        let far_corners = members
            .iter()
            .zip(&corners)
            .map(|(it, (x, y))| (x + it.raw.size.width as i64, y + it.raw.size.height as i64));
        let (width, height) = far_corners.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let mut world = RawMap {
            is_world: true,
            ..RawMap::new(checked_size(width, height, max_cells)?, Vec::new())
        };
        let moved = |member: usize, at: Pos| {
            Pos::new(
                at.x.saturating_add(corners[member].0 as usize),
                at.y.saturating_add(corners[member].1 as usize),
            )
        };
        let (first, start, line) = self.start_of(&members)?;
        let format = members
            .iter()
            .map(|it| it.format)
            .find(|it| it.is_editor())
            .unwrap_or(members[0].format);
        let mut first_areas = vec![0];
        for it in members.iter() {
            first_areas.push(first_areas[first_areas.len() - 1] + it.raw.areas.len())
        }
        self.interpreter.turn_to(Some(members[first].file.clone()));
        world.first_map = first as u32;
        world.cell_pixels = members[first].raw.cell_pixels;
        let (mut things, mut files) = (Vec::new(), Vec::new());
        for (index, mut member) in members.into_iter().enumerate() {
            if !member.format.is_editor() {
                member.things.push(member.walls(&legend));
            }
            let Member { raw, destinations, file, .. } = member;
            files.extend(std::iter::repeat_n(file, raw.areas.len()));
            world.has_gravity |= raw.has_gravity;
            for (mut thing, mut behaviour) in member.things {
                thing.map = index as u32;
                // What hangs over a map's side would lie in the next.
                if let Some(figure) = thing.figure.as_mut().filter(|it| !it.is_per_cell) {
                    let left = f64::from(raw.origin.0);
                    figure.clip(left, left + raw.size.width as f64);
                }
                thing.shift((
                    corners[index].0 as i32 - raw.origin.0,
                    corners[index].1 as i32 - raw.origin.1,
                ));
                if let Some(behaviour) = &mut behaviour {
                    localise(behaviour, index + 1);
                }
                things.push((thing, behaviour));
            }
            let warnings = raw.warnings.iter().map(|it| {
                Warning::new(
                    it.code,
                    it.at.map(|at| moved(index, at)),
                    &format!("{}: {}", raw.areas[0].name, it.message),
                )
            });
            world.warnings.extend(warnings);
            world.unmodelled.extend(
                raw.unmodelled
                    .iter()
                    .map(|it| Unmodelled { at: it.at.map(|at| moved(index, at)), ..*it }),
            );
            if index == first {
                (world.may_restart, world.goal, world.has_incidental_locks) =
                    (raw.may_restart, raw.goal, raw.has_incidental_locks);
            }
            world.areas.extend(
                raw.areas
                    .iter()
                    .map(|area| Area { origin: moved(index, area.origin), ..area.clone() }),
            );
            let destinations = destinations.into_iter().map(|(name, to)| {
                ((index as u32, name), to.map(|(member, area)| first_areas[member] + area))
            });
            world.destinations.extend(destinations);
        }
        let start = start.map(|at| Start::At(moved(first, at)));
        Ok(Loaded {
            files,
            ..self.load(LevelSpec::new(format, world, things, legend, start), line)?
        })
    }

    /// The member that the game starts in, the cell unless that is its own start, and the legend's line that says so.
    fn start_of(&self, members: &[Member]) -> Result<(usize, Option<Pos>, Option<usize>), Error> {
        let given = self.start.map(|start| (0, &members[0].raw.areas[0], start, None));
        let by_legend = members.iter().enumerate().find_map(|(index, member)| {
            member.raw.areas.iter().find_map(|area| {
                self.interpreter
                    .legend
                    .start(Some(&member.file), Some(&area.name), false)
                    .map(|(line, start)| (index, area, start, Some(line)))
            })
        });
        match given.or(by_legend) {
            Some((index, area, Start::At(at), line)) if area.size.contains(at) => {
                Ok((index, Some(Pos::new(area.origin.x + at.x, area.origin.y + at.y)), line))
            }
            Some((_, area, Start::At(at), _)) => Err(Error::malformed(format!(
                "the start at {at} is not on {}, which is {}x{}",
                area.name, area.size.width, area.size.height
            ))),
            Some(_) => Err(Error::malformed(
                "a world cannot be entered from outside; give the start's cell",
            )),
            None => Ok((members.iter().position(Member::has_start).unwrap_or(0), None, None)),
        }
    }
}

/// A key that is named by its number must not fit another map's door.
fn localise(behaviour: &mut Arc<Behaviour>, map: usize) {
    let is_numbered =
        |name: &String| name.strip_prefix("key ").is_some_and(|it| it.parse::<u32>().is_ok());
    if !behaviour.is_named && behaviour.names.iter().any(is_numbered) {
        for name in Arc::make_mut(behaviour).names.iter_mut() {
            *name = format!("{name} of map {map}");
        }
    }
}

/// The corner of each member.
fn lay_out(members: &[Member], is_one_row: bool) -> Result<Vec<(i64, i64)>, Error> {
    let sides = |index: usize| {
        (members[index].raw.size.width as i64, members[index].raw.size.height as i64)
    };
    // The members of each block, with their corners within it.
    let mut blocks: Vec<Vec<(usize, (i64, i64))>> = Vec::new();
    let mut block_of_world = HashMap::new();
    for (index, member) in members.iter().enumerate() {
        let Some((world, (x, y))) = member.place else {
            blocks.push(vec![(index, (0, 0))]);
            continue;
        };
        let block = *block_of_world.entry(world).or_insert(blocks.len());
        blocks.resize(blocks.len().max(block + 1), Vec::new());
        let (RawMap { cell_pixels, origin, .. }, own) = (&member.raw, sides(index));
        let cells = |pixels: f64, side: f64, origin: i32| {
            i64::from((pixels / side).round() as i32) + i64::from(origin)
        };
        let (across, down) = cell_pixels.unwrap_or((1.0, 1.0));
        let corner = (cells(x, across, origin.0), cells(y, down, origin.1));
        let overlaps = |&&(other, (x, y)): &&(usize, (i64, i64))| {
            x < corner.0 + own.0
                && corner.0 < x + sides(other).0
                && y < corner.1 + own.1
                && corner.1 < y + sides(other).1
        };
        let differs = blocks[block]
            .first()
            .filter(|&&(index, _)| members[index].raw.cell_pixels != *cell_pixels)
            .map(|it| (it, "have cells of different sizes"));
        if let Some((&(other, _), fault)) =
            differs.or(blocks[block].iter().find(overlaps).map(|it| (it, "overlap")))
        {
            let [a, b] = [other, index].map(|it| &members[it].raw.areas[0].name);
            return Err(Error::malformed(format!(
                "the maps {a} and {b} {fault}, so they cannot be joined; give their files instead of the .world"
            )));
        }
        blocks[block].push((index, corner));
    }
    let bounds = |block: &[(usize, (i64, i64))]| {
        let boxes =
            block.iter().map(|&(index, (x, y))| [x, y, x + sides(index).0, y + sides(index).1]);
        boxes
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
            .unwrap_or_default()
    };
    let area: i64 = blocks
        .iter()
        .map(|it| bounds(it))
        .map(|[left, top, right, bottom]| (right - left + GAP).saturating_mul(bottom - top + GAP))
        .fold(0, i64::saturating_add);
    let (width, mut corners) = (area.saturating_mul(2).isqrt(), vec![(0, 0); members.len()]);
    let (mut x, mut y, mut row_height) = (0, 0, 0);
    for block in &blocks {
        let [left, top, right, bottom] = bounds(block);
        if !is_one_row && x > 0 && x + right - left > width {
            (x, y, row_height) = (0, y + row_height + GAP, 0);
        }
        for &(index, corner) in block.iter() {
            corners[index] = (x + corner.0 - left, y + corner.1 - top)
        }
        (x, row_height) = (x + right - left + GAP, row_height.max(bottom - top));
    }
    Ok(corners)
}
