//! Everything that tells the player something of a solution, and so all that counts as help.

use super::Attempt;
use crate::game::hint::Position;
use crate::game::{Hint, Origin, Par, Refusal};
use crate::rules::{Board, Pos, Solution};
use crate::solver::{self, Repair, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// For a player whose cursor is here.
    Hint(Pos),
    OnTrack,
    /// How many pipes must change, and which.
    HowFarOff,
    WhereOff,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub enum Advice {
    Hint(Box<Hint>),
    /// The board needs no hint.
    AtGoal,
    Track(Track),
    HowFarOff(Distance),
    WhereOff(Repair),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    pub changes: usize,
    pub is_least: bool,
}

/// How much of a hint has been given. The third press makes its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    Idea,
    Reason,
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

/// The words with which a lesson tells the player to ask.
const HINT_INVITATION: &str = "i gives a hint";
const TRACK_INVITATION: &str = "Press t";

impl Attempt {
    /// The solution to aim for.
    pub fn goal(&self) -> Result<&Solution, NoSolution> {
        let none =
            if self.par() == Par::NoRoute { NoSolution::NoRoute } else { NoSolution::NotFound };
        let best = self.par.best().ok_or(none)?;
        Ok(self.plan.as_ref().filter(|plan| plan.score() >= best.score()).unwrap_or(best))
    }

    /// Whether help leads to par, or only to the best known score.
    pub fn goal_is_par(&self) -> bool {
        self.goal().is_ok_and(|goal| self.par() == Par::Proven(goal.score()))
    }

    /// Whether the board falls short of the goal, but delivers or wets three quarters as much.
    pub fn is_near_miss(&self) -> bool {
        let flow = self.puzzle.flow();
        self.goal().is_ok_and(|goal| match flow.delivered() {
            true => flow.score() < goal.score(),
            false => 4 * flow.score() >= 3 * goal.score(),
        })
    }

    /// The work of answering, for another thread. It is given a test of whether to stop.
    pub fn ask(
        &mut self,
        question: Question,
    ) -> Result<impl FnOnce(&dyn Fn() -> bool) -> Advice + Send + use<>, NoSolution> {
        let (goal, setup, board) =
            (self.goal()?.clone(), self.puzzle.setup().clone(), self.puzzle.board().clone());
        let taught = self.taught.clone();
        self.hint = None;
        Ok(move |stop: &dyn Fn() -> bool| {
            let (level, laid, goal) = (&setup.level, &board, &goal);
            match question {
                Question::Hint(cursor) => {
                    let hint = Position { level, laid, goal, cursor, taught: &taught }.hint(stop);
                    hint.map_or(Advice::AtGoal, |hint| Advice::Hint(Box::new(hint)))
                }
                Question::OnTrack => Advice::Track(solver::assess(level, laid, goal, stop)),
                Question::HowFarOff => {
                    Advice::HowFarOff(Distance::from(&solver::repair(level, laid, goal, stop)))
                }
                Question::WhereOff => Advice::WhereOff(solver::repair(level, laid, goal, stop)),
            }
        })
    }

    /// Notes that the player is being told `advice`, which must be about the board as it is.
    pub fn hear(&mut self, advice: &Advice) {
        let is_help = match advice {
            Advice::Hint(hint) => {
                (self.plan, self.hint) =
                    (Some(hint.plan.clone()), Some((Hint::clone(hint), Told::Idea)));
                !self.lesson_says(HINT_INVITATION)
            }
            Advice::Track(Track::OnTrack(plan)) | Advice::WhereOff(Repair { plan, .. }) => {
                self.plan = Some(plan.clone());
                // That a bare board is on track is no news.
                *self.puzzle.board() != self.level().board && !self.lesson_says(TRACK_INVITATION)
            }
            Advice::Track(Track::Lost(_)) => !self.lesson_says(TRACK_INVITATION),
            Advice::Track(Track::Unknown) | Advice::AtGoal | Advice::HowFarOff(_) => false,
        };
        if is_help {
            self.mark_helped();
        }
    }

    fn lesson_says(&self, words: &str) -> bool {
        self.origin().and_then(Origin::campaign).is_some() && self.level().about.contains(words)
    }

    pub fn hint(&self) -> Option<(&Hint, Told)> {
        self.hint.as_ref().map(|(hint, told)| (hint, *told))
    }

    /// Goes on from the idea of the hint on show to its reason.
    pub fn tell_reason(&mut self) -> Option<&Hint> {
        let (hint, told) = self.hint.as_mut()?;
        *told = Told::Reason;
        self.taught.extend(hint.lesson.clone());
        Some(hint)
    }

    /// Makes the move of the hint on show, and says where that was.
    pub fn take_hint(&mut self) -> Option<Result<Pos, Refusal>> {
        let (Hint { at, pipe, .. }, _) = self.hint.take()?;
        Some(self.change(|puzzle| puzzle.lay(at, pipe)).map(|()| at))
    }

    /// A solution, and the player's pipes that it does not keep.
    pub fn reveal_solution(&mut self) -> Result<(Solution, Vec<Pos>), NoSolution> {
        let laid = self.puzzle.board();
        let solution = solver::turned_like(self.level(), laid, self.goal()?);
        let mut changed = solver::laid_in_order(self.level(), laid);
        changed.retain(|&at| laid.get(at) != solution.board().get(at));
        self.mark_helped();
        Ok((solution, changed))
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

impl From<&Repair> for Distance {
    fn from(repair: &Repair) -> Distance {
        Distance { changes: repair.cells.len(), is_least: repair.is_least }
    }
}
