//! The next move, with the idea and the reason behind it. The solver finds the player's mistakes,
//! and the reasoner finds the step.

mod repair;

use std::collections::BTreeSet;

use crate::reasoner::{self, Reasoner, Sketch, Step, Technique};
use crate::rules::{Board, Flow, Level, Limits, Pipe, Pos, Side, Solution};
use crate::solver::{self, Track};

/// On a board with no more open cells, the plain techniques are too quick to need stopping.
const QUICK_CELLS: usize = 12 * 12;

#[derive(Clone, Debug)]
pub struct Hint {
    /// What to look for, without saying where.
    pub idea: &'static str,
    pub reason: String,
    /// The cells that the reason rests on.
    pub cells: BTreeSet<Pos>,
    /// What the reason takes as known.
    pub sketch: Sketch,
    pub at: Pos,
    /// The pipe to lay, or `None` to take away the one that is there.
    pub pipe: Option<Pipe>,
    /// The board that this move works towards, and the goal to give for the next hint.
    pub plan: Solution,
    /// The step that it teaches, so that a later hint can pass over it.
    pub lesson: Option<Step>,
    pub technique: Option<Technique>,
}

/// A board, and what a hint about it should bear in mind.
pub struct Position<'a> {
    pub level: &'a Level,
    pub laid: &'a Board,
    pub goal: &'a Solution,
    /// Of steps that are equally simple, the nearest to this is given.
    pub cursor: Pos,
    /// The lessons of earlier hints.
    pub taught: &'a [Step],
}

