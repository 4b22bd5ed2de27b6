//! What there is to show, whatever it is shown on. Every string here is plain text.

use std::collections::HashMap;
use std::hash::Hash;

use crate::grid::{Pos, Size};
use crate::level::{Area, Player};

use super::palette::{self, Colour};

pub(super) type Point = (f32, f32);

/// A map and an answer, which can be drawn.
pub trait Scene {
    /// The map's width and height.
    fn size(&self) -> (usize, usize);

    /// Whether the map is folded into strips where it is too long.
    fn is_from_the_side(&self) -> bool {
        false
    }

    /// The marked map, which takes time and memory for each cell.
    fn chart(&self) -> Chart;
}

/// An answer in words, a sentence or two to an entry. They stay few however large the map is.
#[derive(Debug, Default)]
pub struct Caption {
    /// The answer itself.
    pub(crate) summary: Vec<String>,
    /// How it comes about. A picture shows this instead of telling it.
    pub(crate) course: Vec<String>,
    /// What else a reader should know.
    pub(crate) notes: Vec<String>,
}

impl Caption {
    pub(crate) fn lines(&self) -> impl Iterator<Item = &String> {
        self.summary.iter().chain(&self.course).chain(&self.notes)
    }
}

/// A map with everything that is marked on it.
#[derive(Debug)]
pub struct Chart {
    /// What is drawn, which may be a row more than the map.
    pub(super) size: Size,
    /// Each cell's place in `zones`, row by row.
    pub(super) ground: Vec<u32>,
    pub(super) zones: Vec<Zone>,
    /// Each cell's sum of walls, where walls lie between cells.
    pub(super) fences: Option<Vec<u8>>,
    /// Whether cells are walls too.
    pub(super) has_wall_cells: bool,
    /// Whether a terminal must leave the map out, where it would have to cut glyphs short.
    pub(super) needs_whole_glyphs: bool,
    pub(super) pieces: Vec<Piece>,
    pub(super) symbols: Vec<Symbol>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) trails: Vec<Trail>,
    pub(super) tags: Vec<Tag>,
    /// What the page goes through after the overview.
    pub(super) steps: Vec<Step>,
    /// Where the steps are of several plays, the name and the first step of each.
    pub(super) chapters: Vec<(String, usize)>,
    pub(super) key: Vec<KeyEntry>,
    /// Ground that is finer than the cells, and what lies on it.
    pub(super) figures: Vec<Figure>,
    /// The player, if the map is seen from the side.
    pub(super) player: Option<Player>,
    /// The rows above the map that their jumps need.
    pub(super) sky: usize,
    /// Where the page opens if the whole map would be too small to read.
    pub(super) opening: Option<Pos>,
    /// If there are any, the page goes through these, and they say which step is shown.
    pub(super) frames: Vec<Frame>,
    /// Those of a world, each of which counts its cells from its own corner.
    pub(super) maps: Vec<Area>,
}

