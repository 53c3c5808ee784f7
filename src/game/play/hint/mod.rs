//! The next move, with the idea and the reason behind it. The solver finds the player's mistakes,
//! and the reasoner finds the step.
//!
//! A hint starts from what is on the board and nothing else, and its effort is counted in work and
//! not in time. So the same board gives the same hint anywhere.

mod bookkeeping;
mod off_track;
mod repair;
#[cfg(test)]
mod tests;

pub use self::bookkeeping::fill;
use self::bookkeeping::{premises, written};
use super::{Move, Piece, Slide, Work};
use crate::game::review::tips;
use crate::reasoner::{self, Allowance, Fact, Guide, Marks, Named, Reasoner, Step, Technique};
use crate::rules::{Board, Edge, Pipe, Pos, Side, Solution};
use crate::solver::{self, Kept, Track, after_polls};

/// The reasoner's work, and the solver's polls for each of its jobs. Together they keep a hint on
/// any built-in level under a tenth of a second.
const WORK: usize = 1_500_000;
const TRACK_POLLS: usize = 600;
const NEAREST_POLLS: usize = 1500;
const RIVAL_POLLS: usize = 16;

#[derive(Clone, Debug)]
pub struct Hint {
    pub(super) idea: Slide,
    /// There is at least one.
    pub(super) evidence: Vec<Slide>,
    pub does: HintMove,
    /// What the reason leads to, and all that plainly follows.
    pub(super) change: Move,
    /// The board that this move works towards, and the goal to give for the next hint.
    pub(super) plan: Solution,
    pub(super) techniques: Vec<Technique>,
}

/// What the last press of a hint does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintMove {
    Lay,
    Note,
    TakeAway,
    GoBack,
}

impl Hint {
    fn new(
        idea: Slide,
        evidence: Vec<Slide>,
        does: HintMove,
        change: Move,
        plan: &Solution,
    ) -> Hint {
        Hint { idea, evidence, does, change, plan: plan.clone(), techniques: Vec::new() }
    }
}

/// A board, and what a hint about it should bear in mind.
pub struct Position<'a> {
    pub work: &'a Work,
    pub goal: &'a Solution,
    /// Of steps that are equally simple, the nearest to this is given.
    pub cursor: Pos,
}

