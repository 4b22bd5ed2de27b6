//! The one place where bytes become text: UTF-8 or UTF-16, with or without a byte-order mark.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::read::error::{Error, ErrorKind};
use crate::read::spot::Spot;

const MAX_DOCUMENT: u64 = 128 << 20;

/// What stands for bytes that are no text.
pub(in crate::read) const LOST: char = char::REPLACEMENT_CHARACTER;
pub(in crate::read) const SAVE_AS_UTF8: &str = "save the file as UTF-8";

pub(crate) type Input<'a> = Box<dyn Read + 'a>;

/// What is not UTF-16 passes through unchecked, since a map's rows are checked as they are packed.
pub(in crate::read) fn to_utf8<'a>(mut input: Input<'a>) -> Result<Input<'a>, Error> {
    let mut start = Vec::with_capacity(4);
    input.by_ref().take(4).read_to_end(&mut start)?;
    // The decoder knows the marks. Without one, UTF-16 shows in the zero half of its first character.
    let unmarked = match start[..] {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            let spot = Spot::new(1, b"", 0..0, "expected UTF-8 or UTF-16".into());
            return Err(Error::new(
                ErrorKind::Malformed,
                "this text is saved as UTF-32",
                Some(spot),
            ));
        }
        [b'\t'..=b'~' | 0xa0, 0, low, high] if low != 0 || high != 0 => Some(UTF_16LE),
        [0, b'\t'..=b'~' | 0xa0, _, _] => Some(UTF_16BE),
        _ => None,
    };
    // A terminal would wait for a second end of input if it were asked again.
    if start.len() < 4 {
        input = Box::new(std::io::empty());
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(Cursor::new(start).chain(input))))
}

/// Some of what [`to_utf8`] gives, with [`LOST`] for the bytes that are no text.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

/// All of a file that must be held whole.
pub(in crate::read) fn whole_bytes(input: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if input.take(MAX_DOCUMENT + 1).read_to_end(&mut bytes)? as u64 > MAX_DOCUMENT {
        return Err(Error::limit("this file is too long: the limit for its format is 128 MiB"));
    }
    Ok(bytes)
}

/// The same as text.
pub(in crate::read) fn whole_text(input: Input<'_>) -> Result<String, Error> {
    Ok(text(&whole_bytes(to_utf8(input)?)?).into_owned())
}
