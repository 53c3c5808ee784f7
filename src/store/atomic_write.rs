//! Changing a file so that it is never half written, and so that no two writers undo each other.
//!
//! A writer makes its unfinished file, deletes every other writer's, and only then reads. So a
//! rename succeeds only if nobody has written since that read, and otherwise the writer starts
//! again. There is no lock for a stopped game to hold.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use tempfile::NamedTempFile;

use crate::game::Fingerprint;

const MOST_TRIES: u32 = 50;

/// Gives `change` what the file holds, if it is there, and writes what that returns, if anything.
/// Links stay links, and a read-only file is refused.
pub fn update(
    path: &Path,
    mut change: impl FnMut(Option<Vec<u8>>) -> io::Result<Option<Vec<u8>>>,
) -> io::Result<()> {
    let path = link_target(path)?;
    for tries in 1..=MOST_TRIES {
        let (start, new) = (Instant::now(), begin(&path)?);
        let Some(bytes) = change(read_if_there(&path)?)? else { return Ok(()) };
        check_writable(&path)?;
        match finish(new, &path, &bytes) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let eighths = RandomState::new().hash_one(tries) as u32 % (8 * tries.min(8));
                std::thread::sleep(start.elapsed() * eighths / 8);
            }
            done => return done,
        }
    }
    Err(io::Error::other("another program keeps changing it"))
}

pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        read => read.map(Some),
    }
}

/// Fails if no file could be written at `path`, and leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        // A rename would get round this, and so would being the superuser.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) if old.is_file() => File::options().append(true).open(path).map(drop),
        Ok(_) => Ok(()),
        Err(_) => tempfile::tempfile_in(folder_of(&link_target(path)?)?).map(drop),
    }
}

/// This also clears away what a killed game left.
fn begin(path: &Path) -> io::Result<NamedTempFile> {
    let name = Fingerprint::of(path.file_name().unwrap_or_default().as_encoded_bytes().to_vec());
    let (folder, prefix) = (folder_of(path)?, format!(".riser-unfinished-{name}-"));
    let own =
        tempfile::Builder::new().prefix(&prefix).make_in(folder, |at| File::create_new(at))?;
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(&prefix) && file.path() != own.path() {
            // It fails if its writer has just finished.
            let _ = fs::remove_file(file.path());
        }
    }
    Ok(own)
}

/// `NotFound` says that another writer has begun.
fn finish(mut new: NamedTempFile, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let can_stand_in = fs::metadata(path).ok().is_none_or(|old| {
        // Where this fails, as on a Windows share, all files have the same permissions.
        let _ = new.as_file().set_permissions(old.permissions());
        takes_identity(new.as_file(), &old)
    });
    new.as_file_mut().write_all(bytes)?;
    sync(new.as_file())?;
    if can_stand_in {
        match new.persist(path) {
            Ok(_) => {
                // This makes the new name last. Not every platform can open a folder.
                let _ = File::open(folder_of(path)?).and_then(|folder| folder.sync_all());
                return Ok(());
            }
            Err(refused) if !path.is_file() => return Err(refused.error),
            // It is a mount point, or on Windows it is open elsewhere.
            Err(refused) => new = refused.file,
        }
    }
    fs::metadata(new.path())?;
    overwrite(path, bytes)
}

/// The file grows first, so a full disk leaves it as it was.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(bytes.len().min(old_length as usize));
    if let Err(error) = file.write_all(tail).and_then(|()| sync(&file)) {
        return file.set_len(old_length).and(Err(error));
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    sync(&file)
}

/// Some file systems can't sync, such as an SMB share on macOS. Saving without beats not saving.
pub fn sync(file: &File) -> io::Result<()> {
    const EIO: Option<i32> = Some(5);
    file.sync_all().or_else(|error| match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Err(error),
        _ if error.raw_os_error() == EIO => Err(error),
        _ => Ok(()),
    })
}

/// Gives `new` the owner of `old`, and says whether a rename would then lose nothing: neither the
/// owner nor a hard link.
#[cfg(unix)]
fn takes_identity(new: &File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let owner = |file: &fs::Metadata| (file.uid(), file.gid());
    old.nlink() <= 1
        && (new.metadata().is_ok_and(|new| owner(&new) == owner(old))
            || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn takes_identity(_: &File, _: &fs::Metadata) -> bool {
    true
}

fn folder_of(path: &Path) -> io::Result<&Path> {
    path.parent().ok_or(ErrorKind::IsADirectory.into())
}

/// Where the links that start at `path` end, whether or not a file is there.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let end = links_from(path).last().filter(|end| !end.is_symlink());
    end.ok_or_else(|| io::Error::other("its links go round in a circle"))
}

/// `path`, and then each path that its links lead to, for as many as Linux follows.
pub fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(std::path::absolute(path).ok(), follow).take(41)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        update(path, |_| Ok(Some(bytes.to_vec())))
    }

    #[test]
    fn a_read_only_file_is_refused() {
        let file = NamedTempFile::new().unwrap();
        let mut permissions = file.as_file().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        file.as_file().set_permissions(permissions).unwrap();
        assert_eq!(write(file.path(), b"new").unwrap_err().to_string(), "it is read-only");
        assert_eq!(fs::read(file.path()).unwrap(), b"");
    }

    #[cfg(unix)]
    #[test]
    fn links_stay_links_even_to_a_file_that_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &soft).unwrap();
        write(&soft, b"first").unwrap();
        fs::hard_link(&file, &hard).unwrap();
        for text in ["a longer second", "third"] {
            write(&soft, text.as_bytes()).unwrap();
            assert_eq!([&file, &hard].map(|name| fs::read_to_string(name).unwrap()), [text; 2]);
        }
        assert!(soft.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    fn a_writer_that_is_overtaken_after_its_read_starts_again() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut is_overtaken) = (folder.path().join("file"), true);
        update(&path, |old| {
            if std::mem::take(&mut is_overtaken) {
                write(&path, b"theirs ")?;
            }
            Ok(Some([old.unwrap_or_default(), b"ours".to_vec()].concat()))
        })
        .unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"theirs ours");
    }
}
