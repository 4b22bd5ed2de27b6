//! The levels of one input, each read when it is asked for.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::level::Start;

use super::assemble::{Assembler, Loaded, Survey};
use super::error::Error;
use super::files::FileCache;
use super::formats::{self, Context, Format, Sheets};
use super::legend::Legend;
use super::sheet::Sheet;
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
    sheets: Sheets<'a>,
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
        let colours = legend.colours();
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
            is_strict,
            is_literal,
            wants_worlds,
            is_linked,
        };
        Self {
            unopened: Some((input, context, cutter)),
            sheets: Box::new(std::iter::empty()),
            assembler,
        }
    }

    pub(super) fn next_sheet(&mut self) -> Option<Result<(Format, Sheet), Error>> {
        match self
            .unopened
            .take()
            .map(|(input, context, cutter)| Ok(cut(formats::open(input, context)?, cutter)))
        {
            Some(Ok(sheets)) => self.sheets = sheets,
            Some(Err(error)) => return Some(Err(error)),
            None => {}
        }
        self.sheets.next()
    }

    pub(super) fn next_survey(&mut self) -> Option<Result<Survey, Error>> {
        Some(self.next_sheet()?.and_then(|(format, sheet)| self.assembler.survey(format, sheet)))
    }
}

/// The legend that may cut maps into screens, and their file.
type Cutter = (Arc<Legend>, Option<PathBuf>);

fn cut(sheets: Sheets<'_>, (legend, file): Cutter) -> Sheets<'_> {
    if legend.screens.is_empty() {
        return sheets;
    }
    Box::new(sheets.flat_map(move |sheet| -> Sheets<'static> {
        let screens = sheet.and_then(|(format, sheet)| -> Result<Sheets<'static>, _> {
            Ok(match legend.screens_of(file.as_deref(), sheet.name.as_deref()) {
                screens if screens.is_empty() => Box::new(std::iter::once(Ok((format, sheet)))),
                screens => Box::new(sheet.cut(screens)?.map(move |it| Ok((format, it?)))),
            })
        });
        screens.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
    }))
}

impl Iterator for Levels<'_> {
    type Item = Result<Loaded, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_sheet()?.and_then(|(format, sheet)| self.assembler.level(format, sheet)))
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").finish_non_exhaustive()
    }
}
