//! The levels that a draft is for, as its legend reads them so far.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::check::Goal;
use crate::read::assemble::{Kind, kinds};
use crate::read::files::has_extension;
use crate::read::{ErrorKind, View};
use crate::report::{Failure, Project, Reading, Source};

#[derive(Debug)]
pub(in crate::report) enum Input {
    File(PathBuf),
    /// A file of a folder, which may be no level.
    Found(PathBuf),
    Bytes(Vec<u8>),
}

impl Input {
    pub(in crate::report) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Found(path) => Some(path),
            Self::Bytes(_) => None,
        }
    }

    fn source(&self) -> Source<'_> {
        match self {
            Self::File(path) => path.into(),
            Self::Found(path) => Source::from(path).skip_non_levels(true),
            Self::Bytes(bytes) => bytes[..].into(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Levels {
    pub(super) readings: Vec<Reading>,
    pub(super) failures: Vec<Failure>,
    /// The places in `readings` of those that have a spec.
    with_specs: Vec<usize>,
    /// The characters of text maps that have no meaning, and how many there are of each.
    characters: BTreeMap<String, usize>,
}

impl Levels {
    /// Maps that link to each other are read as one world.
    pub(super) fn read(project: &Project, inputs: &[Input]) -> Self {
        let (mut levels, mut maps, mut is_world) = (Self::default(), Vec::new(), false);
        for input in inputs {
            if input.path().is_some_and(|path| has_extension(path, &["world"])) {
                maps.extend(input.path());
                is_world = true;
                continue;
            }
            let (before, mut failures) = (levels.readings.len(), Vec::new());
            for reading in project.read(input.source()) {
                match reading {
                    Ok(reading) => levels.readings.push(reading),
                    Err(failure) => failures.push(failure),
                }
            }
            if levels.readings.len() > before {
                maps.extend(input.path());
            }
            let is_malformed = failures.iter().any(|it| it.kind() == Some(ErrorKind::Malformed));
            if !(is_malformed && levels.add_characters(project, input)) {
                levels.failures.extend(failures);
            }
        }
        is_world |= levels.readings.iter().any(|it| it.loaded.unstated.has_far_links);
        if is_world && !maps.is_empty() {
            match project.world(&maps) {
                Ok(world) => levels.readings = vec![world],
                Err(failure) => levels.failures.push(failure),
            }
        }
        let has_spec = |&index: &usize| levels.readings[index].loaded.spec.is_some();
        levels.with_specs = (0..levels.readings.len()).filter(has_spec).collect();
        levels
    }

    /// Says whether the input has any character without a meaning.
    fn add_characters(&mut self, project: &Project, input: &Input) -> bool {
        let mut has_any = false;
        for inventory in project.inventory(input.source()).flatten() {
            for entry in inventory.survey.entries.iter().filter(|entry| entry.ruling.is_none()) {
                if let [(name, character)] = &entry.attributes[..]
                    && name == "character"
                {
                    *self.characters.entry(character.clone()).or_default() += entry.count;
                    has_any = true;
                }
            }
        }
        has_any
    }

    pub(super) fn kinds(&self, view: View) -> Vec<Kind> {
        let specs: Vec<_> =
            self.readings.iter().filter_map(|it| it.loaded.spec.as_deref()).collect();
        let characters =
            self.characters.iter().map(|(it, &count)| Kind::of_character(it, count, view));
        kinds(&specs).into_iter().chain(characters).collect()
    }

    /// The first level that has it, unless it is a character.
    pub(super) fn of_kind(&self, kind: &Kind) -> Option<&Reading> {
        if kind.things.is_empty() {
            return None;
        }
        Some(&self.readings[self.with_specs[kind.level]])
    }

    /// The goal that the legend lacks, if every level has a stated exit, or every level stated plates.
    pub(super) fn common_goal(&self) -> Option<Goal> {
        let first = self.readings.first()?;
        let goal = first.level().usual_goal();
        let has_it = |reading: &Reading| {
            let unstated = &reading.loaded.unstated;
            reading.level().usual_goal() == goal
                && !unstated.guesses_goal
                && unstated.link_exit.is_none()
        };
        let is_whole = self.failures.is_empty() && self.characters.is_empty();
        let is_common = is_whole && first.legend.goal.is_none() && self.readings.iter().all(has_it);
        (is_common && matches!(goal, Goal::Exit | Goal::Plates)).then_some(goal)
    }
}