impl Chart {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            ground: Vec::with_capacity(size.cells()),
            zones: Vec::new(),
            fences: None,
            has_wall_cells: false,
            needs_whole_glyphs: false,
            pieces: Vec::new(),
            symbols: Vec::new(),
            strokes: Vec::new(),
            trails: Vec::new(),
            tags: Vec::new(),
            steps: Vec::new(),
            chapters: Vec::new(),
            key: Vec::new(),
            figures: Vec::new(),
            player: None,
            sky: 0,
            opening: None,
            frames: Vec::new(),
            maps: Vec::new(),
        }
    }

    /// Lets the steps of `other`, with its pieces and strokes, follow these. The overview stays as it is.
    pub(super) fn append_steps(&mut self, other: Self) {
        let (steps, symbols) = (self.steps.len() as u32, self.symbols.len() as u32);
        let own = self
            .pieces
            .iter_mut()
            .map(|it| &mut it.shown)
            .chain(self.strokes.iter_mut().map(|it| &mut it.shown));
        for it in own {
            it.until = it.until.min(steps);
        }
        let later = |it: Shown| Shown {
            overview: false,
            from: it.from.saturating_add(steps),
            until: it.until.saturating_add(steps),
            ..it
        };
        self.pieces.extend(other.pieces.into_iter().map(|it| Piece {
            symbol: it.symbol + symbols,
            shown: later(it.shown),
            ..it
        }));
        self.strokes
            .extend(other.strokes.into_iter().map(|it| Stroke { shown: later(it.shown), ..it }));
        self.chapters
            .extend(other.chapters.into_iter().map(|(name, first)| (name, first + steps as usize)));
        self.symbols.extend(other.symbols);
        self.steps.extend(other.steps);
    }

    /// The columns in a strip of a still picture. A long level that is seen from the side has several,
    /// one below the other.
    pub(super) fn strip_width(&self) -> usize {
        const UNFOLDED: usize = 90;
        let Size { width, height } = self.size;
        let strips = (width as f32 / (2 * height) as f32).sqrt().round() as usize;
        match strips.min(width.div_ceil(UNFOLDED)) {
            strips @ 2.. if self.player.is_some() => width.div_ceil(strips).next_multiple_of(5),
            _ => width,
        }
    }

    /// The cells along the longer side of a strip.
    pub(super) fn span(&self) -> usize {
        self.strip_width().max(self.size.height)
    }

    pub(super) fn add_zone(&mut self, zone: Zone) -> u32 {
        self.zones.push(zone);
        self.zones.len() as u32 - 1
    }

    /// Puts a piece at `at`. Pieces with the same `look` share the symbol that `make` gives.
    pub(super) fn place<Look: Hash + Eq>(
        &mut self,
        at: Pos,
        shown: Shown,
        (looks, look): (&mut HashMap<Look, u32>, Look),
        make: impl FnOnce() -> Symbol,
    ) {
        let symbol = *looks.entry(look).or_insert_with(|| {
            self.symbols.push(make());
            self.symbols.len() as u32 - 1
        });
        self.pieces.push(Piece { at, symbol, shown });
    }

    pub(super) fn zone_at(&self, at: Pos) -> &Zone {
        &self.zones[self.ground[self.size.index(at)] as usize]
    }

    /// Whether the map is small enough for writing on its ground to be read.
    pub(super) fn has_room_for_labels(&self) -> bool {
        self.size.cells() <= 1 << 15
    }

    /// Adds a line to the key. A picture needs the swatch, and a terminal the glyph.
    pub(super) fn explain(
        &mut self,
        swatch: impl Into<Option<Swatch>>,
        glyph: &str,
        meaning: impl Into<String>,
    ) {
        self.key.push(KeyEntry {
            swatch: swatch.into(),
            glyph: glyph.into(),
            meaning: meaning.into(),
            in_overview: true,
        });
    }

    /// Adds a line to the page's key, for something that only its steps show.
    pub(super) fn explain_steps(&mut self, swatch: Swatch, meaning: &str) {
        self.key.push(KeyEntry {
            swatch: Some(swatch),
            glyph: String::new(),
            meaning: meaning.into(),
            in_overview: false,
        });
    }
}

/// When something can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shown {
    /// In still pictures, in the terminal and on the page's first view.
    pub(super) overview: bool,
    /// In the steps `from..until`.
    pub(super) from: u32,
    pub(super) until: u32,
    /// Whether it moves down by each step's `shift`.
    pub(super) moves: bool,
}

impl Shown {
    pub(super) const ALWAYS: Self = Self { overview: true, from: 0, until: u32::MAX, moves: false };

    pub(super) const OVERVIEW: Self = Self { until: 0, ..Self::ALWAYS };

    /// In the overview, and from this step on.
    pub(super) fn since(step: usize) -> Self {
        Self { from: step as u32, ..Self::ALWAYS }
    }

