//! The one way that a person's file is written. Whatever a write would lose is first kept beside
//! the file, as `NAME.old-1`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::paths::numbered_names;
use super::{atomic_write, stream};
use crate::formats::{SavedText, judge, level};
use crate::game::Fingerprint;
use crate::rules::{Board, Level};

/// A person's file, and what it held when riser last read or wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFile {
    pub path: PathBuf,
    /// `None` if there was no file.
    pub seen: Option<Fingerprint>,
}

impl UserFile {
    /// A name for a file that has yet to be made.
    pub fn new(path: &Path) -> UserFile {
        UserFile { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), seen: None }
    }
}

#[derive(Clone, Debug)]
pub enum NewContents {
    Text(String),
    /// A picture or a recording, with the test of whether a file is an earlier one.
    Export(String, fn(&str) -> bool),
    /// A level, in the place of the one that the file has, whose comments stay. The fingerprint is
    /// of contents that the person means to replace.
    Level(Box<Level>, Option<Fingerprint>),
    /// A board in the place of the one with this index, in a judge file whose rest stays.
    Board(Board, usize),
}

#[derive(Debug)]
pub struct Written {
    pub file: UserFile,
    /// Where its old contents are, if they would have been lost.
    pub copy: Option<PathBuf>,
}

pub fn write(path: &Path, new: &NewContents) -> io::Result<Written> {
    let mut written = Written { file: UserFile::new(path), copy: None };
    if let Some(stream) = stream::open(path) {
        return stream?.write_all(&new.alone()?).map(|()| written);
    }
    atomic_write::update(path, |old| {
        let (bytes, loses_nothing) = new.over(old.as_deref().unwrap_or_default())?;
        written.file.seen = Some(Fingerprint::of(bytes.clone()));
        match old {
            Some(old) if old == bytes => return Ok(None),
            Some(old) if !old.is_empty() => {
                atomic_write::check_writable(path)?;
                let text = SavedText::read(&old).ok();
                text.iter().try_for_each(|text| text.check_replacement(&bytes))?;
                if !loses_nothing || text.is_none_or(|text| text.is_damaged) {
                    written.copy = Some(keep_beside(path, &old)?);
                }
            }
            _ => {}
        }
        Ok(Some(bytes))
    })?;
    Ok(written)
}

/// Says, before long work, what would keep `new` or its like from being written.
pub fn check(path: &Path, new: Option<&NewContents>) -> io::Result<()> {
    atomic_write::check_writable(path)?;
    let Some((new, old)) = new.zip(contents(path)) else { return Ok(()) };
    SavedText::read(&old).map_or(Ok(()), |text| text.check_replacement(&new.over(&old)?.0))
}

/// Contents that have been kept already get no second copy.
fn keep_beside(path: &Path, old: &[u8]) -> io::Result<PathBuf> {
    let holds_it = |name: &Path| contents(name).is_some_and(|kept| kept == old);
    let name =
        numbered_names(path, "old").find(|it| it.symlink_metadata().is_err() || holds_it(it));
    let name = name.unwrap_or_default();
    if !holds_it(&name) {
        let mut copy = fs::File::create_new(&name)?;
        // A private file's copy is private too.
        let _ = fs::metadata(path).and_then(|own| copy.set_permissions(own.permissions()));
        let written = copy.write_all(old).and_then(|()| atomic_write::sync(&copy));
        written.inspect_err(|_| drop(fs::remove_file(&name)))?;
    }
    Ok(name)
}

impl NewContents {
    pub fn alone(&self) -> io::Result<Vec<u8>> {
        Ok(self.over(&[])?.0)
    }

