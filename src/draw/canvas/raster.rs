//! The canvas of pixels, which ends as a PNG.

use ab_glyph::{Font, point};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::font::{self, FACE};
use super::system_fonts::SystemFonts;
use super::{Anchor, Canvas, Cutting, Outline, Pen, Point, Rect, Type};
use crate::draw::palette::{Colour, FLOOR, RULE};
use crate::draw::scene::{Fill, Shown};

/// Every pixel is opaque, since a poster starts by filling its paper.
pub(in crate::draw) struct Raster(Pixmap, SystemFonts);

impl Raster {
    pub(in crate::draw) fn new((width, height): (usize, usize)) -> Option<Self> {
        Pixmap::new(width.try_into().ok()?, height.try_into().ok()?)
            .map(|it| Self(it, SystemFonts::default()))
    }

    fn row(&mut self, y: usize) -> &mut [[u8; 4]] {
        let width = self.0.width() as usize;
        self.0.data_mut().as_chunks_mut().0.chunks_exact_mut(width).nth(y).unwrap_or_default()
    }

    pub(in crate::draw) fn into_png(self) -> Result<Vec<u8>, png::EncodingError> {
        let (width, height) = (self.0.width(), self.0.height());
        let mut pixels = self.0.take();
        let count = pixels.len() / 4;
        for index in 0..count {
            pixels.copy_within(4 * index..4 * index + 3, 3 * index);
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours repeat exactly, which a filter would hide. A large map is worth less care.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(if count > 1 << 22 {
            2
        } else {
            6
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels[..3 * count])?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl Canvas for Raster {
    fn is_scalable(&self) -> bool {
        false
    }

    fn show(&mut self, shown: Shown) -> bool {
        shown.overview
    }

    fn block(&mut self, rect: Rect, fill: Fill) {
        let opaque = |Colour([red, green, blue])| [red, green, blue, 255];
        for y in rect.y..rect.y + rect.height {
            let pixels = self.row(y).get_mut(rect.x..rect.x + rect.width).unwrap_or_default();
            match fill {
                Fill::Plain(colour) => pixels.fill(opaque(colour)),
                Fill::Hatched => {
                    for (x, pixel) in (rect.x..).zip(pixels) {
                        *pixel = opaque(if (x + y) % 8 < 2 { RULE } else { FLOOR });
                    }
                }
            }
        }
    }

    fn paste(
        &mut self,
        size: (usize, usize),
        cuttings: &[Cutting],
        paint: &dyn Fn(&mut dyn Canvas),
    ) {
        let Some(mut sheet) = Self::new(size) else { return };
        sheet.0.fill(tiny_skia::Color::WHITE);
        paint(&mut sheet);
        for &Cutting { part, at: (x, y) } in cuttings {
            for row in 0..part.height {
                let pixels = &sheet.row(part.y + row)[part.x..][..part.width];
                self.row(y + row)[x..][..part.width].copy_from_slice(pixels);
            }
        }
    }

    fn figure(&mut self, outline: Outline<'_>, fill: Option<Colour>, pen: Option<Pen>) {
        let mut path = PathBuilder::new();
        let mut trace = |points: &[Point]| {
            path.move_to(points[0].0, points[0].1);
            for &(x, y) in points[1..].iter() {
                path.line_to(x, y);
            }
        };
        match outline {
            Outline::Circle((x, y), radius) => path.push_circle(x, y, radius),
            Outline::Lines(lines) => lines.iter().for_each(|line| trace(line)),
            Outline::Path(points) => trace(points),
            Outline::Areas(areas) => areas.iter().for_each(|area| trace(area)),
            Outline::Polygon(corners) => {
                trace(corners);
                path.close();
            }
        }
        let Some(path) = path.finish() else { return };
        let paint = |Colour([red, green, blue])| {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, 255);
            paint
        };
        if let Some(colour) = fill {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
        if let Some((colour, width)) = pen {
            let stroke = Stroke { width, ..Stroke::default() };
            self.0.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn text(&mut self, (mut x, y): Point, text: &str, style: Type) {
        x -= match style.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => font::width(text, style.size) / 2.0,
            Anchor::End => font::width(text, style.size),
        };
        for character in text.chars() {
            let (glyph, at) = (FACE.glyph_id(character), point(x, y.round()));
            x += font::advance(character, style.size);
            let borrowed =
                if glyph.0 == 0 { self.1.outline(character, style.size, at) } else { None };
            let own =
                || FACE.outline_glyph(glyph.with_scale_and_position(font::scale(style.size), at));
            let Some(outline) = borrowed.or_else(own) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|dx, dy, coverage| {
                let row = self.row((corner.y + dy as f32) as usize);
                let Some(pixel) = row.get_mut((corner.x + dx as f32) as usize) else { return };
                for (channel, ink) in pixel.iter_mut().zip(style.colour.0) {
                    *channel = (f32::from(*channel)
                        + (f32::from(ink) - f32::from(*channel)) * coverage.min(1.0))
                        as u8;
                }
            });
        }
    }
}
