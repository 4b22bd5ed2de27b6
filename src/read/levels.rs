//! The levels of one input, each read when it is asked for.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::level::Start;

use super::assemble::{Assembler, Loaded, Survey};
use super::error::Error;
use super::files::FileCache;
use super::formats::{self, Context, Format, RawMaps};
use super::legend::Legend;
use super::raw_map::RawMap;
use super::text::decode::Input;

/// What a [`Reader`](super::Reader) knows about level files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) legend: Option<Arc<Legend>>,
    pub(crate) format: Option<Format>,
    pub(crate) start: Option<Start>,
    pub(crate) path: Option<PathBuf>,
    pub(crate) files: Arc<FileCache>,
    /// Whether what was parsed for one input serves the next, though the files may have changed.
    pub(crate) keeps_files: bool,
    pub(crate) is_literal: bool,
    /// Whether a file that holds a part of a world stands for all of it.
    pub(crate) wants_worlds: bool,
    /// Whether the maps that it links to are read too.
    pub(crate) is_linked: bool,
    /// Whether the levels are to be won. One that lacks a start or a wall is then read all the same.
    pub(crate) is_for_play: bool,
}

/// The levels of one input, from [`Reader::levels`](super::Reader::levels).
///
/// An error about one map does not end it: the maps after that one still follow. But in a text,
/// none follows a map that is past a limit.
pub struct Levels<'a> {
    unopened: Option<(Input<'a>, Context, Cutter)>,
    raw_maps: RawMaps<'a>,
    assembler: Assembler,
}

impl<'a> Levels<'a> {
    /// Unless `is_strict`, a character that the legend lacks is no error.
    pub(super) fn new(
        input: Input<'a>,
        settings: Settings,
        max_cells: usize,
        is_strict: bool,
    ) -> Self {
        let Settings {
            legend,
            format,
            start,
            path,
            files,
            keeps_files,
            is_literal,
            wants_worlds,
            is_linked,
            is_for_play,
        } = settings;
        let legend = legend.unwrap_or_default();
        let (colours, is_from_side) = (legend.colours(), legend.is_from_side());
        let cutter = (legend.clone(), path.clone());
        let mut assembler = Assembler::new(legend, path.clone(), start);
        assembler.is_for_play = is_for_play;
        let files = if keeps_files { files } else { Arc::new(files.fresh()) };
        let knows = Box::new(assembler.alphabet());
        let context = Context {
            files,
            path,
            format,
            max_cells,
            colours,
            knows,
            is_start: Box::new(assembler.start_finder()),
            is_from_side,
            is_strict,
            is_literal,
            wants_worlds,
            is_linked,
        };
        Self {
            unopened: Some((input, context, cutter)),
            raw_maps: Box::new(std::iter::empty()),
            assembler,
        }
    }

    pub(super) fn next_raw_map(&mut self) -> Option<Result<(Format, RawMap), Error>> {
        match self
            .unopened
            .take()
            .map(|(input, context, cutter)| Ok(cut(formats::open(input, context)?, cutter)))
        {
            Some(Ok(raw_maps)) => self.raw_maps = raw_maps,
            Some(Err(error)) => return Some(Err(error)),
            None => {}
        }
        self.raw_maps.next()
    }

    pub(super) fn next_survey(&mut self) -> Option<Result<Survey, Error>> {
        Some(self.next_raw_map()?.and_then(|(format, raw)| self.assembler.survey(format, raw)))
    }
}

/// The legend that may cut maps into screens, and their file.
type Cutter = (Arc<Legend>, Option<PathBuf>);

fn cut(raw_maps: RawMaps<'_>, (legend, file): Cutter) -> RawMaps<'_> {
    if legend.screens.is_empty() {
        return raw_maps;
    }
    Box::new(raw_maps.flat_map(move |raw| -> RawMaps<'static> {
        let screens = raw.and_then(|(format, raw)| -> Result<RawMaps<'static>, _> {
            Ok(match legend.screens_of(file.as_deref(), raw.name.as_deref()) {
                screens if screens.is_empty() => Box::new(std::iter::once(Ok((format, raw)))),
                screens => Box::new(raw.cut(screens)?.map(move |it| Ok((format, it?)))),
            })
        });
        screens.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
    }))
}

impl Iterator for Levels<'_> {
    type Item = Result<Loaded, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_raw_map()?.and_then(|(format, raw)| self.assembler.level(format, raw)))
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").finish_non_exhaustive()
    }
}
