//! The legend's file format, version 1.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::codes::{About, Code, View};
use crate::grid::{Moves, Pos, Size, Wrap, parse_position};
use crate::level::{COSTS, Goal, Ground, Start};
use crate::read::error::Error;
use crate::read::raw_map::screens::Screen;

use super::conditions::{Conditions, Test};
use super::fields::{Entry, Field, Source, find, nearest, required};
use super::needs::{self, Template};
use super::pattern::Pattern;
use super::player::PlayerTable;
use super::role::{ROLES, Role};
use super::rule::{self, Rule};
use super::{Legend, Scope};

const VERSION: i64 = 1;
const SETTINGS: [&str; 11] = [
    "version",
    "view",
    "moves",
    "diagonal",
    "wrap",
    "empty",
    "holding",
    "goal",
    "restart",
    "spend-keys",
    "accept",
];
/// What gridkeep cannot follow. All else that is open has an answer that a legend can give.
const ACCEPTABLE: [About; 7] = [
    About::Reading,
    About::UnreadIsHarmless,
    About::LiftsAreInTime,
    About::ConditionsHold,
    About::ScriptsDoNothing,
    About::GainsLast,
    About::NoOtherWay,
];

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
    let mut legend = Legend { text: text.into(), ..Legend::default() };
    let tables = ["player", "rule", "start", "allow", "screen"];
    let entries = document.entries_among(&[&SETTINGS[..], &tables].concat())?;
    for &Entry { name, value, .. } in &entries {
        match name {
            "moves" => {
                legend.moves =
                    [Moves::Four, Moves::Eight][value.choice("number of moves", &["4", "8"])?]
            }
            "wrap" => {
                let choice = value.choice("value", &["x", "y", "both"])?;
                legend.wrap = Some([Wrap::X, Wrap::Y, Wrap::Both][choice]);
            }
            "view" => {
                let names: Vec<&str> = View::ALL.iter().map(|view| view.name()).collect();
                legend.view = Some(View::ALL[value.choice("view", &names)?]);
            }
            "accept" => {
                let names = ACCEPTABLE.map(About::name);
                legend.accepted = each(value, |it| Ok(ACCEPTABLE[it.choice("guess", &names)?]))?;
            }
            "empty" => {
                legend.empty_is_wall = value.choice("role", &["floor", "wall"])? == 1;
                legend.states_empty = true;
            }
            "goal" => {
                let names: Vec<&str> = Goal::ALL.iter().map(|goal| goal.name()).collect();
                legend.goal = Some(Goal::ALL[value.choice("goal", &names)?]);
            }
            "spend-keys" => (legend.spends_keys, legend.states_spending) = (value.flag()?, true),
            "restart" => legend.may_restart = value.flag()?,
            "holding" => legend.holding = each(value, Field::text)?,
            "player" => legend.player = Some(player(value)?),
            "rule" => legend.rules = each(value, |table| rule(table, is_built_in))?,
            "start" => legend.starts = each(value, start)?,
            "screen" => legend.screens = each(value, screen)?,
            "allow" => legend.intended = each(value, allow)?,
            _ => {}
        }
    }
    if let Some(diagonal) = find(&entries, "diagonal") {
        diagonal.choice("value", &["octile"])?;
        if let (Some(moves), Moves::Four) = (find(&entries, "moves"), legend.moves) {
            let note = "`diagonal` gives eight; remove one of the two";
            return Err(moves.error("four moves have no diagonal", note));
        }
        legend.moves = Moves::Octile;
    }
    if legend.player.is_some() && *legend.view.get_or_insert(View::Side) == View::Top {
        let note = "a [player] jumps, and so is seen from the side; remove one of the two";
        return Err(required(document, &entries, "view")?.error("this view has no player", note));
    }
    Ok(legend)
}

fn player(table: Field<'_>) -> Result<PlayerTable, Error> {
    refuse_settings(table, "move it above [player]")?;
    PlayerTable::parse(table)
}

fn refuse_settings(table: Field<'_>, note: &str) -> Result<(), Error> {
    match table.entries()?.iter().find(|entry| SETTINGS.contains(&entry.name)) {
        Some(it) => Err(it.key.error(&format!("`{}` is for the whole legend", it.name), note)),
        None => Ok(()),
    }
}

