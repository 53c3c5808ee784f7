//! The whole way from a bare level to a solution.

use super::{Allowance, Grade, Guide, Reasoner, Step};
use crate::rules::{Level, Solution};

#[derive(Clone, Debug)]
pub struct Argument {
    pub steps: Vec<Step>,

    /// How many joins and walls were still unknown when it was stopped.
    pub unknown_sides: usize,
    open_cells: usize,
}

impl Argument {
    /// Where it must choose, it follows `guide`. It takes the score of `solution` for par.
    pub fn new(
        level: &Level,
        solution: &Solution,
        guide: &Guide,
        allowance: &Allowance,
    ) -> Argument {
        let mut reasoner = Reasoner::new(level, solution.score(), &level.board);
        let plan = guide.plan(&reasoner.facts, allowance);

        let (mut leaps, mut steps) = (plan.iter(), Vec::new());
        while !reasoner.is_complete() && !(allowance.stop)() {
            let next = reasoner
                .next_idea()
                .or_else(|| leaps.find_map(|leap| reasoner.take(leap, guide)))
                .or_else(|| reasoner.next_choice(guide));
            let Some(next) = next else { break };
            steps.extend(next);
        }
        let unknown_sides = reasoner.facts.undecided_edges().count();
        Argument { steps, unknown_sides, open_cells: level.board.open_cells() }
    }

    pub fn is_finished(&self) -> bool {
        self.unknown_sides == 0
    }

    /// By how much thought its steps take in all. A person sees through a tiny level, whatever it
    /// takes to prove. `None` if it takes a choice, or is not finished.
    pub fn grade(&self) -> Option<Grade> {
        let effort =
            self.steps.iter().map(|step| Some(step.technique.effort()? + step.links().len()));
        let effort: usize = effort.sum::<Option<_>>().filter(|_| self.is_finished())?;
        Some(match effort.min(self.open_cells.saturating_sub(6)) {
            ..=6 => Grade::Easy,
            7..=12 => Grade::Medium,
            13..=29 => Grade::Hard,
            _ => Grade::Expert,
        })
    }
}
