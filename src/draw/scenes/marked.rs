//! A grid in the characters of its input, with some cells marked and some numbered.

use std::collections::HashMap;

use crate::draw::palette::{BLUE, PAPER, RULE, TINTS, VERMILLION};
use crate::draw::scene::{Chart, Fill, Scene, Shown, Swatch, Symbol, Tag, Zone};
use crate::grid::Size;

const MARKED: Fill = Fill::Plain(VERMILLION.paler(60));

#[derive(Default)]
pub(crate) struct MarkedGrid {
    pub(crate) width: usize,
    /// Row by row.
    pub(crate) cells: Vec<MarkedCell>,
    /// What a mark means, and what a number means.
    pub(crate) mark: &'static str,
    pub(crate) number: &'static str,
    /// Whether cells of one number belong together, and so share a colour.
    pub(crate) has_groups: bool,
}

#[derive(Default)]
pub(crate) struct MarkedCell {
    pub(crate) text: String,
    pub(crate) is_wall: bool,
    pub(crate) is_marked: bool,
    pub(crate) number: Option<usize>,
}

impl MarkedCell {
    fn glyph(&self) -> String {
        let text = if self.is_marked { format!("({})", self.text) } else { self.text.clone() };
        match self.number {
            Some(number) => format!("{text}[{number}]"),
            None => text,
        }
    }
}

impl Scene for &MarkedGrid {
    fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    fn chart(&self) -> Chart {
        let (width, height) = self.size();
        let mut chart = Chart::new(Size { width, height });
        chart.needs_whole_glyphs = true;
        let fills = [Fill::Plain(PAPER), Fill::Plain(RULE), MARKED];
        for fill in fills.into_iter().chain(TINTS.map(Fill::Plain)) {
            chart.add_zone(Zone { fill, shown: Shown::ALWAYS, glyph: ' ', name: String::new() });
        }
        let mut looks = HashMap::new();
        for (at, cell) in chart.size.positions().zip(&self.cells) {
            chart.ground.push(match cell.number {
                _ if cell.is_marked => 2,
                Some(number) if self.has_groups => 3 + ((number - 1) % TINTS.len()) as u32,
                Some(_) => 3,
                None => u32::from(cell.is_wall),
            });
            let symbol = || Symbol::label(&cell.text).named(cell.glyph(), "");
            chart.place(at, Shown::ALWAYS, (&mut looks, cell.glyph()), symbol);
            if let Some(number) = cell.number {
                chart.tags.push(Tag { at, number, colour: BLUE, shown: Shown::ALWAYS });
            }
        }
        if self.cells.iter().any(|cell| cell.number.is_some()) {
            chart.explain(Swatch::Tag(BLUE), "[ ]", self.number);
        }
        if self.cells.iter().any(|cell| cell.is_marked) {
            chart.explain(Swatch::Ground(MARKED, String::new()), "( )", self.mark);
        }
        chart
    }
}
