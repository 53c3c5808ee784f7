//! Everything that tells the player something of a solution, and so all that counts as help.

use super::Attempt;
use crate::game::hint::{self, Position};
use crate::game::{Hint, Lesson, Move, Par, Refusal, Slide, Tool, campaign};
use crate::reasoner::Technique;
use crate::rules::{Board, Pos, Solution};
use crate::solver::{self, Correction, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// For a player whose cursor is here.
    Hint(Pos),
    /// What is plainly forced.
    Fill,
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
    Fill(Result<Move, Refusal>),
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
    /// With the number of the slide on show.
    Reason(usize),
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
        let (goal, work) = (self.goal()?.clone(), self.work.clone());
        let knows_ticks =
            question == Question::Fill && self.has_finished(Lesson::Technique(Technique::TooEarly));
        self.hint = None;
        Ok(move |stop: &dyn Fn() -> bool| {
            let (level, laid, goal) = (work.level(), work.board(), &goal);
            match question {
                Question::Fill => Advice::Fill(hint::fill(&work, goal.score(), knows_ticks)),
                Question::Hint(cursor) => {
                    let hint = Position { work: &work, goal, cursor }.hint(stop);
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
                hint.techniques.iter().for_each(|&technique| self.progress.meet(technique));
                return self.count_hint();
            }
            Advice::Fill(Ok(_) | Err(Refusal::AtOdds)) => {
                !self.teaches(Tool::Fill) && !self.has_finished(Lesson::Tool(Tool::Fill))
            }
            Advice::Fill(Err(_)) => false,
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

    fn has_finished(&self, lesson: Lesson) -> bool {
        campaign::has_finished(lesson, &*self.progress)
    }

    pub fn hint(&self) -> Option<(&Hint, Told)> {
        self.hint.as_ref().map(|(hint, told)| (hint, *told))
    }

    /// The slide of the hint's reason that is on show.
    pub fn slide(&self) -> Option<&Slide> {
        let (hint, Told::Reason(number)) = self.hint()? else { return None };
        hint.slides.get(number)
    }

    /// Goes on from the idea of the hint on show to its reason, and round the slides of that.
    pub fn tell_more(&mut self) -> Option<&Slide> {
        let (hint, told) = self.hint.as_mut()?;
        *told = Told::Reason(match *told {
            Told::Idea => 0,
            Told::Reason(number) => (number + 1) % hint.slides.len(),
        });
        self.slide()
    }

    /// Makes the move of the hint on show, and says at which cells it laid or lifted a pipe.
    pub fn take_hint(&mut self) -> Option<Result<Vec<Pos>, Refusal>> {
        let (hint, _) = self.hint.take()?;
        Some(self.make(&hint.change))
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
