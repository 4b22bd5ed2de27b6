//! PBM, PGM and PPM, in their plain and raw forms, a row at a time.

use std::io::{self, BufRead};

use crate::read::error::Error;
use crate::read::raw_map::checked_size;

use super::pixels::{Pixels, Shading};

/// `P1` could as well be the title of a text map, whose walls look like comments.
pub(super) fn recognises(start: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', rest @ ..] = start else { return false };
    let mut header = rest;
    let has_sides = rest.first().is_some_and(|it| it.is_ascii_whitespace() || *it == b'#')
        && (0..2).all(|_| number(&mut header, 18).is_ok_and(|it| it.is_some()));
    let comment = rest.trim_ascii_start();
    has_sides
        || header.is_empty()
            && rest.first().is_some_and(u8::is_ascii_whitespace)
            && (comment.starts_with(b"# ") || !comment.starts_with(b"#"))
}

/// Whether another image follows.
pub(super) fn has_more(input: &mut impl BufRead) -> io::Result<bool> {
    number(input, 0)?;
    Ok(input.fill_buf()?.starts_with(b"P"))
}

pub(super) fn read(
    mut input: impl BufRead,
    shading: &Shading,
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
    let has_crlf = input.fill_buf()?.starts_with(b"\r\n");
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
        // One space ends the header, or the line end after a comment, or the CRLF that it began with.
        let next = |input: &mut dyn BufRead| input.fill_buf().map(|bytes| bytes.first().copied());
        if next(&mut input)? == Some(b'#') {
            skip_comment(&mut input)?;
        }
        let end =
            next(&mut input)?.ok_or_else(|| Error::malformed("the image ends after its header"))?;
        input.consume(1);
        if has_crlf && end == b'\r' && next(&mut input)? == Some(b'\n') {
            input.consume(1);
        }
    }

    let mut pixels = Pixels::new(size, shading);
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
        let value = if is_bitmap { 1 - value.min(1) } else { value.min(white) };
        // A mask's 1 must not be rounded away.
        (value * 255 / white).max(value.min(1)) as u8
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
                skip_comment(input)?;
                continue;
            }
            _ if byte.is_ascii_whitespace() => {}
            _ => break,
        }
        input.consume(1);
    }
    Ok((digits > 0).then_some(value))
}

/// Goes up to the next CR or LF.
fn skip_comment(input: &mut impl BufRead) -> io::Result<()> {
    loop {
        let bytes = input.fill_buf()?;
        let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        if length == 0 {
            return Ok(());
        }
        input.consume(length);
    }
}
