//! Writes files whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::failure::Failure;
use crate::interrupt;

/// Replaces `path` with `bytes`. If that fails, an older file is as it was and no other is left.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| {
        // The temporary file's name, which the library adds to its errors, would only confuse.
        let reason = if error.raw_os_error().is_some() {
            error.to_string()
        } else {
            error.kind().to_string()
        };
        Failure::new(format!("cannot write {}: {reason}", path.display()))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device cannot be replaced, and `/dev/stdout` must not be.
    if path.starts_with("/dev/fd")
        || path.starts_with("/dev/stdout")
        || fs::metadata(path).is_ok_and(|it| !it.is_file())
    {
        return fs::OpenOptions::new().append(true).open(path)?.write_all(bytes);
    }
    let _deferral = interrupt::defer();
    // Through a link, it is the file that is replaced and not the link.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut builder = tempfile::Builder::new();
    builder.prefix(".gridkeep");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let older = fs::metadata(path).ok();
    if older.as_ref().is_some_and(|older| older.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = builder.tempfile_in(folder.unwrap_or(Path::new(".")))?;
    if let Some(older) = older {
        file.as_file().set_permissions(older.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
