//! The files that the page was given.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use gridkeep::read::{FileKind, Files, MemoryFiles};

/// A map cannot do without a file of these kinds, and the page is often given one without its folder.
const FOUND_BY_NAME: [&str; 5] = ["tsx", "tsj", "tx", "tj", "ldtkl"];

#[derive(Clone, Default)]
pub struct Given {
    files: MemoryFiles,
    paths: Arc<BTreeSet<PathBuf>>,
    uses: Arc<Mutex<Uses>>,
}

/// What a request has asked of the files.
#[derive(Default)]
pub struct Uses {
    pub found: BTreeSet<PathBuf>,
    pub last_missed: Option<PathBuf>,
}

impl Given {
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.files = std::mem::take(&mut self.files).with(path, bytes);
        Arc::make_mut(&mut self.paths).insert(path.into());
    }

    /// Those since the last call.
    pub fn take_uses(&self) -> Uses {
        std::mem::take(&mut self.uses())
    }

    fn uses(&self) -> MutexGuard<'_, Uses> {
        self.uses.lock().expect("a panic ends the worker")
    }

    /// The one file whose path ends most like this one.
    fn by_name(&self, path: &Path) -> Option<&PathBuf> {
        let extension = path.extension()?.to_ascii_lowercase();
        FOUND_BY_NAME.iter().find(|&&it| extension == it)?;
        let likeness = |other: &Path| {
            other.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a == b).count()
        };
        let most = self.paths.iter().map(|it| likeness(it)).max().filter(|&most| most > 0)?;
        let mut likest = self.paths.iter().filter(|it| likeness(it) == most);
        likest.next().filter(|_| likest.next().is_none())
    }
}

impl Files for Given {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        self.files.open(&self.locate(path)?.0)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.files.list(folder)
    }

    fn locate(&self, path: &Path) -> io::Result<(PathBuf, FileKind)> {
        let by_name =
            |error| self.by_name(path).map(|it| (it.clone(), FileKind::File)).ok_or(error);
        let result = self.files.locate(path).or_else(by_name);
        match &result {
            Ok((found, FileKind::File)) => _ = self.uses().found.insert(found.clone()),
            Ok(_) => {}
            Err(_) => self.uses().last_missed = Some(path.into()),
        }
        result
    }
}
