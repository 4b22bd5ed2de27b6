//! Levels from arrays, whose values stand for the characters of a text map or of a Sokoban board.

use std::sync::Arc;

use crate::grid::{Pos, Size};
use crate::level::{Goal, Start};
use crate::read::error::Error;
use crate::read::formats::characters::Characters;
use crate::read::formats::{Format, sokoban};
use crate::read::legend::{Behaviours, Legend, Role};
use crate::read::raw_map::{RawMap, checked_size};
use crate::text::{count, printable};

use super::{Assembler, LevelSpec, Loaded, interpret};

const MOST_TILES: usize = 256;

pub(crate) struct TileReader {
    meaning: Meaning,
    tiles: usize,
    max_cells: usize,
}

enum Meaning {
    Text(Box<TextTiles>),
    Sokoban { signs: Vec<u8>, legend: Arc<Legend>, start: Option<Start> },
}

/// The legend is asked about each character once, so that a level costs only its own cells.
struct TextTiles {
    assembler: Assembler,
    /// By value.
    characters: Vec<char>,
    behaviours: Vec<Behaviours>,
    start: Option<Start>,
    /// An exit if a tile is one, so that a level that lacks it is caught.
    goal: Option<Goal>,
    /// The line of the `[[start]]` entry that applies.
    start_line: Option<usize>,
}

impl TileReader {
    pub(crate) fn new(
        tiles: &str,
        format: Format,
        legend: Arc<Legend>,
        start: Option<Start>,
        max_cells: usize,
    ) -> Result<Self, Error> {
        let characters = tiles.chars().count();
        if !(1..=MOST_TILES).contains(&characters) {
            return Err(Error::limit(format!("the tiles must be 1 to {MOST_TILES} characters")));
        }
        let meaning = match format {
            Format::Text => Meaning::Text(Box::new(TextTiles::new(tiles, legend, start)?)),
            Format::Sokoban => Meaning::Sokoban { signs: signs(tiles)?, legend, start },
            _ => {
                return Err(Error::malformed(format!(
                    "an array can be in the format text or sokoban, not {}",
                    format.name()
                )));
            }
        };
        Ok(Self { meaning, tiles: characters, max_cells })
    }

    pub(crate) fn load(&self, width: usize, values: &[u8]) -> Result<Loaded, Error> {
        let size = self.checked(width, values)?;
        let mut loaded = match &self.meaning {
            Meaning::Text(text) => text.assembler.load(text.spec(size, values), text.start_line)?,
            Meaning::Sokoban { signs, legend, start } => {
                let sign = |at: Pos| signs[usize::from(values[at.y * width + at.x])];
                let Some(mut raw) = sokoban::of_signs(size, sign) else {
                    return Err(Error::malformed("the board has no player"));
                };
                // They only doubt the format, which is stated.
                raw.warnings.clear();
                let mut assembler = Assembler::new(legend.clone(), None, *start);
                let (spec, start_line) = assembler.spec(Format::Sokoban, raw)?;
                assembler.load(spec, start_line)?
            }
        };
        loaded.unstated.is_array = true;
        Ok(loaded)
    }

    fn checked(&self, width: usize, values: &[u8]) -> Result<Size, Error> {
        let size = checked_size(
            width.try_into().unwrap_or(i64::MAX),
            values.len().div_ceil(width.max(1)) as i64,
            self.max_cells,
        )?;
        if size.cells() != values.len() {
            return Err(Error::malformed(format!(
                "{} make no rows of {width}",
                count(values.len(), "value")
            )));
        }
        if let Some(index) = values.iter().position(|&it| usize::from(it) >= self.tiles) {
            let (x, y, tiles) = (index % width, index / width, count(self.tiles, "character"));
            return Err(Error::malformed(format!(
                "the value {} at {x},{y} is beyond the tiles, which are {tiles}",
                values[index]
            )));
        }
        Ok(size)
    }
}

fn signs(tiles: &str) -> Result<Vec<u8>, Error> {
    let sign = |(value, character)| {
        sokoban::usual_sign(character).ok_or_else(|| {
            Error::malformed(printable(&format!(
                "the tile `{character}` for the value {value} is no cell of a Sokoban board: expected one of `#@+$*.`, or a space or `-` for floor"
            )))
        })
    };
    tiles.chars().enumerate().map(sign).collect()
}

impl TextTiles {
    fn new(tiles: &str, legend: Arc<Legend>, start: Option<Start>) -> Result<Self, Error> {
        let characters: Vec<char> = tiles.chars().collect();
        // In text these may be the start and the exit, which only the rest of each map tells.
        if legend.rules.is_empty()
            && tiles.contains('S')
            && tiles.contains(['E', 'G'])
            && !tiles.contains(['@', 's'])
        {
            return Err(Error::malformed(
                "among tiles, `S` is a door: use `@` for the start and `>` for the exit",
            ));
        }
        let (start_line, by_legend) = legend.start(None, None, false).unzip();
        let (mut assembler, is_dotted) =
            (Assembler::new(legend, None, start), characters.contains(&'.'));
        let behaviours = characters.iter().zip(0..).map(|(&character, value)| {
            let fault = |cause: &str| Error::malformed(printable(&format!("the tile `{character}` for the value {value} {cause}")));
            match assembler.interpreter.character(Format::Text, (character, is_dotted, None), None) {
                Ok(behaviours) if behaviours.is_empty() => Err(fault("has no meaning: expected one of `#*.@>${}`, a letter, or a character that the legend has a rule for")),
                behaviours => behaviours.map_err(|cause| fault(&format!("does not fit the legend: {cause}"))),
            }
        });
        let behaviours: Vec<Behaviours> = behaviours.collect::<Result<_, _>>()?;
        let has_exit = behaviours.iter().flat_map(|it| it.iter()).any(|it| it.role == Role::Exit);
        Ok(Self {
            assembler,
            characters,
            behaviours,
            start: start.or(by_legend),
            goal: has_exit.then_some(Goal::Exit),
            start_line,
        })
    }

    fn spec(&self, size: Size, values: &[u8]) -> LevelSpec {
        let width = size.width;
        let (mut found, mut row) = (Characters::new(), Vec::with_capacity(width));
        let is_ascii = self.characters.iter().all(char::is_ascii);
        for (y, values) in values.chunks(width).enumerate() {
            let characters = values.iter().map(|&it| self.characters[usize::from(it)]);
            if is_ascii {
                row.clear();
                row.extend(characters.map(|it| it as u8));
                found.push_ascii(0, y, &row, |_| ());
            } else {
                characters.enumerate().for_each(|(x, it)| _ = found.push(x, y, it));
            }
        }
        let mut things = Vec::with_capacity(self.characters.len());
        for thing in found.into_things(self.characters.contains(&'.')) {
            let value =
                self.characters.iter().position(|&it| Some(it) == thing.description.character());
            interpret::assign(
                thing,
                &self.behaviours[value.expect("it came from there")],
                (0, 0),
                &mut things,
            );
        }
        let mut spec = LevelSpec::new(
            Format::Text,
            RawMap { goal: self.goal, ..RawMap::new(size, Vec::new()) },
            things,
            self.assembler.interpreter.legend.clone(),
            self.start,
        );
        spec.keep_links_within(&[]);
        spec
    }
}
