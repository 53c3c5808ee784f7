//! Finding what the editor is to open: a file, or a copy of a board.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::{Store, folder, user_file};
use crate::formats::text;
use crate::game::{Original, Puzzle, SeenFile, ShownBoard, SourceFile};
use crate::rules::GivenPipes;

/// A blank level, if the file holds none.
pub fn of_file(path: &Path) -> Original {
    let Some((file, mut level)) = user_file::read_level(path) else {
        return Original { file: Some(SeenFile::new(path)), ..Original::blank() };
    };
    let name = text::clean(&path.file_name().unwrap_or_default().to_string_lossy());
    level.name_if_unnamed(name.trim_end_matches(".toml"));
    let puzzle = Some(Arc::new(Puzzle::new(level.clone(), None)));
    Original { file: Some(file), puzzle, ..Original::of(level) }
}

/// One of the player's own levels in its file, or a copy of any other. A judge board's pipes become
/// fixed ones, unless it is a repair or a turn puzzle.
pub fn of_board(shown: ShownBoard, store: &Store) -> Original {
    let (laid, ShownBoard { level, board, source, puzzle }) = (shown.laid().cloned(), shown);
    let is_own = |path: &Path| {
        fs::canonicalize(path).is_ok_and(|path| folder::own_files(store).contains(&path))
            && user_file::read_level(path).is_some()
    };
    match &source {
        Some(SourceFile::LevelFile(path)) if is_own(path) => Original { laid, ..of_file(path) },
        Some(SourceFile::JudgeBoard(_)) if level.limits.is_free() => {
            let locked = Puzzle::of_judge_board(level.name, &board, GivenPipes::Lock);
            Original { source, puzzle, ..Original::of(locked.level) }
        }
        _ => Original { level, laid, file: None, source, puzzle },
    }
}
