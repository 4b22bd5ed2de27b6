//! The one typeface, DejaVu Sans. It is built in, so that a PNG is the same on every machine. It is
//! also wide, so that lines measured with it fit in whatever face a browser puts in its place.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};

pub(in crate::draw) const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";

pub(in crate::draw) static FACE: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is valid")
});

const UNITS_PER_EM: f32 = 2048.0;

/// The scale at which the font library draws an em of `size` pixels.
#[cfg(feature = "png")]
pub(in crate::draw) fn scale(size: f32) -> f32 {
    size * FACE.height_unscaled() / UNITS_PER_EM
}

pub(in crate::draw) fn advance(character: char, size: f32) -> f32 {
    let glyph = FACE.glyph_id(character);
    // What the face lacks is mostly East Asian, and a browser draws that a whole em wide.
    if glyph.0 == 0 { size } else { size * FACE.h_advance_unscaled(glyph) / UNITS_PER_EM }
}

pub(in crate::draw) fn width(text: &str, size: f32) -> f32 {
    text.chars().map(|character| advance(character, size)).sum()
}
