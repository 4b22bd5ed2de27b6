//! Images: a pixel for each cell. Rows are sorted by shade as they are decoded.

mod colour;
mod midtones;
mod netpbm;
mod pixels;
mod png;
mod ros;

use std::io::{BufRead, BufReader};

use crate::read::error::Error;
use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, Format, RawMaps};
use crate::read::text::decode::Input;

use pixels::Shading;
pub(super) use ros::is_spoken_for;

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    sample.start.starts_with(b"\x89PNG")
        || netpbm::recognises(&sample.start)
        || ros::recognises(&sample.start)
}

pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    let shading = Shading {
        colours: context.colours.clone(),
        thresholds: None,
        is_literal: context.is_literal,
    };
    if !ros::recognises(&sample.start) {
        return Ok(images(sample.into_input(), shading, context.max_cells));
    }
    let (path, thresholds) = ros::read(&sample.into_text()?, context.folder())?;
    let shading = Shading { thresholds: Some(thresholds), ..shading };
    let images = images(context.files.open(&path, "image")?, shading, context.max_cells);
    Ok(Box::new(images.map(move |image| image.map_err(|error| error.in_file(&path)))))
}

/// A Netpbm file may hold several, one after another.
fn images(input: Input<'_>, shading: Shading, max_cells: usize) -> RawMaps<'_> {
    let mut rest = Some(BufReader::with_capacity(128 << 10, input));
    Box::new(std::iter::from_fn(move || {
        let mut input = rest.take()?;
        let next = || {
            if !input.fill_buf()?.starts_with(b"P") {
                return png::read(input, &shading, max_cells);
            }
            let pixels = netpbm::read(&mut input, &shading, max_cells)?;
            rest = netpbm::has_more(&mut input)?.then_some(input);
            Ok(pixels)
        };
        Some(next().map(|pixels| (Format::Image, pixels.into_raw_map())))
    }))
}
