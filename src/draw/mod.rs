//! One scene for each answer, and the four ways to show it.
//!
//! A [`Scene`] turns a map and its evidence into a `Chart`: the map, marked. The terminal prints that
//! below a [`Caption`]. For the rest, one painter draws them on a `Canvas`, which is either SVG or
//! pixels, and the page is that SVG with controls around it.

mod canvas;
mod layout;
mod page;
mod painter;
mod palette;
mod scene;
pub(crate) mod scenes;
mod shapes;
mod terminal;
mod trails;

use canvas::svg::Svg;
pub use scene::{Caption, Scene};
pub(crate) use terminal::explain;

/// Beyond these, a browser takes many seconds to open a picture and cannot zoom it smoothly.
const MAX_VECTOR_CELLS: usize = 1 << 20;
const MAX_VECTOR_PIECES: usize = 60_000;
const MAX_PNG_CELLS: usize = 1 << 26;

/// The kinds of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// A still picture that can be scaled.
    Svg,
    /// A still picture of pixels. It needs the `png` feature.
    #[cfg(feature = "png")]
    Png,
    /// A page that can be stepped through and zoomed.
    Html,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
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
    #[cfg(feature = "png")]
    #[error("cannot make the PNG: {0}")]
    Png(#[from] png::EncodingError),
}

/// The chart, unless the map is too large for the format.
fn chart_for(scene: &dyn Scene, format: Picture) -> Result<scene::Chart, Error> {
    let (width, height) = scene.size();
    let cells = width * height;
    let check = |what, count, limit| match format {
        Picture::Svg | Picture::Html if count > limit => {
            Err(Error::TooMuchForBrowser { what, count, limit })
        }
        _ => Ok(()),
    };
    if cells > MAX_PNG_CELLS {
        return Err(Error::TooLarge(cells));
    }
    check("cells", cells, MAX_VECTOR_CELLS)?;
    let chart = scene.chart();
    check(
        "symbols",
        chart.pieces.len() + chart.strokes.len() + chart.trails.len(),
        MAX_VECTOR_PIECES,
    )?;
    Ok(chart)
}

/// The markup of the page's viewer alone.
pub(crate) fn viewer(scene: &dyn Scene) -> Result<String, Error> {
    Ok(page::viewer(&chart_for(scene, Picture::Html)?))
}

/// Only the page has room for the `warnings`.
pub(crate) fn picture(
    scene: &dyn Scene,
    caption: &Caption,
    warnings: &[String],
    title: &str,
    format: Picture,
) -> Result<Vec<u8>, Error> {
    let (chart, title) = (chart_for(scene, format)?, &crate::text::printable(title));
    if format == Picture::Html {
        return Ok(page::write(title, caption, warnings, &chart).into_bytes());
    }
    let layout = layout::Layout::new(title, caption, &chart);
    #[cfg(feature = "png")]
    if format == Picture::Png {
        let mut canvas = canvas::raster::Raster::new(layout.size())
            .ok_or(Error::TooLarge(chart.size.cells()))?;
        layout.paint(&mut canvas);
        return Ok(canvas.into_png()?);
    }
    let mut canvas = Svg::still(layout.size(), title);
    layout.paint(&mut canvas);
    Ok(canvas.finish().into_bytes())
}