impl Position<'_> {
    /// The next move, unless the board reaches the goal. Being stopped can cost it the reason.
    ///
    /// Hints can't go round in circles: each leaves fewer pipes that are at odds with the plan,
    /// and once there is none the plan stays as it is.
    pub fn hint(&self, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let Position { level, laid, goal, .. } = *self;
        let flow = Flow::run(laid);
        if flow.delivered() && flow.score() >= goal.score() {
            return None;
        }
        if level.limits.changes().is_some() {
            return self.repair_hint(stop);
        }
        let track = solver::assess(level, laid, goal, stop);
        let hint = match track {
            Track::OnTrack(plan) => self.deduction(&plan, stop).or_else(|| self.choice(plan))?,
            Track::Lost(at) => self.refutation(&[at], stop).unwrap_or_else(|| self.mistake(at)),
            Track::Unknown => self
                .refutation(&solver::laid_in_order(level, laid), stop)
                .or_else(|| self.doubt())?,
        };
        Some(self.freeing_stock(hint))
    }

    /// The reasoner's steps for the solutions that keep `kept`, until `found` picks out a cell.
    fn reason_until(
        &self,
        kept: &Board,
        stop: &dyn Fn() -> bool,
        found: impl Fn(&Reasoner, &Step) -> Option<Pos>,
    ) -> Option<(Pos, Vec<Step>)> {
        let open =
            Some(self.level.board.open_cells()).filter(|&open| open <= reasoner::MOST_CELLS)?;
        let (mut reasoner, mut steps) =
            (Reasoner::new(self.level, self.goal.score(), kept), Vec::new());
        while open <= QUICK_CELLS || !stop() {
            reasoner.focus = self.cursor;
            let step = reasoner.step(stop)?;
            let at = found(&reasoner, &step);
            steps.push(step);
            if let Some(at) = at {
                return Some((at, steps));
            }
        }
        None
    }

    /// A pipe that every solution has, given those that are laid.
    fn deduction(&self, plan: &Solution, stop: &dyn Fn() -> bool) -> Option<Hint> {
        let is_missing = |at: &Pos| self.laid.get(*at) != plan.board().get(*at);
        let (at, steps) =
            self.reason_until(&self.level.chosen_in(self.laid), stop, |_, step| {
                step.settled.iter().copied().find(is_missing)
            })?;
        let mut hint = self.taught_by(at, &steps)?;
        if steps.last()?.cells != [at] {
            let joins = Sketch::of(&steps, self.laid).sides(at).joins;
            let sides: Vec<_> = Side::in_mask(joins).map(|side| side.to_string()).collect();
            hint.reason += &format!(" That leaves {} joined {}.", at.brief(), sides.join(" and "));
        }
        Some(Hint { pipe: plan.board().get(at).pipe(), plan: plan.clone(), ..hint })
    }

    /// One of `suspects` that no solution has, with the reason.
    fn refutation(&self, suspects: &[Pos], stop: &dyn Fn() -> bool) -> Option<Hint> {
        let (at, steps) = self.reason_until(&self.level.board, stop, |reasoner, step| {
            let is_wrong = |&at: &Pos| {
                self.laid.get(at).pipe().is_some_and(|pipe| reasoner.rules_out(at, pipe))
            };
            suspects.iter().copied().filter(|at| step.subjects.contains(at)).find(is_wrong)
        })?;
        let taught = self.taught_by(at, &steps)?;
        let (known, openings) =
            (Sketch::of(&steps, self.laid).sides(at), self.laid.get(at).openings());
        let first = |sides| Side::in_mask(sides).next();
        let clash = match (first(known.joins & !openings), first(known.walls & openings)) {
            (Some(side), _) => format!("must open {side}"),
            (None, Some(side)) => format!("must not open {side}"),
            (None, None) => "needs another pipe".to_owned(),
        };
        let reason =
            format!("Leave your pipes aside. {} So {} {clash}.", taught.reason, at.brief());
        Some(Hint { idea: self.mistake(at).idea, reason, ..taught })
    }

    /// A hint from the last of `steps`, and from the hardest new idea that led to it.
    fn taught_by(&self, at: Pos, steps: &[Step]) -> Option<Hint> {
        let (last, before) = steps.split_last()?;
        let is_new = |step: &&Step| {
            step.technique > last.technique.max(Technique::DeadEnd)
                && !self.taught.iter().any(|told| {
                    (told.technique, &told.subjects) == (step.technique, &step.subjects)
                })
        };
        let key = reasoner::leading_to(at, steps).filter(is_new).max_by_key(|step| step.technique);
        let told = || key.into_iter().chain([last]);
        Some(Hint {
            idea: key.unwrap_or(last).technique.idea(),
            reason: told().map(|step| step.text.as_str()).collect::<Vec<_>>().join(" "),
            cells: told().flat_map(|step| step.cells.iter().copied()).chain([at]).collect(),
            sketch: Sketch::of(before, self.laid)
                .counting(told().find(|step| !step.ticks.is_empty())),
            lesson: key.cloned(),
            technique: Some(key.unwrap_or(last).technique),
            ..self.plain(at, "", String::new())
        })
    }

    /// A hint to take away the pipe at `at`. In a turn puzzle it is turned as the goal has it, or
    /// failing that, back to how it started.
    fn plain(&self, at: Pos, idea: &'static str, reason: String) -> Hint {
        let (cells, plan) = (BTreeSet::from([at]), self.goal.clone());
        let turned = [self.goal.board(), self.level.start()]
            .map(|board| board.get(at))
            .into_iter()
            .find(|&cell| cell != self.laid.get(at));
        let pipe =
            turned.and_then(|cell| cell.pipe()).filter(|_| self.level.limits == Limits::Turn(None));
        Hint {
            idea,
            reason,
            cells,
            sketch: Sketch::default(),
            at,
            pipe,
            plan,
            lesson: None,
            technique: None,
        }
    }

    fn mistake(&self, at: Pos) -> Hint {
        let is_first = solver::laid_in_order(self.level, self.laid).first() == Some(&at);
        let company = if is_first { "" } else { " as well as your other pipes" };
        let reason =
            format!("The solver finds no solution that has your pipe at {}{company}.", at.brief());
        self.plain(at, "One of your pipes is a mistake", reason)
    }

    /// For when the solver could not tell whether the player's pipes can stay.
    fn doubt(&self) -> Option<Hint> {
        let chosen = self.level.chosen_in(self.laid);
        let is_laid = |at: &Pos| chosen.get(*at).pipe().is_some();
        let Some(at) = solver::differences(self.laid, self.goal).into_iter().find(is_laid) else {
            return self.choice(self.goal.clone());
        };
        let reason = format!(
            "Your pipe at {} may yet work, but the solution that is known has another there.",
            at.brief()
        );
        Some(Hint {
            pipe: self.goal.board().get(at).pipe(),
            ..self.plain(at, Technique::Choice.idea(), reason)
        })
    }

    fn choice(&self, plan: Solution) -> Option<Hint> {
        let at = *solver::differences(self.laid, &plan).first()?;
        let reason = format!(
            "No short reason settles the next pipe. One solution goes on at {}.",
            at.brief()
        );
        Some(Hint {
            pipe: plan.board().get(at).pipe(),
            plan,
            ..self.plain(at, Technique::Choice.idea(), reason)
        })
    }

    /// `hint`, unless the stock for it must first be taken from somewhere else.
    fn freeing_stock(&self, hint: Hint) -> Hint {
        let mut after = self.laid.clone();
        after.set(hint.at, hint.pipe.into());
        let Some((at, pipe)) = solver::spare_pipe(self.level, &after, &hint.plan).zip(hint.pipe)
        else {
            return hint;
        };
        let reason = format!("The {} at {} is needed elsewhere.", pipe.kind(), at.brief());
        Hint { plan: hint.plan, ..self.plain(at, Technique::Stock.idea(), reason) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::PipeKind;
    use crate::rules::testing::{board, game_in_progress, seeded, stop_after};

    fn hint_for(level: &Level, laid: &Board) -> Hint {
        let goal = solver::solve(level, &|| false, &mut |_| {}).best.unwrap();
        Position { level, laid, goal: &goal, cursor: level.board.inlet(), taught: &[] }
            .hint(&|| false)
            .unwrap()
    }

    fn without_crosses(given: &str) -> Level {
        let mut level = Level::new("", board(given));
        level.stock[PipeKind::Cross] = Some(0);
        level
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn hints_are_legal_and_end_at_par_however_soon_they_are_stopped(seed: u64, polls in 0..40_usize) {
            let (level, mut goal, mut laid) = game_in_progress(seed);
            let (par, taught) = (goal.score(), &[]);
            let mut moves_left = 3 * level.board.open_cells();
            while let Some(hint) = (Position { level: &level, laid: &laid, goal: &goal, cursor: laid.inlet(), taught }).hint(&stop_after(polls)) {
                prop_assert!(moves_left > 0);
                moves_left -= 1;
                laid.set(hint.at, hint.pipe.into());
                prop_assert!(level.check(&laid).is_ok());
                goal = hint.plan;
            }
            prop_assert_eq!(level.verify(laid).map(|solution| solution.score()), Some(par));
        }
    }

    #[test]
    fn a_mistake_comes_first_with_its_reason_though_no_water_reaches_it() {
        let hint = hint_for(&without_crosses("> . . . W"), &board("> . . │ W"));
        assert_eq!(
            (hint.at, hint.pipe, hint.idea),
            (Pos::new(0, 3), None, "One of your pipes is a mistake")
        );
        assert!(hint.reason.ends_with("So (1,4) must open east."), "{}", hint.reason);
    }

    #[test]
    fn a_hint_goes_to_the_deduction_and_a_choice_is_called_one() {
        let level = without_crosses("# . . . # # / > . # . . W / # . . . # #");
        assert_eq!(hint_for(&level, &level.board).at, Pos::new(1, 4));
        let stuck = hint_for(&level, &board("# . . . # # / > . # . ─ W / # . . . # #"));
        assert_eq!(stuck.idea, Technique::Choice.idea());
    }

    #[test]
    fn a_hint_keeps_to_the_players_way_round() {
        let level = without_crosses("# . . . # / > . # . W / # . . . #");
        for (laid, row) in
            [("# . . . # / > ┐ # . W / # . . . #", 2), ("# . . . # / > ┘ # . W / # . . . #", 0)]
        {
            let hint = hint_for(&level, &board(laid));
            assert_eq!(
                hint.plan.board().get(Pos::new(row, 2)).pipe().map(Pipe::kind),
                Some(PipeKind::Straight)
            );
        }
    }

    #[test]
    fn a_hint_frees_stock_before_it_lays_a_pipe() {
        let mut level = without_crosses("> . W / # # .");
        level.stock[PipeKind::Straight] = Some(1);
        let hint = hint_for(&level, &board("> . W / # # │"));
        assert_eq!(
            (hint.pipe, hint.reason.as_str()),
            (None, "The straight at (2,3) is needed elsewhere.")
        );
    }
}