    /// What a file that holds `old` is to hold, and whether that loses nothing of value.
    fn over(&self, old: &[u8]) -> io::Result<(Vec<u8>, bool)> {
        Ok(match self {
            NewContents::Text(text) => (text.clone().into_bytes(), false),
            NewContents::Export(text, is_earlier) => {
                (text.clone().into_bytes(), str::from_utf8(old).is_ok_and(is_earlier))
            }
            NewContents::Level(new, replaced) => {
                let was = level::read(old).ok();
                let is_same = was.as_ref().is_some_and(|was| was.board == new.board);
                match level::update(old, new).filter(|_| is_same || replaced.is_some()) {
                    Some(updated) => {
                        let is_meant = *replaced == Some(Fingerprint::of(old.to_vec()));
                        (updated, is_meant || was.is_some_and(|was| only_adds(&was, new)))
                    }
                    None => (level::write(new).into_bytes(), false),
                }
            }
            NewContents::Board(board, index) => (with_board(old, *index, board)?, false),
        })
    }
}

/// Whether `new` is `old` with a name, a par or a solution that it lacked.
fn only_adds(old: &Level, new: &Level) -> bool {
    let solution = old.solution.clone().or(new.solution.clone());
    let mut filled_in = Level { par: old.par.or(new.par), solution, ..old.clone() };
    filled_in.name_if_unnamed(&new.name);
    filled_in == *new
}

fn with_board(file: &[u8], index: usize, new: &Board) -> io::Result<Vec<u8>> {
    if let Some(updated) = judge::update(file, index, new) {
        return Ok(updated);
    }
    let mut boards = judge::read_each(file).unwrap_or_default();
    boards.resize(boards.len().max(index + 1), None);
    boards[index] = Some(new.clone());
    let boards: Vec<_> = boards.into_iter().flatten().collect();
    judge::write(&boards).map(String::into_bytes).map_err(io::Error::other)
}

/// Nothing for a pipe or a device, which reading would disturb.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

pub fn as_it_is(path: &Path) -> UserFile {
    UserFile { seen: contents(path).map(Fingerprint::of), ..UserFile::new(path) }
}

/// Whether something has been put there that riser has not seen.
pub fn has_changed(file: &UserFile) -> bool {
    as_it_is(&file.path).seen.is_some_and(|now| Some(now) != file.seen)
}

/// The level in a file, if it is a level file.
pub fn read_level(path: &Path) -> Option<(UserFile, Level)> {
    let bytes = contents(path)?;
    let level = level::read(&bytes).ok()?;
    Some((UserFile { seen: Some(Fingerprint::of(bytes)), ..UserFile::new(path) }, level))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    one == other
        || one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn what_was_not_seen_is_kept_beside_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pond.toml");
        let level = |name, seen| NewContents::Level(Level::new(name, board("> . W")).into(), seen);
        let first = write(&path, &level("Pond", None)).unwrap();
        let first = write(&path, &level("Lake", first.file.seen)).unwrap();
        assert!(first.copy.is_none() && !has_changed(&first.file));
        let theirs = "# Theirs.\nboard = '> . . W'\n";
        fs::write(&path, theirs).unwrap();
        assert!(has_changed(&first.file));
        let second = write(&path, &level("Lake", first.file.seen)).unwrap();
        assert_eq!(fs::read_to_string(second.copy.unwrap()).unwrap(), theirs);
        assert!(fs::read_to_string(&path).unwrap().starts_with("# Theirs.\n"));
    }

    #[test]
    fn a_board_that_can_not_be_changed_in_place_keeps_the_other_boards_and_a_copy() {
        let file = tempfile::tempdir().unwrap();
        let (path, old) = (file.path().join("two.in"), "# Mine\n2\n2\n17 36\n0 0\n2\n18 0\n40 0\n");
        fs::write(&path, old).unwrap();
        let written = write(&path, &NewContents::Board(board("> ─ W / . . . / . . ."), 0)).unwrap();
        let new = "2\n3\n17 5 36\n0 0 0\n0 0 0\n2\n18 0\n40 0\n";
        let texts = [path, written.copy.unwrap()].map(|file| fs::read_to_string(file).unwrap());
        assert_eq!(texts, [new, old]);
    }
}
