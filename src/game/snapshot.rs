//! A board as the player has it, which is what editing, sharing and exporting all take.

use std::path::Path;
use std::sync::Arc;

use crate::game::{Par, Puzzle};
use crate::rules::{Board, Level};

/// A board of a judge file, as the file has it.
#[derive(Clone, Debug)]
pub struct JudgeBoard {
    pub given: Board,
    /// Which of the file's boards it is, from 0.
    pub index: usize,
    pub file: Option<Arc<Path>>,
}

/// What a puzzle was read from, as far as writing it back needs to know.
#[derive(Clone, Debug)]
pub enum SourceFile {
    LevelFile(Arc<Path>),
    JudgeBoard(JudgeBoard),
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    /// With the par that is [`Par::stated`].
    pub level: Level,
    /// The level's board with the pipes that are on screen.
    pub board: Board,
    pub source: Option<SourceFile>,
    /// What the board is being played as, unless it is a draft.
    pub puzzle: Option<Arc<Puzzle>>,
}

impl Snapshot {
    /// As it starts.
    pub fn of_level(level: Level) -> Snapshot {
        Snapshot { board: level.start().clone(), level, source: None, puzzle: None }
    }

    pub fn of_puzzle(
        puzzle: &Arc<Puzzle>,
        par: Par,
        board: &Board,
        source: Option<SourceFile>,
    ) -> Snapshot {
        let level = Level { par: par.stated(), ..puzzle.level.clone() };
        Snapshot { level, board: board.clone(), source, puzzle: Some(Arc::clone(puzzle)) }
    }

    /// What the editor makes of it. A free judge board's pipes become fixed ones.
    pub fn for_editing(self) -> Snapshot {
        if !matches!(self.source, Some(SourceFile::JudgeBoard(_))) || !self.level.limits.is_free() {
            return self;
        }
        Snapshot { level: Level::new(self.level.name.clone(), self.board.clone()), ..self }
    }

    /// The board, unless it is as the level starts.
    pub fn laid(&self) -> Option<&Board> {
        Some(&self.board).filter(|&board| board != self.level.start())
    }
}
