//! The fields that every command's JSON shares.

use gridkeep::Pos;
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
