//! Everything that tells the player something of a solution, and so all that counts as help.

use super::Attempt;
use crate::game::{Par, Refusal};
use crate::rules::{Board, Pos, Solution};
use crate::solver::{self, Hint, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Hint,
    OnTrack,
}

/// The solver's answer to a [`Question`].
#[derive(Clone, Debug)]
pub enum Advice {
    Hint(Hint),
    /// The board needs no hint.
    AtGoal,
    Track(Track),
}

/// Why there is no solution to help towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSolution {
    NoRoute,
    NotFound,
}

/// Whose board a replay showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    YourBest,
    /// The pipes that came with the board, or else the level's solution.
    Given,
}

impl Attempt {
    /// The solution to aim for.
    fn goal(&self) -> Result<&Solution, NoSolution> {
        let none =
            if self.par() == Par::NoRoute { NoSolution::NoRoute } else { NoSolution::NotFound };
        let best = self.par.best().ok_or(none)?;
        Ok(self.plan.as_ref().filter(|plan| plan.score() >= best.score()).unwrap_or(best))
    }

    /// Whether help leads to par, or only to the best known score.
    pub fn goal_is_par(&self) -> bool {
        self.goal().is_ok_and(|goal| self.par() == Par::Proven(goal.score()))
    }

    /// The work of answering, for another thread. It is given a test of whether to stop.
    pub fn ask(
        &mut self,
        question: Question,
    ) -> Result<impl FnOnce(&dyn Fn() -> bool) -> Advice + Send + use<>, NoSolution> {
        let (goal, setup, board) =
            (self.goal()?.clone(), self.puzzle.setup().clone(), self.puzzle.board().clone());
        self.hint = None;
        Ok(move |stop: &dyn Fn() -> bool| match question {
            Question::Hint => {
                solver::hint(&setup.level, &board, &goal, stop).map_or(Advice::AtGoal, Advice::Hint)
            }
            Question::OnTrack => Advice::Track(solver::assess(&setup.level, &board, &goal, stop)),
        })
    }

    /// Notes that the player is being told `advice`, which must be about the board as it is.
    pub fn hear(&mut self, advice: &Advice) {
        let is_help = match advice {
            Advice::Hint(hint) => {
                (self.plan, self.hint) = (Some(hint.plan.clone()), Some(hint.clone()));
                true
            }
            Advice::Track(Track::OnTrack(plan)) => {
                self.plan = Some(plan.clone());
                // That a bare board is on track is no news.
                *self.puzzle.board() != self.level().board
            }
            Advice::Track(Track::Lost(_)) => true,
            Advice::Track(Track::Unknown) | Advice::AtGoal => false,
        };
        if is_help {
            self.mark_helped();
        }
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// Makes the move of the hint on show, and says where that was.
    pub fn take_hint(&mut self) -> Option<Result<Pos, Refusal>> {
        let Hint { at, pipe, .. } = self.hint.take()?;
        Some(self.change(|puzzle| puzzle.lay(at, pipe)).map(|()| at))
    }

    pub fn reveal_solution(&mut self) -> Result<Board, NoSolution> {
        let board = self.goal()?.board().clone();
        self.mark_helped();
        Ok(board)
    }

    /// Lays a replayed board over the player's own, as a move that can be undone.
    pub fn take_over(&mut self, board: &Board, shown: Shown) {
        let is_help = match shown {
            Shown::YourBest => self.best().is_some_and(|best| best.helped),
            Shown::Given => self.puzzle.setup().given_score.is_none(),
        };
        self.change(|puzzle| puzzle.adopt(board));
        if is_help {
            self.mark_helped();
        }
    }

    fn mark_helped(&mut self) {
        self.puzzle.mark_helped();
        self.progress.save_puzzle(&self.puzzle);
    }
}
