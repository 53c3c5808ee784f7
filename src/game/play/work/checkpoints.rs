//! Boards that are put by, so that an idea can be tried and gone back from.

use super::{Pieces, Work};
use crate::game::play::Move;

/// The oldest makes way for one more.
const MOST_CHECKPOINTS: usize = 9;

impl Work {
    /// Each is the move that leads to it from the bare level. The latest is last.
    pub fn checkpoints(&self) -> &[Move] {
        &self.checkpoints
    }

    /// Keeps the board as a checkpoint. If it is one already, goes to the one before, and from the
    /// first round to the last. Gives the number of the one that is then on the board, from 1.
    pub fn checkpoint(&mut self) -> usize {
        let now = self.as_move();
        let Some(index) = self.checkpoint_like(&now) else {
            self.checkpoints.drain(..self.checkpoints.len().saturating_sub(MOST_CHECKPOINTS - 1));
            self.checkpoints.push(now);
            self.revision += 1;
            return self.checkpoints.len();
        };
        let before = index.checked_sub(1).unwrap_or(self.checkpoints.len() - 1);
        let mut target = Pieces::bare(self.level());
        target.apply(&self.checkpoints[before]);
        self.change_to(&target);
        self.is_helped |= self.checkpoints[before].was_helped;
        before + 1
    }

    pub(super) fn checkpoint_like(&self, board: &Move) -> Option<usize> {
        self.checkpoints.iter().position(|checkpoint| checkpoint.packed() == board.packed())
    }

    pub(super) fn as_move(&self) -> Move {
        let mut board = Pieces::bare(self.level()).move_to(&self.laid);
        board.was_helped = self.is_helped;
        board
    }
}
