//! What matters of Tiled's files, under the names that its JSON gives them.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use super::properties::Properties;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub(super) orientation: String,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) infinite: bool,
    pub(super) properties: Properties,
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
    pub(super) image: String,
    pub(super) imagewidth: f64,
    pub(super) columns: f64,
    pub(super) margin: f64,
    pub(super) spacing: f64,
    /// The folder that its images are named from.
    #[serde(skip)]
    pub(super) folder: std::path::PathBuf,
    pub(super) objectalignment: String,
    pub(super) tileoffset: Corner,
    /// `grid` if its tiles are drawn at the size of a cell.
    pub(super) tilerendersize: String,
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
    pub(super) image: String,
    pub(super) x: f64,
    pub(super) y: f64,
    /// Its sides, where it has a picture of its own or a part of one.
    pub(super) imagewidth: f64,
    pub(super) imageheight: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    /// The shapes of the collision editor.
    pub(super) objectgroup: Option<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) visible: Option<bool>,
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
    pub(super) visible: Option<bool>,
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

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Corner {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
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
