//! PNG, a row at a time unless it is interlaced.

use std::io::{BufRead, Cursor};

use png::{Decoder, DecodingError, Transformations};

use crate::read::error::Error;
use crate::read::sheet::checked_size;
use crate::read::text::decode::whole_bytes;

use super::{Colour, Pixels};

/// An interlaced image has to be held whole.
const MOST_INTERLACED_BYTES: usize = 256 << 20;

pub(super) fn read(
    input: impl BufRead,
    colours: Vec<Colour>,
    max_cells: usize,
) -> Result<Pixels, Error> {
    let broken = |error: DecodingError| {
        Error::malformed(format!("this PNG is broken or cut short: {error}"))
    };
    let mut decoder = Decoder::new(Cursor::new(whole_bytes(input)?));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let size = checked_size(header.width.into(), header.height.into(), max_cells)?;
    let mut image = decoder.read_info().map_err(broken)?;
    let channels = image.output_color_type().0.samples();
    let mut pixels = Pixels::new(size, colours);
    if image.info().interlaced {
        if size.cells() * channels > MOST_INTERLACED_BYTES {
            return Err(Error::limit(
                "this PNG is interlaced, and the limit for that is 256 MiB of pixels",
            ));
        }
        let mut whole = vec![0; size.cells() * channels];
        image.next_frame(&mut whole).map_err(broken)?;
        whole.chunks_exact(size.width * channels).for_each(|row| pixels.push_row(row, channels));
        return Ok(pixels);
    }
    for _ in 0..size.height {
        let row = image
            .next_row()
            .map_err(broken)?
            .filter(|row| row.data().len() == size.width * channels);
        pixels.push_row(
            row.ok_or_else(|| Error::malformed("this PNG has fewer pixels than its header says"))?
                .data(),
            channels,
        );
    }
    Ok(pixels)
}
