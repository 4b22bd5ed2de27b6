//! Tiled's `.world`: a list of maps, and where each lies.

use serde::Deserialize;

use crate::read::error::{Error, ErrorKind};
use crate::read::text::json::from_json;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Placed>,
    #[serde(default)]
    patterns: Vec<serde::de::IgnoredAny>,
}

/// A map's file, and its corner in pixels.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::read) struct Placed {
    pub(in crate::read) file_name: String,
    #[serde(default)]
    pub(in crate::read) x: f64,
    #[serde(default)]
    pub(in crate::read) y: f64,
}

pub(in crate::read) fn read(text: &str) -> Result<Vec<Placed>, Error> {
    let World { maps, patterns } = from_json(text, "a Tiled world")?;
    if !patterns.is_empty() {
        let message =
            "this world finds its maps by `patterns`, which are not read; list them under `maps`";
        return Err(Error::malformed(message).with_kind(ErrorKind::Unsupported));
    }
    Ok(maps)
}
