//! Lays out a still picture: the title and the answer, the map, its key, and the notes.

use crate::text::{printable, wrap};

use super::canvas::{Anchor, Canvas, Cutting, Rect, Type};
use super::painter::{Painter, cell_side, margins};
use super::palette::{Colour, INK, PAPER, SOFT_INK};
use super::scene::{Caption, Chart, Fill, Swatch};
use super::{canvas::font, shapes};

const NARROWEST: usize = 680;

pub(super) struct Layout<'a> {
    chart: &'a Chart,
    width: usize,
    /// How far down the layout has come; in the end, the height.
    bottom: usize,
    /// The size of ordinary text. It grows with the map, to stay legible when all of that is in view.
    em: usize,
    map_origin: (usize, usize),
    /// Seen from the side, each strip of the map and its ruler, cut from a sheet of this size.
    strips: Vec<Cutting>,
    sheet: (usize, usize),
    texts: Vec<((usize, usize), String, Type)>,
    swatches: Vec<(Rect, &'a Swatch)>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(title: &str, caption: &Caption, chart: &'a Chart) -> Self {
        let cell = cell_side(chart);
        let (map_width, map_height) = (chart.strip_width() * cell, chart.size.height * cell);
        let em = (map_width.min(map_height) / 70).max(14);
        let (left, top) = margins(chart);
        let width = (left + map_width + 3 * em).max(NARROWEST);
        let mut layout = Self {
            chart,
            width,
            bottom: em,
            em,
            map_origin: (0, 0),
            strips: Vec::new(),
            sheet: (left + chart.size.width * cell + em, top + map_height + em),
            texts: Vec::new(),
            swatches: Vec::new(),
        };

        layout.paragraph(title, em * 9 / 7, INK);
        for line in &caption.summary {
            layout.paragraph(line, em, INK);
        }
        layout.bottom += em / 2;
        layout.map_origin = (em + left, layout.bottom + top);
        for x in (left..layout.sheet.0 - em).step_by(map_width) {
            let (y, height) = (layout.bottom, layout.sheet.1);
            let rest = layout.sheet.0 - x;
            let part = Rect {
                x,
                y: 0,
                width: if rest > map_width + em { map_width } else { rest },
                height,
            };
            let ruler = Rect { x: 0, width: left, ..part };
            layout.strips.push(Cutting { part: ruler, at: (em, y) });
            layout.strips.push(Cutting { part, at: (em + left, y) });
            layout.bottom += height;
        }
        layout.bottom += em / 2;
        layout.key();
        for line in &caption.notes {
            layout.paragraph(line, em, SOFT_INK);
        }
        layout.bottom += em;
        layout
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.bottom)
    }

    fn margin(&self) -> usize {
        self.em * 3 / 2
    }

    fn write(&mut self, at: (usize, usize), text: String, size: usize, colour: Colour) {
        self.texts.push((at, text, Type { size: size as f32, colour, anchor: Anchor::Start }));
    }

    fn lines(&self, text: &str, size: usize, indent: usize) -> Vec<String> {
        let room = self.width - 2 * self.margin() - indent;
        // A name in a file can be of any length.
        wrap(&printable(&format!("{text:.4000}")), room as f32, |character| {
            font::advance(character, size as f32)
        })
    }

    fn paragraph(&mut self, text: &str, size: usize, colour: Colour) {
        for line in self.lines(text, size, 0) {
            self.bottom += size * 10 / 7;
            self.write((self.margin(), self.bottom - size / 3), line, size, colour);
        }
        self.bottom += size / 4;
    }

    /// Sets the key's entries one after another, like words.
    fn key(&mut self) {
        let (em, side) = (self.em, self.em * 13 / 7);
        let (label, line_height) = (side + em / 2, side + em / 2);
        let mut x = self.margin();
        for entry in self.chart.key.iter().filter(|entry| entry.in_overview) {
            let Some(swatch) = &entry.swatch else { continue };
            let meaning = self.lines(&entry.meaning, em, label).swap_remove(0);
            let width = label + font::width(&meaning, em as f32).ceil() as usize;
            if x + width > self.width - self.margin() && x > self.margin() {
                (x, self.bottom) = (self.margin(), self.bottom + line_height);
            }
            self.swatches.push((Rect { x, y: self.bottom, width: side, height: side }, swatch));
            self.write((x + label, self.bottom + side / 2 + em / 3), meaning, em, INK);
            x += width + em * 3 / 2;
        }
        self.bottom += line_height + em / 3;
    }

    pub(super) fn paint(&self, canvas: &mut dyn Canvas) {
        canvas
            .block(Rect { x: 0, y: 0, width: self.width, height: self.bottom }, Fill::Plain(PAPER));
        canvas.settle();
        if self.chart.player.is_some() {
            let painter = Painter::new(self.chart, margins(self.chart));
            canvas.paste(self.sheet, &self.strips, &|sheet| painter.paint(sheet));
        } else {
            Painter::new(self.chart, self.map_origin).paint(canvas);
        }
        for &(square, swatch) in &self.swatches {
            shapes::swatch(canvas, swatch, square);
        }
        for ((x, y), text, style) in &self.texts {
            canvas.text((*x as f32, *y as f32), text, *style);
        }
    }
}
