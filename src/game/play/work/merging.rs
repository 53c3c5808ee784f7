//! One puzzle in two windows. A save replaces only the boards that its own window has had, and
//! keeps any other, as the board or as a checkpoint.

use std::collections::HashSet;

use super::Work;
use crate::game::Fingerprint;
use crate::game::play::Move;

/// The boards that one window has had of a puzzle, pencil marks included.
pub struct OwnBoards {
    /// The one that it found, which another window may have found too.
    found: Fingerprint,
    found_pipes: Fingerprint,
    /// Those that it has built, and its checkpoints.
    made: HashSet<Fingerprint>,
    has_changed_pipes: bool,
}

fn name_of(board: &Move) -> Fingerprint {
    Fingerprint::of(board.packed().bytes())
}

impl OwnBoards {
    pub fn starting_with(found: &Work) -> OwnBoards {
        OwnBoards {
            found: name_of(&found.as_move()),
            found_pipes: Fingerprint::of_board(found.board()),
            made: found.checkpoints.iter().map(name_of).collect(),
            has_changed_pipes: false,
        }
    }

    /// What to save of `ours`, where the save holds `theirs`.
    pub fn merge(&mut self, ours: &Work, theirs: Option<&Work>) -> Work {
        let our_board = ours.as_move();
        let built = Some(name_of(&our_board)).filter(|&board| board != self.found);
        self.made.extend(ours.checkpoints.iter().map(name_of).chain(built));
        self.has_changed_pipes |= Fingerprint::of_board(ours.board()) != self.found_pipes;
        let Some(theirs) = theirs else { return ours.clone() };

        let their_board = theirs.as_move();
        let is_foreign = |board: &&Move| !self.made.contains(&name_of(board));
        let is_theirs_new = is_foreign(&&their_board) && name_of(&their_board) != self.found;
        let (mut merged, other, other_board) = if is_theirs_new && !self.has_changed_pipes {
            (theirs.clone(), ours, built.map(|_| &our_board))
        } else {
            (ours.clone(), theirs, is_theirs_new.then_some(&their_board))
        };
        merged.catch_up_with(other);
        merged.checkpoints = ours.checkpoints.clone();
        for board in theirs.checkpoints.iter().filter(is_foreign).chain(other_board) {
            if merged.checkpoint_like(board).is_none() {
                merged.checkpoints.push(board.clone());
            }
        }
        merged
    }
}
