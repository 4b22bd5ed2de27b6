//! PNG, a row at a time unless it is interlaced.

use std::io::{BufRead, Cursor};

use png::{BitDepth, Decoder, DecodingError, Transformations};

use crate::read::error::Error;
use crate::read::raw_map::checked_size;
use crate::read::text::decode::whole_bytes;

use super::pixels::{Pixels, Shading};

/// An interlaced image has to be held whole.
const MOST_INTERLACED_BYTES: usize = 256 << 20;

pub(super) fn read(
    input: impl BufRead,
    shading: &Shading,
    max_cells: usize,
) -> Result<Pixels, Error> {
    let broken = |error: DecodingError| {
        Error::malformed(format!("this PNG is broken or cut short: {error}"))
    };
    let mut decoder = Decoder::new(Cursor::new(whole_bytes(input)?));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let size = checked_size(header.width.into(), header.height.into(), max_cells)?;
    let mut image = decoder.read_info().map_err(broken)?;
    let (colour, depth) = image.output_color_type();
    let (channels, is_deep) = (colour.samples(), depth == BitDepth::Sixteen);
    let row_bytes = size.width * channels * (1 + usize::from(is_deep));
    let (mut pixels, mut narrowed) = (Pixels::new(size, shading), Vec::new());
    let mut push_row = |row: &[u8]| {
        if is_deep {
            // A mask's 1 must not be rounded away.
            narrowed.clear();
            narrowed.extend(row.as_chunks().0.iter().map(|&[high, low]| high.max(low.min(1))));
        }
        pixels.push_row(if is_deep { &narrowed } else { row }, channels);
    };
    if image.info().interlaced {
        if size.height * row_bytes > MOST_INTERLACED_BYTES {
            return Err(Error::limit(
                "this PNG is interlaced, and the limit for that is 256 MiB of pixels",
            ));
        }
        let mut whole = vec![0; size.height * row_bytes];
        image.next_frame(&mut whole).map_err(broken)?;
        whole.chunks_exact(row_bytes).for_each(push_row);
        return Ok(pixels);
    }
    for _ in 0..size.height {
        let row = image.next_row().map_err(broken)?.filter(|row| row.data().len() == row_bytes);
        push_row(
            row.ok_or_else(|| Error::malformed("this PNG has fewer pixels than its header says"))?
                .data(),
        );
    }
    Ok(pixels)
}
