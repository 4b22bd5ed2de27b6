//! From a raw map to a level: the legend gives each thing a behaviour, and the behaviours are put together.

mod build;
mod game_object;
mod interpret;
mod kinds;
mod spec;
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
use super::raw_map::RawMap;
use super::raw_map::attributes::Attributes;
use super::warning::Warning;

use game_object::GameObject;
use interpret::Interpreter;
pub(crate) use kinds::{Kind, kinds};
pub(crate) use spec::{LevelSpec, Opposite};
pub(crate) use survey::{Entry, Ruling, Survey};
pub(crate) use tiles::TileReader;
pub(crate) use unstated::{GUESSED_SIZE, Unfollowed, Unstated};
pub(super) use world::Member;

const MOST_THING_CELLS: usize = 1 << 22;
const MOST_CORNERS: u64 = 1 << 23;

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
    pub(crate) spec: Option<Arc<LevelSpec>>,
    pub(crate) unstated: Unstated,
    /// In a world, the file of each area.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) is_contest: bool,
    /// Whether it is one of a scenario, which is answered as briefly as a contest.
    pub(crate) is_query: bool,
}

impl Loaded {
    pub(crate) fn of_contest(level: Level) -> Self {
        Self {
            level,
            format: Format::Text,
            warnings: Vec::new(),
            usage: Usage::default(),
            spec: None,
            unstated: Unstated { has_marks: true, ..Unstated::default() },
            files: Vec::new(),
            is_contest: true,
            is_query: false,
        }
    }

    /// The lines on which those of the legend's own rules start that gave a thing its role.
    pub fn rule_lines(&self) -> Vec<usize> {
        self.usage.rules.iter().copied().collect()
    }

    /// Only a draft of the legend can do without it.
    pub(crate) fn expect_jump(&self) -> Result<(), Error> {
        if self.unstated.lacks_jump {
            return Err(Error::malformed(
                "the game is seen from the side, but has no jump; give one in cells with --jump HEIGHT,DISTANCE, \
                 or in the legend's [player] as `jump = { height = 3, distance = 5 }`",
            ));
        }
        Ok(())
    }

