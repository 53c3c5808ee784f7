//! The next move, with the idea and the reason behind it. The solver finds the player's mistakes,
//! and the reasoner finds the step.
//!
//! A hint starts from what is on the board and nothing else, and its effort is counted in work and
//! not in time. So the same board gives the same hint anywhere.

mod bookkeeping;
mod mistake;
mod repair;
#[cfg(test)]
mod tests;

pub use self::bookkeeping::fill;
use self::bookkeeping::{premises, written};
use super::{Move, Piece, Slide, Work};
use crate::reasoner::{self, Allowance, Fact, Guide, Marks, Reasoner, Step, Technique};
use crate::rules::{Board, Edge, Pipe, Pos, Side, Solution};
use crate::solver::{self, Track, after_polls};

/// The reasoner's work, and the solver's polls for each of its jobs. Together they keep a hint on
/// any built-in level under a tenth of a second.
const WORK: usize = 1_500_000;
const TRACK_POLLS: usize = 600;
const RIVAL_POLLS: usize = 16;

#[derive(Clone, Debug)]
pub struct Hint {
    /// What to look for, without saying where.
    pub idea: &'static str,
    /// The reason. There is at least one.
    pub slides: Vec<Slide>,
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
    PutBack,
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
        if level.limits.changes().is_some() {
            return self.repair_hint(stop);
        }
        let hint = match self.track(stop) {
            Track::OnTrack(plan) => self.deduction(&plan, stop).or_else(|| self.choice(&plan))?,
            Track::Lost(at) => self.past_the_tip(at, stop).unwrap_or_else(|| self.mistake(at)),
            Track::Unknown => self
                .doubt()
                .or_else(|| self.deduction(self.goal, stop))
                .or_else(|| self.choice(self.goal))?,
        };
        Some(self.freeing_stock(hint))
    }

    fn track(&self, stop: &dyn Fn() -> bool) -> Track {
        let stop = after_polls(TRACK_POLLS, stop);
        solver::assess(self.work.level(), self.work.board(), self.goal, &stop)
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
        let mut sure = work.sure_board();
        for at in solver::differences(&sure, plan) {
            sure.set(at, work.level().board.get(at));
        }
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
            Some(at) => vec![all_joins_known(at, &known)],
            None => Slide::all_of(&steps, &dry, &sure),
        };
        reasoner.follow_plainly(
            steps.iter().any(|step| step.techniques().any(|it| it == Technique::TooEarly)),
        );
        let change = change(&reasoner);
        Some(Hint {
            idea: slides.first()?.technique?.idea(),
            does: self.first_new_pipe(&change).map_or(HintMove::Note, |_| HintMove::Lay),
            techniques: steps.iter().flat_map(Step::techniques).collect(),
            plan: plan.clone(),
            slides,
            change,
        })
    }

    /// Of the pipes that `change` lays, the nearest to the cursor.
    fn first_new_pipe(&self, change: &Move) -> Option<Pos> {
        let laid = self.work.board();
        let cells = change.cells().map(|(index, piece)| (laid.pos(index), piece.pipe));
        let new = cells.filter(|&(at, pipe)| pipe != laid.get(at).pipe());
        new.map(|(at, _)| at).min_by_key(|at| at.distance(self.cursor))
    }

    /// A hint to put `pipe` at `at`, on the way to `plan`.
    fn one_cell(
        &self,
        (at, pipe): (Pos, Option<Pipe>),
        idea: &'static str,
        slides: Vec<Slide>,
        plan: &Solution,
    ) -> Hint {
        let (level, piece) =
            (self.work.level(), Piece { pipe, marked: false, ..self.work.piece(at) });
        let does = match pipe {
            _ if level.limits.changes().is_some() && pipe == level.start().get(at).pipe() => {
                HintMove::PutBack
            }
            Some(_) => HintMove::Lay,
            None => HintMove::TakeAway,
        };
        let change = Move::new([(level.board.index(at), piece)]);
        Hint { idea, slides, does, change, plan: plan.clone(), techniques: Vec::new() }
    }

    /// For a board that is too large to reason about.
    fn choice(&self, plan: &Solution) -> Option<Hint> {
        let at = *solver::differences(self.work.board(), plan).first()?;
        let text = format!(
            "No short reason settles the next pipe. One solution goes on at {}.",
            at.brief()
        );
        let slides = vec![Slide::about(at, text)];
        Some(self.one_cell(
            (at, plan.board().get(at).pipe()),
            Technique::Choice.idea(),
            slides,
            plan,
        ))
    }

    /// `hint`, unless the stock for it must first be taken from somewhere else.
    fn freeing_stock(&self, hint: Hint) -> Hint {
        let mut after = self.work.board().clone();
        hint.change
            .cells()
            .for_each(|(index, piece)| after.set(after.pos(index), piece.pipe.into()));
        let spare = solver::spare_pipe(self.work.level(), &after, &hint.plan);
        let Some((at, pipe)) = spare.and_then(|at| Some((at, after.get(at).pipe()?))) else {
            return hint;
        };
        let text = format!("The {} at {} is needed elsewhere.", pipe.kind(), at.brief());
        self.one_cell((at, None), Technique::Stock.idea(), vec![Slide::about(at, text)], &hint.plan)
    }
}

fn all_joins_known(at: Pos, known: &Reasoner) -> Slide {
    let joins = Side::ALL.into_iter().filter(|&side| known.is_join((at, side)) == Some(true));
    let sides: Vec<String> = joins.map(|side| side.to_string()).collect();
    let text =
        format!("{} is joined {}, and has no other way left.", at.brief(), sides.join(" and "));
    Slide { technique: Some(Technique::ForcedOpening), ..Slide::about(at, text) }
}
