//! Reasons a level out as a person would: one step at a time, the simplest first, each with a
//! named technique and a sentence. It never searches, and knows nothing of the solver.
//!
//! A *solution* here is any delivered run that scores par or more, and each step holds in all of
//! them. `docs/reasoning.md` says why the techniques are sound.

mod deduction;
mod facts;
mod reason;
mod sentence;
mod sketch;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use self::deduction::Deduction;
use self::facts::Facts;
use self::reason::Reason;
pub use self::sketch::{Sketch, settled_by};
pub use self::technique::{Grade, Technique};
use crate::rules::Shapes;
use crate::rules::{Board, Flow, Level, Pipe, Pos, Side, Solution};

/// Each step looks at the whole board, so past this many open cells an argument would take minutes.
pub const MOST_CELLS: usize = 64 * 64;

/// A side of a cell.
pub type Edge = (Pos, Side);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub technique: Technique,
    /// One sentence. It names cells as (row,column), counted from 1.
    pub text: String,
    /// The cells that the reason rests on.
    pub cells: Vec<Pos>,
    /// Where two wet neighbours open to each other, and where they don't.
    pub joins: Vec<Edge>,
    pub walls: Vec<Edge>,
    /// The cells that it tells something of.
    pub subjects: Vec<Pos>,
    /// The cells that it shows to stay dry.
    pub dry: Vec<Pos>,
    /// Those of its subjects that are now known to be wet, with every one of their joins.
    pub settled: Vec<Pos>,
    /// For a step about timing, the cells known to fill just so many ticks before the outlet.
    pub ticks: Vec<(Pos, usize)>,
}

/// The steps that bear on what `steps` say of `at`, from the last backwards.
pub fn leading_to(at: Pos, steps: &[Step]) -> impl Iterator<Item = &Step> {
    /// A step with more subjects than a cell and its neighbours is about the whole board.
    const LOCAL: usize = 5;
    let mut needed = BTreeSet::from([at]);
    steps.iter().rev().filter(move |step| {
        let bears = step.subjects.iter().any(|subject| needed.contains(subject));
        if bears && step.subjects.len() <= LOCAL {
            needed.extend(&step.subjects);
        }
        bears
    })
}

/// The whole way from a bare level to a solution.
#[derive(Clone, Debug)]
pub struct Argument {
    pub steps: Vec<Step>,
}

impl Argument {
    /// Where it must choose, it follows `solution`, whose score it takes for par.
    pub fn new(level: &Level, solution: &Solution, stop: &dyn Fn() -> bool) -> Argument {
        let mut reasoner = Reasoner::new(level, solution.score(), &level.board);
        let next = || reasoner.step(stop).or_else(|| reasoner.choose(solution));
        Argument { steps: std::iter::from_fn(next).collect() }
    }

    /// The argument, if it takes no choice and is not stopped.
    pub fn proven(level: &Level, solution: &Solution, stop: &dyn Fn() -> bool) -> Option<Argument> {
        let mut reasoner = Reasoner::new(level, solution.score(), &level.board);
        let steps = std::iter::from_fn(|| reasoner.step(stop).filter(|_| !stop())).collect();
        (reasoner.is_complete() && !stop()).then_some(Argument { steps })
    }

    /// That of the hardest technique. `None` if it takes a choice.
    pub fn grade(&self) -> Option<Grade> {
        self.steps
            .iter()
            .map(|step| step.technique)
            .max()
            .map_or(Some(Grade::Easy), Technique::grade)
    }

    pub fn choices(&self) -> usize {
        self.steps.iter().filter(|step| step.technique == Technique::Choice).count()
    }
}

#[derive(Clone)]
pub struct Reasoner {
    facts: Facts,
    /// Of steps that are equally simple, the nearest to this comes first.
    pub focus: Pos,
    /// What supposing last found, which still holds and need not be looked for again.
    supposed: Vec<Deduction>,
}

impl Reasoner {
    /// Reasons about the solutions in which each pipe of `laid` stays as it is, or stays dry.
    pub fn new(level: &Level, par: usize, laid: &Board) -> Reasoner {
        Reasoner {
            facts: Facts::new(level, par, laid),
            focus: level.board.inlet(),
            supposed: Vec::new(),
        }
    }

