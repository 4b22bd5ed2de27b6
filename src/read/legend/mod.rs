//! Legends: the ordered rules that give meaning to the things in a level file.

mod built_in;
mod conditions;
pub(crate) mod extend;
mod fields;
mod matcher;
mod needs;
mod parse;
mod pattern;
mod player;
mod role;
mod rule;
mod statement;
mod usage;

use std::path::{Path, PathBuf};

use crate::codes::{About, Code, View};
use crate::grid::{Moves, Pos};
use crate::level::{Goal, Level, Start};

use super::error::Error;
use super::files::{FileKind, Files};
use super::raw_map::attributes::{is_like, same_name};
use super::raw_map::screens::Screen;
use super::text::decode::{self, Input};

pub(super) use matcher::{Behaviours, Matcher};
use pattern::Pattern;
use player::PlayerTable;
pub(crate) use role::Role;
pub(super) use rule::{Behaviour, Rule};
pub(crate) use statement::{Statement, condition, key, quoted};
pub(crate) use usage::Usage;

pub(crate) const FILE_NAME: &str = "gridkeep.toml";

/// Rules that say which things in a level file are walls, keys, doors and so on.
///
/// The built-in rules apply after a legend's own, and the default legend has only those.
///
/// ```
/// use gridkeep::{check::Verdict, read::Legend, report::Project};
///
/// let legend: Legend = "[[rule]]\nmatch = { character = '~' }\nrole = 'wall'".parse()?;
/// let report = Project::new().legend(legend).check("@.~>".as_bytes()).next().unwrap()?;
/// assert_eq!(report.verdict(), Verdict::Unwinnable);
/// # Ok::<(), gridkeep::report::Failure>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// As it was written.
    pub(crate) text: String,
    pub(crate) moves: Moves,
    pub(super) wrap: Option<crate::grid::Wrap>,
    /// Whether an editor's cells are walls where nothing lies on them.
    pub(super) empty_is_wall: bool,
    /// Whether it says so, one way or the other.
    pub(super) states_empty: bool,
    pub(crate) view: Option<View>,
    pub(crate) player: Option<PlayerTable>,
    /// The height and the distance in cells that the caller gives, which come before the player's own.
    pub(crate) jump: Option<(f64, f64)>,
    pub(crate) accepted: Vec<About>,
    pub(super) holding: Vec<String>,
    pub(crate) goal: Option<Goal>,
    pub(super) may_restart: bool,
    pub(crate) spends_keys: bool,
    pub(crate) states_spending: bool,
    pub(super) rules: Vec<Rule>,
    pub(super) screens: Vec<(Scope, Screen)>,
    starts: Vec<(Scope, Start)>,
    intended: Vec<(Scope, Code, Option<Pos>)>,
}

/// What a built-in rule goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    Name,
    Layer,
    Properties,
    Shapes,
    References,
    Flags,
}

/// The maps that an entry is about.
#[derive(Clone, Debug)]
pub(super) struct Scope {
    line: usize,
    file: Option<Pattern>,
    level: Option<Pattern>,
}

impl Scope {
    fn covers(&self, file: Option<&Path>, level: Option<&str>) -> bool {
        let fits = |pattern: &Pattern, text: &str| pattern.matches(text, &mut Vec::new());
        let path = file.map(|file| file.to_string_lossy().replace('\\', "/")).unwrap_or_default();
        // As in a rule, a level without a name goes by its file's.
        let level = level.or_else(|| file?.file_stem()?.to_str());
        let mut endings =
            path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).chain([&*path]);
        self.file.as_ref().is_none_or(|pattern| endings.any(|ending| fits(pattern, ending)))
            && self
                .level
                .as_ref()
                .is_none_or(|pattern| level.is_some_and(|level| fits(pattern, level)))
    }
}

impl Legend {
    pub(crate) fn open_in(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let input = files.open(path).map_err(|error| Error::from(error).in_file(path))?;
        Self::read(input, path)
    }

    pub(crate) fn read(input: Input<'_>, path: &Path) -> Result<Self, Error> {
        let legend = decode::whole_text(input).and_then(|text| Self::parse(&text));
        legend.map_err(|error| error.in_file(path))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        parse::legend(text.trim_start_matches('\u{feff}'), false)
    }

