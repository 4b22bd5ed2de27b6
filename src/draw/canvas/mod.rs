//! The small interface through which all painting goes. Lengths are in pixels.

pub(super) mod font;
#[cfg(feature = "png")]
pub(super) mod raster;
pub(super) mod svg;
#[cfg(feature = "png")]
mod system_fonts;

use crate::draw::palette::Colour;
pub(super) use crate::draw::scene::Point;
use crate::draw::scene::{Fill, Shown};

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Outline<'a> {
    Circle(Point, f32),
    Polygon(&'a [Point]),
    /// Filled as one, so that no seam shows between them.
    Areas(&'a [[Point; 4]]),
    /// One line through the points.
    Path(&'a [Point]),
    /// Separate straight lines.
    Lines(&'a [[Point; 2]]),
}

/// A part of a sheet, and where its top left corner is to be.
pub(super) struct Cutting {
    pub(super) part: Rect,
    pub(super) at: (usize, usize),
}

/// A colour and a width.
pub(super) type Pen = (Colour, f32);

#[derive(Clone, Copy)]
pub(super) struct Type {
    /// The height of an em.
    pub(super) size: f32,
    pub(super) colour: Colour,
    pub(super) anchor: Anchor,
}

/// Which part of a text's baseline lies at the point given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) trait Canvas {
    /// Whether detail finer than a pixel can be brought out by zooming.
    fn is_scalable(&self) -> bool;

    /// Says when what follows can be seen. Returns false if this canvas will never show it, and
    /// then it must not be drawn.
    fn show(&mut self, shown: Shown) -> bool;

    /// Fills whole pixels. Until something else is drawn, blocks must not overlap.
    fn block(&mut self, rect: Rect, fill: Fill);

    fn figure(&mut self, outline: Outline<'_>, fill: Option<Colour>, pen: Option<Pen>);

    fn text(&mut self, at: Point, text: &str, style: Type);

    /// Has a sheet of this size painted, and shows only these parts of it.
    fn paste(
        &mut self,
        size: (usize, usize),
        cuttings: &[Cutting],
        paint: &dyn Fn(&mut dyn Canvas),
    );

    /// Says what the elements that follow are together, until it is called with `None`, so that a page can
    /// style them.
    fn group(&mut self, _class: Option<&str>) {}

    /// Makes sure that the blocks so far lie under those that follow.
    fn settle(&mut self) {}
}
