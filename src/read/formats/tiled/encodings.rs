//! The tiles of a layer, in each of its encodings.

use std::io::{self, BufReader, Read};

use base64::Engine;

use super::model::Data;
use super::tilesets::GID_BITS;

/// Calls `visit` with the place and number, with its flips, of each tile that is not empty, and says whether it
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
        gid & GID_BITS == 0 || found > cells || visit(found - 1, gid)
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
