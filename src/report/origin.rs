//! Which map a report is about.

use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) file: Arc<str>,
    pub(super) index: usize,
    /// Tells a contest's case from others in its file.
    pub(super) label: Option<String>,
}

impl Origin {
    pub(super) fn new(file: Arc<str>, index: usize) -> Self {
        Self { file, index, label: None }
    }
}
