//! What every reader yields: things with a footprint and attributes, and no meaning.

pub(super) mod art;
pub(super) mod attributes;
pub(super) mod figure;
pub(super) mod footprint;
pub(super) mod screens;
pub(super) mod shapes;
pub(super) mod stated;
pub(super) mod turn;

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::codes::WarningCode;
use crate::grid::{Fences, MAX_SIDE, Size};
use crate::level::{Area, Goal, Wrap};
use crate::read::error::{Error, ErrorKind};

use super::warning::Warning;

use attributes::Attributes;
use figure::Figure;
use footprint::Footprint;
use shapes::Body;
use stated::{Stated, Unmodelled};
use turn::Turn;

/// One map, as its file has it.
pub(super) struct RawMap {
    pub(super) name: Option<String>,
    pub(super) size: Size,
    /// The coordinates that footprints give to the map's top left cell.
    pub(super) origin: (i32, i32),
    pub(super) fences: Option<Fences>,
    /// The levels of a world. If there are any, what lies between them is solid.
    pub(super) areas: Vec<Area>,
    /// The sides of a cell in its editor's pixels.
    pub(super) cell_pixels: Option<(f64, f64)>,
    /// By a thing's `map` and the name in its link, the area that this leads to, or why there is none.
    pub(super) destinations: hashbrown::HashMap<(u32, String), Result<usize, String>>,
    /// Whether its areas are maps that were linked into one game.
    pub(super) is_world: bool,
    /// In a world, the `map` of the things among which the start is.
    pub(super) first_map: u32,
    /// Whether its file or its project sets gravity.
    pub(super) has_gravity: bool,
    /// These three are its format's, and give way to the legend's.
    pub(super) may_restart: bool,
    pub(super) goal: Option<Goal>,
    pub(super) wrap: Option<Wrap>,
    /// Whether its keys and doors need not be meant as such, so that idle ones are usual.
    pub(super) has_incidental_locks: bool,
    /// Says whether another file has it as a part, so that it need not be a level by itself.
    pub(super) is_part: Option<Box<dyn Fn() -> bool + Send + Sync + UnwindSafe + RefUnwindSafe>>,
    pub(super) things: Vec<Thing>,
    pub(super) unmodelled: Vec<Unmodelled>,
    /// From the bottom up.
    pub(super) art: Vec<art::Stamp>,
    pub(super) warnings: Vec<Warning>,
}

/// Things that are alike in every attribute, or one object.
#[derive(Clone)]
pub(super) struct Thing {
    pub(super) description: Description,
    pub(super) footprint: Footprint,
    /// What it blocks if it is a wall, where that is not its footprint.
    pub(super) body: Option<Box<Body>>,
    /// Its shape, where that is not its footprint and the map is seen from the side.
    pub(super) figure: Option<Box<Figure>>,
    /// What happens to its direction.
    pub(super) turn: Turn,
    /// In a world, the number of the map that it is from. Ids and names count only within that.
    pub(super) map: u32,
    pub(super) stated: Option<Box<Stated>>,
}

impl Thing {
    pub(super) fn new(description: Description, footprint: Footprint) -> Self {
        Self {
            description,
            footprint,
            body: None,
            figure: None,
            turn: Turn::default(),
            map: 0,
            stated: None,
        }
    }

    pub(super) fn shift(&mut self, (dx, dy): (i32, i32)) {
        if let Footprint::Grid(grid) = &self.footprint {
            let mut words = Vec::new();
            grid.positions()
                .for_each(|at| footprint::Word::push_cell(&mut words, at.x as i32, at.y as i32));
            self.footprint = Footprint::Cells(words);
        }
        if let Some(figure) = self.figure.as_mut().filter(|it| !it.is_per_cell) {
            figure.polygons = figure.polygons.iter().map(|it| it.moved((dx, dy))).collect();
        }
        let own = match &mut self.footprint {
            Footprint::Cells(words) => std::slice::from_mut(words),
            Footprint::Shapes(shapes) => shapes,
            Footprint::Grid(_) => &mut [],
        };
        let mut body = self.body.as_deref_mut();
        body.iter_mut()
            .flat_map(|it| &mut it.edges)
            .for_each(|it| (it.x, it.y) = (it.x + dx, it.y + dy));
        let lists = own.iter_mut().chain(body.map(|it| &mut it.cells));
        lists.flatten().for_each(|it| (it.x, it.y) = (it.x + dx, it.y + dy));
    }
}

#[derive(Clone)]
pub(super) enum Description {
    /// A character of a text, whose attributes are worked out when they are needed.
    Character {
        character: char,
        /// Whether its map has a `.`.
        is_dotted: bool,
        /// The role that it has by custom in a map like this one.
        custom: Option<&'static str>,
    },
    Described(Attributes),
}

impl Description {
    pub(super) fn character(&self) -> Option<char> {
        if let Self::Character { character, .. } = self { Some(*character) } else { None }
    }

    pub(super) fn attributes(&self) -> Option<&Attributes> {
        if let Self::Described(attributes) = self { Some(attributes) } else { None }
    }

    pub(super) fn attributes_mut(&mut self) -> Option<&mut Attributes> {
        if let Self::Described(attributes) = self { Some(attributes) } else { None }
    }
}

impl RawMap {
    pub(super) fn new(size: Size, things: Vec<Thing>) -> Self {
        Self {
            name: None,
            size,
            origin: (0, 0),
            fences: None,
            areas: Vec::new(),
            cell_pixels: None,
            destinations: Default::default(),
            is_world: false,
            first_map: 0,
            has_gravity: false,
            may_restart: false,
            goal: None,
            wrap: None,
            has_incidental_locks: false,
            is_part: None,
            things,
            unmodelled: Vec::new(),
            art: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Drops what an editor has placed off the map, with a warning.
    pub(super) fn clip(&mut self) {
        let mut dropped = Vec::new();
        self.things.retain_mut(|thing| {
            let place = thing
                .footprint
                .words()
                .next()
                .map(|word| format!("{},{}", word.x, word.y))
                .unwrap_or_default();
            thing.footprint.clip(self.origin, self.size);
            if let Some(body) = &mut thing.body {
                footprint::clip(&mut body.cells, self.origin, self.size);
                // A line along the map's own edge has no cell on the map.
                if thing.footprint.count() == 0 && !body.edges.is_empty() {
                    return true;
                }
            }
            let class = thing
                .description
                .attributes()
                .and_then(|it| it.own("name").or(it.own("class")))
                .unwrap_or("thing");
            dropped.extend(
                (thing.footprint.count() == 0).then(|| format!("the {class:.40} at {place}")),
            );
            thing.footprint.count() > 0
        });
        if !dropped.is_empty() {
            let message =
                format!("left out what lies off the map: {}", crate::text::list(dropped, 5));
            self.warnings.push(Warning::new(WarningCode::OffTheMap, None, &message));
        }
    }
}

/// A size that a file claims, if it is within the limits.
pub(super) fn checked_size(width: i64, height: i64, max_cells: usize) -> Result<Size, Error> {
    let side = |side| usize::try_from(side).ok();
    let size =
        side(width).zip(side(height)).and_then(|(width, height)| Size::new(width, height).ok());
    match size {
        None => Err(Error::limit(format!(
            "this map is {width}x{height}, but the limit for a side is 1 to {MAX_SIDE}"
        ))),
        Some(size) if size.cells() > max_cells => {
            let message =
                format!("this map has {} cells, and the limit is {max_cells}", size.cells());
            Err(Error::malformed(message).with_kind(ErrorKind::TooManyCells))
        }
        Some(size) => Ok(size),
    }
}
