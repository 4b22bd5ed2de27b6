//! The canvas of SVG elements, for still pictures and for the page.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::text::printable;

use super::font;
use super::{Anchor, Canvas, Cutting, Outline, Pen, Point, Rect, Type};
use crate::draw::palette::{Colour, FLOOR, RULE};
use crate::draw::scene::{Fill, Shown};

pub(in crate::draw) struct Svg {
    text: String,
    /// Whether what only the steps show is kept, in groups that say when to show it.
    has_steps: bool,
    shown: Shown,
    /// When the open group is shown. What is always shown needs no group.
    group: Shown,
    /// Blocks that look alike make one path, which keeps a large map small.
    blocks: BTreeMap<(Shown, Fill), String>,
}

impl Svg {
    /// A picture of the overview.
    pub(in crate::draw) fn still((width, height): (usize, usize), title: &str) -> Self {
        let mut svg =
            Self::open((width, height), r#"xmlns="http://www.w3.org/2000/svg" role="img""#, false);
        svg.text += &format!("<title>{}</title>\n", escape(title));
        svg.define_hatching();
        svg
    }

    /// A part of a page. One such part must define the hatching for all.
    pub(in crate::draw) fn inline(size: (usize, usize), attributes: &str) -> Self {
        Self::open(size, attributes, true)
    }

    fn open((width, height): (usize, usize), attributes: &str, has_steps: bool) -> Self {
        let text = format!(
            "<svg {attributes} width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"{}\">\n",
            font::FAMILY,
        );
        Self {
            text,
            has_steps,
            shown: Shown::ALWAYS,
            group: Shown::ALWAYS,
            blocks: BTreeMap::new(),
        }
    }

    pub(in crate::draw) fn define_hatching(&mut self) {
        self.text += &format!(
            "<defs><pattern id=\"hatch\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\">\
             <path d=\"M0 0h8v8h-8z\" fill=\"{FLOOR}\"/>\
             <path d=\"M-2 2l4-4M0 8l8-8M6 10l4-4\" stroke=\"{RULE}\" stroke-width=\"1.4\"/></pattern></defs>\n"
        );
    }

    pub(in crate::draw) fn finish(mut self) -> String {
        self.settle();
        self.enter(Shown::ALWAYS);
        self.text + "</svg>\n"
    }

    fn enter(&mut self, shown: Shown) {
        if shown == self.group {
            return;
        }
        if self.group != Shown::ALWAYS {
            self.text += "</g>\n";
        }
        if shown != Shown::ALWAYS {
            let Shown { overview, from, until, moves } = shown;
            let flag = |is_set: bool, text: &'static str| if is_set { text } else { "" };
            let flags = [
                flag(overview, " data-overview"),
                flag(moves, " data-moves"),
                flag(!overview, " display=\"none\""),
            ];
            let _ = writeln!(
                self.text,
                "<g data-from=\"{from}\" data-until=\"{until}\"{}>",
                flags.concat()
            );
        }
        self.group = shown;
    }

    fn element(&mut self, element: &str) {
        self.settle();
        self.enter(self.shown);
        self.text += element;
        self.text.push('\n');
    }
}

impl Canvas for Svg {
    fn is_scalable(&self) -> bool {
        true
    }

    fn show(&mut self, shown: Shown) -> bool {
        self.shown = if self.has_steps { shown } else { Shown::ALWAYS };
        self.has_steps || shown.overview
    }

    fn block(&mut self, Rect { x, y, width, height }: Rect, fill: Fill) {
        let path = self.blocks.entry((self.shown, fill)).or_default();
        let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
        // XML readers refuse an attribute of many megabytes.
        if path.len() > 1 << 20 {
            self.settle();
        }
    }

    fn paste(&mut self, _: (usize, usize), cuttings: &[Cutting], paint: &dyn Fn(&mut dyn Canvas)) {
        self.element("<defs><g id=\"sheet\">");
        paint(self);
        self.element("</g></defs>");
        for Cutting { part: Rect { x, y, width, height }, at: (left, top) } in cuttings {
            self.element(&format!(
                "<svg x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
                 viewBox=\"{x} {y} {width} {height}\"><use href=\"#sheet\"/></svg>"
            ));
        }
    }

    fn group(&mut self, class: Option<&str>) {
        if self.has_steps {
            self.element(&class.map_or("</g>".into(), |class| format!("<g class=\"{class}\">")));
        }
    }

    fn settle(&mut self) {
        for ((shown, fill), path) in std::mem::take(&mut self.blocks) {
            self.enter(shown);
            let fill = match fill {
                Fill::Plain(colour) => colour.to_string(),
                Fill::Hatched => "url(#hatch)".into(),
            };
            let _ = writeln!(
                self.text,
                "<path fill=\"{fill}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>"
            );
        }
    }

    fn figure(&mut self, outline: Outline<'_>, fill: Option<Colour>, pen: Option<Pen>) {
        let trace = |points: &[Point]| -> String {
            let pairs: Vec<String> =
                points.iter().map(|&(x, y)| format!("{} {}", short(x), short(y))).collect();
            format!("M{}", pairs.join(" "))
        };
        let shape = match outline {
            Outline::Circle((x, y), r) => {
                format!("circle cx=\"{}\" cy=\"{}\" r=\"{}\"", short(x), short(y), short(r))
            }
            Outline::Polygon(corners) => format!("path d=\"{}z\"", trace(corners)),
            Outline::Areas(areas) => {
                format!("path d=\"{}\"", areas.iter().map(|it| trace(it) + "z").collect::<String>())
            }
            Outline::Path(points) => format!("path d=\"{}\"", trace(points)),
            Outline::Lines(lines) => {
                format!("path d=\"{}\"", lines.iter().map(|line| trace(line)).collect::<String>())
            }
        };
        let fill = fill.map_or("none".into(), |colour| colour.to_string());
        let pen = pen.map(|(colour, width)| {
            format!(" stroke=\"{colour}\" stroke-width=\"{}\"", short(width))
        });
        self.element(&format!("<{shape} fill=\"{fill}\"{}/>", pen.unwrap_or_default()));
    }

    fn text(&mut self, (x, y): Point, text: &str, Type { size, colour, anchor }: Type) {
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => " text-anchor=\"middle\"",
            Anchor::End => " text-anchor=\"end\"",
        };
        let (x, y, size, text) = (short(x), short(y), short(size), escape(text));
        self.element(&format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\"{anchor}>{text}</text>"
        ));
    }
}

/// A length to a hundredth of a pixel.
fn short(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}

/// `text` as the content of an element or an attribute, in XML or HTML.
pub(in crate::draw) fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities
        .into_iter()
        .fold(printable(text), |text, (character, entity)| text.replace(character, entity))
}
