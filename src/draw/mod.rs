//! One description of an answer, and the four ways to show it.
//!
//! A [`Subject`] turns a map and its evidence into a [`Story`] (the words) and a [`Chart`] (the
//! map, marked). The terminal prints them. For the rest, one painter draws them on a `Canvas`, which
//! is either SVG or pixels, and the page is that SVG with controls around it.

mod canvas;
mod font;
mod page;
mod painter;
mod palette;
mod poster;
mod raster;
mod scene;
mod scenes;
mod shapes;
mod svg;
mod terminal;

pub use scene::{Chart, Story, Subject};
pub use scenes::{CheckScene, DefendScene, Introduced, KeysScene, RoomsScene, Setting};
pub use terminal::{explain, tell};

/// Beyond these, a browser takes many seconds to open a picture and cannot zoom it smoothly.
const MAX_VECTOR_CELLS: usize = 1 << 20;
const MAX_VECTOR_PIECES: usize = 60_000;
const MAX_PNG_CELLS: usize = 1 << 26;

/// The kinds of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A still picture that can be scaled.
    Svg,
    /// A still picture of pixels.
    Png,
    /// A page that can be stepped through and zoomed.
    Html,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is too much for SVG.
    #[error(
        "this map has {count} {what}, but a browser is only given up to {limit}: draw it as PNG (.png)"
    )]
    TooMuchForBrowser {
        /// What there is too much of.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// How many there may be.
        limit: usize,
    },
    /// There is too much for any picture.
    #[error("this map has {0} cells, but a picture, even a PNG, can show at most {MAX_PNG_CELLS}")]
    TooLarge(usize),
    /// The encoder failed.
    #[error("cannot make the PNG: {0}")]
    Png(#[from] png::EncodingError),
}

/// The bytes of a picture of `subject`.
///
/// # Errors
/// If the map is too large for the format.
pub fn picture(subject: &dyn Subject, title: &str, format: Format) -> Result<Vec<u8>, Error> {
    let (width, height) = subject.size();
    let cells = width * height;
    let check = |what, count, limit| match format {
        Format::Svg | Format::Html if count > limit => {
            Err(Error::TooMuchForBrowser { what, count, limit })
        }
        _ => Ok(()),
    };
    if cells > MAX_PNG_CELLS {
        return Err(Error::TooLarge(cells));
    }
    check("cells", cells, MAX_VECTOR_CELLS)?;
    let (story, chart) = (subject.story(), subject.chart());
    check("symbols", chart.pieces.len() + chart.strokes.len(), MAX_VECTOR_PIECES)?;

    let title = &crate::text::printable(title);
    if format == Format::Html {
        return Ok(page::write(title, &story, &chart).into_bytes());
    }
    let poster = poster::Poster::new(title, &story, &chart);
    if format == Format::Png {
        let mut canvas = raster::Raster::new(poster.size()).ok_or(Error::TooLarge(cells))?;
        poster.paint(&mut canvas);
        return Ok(canvas.into_png()?);
    }
    let mut canvas = svg::Svg::still(poster.size(), title);
    poster.paint(&mut canvas);
    Ok(canvas.finish().into_bytes())
}