/// What a rule with this role makes of a thing that is seen from the side, beyond walls and hazards.
fn ground(role: Role, table: Field<'_>, entries: &[Entry<'_>]) -> Result<Option<Ground>, Error> {
    Ok(Some(match role {
        Role::Platform if find(entries, "drop").map_or(Ok(false), Field::flag)? => {
            Ground::DropPlatform
        }
        Role::Platform => Ground::Platform,
        Role::Ladder => Ground::Ladder,
        Role::Spring => Ground::Spring(required(table, entries, "height")?.positive()?),
        Role::Lift => Ground::Lift(each(required(table, entries, "path")?, |point| {
            point.pair(Field::number, "an offset in cells")
        })?),
        _ => return Ok(None),
    }))
}

fn cost(value: Field<'_>) -> Result<f64, Error> {
    let cost = value.number()?;
    if !COSTS.contains(&cost) {
        let message = format!(
            "this cost is {}",
            if cost < 1.0 { "too small" } else { "too large to add up" }
        );
        let note = format!("expected a number from {} to {}", COSTS.start(), COSTS.end());
        return Err(value.error(&message, note));
    }
    Ok(cost)
}

fn rule(table: Field<'_>, is_built_in: bool) -> Result<Rule, Error> {
    let general =
        &["match", "unless", "role", "guess", "yields"][..if is_built_in { 5 } else { 3 }];
    let mut any_setting: Vec<&str> = general
        .iter()
        .copied()
        .chain(ROLES.iter().flat_map(|role| role.2.iter().copied()))
        .collect();
    let mut seen = hashbrown::HashSet::new();
    any_setting.retain(|&it| seen.insert(it));
    refuse_settings(table, "move it above the first [[rule]]")?;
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
        Role::Portal if any(&["to", "map", "at"]).is_none() => Some("{character}"),
        _ => None,
    };
    if let (Some(one_way), Some(_), None) = (any(&["one-way"]), any(&["pair"]), any(&["to"])) {
        return Err(one_way
            .error("portals of one `pair` are joined both ways", "name the far end with `to`"));
    }
    if role.has_direction() {
        let direction = required(table, &entries, "direction")?;
        if direction.pattern()?.literal().is_some_and(|word| rule::direction(word).is_none()) {
            return Err(direction.error("this is no direction", rule::DIRECTIONS));
        }
    }
    let count =
        any(&["count"]).map(|it| needs::count(it, settings.contains(&"needs"))).transpose()?;
    if let Some(needs) = any(&["needs"]).filter(|needs| needs.each().len() != 1) {
        return Err(needs.error(
            "a door can need only one kind of key in this form",
            "for several kinds, write { all = [...] } or { any = [...] }",
        ));
    }
    // A door that needs a number of one key is the usual lock.
    let need = match any(&["needs"]).map(|it| Template::parse(it.each()[0], 0)).transpose()? {
        Some(Template::Name { name, count: None })
            if any(&["needs"]).is_some_and(|it| it.each()[0].value.as_table().is_none()) =>
        {
            (role != Role::Door).then(|| Template::Name { name, count: count.clone() })
        }
        Some(_) if count.is_some() => {
            return Err(required(table, &entries, "count")?
                .error("this count belongs inside `needs`", "write { key = ..., count = ... }"));
        }
        need => need,
    };
    let naming = any(&["gives", "pair", "called"])
        .or(any(&["needs"]).filter(|_| role == Role::Door && need.is_none()));
    if let (Some(map), None) = (any(&["map"]), any(&["at", "to"])) {
        return Err(map.error(
            "this link has no far end",
            "give its cell with `at`, or the name of a thing there with `to`",
        ));
    } else if let (Some(_), Some(open)) = (any(&["sides"]), any(&["open"])) {
        return Err(open.error("`open` lists what `sides` leaves out", "give only one of them"));
    }
    for side in any(&["sides", "open"]).iter().flat_map(|it| it.each()) {
        if side.pattern()?.literal().is_some_and(|words| rule::sides(words).is_err()) {
            return Err(side.error("this is no side", rule::DIRECTIONS));
        }
    }
    let far_cell = |at: Field<'_>| {
        if at.value.is_table() || at.value.is_array() || at.pattern()?.literal().is_some() {
            Ok(Pattern::of_text(position(at)?.to_string()))
        } else {
            at.pattern()
        }
    };
    let at = any(&["at"]).map(far_cell).transpose()?;
    let ground = ground(role, table, &entries)?;
    if let (Some(ground), Some(value)) = (&ground, any(&["height", "path"])) {
        ground.validate().map_err(|it| value.error("this is out of range", it.to_string()))?;
    }
    let rule = Rule {
        ground,
        cost: any(&["cost"]).map(cost).transpose()?,
        line: table.line(),
        wanted: conditions(required(table, &entries, "match")?)?,
        unless: any(&["unless"]).map_or(Ok(Vec::new()), |it| each(it, conditions))?,
        role,
        names: naming.map_or(Ok(Vec::new()), |it| each(it, Field::pattern))?,
        default_name: default_name
            .filter(|_| naming.is_none() && (role != Role::Door || any(&["needs"]).is_none()))
            .and_then(|it| Pattern::parse(it).ok()),
        targets: any(&["opens", "to"]).map_or(Ok(Vec::new()), |it| each(it, Field::pattern))?,
        count: count.filter(|_| need.is_none()),
        need,
        map: any(&["map"]).map(Field::pattern).transpose()?,
        at,
        sides: any(&["sides", "open"]).map(|it| each(it, Field::pattern)).transpose()?,
        lists_open_sides: any(&["open"]).is_some(),
        is_toggle: flag("toggle")?,
        is_forced: flag("forced")?,
        is_on_plate: any(&["on"]).map(|it| it.choice("role", &["plate"])).transpose()?.is_some(),
        direction: any(&["direction"]).map(Field::pattern).transpose()?,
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
            |field: &Field<'_>| field.pattern().is_ok_and(|it| it.names().any(|it| it == name));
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
        None if field.value.as_str() == Some("") => Ok(Test::Empty),
        None => field.pattern().map(Test::Pattern),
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

fn screen(table: Field<'_>) -> Result<(Scope, Screen), Error> {
    let entries = table.entries_among(&["file", "level", "name", "at", "size"])?;
    let sides = required(table, &entries, "size")?;
    let size = position(sides).ok().and_then(|it| Size::new(it.x, it.y).ok());
    let screen = Screen {
        name: find(&entries, "name").map(Field::text).transpose()?,
        at: find(&entries, "at").map(position).transpose()?,
        size: size.ok_or_else(|| sides.expected("a width and a height, such as [16, 16]"))?,
    };
    Ok((scope(table, &entries)?, screen))
}

fn allow(table: Field<'_>) -> Result<(Scope, Code, Option<Pos>), Error> {
    let entries = table.entries_among(&["file", "level", "code", "at", "reason"])?;
    let names: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
    let code = Code::ALL[required(table, &entries, "code")?.choice("code", &names)?];
    Ok((scope(table, &entries)?, code, find(&entries, "at").map(position).transpose()?))
}

fn scope(table: Field<'_>, entries: &[Entry<'_>]) -> Result<Scope, Error> {
    let part = |name| find(entries, name).map(Field::pattern).transpose();
    Ok(Scope { line: table.line(), file: part("file")?, level: part("level")? })
}

/// `[3, 4]`, or `{ x = 3, y = 4 }` as in JSON, or `"3,4"` as in reports.
fn position(field: Field<'_>) -> Result<Pos, Error> {
    let text = if field.value.is_table() {
        let entries = field.entries()?;
        ["x", "y"].iter().filter_map(|name| find(&entries, name)?.text().ok()).collect()
    } else {
        each(field, Field::text)?
    };
    parse_position(&text.join(",")).ok_or_else(|| field.expected("a position, such as [3, 4]"))
}

fn each<'a, T>(
    field: Field<'a>,
    read: impl Fn(Field<'a>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    field.each().into_iter().map(read).collect()
}
