//! The caption and the chart as text. Colour only repeats what the characters say.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::grid::Pos;
use crate::rooms::{EAST, NORTH, SOUTH, WEST};
use crate::text::{printable, wrap};

use super::palette::{Colour, FLOOR, WALL};
use super::scene::{Caption, Chart, Fill, Finish, Form, Scene, Symbol};

const MAX_LINES: usize = 210;
const WIDEST_PROSE: usize = 100;
const MARKED: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// The explanation for a terminal of this many columns, with colour codes.
pub(crate) fn explain(scene: &dyn Scene, caption: &Caption, columns: usize) -> String {
    let prose = |text: &String| {
        let limit = columns.clamp(20, WIDEST_PROSE) - 2;
        wrap(&printable(text), limit as f32, |it| it.width().unwrap_or(0) as f32).join("\n  ")
            + "\n"
    };
    let mut text: String = caption.lines().map(prose).collect();
    text.push('\n');

    let (width, height) = scene.size();
    let strips = if scene.is_from_the_side() { MAX_LINES / height } else { 1 };
    let chart =
        (width <= columns.saturating_mul(strips) && height <= MAX_LINES).then(|| scene.chart());
    match chart.as_ref().and_then(|chart| Grid::fitted(chart, columns)) {
        Some(grid) => text += &(grid.rows() + "\n" + &grid.key()),
        None => {
            text += &prose(&format!(
                "The map, {width}x{height}, is too large to show here; --draw map.png draws it."
            ))
        }
    }
    text
}

struct Grid<'a> {
    chart: &'a Chart,
    /// The symbol that the overview has on each cell.
    symbols: Vec<Option<&'a Symbol>>,
    /// The columns that a cell takes, not counting a wall beside it.
    cell: usize,
    gutter: usize,
    /// The cells in a line. A longer map is folded into strips.
    strip: usize,
}

impl<'a> Grid<'a> {
    /// With the widest cells that fit, if any do.
    fn fitted(chart: &'a Chart, columns: usize) -> Option<Self> {
        let mut symbols = vec![None; chart.size.cells()];
        for piece in chart.pieces.iter().filter(|piece| piece.shown.overview) {
            let symbol = &chart.symbols[piece.symbol as usize];
            if !symbol.glyph.is_empty() {
                symbols[chart.size.index(piece.at)] = Some(symbol);
            }
        }
        let gutter = (chart.size.height - 1).to_string().len() + 1;
        let fence = usize::from(chart.fences.is_some());
        let glyph = symbols.iter().flatten().map(|symbol| symbol.glyph.width()).max().unwrap_or(1);
        let roomy = if fence == 1 { 3 } else { glyph.max(2) + 1 };
        if chart.player.is_some() {
            // A cell of two columns is about square, so a jump keeps its shape.
            return [2, 1]
                .into_iter()
                .find_map(|cell| {
                    let fitting = columns.saturating_sub(gutter) / cell;
                    let strip =
                        if chart.size.width <= fitting { fitting } else { fitting / 10 * 10 };
                    let strips = chart.size.width.div_ceil(strip.max(1));
                    (strip > 0 && strips * chart.size.height <= MAX_LINES).then_some((cell, strip))
                })
                .map(|(cell, strip)| Self { chart, symbols, cell, gutter, strip });
        }
        let narrowest = if chart.needs_whole_glyphs { glyph + 1 } else { 1 };
        let cell = (narrowest..=roomy)
            .rev()
            .find(|cell| gutter + chart.size.width * (cell + fence) + fence <= columns)?;
        ((1 + fence) * chart.size.height <= MAX_LINES).then_some(Self {
            chart,
            symbols,
            cell,
            gutter,
            strip: chart.size.width,
        })
    }

    fn rows(&self) -> String {
        let width = self.chart.size.width;
        let strips =
            (0..width).step_by(self.strip).map(|x| self.strip(x..width.min(x + self.strip)));
        Vec::from_iter(strips).join("\n")
    }

