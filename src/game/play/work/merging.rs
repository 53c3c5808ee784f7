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
            made: found.put_by().map(name_of).collect(),
            has_changed_pipes: false,
        }
    }

    /// What to save of `ours`, where the save holds `theirs`.
    pub fn merge(&mut self, ours: &Work, theirs: Option<&Work>) -> Work {
        let our_board = ours.as_move();
        let built = Some(name_of(&our_board)).filter(|&board| board != self.found);
        self.made.extend(ours.put_by().map(name_of).chain(built));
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
        let their_idea = theirs.checkpoints.idea.iter();
        let their_idea = their_idea.filter(|&idea| merged.checkpoints.idea.as_ref() != Some(idea));
        let foreign: Vec<_> =
            theirs.checkpoints.set.iter().chain(their_idea).filter(is_foreign).collect();
        merged.checkpoints.set = ours.checkpoints.set.clone();
        for board in foreign.into_iter().chain(other_board) {
            if merged.checkpoints.position(board).is_none() {
                merged.checkpoints.set.push(board.clone());
            }
        }
        merged
    }
}

impl Work {
    fn put_by(&self) -> impl Iterator<Item = &Move> {
        self.checkpoints.set.iter().chain(&self.checkpoints.idea)
    }
}
