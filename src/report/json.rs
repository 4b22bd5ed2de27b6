//! The fields that all JSON shares.

use serde::{Serialize, Serializer};

use crate::check::Play;
use crate::grid::Pos;
use crate::level::Level;

use super::origin::Origin;

#[derive(Serialize)]
pub(super) struct At {
    x: usize,
    y: usize,
}

impl From<Pos> for At {
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x, y }
    }
}

/// `at`, and in a world also `in`: the level's name and the position there.
#[derive(Serialize)]
pub(super) struct Place<'a> {
    at: Option<At>,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    pub(super) within: Option<InLevel<'a>>,
}

#[derive(Serialize)]
pub(super) struct InLevel<'a> {
    level: &'a str,
    x: usize,
    y: usize,
}

impl<'a> Place<'a> {
    pub(super) fn new(world: Option<&'a Level>, at: Option<Pos>) -> Self {
        let located = world.zip(at).and_then(|(world, at)| world.locate(at));
        let within = located.map(|(level, Pos { x, y })| InLevel { level, x, y });
        Self { at: at.map(At::from), within }
    }
}

/// A list that is made as it is written, since it may have an entry for each cell.
pub(super) struct Each<I>(pub(super) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The object for a map, whose `fields` follow those that all have.
pub(super) fn of_map(
    origin: &Origin,
    name: Option<&str>,
    (width, height): (usize, usize),
    fields: impl Serialize,
) -> String {
    #[derive(Serialize)]
    struct Object<'a, Fields> {
        file: &'a str,
        index: usize,
        name: Option<&'a str>,
        width: usize,
        height: usize,
        #[serde(flatten)]
        fields: Fields,
    }
    line(&Object { file: &origin.file, index: origin.index, name, width, height, fields })
}

pub(crate) fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("plain data can be written to memory")
}

#[derive(Serialize)]
pub(super) struct HeldPress {
    press: String,
    frames: usize,
}

pub(super) fn presses(play: &Play) -> Vec<HeldPress> {
    play.held_presses()
        .map(|(press, frames)| HeldPress { press: press.to_string(), frames })
        .collect()
}