    fn strip(&self, columns: Range<usize>) -> String {
        let (width, height) = (self.chart.size.width, self.chart.size.height);
        let mut lines = vec![self.ruler(columns.clone())];
        for y in 0..height {
            lines.extend(self.fence_above(y));
            let cells = columns
                .clone()
                .map(|x| self.fence_before(Pos::new(x, y)) + &self.cell_text(Pos::new(x, y)));
            let number = paint(FAINT, &format!("{y:>0$} ", self.gutter - 1));
            lines
                .push(number + &cells.collect::<String>() + &self.fence_before(Pos::new(width, y)));
        }
        lines.extend(self.fence_above(height));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn ruler(&self, columns: Range<usize>) -> String {
        let (width, fence) = (self.chart.size.width, usize::from(self.chart.fences.is_some()));
        let pitch = self.cell + fence;
        let digits = (width - 1).to_string().len();
        let step = [1, 5, 10].into_iter().find(|step| step * pitch > digits).unwrap_or(10);
        let numbers: String =
            columns.step_by(step).map(|x| format!("{x:<0$}", step * pitch)).collect();
        " ".repeat(self.gutter + fence + self.indent()) + &paint(FAINT, numbers.trim_end())
    }

    /// Between walls, a glyph stands in the middle of its cell.
    fn indent(&self) -> usize {
        if self.chart.fences.is_some() { (self.cell - 1) / 2 } else { 0 }
    }

    fn cell_text(&self, at: Pos) -> String {
        let zone = self.chart.zone_at(at);
        let (glyph, style) = match (self.symbols[self.chart.size.index(at)], zone.fill) {
            (Some(symbol), _) if symbol.finish == Finish::Crossed => (symbol.glyph.clone(), MARKED),
            (Some(symbol), _) => (symbol.glyph.clone(), Style::new().bold()),
            (None, Fill::Plain(WALL)) => (zone.glyph.to_string().repeat(self.cell), FAINT),
            (None, Fill::Plain(colour)) if zone.glyph.is_alphanumeric() && colour != FLOOR => {
                (zone.glyph.into(), coloured(colour))
            }
            (None, _) if self.chart.player.is_some() => match zone.glyph {
                '#' | '=' | '-' | '~' | '^' | '|' => {
                    (zone.glyph.to_string().repeat(self.cell), FAINT)
                }
                '_' => ("_".repeat(self.cell), AnsiColor::Green.on_default()),
                '×' | '•' | '○' => (zone.glyph.into(), MARKED),
                glyph => (glyph.into(), Style::new()),
            },
            (None, _) => (zone.glyph.into(), FAINT),
        };
        let glyph: String = printable(&glyph).chars().take(self.cell).collect();
        let after = (self.cell - self.indent()).saturating_sub(glyph.width());
        " ".repeat(self.indent()) + &paint(style, &glyph) + &" ".repeat(after)
    }

    /// The wall on this side of a cell that may lie just past the map, drawn with `stroke`.
    fn fence(&self, walls: &[u8], at: Pos, side: u8, stroke: &str) -> String {
        let is_marked = |form: Form| match form {
            Form::Wall(a, b) => {
                Pos::new(a.x.max(b.x), a.y.max(b.y)) == at && (a.y == b.y) == (side == WEST)
            }
            _ => false,
        };
        let (cell, wall) = match (self.chart.size.contains(at), side) {
            (true, _) => (at, side),
            (false, WEST) => (at.after((-1, 0)), EAST),
            (false, _) => (at.after((0, -1)), SOUTH),
        };
        if self.chart.strokes.iter().any(|stroke| is_marked(stroke.form)) {
            paint(MARKED, &"#".repeat(stroke.len()))
        } else if walls[self.chart.size.index(cell)] & wall != 0 {
            stroke.into()
        } else {
            " ".repeat(stroke.len())
        }
    }

    fn fence_before(&self, at: Pos) -> String {
        self.chart.fences.as_ref().map(|walls| self.fence(walls, at, WEST, "|")).unwrap_or_default()
    }

    fn fence_above(&self, y: usize) -> Option<String> {
        let (walls, dashes) = (self.chart.fences.as_ref()?, "-".repeat(self.cell));
        let fences = (0..self.chart.size.width)
            .map(|x| self.fence(walls, Pos::new(x, y), NORTH, &dashes) + "+");
        Some(" ".repeat(self.gutter) + "+" + &fences.collect::<String>())
    }

    /// The entries whose glyphs were not cut short on the map.
    fn key(&self) -> String {
        let entries =
            self.chart.key.iter().filter(|entry| (1..=self.cell).contains(&entry.glyph.width()));
        let width = entries.clone().map(|entry| entry.glyph.width()).max().unwrap_or(0);
        entries
            .map(|entry| printable(&format!("{:<width$}  {}", entry.glyph, entry.meaning)) + "\n")
            .collect()
    }
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// A pale colour, deepened so that it can be read on a light terminal as well as a dark one.
fn coloured(Colour(channels): Colour) -> Style {
    let [red, green, blue] = channels.map(|channel| (channel.saturating_sub(115) / 32).min(4));
    Ansi256Color(16 + 36 * red + 6 * green + blue).on_default()
}
