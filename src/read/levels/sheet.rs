//! What every reader yields: things with a footprint and attributes, and no meaning.

use crate::grid::{BitGrid, Fences, MAX_SIDE, Pos, Size, ones};
use crate::level::Area;
use crate::read::attributes::Attributes;
use crate::read::error::{Error, ErrorKind};

/// One map, as its file has it.
pub(super) struct Sheet {
    pub(super) format: Format,
    pub(super) name: Option<String>,
    pub(super) size: Size,
    /// The coordinates that footprints give to the map's top left cell.
    pub(super) origin: (i32, i32),
    pub(super) fences: Option<Fences>,
    /// The levels of a world. If there are any, what lies between them is solid.
    pub(super) areas: Vec<Area>,
    pub(super) things: Vec<Thing>,
    pub(super) warnings: Vec<String>,
}

/// The kinds of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell.
    Text,
    /// Text with walls drawn between the cells.
    Maze,
    /// A map of the Tiled editor: TMX or TMJ.
    Tiled,
    /// A project or a level of the LDtk editor.
    Ldtk,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// PNG, PBM, PGM or PPM.
    Image,
}

impl Format {
    /// The name in lower case, as legends match it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Maze => "maze",
            Self::Tiled => "tiled",
            Self::Ldtk => "ldtk",
            Self::MovingAi => "movingai",
            Self::Image => "image",
        }
    }

    /// Whether it is an editor's, where nothing has a meaning without a legend.
    pub fn is_editor(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }
}

/// Things that are alike in every attribute, or one object.
pub(super) struct Thing {
    pub(super) look: Look,
    pub(super) footprint: Footprint,
}

#[derive(Clone)]
pub(super) enum Look {
    /// A character of a text, whose attributes are worked out when they are needed.
    Character {
        character: char,
        /// Whether its map has a `.`.
        is_dotted: bool,
    },
    Described(Attributes),
}

impl Look {
    pub(super) fn attributes(&self) -> Option<&Attributes> {
        if let Self::Described(attributes) = self { Some(attributes) } else { None }
    }

    pub(super) fn attributes_mut(&mut self) -> Option<&mut Attributes> {
        if let Self::Described(attributes) = self { Some(attributes) } else { None }
    }
}

/// Some of the 64 cells from `x` eastward.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) cells: u64,
}

pub(super) enum Footprint {
    /// Each cell is a thing of its own.
    Cells(Vec<Word>),
    /// The same, for the whole map at once.
    Grid(BitGrid),
    /// Each list is one thing.
    Shapes(Vec<Vec<Word>>),
}

impl Word {
    pub(super) fn positions(self, (left, top): (i32, i32)) -> impl Iterator<Item = Pos> {
        ones(self.cells).map(move |bit| {
            Pos::new((self.x + bit as i32 - left) as usize, (self.y - top) as usize)
        })
    }

    /// Adds a cell to a list, in the last word if it fits.
    pub(super) fn push_cell(words: &mut Vec<Self>, x: i32, y: i32) {
        match words.last_mut() {
            Some(last) if last.y == y && (0..64).contains(&x.wrapping_sub(last.x)) => {
                last.cells |= 1 << (x - last.x)
            }
            _ => words.push(Self { x, y, cells: 1 }),
        }
    }
}

impl Footprint {
    /// Calls `visit` with the cells of each single thing.
    pub(super) fn for_each(&self, origin: (i32, i32), mut visit: impl FnMut(&[Pos])) {
        match self {
            Self::Cells(words) => {
                words.iter().flat_map(|word| word.positions(origin)).for_each(|at| visit(&[at]))
            }
            Self::Grid(grid) => grid.positions().for_each(|at| visit(&[at])),
            Self::Shapes(shapes) => {
                for shape in shapes {
                    visit(
                        &shape.iter().flat_map(|word| word.positions(origin)).collect::<Vec<_>>(),
                    );
                }
            }
        }
    }

    pub(super) fn paint(&self, origin: (i32, i32), grid: &mut BitGrid, value: bool) {
        if let Self::Grid(cells) = self {
            return grid.paint(cells, value);
        }
        for word in self.words() {
            if let Some(first) = word.positions(origin).next() {
                grid.paint_word(first, word.cells >> word.cells.trailing_zeros(), value);
            }
        }
    }

    /// The number of single things.
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Cells(words) => words.iter().map(|word| word.cells.count_ones() as usize).sum(),
            Self::Grid(grid) => grid.count(),
            Self::Shapes(shapes) => shapes.len(),
        }
    }

    pub(super) fn first(&self, origin: (i32, i32)) -> Option<Pos> {
        match self {
            Self::Grid(grid) => grid.positions().next(),
            _ => self.words().flat_map(|word| word.positions(origin)).next(),
        }
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &Word> {
        let lists = match self {
            Self::Cells(words) => std::slice::from_ref(words),
            Self::Grid(_) => &[],
            Self::Shapes(shapes) => shapes,
        };
        lists.iter().flatten()
    }

    /// Takes off all that lies outside the map.
    pub(super) fn clip(&mut self, (left, top): (i32, i32), size: Size) {
        let clip = |words: &mut Vec<Word>| {
            words.retain_mut(|word| {
                let below = |x: i32| {
                    u64::MAX.checked_shl((x - word.x).max(0) as u32).map_or(u64::MAX, |from| !from)
                };
                word.cells &= !below(left) & below(left + size.width as i32);
                word.cells != 0 && (top..top + size.height as i32).contains(&word.y)
            });
        };
        match self {
            Self::Cells(words) => clip(words),
            Self::Grid(_) => {}
            Self::Shapes(shapes) => {
                shapes.iter_mut().for_each(clip);
                shapes.retain(|shape| !shape.is_empty());
            }
        }
    }
}

impl Sheet {
    pub(super) fn new(format: Format, size: Size, things: Vec<Thing>) -> Self {
        Self {
            format,
            name: None,
            size,
            origin: (0, 0),
            fences: None,
            areas: Vec::new(),
            things,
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
            let class = thing
                .look
                .attributes()
                .and_then(|it| it.own("class").or(it.own("name")))
                .unwrap_or("thing");
            dropped.extend(
                (thing.footprint.count() == 0).then(|| format!("the {class:.40} at {place}")),
            );
            thing.footprint.count() > 0
        });
        self.warnings.extend(
            (!dropped.is_empty()).then(|| {
                format!("left out what lies off the map: {}", crate::text::list(dropped, 5))
            }),
        );
    }
}

/// A size that a file claims, if it is within the limits.
pub(super) fn checked_size(width: i64, height: i64, max_cells: usize) -> Result<Size, Error> {
    let side = |side| usize::try_from(side).ok();
    let size =
        side(width).zip(side(height)).and_then(|(width, height)| Size::new(width, height).ok());
    match size {
        None => Err(Error::malformed(format!(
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
