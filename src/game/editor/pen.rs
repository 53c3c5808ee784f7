//! The pen of play, on the pipes of a draft.

use std::sync::Arc;

use crate::game::play::{Stroke, Work};
use crate::game::{Puzzle, Refusal};
use crate::rules::{Board, Level, Limits, Pos, Side};

/// One stroke. It is drawn on a puzzle in which the author's pipes are a player's.
#[derive(Clone, Debug)]
pub struct Pen {
    work: Work,
    stroke: Stroke,
    /// Whether it has changed the draft yet.
    pub has_drawn: bool,
}

impl Pen {
    /// For the level's start if it has one, and otherwise for its fixed pipes, which take no stock.
    pub fn on(level: &Level) -> Pen {
        let bare = match level.start {
            Some(_) => Level { start: None, solution: None, limits: Limits::Free, ..level.clone() },
            None => Level::new("", level.board.without_pipes()),
        };
        let work = Work::new(Arc::new(Puzzle::new(bare, Some(level.start().clone()))));
        Pen { work, stroke: Stroke::as_one_move(), has_drawn: false }
    }

    pub fn draw(&mut self, from: Pos, exit: Side) -> Result<Pos, Refusal> {
        self.stroke.draw(&mut self.work, from, exit)
    }

    pub fn board(&self) -> &Board {
        self.work.board()
    }
}