    /// Only a question about play can be asked of a level that lacks a start or a wall.
    pub(crate) fn expect_complete(&self) -> Result<(), Error> {
        self.expect_jump()?;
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

    pub(super) fn survey(&mut self, format: Format, raw: RawMap) -> Result<Survey, Error> {
        let (spec, _) = self.spec(format, raw)?;
        Ok(Survey::new(&spec, self.usage(&spec)))
    }

    pub(super) fn level(&mut self, format: Format, raw: RawMap) -> Result<Loaded, Error> {
        let name = raw.name.clone();
        let loaded = self.spec(format, raw).and_then(|(mut spec, start_line)| {
            if format == Format::Text && name.is_none() {
                let warning = warnings::cut_in_two(&mut self.ends_before, &spec.objects());
                spec.raw.warnings.extend(warning);
            }
            self.load(spec, start_line)
        });
        let loaded = loaded.map_err(|error| error.about(name.as_deref()))?;
        if !self.is_for_play {
            loaded.expect_complete()?;
        }
        Ok(loaded)
    }

    /// Also gives the line of the `[[start]]` entry that applies.
    fn spec(
        &mut self,
        format: Format,
        mut raw: RawMap,
    ) -> Result<(LevelSpec, Option<usize>), Error> {
        let things = self.interpreter.interpret(format, &mut raw)?;
        let (legend, file) = (&self.interpreter.legend, self.interpreter.file.as_deref());
        let in_area = raw.areas.iter().find_map(|area| {
            let moved = |at: Pos| {
                Pos::new(area.origin.x.saturating_add(at.x), area.origin.y.saturating_add(at.y))
            };
            legend.start(file, Some(&area.name), true).map(|(line, start)| match start {
                Start::At(at) => (line, Start::At(moved(at))),
                outside => (line, outside),
            })
        });
        let (line, start) =
            in_area.or_else(|| legend.start(file, raw.name.as_deref(), false)).unzip();
        let name = raw.name.clone();
        let mut spec = LevelSpec::new(format, raw, things, legend.clone(), self.start.or(start));
        let parts =
            [file.and_then(Path::file_name), file.and_then(Path::file_stem)].map(|it| it?.to_str());
        spec.keep_links_within(
            &parts.into_iter().chain([name.as_deref()]).flatten().collect::<Vec<_>>(),
        );
        if self.is_for_play {
            spec.leave_by_a_lone_door();
        }
        Ok((spec, line))
    }

    fn usage(&self, spec: &LevelSpec) -> Usage {
        let (legend, mut usage) = (&spec.legend, Usage::default());
        let rules = spec
            .things
            .iter()
            .filter_map(|(_, behaviour)| legend.rules.get(behaviour.as_ref()?.rule));
        usage.rules.extend(rules.map(|rule| rule.line));
        legend.note_attributes(
            &mut usage,
            spec.things.iter().filter_map(|(thing, _)| thing.description.attributes()),
        );
        usage
    }

    fn load(&self, mut spec: LevelSpec, start_line: Option<usize>) -> Result<Loaded, Error> {
        let (format, origin) = (spec.format, spec.raw.origin);
        let mut warnings = std::mem::take(&mut spec.raw.warnings);
        let objects = spec.objects();
        check_characters(&objects, origin)?;
        check_number_of_things(format, &objects)?;
        let mut unstated = Unstated::of(&spec, &objects);
        if let Some((_, message)) = &unstated.refusal
            && spec.raw.is_part.as_ref().is_some_and(|is_part| is_part())
        {
            return Err(Error::malformed(message).with_kind(ErrorKind::Auxiliary));
        }
        if unstated.lacks_start {
            spec.start = Some(Start::Outside);
        } else if spec.legend.is_from_side() {
            spec.player = spec.player(unstated.own_size.unwrap_or(GUESSED_SIZE))?;
        }
        let level = spec.level(&mut warnings)?;
        unstated.may_spend = spec.doors_that_may_spend().next().is_some();
        if format.is_editor() {
            let objects = spec.objects();
            let of_doors = std::mem::replace(
                &mut warnings,
                warnings::unmatched(&objects, origin, &level.plan.floor),
            );
            warnings.extend(warnings::unread_locks(&objects, origin, &spec.doors));
            warnings.extend(warnings::absent_properties(&objects, &spec.legend));
            warnings
                .extend(warnings::lost_characters(&objects, origin)?.into_iter().chain(of_doors));
        }
        let mut usage = self.usage(&spec);
        spec.legend.note_level(&mut usage, &level, self.interpreter.file.as_deref(), start_line);
        Ok(Loaded {
            level,
            format,
            warnings,
            usage,
            spec: (format.is_editor() || unstated.may_spend).then(|| Arc::new(spec)),
            unstated,
            files: Vec::new(),
            is_contest: false,
            is_query: false,
        })
    }
}

fn check_characters(objects: &[GameObject<'_>], origin: (i32, i32)) -> Result<(), Error> {
    for GameObject { thing, .. } in objects.iter().filter(|object| object.behaviour.is_none()) {
        if let (Some(character), Some(at)) =
            (thing.description.character(), thing.footprint.first(origin))
        {
            let message = format!("no rule of the legend holds for the `{character}` at {at}");
            return Err(Error::malformed(message));
        }
    }
    Ok(())
}

/// In text each thing takes a byte of the input. Elsewhere a few bytes can claim a map full of them.
fn check_number_of_things(format: Format, objects: &[GameObject<'_>]) -> Result<(), Error> {
    let is_thing = |object: &&GameObject<'_>| {
        !matches!(
            object.role(),
            None | Some(Role::Wall | Role::Hazard | Role::Floor | Role::Ignore)
        )
    };
    let cells =
        || objects.iter().filter(is_thing).map(|it| it.thing.footprint.cells()).sum::<usize>();
    if (format.is_editor() || format == Format::Image) && cells() > MOST_THING_CELLS {
        return Err(Error::limit(format!(
            "keys, doors and the like cover {} cells, and the limit is {MOST_THING_CELLS}",
            cells()
        )));
    }
    let mut corners = 0;
    for GameObject { thing, .. } in objects {
        let Some(figure) = &thing.figure else { continue };
        let copies = if figure.is_per_cell { thing.footprint.cells() } else { 1 };
        corners +=
            copies as u64 * figure.polygons.iter().map(|it| it.corners.len() as u64).sum::<u64>();
    }
    if corners > MOST_CORNERS {
        let message = format!("the shapes have {corners} corners, and the limit is {MOST_CORNERS}");
        return Err(Error::limit(message));
    }
    Ok(())
}
