//! What a question is asked of, and the reports that come back.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::read::folders::is_other_data;
use crate::read::text::decode::Input;
use crate::read::{ErrorKind, FileKind, Files};

use super::Failure;
use super::origin::Origin;

/// A file of a [`Project`](super::Project), or bytes. A path converts to one, and so does a slice
/// of bytes. A string is a path.
pub struct Source<'a> {
    name: Option<String>,
    pub(super) path: Option<PathBuf>,
    bytes: Option<Input<'a>>,
    skips_non_levels: bool,
}

impl<'a> Source<'a> {
    /// Bytes as they arrive. A text's maps are each answered before more is read.
    pub fn stream(bytes: impl Read + 'a) -> Self {
        Self { name: None, path: None, bytes: Some(Box::new(bytes)), skips_non_levels: false }
    }

    /// Says which file the bytes are. Its legend and tilesets are looked for from there, and otherwise
    /// from the working folder.
    #[must_use]
    pub fn at(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Sets what reports call it, which is otherwise its path, or `<input>`.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Has a file that turns out to be other data give no report, instead of a failure. That suits the
    /// files of a folder or a commit.
    #[must_use]
    pub fn skip_non_levels(self, skips_non_levels: bool) -> Self {
        Self { skips_non_levels, ..self }
    }

    pub(super) fn name(&self) -> Arc<str> {
        let path = || self.path.as_ref().map(|path| path.display().to_string());
        self.name.clone().or_else(path).as_deref().unwrap_or("<input>").into()
    }

    pub(super) fn open(&mut self, files: &dyn Files) -> Result<Input<'a>, Failure> {
        let path = self.path.as_deref().unwrap_or(Path::new(""));
        let unopened = |message: String| Failure::new(message).with_kind(ErrorKind::Io);
        match self.bytes.take() {
            Some(bytes) => Ok(bytes),
            None if matches!(files.locate(path), Ok((_, FileKind::Folder))) => {
                let cause =
                    files.list(path).err().map(|error| format!("cannot be listed: {error}"));
                Err(unopened(cause.unwrap_or(
                    "this is a folder, and only check, route and init take folders".into(),
                )))
            }
            None => Ok(files
                .open(path)
                .map_err(|error| unopened(format!("cannot be opened: {error}")))?),
        }
    }
}

macro_rules! from_paths {
    ($($path:ty),*) => {$(
        impl From<$path> for Source<'_> {
            fn from(path: $path) -> Self {
                Self { name: None, path: Some(path.into()), bytes: None, skips_non_levels: false }
            }
        }
    )*};
}
from_paths!(&str, &Path, &PathBuf, PathBuf);

impl<'a> From<&'a [u8]> for Source<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::stream(bytes)
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// Makes the report on the next map, given which that is.
pub(super) type Next<'a, R> = Box<dyn FnMut(Origin) -> Option<Result<R, Failure>> + 'a>;

/// A report on each map of one input, made when it is asked for. There is at least one item,
/// unless the input is [skipped](Source::skip_non_levels).
///
/// A failure about one level leaves the others alone.
pub struct Reports<'a, R> {
    next: Next<'a, R>,
    file: Arc<str>,
    index: usize,
    /// Its path, if it may turn out to be no level.
    skippable: Option<PathBuf>,
    pub(super) is_contest: bool,
}

impl<'a, R: 'a> Reports<'a, R> {
    pub(super) fn new(source: Source<'_>, opened: Result<Next<'a, R>, Failure>) -> Self {
        let next = opened.unwrap_or_else(|failure| once(|_| Err(failure)));
        let file = source.name();
        let skippable = if source.skips_non_levels { source.path } else { None };
        Self { next, file, skippable, index: 0, is_contest: false }
    }

    /// Whether the input is a contest's. A failure then casts doubt on the reports before it too.
    pub fn is_contest(&self) -> bool {
        self.is_contest
    }
}

pub(super) fn once<'a, R>(make: impl FnOnce(Origin) -> Result<R, Failure> + 'a) -> Next<'a, R> {
    let mut make = Some(make);
    Box::new(move |origin| Some(make.take()?(origin)))
}

impl<R> Iterator for Reports<'_, R> {
    type Item = Result<R, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let report = (self.next)(Origin::new(self.file.clone(), self.index))?;
        if self.index == 0
            && let (Some(path), Err(failure)) = (&self.skippable, &report)
            && failure.kind().is_some_and(|kind| is_other_data(path, kind))
        {
            return None;
        }
        self.index += 1;
        Some(report.map_err(|failure| failure.about(&self.file)))
    }
}

impl<R> fmt::Debug for Reports<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reports").field("file", &self.file).finish_non_exhaustive()
    }
}