    /// Takes the simplest proven step, if there is one. `stop` cuts supposing short.
    pub fn step(&mut self, stop: &dyn Fn() -> bool) -> Option<Step> {
        let mut found = techniques::simplest(&self.facts, Grade::Hard).ok()?;
        if found.is_empty() && !self.facts.is_complete() {
            let facts = &self.facts;
            let is_news = |old: &Deduction| {
                old.decided.iter().all(|&(cell, side, _)| facts.undecided(cell) & side.bit() != 0)
                    && old.narrowed.iter().all(|&(cell, to)| !facts.shapes(cell).must_be(to))
            };
            self.supposed.retain(is_news);
            if self.supposed.is_empty() {
                self.supposed = techniques::suppose::shortest(facts, stop);
            }
            found = self.supposed.clone();
        }
        let rank = |deduction: &Deduction| {
            let distances = deduction
                .subjects(&self.facts)
                .map(|cell| self.facts.grid.pos(cell).distance(self.focus));
            (deduction.reason.technique(), deduction.narrowed.len() <= 1, distances.min())
        };
        let simplest = found.into_iter().min_by_key(rank).filter(|_| !self.facts.is_complete())?;
        self.take(&simplest)
    }

    /// Settles the next cell that the water of `solution` reaches as it is there, without proof.
    pub fn choose(&mut self, solution: &Solution) -> Option<Step> {
        let (board, flow) = (solution.board(), Flow::run(solution.board()));
        let cells = flow.pipes().chain(board.positions()).map(|at| board.index(at));
        let cell = cells.into_iter().find(|&cell| self.facts.undecided(cell) != 0)?;
        let sides = self.facts.across(cell, self.facts.undecided(cell));
        let edges = sides.map(|(side, _)| (cell, side, flow.joins(board, board.pos(cell), side)));
        let choice = Deduction::deciding(Reason::Choice(cell), edges).resting_on([cell]);
        self.take(&choice)
    }

    fn take(&mut self, deduction: &Deduction) -> Option<Step> {
        let technique = deduction.reason.technique();
        let is_timing = technique.grade() == Some(Grade::Hard);
        let ticks =
            if is_timing { techniques::timing::known_ticks(&self.facts) } else { Vec::new() };
        let decided = deduction.apply(&mut self.facts).ok()?;
        let (facts, grid) = (&self.facts, &self.facts.grid);
        let places = |cells: &mut dyn Iterator<Item = usize>| {
            cells.map(|cell| grid.pos(cell)).collect::<BTreeSet<_>>().into_iter().collect()
        };
        let edges = |wanted| {
            let edges = decided.iter().filter(|&&(.., is_join)| is_join == wanted);
            edges.map(|&(cell, side, _)| (grid.pos(cell), side)).collect()
        };
        let touched = || {
            let across = decided.iter().map(|&(cell, side, _)| grid.step(cell, side));
            deduction.subjects(facts).chain(across)
        };
        self.focus =
            decided.last().map_or(self.focus, |&(cell, side, _)| grid.pos(grid.step(cell, side)));
        Some(Step {
            technique,
            ticks: ticks.into_iter().map(|(cell, ticks)| (grid.pos(cell), ticks)).collect(),
            text: deduction.reason.sentence(grid),
            cells: places(&mut deduction.rests_on.iter().copied()),
            joins: edges(true),
            walls: edges(false),
            subjects: places(&mut touched()),
            dry: places(&mut touched().filter(|&cell| facts.is_dry(cell))),
            settled: places(
                &mut touched().filter(|&cell| facts.is_wet(cell) && facts.undecided(cell) == 0),
            ),
        })
    }

    /// Whether every join is known, so that there is one solution at most.
    pub fn is_complete(&self) -> bool {
        self.facts.is_complete()
    }

    /// Whether the joins known so far rule out leaving `pipe` at `at`.
    pub fn rules_out(&self, at: Pos, pipe: Pipe) -> bool {
        let (cell, facts) = (self.facts.grid.board.index(at), &self.facts);
        // An idle cross is left out of the shapes only because it could give way to a plain pipe.
        let may_be_idle_cross =
            pipe == Pipe::Cross && facts.shapes(cell).may_be(Shapes::LOOSE | Shapes::with_joins(2));
        !may_be_idle_cross && !facts.shapes(cell).may_be(Shapes::holding(Some(pipe)))
    }
}
