//! PBM, PGM and PPM, in their plain and raw forms, a row at a time.

use std::io::{self, BufRead};

use crate::read::error::Error;
use crate::read::sheet::checked_size;

use super::{Colour, Pixels};

pub(super) fn read(
    mut input: impl BufRead,
    colours: Vec<Colour>,
    max_cells: usize,
) -> Result<Pixels, Error> {
    let mut magic = [0; 2];
    input
        .read_exact(&mut magic)
        .map_err(|_| Error::malformed("this is no PNG, PBM, PGM or PPM image"))?;
    let (is_plain, is_bitmap, channels) = match magic[1] {
        kind @ b'1'..=b'6' => (
            kind <= b'3',
            matches!(kind, b'1' | b'4'),
            if matches!(kind, b'3' | b'6') { 3 } else { 1 },
        ),
        _ => return Err(Error::malformed("this is no PNG, PBM, PGM or PPM image")),
    };
    let mut header = |what: &str| {
        number(&mut input, 18)?.ok_or_else(|| {
            Error::malformed(format!("the image's header lacks {what}, which is a whole number"))
        })
    };
    let size = checked_size(header("the width")?, header("the height")?, max_cells)?;
    let white = if is_bitmap { 1 } else { header("the largest value")? };
    if !(1..=65_535).contains(&white) {
        return Err(Error::malformed(format!(
            "the image's largest value is {white}, but must be from 1 to 65535"
        )));
    }
    if !is_plain {
        input
            .read_exact(&mut [0])
            .map_err(|_| Error::malformed("the image ends after its header"))?;
    }

    let mut pixels = Pixels::new(size, colours);
    let mut row = vec![0; size.width * channels];
    let mut raw = vec![
        0;
        if is_bitmap {
            size.width.div_ceil(8)
        } else {
            row.len() * if white > 255 { 2 } else { 1 }
        }
    ];
    let scaled = |value: i64| {
        (if is_bitmap { 1 - value.min(1) } else { value.min(white) } * 255 / white) as u8
    };
    for y in 0..size.height {
        let cut_short = || {
            Error::malformed(format!(
                "the image has no more pixels after {y} of its {} rows",
                size.height
            ))
        };
        if is_plain {
            for sample in &mut row {
                *sample = scaled(
                    number(&mut input, if is_bitmap { 1 } else { 18 })?.ok_or_else(cut_short)?,
                );
            }
            pixels.push_row(&row, channels);
            continue;
        }
        if white == 255
            && let Some(whole) = input.fill_buf()?.get(..row.len())
        {
            pixels.push_row(whole, channels);
            input.consume(row.len());
            continue;
        }
        input.read_exact(&mut raw).map_err(|error| {
            if error.kind() == io::ErrorKind::UnexpectedEof { cut_short() } else { error.into() }
        })?;
        match white {
            255 => row.copy_from_slice(&raw),
            _ if is_bitmap => {
                for (samples, byte) in row.chunks_mut(8).zip(&raw) {
                    samples.iter_mut().zip(0..).for_each(|(sample, bit)| {
                        *sample = if byte << bit >= 128 { 0 } else { 255 }
                    });
                }
            }
            ..255 => {
                row.iter_mut().zip(&raw).for_each(|(sample, &byte)| *sample = scaled(byte.into()))
            }
            _ => row
                .iter_mut()
                .zip(raw.as_chunks().0)
                .for_each(|(sample, &pair)| *sample = scaled(u16::from_be_bytes(pair).into())),
        }
        pixels.push_row(&row, channels);
    }
    Ok(pixels)
}

/// The next number of up to this many digits, after any space and comments.
fn number(input: &mut impl BufRead, most_digits: usize) -> io::Result<Option<i64>> {
    let (mut value, mut digits) = (0, 0);
    while let Some(&byte) = input.fill_buf()?.first() {
        match byte {
            b'0'..=b'9' if digits < most_digits => {
                (value, digits) = (10 * value + i64::from(byte - b'0'), digits + 1)
            }
            _ if digits > 0 => break,
            b'#' => {
                input.skip_until(b'\n')?;
                continue;
            }
            _ if byte.is_ascii_whitespace() => {}
            _ => break,
        }
        input.consume(1);
    }
    Ok((digits > 0).then_some(value))
}
