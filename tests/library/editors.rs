//! Writes small levels as Tiled and LDtk save them.

use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

pub const TILE: usize = 16;

pub struct Object {
    pub x: usize,
    pub y: usize,
    pub class: String,
    /// An object of names and values.
    pub properties: Value,
}

pub struct Drawing {
    pub width: usize,
    pub walls: Vec<u32>,
    pub objects: Vec<Object>,
}

/// The `data` of a Tiled layer, in Base64.
pub fn packed(compression: &str, gids: &[u32]) -> String {
    use flate2::write::{GzEncoder, ZlibEncoder};
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    let raw: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut bytes = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut bytes, Default::default()).write_all(&raw).unwrap(),
        "gzip" => GzEncoder::new(&mut bytes, Default::default()).write_all(&raw).unwrap(),
        "zstd" => bytes = compress_to_vec(&raw[..], CompressionLevel::Fastest),
        _ => bytes = raw,
    }
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn kind(name: &str, value: &Value) -> &'static str {
    match value {
        _ if name == "target" => "object",
        Value::Bool(_) => "bool",
        Value::Number(_) => "int",
        _ => "string",
    }
}

impl Object {
    fn properties(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.properties.as_object().into_iter().flatten()
    }
}

impl Drawing {
    /// `#` is a wall and `.` floor. Any other character is the objects that `things` has for it.
    pub fn new(map: &str, things: &[(char, &str, Value)]) -> Self {
        let rows: Vec<&str> = map.split('/').collect();
        let cells =
            || (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |it| (it, y)));
        let usual = [('@', "Player", Value::Null), ('>', "Exit", Value::Null)];
        let mut objects = Vec::new();
        for ((x, cell), y) in cells() {
            let is_given = things.iter().any(|it| it.0 == cell);
            let all = if is_given { things } else { &usual };
            objects.extend(all.iter().filter(|it| it.0 == cell).map(|(_, class, properties)| {
                Object { x, y, class: class.to_string(), properties: properties.clone() }
            }));
        }
        let walls = cells().map(|((_, cell), _)| u32::from(cell == '#')).collect();
        Self { width: rows[0].len(), walls, objects }
    }

    fn height(&self) -> usize {
        self.walls.len() / self.width
    }

    /// `encoding` is `csv`, `xml`, or a compression.
    pub fn tmx(&self, encoding: &str) -> String {
        let gids = || self.walls.iter();
        let data = match encoding {
            "csv" => {
                let numbers: Vec<String> = gids().map(u32::to_string).collect();
                format!(r#" encoding="csv">{}"#, numbers.join(","))
            }
            "xml" => gids().fold(">".into(), |all, gid| format!(r#"{all}<tile gid="{gid}"/>"#)),
            _ => format!(
                r#" encoding="base64" compression="{encoding}">{}"#,
                packed(encoding, &self.walls)
            ),
        };
        let object = |(id, it): (usize, &Object)| {
            let property = |(name, value): (&String, &Value)| {
                let text = value.as_str().map_or(value.to_string(), String::from);
                format!(r#"<property name="{name}" type="{}" value="{text}"/>"#, kind(name, value))
            };
            let (x, y, properties) =
                (it.x * TILE, it.y * TILE, it.properties().map(property).collect::<String>());
            format!(
                r#"<object id="{id}" type="{}" x="{x}" y="{y}" width="{TILE}" height="{TILE}"><properties>{properties}</properties></object>"#,
                it.class
            )
        };
        format!(
            r#"<map orientation="orthogonal" width="{}" height="{}" tilewidth="{TILE}" tileheight="{TILE}">
            <tileset firstgid="1" name="t" tilewidth="{TILE}" tileheight="{TILE}"/>
            <layer name="Walls"><data{data}</data></layer><objectgroup name="Things">{}</objectgroup></map>"#,
            self.width,
            self.height(),
            (1..).zip(&self.objects).map(object).collect::<String>()
        )
    }

    /// Its objects are tiles, which hang from their bottom left corners.
    pub fn tmj(&self, compression: Option<&str>) -> String {
        let object = |(id, it): (usize, &Object)| {
            let property = |(name, value): (&String, &Value)| json!({"name": name, "type": kind(name, value), "value": value});
            let properties: Vec<Value> = it.properties().map(property).collect();
            json!({"id": id, "gid": 2, "type": it.class, "x": it.x * TILE, "y": (it.y + 1) * TILE, "width": TILE, "height": TILE, "properties": properties})
        };
        let walls = match compression {
            Some(it) => {
                json!({"name": "Collision", "encoding": "base64", "compression": it, "data": packed(it, &self.walls)})
            }
            None => json!({"name": "Collision", "data": self.walls}),
        };
        let objects: Vec<Value> = (1..).zip(&self.objects).map(object).collect();
        json!({
            "width": self.width, "height": self.height(), "tilewidth": TILE, "tileheight": TILE,
            "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": TILE, "tileheight": TILE}],
            "layers": [walls, {"name": "Objects", "objects": objects}],
        })
        .to_string()
    }

    /// `pivot` is in halves of a cell.
    pub fn ldtk(&self, pivot: usize) -> String {
        let entity = |it: &Object| {
            let field = |(name, value)| json!({"__identifier": name, "__value": value});
            let fields: Vec<Value> = it.properties().map(field).collect();
            let (share, px) =
                (pivot as f64 / 2.0, [it.x, it.y].map(|it| it * TILE + pivot * TILE / 2));
            json!({"__identifier": it.class, "__pivot": [share, share], "px": px, "width": TILE, "height": TILE, "fieldInstances": fields})
        };
        let entities: Vec<Value> = self.objects.iter().map(entity).collect();
        json!({
            "defs": {"layers": [{"identifier": "Grid", "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
            "levels": [{"pxWid": self.width * TILE, "pxHei": self.height() * TILE, "layerInstances": [
                {"__identifier": "Entities", "__gridSize": TILE, "entityInstances": entities},
                {"__identifier": "Grid", "__gridSize": TILE, "__cWid": self.width, "__cHei": self.height(), "intGridCsv": self.walls},
            ]}],
        })
        .to_string()
    }
}
