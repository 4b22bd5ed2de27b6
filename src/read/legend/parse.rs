//! The legend's file format, version 1.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::codes::Code;
use crate::grid::{Moves, Pos, parse_position};
use crate::level::Start;
use crate::read::error::Error;

use super::fields::{Entry, Field, Source, nearest};
use super::pattern::Pattern;
use super::rule::{self, Conditions, ROLES, Role, Rule, Test};
use super::{Legend, Scope};

const VERSION: i64 = 1;
const SETTINGS: [&str; 4] = ["version", "moves", "empty", "holding"];

pub(super) fn legend(text: &str, is_built_in: bool) -> Result<Legend, Error> {
    let table = DeTable::parse(text).map_err(|error| {
        Error::in_text(
            text,
            error.span().unwrap_or_default(),
            "this legend is not valid TOML",
            error.message().into(),
        )
    })?;
    let document = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let source = &Source::new(text);
    let document = Field::new(source, &document);
    // A later version may have keys that this one lacks, so the version is the first to complain of.
    if let Some(version) = find(&document.entries()?, "version")
        && version.integer()? != VERSION
    {
        return Err(version.error(
            "this version of the legend format is unknown",
            format!("this gridkeep reads version {VERSION}"),
        ));
    }
    let mut legend = Legend::default();
    for Entry { name, value, .. } in
        document.entries_among(&[&SETTINGS[..], &["rule", "start", "allow"]].concat())?
    {
        match name {
            "moves" => {
                legend.moves =
                    [Moves::Four, Moves::Eight][value.choice("number of moves", &["4", "8"])?]
            }
            "empty" => legend.empty_is_wall = value.choice("role", &["floor", "wall"])? == 1,
            "holding" => legend.holding = each(value, Field::text)?,
            "rule" => legend.rules = each(value, |table| rule(table, is_built_in))?,
            "start" => legend.starts = each(value, start)?,
            "allow" => legend.intended = each(value, allow)?,
            _ => {}
        }
    }
    Ok(legend)
}

fn rule(table: Field<'_>, is_built_in: bool) -> Result<Rule, Error> {
    let general =
        &["match", "unless", "role", "guess", "yields"][..if is_built_in { 5 } else { 3 }];
    let any_setting: Vec<&str> = general
        .iter()
        .copied()
        .chain(ROLES.iter().flat_map(|role| role.2.iter().copied()))
        .collect();
    if let Some(entry) = table.entries()?.iter().find(|entry| SETTINGS.contains(&entry.name)) {
        return Err(entry.key.error(
            &format!("`{}` is for the whole legend", entry.name),
            "move it above the first [[rule]]",
        ));
    }
    let entries = table.entries_among(&any_setting)?;
    let role = required(table, &entries, "role")?.choice("role", &ROLES.map(|role| role.0))?;
    let (role_name, role, settings) = ROLES[role];
    if let Some(entry) =
        entries.iter().find(|it| !general.contains(&it.name) && !settings.contains(&it.name))
    {
        let note = match settings {
            [] => "it has no settings".into(),
            _ => format!("its settings are {}", settings.join(", ")),
        };
        return Err(entry
            .key
            .error(&format!("the role `{role_name}` has no `{}`", entry.name), note));
    }
    let any = |names: &[&str]| names.iter().find_map(|name| find(&entries, name));
    let flag = |name| find(&entries, name).map_or(Ok(false), Field::flag);
    let default_name = match role {
        Role::Key => Some("{shared|key|keyId|colour}"),
        Role::Door => Some("{shared|key|keyId|lock|lockedWith|needs|requires|colour}"),
        Role::Portal if any(&["to"]).is_none() => Some("{character}"),
        _ => None,
    };
    if let (Some(one_way), Some(_), None) = (any(&["one-way"]), any(&["pair"]), any(&["to"])) {
        return Err(one_way
            .error("portals of one `pair` are joined both ways", "name the far end with `to`"));
    }
    if role == Role::OneWay {
        let direction = required(table, &entries, "direction")?;
        if pattern(direction)?.literal().is_some_and(|word| rule::direction(word).is_none()) {
            return Err(direction.error("this is no direction", rule::DIRECTIONS));
        }
    }
    if let Some(count) = any(&["count"])
        && pattern(count)?
            .literal()
            .is_some_and(|text| !text.parse::<u32>().is_ok_and(|count| count > 0))
    {
        return Err(count.expected("a whole number, 1 or more"));
    }
    if let Some(needs) = any(&["needs"]).filter(|needs| needs.each().len() != 1) {
        return Err(needs.error(
            "a door can need only one kind of key",
            "for several of one kind, set `count`",
        ));
    }
    let rule = Rule {
        line: table.line(),
        wanted: conditions(required(table, &entries, "match")?)?,
        unless: any(&["unless"]).map_or(Ok(Vec::new()), |it| each(it, conditions))?,
        role,
        names: any(&["gives", "needs", "pair"]).map_or(Ok(Vec::new()), |it| each(it, pattern))?,
        default_name: default_name
            .filter(|_| any(&["gives", "needs", "pair"]).is_none())
            .and_then(|it| Pattern::parse(it).ok()),
        targets: any(&["opens", "to"]).map_or(Ok(Vec::new()), |it| each(it, pattern))?,
        count: any(&["count"]).map(pattern).transpose()?,
        direction: any(&["direction"]).map(pattern).transpose()?,
        spends: any(&["spend"]).map(Field::flag).transpose()?,
        is_guess: flag("guess")?,
        yields: flag("yields")?,
        joins: flag("join")?,
        is_one_way: flag("one-way")?,
    };
    let misspelt =
        rule.properties_read().find_map(|name| Some((name, nearest(name, rule.captures())?)));
    if let Some((name, guess)) = misspelt {
        let has_name =
            |field: &Field<'_>| pattern(*field).is_ok_and(|it| it.names().any(|it| it == name));
        let place =
            entries.iter().flat_map(|entry| entry.value.each()).find(has_name).unwrap_or(table);
        return Err(place.error(
            &format!("`match` captures no `{{{name}}}`"),
            format!("did you mean `{{{guess}}}`?"),
        ));
    }
    Ok(rule)
}

