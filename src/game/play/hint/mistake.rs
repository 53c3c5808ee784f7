//! Hints about a pipe that can't stay.

use super::{Hint, Position};
use crate::game::play::Slide;
use crate::reasoner::{Fact, Marks, Step};
use crate::rules::{Board, Flow, Limits, PipeKind, Pos, Side};
use crate::solver::{self, Track};

impl Position<'_> {
    /// The pen leaves a pipe at the tip of its line before the player has chosen the way on. So if
    /// that is the pipe at `at`, this is the hint that lays the right one there, if the next does.
    pub(super) fn past_the_tip(&self, at: Pos, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let (level, laid) = (self.work.level(), self.work.board());
        let is_tip = level.limits.is_free()
            && self.work.race().open_end(at).is_some()
            && laid.get(at).pipe()?.kind() == PipeKind::Straight;
        let mut work = is_tip.then(|| self.work.clone())?;
        work.lay(at, None).ok()?;
        let without = Position { work: &work, goal: self.goal, cursor: at };
        let Track::OnTrack(plan) = without.track(stop) else { return None };
        let hint = without.deduction(&plan, stop)?;
        let mends_it = hint
            .change
            .cells()
            .any(|(index, piece)| index == laid.index(at) && piece.pipe.is_some());
        mends_it.then_some(hint)
    }

    /// The player's pipes before `at` can stay, and with that one as well they can't.
    pub(super) fn mistake(&self, at: Pos) -> Hint {
        let (level, laid) = (self.work.level(), self.work.board());
        let mut kept = level.board.clone();
        let order = solver::laid_in_order(level, laid);
        let earlier: Vec<Pos> = order.into_iter().take_while(|&other| other != at).collect();
        earlier.iter().for_each(|&other| kept.set(other, laid.get(other)));
        let company = if earlier.is_empty() { "" } else { " as well as your other pipes" };
        let verdict = || {
            let text = format!(
                "The solver finds no solution that has your pipe at {}{company}.",
                at.brief()
            );
            vec![Slide::about(at, text)]
        };
        // In a turn puzzle it is turned as the goal has it, or failing that, back to how it started.
        let turned = [self.goal.board(), level.start()].map(|board| board.get(at));
        let turned = turned.into_iter().find(|&cell| cell != laid.get(at));
        let pipe =
            turned.and_then(|cell| cell.pipe()).filter(|_| level.limits == Limits::Turn(None));
        let slides = self.why_it_must_change(at, &kept).unwrap_or_else(verdict);
        self.one_cell((at, pipe), "One of your pipes is a mistake", slides, self.goal)
    }

    /// A short chain from keeping what is at `at`, beside the pipes of `kept`, to something
    /// that breaks.
    pub(super) fn why_it_must_change(&self, at: Pos, kept: &Board) -> Option<Vec<Slide>> {
        // No pipe that is added can end the run before its first spill.
        let flow = Flow::run(kept);
        let edges = flow.pipes().flat_map(|at| Side::ALL.map(|side| (at, side)));
        let joins = edges.filter(|&(at, side)| flow.joins(kept, at, side));
        let given: Vec<Fact> =
            joins.map(|(at, side)| Fact::Edge(kept.index(at), side, true)).collect();
        let pipe = self.work.board().get(at).pipe();
        let steps: Vec<Step> = self.reasoner(kept)?.refute(at, pipe, &given)?;
        Some(Slide::all_of(&steps, &Marks::default(), kept))
    }

    /// For when the solver could not tell whether the player's pipes can stay.
    pub(super) fn doubt(&self) -> Option<Hint> {
        let (level, laid) = (self.work.level(), self.work.board());
        let chosen = level.chosen_in(laid);
        let is_laid = |at: &Pos| chosen.get(*at).pipe().is_some();
        let at = solver::differences(laid, self.goal).into_iter().find(is_laid)?;
        let (idea, slides) = match self.why_it_must_change(at, &level.board) {
            Some(slides) => ("One of your pipes is a mistake", slides),
            None => {
                let text = format!(
                    "Your pipe at {} may yet work, but the solution that is known has another \
                     there.",
                    at.brief()
                );
                ("One of your pipes is in doubt", vec![Slide::about(at, text)])
            }
        };
        Some(self.one_cell((at, self.goal.board().get(at).pipe()), idea, slides, self.goal))
    }
}
