//! Everything that tells the player something of a solution, and so all that counts as help.
//!
//! A result is marked "with help" if, since they last started afresh, the player has been shown a
//! hint or a solution that no lesson told them to ask for.

use std::sync::Arc;

use super::Attempt;
use crate::game::library::{Lesson, PackEntry, Tool};
use crate::game::play::hint::{self, Position};
use crate::game::play::{Help, Hint, Move, Progress, Slide, Work};
use crate::game::{Par, Puzzle, Refusal};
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
        let knows_ticks = question == Question::Fill
            && self.progress.has_had(Lesson::Technique(Technique::TooEarly));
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
        self.count_hint(Tool::Hint);
        Some(hint)
    }

    fn count_hint(&mut self, asked_with: Tool) {
        if self.lessons().all(|lesson| lesson != Lesson::Tool(asked_with)) {
            self.add_help(self.work.effort().help.and_a_hint());
        }
    }

    /// Notes that the player is being told `advice`, which must be about the board as it is.
    pub fn record_advice(&mut self, advice: &Advice) {
        match advice {
            Advice::Hint(hint) => {
                (self.plan, self.hint) =
                    (Some(hint.plan.clone()), Some((Hint::clone(hint), Told::Idea)));
                self.progress.update_records(|records| records.techniques.extend(&hint.techniques));
                self.count_hint(Tool::Hint);
            }
            Advice::Track(Track::OnTrack(plan)) | Advice::WhereOff(Correction { plan, .. }) => {
                self.plan = Some(plan.clone());
                // That a bare board or a finished one is on track is no news.
                let (flow, laid) = (self.work.flow(), self.work.board());
                let is_at_par = flow.delivered() && flow.score() >= plan.score();
                if !is_at_par && !solver::laid_in_order(self.level(), laid).is_empty() {
                    self.count_hint(Tool::OnTrack);
                }
            }
            Advice::Track(Track::Lost(_)) => self.count_hint(Tool::OnTrack),
            Advice::Track(Track::Unknown)
            | Advice::Fill(_)
            | Advice::AtGoal
            | Advice::HowFarOff(_) => {}
        }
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

    fn add_help(&mut self, help: Help) {
        self.work.add_help(help);
        self.progress.keep_work(&self.work);
        if let Some(bare) = self.work.puzzle().without_given_pipes() {
            Attempt::note_help(&Arc::new(bare), help, &self.progress);
        }
    }

    /// Counts help that was had with a puzzle outside play, as in the editor. Help with a share
    /// code that has pipes is help with its level too.
    pub fn note_help(puzzle: &Arc<Puzzle>, help: Help, progress: &Progress) {
        for puzzle in
            [Arc::clone(puzzle)].into_iter().chain(puzzle.without_given_pipes().map(Arc::new))
        {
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

impl From<&Correction> for Distance {
    fn from(correction: &Correction) -> Distance {
        Distance { changes: correction.cells.len(), is_least: correction.is_least }
    }
}
