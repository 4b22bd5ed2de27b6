//! Bad input gets an error that names the cause and the place.

use gridkeep::internals::{Error, ErrorKind, Random, Reader, for_each_level};
use gridkeep::read::Dialect;

fn keys(input: impl AsRef<[u8]>) -> Error {
    Reader::new().keys(input.as_ref()).find_map(Result::err).expect("an error")
}

fn rooms(input: impl AsRef<[u8]>) -> Error {
    Reader::new().rooms(input.as_ref()).unwrap_err()
}

fn defend(input: impl AsRef<[u8]>) -> Error {
    Reader::new().defend(input.as_ref()).unwrap_err()
}

#[track_caller]
fn assert_says(error: impl std::fmt::Display, start: &str) {
    assert!(error.to_string().starts_with(start), "found: {error}");
}

#[test]
fn nothing_at_all() {
    assert_says(keys(""), "1:1: the input is empty: expected the number of cases");
    assert_says(rooms(" \n\n"), "1:1: the input is empty: expected the width");
    assert_says(defend("```\n```"), "1:1: the input is empty: expected the height");
}

#[test]
fn headers() {
    assert_says(keys("0\n"), "1:1: this input has no cases");
    assert_says(
        keys("2 3\n*.*\n***\n0"),
        "2:1: this is not a whole number: expected the width (the input starts with",
    );
    assert_says(rooms("3"), "2:1: the input ends inside a header: expected the height");
    assert_says(rooms("3 -1"), "1:3: this is not a whole number: expected the height");
    assert_says(rooms("0 1"), "1:1: a side cannot be 0");
    assert_says(
        rooms("1 65536"),
        "1:3: this side is past the limit: expected the height, from 1 to 65535",
    );
    assert_says(defend("1 3\n0 0 1\n"), "2:1: the header lacks a number");
    assert_says(rooms("1 1 15"), "1:5: the header's line goes on too long");
    assert_says(defend("3 3 99999999999999999999"), "1:5: this number is too large");
    assert_says(defend("1 2 1\n0 0"), "1:3: 3 archers cannot stand in 2 columns");
}

#[test]
fn rows_of_letters() {
    assert_says(keys("1\n2 3\n*.*\n *#*\n0"), "4:3: `#` is not a cell");
    assert_says(keys("1\n1 3\n*а*\n0"), "3:2: `а` (U+0430) is not a cell");
    assert_says(
        keys("1\n2 3\n*.*\n**\n0"),
        "4:3: this row is too short: expected 3 cells, found 2",
    );
    assert_says(keys("1\n1 3\n*.**\n0"), "3:4: this row is too long");
    assert_says(keys("1\n2 3\n*.*\n0"), "4:1: this case has only 1 of its 2 rows");
    assert_says(keys("1\n2 3\n*.*\n"), "4:1: the input ends after 1 of 2 rows");
    assert_says(keys("1\n1 3\n*.*\n***\n0"), "4:1: this case has more than its 1 row");
    assert_says(keys("1\n1 3\n*.*\n"), "4:1: the input ends before the line of keys");
    assert_says(keys("1\n1 3\n*.*\nABC"), "4:1: `A` is not a key");
    assert_says(keys("1\n1 3\n*.*\naB"), "4:2: `B` is not a key");
}

#[test]
fn the_count_of_cases() {
    assert_says(keys("2\n1 1\n$\n0\n"), "5:1: the input ends after 1 of 2 cases");
    assert_says(keys("1\n1 1\n$\n0\n1 1\n$\n0\n"), "5:1: the input goes on after its 1 case");
    assert_says(
        "2\n".parse::<gridkeep::keys::Map>().unwrap_err(),
        "1:1: this input has several cases",
    );
}

#[test]
fn rows_of_numbers() {
    assert_says(defend("1 3 1\n001"), "2:1: this row has no spaces between its cells");
    assert_says(defend("1 3 1\n```0 0 0\n1 1 1"), "2:1: ``` does not belong in a row");
    assert_says(rooms("2 1\n15 16"), "2:4: this number is too large for a cell");
    assert_says(rooms("2 1\n15 271"), "2:4: this number is too large for a cell");
    assert_says(rooms("2 1\n15,15"), "2:3: `,` does not belong in a row");
    assert_says(rooms("2 2\r\n15 15\r\n15\r\n"), "3:3: this row is too short");
    assert_says(
        rooms("2 2\n15 15\n15 15 15"),
        "3:7: this row is too long: expected 2 cells, found 3",
    );
    assert_says(rooms("2 1\n15 15\n15 15"), "3:1: the input goes on after its 1 row");
    assert_says(
        defend("1 3 1\n0 2 0"),
        "2:3: this number is too large for a cell: expected `0` or `1`",
    );
    assert_says(defend("1 3 1\n0 10 0"), "2:3: this number is too large");
}

