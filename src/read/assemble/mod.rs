//! From a sheet to a level: the legend gives each thing a meaning, and the meanings are put together.

mod build;
mod interpret;
mod kinds;
mod piece;
mod recipe;
mod survey;
mod tiles;
mod unstated;
mod warnings;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::grid::Pos;
use crate::level::{Level, Start};

use super::error::{Error, ErrorKind};
use super::formats::{Format, Known};
use super::legend::{Legend, Role, Usage};
use super::sheet::Sheet;
use super::sheet::attributes::Attributes;
use super::warning::Warning;

use interpret::Interpreter;
pub(crate) use kinds::{Kind, kinds};
use piece::Piece;
pub(crate) use recipe::{Opposite, Recipe};
pub(crate) use survey::{Entry, Ruling, Survey};
pub(crate) use tiles::TileReader;
pub(crate) use unstated::{Unfollowed, Unstated};
pub(super) use world::Member;

const MOST_THING_CELLS: usize = 1 << 22;

/// A level, and what there is to say about reading it.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// The format that it was in.
    pub format: Format,
    /// What was not understood, or had to be guessed.
    pub warnings: Vec<Warning>,
    pub(crate) usage: Usage,
    /// Only where something may be guessed at.
    pub(crate) recipe: Option<Arc<Recipe>>,
    pub(crate) unstated: Unstated,
    /// In a world, the file of each area.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) is_contest: bool,
}

impl Loaded {
    pub(crate) fn of_contest(level: Level) -> Self {
        Self {
            level,
            format: Format::Text,
            warnings: Vec::new(),
            usage: Usage::default(),
            recipe: None,
            unstated: Unstated { has_marks: true, ..Unstated::default() },
            files: Vec::new(),
            is_contest: true,
        }
    }

    /// The lines on which those of the legend's own rules start that gave a thing its role.
    pub fn rule_lines(&self) -> Vec<usize> {
        self.usage.rules.iter().copied().collect()
    }

    /// Only a question about play can be asked of a level that lacks a start or a wall.
    pub(crate) fn expect_complete(&self) -> Result<(), Error> {
        let Some((kind, message)) = &self.unstated.refusal else { return Ok(()) };
        Err(Error::malformed(message).with_kind(*kind).about(self.level.name()))
    }
}

/// Makes the levels of one input.
pub(super) struct Assembler {
    interpreter: Interpreter,
    start: Option<Start>,
    /// Whether the levels are to be won, so that their goals matter.
    pub(super) is_for_play: bool,
    /// Whether the map before had a start, and whether it had a goal.
    ends_before: Option<(bool, bool)>,
}

impl Assembler {
    pub(super) fn new(legend: Arc<Legend>, file: Option<PathBuf>, start: Option<Start>) -> Self {
        let interpreter = Interpreter::new(legend, file);
        Self { interpreter, start, is_for_play: false, ends_before: None }
    }

    pub(super) fn alphabet(&self) -> impl FnMut(Format, char) -> Known + use<> {
        let mut interpreter = self.interpreter.clone();
        move |format, character| interpreter.knows(format, character)
    }

    pub(super) fn start_finder(&self) -> impl FnMut(Format, Attributes) -> bool + use<> {
        let mut interpreter = self.interpreter.clone();
        move |format, thing| interpreter.role_alone(format, thing) == Some(Role::Start)
    }

    pub(super) fn survey(&mut self, format: Format, sheet: Sheet) -> Result<Survey, Error> {
        let (recipe, _) = self.recipe(format, sheet)?;
        Ok(Survey::new(&recipe, self.usage(&recipe)))
    }

    pub(super) fn level(&mut self, format: Format, sheet: Sheet) -> Result<Loaded, Error> {
        let name = sheet.name.clone();
        let loaded = self.recipe(format, sheet).and_then(|(mut recipe, start_line)| {
            if format == Format::Text && name.is_none() {
                let warning = warnings::cut_in_two(&mut self.ends_before, &recipe.pieces());
                recipe.sheet.warnings.extend(warning);
            }
            self.load(recipe, start_line)
        });
        let loaded = loaded.map_err(|error| error.about(name.as_deref()))?;
        if !self.is_for_play {
            loaded.expect_complete()?;
        }
        Ok(loaded)
    }

