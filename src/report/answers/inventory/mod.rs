//! The report of `legend`.

mod kinds;
mod table;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::draw;
use crate::draw::scenes::things::{Patch, ThingsScene};
use crate::read::Warning;
use crate::read::assemble::Survey;
use crate::report::Failure;
use crate::report::json::{self, At, Each};
use crate::report::origin::Origin;

/// What is in a map, and what the legend makes of each thing. It is shown as a table.
#[derive(Clone, Debug)]
pub struct Inventory {
    pub(in crate::report) origin: Origin,
    pub(in crate::report) survey: Survey,
    pub(in crate::report) legend: Option<PathBuf>,
}

impl Inventory {
    /// The map's place in its file, from 0.
    pub fn index(&self) -> usize {
        self.origin.index
    }

    /// The map's title, or its name in an editor's project.
    pub fn name(&self) -> Option<&str> {
        self.survey.name.as_deref()
    }

    /// What was left out, or had to be guessed.
    pub fn warnings(&self) -> &[Warning] {
        &self.survey.warnings
    }

    /// One line of JSON, without its ending.
    pub fn json(&self) -> String {
        let Survey { name, width, height, .. } = &self.survey;
        json::of_map(&self.origin, name.as_deref(), (*width, *height), fields(&self.survey))
    }

    /// As JSON, what an editor of legends needs: the map's `width` and `height`, its `kinds` of thing, and its
    /// `art`. A kind has the `rule` that matches it alone, and the `runs` of cells that it lies on.
    pub fn kinds_json(&self) -> String {
        let Survey { name, width, height, art, format, .. } = &self.survey;
        let art = art.iter().map(|it| {
            serde_json::json!({"image": it.image.to_string_lossy(), "part": it.part, "size": it.size, "flips": it.flips(), "corners": it.corners})
        });
        let fields =
            Kinds { format: format.name(), kinds: kinds::of(&self.survey), art: Each(art) };
        json::of_map(&self.origin, name.as_deref(), (*width, *height), fields)
    }

    /// As [`Report::viewer`](crate::report::Report::viewer), for a map that makes no level yet.
    ///
    /// # Errors
    /// If the map is too large for a browser.
    pub fn viewer(&self) -> Result<String, Failure> {
        let kinds = kinds::of(&self.survey).into_iter().map(|it| Patch {
            role: it.roles.first().copied(),
            name: it.label,
            runs: it.runs,
        });
        let scene =
            ThingsScene { size: (self.survey.width, self.survey.height), patches: kinds.collect() };
        draw::viewer(&scene).map_err(Failure::new)
    }
}

impl fmt::Display for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let legend =
            self.legend.as_deref().and_then(Path::file_name).map(|it| it.to_string_lossy());
        f.write_str(&table::table(&self.survey, self.index(), &legend.unwrap_or_default()))
    }
}

#[derive(Serialize)]
struct Kinds<'a, Art> {
    format: &'static str,
    kinds: Vec<kinds::Kind<'a>>,
    art: Art,
}

#[derive(Serialize)]
struct Fields<Things> {
    format: &'static str,
    /// The editor's own column and row of the cell 0,0.
    origin: (i32, i32),
    things: Things,
}

#[derive(Serialize)]
struct Thing<'a> {
    layer: Option<&'a str>,
    attributes: &'a [(String, String)],
    tiles: &'a [String],
    count: usize,
    at: Option<At>,
    role: Option<&'static str>,
    names: &'a [String],
    rule_line: Option<usize>,
}

fn fields(survey: &Survey) -> impl Serialize {
    let things = survey.entries.iter().map(|entry| Thing {
        layer: entry.layer.as_deref(),
        attributes: &entry.attributes,
        tiles: &entry.tiles,
        count: entry.count,
        at: entry.first.map(At::from),
        role: entry.ruling.as_ref().map(|it| it.role),
        names: entry.ruling.as_ref().map_or(&[], |it| &it.names),
        rule_line: entry.ruling.as_ref().and_then(|it| it.line),
    });
    Fields { format: survey.format.name(), origin: survey.origin, things: Each(things) }
}
