//! Boards that are put by, so that an idea can be tried and flipped back from.

use super::{Pieces, Work};
use crate::game::Refusal;
use crate::game::play::Move;

/// The oldest makes way for one more.
const MOST_CHECKPOINTS: usize = 9;

/// Each board is the move that leads to it from the bare level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Checkpoints {
    /// The latest last.
    pub set: Vec<Move>,
    /// The board that was last flipped away from, which is no checkpoint.
    pub idea: Option<Move>,
}

impl Checkpoints {
    pub(super) fn position(&self, board: &Move) -> Option<usize> {
        self.set.iter().position(|checkpoint| checkpoint.packed() == board.packed())
    }
}

impl Work {
    pub fn checkpoints(&self) -> &Checkpoints {
        &self.checkpoints
    }

    /// Sets a checkpoint and gives its number, from 1. If the board is one already, drops that.
    pub fn toggle_checkpoint(&mut self) -> Option<usize> {
        let now = self.as_move();
        self.revision += 1;
        let checkpoints = &mut self.checkpoints;
        if let Some(index) = checkpoints.position(&now) {
            checkpoints.set.remove(index);
            return None;
        }
        checkpoints.idea.take_if(|idea| idea.packed() == now.packed());
        checkpoints.set.drain(..checkpoints.set.len().saturating_sub(MOST_CHECKPOINTS - 1));
        checkpoints.set.push(now);
        Some(checkpoints.set.len())
    }

    /// Goes to the latest checkpoint, from each to the one before, and from the first round to the
    /// idea. Gives the number of the checkpoint, if it went to one.
    pub fn flip(&mut self) -> Result<Option<usize>, Refusal> {
        let now = self.as_move();
        let checkpoints = &mut self.checkpoints;
        let count =
            Some(checkpoints.set.len()).filter(|&count| count > 0).ok_or(Refusal::NoCheckpoint)?;
        let number = match checkpoints.position(&now) {
            None => {
                checkpoints.idea = Some(now);
                Some(count)
            }
            Some(0) if checkpoints.idea.is_some() => None,
            Some(0) if count == 1 => return Err(Refusal::NoCheckpoint),
            Some(0) => Some(count),
            Some(index) => Some(index),
        };
        let board = number.map(|number| &checkpoints.set[number - 1]).or(checkpoints.idea.as_ref());
        let board = board.cloned().unwrap_or_default();
        let mut target = Pieces::bare(self.level());
        target.apply(&board);
        self.change_to(&target);
        self.is_helped |= board.was_helped;
        Ok(number)
    }

    pub(super) fn as_move(&self) -> Move {
        let mut board = Pieces::bare(self.level()).move_to(&self.laid);
        board.was_helped = self.is_helped;
        board
    }
}
