//! Finds where each map of a text starts and ends, and hands it to the reader of its form.

use std::collections::VecDeque;

use crate::codes::WarningCode::Ambiguous;
use crate::read::error::{Error, ErrorKind};
use crate::read::formats::{Format, Known};
use crate::read::raw_map::RawMap;
use crate::read::text::decode;
use crate::read::text::lines::Lines;
use crate::read::warning::Warning;

use super::alphabet::{Alphabet, columns};
use super::block::{Blocks, Held};
use super::layout::Layout;
use super::options::Options;
use super::rows::Rows;
use super::title::{self, Around, Title};
use super::{boxes, lists, maze};

/// A map can give cause for one on each of its lines.
const MOST_UNMODELLED: usize = 3;

pub(super) type Map = Result<(Format, RawMap), Error>;

pub(super) struct Maps<'a> {
    blocks: Blocks<'a>,
    options: Options,
    alphabet: Alphabet,
    /// Maps that were read together with the last.
    ready: VecDeque<Map>,
    heading: Heading,
    /// The last row of the map that is being read, if it has one yet.
    row_above: Vec<u8>,
}

/// What stood above the map that is being read.
#[derive(Default)]
struct Heading {
    name: Option<String>,
    /// The line that gave the sides, and those.
    sides: Option<(usize, [usize; 2])>,
    warnings: Vec<Warning>,
}

impl<'a> Maps<'a> {
    pub(super) fn new(
        lines: Lines<'a>,
        options: Options,
        knows: Box<dyn FnMut(Format, char) -> Known>,
    ) -> Self {
        let (mut blocks, mut alphabet) = (Blocks::new(lines), Alphabet::new(knows));
        blocks.has_tildes = alphabet.is_cell('~');
        blocks.has_sky = options.is_from_side;
        let (ready, heading, row_above) = Default::default();
        Self { blocks, options, alphabet, ready, heading, row_above }
    }

    pub(super) fn is_fenced(&self) -> bool {
        self.blocks.is_fenced
    }

    /// The outer error ends the input, and the inner one only this map.
    pub(super) fn next(&mut self) -> Result<Option<Map>, Error> {
        while self.ready.is_empty() && self.blocks.look_on()? {
            let Some(first) = self.blocks.view().next() else { continue };
            let (number, text) = (first.number, decode::text(first.bytes).into_owned());
            self.row_above.clear();
            let (is_guessing, forced) = (!self.options.is_literal, self.options.format);
            let may_be_list = is_guessing && !self.alphabet.is_cell('[');
            let map = if forced != Some(Format::Text) && maze::is_border(&text) {
                maze::read(&mut self.blocks, self.options, &mut self.alphabet)?
                    .map(|it| (Format::Maze, it))
            } else if may_be_list && let Some(skipped) = lists::opening(&text) {
                self.read_lists(skipped)?;
                continue;
            } else if self.take_title()? {
                continue;
            } else if is_guessing
                && forced != Some(Format::Text)
                && !text.is_ascii()
                && text.chars().any(boxes::is_line)
            {
                self.read_boxes()?
            } else if forced == Some(Format::Maze) {
                return Err(Error::malformed(format!(
                    "line {number} is not the top of a maze, such as `+--+--+`"
                )));
            } else {
                self.read_rows()?.map(|raw| (Format::Text, raw))
            };
            self.add(map);
        }
        Ok(self.ready.pop_front())
    }

    fn add(&mut self, map: Map) {
        let Heading { name, sides, mut warnings } = std::mem::take(&mut self.heading);
        self.ready.push_back(map.map(|(format, mut raw)| {
            let (width, height) = (raw.size.width, raw.size.height);
            if let Some((line, [a, b])) = sides.filter(|(_, it)| *it != [width, height] && *it != [height, width]) {
                let message = format!("line {line} has the numbers {a} and {b}, but the map below it is {width}x{height}; start the line with `;` if it is no size");
                warnings.push(Warning::new(Ambiguous, None, &message));
            }
            warnings.append(&mut raw.warnings);
            (format, RawMap { name, warnings, ..raw })
        }));
    }

    /// Whether the next line is a title. Above a map it is taken, and below one it is left for the next.
    fn take_title(&mut self) -> Result<bool, Error> {
        let Some(line) = self.blocks.peek()? else { return Ok(false) };
        let content = &line.bytes[line.trimmed()];
        // Nearly every row starts with walls or floor, and need not be looked at as words.
        let is_usual = match content {
            [b'#' | b'*' | b'.' | b'@', .., last] if !self.row_above.is_empty() => {
                b"#*".contains(last) || !content.contains(&b' ')
            }
            _ => content.iter().all(|it| b"#*.@$> ".contains(it)),
        };
        if is_usual || self.options.is_literal && !content.starts_with(b";") {
            return Ok(false);
        }
        let number = line.number;
        self.blocks.look_within()?;
        let mut lines = self.blocks.view().map(|line| decode::text(line.bytes));
        let [text, next, after] = [lines.next(), lines.next(), lines.next()];
        drop(lines);
        let (text, above) = (text.unwrap_or_default(), decode::text(&self.row_above));
        let around = Around {
            row_above: (!above.is_empty()).then_some(&above),
            is_below_title: above.is_empty() && self.heading.name.is_some(),
            below: [next.as_deref(), after.as_deref()],
        };
        let Some(Title { name, sides, is_ambiguous }) =
            title::of(&text, &around, &mut self.alphabet)
        else {
            return Ok(false);
        };
        if is_ambiguous {
            self.heading.warn(format!(
                "line {number}, `{:.40}`, is read as a title; start it with `;` if it is one, or give --literal if it is a row",
                text.trim()
            ));
        }
        if above.is_empty() {
            if self.heading.name.is_none() && !name.is_empty() {
                self.heading.name = Some(name.into());
            }
            if let Some(sides) = sides {
                self.heading.sides = Some((number, sides));
            }
            self.blocks.pass();
        }
        Ok(true)
    }

