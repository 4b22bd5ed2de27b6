//! What matters of Tiled's files, under the names that its JSON gives them.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use crate::read::sheet::attributes::{Attributes, Kind, Source};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub(super) orientation: String,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) infinite: bool,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) objectalignment: String,
    #[serde(deserialize_with = "tiles")]
    pub(super) tiles: Vec<Tile>,
    /// Before Tiled 1.2, by the tile's number.
    pub(super) tileproperties: std::collections::BTreeMap<String, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    pub(super) properties: Properties,
    /// The shapes of the collision editor.
    pub(super) objectgroup: Option<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) properties: Properties,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) compression: String,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

/// What is `None` or empty may come from a template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: Option<u32>,
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) template: Option<String>,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) text: Option<de::IgnoredAny>,
    pub(super) polygon: Vec<Corner>,
    pub(super) polyline: Vec<Corner>,
    pub(super) properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Corner {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties(pub(super) Attributes);

impl Properties {
    /// Adds a value of one of Tiled's simple types.
    pub(super) fn add(&mut self, name: &str, kind: &str, value: &str, source: Source) {
        let (value, kind) = match kind {
            "bool" => (value.into(), Kind::Flag),
            "int" | "float" => {
                (value.parse::<f64>().map_or(value.into(), |it| it.to_string()), Kind::Number)
            }
            "object" => (if value == "0" { "" } else { value }.into(), Kind::Reference),
            "color" if value.len() == 9 => (value.replacen("#ff", "#", 1), Kind::Text),
            _ => (value.into(), Kind::Text),
        };
        self.0.add_property(name, value, kind, source);
    }

    fn add_typed(&mut self, name: &str, typed: &Value, source: Source) {
        match (typed["type"].as_str().unwrap_or_default(), &typed["value"]) {
            ("list", Value::Array(items)) => {
                items.iter().for_each(|item| self.add_typed(name, item, Source::List))
            }
            (kind @ "color", Value::String(text)) => self.add(name, kind, text, source),
            (kind @ "object", Value::Number(id)) => self.add(name, kind, &id.to_string(), source),
            (_, value) => self.0.add_json(name, value, source),
        }
    }
}

/// A list of names, types and values, or before Tiled 1.2 a plain table.
impl From<Value> for Properties {
    fn from(value: Value) -> Self {
        let mut properties = Self::default();
        for typed in value.as_array().into_iter().flatten() {
            properties.add_typed(
                typed["name"].as_str().unwrap_or_default(),
                typed,
                Source::Property,
            );
        }
        for (name, value) in value.as_object().into_iter().flatten() {
            properties.0.add_json(name, value, Source::Property);
        }
        properties
    }
}

/// A list, or before Tiled 1.2 a table by the tile's number.
fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let numbered = |(id, tile): (String, Value)| {
        Ok(Tile { id: id.parse().unwrap_or_default(), ..Tile::deserialize(tile)? })
    };
    match Value::deserialize(deserializer)? {
        Value::Object(tiles) => tiles.into_iter().map(numbered).collect(),
        tiles => Vec::deserialize(tiles),
    }
    .map_err(de::Error::custom)
}

// By hand, because an untagged enum would hold 32 bytes for each tile.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tiles, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, tiles: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(tiles)).map(Data::Numbers)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
