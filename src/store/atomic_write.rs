//! Replacing a file without ever leaving it half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

const UNFINISHED: &str = ".riser-unfinished-";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// On Windows a virus scanner holds a file open for a moment, and a rename over it fails.
const RENAME_TRIES: usize = if cfg!(windows) { 10 } else { 2 };

/// Replaces a file so that, whenever the power fails, it is either all old or all new. Links to it
/// stay links, and a read-only file is refused. A stream that the shell has opened is added to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(stream) = native::open_stream(path) {
        return stream?.write_all(bytes);
    }
    check_writable(path)?;
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = link_target(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    sync(file.as_file())?;
    if let Some(old) = &old {
        if !native::can_stand_in(file.as_file(), old) {
            // The new contents are safe beside it until this is done.
            let mut original = File::create(&path)?;
            return original.write_all(bytes).and_then(|()| sync(&original));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    let mut renamed = file.persist(&path);
    for _ in 1..RENAME_TRIES {
        let Err(refused) = renamed else { break };
        thread::sleep(Duration::from_millis(50));
        renamed = refused.file.persist(&path);
    }
    renamed?;
    // This makes the new name last. Not every platform can open a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Some file systems can't sync, such as an SMB share on macOS. Saving without beats not saving.
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
        .or_else(|error| if native::is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Fails if no file could be written at `path`, and leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if let Some(stream) = native::open_stream(path) {
        return stream.map(drop);
    }
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // A rename would get round this, and so would being the superuser.
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(old) if old.is_file() => File::options().append(true).open(path).map(drop),
        Ok(_) => Ok(()),
        Err(_) => link_target(path)?
            .parent()
            .map_or(Ok(()), |folder| tempfile::tempfile_in(folder).map(drop)),
    }
}

/// Where the links that start at `path` end, whether or not a file is there.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let end = links_from(std::path::absolute(path)?).last().filter(|end| !end.is_symlink());
    end.ok_or_else(|| io::Error::other("its links go round in a circle"))
}

/// `path`, and then each path that its links lead to.
fn links_from(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path), follow).take(MOST_LINKS + 1)
}

#[cfg(unix)]
mod native {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{MetadataExt, fchown};

    use rustix::io::Errno;

    use super::{File, Path, PathBuf, fs, io, links_from};

    /// The stream that `path` stands for, as `/dev/stdout` and `/dev/fd/3` do. Replacing the file
    /// behind one would lose what was written to it before, and what is written after.
    pub fn open_stream(path: &Path) -> Option<io::Result<File>> {
        let (named, identity) =
            (fs::metadata(path).ok()?, |of: &fs::Metadata| (of.dev(), of.ino()));
        let own = [io::stdout().as_fd(), io::stderr().as_fd()].map(|own| own.try_clone_to_owned());
        let is_named =
            |own: &File| own.metadata().is_ok_and(|own| identity(&own) == identity(&named));
        if let Some(own) = own.into_iter().flatten().map(File::from).find(is_named) {
            return Some(Ok(own));
        }
        let is_descriptor = |link: PathBuf| {
            link.parent().and_then(|folder| folder.canonicalize().ok()).is_some_and(|folder| {
                folder.ends_with("fd")
                    && (folder.starts_with("/dev") || folder.starts_with("/proc"))
            })
        };
        (named.is_file() && links_from(std::path::absolute(path).ok()?).any(is_descriptor))
            .then(|| File::options().append(true).open(path))
    }

    pub fn is_unsupported(error: &io::Error) -> bool {
        Errno::from_io_error(error).is_some_and(|errno| {
            [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY].contains(&errno)
        })
    }

    /// Gives `new` the owner of `old`, and says whether a rename would then lose nothing: neither
    /// the owner nor a hard link.
    pub fn can_stand_in(new: &File, old: &fs::Metadata) -> bool {
        let owner = |file: &fs::Metadata| (file.uid(), file.gid());
        old.nlink() <= 1
            && (new.metadata().is_ok_and(|new| owner(&new) == owner(old))
                || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
    }
}

#[cfg(not(unix))]
mod native {
    pub fn open_stream(_: &super::Path) -> Option<super::io::Result<super::File>> {
        None
    }

    pub fn is_unsupported(error: &super::io::Error) -> bool {
        error.kind() == super::io::ErrorKind::Unsupported
    }

    pub fn can_stand_in(_: &super::File, _: &super::fs::Metadata) -> bool {
        true
    }
}

/// Removes what killed games left half written.
pub fn sweep(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(UNFINISHED) {
            // It does no harm if it stays.
            let _ = fs::remove_file(file.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_read_only_file_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut permissions = file.as_file().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        file.as_file().set_permissions(permissions).unwrap();
        assert_eq!(
            write_atomically(file.path(), b"new").unwrap_err().to_string(),
            "it is read-only"
        );
        assert_eq!(fs::read(file.path()).unwrap(), b"");
    }

    #[cfg(unix)]
    #[test]
    fn joins_stay_links_even_to_a_file_that_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &soft).unwrap();
        write_atomically(&soft, b"first").unwrap();
        fs::hard_link(&file, &hard).unwrap();
        write_atomically(&soft, b"second").unwrap();
        assert!(soft.is_symlink());
        assert_eq!([file, hard].map(|name| fs::read(name).unwrap()), [b"second"; 2]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