    /// The nearest `gridkeep.toml` in `folder` or above it.
    pub(crate) fn find_in(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
        let (folder, _) = files.locate(folder).ok()?;
        let mut paths = folder.ancestors().map(|folder| folder.join(FILE_NAME));
        paths.find(|path| matches!(files.locate(path), Ok((_, FileKind::File))))
    }

    /// What it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_from_side(&self) -> bool {
        self.view == Some(View::Side)
    }

    /// The lines on which its own rules start.
    pub(crate) fn rule_lines(&self) -> Vec<usize> {
        self.rules.iter().map(|rule| rule.line).collect()
    }

    /// Whether an `[[allow]]` entry is about this code at this place of a level from `file`.
    pub(crate) fn intends(
        &self,
        code: Code,
        place: Option<Pos>,
        level: &Level,
        file: Option<&Path>,
    ) -> bool {
        let located = place.and_then(|at| level.locate(at));
        let is_there = |scope: &Scope, at: Option<Pos>, name, place| {
            scope.covers(file, name) && (at.is_none() || at == place)
        };
        self.intended.iter().filter(|&&(_, allowed, _)| allowed == code).any(|(scope, _, at)| {
            is_there(scope, *at, level.name(), place) && !(level.is_world && at.is_some())
                || (scope.level.is_some() || level.is_world)
                    && located.is_some_and(|(name, within)| {
                        is_there(scope, *at, Some(name), Some(within))
                    })
        })
    }

    /// The line of the `[[start]]` entry that applies, and its start. `in_world` asks for one that names this level.
    pub(super) fn start(
        &self,
        file: Option<&Path>,
        level: Option<&str>,
        in_world: bool,
    ) -> Option<(usize, Start)> {
        let applies =
            |scope: &Scope| scope.covers(file, level) && (scope.level.is_some() || !in_world);
        self.starts
            .iter()
            .find(|(scope, _)| applies(scope))
            .map(|(scope, start)| (scope.line, *start))
    }

    pub(super) fn screens_of(&self, file: Option<&Path>, level: Option<&str>) -> Vec<Screen> {
        let screens = self.screens.iter().filter(|(scope, _)| scope.covers(file, level));
        screens.map(|(_, screen)| screen.clone()).collect()
    }

    /// `behaviour` must not be that of a rule of the user's.
    pub(super) fn reason_for(&self, behaviour: &Behaviour) -> Reason {
        let Some(rule) = built_in::rules().nth(behaviour.rule - self.rules.len()) else {
            return Reason::Properties;
        };
        let looks_at = |names: &[&str]| {
            rule.wanted.attributes.iter().any(|(name, _)| names.contains(&name.as_str()))
        };
        if looks_at(&["is", "@category", "@title"]) {
            Reason::Name
        } else if looks_at(&["@physics", "@solid"]) {
            Reason::Shapes
        } else if looks_at(&["@blocks", "@kills", "@flag", "sensor", "oneway"]) {
            Reason::Properties
        } else if looks_at(&["@operates", "@operated"]) {
            Reason::References
        } else if looks_at(&["flag", "flags"]) {
            Reason::Flags
        } else {
            Reason::Layer
        }
    }

    /// Whether a rule of the user's looks at this attribute.
    pub(super) fn looks_at(&self, attribute: &str) -> bool {
        self.rules.iter().flat_map(Rule::attributes).any(|name| is_like(attribute, name))
    }

    pub(super) fn names_character(&self, character: char) -> bool {
        self.rules.iter().any(|rule| rule.names_character(character))
    }

    /// The colours that rules name, as red, green and blue.
    pub(super) fn colours(&self) -> Vec<[u8; 3]> {
        let patterns = self
            .rules
            .iter()
            .flat_map(Rule::patterns)
            .filter(|(name, _)| same_name(name, "colour"));
        let digits = patterns.filter_map(|(_, pattern)| pattern.literal()?.strip_prefix('#'));
        digits
            .filter_map(|digits| u32::from_str_radix(digits, 16).ok())
            .map(u32::to_be_bytes)
            .map(|[_, colour @ ..]| colour)
            .collect()
    }
}
