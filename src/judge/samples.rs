//! A folder of inputs with their right outputs.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::report::Failure;
use crate::text::printable;

use super::submission::TestCase;

const MOST_BYTES: u64 = 256 << 20;

/// Each `NAME.in` with its `NAME.out`, by the input's name, from short to long.
pub(super) fn read(folder: &Path) -> Result<Vec<(String, TestCase)>, Failure> {
    let fault =
        |path: &Path, message: String| Failure::new(message).about(&path.display().to_string());
    let unreadable =
        |error| fault(folder, format!("cannot be read as a folder of samples: {error}"));
    let (mut samples, mut room) = (Vec::new(), MOST_BYTES);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || path.extension().is_none_or(|it| it != "in") || !path.is_file()
        {
            continue;
        }
        let outputs = ["out", "ans"].map(|extension| path.with_extension(extension));
        let Some(output) = outputs.iter().find(|it| it.is_file()) else {
            let message = format!("this sample has no answer: expected {}", outputs[0].display());
            return Err(fault(&path, message));
        };
        let mut text = |path: &Path| text(path, &mut room).map_err(|message| fault(path, message));
        let case = TestCase { cases: Vec::new(), input: text(&path)?, answer: text(output)? };
        samples.push((printable(&name), case));
    }
    if samples.is_empty() {
        return Err(fault(folder, "this folder has no samples".into())
            .with_help("save each input as NAME.in, and its right output as NAME.out"));
    }
    samples.sort_by_cached_key(|(name, case)| (case.input.len(), name.clone()));
    Ok(samples)
}

/// As a judge would give it, however an editor saved it: in UTF-8, and with each line ending in LF.
fn text(path: &Path, room: &mut u64) -> Result<String, String> {
    let file = File::open(path).map_err(|error| format!("cannot be opened: {error}"))?;
    let mut decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().build(file).take(*room + 1);
    let mut text = String::new();
    decoded.read_to_string(&mut text).map_err(|error| format!("cannot be read: {error}"))?;
    if text.len() as u64 > *room {
        return Err(format!("the samples may have {} MiB in all", MOST_BYTES >> 20));
    }
    *room -= text.len() as u64;
    Ok(text.lines().flat_map(|line| [line, "\n"]).collect())
}