fn conditions(table: Field<'_>) -> Result<Conditions, Error> {
    let mut conditions = Conditions::default();
    for Entry { name, value, .. } in table.entries()? {
        let place = |field: Field<'_>| {
            range(&field.text()?)
                .ok_or_else(|| field.expected("a number, or a range such as \"3..7\""))
        };
        match name {
            _ if value.each().is_empty() => return Err(value.expected("at least one value")),
            "x" => conditions.columns = each(value, place)?,
            "y" => conditions.rows = each(value, place)?,
            "character" | "char" => conditions
                .attributes
                .push(("character".into(), each(value, |it| it.text().map(Test::Characters))?)),
            _ => conditions.attributes.push((name.into(), each(value, test)?)),
        }
    }
    Ok(conditions)
}

fn test(field: Field<'_>) -> Result<Test, Error> {
    match range(&field.text()?) {
        Some(range) => Ok(Test::Range(range)),
        None if field.value.as_bool() == Some(false) => Ok(Test::Unset),
        None => pattern(field).map(Test::Pattern),
    }
}

/// `3`, or `3..7` with both ends included.
fn range(text: &str) -> Option<RangeInclusive<i64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
}

fn start(table: Field<'_>) -> Result<(Scope, Start), Error> {
    let entries = table.entries_among(&["file", "level", "at"])?;
    let at = required(table, &entries, "at")?;
    let start = if at.value.as_str() == Some("outside") {
        Start::Outside
    } else {
        Start::At(position(at)?)
    };
    Ok((scope(table, &entries)?, start))
}

fn allow(table: Field<'_>) -> Result<(Scope, Code, Option<Pos>), Error> {
    let entries = table.entries_among(&["file", "level", "code", "at", "reason"])?;
    let names: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
    let code = Code::ALL[required(table, &entries, "code")?.choice("code", &names)?];
    Ok((scope(table, &entries)?, code, find(&entries, "at").map(position).transpose()?))
}

fn scope(table: Field<'_>, entries: &[Entry<'_>]) -> Result<Scope, Error> {
    let part = |name| find(entries, name).map(pattern).transpose();
    Ok(Scope { line: table.line(), file: part("file")?, level: part("level")? })
}

/// `[3, 4]`, or `{ x = 3, y = 4 }` as in JSON, or `"3,4"` as in reports.
fn position(field: Field<'_>) -> Result<Pos, Error> {
    let text = match field.entries() {
        Ok(entries) => {
            ["x", "y"].iter().filter_map(|name| find(&entries, name)?.text().ok()).collect()
        }
        Err(_) => each(field, Field::text)?,
    };
    parse_position(&text.join(",")).ok_or_else(|| field.expected("a position, such as [3, 4]"))
}

fn pattern(field: Field<'_>) -> Result<Pattern, Error> {
    Pattern::parse(&field.text()?)
        .map_err(|fault| field.error(fault, "expected a name in braces, such as {colour}"))
}

fn each<'a, T>(
    field: Field<'a>,
    read: impl Fn(Field<'a>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    field.each().into_iter().map(read).collect()
}

fn find<'a>(entries: &[Entry<'a>], name: &str) -> Option<Field<'a>> {
    entries.iter().find(|entry| entry.name == name).map(|entry| entry.value)
}

fn required<'a>(table: Field<'a>, entries: &[Entry<'a>], name: &str) -> Result<Field<'a>, Error> {
    find(entries, name).ok_or_else(|| {
        table.error(
            &format!("this entry has no `{name}`"),
            format!("expected a line `{name} = ...`"),
        )
    })
}
