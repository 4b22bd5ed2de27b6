//! Where files come from. All that the library reads by path, it asks a [`Files`] for.

mod cache;
mod disk;
mod memory;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use cache::{FileCache, has_extension, resolve};
pub(crate) use disk::Disk;
pub use memory::MemoryFiles;

/// A tree of files: the disk, some [`MemoryFiles`], or your own, such as an archive.
pub trait Files: Send + Sync {
    /// The bytes of a file.
    ///
    /// # Errors
    /// If there is no such file, or it cannot be read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>>;

    /// The names in a folder, in any order.
    ///
    /// # Errors
    /// If there is no such folder, or it cannot be listed.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// What `path` leads to, and the one path that this has however it is reached. The empty path is
    /// the working folder.
    ///
    /// # Errors
    /// If it leads to nothing.
    fn locate(&self, path: &Path) -> io::Result<(PathBuf, FileKind)>;
}

/// What a path can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A pipe or a device, which may never end.
    Stream,
}
