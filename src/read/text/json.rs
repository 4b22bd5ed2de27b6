//! JSON, with errors in their places.

use serde::de::DeserializeOwned;

use crate::read::error::{Error, ErrorKind};

pub(in crate::read) fn from_json<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, Error> {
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
