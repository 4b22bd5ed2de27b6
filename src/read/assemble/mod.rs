//! From a sheet to a level: the legend gives each thing a meaning, and the meanings are put together.

mod doors;
mod floor;
mod interpret;
mod key_links;
mod portals;
mod survey;
mod things;
mod warnings;

use std::path::PathBuf;
use std::sync::Arc;

use crate::codes::WarningCode;
use crate::grid::{Plan, Pos};
use crate::level::{Builder, Level, Start};
use crate::text::list;

use super::error::{Error, ErrorKind};
use super::formats::Format;
use super::legend::{Legend, Role};
use super::sheet::{Look, Sheet};
use super::warning::Warning;

use interpret::{Interpreter, Piece};
pub(crate) use survey::{Entry, Ruling, Survey};
use things::Assembly;

const MOST_THING_CELLS: usize = 1 << 22;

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
    /// The same warnings, with their codes and places.
    pub warning_details: Vec<Warning>,
    /// The lines on which those of the legend's own rules start that gave a thing its role.
    pub rule_lines: Vec<usize>,
}

/// Makes the levels of one input.
pub(super) struct Assembler {
    interpreter: Interpreter,
    start: Option<Start>,
    /// Whether the map before had a start, and whether it had a goal.
    ends_before: Option<(bool, bool)>,
}

impl Assembler {
    pub(super) fn new(legend: Arc<Legend>, file: Option<PathBuf>, start: Option<Start>) -> Self {
        Self { interpreter: Interpreter::new(legend, file), start, ends_before: None }
    }

    /// Says whether some rule is about a character.
    pub(super) fn alphabet(&self) -> impl FnMut(Format, char) -> bool + use<> {
        let mut interpreter = self.interpreter.clone();
        move |format, character| interpreter.knows(format, character)
    }

    pub(super) fn survey(&mut self, format: Format, mut sheet: Sheet) -> Result<Survey, Error> {
        let pieces = self.interpreter.interpret(format, &mut sheet)?;
        Ok(Survey::new(format, sheet, &pieces, &self.interpreter.legend))
    }

    pub(super) fn level(&mut self, format: Format, sheet: &mut Sheet) -> Result<Loaded, Error> {
        let pieces = self.interpreter.interpret(format, sheet)?;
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
        if format.is_editor() {
            warnings.extend(warnings::unmatched(&pieces, sheet.origin));
            warnings.extend(warnings::lost_characters(&pieces, sheet.origin));
            warnings.extend(warnings::unread(&pieces, sheet.origin, legend));
            if !legend.empty_is_wall && !pieces.iter().any(|piece| piece.role() == Some(Role::Wall))
            {
                let message = format!(
                    "no wall was recognised{}",
                    warnings.first().map(|it| format!(" ({it})")).unwrap_or_default()
                );
                return Err(Error::malformed(message).with_kind(ErrorKind::NoWalls));
            }
        }
        if format == Format::Text && sheet.name.is_none() {
            warnings.extend(warnings::cut_in_two(&mut self.ends_before, &pieces));
        }
        check_number_of_things(format, &pieces)?;
        let plan = floor::plan(format, sheet, &pieces, legend);
        let start = self.start(format, sheet, &pieces, &plan, &mut warnings)?;
        let mut level = Builder::on(plan, sheet.name.clone(), std::mem::take(&mut sheet.areas));
        level.start(start);
        legend.holding.iter().for_each(|key| _ = level.holding(key));
        Assembly {
            level: &mut level,
            pieces: &pieces,
            origin: sheet.origin,
            warnings: &mut warnings,
        }
        .add_things();

        let rules =
            pieces.iter().filter_map(|piece| legend.rules.get(piece.meaning.as_ref()?.rule));
        let mut rule_lines: Vec<usize> = rules.map(|rule| rule.line).collect();
        rule_lines.sort_unstable();
        rule_lines.dedup();
        Ok(Loaded {
            level: level.build().map_err(Error::malformed)?,
            format,
            warnings: warnings.iter().map(Warning::to_string).collect(),
            warning_details: warnings,
            rule_lines,
        })
    }

    /// The caller's, or the legend's, or the level's own.
    fn start(
        &self,
        format: Format,
        sheet: &Sheet,
        pieces: &[Piece],
        plan: &Plan,
        warnings: &mut Vec<Warning>,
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
            [] if format.is_editor() => {
                Err(Error::malformed("no start was recognised").with_kind(ErrorKind::NoStart))
            }
            [] => Ok(Start::Outside),
            [(_, only)] => Ok(Start::At(only)),
            [(_, first), ..] => {
                let others = list(starts[1..].iter().map(|&(_, at)| at), 4);
                let message = format!(
                    "there are several starts; the one at {first} is used, and not {others}"
                );
                warnings.push(Warning::new(WarningCode::SeveralStarts, first, &message));
                Ok(Start::At(first))
            }
        }
    }
}

/// In text each thing takes a byte of the input. Elsewhere a few bytes can claim a map full of them.
fn check_number_of_things(format: Format, pieces: &[Piece]) -> Result<(), Error> {
    let is_thing = |piece: &&Piece| {
        !matches!(piece.role(), None | Some(Role::Wall | Role::Floor | Role::Ignore))
    };
    let cells =
        || pieces.iter().filter(is_thing).map(|it| it.thing.footprint.cells()).sum::<usize>();
    if (format.is_editor() || format == Format::Image) && cells() > MOST_THING_CELLS {
        return Err(Error::limit(format!(
            "keys, doors and the like cover {} cells, and the limit is {MOST_THING_CELLS}",
            cells()
        )));
    }
    Ok(())
}
