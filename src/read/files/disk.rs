//! The only file of the readers that touches the disk.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{FileKind, Files};

/// The computer's own files.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(Path::new(".").join(folder))?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn locate(&self, path: &Path) -> io::Result<(PathBuf, FileKind)> {
        let path = Path::new(".").join(path);
        let kind = match fs::metadata(&path)? {
            found if found.is_file() => FileKind::File,
            found if found.is_dir() => FileKind::Folder,
            // A pipe has no other path.
            _ => return Ok((path, FileKind::Stream)),
        };
        // The standard library's would start with `\\?\` on Windows, and reports show these paths.
        Ok((dunce::canonicalize(path)?, kind))
    }
}
