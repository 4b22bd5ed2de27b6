//! Places in a text, as errors show them.

use std::ops::Range;

use crate::text::printable;

/// The characters of a long line that are shown on either side of a fault.
const CONTEXT: usize = 36;

/// The place of a fault, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line, shortened around the fault if it is long.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault. It is empty where something is missing.
    pub highlight: Range<usize>,
    /// What is wrong here, or what was expected.
    pub note: String,
}

impl Spot {
    /// The bytes `span` of `text`, which is line `line`.
    pub(crate) fn new(line: usize, text: &[u8], span: Range<usize>, note: String) -> Self {
        let characters =
            |bytes: &[u8]| -> Vec<char> { String::from_utf8_lossy(bytes).chars().collect() };
        let show =
            |characters: &[char]| printable(&String::from_iter(characters).replace('\t', " "));
        let head = |characters: &[char]| {
            let shown = show(&characters[..characters.len().min(CONTEXT)]);
            shown + if characters.len() > CONTEXT { "..." } else { "" }
        };
        // A line can be a whole document, so only its part around the fault is decoded.
        let is_start = |byte: &&u8| !matches!(byte, 0x80..0xc0);
        let far = span.start.saturating_sub(8 * CONTEXT);
        let far = far
            + text[far..span.start].iter().take_while(|byte| far > 0 && !is_start(byte)).count();
        let text = &text[..text.len().min(span.end + 8 * CONTEXT)];
        let before = characters(&text[far..span.start]);
        let column = text[..far].iter().filter(is_start).count() + before.len() + 1;
        let cut = before.len().saturating_sub(CONTEXT);
        let mut excerpt = String::from(if cut > 0 { "..." } else { "" }) + &show(&before[cut..]);
        let start = excerpt.len();
        excerpt += &head(&characters(&text[span.clone()]));
        let highlight = start..excerpt.len();
        excerpt += &head(&characters(&text[span.end..]));
        Self { line, column, excerpt, highlight, note: printable(&note) }
    }
}

/// The place of the bytes `span` in a whole text.
pub(crate) fn spot(text: &[u8], span: Range<usize>, note: String) -> Spot {
    let at = span.start.min(text.len());
    let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
    let end = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
    let line = 1 + memchr::memchr_iter(b'\n', &text[..start]).count();
    let last = span.end.clamp(at, end);
    let end = end - usize::from(end > last && text[end - 1] == b'\r');
    Spot::new(line, &text[start..end], at - start..last - start, note)
}
