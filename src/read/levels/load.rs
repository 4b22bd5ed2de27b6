//! Takes each sheet of an input through the legend to a level.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::grid::{Plan, Pos};
use crate::level::{Builder, Level, Start};
use crate::text::{list, printable};

use crate::read::decode::Input;
use crate::read::error::{Error, ErrorKind};
use crate::read::legend::{Legend, Role};

use super::interpret::{Interpreter, Piece};
use super::sheet::{Look, Sheet};
use super::sheets::Sheets;
use super::site::Site;

use super::format::Format;
use super::survey::Survey;
use super::{assemble, doubts};

const MOST_FURNISHED_CELLS: usize = 1 << 22;

/// A level, and what there is to say about reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// The format that it was in.
    pub format: Format,
    /// What was not understood, or had to be guessed. They are safe to print on a terminal.
    pub warnings: Vec<String>,
    /// The lines on which those of the legend's own rules start that gave a thing its role.
    pub rule_lines: Vec<usize>,
}

/// What a [`Reader`](crate::read::Reader) knows about level files.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Settings {
    pub(in crate::read) legend: Option<Arc<Legend>>,
    pub(in crate::read) format: Option<Format>,
    pub(in crate::read) start: Option<Start>,
    pub(in crate::read) path: Option<PathBuf>,
}

/// The levels of one input, from [`Reader::levels`](crate::read::Reader::levels).
///
/// An error about one map does not end it: the maps after that one still follow. But in a text,
/// none follows a map that is past a limit.
pub struct Levels<'a> {
    sheets: Sheets<'a>,
    interpreter: Interpreter,
    start: Option<Start>,
    /// Whether the map before had a start, and whether it had a goal.
    ends_before: Option<(bool, bool)>,
}

impl<'a> Levels<'a> {
    pub(in crate::read) fn new(
        input: Input<'a>,
        settings: Settings,
        max_cells: usize,
        is_strict: bool,
    ) -> Self {
        let interpreter = Interpreter::new(settings.legend.unwrap_or_default(), settings.path);
        Self {
            sheets: Sheets::new(input, settings.format, max_cells, is_strict),
            interpreter,
            start: settings.start,
            ends_before: None,
        }
    }

    pub(in crate::read) fn next_survey(&mut self) -> Option<Result<Survey, Error>> {
        Some(self.sheets.next(&mut self.interpreter)?.and_then(|mut sheet| {
            let pieces = self.interpreter.interpret(&mut sheet)?;
            Ok(Survey::new(sheet, &pieces, &self.interpreter.legend))
        }))
    }

    fn load(&mut self, sheet: &mut Sheet) -> Result<Loaded, Error> {
        let pieces = self.interpreter.interpret(sheet)?;
        let legend = &*self.interpreter.legend;
        if let Some(piece) = pieces.iter().find(|piece| piece.meaning.is_none())
            && let (Look::Character { character, .. }, Some(at)) =
                (&piece.thing.look, piece.thing.footprint.first(sheet.origin))
        {
            return Err(Error::malformed(format!(
                "no rule of the legend holds for the `{character}` at {at}"
            )));
        }
        let mut warnings = std::mem::take(&mut sheet.warnings);
        if sheet.format.is_editor() {
            warnings.extend(doubts::unmatched(&pieces, sheet.origin));
            warnings.extend(doubts::unread(&pieces, sheet.origin, legend));
            if !legend.empty_is_wall && !pieces.iter().any(|piece| piece.role() == Some(Role::Wall))
            {
                let message = format!(
                    "no wall was recognised{}",
                    warnings.first().map(|it| format!(" ({it})")).unwrap_or_default()
                );
                return Err(Error::malformed(message).with_kind(ErrorKind::NoWalls));
            }
        }
        if sheet.format == Format::Text && sheet.name.is_none() {
            warnings.extend(doubts::cut_in_two(&mut self.ends_before, &pieces));
        }
        check_furniture(sheet.format, &pieces)?;
        let plan = assemble::plan(sheet, &pieces, legend);
        let start = self.start(sheet, &pieces, &plan, &mut warnings)?;
        let mut level = Builder::on(plan, sheet.name.clone(), std::mem::take(&mut sheet.areas));
        level.start(start);
        legend.holding.iter().for_each(|key| _ = level.holding(key));
        Site { level: &mut level, pieces: &pieces, origin: sheet.origin, warnings: &mut warnings }
            .furnish();

        let rules =
            pieces.iter().filter_map(|piece| legend.rules.get(piece.meaning.as_ref()?.rule));
        let mut rule_lines: Vec<usize> = rules.map(|rule| rule.line).collect();
        rule_lines.sort_unstable();
        rule_lines.dedup();
        let warnings = warnings.iter().map(|warning| printable(warning)).collect();
        Ok(Loaded {
            level: level.build().map_err(Error::malformed)?,
            format: sheet.format,
            warnings,
            rule_lines,
        })
    }

