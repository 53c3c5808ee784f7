//! A board as the player has it, which is what editing, sharing and exporting all take.

use std::sync::Arc;

use super::{Par, Puzzle, SourceFile};
use crate::rules::{Board, Level};

#[derive(Clone, Debug)]
pub struct ShownBoard {
    /// With the par that is [`Par::stated`].
    pub level: Level,
    /// The level's board with the pipes that are on screen.
    pub board: Board,
    pub source: Option<SourceFile>,
    /// What the board is being played as, unless it is a draft.
    pub puzzle: Option<Arc<Puzzle>>,
}

impl ShownBoard {
    pub fn new(level: &Level, par: Par, board: &Board, source: Option<SourceFile>) -> ShownBoard {
        ShownBoard {
            level: Level { par: par.stated(), ..level.clone() },
            board: board.clone(),
            source,
            puzzle: None,
        }
    }

    pub fn of_puzzle(
        puzzle: &Arc<Puzzle>,
        par: Par,
        board: &Board,
        source: Option<SourceFile>,
    ) -> ShownBoard {
        ShownBoard {
            puzzle: Some(Arc::clone(puzzle)),
            ..ShownBoard::new(&puzzle.level, par, board, source)
        }
    }

    /// The board, unless it is as the level starts.
    pub fn laid(&self) -> Option<&Board> {
        Some(&self.board).filter(|&board| board != self.level.start())
    }
}
