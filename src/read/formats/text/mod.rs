//! Maps in text, as people paste them. Blank lines separate maps, and lines of words are titles.

mod alphabet;
mod block;
mod boxes;
mod customs;
mod layout;
mod lists;
mod maps;
mod maze;
mod options;
mod prose;
mod rows;
mod tally;
mod title;

use crate::read::error::{Error, ErrorKind};
use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, RawMaps};
use crate::read::text::lines::Lines;

use maps::{Map, Maps};
use options::Options;
pub(super) use prose::Contents;

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    !sample.is_json_object()
}

pub(super) fn recognises_maze(sample: &Sample<'_>) -> bool {
    maze::is_border(&sample.first)
}

/// Reads each map when it is asked for. Text maps and mazes may be mixed.
pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    let Context { format, max_cells, knows, is_strict, is_literal, is_from_side, .. } = context;
    let options = Options { format, max_cells, is_strict, is_literal, is_from_side };
    let maps = Maps::new(Lines::new(sample.into_input())?, options, knows);
    Ok(Box::new(Text { maps: Some(maps), last: Last::Nothing }))
}

/// Refuses what is no map once, and not for each of its paragraphs.
struct Text<'a> {
    maps: Option<Maps<'a>>,
    last: Last,
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Map,
    /// What stands outside code fences is then a page's own text.
    FencedMap,
    Refusal,
}

impl Text<'_> {
    /// After the outer error, nothing is left.
    fn try_next(&mut self, maps: &mut Maps<'_>) -> Result<Option<Map>, Error> {
        while let Some(map) = maps.next()? {
            match (map, self.last) {
                (Err(error), Last::FencedMap)
                    if !maps.is_fenced() && error.kind() == ErrorKind::NotALevel => {}
                (Err(error), last) if error.kind() == ErrorKind::NotALevel => match last {
                    Last::Refusal => {}
                    Last::Nothing => return Err(error),
                    _ => {
                        self.last = Last::Refusal;
                        return Ok(Some(Err(error.with_kind(ErrorKind::Malformed))));
                    }
                },
                (map, _) => {
                    self.last = if maps.is_fenced() { Last::FencedMap } else { Last::Map };
                    return Ok(Some(map));
                }
            }
        }
        match self.last {
            Last::Nothing => Err(Error::not_a_level("there is no map in this input")),
            _ => Ok(None),
        }
    }
}

impl Iterator for Text<'_> {
    type Item = Map;

    fn next(&mut self) -> Option<Map> {
        let mut maps = self.maps.take()?;
        let next = self.try_next(&mut maps);
        self.maps = matches!(next, Ok(Some(_))).then_some(maps);
        next.unwrap_or_else(|error| Some(Err(error)))
    }
}