    /// Whether the map goes on. Its first line is known to be a row.
    fn has_row(&mut self) -> Result<bool, Error> {
        if !self.row_above.is_empty() && self.take_title()? {
            return Ok(false);
        }
        let Some(line) = self.blocks.peek()? else { return Ok(false) };
        if line.trimmed().is_empty() && !self.options.is_literal && !self.options.is_from_side {
            self.heading.warn(format!(
                "line {} holds only spaces, and is read as a row; empty it to separate two maps, or give --literal if it is a row",
                line.number
            ));
        }
        self.row_above.clear();
        self.row_above.extend_from_slice(line.bytes);
        Ok(true)
    }

    fn read_rows(&mut self) -> Result<Result<RawMap, Error>, Error> {
        let layout = if self.options.is_literal {
            Layout::Plain
        } else {
            Layout::of(self.blocks.view(), &mut self.alphabet)
        };
        let (mut rows, mut fault) = (Rows::new(self.options), None);
        while self.has_row()? {
            let (Some(line), alphabet) = (self.blocks.peek()?, &mut self.alphabet) else { break };
            match layout {
                Layout::Plain => rows.push_line(line, alphabet)?,
                _ => match layout.cells(line) {
                    Ok(cells) => {
                        rows.push_cells(line, cells.into_iter().map(|it| (line, it)), alphabet)?
                    }
                    Err(error) => fault = fault.or(Some(error)),
                },
            }
            self.blocks.pass();
        }
        Ok(match (fault, rows.finish(&mut self.alphabet)) {
            (Some(_), Err(error)) if error.kind() == ErrorKind::NotALevel => Err(error),
            (fault, raw) => fault.map_or(raw, Err),
        })
    }

    fn read_lists(&mut self, skipped: usize) -> Result<(), Error> {
        let (mut held, mut depth) = (Held::default(), 0);
        loop {
            while let Some(line) = self.blocks.peek()? {
                depth += lists::brackets_opened(line.bytes);
                held.push(line)?;
                self.blocks.pass();
            }
            // A blank line does not end a list that is open.
            let goes_on = depth > 0
                && self.blocks.look_on()?
                && self.blocks.view().next().is_some_and(lists::may_go_on);
            if !goes_on {
                break;
            }
        }
        let lines = held.lines();
        // Most lists in a game's folder are other data.
        let as_data = |error: Error| {
            let has_walls =
                lines.iter().any(|line| memchr::memmem::find(line.bytes, b"##").is_some());
            if has_walls || error.kind() != ErrorKind::Malformed {
                error
            } else {
                error.with_kind(ErrorKind::NotALevel)
            }
        };
        match lists::maps(&lines, skipped) {
            Ok(maps) => {
                for map in maps {
                    let mut rows = Rows::new(self.options);
                    map.into_iter().try_for_each(|row| {
                        rows.push_cells(lines[0], row.into_iter(), &mut self.alphabet)
                    })?;
                    let raw = rows.finish(&mut self.alphabet).map_err(as_data);
                    self.add(raw.map(|raw| (Format::Text, raw)));
                }
            }
            Err(error) => self.add(Err(as_data(error))),
        }
        Ok(())
    }

    fn read_boxes(&mut self) -> Result<Map, Error> {
        let mut held = Held::default();
        while self.has_row()? {
            let Some(line) = self.blocks.peek()? else { break };
            held.push(line)?;
            self.blocks.pass();
        }
        let lines = held.lines();
        let drawing: Vec<Vec<char>> = lines
            .iter()
            .map(|&line| columns(line).into_iter().map(|(character, _)| character).collect())
            .collect();
        if let Some(text) =
            boxes::redrawn(&drawing, |it| self.alphabet.is_mark_in_maze(it) || it == '·')
        {
            let mut redrawn = Blocks::new(Lines::new(Box::new(text.as_bytes()))?);
            redrawn.look_on()?;
            return Ok(maze::read(&mut redrawn, self.options, &mut self.alphabet)?
                .map(|it| (Format::Maze, it)));
        }
        let mut rows = Rows::new(self.options);
        for line in lines {
            rows.push_line(line, &mut self.alphabet)?;
        }
        Ok(rows.finish(&mut self.alphabet).map(|raw| (Format::Text, raw)))
    }
}

impl Heading {
    fn warn(&mut self, message: String) {
        if self.warnings.len() < MOST_UNMODELLED {
            self.warnings.push(Warning::new(Ambiguous, None, &message));
        }
    }
}