    /// Also gives the line of the `[[start]]` entry that applies.
    fn recipe(
        &mut self,
        format: Format,
        mut sheet: Sheet,
    ) -> Result<(Recipe, Option<usize>), Error> {
        let things = self.interpreter.interpret(format, &mut sheet)?;
        let (legend, file) = (&self.interpreter.legend, self.interpreter.file.as_deref());
        let in_area = sheet.areas.iter().find_map(|area| {
            let moved = |at: Pos| {
                Pos::new(area.origin.x.saturating_add(at.x), area.origin.y.saturating_add(at.y))
            };
            legend.start(file, Some(&area.name), true).map(|(line, start)| match start {
                Start::At(at) => (line, Start::At(moved(at))),
                outside => (line, outside),
            })
        });
        let (line, start) =
            in_area.or_else(|| legend.start(file, sheet.name.as_deref(), false)).unzip();
        let name = sheet.name.clone();
        let mut recipe = Recipe::new(format, sheet, things, legend.clone(), self.start.or(start));
        let parts =
            [file.and_then(Path::file_name), file.and_then(Path::file_stem)].map(|it| it?.to_str());
        recipe.keep_links_within(
            &parts.into_iter().chain([name.as_deref()]).flatten().collect::<Vec<_>>(),
        );
        if self.is_for_play {
            recipe.leave_by_a_lone_door();
        }
        Ok((recipe, line))
    }

    fn usage(&self, recipe: &Recipe) -> Usage {
        let (legend, mut usage) = (&recipe.legend, Usage::default());
        let rules = recipe
            .things
            .iter()
            .filter_map(|(_, meaning)| legend.rules.get(meaning.as_ref()?.rule));
        usage.rules.extend(rules.map(|rule| rule.line));
        legend.note_attributes(
            &mut usage,
            recipe.things.iter().filter_map(|(thing, _)| thing.look.attributes()),
        );
        usage
    }

    fn load(&self, mut recipe: Recipe, start_line: Option<usize>) -> Result<Loaded, Error> {
        let (format, origin) = (recipe.format, recipe.sheet.origin);
        let mut warnings = std::mem::take(&mut recipe.sheet.warnings);
        let pieces = recipe.pieces();
        check_characters(&pieces, origin)?;
        check_number_of_things(format, &pieces)?;
        let mut unstated = Unstated::of(&recipe, &pieces);
        if let Some((_, message)) = &unstated.refusal
            && recipe.sheet.is_part.as_ref().is_some_and(|is_part| is_part())
        {
            return Err(Error::malformed(message).with_kind(ErrorKind::Auxiliary));
        }
        if unstated.lacks_start {
            recipe.start = Some(Start::Outside);
        }
        let level = recipe.level(&mut warnings)?;
        unstated.may_spend = recipe.doors_that_may_spend().next().is_some();
        if format.is_editor() {
            let pieces = recipe.pieces();
            let of_doors = std::mem::replace(
                &mut warnings,
                warnings::unmatched(&pieces, origin, &level.plan.floor),
            );
            warnings.extend(warnings::unread_locks(&pieces, origin, &recipe.doors));
            warnings.extend(warnings::absent_properties(&pieces, &recipe.legend));
            warnings
                .extend(warnings::lost_characters(&pieces, origin)?.into_iter().chain(of_doors));
        }
        let mut usage = self.usage(&recipe);
        recipe.legend.note_level(&mut usage, &level, self.interpreter.file.as_deref(), start_line);
        Ok(Loaded {
            level,
            format,
            warnings,
            usage,
            recipe: (format.is_editor() || unstated.may_spend).then(|| Arc::new(recipe)),
            unstated,
            files: Vec::new(),
            is_contest: false,
        })
    }
}

fn check_characters(pieces: &[Piece<'_>], origin: (i32, i32)) -> Result<(), Error> {
    for Piece { thing, .. } in pieces.iter().filter(|piece| piece.meaning.is_none()) {
        if let (Some(character), Some(at)) = (thing.look.character(), thing.footprint.first(origin))
        {
            let message = format!("no rule of the legend holds for the `{character}` at {at}");
            return Err(Error::malformed(message));
        }
    }
    Ok(())
}

/// In text each thing takes a byte of the input. Elsewhere a few bytes can claim a map full of them.
fn check_number_of_things(format: Format, pieces: &[Piece<'_>]) -> Result<(), Error> {
    let is_thing = |piece: &&Piece<'_>| {
        !matches!(piece.role(), None | Some(Role::Wall | Role::Hazard | Role::Floor | Role::Ignore))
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
