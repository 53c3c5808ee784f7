//! A board as the player has it, which is what editing, sharing and exporting all take.

use super::{Par, Source};
use crate::rules::{Board, Level};

#[derive(Clone, Debug)]
pub struct Snapshot {
    /// With a par only where that is proven, as far as is known.
    pub level: Level,
    /// The level's board with the pipes that are on screen.
    pub board: Board,
    pub source: Option<Source>,
}

impl Snapshot {
    pub fn new(level: &Level, par: Par, board: &Board, source: Option<Source>) -> Snapshot {
        Snapshot {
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
