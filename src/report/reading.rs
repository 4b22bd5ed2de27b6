//! What was understood of a level's file, which every report on a level opens with.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::draw::Caption;
use crate::grid::{Moves, Pos};
use crate::level::{Census, Level};
use crate::read::{Format, Legend, Loaded, Warning, WarningCode};
use crate::text::{count, printable};

use super::Failure;
use super::json::{self, Each, Place};
use super::origin::Origin;

/// A level, and what there is to say about reading it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) origin: Origin,
    pub(super) loaded: Loaded,
    pub(super) legend: Arc<Legend>,
    pub(super) path: Option<PathBuf>,
}

impl Reading {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    /// The format that it was in.
    pub(super) fn format(&self) -> Format {
        self.loaded.format
    }

    /// What was not understood, or had to be guessed.
    pub fn warnings(&self) -> &[Warning] {
        &self.loaded.warnings
    }

    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        self.warnings().iter().map(|warning| self.about(&warning.message))
    }

    /// For a question that cannot do without a start or a wall, as that of `keys` cannot.
    ///
    /// # Errors
    /// If it is a world or an editor's level, and none was recognised.
    pub fn complete(self) -> Result<Self, Failure> {
        match self.loaded.expect_complete() {
            Ok(()) => Ok(self),
            Err(error) => Err(Failure::from(error).about(&self.origin.file)),
        }
    }

    pub(super) fn expect_jump(&self) -> Result<(), Failure> {
        self.loaded.expect_jump().map_err(|error| Failure::from(error).about(&self.origin.file))
    }

    pub(super) fn drop_warnings(&mut self, code: WarningCode) {
        self.loaded.warnings.retain(|it| it.code != code);
    }

    /// Its file, and its name or its number there.
    pub(super) fn title(&self) -> String {
        let Origin { file, index, .. } = &self.origin;
        match self.level().name() {
            Some(name) => format!("{file}, {name}"),
            None if *index > 0 => format!("{file}, map {}", index + 1),
            None => file.to_string(),
        }
    }

    /// The file that a cell is in, which in a world is that of its map.
    pub(super) fn file_at(&self, at: Option<Pos>) -> String {
        let map = at.and_then(|at| self.level().map_at(at));
        match map.and_then(|map| self.loaded.files.get(map)) {
            Some(file) => file.display().to_string(),
            None => self.origin.file.to_string(),
        }
    }

    /// `message` after the level's name, if it has one.
    pub(super) fn about(&self, message: &str) -> String {
        self.level().name().map_or(message.into(), |name| format!("{}: {message}", printable(name)))
    }

    pub(super) fn introduce(&self, mut caption: Caption) -> Caption {
        let name = match self.level().name() {
            Some(name) => name.into(),
            None if self.level().is_world => "World".into(),
            None => format!("Map {}", self.origin.index + 1),
        };
        caption.summary.insert(0, format!("{name}: {}", self.contents()));
        caption
    }

    /// `text, 11x6, with 46 walls, 2 keys.`
    pub(super) fn contents(&self) -> String {
        let level = self.level();
        let census = level.census();
        let mut line = format!("{}, {}x{}", self.format(), level.width(), level.height());
        if !level.areas.is_empty() {
            line += &format!(
                " in {}",
                count(level.areas.len(), if level.is_world { "map" } else { "level" })
            );
        }
        line += &format!(", with {}", count(census.walls, "wall"));
        for (number, noun) in census.things().filter(|&(number, _)| number > 0) {
            line += &format!(", {}", count(number, noun));
        }
        if let Some(words) = level.wrap_words() {
            line += &format!("; {words}");
        }
        line += match level.moves() {
            Moves::Four => "",
            Moves::Eight => "; moves are diagonal too",
            Moves::Octile => "; moves are octile",
        };
        line + if level.costs.is_some() { "; floor has costs." } else { "." }
    }

    /// The level's object, which ends with an answer's `fields`.
    pub(super) fn json(&self, fields: impl Serialize) -> String {
        let level = self.level();
        let details = self.warnings().iter().map(|warning| WarningFields {
            code: warning.code.name(),
            message: &warning.message,
            place: Place::new(Some(level), warning.at),
        });
        let fields = Fields {
            format: self.format().name(),
            understood: level.census(),
            warnings: Each(self.warnings().iter().map(|warning| &warning.message)),
            warning_details: Each(details),
            fields,
        };
        json::of_map(&self.origin, level.name(), (level.width(), level.height()), fields)
    }
}

#[derive(Serialize)]
struct Fields<Messages, Details, Answer> {
    format: &'static str,
    understood: Census,
    warnings: Messages,
    warning_details: Details,
    #[serde(flatten)]
    fields: Answer,
}

#[derive(Serialize)]
struct WarningFields<'a> {
    code: &'static str,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}