impl Position<'_> {
    /// The next move, unless the board reaches the goal. Being stopped can cost it the reason.
    ///
    /// Hints can't go round in circles: each leaves fewer pipes that are at odds with the plan, or
    /// notes more of it, and once no pipe is at odds the plan stays as it is.
    pub fn hint(&self, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let (level, flow) = (self.work.level(), self.work.flow());
        if flow.delivered() && flow.score() >= self.goal.score() {
            return None;
        }
        let (laid, tips) = (self.work.board(), tips(level, self.work.board(), self.work.race()));
        let mut pipes = Kept {
            laid: laid.clone(),
            cells: solver::laid_in_order(level, laid),
            edges: Vec::new(),
        };
        pipes.cells.retain(|at| !tips.contains(at));
        let assess =
            |kept: &Kept| solver::assess(level, kept, self.goal, &after_polls(TRACK_POLLS, stop));
        let (plan, off_track) = match assess(&pipes) {
            Track::OnTrack(plan) => match self.with_notes(pipes).map(|all| assess(&all)) {
                Some(Track::OnTrack(plan)) => (plan, None),
                Some(Track::Lost) => (plan, Some(true)),
                _ => (plan, None),
            },
            lost => {
                let nearest =
                    solver::nearest(level, laid, self.goal, &after_polls(NEAREST_POLLS, stop));
                (nearest, Some(matches!(lost, Track::Lost)))
            }
        };
        off_track.and_then(|is_proven| self.off_track(&plan, is_proven, stop)).or_else(|| {
            if level.limits.changes().is_some() {
                return self.next_change(&plan);
            }
            Some(self.freeing_stock(self.deduction(&plan, stop).or_else(|| self.choice(&plan))?))
        })
    }

    /// `pipes`, with the player's notes and marks, if there are any.
    fn with_notes(&self, mut pipes: Kept) -> Option<Kept> {
        let (work, notes) = (self.work, self.work.notes());
        pipes.edges.extend(notes.joins.iter().map(|&edge| (edge, true)));
        pipes.edges.extend(notes.walls.iter().map(|&edge| (edge, false)));
        for at in work.marks().iter().map(|&index| work.board().pos(index)) {
            match work.board().get(at).pipe() {
                Some(_) => pipes.cells.push(at),
                None => pipes.edges.extend(Side::ALL.map(|side| ((at, side), false))),
            }
        }
        (!pipes.edges.is_empty() || !work.marks().is_empty()).then_some(pipes)
    }

    /// The level's board, with those of the player's sure pipes that `plan` bears out.
    fn kept_by(&self, plan: &Solution) -> Board {
        let mut sure = self.work.sure_board();
        for at in solver::differences(&sure, plan) {
            sure.set(at, self.work.level().board.get(at));
        }
        sure
    }

    /// For the solutions that keep the pipes of `kept`, unless the board is too large.
    fn reasoner(&self, kept: &Board) -> Option<Reasoner> {
        let level = self.work.level();
        (level.board.open_cells() <= reasoner::MOST_CELLS).then(|| {
            let mut reasoner = Reasoner::new(level, self.goal.score(), kept);
            reasoner.focus = self.cursor;
            reasoner
        })
    }

    /// The next idea that shows on the board. It takes the player's pipes, marks and notes for
    /// granted, as far as `plan` bears them out.
    fn deduction(&self, plan: &Solution, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let work = self.work;
        let rivals = |kept: &[Edge], changed: &[Edge]| {
            solver::rival(work.level(), plan, kept, changed, &after_polls(RIVAL_POLLS, stop))
        };
        let (guide, allowance) = (Guide::new(plan, &rivals), Allowance { work: WORK, stop });
        let sure = self.kept_by(plan);
        let mut known = self.reasoner(&sure)?;
        known.assume(premises(work, &sure).into_iter().filter(|&fact| guide.agrees(fact)));
        let change =
            |reasoner: &Reasoner| written(work, reasoner, &|at| plan.board().get(at).pipe());
        let unchanged = change(&known);
        let (mut reasoner, mut steps) = (known.clone(), Vec::new());
        let at_hand = self.first_new_pipe(&unchanged);
        // What the pipes show already, such as that the inlet is joined, goes without saying.
        while at_hand.is_none() && change(&reasoner) == unchanged {
            let marked = steps.iter().flat_map(|step: &Step| step.marks.facts(&sure));
            known.assume(marked.collect::<Vec<Fact>>());
            reasoner = Some(known.clone()).filter(|_| !stop())?;
            steps = reasoner.next_idea().or_else(|| reasoner.next_leaps(&guide, &allowance))?;
        }
        // A cell with a pipe can't be marked as dry, so a hint must show that each time.
        let is_dry = |&at: &Pos| known.is_dry(at) && work.board().get(at).pipe().is_some();
        let dry = Marks { dry: sure.positions().filter(is_dry).collect(), ..Marks::default() };
        let slides = match at_hand {
            Some(at) => vec![all_joins_known(at, &known, &sure)],
            None => Slide::of_steps(&steps, &dry, &sure),
        };
        reasoner.follow_plainly(
            steps.iter().any(|step| step.techniques().any(|it| it == Technique::TooEarly)),
        );
        let change = change(&reasoner);
        let does = self.first_new_pipe(&change).map_or(HintMove::Note, |_| HintMove::Lay);
        let technique =
            steps.iter().map(|step| step.technique).max().unwrap_or(Technique::ForcedOpening);
        let idea = self.idea(technique.idea(), slides.last()?.at);
        let techniques = steps.iter().flat_map(Step::techniques).collect();
        Some(Hint { techniques, ..Hint::new(idea, slides, does, change, plan) })
    }

    /// Of the pipes that `change` lays, the nearest to the cursor.
    fn first_new_pipe(&self, change: &Move) -> Option<Pos> {
        let laid = self.work.board();
        let cells = change.cells().map(|(index, piece)| (laid.pos(index), piece.pipe));
        let new = cells.filter(|&(at, pipe)| pipe != laid.get(at).pipe());
        new.map(|(at, _)| at).min_by_key(|at| at.distance(self.cursor))
    }

    fn idea(&self, idea: &str, at: Pos) -> Slide {
        Slide::about(at, "On track", &format!("{idea}: look at {}.", Named(at, self.work.board())))
    }

    /// A hint to put `pipe` at `at`, on the way to `plan`.
    fn one_cell(
        &self,
        (at, pipe): (Pos, Option<Pipe>),
        idea: &str,
        why: Slide,
        plan: &Solution,
    ) -> Hint {
        let piece = Piece { pipe, marked: false, ..self.work.piece(at) };
        let change = Move::new([(self.work.board().index(at), piece)]);
        let does = pipe.map_or(HintMove::TakeAway, |_| HintMove::Lay);
        Hint::new(self.idea(idea, at), vec![why], does, change, plan)
    }

    /// For a board that is too large to reason about.
    fn choice(&self, plan: &Solution) -> Option<Hint> {
        let (at, choice) =
            (*solver::differences(self.work.board(), plan).first()?, Technique::Choice);
        let why = Slide::about(
            at,
            choice.title(),
            &format!("One solution goes on at {}.", Named(at, plan.board())),
        );
        Some(self.one_cell((at, plan.board().get(at).pipe()), choice.idea(), why, plan))
    }

    /// `hint`, unless the stock for it must first be taken from somewhere else.
    fn freeing_stock(&self, hint: Hint) -> Hint {
        let mut after = self.work.board().clone();
        hint.change
            .cells()
            .for_each(|(index, piece)| after.set(after.pos(index), piece.pipe.into()));
        solver::spare_pipe(self.work.level(), &after, &hint.plan)
            .map_or(hint.clone(), |at| self.lifting(at, &hint.plan))
    }

    fn lifting(&self, at: Pos, plan: &Solution) -> Hint {
        let why = format!(
            "The pipe at {} holds stock that is needed elsewhere.",
            Named(at, plan.board())
        );
        let (stock, why) = (Technique::Stock, Slide::about(at, Technique::Stock.title(), &why));
        self.one_cell((at, None), stock.idea(), why, plan)
    }
}

fn all_joins_known(at: Pos, known: &Reasoner, board: &Board) -> Slide {
    let joins = Side::ALL.into_iter().filter(|&side| known.is_join((at, side)) == Some(true));
    let sides: Vec<String> = joins.map(|side| side.to_string()).collect();
    let text = format!(
        "{} is joined {}, and has no other way left.",
        Named(at, board),
        sides.join(" and ")
    );
    Slide::about(at, Technique::ForcedOpening.title(), &text)
}
