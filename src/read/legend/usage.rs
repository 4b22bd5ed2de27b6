//! Which entries of a legend have applied to something, and what to say of the others.

use std::collections::BTreeSet;
use std::path::Path;

use crate::codes::Code;
use crate::level::Level;
use crate::read::raw_map::attributes::{Attributes, is_like, same_name};
use crate::text::{count, list};

use super::fields::nearest;
use super::{Legend, Scope};

const MOST_IDLE_RULES: usize = 5;
const MOST_NAMES: usize = 1000;

/// Those of a text's characters, which are not noted one by one, and those that are there only if true.
const USUAL_ATTRIBUTES: [&str; 11] = [
    "visibility",
    "character",
    "small",
    "capital",
    "dotted",
    "format",
    "file",
    "level",
    "refers",
    "referred",
    "collider",
];
/// These are always errors, and an error cannot be marked as intended.
const ERRORS: [Code; 5] =
    [Code::WalledIn, Code::NoWayIn, Code::NoSingleRoute, Code::WastedKey, Code::PointOfNoReturn];

/// What some levels have made of a legend.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    /// The lines of the rules that have matched.
    pub(crate) rules: BTreeSet<usize>,
    /// The same for the other entries. `None` until a level has been made.
    entries: Option<BTreeSet<usize>>,
    /// The attributes that an `unless` might look for, and the names of the levels.
    attributes: BTreeSet<String>,
    levels: BTreeSet<String>,
}

impl Usage {
    pub(crate) fn add(&mut self, other: &Self) {
        self.rules.extend(&other.rules);
        if let Some(entries) = &other.entries {
            self.entries.get_or_insert_default().extend(entries);
        }
        self.attributes.extend(other.attributes.iter().cloned());
        self.levels.extend(
            other.levels.iter().take(MOST_NAMES.saturating_sub(self.levels.len())).cloned(),
        );
    }
}

impl Legend {
    pub(in crate::read) fn note_attributes<'a>(
        &self,
        usage: &mut Usage,
        things: impl Iterator<Item = &'a Attributes>,
    ) {
        if self.rules.iter().any(|rule| !rule.unless.is_empty()) {
            let names: BTreeSet<&str> =
                things.flat_map(|thing| &thing.0).map(|it| &*it.name).collect();
            usage.attributes.extend(names.into_iter().map(String::from));
        }
    }

    /// `start` is the line of the `[[start]]` entry that applies.
    pub(in crate::read) fn note_level(
        &self,
        usage: &mut Usage,
        level: &Level,
        file: Option<&Path>,
        start: Option<usize>,
    ) {
        let names = || level.areas.iter().map(|area| Some(&*area.name)).chain([level.name()]);
        let scopes = self.intended.iter().map(|entry| &entry.0);
        let covering = scopes.filter(|scope| names().any(|name| scope.covers(file, name)));
        usage.entries = Some(covering.map(|scope| scope.line).chain(start).collect());
        if !(self.starts.is_empty() && self.intended.is_empty()) {
            usage.levels.extend(
                names()
                    .filter_map(|name| name.or_else(|| file?.file_stem()?.to_str()))
                    .map(String::from),
            );
        }
    }

    /// The line of each entry that has applied to nothing, and why.
    pub(crate) fn idle_entries(&self, usage: &Usage) -> Vec<(usize, String)> {
        let (used, mut idle): (Vec<_>, Vec<_>) =
            self.rules.iter().partition(|rule| usage.rules.contains(&rule.line));
        let lines: Vec<&str> = self.text.lines().collect();
        idle.retain(|rule| !is_drafted(&lines[..lines.len().min(rule.line - 1)]));
        let mut entries: Vec<(usize, String)> = match &idle[..] {
            [first, ..] if idle.len() > MOST_IDLE_RULES => {
                let lines = list(idle[1..].iter().map(|rule| rule.line), MOST_IDLE_RULES);
                let others = count(idle.len() - 1, "other");
                vec![(
                    first.line,
                    format!("this rule matches nothing, and nor do {others}, at lines {lines}"),
                )]
            }
            _ => idle
                .iter()
                .map(|rule| {
                    (
                        rule.line,
                        "this rule matches nothing, or only what an earlier rule takes".into(),
                    )
                })
                .collect(),
        };
        let known = || usage.attributes.iter().map(String::as_str).chain(USUAL_ATTRIBUTES);
        let is_known = |name: &str| {
            known().any(|it| {
                is_like(it, name)
                    || it == "class" && ["type", "entity"].iter().any(|it| same_name(it, name))
            })
        };
        let unseen = used.iter().flat_map(|rule| {
            rule.exceptions().filter(|name| !is_known(name)).map(|name| (rule.line, name))
        });
        entries.extend(unseen.take(MOST_IDLE_RULES).map(|(line, name)| {
            (
                line,
                format!(
                    "`unless` looks at `{name}`, which nothing has{}",
                    suggestion(name, known())
                ),
            )
        }));
        let Some(applied) = &usage.entries else { return entries };
        let scopes = self
            .starts
            .iter()
            .map(|entry| ("start", &entry.0))
            .chain(self.intended.iter().map(|entry| ("allow", &entry.0)));
        let unapplied = scopes.filter(|(_, scope)| !applied.contains(&scope.line));
        entries.extend(
            unapplied
                .take(MOST_IDLE_RULES)
                .map(|(kind, scope)| (scope.line, scope.excuse(kind, usage))),
        );
        let in_vain = self.intended.iter().filter(|entry| ERRORS.contains(&entry.1));
        entries.extend(in_vain.take(MOST_IDLE_RULES).map(|(scope, code, _)| {
            (
                scope.line,
                format!(
                    "`{code}` is always an error, and only a warning can be marked as intended"
                ),
            )
        }));
        entries
    }
}

impl Scope {
    fn excuse(&self, kind: &str, usage: &Usage) -> String {
        let parts = [("file", &self.file), ("level", &self.level)];
        let parts = parts
            .into_iter()
            .filter_map(|(part, it)| Some(format!("the {part} `{}`", it.as_ref()?.text())));
        let names = usage.levels.iter().map(String::as_str);
        let level = self
            .level
            .as_ref()
            .map(|level| level.text())
            .filter(|level| !usage.levels.contains(level));
        let hint = level.map(|level| suggestion(&level, names)).unwrap_or_default();
        match list(parts, 2) {
            parts if parts.is_empty() => {
                format!("this [[{kind}]] never applies, since an earlier one does")
            }
            parts => format!(
                "this [[{kind}]] is for {parts}, and applies to no level that was read{hint}"
            ),
        }
    }
}

/// Whether the rule below these lines has the comment of `init`, which opens with a count or with `Open:`.
/// Such a rule was made from real things, so it is no typing error that one level has none of them.
fn is_drafted(above: &[&str]) -> bool {
    let comments = above.iter().rev().map_while(|line| line.trim().strip_prefix("# "));
    let comment = comments.last().unwrap_or_default();
    let is_counted = comment.starts_with(|it: char| it.is_ascii_digit())
        && [" object", " tile", " character"].iter().any(|noun| comment.contains(noun));
    is_counted || comment.starts_with("Open: ")
}

fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    nearest(word, known).map(|guess| format!("; did you mean `{guess}`?")).unwrap_or_default()
}
