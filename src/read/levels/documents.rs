//! Editors' files: JSON with errors in their places, and the files that they refer to.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::read::decode::whole_text;
use crate::read::error::{Error, ErrorKind};

pub(super) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let note = error.to_string();
        let note = note.rsplit_once(" at line ").map_or(&*note, |(note, _)| note);
        let (message, note, kind) = match note {
            "recursion limit exceeded" => (
                "this JSON is nested too deeply".into(),
                "the limit is 128 levels",
                ErrorKind::Limit,
            ),
            _ if error.is_data() => (format!("this is not {what}"), note, ErrorKind::Malformed),
            _ => ("this is not valid JSON".into(), note, ErrorKind::Malformed),
        };
        Error::in_text(text, at..at + 1, &message, note.chars().take(200).collect()).with_kind(kind)
    })
}

/// The path of a file that another in `folder` refers to, perhaps with the slashes of Windows.
pub(super) fn resolve(folder: &Path, reference: &str) -> PathBuf {
    folder.join(reference.replace('\\', "/"))
}

/// Opens `path`, which a level refers to as `what`, and has `parse` read it.
pub(super) fn load<T>(
    path: &Path,
    what: &str,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let missing = |cause: &dyn std::fmt::Display| {
        Error::malformed(format!("the {what} {} cannot be opened: {cause}", path.display()))
            .with_kind(ErrorKind::Io)
    };
    // A pipe or a device might never end.
    if !fs::metadata(path).map_err(|error| missing(&error))?.is_file() {
        return Err(missing(&"it is not a file"));
    }
    let file = File::open(path).map_err(|error| missing(&error))?;
    whole_text(Box::new(file)).and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
}