    /// The caller's, or the legend's, or the level's own.
    fn start(
        &self,
        sheet: &Sheet,
        pieces: &[Piece],
        plan: &Plan,
        warnings: &mut Vec<String>,
    ) -> Result<Start, Error> {
        let (legend, file) = (&self.interpreter.legend, self.interpreter.file.as_deref());
        let in_area = || {
            sheet.areas.iter().find_map(|area| {
                match legend.start(file, Some(&area.name), true)? {
                    Start::At(at) => Some(Start::At(Pos::new(
                        area.origin.x.saturating_add(at.x),
                        area.origin.y.saturating_add(at.y),
                    ))),
                    outside => Some(outside),
                }
            })
        };
        if let Some(start) =
            self.start.or_else(in_area).or_else(|| legend.start(file, sheet.name.as_deref(), false))
        {
            return Ok(start);
        }
        let mut starts = Vec::new();
        for (piece, meaning) in pieces
            .iter()
            .filter_map(|it| Some((it, it.meaning.as_ref().filter(|it| it.role == Role::Start)?)))
        {
            piece.thing.footprint.for_each(sheet.origin, |cells| {
                // A tall figure stands on its last cell.
                starts.push((
                    meaning.rule,
                    cells.iter().copied().rfind(|&at| plan.is_floor(at)).unwrap_or(cells[0]),
                ));
            });
        }
        starts.sort_unstable_by_key(|&(rule, at)| (rule, at.y, at.x));
        match starts[..] {
            [] if sheet.format.is_editor() => {
                Err(Error::malformed("no start was recognised").with_kind(ErrorKind::NoStart))
            }
            [] => Ok(Start::Outside),
            [(_, only)] => Ok(Start::At(only)),
            [(_, first), ..] => {
                let others = list(starts[1..].iter().map(|&(_, at)| at), 4);
                warnings.push(format!(
                    "there are several starts; the one at {first} is used, and not {others}"
                ));
                Ok(Start::At(first))
            }
        }
    }
}

/// In text each thing takes a byte of the input. Elsewhere a few bytes can claim a map full of them.
fn check_furniture(format: Format, pieces: &[Piece]) -> Result<(), Error> {
    let is_furniture = |piece: &&Piece| {
        !matches!(piece.role(), None | Some(Role::Wall | Role::Floor | Role::Ignore))
    };
    let cells =
        || pieces.iter().filter(is_furniture).map(|it| it.thing.footprint.cells()).sum::<usize>();
    if (format.is_editor() || format == Format::Image) && cells() > MOST_FURNISHED_CELLS {
        return Err(Error::limit(format!(
            "keys, doors and the like cover {} cells, and the limit is {MOST_FURNISHED_CELLS}",
            cells()
        )));
    }
    Ok(())
}

impl Iterator for Levels<'_> {
    type Item = Result<Loaded, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let sheet = self.sheets.next(&mut self.interpreter)?;
        Some(sheet.and_then(|mut sheet| {
            self.load(&mut sheet).map_err(|error| error.about(sheet.name.as_deref()))
        }))
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").finish_non_exhaustive()
    }
}
