//! Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass through untouched.

use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Error, ErrorKind};
use super::spot::Spot;

const MAX_DOCUMENT: u64 = 128 << 20;

pub(super) type Input<'a> = Box<dyn Read + 'a>;

pub(super) fn to_utf8<'a>(mut input: Input<'a>) -> Result<Input<'a>, Error> {
    let mut start = Vec::with_capacity(4);
    input.by_ref().take(4).read_to_end(&mut start)?;
    // Without a mark, UTF-16 shows in the zero half of its first character.
    let (encoding, mark) = match start[..] {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            let spot = Spot::new(1, b"", 0..0, "expected UTF-8 or UTF-16".into());
            return Err(Error::new(
                ErrorKind::Malformed,
                "this text is saved as UTF-32",
                Some(spot),
            ));
        }
        [0xef, 0xbb, 0xbf, ..] => (None, 3),
        [0xff, 0xfe, ..] => (Some(UTF_16LE), 2),
        [0xfe, 0xff, ..] => (Some(UTF_16BE), 2),
        [b'\t'..=b'~' | 0xa0, 0, low, high] if low != 0 || high != 0 => (Some(UTF_16LE), 0),
        [0, b'\t'..=b'~' | 0xa0, _, _] => (Some(UTF_16BE), 0),
        _ => (None, 0),
    };
    // A terminal would wait for a second end of input if it were asked again.
    if start.len() < 4 {
        input = Box::new(std::io::empty());
    }
    let whole = Cursor::new(start.split_off(mark)).chain(input);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}

/// All of a file that must be held whole.
pub(super) fn whole_bytes(input: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if input.take(MAX_DOCUMENT + 1).read_to_end(&mut bytes)? as u64 > MAX_DOCUMENT {
        return Err(Error::limit("this file is too long: the limit for its format is 128 MiB"));
    }
    Ok(bytes)
}

/// The same as text. Bytes that are not UTF-8 are read as Windows-1252.
pub(super) fn whole_text(input: Input<'_>) -> Result<String, Error> {
    let text = String::from_utf8(whole_bytes(to_utf8(input)?)?);
    Ok(text.unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into()))
}
