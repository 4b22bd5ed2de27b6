//! The same input, as people paste and save it.

use std::io::{self, Read};

use gridkeep::internals::{Castle, Family, Random, Reader, for_each_level};

const KEYS: &str = "2\n3 4\n*A**\n*$*a\n****\n0\n3 3\n*B*\n*$*\n**$\nxb\n";
const ROOMS: &str = "3 2\n11 14 7\n11 10 12\n";
const DEFEND: &str = "2 5 1\n1 0 1 0 1\n1 1 0 0 1\n";

pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let crlf = text.replace('\n', "\r\n");
    vec![
        ("as it is", text.into()),
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("UTF-16LE, no mark", utf16(text, u16::to_le_bytes)),
        ("UTF-16BE, no mark", utf16(text, u16::to_be_bytes)),
        ("no last newline", text.trim_end().into()),
        ("trailing spaces", text.replace('\n', " \t\u{a0}\n").into()),
        ("DOS end mark", format!("{crlf}\u{1a}").into()),
        ("code fence", format!("\n```text\n{text}```\n\n").into()),
        ("indented", format!("    {}", text.replace('\n', "\n    ")).into()),
    ]
}

fn contest_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let mut forms = saved_forms(text);
    forms.extend([
        ("tabs", text.replace(' ', "\t").into()),
        ("wide gaps", text.replace(' ', "   ").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        (
            "Latin-1 no-break spaces",
            text.bytes().map(|it| if it == b' ' { 0xa0 } else { it }).collect(),
        ),
        ("ideographic indent", text.replace('\n', "\u{200b}\n\u{3000}").into()),
        ("blank lines", format!("\n \n{}", text.replace('\n', "\n\n")).into()),
        ("split header", text.replacen(' ', "\n", 1).into()),
    ]);
    forms
}

/// A pipe at its worst: one byte at a time, with interruptions.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.0).take(1).read(buffer)
    }
}

fn assert_every_form<T: PartialEq + std::fmt::Debug>(
    text: &str,
    read: impl Fn(&mut dyn Read) -> T,
    expected: &T,
) {
    for (name, bytes) in contest_forms(text) {
        for_each_level(|level| assert_eq!(read(&mut &bytes[..]), *expected, "{name}, {level}"));
        assert_eq!(read(&mut Trickle(&bytes, false)), *expected, "{name}, trickling");
    }
}

#[test]
fn keys() {
    let read = |input: &mut dyn Read| {
        Reader::new().keys(input).map(|map| map.unwrap().solve().collected).collect()
    };
    assert_every_form(KEYS, read, &vec![1, 2]);
}

#[test]
fn rooms() {
    assert_every_form(ROOMS, |input| Reader::new().rooms(input).unwrap().areas(), &vec![2, 4]);
    assert_eq!("2 1\n011 0014".parse::<gridkeep::rooms::Map>().unwrap().areas(), [2]);
}

#[test]
fn defend() {
    assert_every_form(
        DEFEND,
        |input| Reader::new().defend(input).unwrap(),
        &DEFEND.parse().unwrap(),
    );
}

#[test]
fn rows_longer_than_the_buffer() {
    let castle = Castle::new(Family::Noise, 60_000, 3, &mut Random::new(1));
    let expected = gridkeep::rooms::Map::from_walls(60_000, 3, &castle.walls).unwrap();
    for (name, bytes) in contest_forms(&String::from_utf8(castle.input(true)).unwrap()) {
        assert!(Reader::new().rooms(&bytes[..]).unwrap() == expected, "{name}");
    }
}
