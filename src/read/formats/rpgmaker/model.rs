//! The parts of a project's JSON that are read.

use serde::Deserialize;
use serde_json::Value;

use super::commands::code;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct System {
    pub(super) start_map_id: u32,
    pub(super) start_x: usize,
    pub(super) start_y: usize,
    #[serde(default)]
    pub(super) switches: Vec<Option<String>>,
    pub(super) boat: Option<Vehicle>,
    pub(super) ship: Option<Vehicle>,
    pub(super) airship: Option<Vehicle>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Vehicle {
    pub(super) start_map_id: u32,
}

#[derive(Deserialize)]
pub(super) struct Tileset {
    pub(super) flags: Vec<Option<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Map {
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) tileset_id: usize,
    #[serde(default)]
    pub(super) scroll_type: u8,
    pub(super) data: Vec<Option<i64>>,
    pub(super) events: Vec<Option<Event>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Event {
    pub(super) name: String,
    pub(super) note: String,
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) pages: Vec<Page>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Page {
    pub(super) conditions: Conditions,
    pub(super) image: Image,
    pub(super) list: Vec<Command>,
    pub(super) move_type: u8,
    pub(super) move_route: Value,
    pub(super) priority_type: u8,
    pub(super) through: bool,
    pub(super) trigger: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Conditions {
    pub(super) actor_valid: bool,
    pub(super) item_id: u32,
    pub(super) item_valid: bool,
    pub(super) self_switch_ch: String,
    pub(super) self_switch_valid: bool,
    pub(super) switch1_id: u32,
    pub(super) switch1_valid: bool,
    pub(super) switch2_id: u32,
    pub(super) switch2_valid: bool,
    pub(super) variable_valid: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Image {
    pub(super) tile_id: i64,
}

#[derive(Deserialize)]
pub(in crate::read) struct Command {
    pub(super) code: u32,
    indent: Option<usize>,
    #[serde(default)]
    parameters: Vec<Value>,
}

impl Command {
    pub(super) fn call(common_event: usize) -> Self {
        Self { code: code::CALL, indent: None, parameters: vec![common_event.into()] }
    }

    pub(super) fn indent(&self) -> usize {
        self.indent.unwrap_or(0)
    }

    pub(super) fn parameter(&self, index: usize) -> &Value {
        self.parameters.get(index).unwrap_or(&Value::Null)
    }

    pub(super) fn number(&self, index: usize) -> i64 {
        self.parameter(index).as_i64().unwrap_or(0)
    }

    pub(super) fn text(&self, index: usize) -> &str {
        self.parameter(index).as_str().unwrap_or_default()
    }

    /// Whether it is up to the player that its block runs.
    pub(super) fn is_choice(&self) -> bool {
        match self.code {
            // The way that the player faces, and a button that they press.
            code::BRANCH => matches!(self.number(0), 6 | 11),
            code::WHEN_CHOSEN | code::WHEN_CANCELLED => true,
            code::IF_WON | code::IF_ESCAPED | code::IF_LOST => true,
            _ => false,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::read) struct CommonEvent {
    pub(super) trigger: u8,
    pub(super) switch_id: u32,
    pub(super) list: Vec<Command>,
}

/// An item, a skill, a troop or an enemy.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) pages: Vec<Page>,
    pub(super) drop_items: Vec<Loot>,
    /// When it can be used: 0 always, 1 in a fight, 2 from the menu, 3 never.
    pub(super) occasion: u8,
    pub(super) consumable: bool,
    effects: Vec<UseEffect>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct UseEffect {
    code: u32,
    data_id: usize,
}

impl Entry {
    /// The calls of common events that using it makes.
    pub(super) fn calls(&self) -> Vec<Command> {
        const COMMON_EVENT: u32 = 44;
        let calls = self.effects.iter().filter(|it| it.code == COMMON_EVENT);
        calls.map(|it| Command::call(it.data_id)).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Loot {
    pub(super) kind: u8,
    pub(super) data_id: u32,
}
