//! The fields that every command's JSON shares.

use gridkeep::Pos;
use gridkeep::level::{Census, Level};
use gridkeep::read::Loaded;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct At {
    x: usize,
    y: usize,
}

impl From<Pos> for At {
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x, y }
    }
}

#[derive(Serialize)]
pub struct MapObject<'a, Fields> {
    pub file: &'a str,
    pub index: usize,
    pub name: Option<&'a str>,
    pub width: usize,
    pub height: usize,
    #[serde(flatten)]
    pub fields: Fields,
}

/// A place in a world, by its level's name and its position there.
#[derive(Serialize)]
pub struct InLevel<'a> {
    level: &'a str,
    x: usize,
    y: usize,
}

impl<'a> InLevel<'a> {
    pub fn new(world: &'a Level, at: Pos) -> Option<Self> {
        world.locate(at).map(|(level, Pos { x, y })| Self { level, x, y })
    }
}

/// What was understood of a level's file, and then a command's own fields.
#[derive(Serialize)]
pub struct Reading<'a, Fields> {
    format: &'static str,
    understood: Understood,
    warnings: &'a [String],
    #[serde(flatten)]
    fields: Fields,
}

#[derive(Serialize)]
struct Understood {
    walls: usize,
    keys: usize,
    doors: usize,
    switches: usize,
    treasure: usize,
    exits: usize,
    one_ways: usize,
    portals: usize,
}

impl<'a, Fields> Reading<'a, Fields> {
    pub fn new(loaded: &'a Loaded, fields: Fields) -> Self {
        let Census { walls, keys, doors, switches, treasure, exits, one_ways, portals, .. } =
            loaded.level.census();
        let understood =
            Understood { walls, keys, doors, switches, treasure, exits, one_ways, portals };
        Self { format: loaded.format.name(), understood, warnings: &loaded.warnings, fields }
    }
}

#[derive(Serialize)]
pub struct ErrorObject<'a> {
    pub file: &'a str,
    pub error: String,
}

/// A list that is made as it is written, since it may have an entry for each cell.
pub struct Each<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Appends `object` as one line.
pub fn push_line(out: &mut Vec<u8>, object: &impl Serialize) {
    serde_json::to_writer(&mut *out, object).expect("plain data can be written to memory");
    out.push(b'\n');
}
