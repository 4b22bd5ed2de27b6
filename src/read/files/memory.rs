//! Files that are held in memory.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{FileKind, Files};

/// Files in memory, by their paths. The top folder is also the working folder.
///
/// ```
/// use gridkeep::{check::Verdict, read::MemoryFiles, report::Project};
///
/// let files = MemoryFiles::new()
///     .with("gridkeep.toml", "rule = [{ match = { character = '~' }, role = 'wall' }]")
///     .with("levels/moat.txt", "@.~>");
/// let report = Project::in_files(files).check("levels/moat.txt").next().unwrap()?;
/// assert_eq!(report.verdict(), Verdict::Unwinnable);
/// # Ok::<(), gridkeep::report::Failure>(())
/// ```
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(plain(path.as_ref()), bytes.as_ref().into());
        self
    }

    /// The rest of each path that starts with `folder`.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.0.range(folder.to_owned()..).map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl Files for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        let bytes = self.0.get(&plain(path)).ok_or_else(absent)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let (folder, FileKind::Folder) = self.locate(folder)? else {
            return Err(io::ErrorKind::NotADirectory.into());
        };
        let mut names: Vec<OsString> =
            self.below(&folder).filter_map(|rest| Some(rest.iter().next()?.into())).collect();
        names.dedup();
        Ok(names)
    }

    fn locate(&self, path: &Path) -> io::Result<(PathBuf, FileKind)> {
        let path = plain(path);
        if self.0.contains_key(&path) {
            Ok((path, FileKind::File))
        } else if path.as_os_str().is_empty() || self.below(&path).next().is_some() {
            Ok((path, FileKind::Folder))
        } else {
            Err(absent())
        }
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

fn absent() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")
}

/// From the top folder, without `.` or `..`. As on a disk, nothing is above the top.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    plain
}
