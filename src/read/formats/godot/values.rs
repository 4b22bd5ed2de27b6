//! Godot's values as numbers, points and properties.

use tscn::Value;

use crate::read::raw_map::attributes::{Attributes, Kind, Source};
use crate::read::raw_map::shapes::Point;

use super::files::File;

/// The entries of any kind of array, or the arguments of a constructor.
pub(super) fn entries(value: &Value) -> &[Value] {
    match value {
        Value::Array(entries)
        | Value::Call { args: entries, .. }
        | Value::TypedArray { items: entries, .. } => entries,
        _ => &[],
    }
}

pub(super) fn numbers(value: &Value) -> Vec<f64> {
    entries(value).iter().filter_map(Value::as_num).collect()
}

pub(super) fn points(value: &Value) -> Vec<Point> {
    numbers(value).chunks_exact(2).map(|it| (it[0], it[1])).collect()
}

pub(super) fn point(value: Option<&Value>, usual: Point) -> Point {
    value.and_then(|it| points(it).first().copied()).unwrap_or(usual)
}

pub(super) fn number(value: Option<&Value>, usual: f64) -> f64 {
    value.and_then(Value::as_num).unwrap_or(usual)
}

pub(super) fn flag(value: Option<&Value>, usual: bool) -> bool {
    if let Some(Value::Ident(word)) = value { word == "true" } else { usual }
}

/// A collision layer or mask, which is 1 unless it is written.
pub(super) fn bits(value: Option<&Value>) -> u32 {
    number(value, 1.0) as i64 as u32
}

pub(super) fn entry<'a>(dictionary: &'a Value, key: &str) -> Option<&'a Value> {
    let Value::Dict(entries) = dictionary else { return None };
    entries.iter().find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
}

/// Adds a value of `file` as a property. A path to a node starts from the node at `own`.
pub(super) fn add_property(
    attributes: &mut Attributes,
    name: &str,
    value: &Value,
    (file, own): (&File, &str),
    source: Source,
) {
    let (text, kind) = match value {
        Value::Str(text) | Value::Name(text) | Value::Color(text) => (text.clone(), Kind::Text),
        Value::Num(number) => (number.to_string(), Kind::Number),
        Value::Ident(word) if word == "true" || word == "false" => (word.clone(), Kind::Flag),
        Value::Call { name, args } if name == "NodePath" => (
            args.first()
                .and_then(Value::as_str)
                .filter(|it| !it.is_empty())
                .map(|it| followed(own, it))
                .unwrap_or_default(),
            Kind::Reference,
        ),
        Value::Call { name, .. } if name.ends_with("Resource") => {
            (file.path_of(value).unwrap_or_default().into(), Kind::Text)
        }
        Value::Call { name, .. } if !name.ends_with("Array") => {
            (numbers(value).iter().map(f64::to_string).collect::<Vec<_>>().join(","), Kind::Text)
        }
        Value::Dict(members) => {
            for (member, value) in
                members.iter().filter_map(|(name, value)| Some((name.as_str()?, value)))
            {
                add_property(
                    attributes,
                    &format!("{name:.80}.{member}"),
                    value,
                    (file, own),
                    source,
                );
            }
            return;
        }
        // A long list is data, and no setting.
        _ => {
            let source = if source == Source::Property { Source::List } else { source };
            for entry in entries(value).iter().take(64) {
                add_property(attributes, name, entry, (file, own), source);
            }
            return;
        }
    };
    attributes.add_property(name, text, kind, source);
}

/// The path from the root of the node that `path` leads to from `own`.
fn followed(own: &str, path: &str) -> String {
    let mut names: Vec<&str> = own.split('/').filter(|it| !it.is_empty()).collect();
    for name in path.split(':').next().unwrap_or(path).split('/').filter(|&it| it != ".") {
        if name == ".." { _ = names.pop() } else { names.push(name) }
    }
    names.join("/")
}
