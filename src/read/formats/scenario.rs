//! The scenarios of the Moving AI benchmarks: a line with the version, and then a line for each query.
//!
//! A query is its bucket, its map's file, that map's width and height, the start, the goal, and a published length.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::grid::{Pos, Size};
use crate::level::Level;
use crate::read::error::{Error, ErrorKind};
use crate::read::files::{FileKind, Files, has_extension, resolve};
use crate::read::text::decode::{self, Input};
use crate::read::text::line::Line;
use crate::read::text::scanner::Scanner;

use super::sample::Sample;

const FIELDS: &str =
    "expected a bucket, a map, its width and height, the start's x and y, the goal's, and a length";

/// Whether the input is a scenario, and the input from its start.
pub(crate) fn is_scenario<'a>(
    input: Input<'a>,
    path: Option<&Path>,
) -> Result<(bool, Input<'a>), Error> {
    let sample = Sample::new(input)?;
    let has_queries = is_version(&sample.first) && sample.second.split_whitespace().count() >= 9;
    Ok((has_queries || path.is_some_and(|it| has_extension(it, &["scen"])), sample.into_input()))
}

fn is_version(line: &str) -> bool {
    matches!(Vec::from_iter(line.split_whitespace())[..], [word, _] if word.eq_ignore_ascii_case("version"))
}

pub(crate) struct Scenario<'a> {
    scanner: Scanner<'a>,
    folder: PathBuf,
}

pub(crate) struct Query<'a> {
    line: Line<'a>,
    folder: &'a Path,
    /// As the line has it.
    pub(crate) map: String,
    size: Size,
    ends: [Pos; 2],
    /// Where the line has the map, its size, the start and the goal.
    spans: [Range<usize>; 4],
}

impl<'a> Scenario<'a> {
    /// `path` is the scenario's own.
    pub(crate) fn new(input: Input<'a>, path: Option<&Path>) -> Result<Self, Error> {
        let sample = Sample::new(input)?;
        let has_version = is_version(&sample.first);
        let mut scanner = Scanner::new(sample.into_input())?;
        if has_version {
            scanner.take_line()?;
        }
        if !scanner.has_more()? {
            return Err(scanner.ends_early("this scenario has no query", "a line for each"));
        }
        Ok(Self { scanner, folder: path.and_then(Path::parent).unwrap_or(Path::new("")).into() })
    }

    pub(crate) fn next_query(&mut self) -> Result<Option<Query<'_>>, Error> {
        let Some((line, whole)) = self.scanner.take_line()? else { return Ok(None) };
        // The map's name may have spaces.
        let words = Vec::from_iter(line.words());
        let Some(([_, name @ ..], [numbers @ .., _])) = words.split_last_chunk::<7>() else {
            return Err(line.error(whole, "this is no query", FIELDS.into()));
        };
        let (Some(first), Some(last)) = (name.first(), name.last()) else {
            return Err(line.error(whole, "this query lacks a field", FIELDS.into()));
        };
        let mut values = [0; 6];
        for (value, span) in values.iter_mut().zip(numbers) {
            let fault =
                |_| line.error(span.clone(), "this is not a whole number from 0", FIELDS.into());
            *value = decode::text(&line.bytes[span.clone()]).parse().map_err(fault)?;
        }
        let [width, height, x0, y0, x1, y1] = values;
        let pair = |first: usize| numbers[first].start..numbers[first + 1].end;
        Ok(Some(Query {
            line,
            folder: &self.folder,
            map: decode::text(&line.bytes[first.start..last.end]).into(),
            size: Size { width, height },
            ends: [Pos::new(x0, y0), Pos::new(x1, y1)],
            spans: [first.start..last.end, pair(0), pair(2), pair(4)],
        }))
    }
}

impl Query<'_> {
    /// The map's file: by its path from the scenario's folder or the working one, or else by its name beside the scenario.
    pub(crate) fn find_map(&self, files: &dyn Files) -> Result<PathBuf, Error> {
        let path = resolve(self.folder, &self.map);
        let beside = self.folder.join(path.file_name().unwrap_or_default());
        let note = format!("expected {} or {}", path.display(), beside.display());
        let note = if path == beside { format!("expected {}", path.display()) } else { note };
        let mut places = [path, resolve(Path::new(""), &self.map), beside].into_iter();
        places.find(|it| matches!(files.locate(it), Ok((_, FileKind::File)))).ok_or_else(|| {
            self.line
                .error(self.spans[0].clone(), "this map is missing", note)
                .with_kind(ErrorKind::Io)
        })
    }

    pub(crate) fn expect_size_of(&self, map: &Level) -> Result<(), Error> {
        if map.plan.size != self.size {
            let note = format!("{} is {}x{}", self.map, map.width(), map.height());
            return Err(self.line.error(self.spans[1].clone(), "the map has another size", note));
        }
        Ok(())
    }

    /// The start and the goal.
    pub(crate) fn ends_on(&self, map: &Level) -> Result<[Pos; 2], Error> {
        for ((at, span), what) in self.ends.iter().zip(&self.spans[2..]).zip(["start", "goal"]) {
            if let Err(error) = map.plan.expect_floor(*at) {
                return Err(self.line.error(
                    span.clone(),
                    &format!("this {what} is no floor"),
                    error.to_string(),
                ));
            }
        }
        if map.is_blocked(self.ends[0]) {
            let note = "expected no shut door, crate or pit there".into();
            return Err(self.line.error(self.spans[2].clone(), "this start is blocked", note));
        }
        Ok(self.ends)
    }
}
