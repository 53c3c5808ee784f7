//! Writing to a person's own file. Whatever it holds that the new contents don't replace is kept:
//! in the file where that can be done, and otherwise in a copy beside it.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic_write::{check_writable, write_atomically};
use super::paths::free_name;
use crate::formats::{judge, level};
use crate::game::{Fingerprint, JudgeBoard, UserFile};
use crate::rules::{Board, Level};

#[derive(Clone, Debug)]
pub enum NewContents {
    Level(Box<Level>),
    /// A judge file of this board alone.
    Board(Board),
    /// This board, in the place of one that the file has.
    BoardInPlaceOf(Board, JudgeBoard),
}

#[derive(Debug)]
pub struct Written {
    pub file: UserFile,
    /// Where the old contents are, if they could not be kept in the file.
    pub copy: Option<PathBuf>,
}

impl UserFile {
    /// A name for a file that has yet to be made.
    pub fn new(path: &Path) -> UserFile {
        UserFile { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), seen: None }
    }

    pub fn as_it_is(path: &Path) -> UserFile {
        UserFile { seen: contents(path).map(Fingerprint::of), ..UserFile::new(path) }
    }

    /// The level in a file, if it is a level file.
    pub fn read_level(path: &Path) -> Option<(UserFile, Level)> {
        let bytes = contents(path)?;
        let level = level::read(&bytes).ok()?;
        Some((UserFile { seen: Some(Fingerprint::of(bytes)), ..UserFile::new(path) }, level))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path == path || same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    /// Whether something has been put there that riser has not seen.
    pub fn has_changed_on_disk(&self) -> bool {
        UserFile::as_it_is(&self.path).seen.is_some_and(|now| Some(now) != self.seen)
    }

    pub fn write(&self, new: &NewContents) -> anyhow::Result<Written> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        check_writable(&self.path)?;
        let old = contents(&self.path);
        let is_seen = old.clone().map(Fingerprint::of) == self.seen;
        let (bytes, keeps_all) = match (new, old.as_deref()) {
            (NewContents::Level(level), old) => {
                let is_same_level = |old: &&[u8]| {
                    self.seen.is_some() || level::read(old).is_ok_and(|old| old.name == level.name)
                };
                match old.filter(is_same_level).and_then(|old| level::update(old, level)) {
                    Some(updated) => (updated, is_seen),
                    None => (level::write(level).into_bytes(), false),
                }
            }
            (NewContents::BoardInPlaceOf(board, place), Some(old)) => {
                replace_board(old, place, board)?
            }
            (NewContents::Board(board) | NewContents::BoardInPlaceOf(board, _), _) => {
                (judge::write(std::slice::from_ref(board))?.into_bytes(), false)
            }
        };
        let mut copy = None;
        if let Some(old) = old.filter(|old| !keeps_all && !old.is_empty() && *old != bytes) {
            write_atomically(copy.insert(free_name(&self.path, "old")), &old)?;
        }
        write_atomically(&self.path, &bytes)?;
        let file = UserFile { path: self.path.clone(), seen: Some(Fingerprint::of(bytes)) };
        Ok(Written { file, copy })
    }
}

/// Nothing for a pipe or a device, which reading would disturb.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// The new file, and whether it has all that the old one had but for the board as it was given.
fn replace_board(file: &[u8], place: &JudgeBoard, new: &Board) -> anyhow::Result<(Vec<u8>, bool)> {
    let mut boards = judge::read_all(file).unwrap_or_default();
    if let Some(updated) = judge::update(file, &boards, place.index, new) {
        return Ok((updated, boards[place.index] == place.given));
    }
    match boards.get_mut(place.index) {
        Some(old) => *old = new.clone(),
        None => boards.push(new.clone()),
    }
    Ok((judge::write(&boards)?.into_bytes(), false))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn what_was_not_seen_is_kept_beside_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let level = NewContents::Level(Box::new(Level::new("Pond", board("> . W"))));
        let first = UserFile::new(&folder.path().join("new/pond.toml")).write(&level).unwrap();
        assert!(first.copy.is_none() && !first.file.has_changed_on_disk());
        let theirs = "# Theirs.\nboard = '> . . W'\n";
        fs::write(&first.file.path, theirs).unwrap();
        assert!(first.file.has_changed_on_disk());
        let second = first.file.write(&level).unwrap();
        assert_eq!(fs::read_to_string(second.copy.unwrap()).unwrap(), theirs);
        assert!(fs::read_to_string(&second.file.path).unwrap().starts_with("# Theirs.\n"));
    }

    #[test]
    fn a_board_that_can_not_be_changed_in_place_keeps_the_other_boards_and_a_copy() {
        let file = tempfile::tempdir().unwrap();
        let (path, old) = (file.path().join("two.in"), "# Mine\n2\n2\n17 36\n0 0\n2\n18 0\n40 0\n");
        fs::write(&path, old).unwrap();
        let place = JudgeBoard { given: board("> W / . ."), index: 0, file: None };
        let larger = NewContents::BoardInPlaceOf(board("> ─ W / . . . / . . ."), place);
        let written = UserFile::as_it_is(&path).write(&larger).unwrap();
        let new = "2\n3\n17 5 36\n0 0 0\n0 0 0\n2\n18 0\n40 0\n";
        assert_eq!(
            [path, written.copy.unwrap()].map(|file| fs::read_to_string(file).unwrap()),
            [new, old]
        );
    }
}
