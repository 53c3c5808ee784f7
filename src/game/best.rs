//! The best delivered run of a puzzle.

use crate::rules::Board;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    pub score: usize,
    /// Par as far as it was known, so that a list of levels needs no search.
    pub par: usize,
    /// By the solver, and not on the word of the level's file.
    pub par_is_proven: bool,
    pub helped: bool,
    pub board: Board,
}

impl Best {
    /// The better of two runs, with the better knowledge of par. At the same score, a run without
    /// help is better.
    pub fn merged_with(&self, earlier: &Best) -> Best {
        let rank = |best: &Best| (best.score, !best.helped);
        let better = if rank(self) > rank(earlier) { self } else { earlier };
        let (par_is_proven, par) =
            (self.par_is_proven, self.par).max((earlier.par_is_proven, earlier.par));
        Best { par, par_is_proven, ..better.clone() }
    }
}
