//! From a path or bytes to reports.

use std::path::Path;
use std::sync::Arc;

use crate::defend::Board;
use crate::level::Start;
use crate::read::folders::searched;
use crate::read::formats::Claim;
use crate::read::formats::sample::{Opening, Sample};
use crate::read::text::decode::Input;
use crate::read::{FileKind, Listing, Reader, View};
use crate::report::origin::Origin;
use crate::report::source::{Next, once};
use crate::report::{
    CheckReport, DefendReport, Failure, Inventory, KeysReport, Reading, Reports, RoomsReport,
    Source,
};
use crate::text::list;

use super::Project;

const DIGITS: &str = "a first line of numbers is read as a contest's header; a level drawn in digits needs --from text";

impl Project {
    /// Proves that each level can be won and cannot be lost by accident, or says why not.
    pub fn check<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, CheckReport> {
        let project = self.clone();
        self.read_then(source.into(), move |reading| project.check_level(reading))
    }

    /// The first half of [`check`](Self::check), for a caller that shares the second among threads.
    pub fn read<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, Reading> {
        self.read_then(source.into(), Ok)
    }

    fn read_then<'a, R: 'a>(
        &self,
        mut source: Source<'a>,
        answer: impl Fn(Reading) -> Result<R, Failure> + 'a,
    ) -> Reports<'a, R> {
        let project = self.for_play();
        let next =
            source.open(self.files()).and_then(|input| project.levels(input, &source, answer));
        Reports::new(source, next)
    }

    /// The same for levels that are to be won. A file that holds a part of a world then stands for all of it.
    pub(super) fn for_play(&self) -> Self {
        let mut project = self.clone();
        project.reader.settings.is_for_play = true;
        project.reader.settings.wants_worlds = self.reader.settings.start.is_none();
        project
    }

    /// Reads level files, folders and Tiled's `.world` files as one game of linked maps, with every map
    /// that a link names. The legend is that of the first. Give the result to
    /// [`check_level`](Self::check_level), [`route_level`](Self::route_level) or [`keys_of`](Self::keys_of).
    ///
    /// # Errors
    /// If a map that is given cannot be read. What only a link names is a finding.
    pub fn world(&self, paths: &[impl AsRef<Path>]) -> Result<Reading, Failure> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let first = *paths.first().ok_or_else(|| Failure::new("a world needs at least one map"))?;
        let (file, is_folder) = (
            first.display().to_string(),
            matches!(self.files().locate(first), Ok((_, FileKind::Folder))),
        );
        let in_use =
            self.legend_for(Some(&if is_folder { first.join("map") } else { first.into() }))?;
        let legend = self.overridden(&in_use.legend)?;
        let reader = self.reader.clone().legend(legend.clone());
        let loaded = crate::read::world::read(&paths, reader.settings, reader.max_cells)
            .map_err(|it| Failure::from(it).about(&file))?;
        in_use.note(&loaded.usage);
        Ok(Reading {
            origin: Origin::new(file.into(), 0),
            loaded,
            legend,
            path: Some(first.into()),
        })
    }

    /// What can be collected on a level that has been read. Unless it is [complete](Reading::complete), a
    /// player with no start comes from outside.
    pub fn keys_of(&self, reading: Reading) -> KeysReport {
        KeysReport::of_level(reading)
    }

    /// The rooms of a level that has been read.
    pub fn rooms_of(&self, reading: Reading) -> RoomsReport {
        RoomsReport::of_level(reading, self.threads)
    }

    /// What can be collected on each level, or in each case of a contest's input.
    pub fn keys<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, KeysReport> {
        let contest = |input| -> Next<'a, _> {
            let mut cases = self.reader.keys(input);
            Box::new(move |origin: Origin| {
                let map = cases.next()?;
                let label = (cases.total() > Some(1)).then(|| format!("case {}", origin.index + 1));
                let report = |map| KeysReport::of_contest(Origin { label, ..origin }, map);
                Some(map.map(report).map_err(Failure::from))
            })
        };
        self.contest_or_levels(source.into(), contest, |input, source| {
            self.levels(input, source, |reading| Ok(KeysReport::of_level(reading)))
        })
    }

    /// The rooms of each level, or of a contest's castle.
    pub fn rooms<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, RoomsReport> {
        let (reader, threads) = (self.reader.clone(), self.threads);
        let contest = |input| {
            once(move |origin| {
                let map = reader.rooms(input)?.with_threads(threads);
                Ok(RoomsReport::of_contest(origin, map, reader.dialect))
            })
        };
        // Rooms do not depend on the start or the view, so a level need not have them.
        let project = Self { jump: None, ..self.clone().view(View::Top) };
        let project = project.start(self.reader.settings.start.unwrap_or(Start::Outside));
        self.contest_or_levels(source.into(), contest, |input, source| {
            project
                .levels(input, source, move |reading| Ok(RoomsReport::of_level(reading, threads)))
        })
    }

    /// Where archers kill the most on a contest's board, or what they kill from the `columns` given.
    ///
    /// # Errors
    /// If the board cannot be read, or the columns are not a placement on it.
    pub fn defend<'a>(
        &self,
        source: impl Into<Source<'a>>,
        columns: Option<&[usize]>,
    ) -> Result<DefendReport, Failure> {
        let mut source = source.into();
        let file = source.name();
        let mut report = || {
            let mut reader = self.reader.clone();
            if let Some(columns) = columns {
                reader = reader.archers(columns.len());
            }
            self.defend_in(file.clone(), reader.defend(source.open(self.files())?)?, columns)
        };
        report().map_err(|failure: Failure| failure.about(&file))
    }

    /// The same for a board in memory.
    ///
    /// # Errors
    /// If the columns are not a placement on it.
    pub fn defend_board(
        &self,
        board: Board,
        columns: Option<&[usize]>,
    ) -> Result<DefendReport, Failure> {
        self.defend_in("<input>".into(), board, columns)
    }

    fn defend_in(
        &self,
        file: Arc<str>,
        board: Board,
        columns: Option<&[usize]>,
    ) -> Result<DefendReport, Failure> {
        let answer = match columns {
            Some(columns) => {
                board.play(columns).map_err(|it| Failure::new(format!("--at: {it}")))?
            }
            None => board.solve(self.budget(&file, self.time_limit)),
        };
        Ok(DefendReport::new(Origin::new(file, 0), board, answer, columns.is_some()))
    }

    /// What is in each map, and what the legend makes of it. A map need not make a level for this.
    pub fn inventory<'a>(&self, source: impl Into<Source<'a>>) -> Reports<'a, Inventory> {
        let mut source = source.into();
        let next = source.open(self.files()).and_then(|input| -> Result<Next<'a, _>, _> {
            let in_use = self.legend_for(source.path.as_deref())?;
            let mut reader = self.reader_for(&source).legend(self.overridden(&in_use.legend)?);
            reader.settings.is_for_play = true;
            let mut surveys = reader.surveys(input);
            Ok(Box::new(move |origin| {
                Some(surveys.next()?.map_err(Failure::from).map(|survey| {
                    in_use.note(&survey.usage);
                    Inventory { origin, survey, legend: in_use.path.clone() }
                }))
            }))
        });
        Reports::new(source, next)
    }

    /// The files below `folder` that may be levels, by their extensions.
    ///
    /// # Errors
    /// If there are none.
    pub fn find_levels(&self, folder: impl AsRef<Path>) -> Result<Listing, Failure> {
        let (folder, format) = (folder.as_ref(), self.reader.settings.format);
        let listing = Listing::of(self.files(), folder, format);
        if !listing.files.is_empty() {
            return Ok(listing);
        }
        let named = |is_art: bool| {
            let mut all: Vec<_> =
                searched(format).filter(|&(_, claim)| (claim == Claim::Art) == is_art).collect();
            all.sort_unstable();
            all.dedup();
            list(all.iter().map(|(extension, _)| format!(".{extension}")), usize::MAX)
        };
        let art = Some(named(true)).filter(|art| !art.is_empty());
        let art = art.map(|art| format!(", and with --from image for {art}")).unwrap_or_default();
        Err(Failure::new(format!("{}: this folder has no level files", folder.display()))
            .with_help(format!("a folder is searched for {}{art}", named(false))))
    }

    fn reader_for(&self, source: &Source<'_>) -> Reader {
        match &source.path {
            Some(path) => self.reader.clone().path(path),
            None => self.reader.clone(),
        }
    }

    pub(super) fn levels<'a, R>(
        &self,
        input: Input<'a>,
        source: &Source<'_>,
        answer: impl Fn(Reading) -> Result<R, Failure> + 'a,
    ) -> Result<Next<'a, R>, Failure> {
        let (in_use, path) = (self.legend_for(source.path.as_deref())?, source.path.clone());
        let legend = self.overridden(&in_use.legend)?;
        let mut levels = self.reader_for(source).legend(legend.clone()).levels(input);
        Ok(Box::new(move |origin| {
            Some(levels.next()?.map_err(Failure::from).and_then(|loaded| {
                in_use.note(&loaded.usage);
                answer(Reading { origin, loaded, legend: legend.clone(), path: path.clone() })
            }))
        }))
    }

    fn contest_or_levels<'a, R: 'a>(
        &self,
        mut source: Source<'a>,
        contest: impl FnOnce(Input<'a>) -> Next<'a, R>,
        levels: impl FnOnce(Input<'a>, &Source<'a>) -> Result<Next<'a, R>, Failure>,
    ) -> Reports<'a, R> {
        let mut is_contest = false;
        let next = source.open(self.files()).and_then(|input| {
            let (opening, input) = self.opening(input)?;
            is_contest = opening != Opening::Other;
            if !is_contest {
                return levels(input, &source);
            } else if self.reader.settings.start.is_some() {
                let failure = Failure::new("--start is for levels, and this is a contest's input");
                return Err(failure.with_help(DIGITS));
            }
            let may_be_level = opening == Opening::Digits || self.legend.is_some();
            let advised = move |it: Failure| if may_be_level { it.with_help(DIGITS) } else { it };
            let mut next = contest(input);
            Ok(Box::new(move |origin| Some(next(origin)?.map_err(advised))))
        });
        let mut reports = Reports::new(source, next);
        reports.is_contest = is_contest;
        reports
    }

    fn opening<'a>(&self, input: Input<'a>) -> Result<(Opening, Input<'a>), Failure> {
        Ok(match self.reader.settings.format {
            _ if self.is_contest => (Opening::Header, input),
            Some(_) => (Opening::Other, input),
            None if self.reader.settings.is_literal || self.stated().view == Some(View::Side) => {
                (Opening::Other, input)
            }
            None => Sample::new(input).map(|sample| (sample.opening(), sample.into_input()))?,
        })
    }
}
