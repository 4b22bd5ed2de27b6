//! Tilesets, and the tiles of a layer in each of its encodings.

use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use hashbrown::HashMap;

use crate::read::error::Error;
use crate::read::files::{FileCache, resolve};
use crate::read::sheet::attributes::Attributes;
use crate::read::text::json::from_json;
use crate::read::text::xml::is_xml;

use super::model::{Data, Tileset};
use super::tmx;

/// The four high bits of a tile's number say how it is flipped.
const GID_BITS: u32 = 0x0fff_ffff;

/// The tilesets of a map or a template, in order of their first numbers.
pub(super) struct Tilesets(Vec<(u32, Arc<Described>)>);

/// A tileset, with the attributes of its tiles by their numbers.
struct Described(Tileset, HashMap<u32, Attributes>);

impl Tilesets {
    pub(super) fn load(
        tilesets: impl IntoIterator<Item = Tileset>,
        files: &FileCache,
        folder: &Path,
    ) -> Result<Self, Error> {
        let load = |tileset: Tileset| {
            let parse = |text: &str| external(text).map(Described::new);
            Ok(match &tileset.source {
                Some(source) => {
                    (tileset.firstgid, files.shared(&resolve(folder, source), "tileset", parse)?)
                }
                None => (tileset.firstgid, Arc::new(Described::new(tileset))),
            })
        };
        let mut loaded = tilesets.into_iter().map(load).collect::<Result<Vec<_>, Error>>()?;
        loaded.sort_by_key(|&(first, _)| first);
        Ok(Self(loaded))
    }

    /// A tile's attributes and its tileset.
    pub(super) fn describe(&self, gid: u32) -> Result<(Attributes, &Tileset), Error> {
        let gid = gid & GID_BITS;
        let (first, owner) = self.0[..self.0.partition_point(|&(first, _)| first <= gid)]
            .last()
            .ok_or_else(|| Error::malformed(format!("the tile {gid} belongs to no tileset")))?;
        let (Described(tileset, tiles), id) = (&**owner, gid - first);
        let mut attributes = tiles.get(&id).cloned().unwrap_or_default();
        attributes.add("tileset", &tileset.name);
        attributes.add("tile", id);
        attributes.add("gid", gid);
        Ok((attributes, tileset))
    }
}

impl Described {
    fn new(mut tileset: Tileset) -> Self {
        let mut tiles: HashMap<u32, Attributes> = HashMap::new();
        for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
            tiles.insert(id.parse().unwrap_or_default(), properties.0);
        }
        for tile in std::mem::take(&mut tileset.tiles) {
            let attributes = tiles.entry(tile.id).or_default();
            attributes.inherit(&tile.properties.0);
            attributes.add("class", if tile.kind.is_empty() { tile.class } else { tile.kind });
            if tile.objectgroup.is_some_and(|shapes| !shapes.objects.is_empty()) {
                attributes.add("collider", true);
            }
        }
        Self(tileset, tiles)
    }
}

fn external(text: &str) -> Result<Tileset, Error> {
    let tileset: Tileset = if is_xml(text) {
        tmx::root(text, "tileset", tmx::tileset)?
    } else {
        from_json(text, "a Tiled tileset")?
    };
    match tileset.source {
        Some(_) => Err(Error::limit("this tileset refers to another, and the limit is one step")),
        None if tileset.tilewidth == 0.0 && tileset.name.is_empty() => {
            Err(Error::malformed("this is not a Tiled tileset"))
        }
        None => Ok(tileset),
    }
}

/// Calls `visit` with the place and number of each tile that is not empty, and says whether it
/// wanted them all. There must be `cells`.
pub(super) fn for_each_tile(
    data: &Data,
    compression: &str,
    cells: usize,
    mut visit: impl FnMut(usize, u32) -> bool,
) -> Result<bool, String> {
    let mut found = 0;
    let mut take = |gid: u32| {
        found += 1;
        gid & GID_BITS == 0 || found > cells || visit(found - 1, gid & GID_BITS)
    };
    match data {
        Data::Numbers(gids) => {
            if !gids.iter().copied().all(take) {
                return Ok(false);
            }
        }
        Data::Base64(text) => {
            let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = base64::engine::general_purpose::STANDARD
                .decode(text)
                .map_err(|error| format!("is not valid base64: {error}"))?;
            let broken = |error: &dyn std::fmt::Display| format!("cannot be unpacked: {error}");
            let unpacked: Box<dyn Read> = match compression {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(
                    ruzstd::decoding::StreamingDecoder::new(&packed[..])
                        .map_err(|error| broken(&error))?,
                ),
                other => return Err(format!("has the unknown compression `{other:.40}`")),
            };
            // One tile too many is enough to know, however far the data would swell.
            let (mut unpacked, mut gid) =
                (BufReader::new(unpacked.take(4 * (cells as u64 + 1))), [0; 4]);
            loop {
                match unpacked.read_exact(&mut gid) {
                    Ok(()) if take(u32::from_le_bytes(gid)) => {}
                    Ok(()) => return Ok(false),
                    Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                    Err(error) => return Err(broken(&error)),
                }
            }
        }
    }
    match found {
        _ if found > cells => {
            Err(format!("has more tiles than its size allows: the limit is {cells}"))
        }
        _ if found < cells => Err(format!("has {found} tiles, but its size calls for {cells}")),
        _ => Ok(true),
    }
}
