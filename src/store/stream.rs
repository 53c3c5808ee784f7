//! Paths that are no files to replace: pipes, devices, and streams that a shell has opened.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::atomic_write::links_from;

/// The stream that `path` stands for, as `/dev/stdout` and `/dev/fd/3` do. Replacing the file
/// behind one would lose what was written to it before, and what is written after.
pub fn open(path: &Path) -> Option<io::Result<File>> {
    let named = fs::metadata(path).ok().filter(|named| !named.is_dir())?;
    let is_descriptor = |link: PathBuf| {
        link.parent().and_then(|folder| folder.canonicalize().ok()).is_some_and(|folder| {
            folder.ends_with("fd") && (folder.starts_with("/dev") || folder.starts_with("/proc"))
        })
    };
    let mut own = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    match own.find(|own| is_same(own, path, &named)) {
        Some(own) => Some(own.as_file().try_clone()),
        None if named.is_file() && !links_from(path).any(is_descriptor) => None,
        None => Some(File::options().append(true).open(path)),
    }
}

/// A socket can't be opened by its name, and opening a pipe would wait.
#[cfg(unix)]
fn is_same(own: &Handle, _: &Path, named: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (own.dev(), own.ino()) == (named.dev(), named.ino())
}

#[cfg(not(unix))]
fn is_same(own: &Handle, path: &Path, _: &fs::Metadata) -> bool {
    Handle::from_path(path).is_ok_and(|named| named == *own)
}
