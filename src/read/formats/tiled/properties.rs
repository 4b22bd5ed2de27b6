//! Properties as a map has them, and what the project's custom types add.
//!
//! A map leaves out each member of a class that has its default value, and in JSON the members'
//! types too. An enum may be saved as a number, and one of flags holds several values.

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::read::raw_map::attributes::{Attributes, Kind, Source};

/// Classes may hold each other, and so stand for far more than their file.
const DEEPEST: usize = 16;
const MOST_DEFAULTS: usize = 4096;

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties(pub(super) Vec<Property>);

#[derive(Clone, Default)]
pub(super) struct Property {
    pub(super) name: String,
    /// One of Tiled's own types, or empty.
    pub(super) kind: String,
    /// The name of its class or enum, or empty.
    pub(super) custom: String,
    pub(super) content: Content,
}

#[derive(Clone, Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    Simple(String),
    Members(Vec<Property>),
    Items(Vec<Property>),
}

/// A list of names, types and values, or before Tiled 1.2 a plain table.
impl From<Value> for Properties {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Array(typed) => typed.into_iter().map(Property::typed).collect(),
            Value::Object(plain) => plain.into_iter().map(Property::plain).collect(),
            _ => Vec::new(),
        })
    }
}

impl Property {
    fn typed(mut entry: Value) -> Self {
        let text = |key: &str| entry[key].as_str().unwrap_or_default().to_owned();
        let (name, kind, custom) =
            (text("name"), text("type"), text("propertytype") + &text("propertyType"));
        let value = entry.get_mut("value").map(Value::take).unwrap_or_default();
        let plain = Self::plain((name, value));
        Self { kind: if kind.is_empty() { plain.kind } else { kind }, custom, ..plain }
    }

    fn plain((name, value): (String, Value)) -> Self {
        let item = |item: Value| match item.get("value") {
            Some(_) => Self::typed(item),
            None => Self::plain((String::new(), item)),
        };
        let (kind, content) = match value {
            Value::Null => ("", Content::Nothing),
            Value::Bool(flag) => ("bool", Content::Simple(flag.to_string())),
            Value::Number(number) => ("float", Content::Simple(number.to_string())),
            Value::String(text) => ("", Content::Simple(text)),
            Value::Array(items) => ("", Content::Items(items.into_iter().map(item).collect())),
            Value::Object(members) => {
                ("", Content::Members(members.into_iter().map(Self::plain).collect()))
            }
        };
        Self { name, kind: kind.into(), custom: String::new(), content }
    }
}

/// The custom types of a project, by name.
#[derive(Default, Deserialize)]
#[serde(from = "Project")]
pub(super) struct Types(HashMap<String, Type>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Type>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Type {
    name: String,
    members: Properties,
    values: Vec<String>,
    values_as_flags: bool,
}

impl From<Project> for Types {
    fn from(project: Project) -> Self {
        Self(project.property_types.into_iter().map(|it| (it.name.clone(), it)).collect())
    }
}

impl Types {
    /// A class's members become `name.member`.
    pub(super) fn attributes(&self, properties: &Properties) -> Attributes {
        let mut attributes = Attributes::default();
        for it in properties.0.iter() {
            self.add(&mut attributes, &it.name, it, None, Source::Property, 0);
        }
        attributes
    }

    /// Gives a thing the members of its class that it lacks.
    pub(super) fn add_defaults(&self, thing: &mut Attributes, class: &str) {
        if let Some(class) = self.0.get(class) {
            thing.inherit(&self.attributes(&class.members));
        }
    }

    /// `declared` is the member of a class that `property` sets.
    fn add(
        &self,
        out: &mut Attributes,
        name: &str,
        property: &Property,
        declared: Option<&Property>,
        source: Source,
        depth: usize,
    ) {
        let Property { kind, custom, .. } = declared.unwrap_or(property);
        match &property.content {
            Content::Simple(text) if !custom.is_empty() => {
                self.add_enum(out, name, text, property, custom, source)
            }
            Content::Simple(text) => add_simple(out, name, kind, text, source),
            Content::Items(items) if !items.is_empty() => {
                for item in items.iter() {
                    self.add(out, name, item, None, Source::List, depth);
                }
            }
            Content::Members(members) => {
                let is_in_bounds = depth < DEEPEST && out.0.len() < MOST_DEFAULTS;
                let class = match self.0.get(custom) {
                    Some(class) if is_in_bounds => &class.members.0[..],
                    _ => &[],
                };
                let mut left: HashMap<&str, &Property> =
                    class.iter().map(|it| (&*it.name, it)).collect();
                // A class may give other defaults to a member that is a class itself.
                let inner = declared.and_then(|it| {
                    if let Content::Members(inner) = &it.content { Some(inner) } else { None }
                });
                let inner = inner
                    .into_iter()
                    .flatten()
                    .filter(|it| !members.iter().any(|own| own.name == it.name));
                for member in members.iter().chain(inner) {
                    let declared = left.remove(&*member.name);
                    self.add(
                        out,
                        &format!("{name}.{}", member.name),
                        member,
                        declared,
                        source,
                        depth + 1,
                    );
                }
                for member in class.iter().filter(|it| left.contains_key(&*it.name)) {
                    self.add(
                        out,
                        &format!("{name}.{}", member.name),
                        member,
                        None,
                        source,
                        depth + 1,
                    );
                }
            }
            // An empty list still overrides what would be inherited.
            _ => add_simple(out, name, "", "", source),
        }
    }

    fn add_enum(
        &self,
        out: &mut Attributes,
        name: &str,
        text: &str,
        property: &Property,
        custom: &str,
        source: Source,
    ) {
        let is_number = matches!(&*property.kind, "int" | "float");
        let values: Vec<&str> =
            match (self.0.get(custom), if is_number { text.parse::<usize>().ok() } else { None }) {
                (Some(Type { values, values_as_flags: true, .. }), Some(bits)) => values
                    .iter()
                    .zip(0..usize::BITS)
                    .filter(|(_, bit)| bits >> bit & 1 == 1)
                    .map(|(value, _)| &**value)
                    .collect(),
                (Some(Type { values, .. }), Some(index)) if index < values.len() => {
                    vec![&values[index]]
                }
                (Some(Type { values_as_flags: true, .. }) | None, None) if text.contains(',') => {
                    text.split(',').collect()
                }
                _ => return add_simple(out, name, &property.kind, text, source),
            };
        let source = if values.len() > 1 { Source::List } else { source };
        for value in values.iter().chain(values.is_empty().then_some(&"")) {
            add_simple(out, name, "", value, source);
        }
        // A rule may also match the value as it was saved.
        out.add_property(name, text.into(), Kind::Text, Source::Derived);
    }
}

fn add_simple(out: &mut Attributes, name: &str, kind: &str, value: &str, source: Source) {
    let (value, kind) = match kind {
        "bool" => (value.into(), Kind::Flag),
        "int" | "float" => {
            (value.parse::<f64>().map_or(value.into(), |it| it.to_string()), Kind::Number)
        }
        "object" => (if value == "0" { "" } else { value }.into(), Kind::Reference),
        "color" if value.len() == 9 => (value.replacen("#ff", "#", 1), Kind::Text),
        _ => (value.into(), Kind::Text),
    };
    out.add_property(name, value, kind, source);
}