#[test]
fn a_one_sided_wall_names_both_cells() {
    let start = "this wall is declared on one side only";
    assert_says(
        rooms("2 1\n15 14"),
        &format!(
            "2:1: {start}: the 15 at 0,0 has an east wall, but the 14 at 1,0 has no west wall"
        ),
    );
    assert_says(
        rooms("1 2\n15\n13"),
        &format!(
            "3:1: {start}: the 15 at 0,0 has a south wall, but the 13 at 0,1 has no north wall"
        ),
    );
}

#[test]
fn sides_in_the_other_order() {
    let text = "2 3\n15 15 15\n15 15 15\n";
    assert_eq!(rooms(text).kind(), ErrorKind::SwappedSides);
    assert_eq!(Reader::new().dialect(Dialect::Ioi).rooms(text.as_bytes()).unwrap().width(), 3);
    assert_says(rooms("2 3\n15 15 15\n15 15\n15 15\n"), "2:7: this row is too long");
}

#[test]
fn a_header_is_not_believed() {
    assert_says(keys("999999999999\n32768 32768\n"), "3:1: the input ends after 0 of 32768 rows");
    assert_says(rooms("32768 32768\n"), "2:1: the input ends after 0 of 32768 rows");
    assert_eq!(defend("65535 65535 1\n").kind(), ErrorKind::TooManyCells);
    let small = Reader::new().max_cells(1);
    assert_eq!(small.rooms(&b"2 1\n15 15"[..]).unwrap_err().kind(), ErrorKind::TooManyCells);
}

#[test]
fn data_that_is_not_text() {
    assert_says(rooms(b"\x7fELF\x02\x01\0\0"), "1:5: this is binary data");
    assert_says(defend(b"\x89PNG\r\n\x1a\n"), "1:1: this is binary data");
    assert_says(keys(b"\xff\xfe\0\x001\0\0\0"), "1:1: this text is saved as UTF-32");
    assert_says(Reader::new().rooms(std::io::repeat(0)).unwrap_err(), "1:1: this is binary data");
    assert_says(
        Reader::new().rooms(std::io::repeat(b'1')).unwrap_err(),
        "1:1: this line is too long",
    );
}

#[test]
fn an_excerpt_is_short_and_cannot_steer_a_terminal() {
    let error = keys(format!("1\n1 1001\n{0}\x1b[2J{0}\n0", ".".repeat(500)));
    let spot = error.spot().unwrap();
    assert_eq!((spot.column, &spot.excerpt[spot.highlight.clone()]), (501, "\\u{1b}"));
    assert!(spot.excerpt.len() < 100);
}

#[test]
fn a_fault_is_found_at_every_offset_of_a_vector() {
    for_each_level(|level| {
        for at in 0..140 {
            let mut row = [b'.'; 140];
            row[at] = b"@[`{/#"[at % 6];
            let error = keys([b"1\n1 140\n", &row[..], b"\n0"].concat());
            assert_eq!(error.spot().unwrap().column, at + 1, "{level}");
            for bad in ["16", "20", "25", "115", "x", ":"] {
                let (indent, cells) = (" ".repeat(at % 2), at / 2);
                let error =
                    rooms(format!("{} 1\n0 {indent}{}{bad} 0", cells + 3, "0 ".repeat(cells)));
                assert_eq!(error.spot().unwrap().column, at + 3, "{level}: {bad}");
            }
        }
    });
}

#[test]
fn damaged_input_never_panics_and_its_errors_have_a_place() {
    let random = &mut Random::new(1);
    let samples: [&[u8]; 3] =
        [b"1\n2 3\n*A$\na..\nbc\n", b"2 2\n11 6\n15 13\n", b"2 3 1\n0 1 0\n1 1 0\n"];
    for _ in 0..30_000 {
        let mut input = random.pick(&samples).to_vec();
        for _ in 0..random.between(1, 4) {
            let at = random.below(input.len());
            let piece = random.pick(&[
                &b""[..],
                b" ",
                b"\n",
                b"\r",
                b"\0",
                b"\xc2",
                b"\xa0",
                b"\xe2\x80\x8b",
                b"9",
                b"```",
                b"\x0b",
            ]);
            input.splice(at..at + random.below(2), piece.iter().copied());
        }
        let (reader, input) = (Reader::new(), &input[..]);
        let errors = [
            reader.keys(input).find_map(Result::err),
            reader.rooms(input).err(),
            reader.defend(input).err(),
        ];
        assert!(errors.iter().flatten().all(|error| error.spot().is_some()));
    }
}
