//! Everything that tells the player something of a solution, and so all that counts as help.

use super::Attempt;
use crate::game::hint::Position;
use crate::game::{Hint, Lesson, Par, Refusal, Tool};
use crate::rules::{Board, Pos, Solution};
use crate::solver::{self, Correction, Track};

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
    WhereOff(Correction),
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

    /// Whether help leads to par, or only to the best known score.
    pub fn goal_is_par(&self) -> bool {
        self.goal().is_ok_and(|goal| self.par() == Par::Proven(goal.score()))
    }

    /// Whether the board falls short of the goal, but delivers or wets three quarters as much. A
    /// repair puzzle is always a few changes off, so it has no near misses.
    pub fn is_near_miss(&self) -> bool {
        let flow = self.work.flow();
        self.level().limits.changes().is_none()
            && self.goal().is_ok_and(|goal| match flow.delivered() {
                true => flow.score() < goal.score(),
                false => 4 * flow.score() >= 3 * goal.score(),
            })
    }

    /// The work of answering, for another thread. It is given a test of whether to stop.
    pub fn ask(
        &mut self,
        question: Question,
    ) -> Result<impl FnOnce(&dyn Fn() -> bool) -> Advice + Send + use<>, NoSolution> {
        let (goal, puzzle, board) =
            (self.goal()?.clone(), self.work.puzzle().clone(), self.work.board().clone());
        let taught = self.taught.clone();
        self.hint = None;
        Ok(move |stop: &dyn Fn() -> bool| {
            let (level, laid, goal) = (&puzzle.level, &board, &goal);
            match question {
                Question::Hint(cursor) => {
                    let hint = Position { level, laid, goal, cursor, taught: &taught }.hint(stop);
                    hint.map_or(Advice::AtGoal, |hint| Advice::Hint(Box::new(hint)))
                }
                Question::OnTrack => Advice::Track(solver::assess(level, laid, goal, stop)),
                Question::HowFarOff => {
                    Advice::HowFarOff(Distance::from(&solver::correction(level, laid, goal, stop)))
                }
                Question::WhereOff => Advice::WhereOff(solver::correction(level, laid, goal, stop)),
            }
        })
    }

    /// The level's own hint, which comes before any other, and once.
    pub fn take_first_hint(&mut self) -> Option<String> {
        let flow = self.work.flow();
        let is_needed = !flow.delivered() || Some(flow.score()) < self.par().score();
        let hint = Some(self.level().hint.clone()).filter(|hint| is_needed && !hint.is_empty())?;
        (!std::mem::replace(&mut self.has_told_own_hint, true)).then_some(())?;
        self.count_hint();
        Some(hint)
    }

    fn count_hint(&mut self) {
        if !self.teaches(Tool::Hint) {
            self.work.effort.hints += 1;
            self.mark_helped();
        }
    }

    /// Notes that the player is being told `advice`, which must be about the board as it is.
    pub fn record_advice(&mut self, advice: &Advice) {
        let is_check = match advice {
            Advice::Hint(hint) => {
                (self.plan, self.hint) =
                    (Some(hint.plan.clone()), Some((Hint::clone(hint), Told::Idea)));
                hint.technique.into_iter().for_each(|technique| self.progress.meet(technique));
                return self.count_hint();
            }
            Advice::Track(Track::OnTrack(plan)) | Advice::WhereOff(Correction { plan, .. }) => {
                self.plan = Some(plan.clone());
                // That a bare board is on track is no news.
                !solver::laid_in_order(self.level(), self.work.board()).is_empty()
                    && !self.teaches(Tool::OnTrack)
            }
            Advice::Track(Track::Lost(_)) => !self.teaches(Tool::OnTrack),
            Advice::Track(Track::Unknown) | Advice::AtGoal | Advice::HowFarOff(_) => false,
        };
        if is_check {
            self.work.effort.checks += 1;
            self.mark_helped();
        }
    }

    fn teaches(&self, tool: Tool) -> bool {
        self.lessons().any(|lesson| lesson == Lesson::Tool(tool))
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
        Some(self.change(|work| work.lay(at, pipe)).map(|()| at))
    }

    /// A solution, and the player's pipes that it does not keep.
    pub fn reveal_solution(&mut self) -> Result<(Solution, Vec<Pos>), NoSolution> {
        let laid = self.work.board();
        let solution = solver::turned_like(self.level(), laid, self.goal()?);
        let mut changed = solver::laid_in_order(self.level(), laid);
        changed.retain(|&at| laid.get(at) != solution.board().get(at));
        self.work.effort.saw_solution = true;
        self.mark_helped();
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
            self.mark_helped();
        }
    }

    fn mark_helped(&mut self) {
        self.work.mark_helped();
        self.progress.save_work(&self.work);
        self.progress.pass_help_on(self.work.puzzle(), self.work.effort);
    }
}

impl From<&Correction> for Distance {
    fn from(correction: &Correction) -> Distance {
        Distance { changes: correction.cells.len(), is_least: correction.is_least }
    }
}
