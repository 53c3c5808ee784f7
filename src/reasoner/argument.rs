//! The whole way from a bare level to a solution, and how hard it is.

use super::facts::{Fact, Facts};
use super::suppose::saturated_by;
use super::techniques::Finder;
use super::{Allowance, Grade, Guide, Reasoner, Step, Technique};
use crate::rules::{Level, Pipe, Pos, Shapes, Solution};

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

#[derive(Clone)]
pub struct Grader {
    facts: Facts,
    finders: &'static [Finder],
}

impl Grader {
    /// All that follows by the techniques up to `hardest`.
    pub fn new(level: &Level, par: usize, hardest: Technique, stop: &dyn Fn() -> bool) -> Grader {
        let known = Finder::SIMPLEST_FIRST.partition_point(|finder| finder.technique() <= hardest);
        let finders = &Finder::SIMPLEST_FIRST[..known];
        Grader { facts: saturated_by(finders, Facts::new(level, par, &level.board), stop), finders }
    }

    pub fn given(&self, at: Pos, pipe: Pipe) -> Grader {
        let fact = Fact::Is(self.facts.grid.board.index(at), Shapes::opening(pipe.openings()));
        Grader { facts: saturated_by(self.finders, self.facts.with([fact]), &|| false), ..*self }
    }

    /// With none left, there is one way to score par.
    pub fn unknown_sides(&self) -> u32 {
        self.facts.openness().0
    }

    pub fn is_settled(&self, at: Pos) -> bool {
        self.facts.undecided(self.facts.grid.board.index(at)) == 0
    }
}

/// The techniques that get further in a level than all the simpler ones do, the simplest first.
pub fn ideas(level: &Level, par: usize) -> Vec<Technique> {
    let (mut facts, mut ideas) = (Facts::new(level, par, &level.board), Vec::new());
    for (place, finder) in Finder::SIMPLEST_FIRST.iter().enumerate() {
        let sides = facts.openness().0;
        facts = saturated_by(&Finder::SIMPLEST_FIRST[..=place], facts, &|| false);
        ideas.extend((facts.openness().0 < sides).then(|| finder.technique()));
    }
    ideas
}
