//! A board as the player has it, which is what editing, sharing and exporting all take.

use super::{Par, SourceFile};
use crate::rules::{Board, Level};

#[derive(Clone, Debug)]
pub struct ShownBoard {
    /// With a par only where that is proven, as far as is known.
    pub level: Level,
    /// The level's board with the pipes that are on screen.
    pub board: Board,
    pub source: Option<SourceFile>,
}

impl ShownBoard {
    pub fn new(level: &Level, par: Par, board: &Board, source: Option<SourceFile>) -> ShownBoard {
        ShownBoard {
            level: Level { par: par.proven(), ..level.clone() },
            board: board.clone(),
            source,
        }
    }

    /// The board, unless it is as the level starts.
    pub fn laid(&self) -> Option<&Board> {
        Some(&self.board).filter(|&board| board != self.level.start())
    }
}
