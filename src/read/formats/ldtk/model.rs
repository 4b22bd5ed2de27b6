//! The fields of LDtk's files that are needed, and no more, since the rest change between versions.

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) world_layout: Option<String>,
    pub(super) default_grid_size: Option<f64>,
    pub(super) defs: Definitions,
    pub(super) levels: Vec<Level>,
    pub(super) worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: Option<String>,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) identifier: String,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) int_grid_values: Vec<Named>,
    pub(super) int_grid_values_groups: Vec<Named>,
}

/// An IntGrid value, or a group of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Named {
    pub(super) identifier: Option<String>,
    /// Old projects leave it out, and count from 1.
    pub(super) value: Option<u32>,
    pub(super) uid: Option<i64>,
    pub(super) group_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: f64,
    pub(super) enum_tags: Vec<EnumTag>,
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) world_x: f64,
    pub(super) world_y: f64,
    pub(super) world_depth: i64,
    pub(super) px_wid: f64,
    pub(super) px_hei: f64,
    pub(super) field_instances: Vec<Field>,
    pub(super) external_rel_path: Option<String>,
    pub(super) layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) layer_def_uid: Option<i64>,
    pub(super) int_grid_csv: Vec<u32>,
    /// Before version 0.8.
    pub(super) int_grid: Option<Vec<OldValue>>,
    pub(super) grid_tiles: Vec<Tile>,
    pub(super) auto_layer_tiles: Vec<Tile>,
    pub(super) visible: Option<bool>,
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub(super) coord_id: u32,
    /// From 0.
    pub(super) v: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) px: (f64, f64),
    pub(super) t: u32,
    /// Its corner in the tileset's image.
    pub(super) src: (f64, f64),
    /// A bit for each axis that is mirrored.
    pub(super) f: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    /// Old projects have this and the sides only in the definition.
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<(f64, f64)>,
    #[serde(rename = "__tags")]
    pub(super) tags: Vec<String>,
    pub(super) iid: String,
    pub(super) px: (f64, f64),
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__value", default)]
    pub(super) value: Value,
}
