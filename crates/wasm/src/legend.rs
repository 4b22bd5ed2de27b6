//! Changes the text of a legend as a click asks, and keeps its comments and its form.

use serde::Serialize;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};
use wasm_bindgen::prelude::*;

/// What tells two rules, or two starts, from each other.
const SUBJECTS: [&str; 4] = ["match", "unless", "file", "level"];

/// What the page's controls show.
#[derive(Serialize)]
struct Settings<'a> {
    view: Option<&'a str>,
    goal: Option<&'a str>,
    spends_keys: Option<bool>,
    can_restart: bool,
    is_in_pixels: bool,
    height: Option<f64>,
    distance: Option<f64>,
    size: Option<Vec<f64>>,
    air_jumps: Option<f64>,
    /// The characters that a rule is for, and its role.
    characters: Vec<(&'a str, &'a str)>,
}

/// As JSON.
#[wasm_bindgen(js_name = readSettings)]
pub fn read_settings(legend: &str) -> Result<String, JsError> {
    let document: DocumentMut = legend.parse()?;
    let get =
        |path: &str| path.split('.').try_fold(document.as_item(), |item, name| item.get(name));
    let number = |it: &Value| it.as_float().or(it.as_integer().map(|it| it as f64));
    let number_at = |path| get(path)?.as_value().and_then(number);
    let rules = (0..).map_while(|index| document.get("rule")?.get(index));
    let characters = rules.filter_map(|rule| {
        Some((rule.get("match")?.get("character")?.as_str()?, rule.get("role")?.as_str()?))
    });
    Ok(serde_json::to_string(&Settings {
        view: get("view").and_then(Item::as_str),
        goal: get("goal").and_then(Item::as_str),
        spends_keys: get("spend-keys").and_then(Item::as_bool),
        can_restart: get("restart").and_then(Item::as_bool) == Some(true),
        is_in_pixels: get("player.units").and_then(Item::as_str) == Some("pixels"),
        height: number_at("player.jump.height"),
        distance: number_at("player.jump.distance"),
        size: get("player.size").and_then(|it| it.as_array()?.iter().map(number).collect()),
        air_jumps: number_at("player.air-jumps"),
        characters: characters.collect(),
    })?)
}

/// Gives a setting such as `player.jump.height` this TOML value, or takes it out.
#[wasm_bindgen(js_name = withSetting)]
pub fn with_setting(legend: &str, path: &str, value: Option<String>) -> Result<String, JsError> {
    let mut document: DocumentMut = legend.parse()?;
    let mut names = Vec::from_iter(path.split('.'));
    let last = names.pop().unwrap_or_default();
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for (depth, name) in names.into_iter().enumerate() {
        let empty = if depth == 0 { toml_edit::table() } else { InlineTable::new().into() };
        let inner = table.entry(name).or_insert(empty).as_table_like_mut();
        table = inner.ok_or_else(|| JsError::new(&format!("`{name}` must be a table")))?;
    }
    match (value, table.get_mut(last).and_then(Item::as_value_mut)) {
        (Some(value), Some(old)) => {
            let mut new: Value = value.parse()?;
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (Some(value), None) => _ = table.insert(last, value.parse::<Value>()?.into()),
        (None, _) => _ = table.remove(last),
    }
    Ok(document.to_string())
}

/// Puts a table first in the list `rule` or `start`, in place of any that is about the same.
#[wasm_bindgen(js_name = withEntry)]
pub fn with_entry(legend: &str, list: &str, entry: &str) -> Result<String, JsError> {
    let mut document: DocumentMut = legend.parse()?;
    let mut entry: Table = entry.parse::<DocumentMut>()?.into_table();
    let about = subject(&entry);
    match document.entry(list).or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(tables) => {
            entry.set_position(tables.get(0).and_then(Table::position));
            entry.set_implicit(false);
            entry.decor_mut().set_prefix("\n");
            let others = tables.iter().filter(|it| subject(*it) != about).cloned();
            *tables = [entry].into_iter().chain(others).collect();
        }
        Item::Value(Value::Array(tables)) => {
            tables.retain(|it| it.as_inline_table().is_none_or(|it| subject(it) != about));
            tables
                .insert_formatted(0, Value::from(entry.into_inline_table()).decorated("\n  ", ""));
        }
        _ => return Err(JsError::new(&format!("`{list}` must be a list; write it as [[{list}]]"))),
    }
    Ok(document.to_string())
}

fn subject(entry: &dyn TableLike) -> [Option<String>; 4] {
    SUBJECTS.map(|name| Some(entry.get(name)?.to_string().trim().to_owned()))
}
