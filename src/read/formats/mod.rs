//! The formats of level files. Each has an entry in [`table`], and a reader that yields sheets.

pub(super) mod characters;
mod foreign;
mod godot;
mod image;
mod ldtk;
mod movingai;
mod pico8;
mod rpgmaker;
pub(crate) mod sample;
mod sokoban;
mod table;
mod text;
pub(super) mod tiled;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::Error;
use super::files::{FileCache, Files, has_extension};
use super::sheet::Sheet;
use super::sheet::attributes::Attributes;
use super::text::decode::Input;

use sample::Sample;
pub(crate) use table::Claim;
pub use table::Format;

/// The maps of one input. An error is about one map, unless it is the last item.
pub(super) type Sheets<'a> = Box<dyn Iterator<Item = Result<(Format, Sheet), Error>> + 'a>;

/// What a reader may need beside its input.
pub(super) struct Context {
    pub(super) files: Arc<FileCache>,
    pub(super) path: Option<PathBuf>,
    /// The format that the user asked for.
    pub(super) format: Option<Format>,
    pub(super) max_cells: usize,
    /// The colours that the legend has rules for.
    pub(super) colours: Vec<[u8; 3]>,
    pub(super) knows: Box<dyn FnMut(Format, char) -> Known>,
    /// Whether the legend makes a thing the start.
    pub(super) is_start: Box<dyn FnMut(Format, Attributes) -> bool>,
    /// Whether an unknown character is an error.
    pub(super) is_strict: bool,
    /// Whether text is read with no guess at how it is written.
    pub(super) is_literal: bool,
    /// Whether a file that holds a part of a world stands for all of it.
    pub(super) wants_worlds: bool,
    /// Whether the maps that it links to are read too.
    pub(super) is_linked: bool,
}

/// Whether a character has a rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Known {
    Not,
    BuiltIn,
    ByLegend,
}

impl Context {
    /// Only an inventory, which is not strict, has use for it.
    fn wants_art(&self) -> bool {
        !self.is_strict
    }

    /// Where the files that the input refers to are looked for.
    fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }
}

pub(super) fn open(input: Input<'_>, mut context: Context) -> Result<Sheets<'_>, Error> {
    let mut sample = Sample::new(input)?;
    sample.name = context
        .path
        .as_deref()
        .and_then(Path::file_name)
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    sample.keeps_text = context.is_literal
        || "$.".chars().any(|it| (context.knows)(Format::Text, it) == Known::ByLegend);
    let format = match context.format {
        Some(format) => format,
        None if context
            .path
            .as_deref()
            .is_some_and(|it| rpgmaker::is_map(context.files.files(), it)) =>
        {
            Format::RpgMaker
        }
        None => {
            foreign::refuse(&mut sample, context.is_literal)?;
            recognised(&sample).ok_or_else(|| {
                Error::not_a_level(
                    "this JSON is neither a Tiled map nor an LDtk project, nor a map of RPG Maker",
                )
            })?
        }
    };
    (format.entry().read)(sample, context)
}

fn recognised(sample: &Sample<'_>) -> Option<Format> {
    Format::ALL.iter().copied().rfind(|it| (it.entry().recognises)(sample))
}

/// Whether a file that was found in a folder is a text with more than maps and their titles.
/// What cannot be read is not, so that it gets its error.
pub(super) fn is_prose(files: &dyn Files, path: &Path) -> bool {
    const DOCUMENTS: [&str; 6] =
        ["readme", "license", "licence", "copying", "changelog", "credits"];
    const START: u64 = 16 << 10;
    if !has_extension(path, &["txt", "map", "maze"]) {
        return false;
    }
    let stem = path.file_stem().unwrap_or_default();
    let has_prose = || -> Result<bool, Error> {
        let sample = Sample::new(Box::new(files.open(path)?.take(START)))?;
        let format = recognised(&sample);
        let contents = text::Contents::of(sample.into_input())?;
        Ok(match format {
            Some(Format::Text | Format::Maze) => contents.has_prose(),
            // A collection has notes and solutions among its boards.
            Some(Format::Sokoban) => contents.has_prose() && contents.maps < 2,
            _ => false,
        })
    };
    DOCUMENTS.iter().any(|name| stem.eq_ignore_ascii_case(name)) || has_prose().unwrap_or(false)
}

/// Sheets that have all been read.
fn all<'a>(format: Format, sheets: Vec<Result<Sheet, Error>>) -> Sheets<'a> {
    Box::new(sheets.into_iter().map(move |sheet| Ok((format, sheet?))))
}