    /// In these steps alone.
    pub(super) fn during(steps: std::ops::Range<usize>) -> Self {
        Self { overview: false, from: steps.start as u32, until: steps.end as u32, moves: false }
    }
}

/// A kind of ground.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    pub(super) fill: Fill,
    pub(super) shown: Shown,
    /// Stands for a cell in the terminal.
    pub(super) glyph: char,
    /// What the page calls a cell under the pointer.
    pub(super) name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fill {
    Plain(Colour),
    Hatched,
}

/// A symbol on a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) at: Pos,
    pub(super) symbol: u32,
    pub(super) shown: Shown,
}

#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub(super) shape: Shape,
    pub(super) colour: Colour,
    pub(super) finish: Finish,
    /// Written on the shape.
    pub(super) text: String,
    /// Stands for it in the terminal. If empty, the ground shows.
    pub(super) glyph: String,
    /// What the page calls it under the pointer.
    pub(super) name: String,
}

impl Symbol {
    pub(super) fn new(shape: Shape, colour: Colour, finish: Finish, text: &str) -> Self {
        Self { shape, colour, finish, text: text.into(), glyph: String::new(), name: String::new() }
    }

    /// Writing on the ground.
    pub(super) fn label(text: &str) -> Self {
        Self::new(Shape::None, palette::INK, Finish::Hollow, text)
    }

    pub(super) fn named(self, glyph: impl Into<String>, name: impl Into<String>) -> Self {
        Self { glyph: glyph.into(), name: name.into(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    None,
    Circle,
    Square,
    Diamond,
    Triangle,
    Burst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Solid,
    Hollow,
    /// Hollow, with a cross in the corner.
    Crossed,
}

/// A mark that is not confined to a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub(super) form: Form,
    pub(super) colour: Colour,
    pub(super) shown: Shown,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Arrow(Pos, Pos),
    /// The wall between two neighbouring cells.
    Wall(Pos, Pos),
    /// Draws the eye to a cell on a map so large that it would be overlooked.
    Ring(Pos),
    /// An outline around a cell.
    Frame(Pos),
}

/// A line under the pieces. Its lengths are in cells.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub(super) points: Vec<Point>,
    /// The place and the direction of each arrowhead.
    pub(super) arrows: Vec<[Point; 2]>,
    pub(super) width: f32,
    pub(super) colour: Colour,
    pub(super) shown: Shown,
}

/// Areas and lines of one colour, under the trails. Its lengths are in cells.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) areas: Vec<[Point; 4]>,
    pub(super) lines: Vec<[Point; 2]>,
    /// That of the lines.
    pub(super) width: f32,
    pub(super) colour: Colour,
    pub(super) shown: Shown,
}

impl Figure {
    pub(super) fn new(colour: Colour, width: f32) -> Self {
        Self { areas: Vec::new(), lines: Vec::new(), width, colour, shown: Shown::ALWAYS }
    }
}

/// A moment of a play that is seen from the side.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) feet: (f64, f64),
    pub(super) step: usize,
    /// From 0 in each play.
    pub(super) number: usize,
    pub(super) press: String,
}

/// A number at a corner of a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag {
    pub(super) at: Pos,
    pub(super) number: usize,
    pub(super) colour: Colour,
    pub(super) shown: Shown,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) caption: String,
    /// The rows by which the things that move have moved down.
    pub(super) shift: usize,
}

#[derive(Clone, Debug)]
pub(super) struct KeyEntry {
    pub(super) swatch: Option<Swatch>,
    pub(super) glyph: String,
    pub(super) meaning: String,
    pub(super) in_overview: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Swatch {
    /// Ground, and what is written on it.
    Ground(Fill, String),
    Symbol(Symbol),
    /// A wall between cells, and whether it is marked.
    Fence(bool),
    Frame,
    Trail(Colour),
    Tag(Colour),
    /// In one cell.
    Figures(Vec<Figure>),
}
