//! Tells the format of an input, and hands it to that format's reader.

use std::io::Read;
use std::path::Path;

use crate::read::error::Error;
use crate::read::files::{Files, has_extension};
use crate::read::text::decode::Input;

use super::context::{Context, Known, RawMaps};
use super::format::Format;
use super::sample::Sample;
use super::{csv, foreign, godot, image, ldtk, movingai, pico8, rpgmaker, sokoban, text, tiled};

type Recognises = fn(&Sample<'_>) -> bool;
type Reads = for<'a> fn(Sample<'a>, Context) -> Result<RawMaps<'a>, Error>;

fn reader(format: Format) -> (Recognises, Reads) {
    match format {
        Format::Text => (text::recognises, text::read),
        Format::Maze => (text::recognises_maze, text::read),
        Format::Tiled => (tiled::recognises, tiled::read),
        Format::Ldtk => (ldtk::recognises, ldtk::read),
        Format::MovingAi => (movingai::recognises, movingai::read),
        Format::Image => (image::recognises, image::read),
        Format::Sokoban => (sokoban::recognises, sokoban::read),
        Format::Godot => (godot::recognises, godot::read),
        Format::RpgMaker => (rpgmaker::recognises, rpgmaker::read),
        Format::Pico8 => (pico8::recognises, pico8::read),
        Format::Csv => (csv::recognises, csv::read),
    }
}

/// Whether a search of folders leaves this file or folder to another file.
pub(in crate::read) fn is_spoken_for(files: &dyn Files, path: &Path) -> bool {
    ldtk::is_spoken_for(files, path)
        || image::is_spoken_for(files, path)
        || godot::is_spoken_for(files, path)
        || rpgmaker::is_spoken_for(files, path)
        || csv::is_other_table(files, path)
}

pub(in crate::read) fn open(input: Input<'_>, mut context: Context) -> Result<RawMaps<'_>, Error> {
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
            foreign::refuse(&mut sample)?;
            let format = recognised(&sample);
            if !context.is_literal && matches!(format, Some(Format::Text | Format::Maze)) {
                foreign::refuse_look_alikes(&sample)?;
            }
            format.ok_or_else(|| {
                Error::not_a_level(
                    "this JSON is neither a Tiled map nor an LDtk project, nor a map of RPG Maker",
                )
            })?
        }
    };
    let (_, read) = reader(format);
    read(sample, context)
}

fn recognised(sample: &Sample<'_>) -> Option<Format> {
    Format::ALL.iter().copied().rfind(|&format| {
        let (recognises, _) = reader(format);
        recognises(sample)
    })
}

/// Whether a file that was found in a folder is a text with more than maps and their titles.
/// What cannot be read is not, so that it gets its error.
pub(in crate::read) fn is_prose(files: &dyn Files, path: &Path) -> bool {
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
