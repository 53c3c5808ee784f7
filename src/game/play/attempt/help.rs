//! Showing a solution, and what counts as help.
//!
//! A result is marked "with help" if, since they last started afresh, the player has been shown a
//! hint or a solution that no lesson told them to ask for.

use std::sync::Arc;

use super::Attempt;
use crate::game::library::PackEntry;
use crate::game::play::{Help, Move, Progress, Work};
use crate::game::{Par, Puzzle, Refusal};
use crate::rules::{Board, Pos, Solution};
use crate::solver;

/// Why there is no solution to help towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSolution {
    NoRoute,
    NotFound,
}

/// Whose board a replay showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    YourBest,
    /// The pipes that came with the board, or else the level's solution.
    Given,
}

impl Attempt {
    /// The solution to aim for.
    pub fn goal(&self) -> Result<&Solution, NoSolution> {
        let none =
            if self.par() == Par::NoRoute { NoSolution::NoRoute } else { NoSolution::NotFound };
        let best = self.par.best().ok_or(none)?;
        Ok(self.plan.as_ref().filter(|plan| plan.score() >= best.score()).unwrap_or(best))
    }

    /// Makes a move that was advised, and says at which cells it laid or lifted a pipe.
    pub fn make(&mut self, change: &Move) -> Result<Vec<Pos>, Refusal> {
        let board = self.work.board();
        let cells = change.cells().map(|(index, piece)| (board.pos(index), piece));
        let relaid = cells.filter(|&(at, piece)| {
            piece.pipe != board.get(at).pipe()
                || piece.pipe.is_some() && piece.marked != self.work.is_marked(at)
        });
        let relaid = relaid.map(|(at, _)| at).collect();
        self.change(|work| work.make(change)).map(|()| relaid)
    }

    /// A solution, and the player's pipes that it does not keep.
    pub fn reveal_solution(&mut self) -> Result<(Solution, Vec<Pos>), NoSolution> {
        let laid = self.work.board();
        let solution = solver::turned_like(self.level(), laid, self.goal()?);
        let mut changed = solver::laid_in_order(self.level(), laid);
        changed.retain(|&at| laid.get(at) != solution.board().get(at));
        self.add_help(Help::Solution);
        Ok((solution, changed))
    }

    /// Lays a replayed board over the player's own, as a move that can be undone.
    pub fn take_over(&mut self, board: &Board, shown: Whose) {
        let is_help = match shown {
            Whose::YourBest => self.best().is_some_and(|best| best.helped),
            Whose::Given => self.work.puzzle().given_score.is_none(),
        };
        self.change(|work| work.adopt(board));
        if is_help {
            self.add_help(Help::Hints(0));
        }
    }

    pub(super) fn add_help(&mut self, help: Help) {
        self.work.add_help(help);
        self.progress.keep_work(&self.work);
        if let Some(bare) = self.work.puzzle().without_given_pipes() {
            Attempt::note_help(&Arc::new(bare), help, &self.progress);
        }
    }

    /// Counts help that was had with a puzzle outside play, as in the editor. Help with a share
    /// code that has pipes is help with its level too.
    pub fn note_help(puzzle: &Arc<Puzzle>, help: Help, progress: &Progress) {
        let bare = puzzle.without_given_pipes().map(Arc::new);
        for puzzle in [Arc::clone(puzzle)].into_iter().chain(bare) {
            let mut work = progress.work(&puzzle).unwrap_or_else(|| Work::new(puzzle));
            work.add_help(help);
            progress.keep_work(&work);
        }
    }

    pub(super) fn note_given_pipes_seen(puzzle: &Puzzle, progress: &Progress) {
        if let Some(bare) = puzzle.without_given_pipes().filter(|_| puzzle.comes_solved()) {
            Attempt::note_help(&Arc::new(bare), Help::Solution, progress);
        }
    }

    /// Notes that [`PackEntry::showing`] is on screen.
    pub fn note_replayed(entry: &PackEntry, progress: &Progress) {
        let puzzle = entry.puzzle();
        if entry.has_given_pipes() {
            Attempt::note_given_pipes_seen(&puzzle, progress);
        } else if puzzle.level.solution.is_some() {
            Attempt::note_help(&puzzle, Help::Solution, progress);
        }
    }
}
