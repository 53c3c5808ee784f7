//! The argument from a bare level to a solution, as boards to look at.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Puzzle, campaign};
use crate::reasoner::{self, Argument, Sketch, Step, Technique, settled_by};
use crate::rules::{Board, Level, Pos, Solution};

pub struct Walkthrough {
    pub puzzle: Arc<Puzzle>,
    solution: Solution,
    argument: Argument,
}

/// What is known once a step has been taken.
pub struct Stage {
    pub puzzle: Arc<Puzzle>,
    pub board: Board,
    pub sketch: Sketch,
    pub lit: BTreeSet<Pos>,
    /// The indices of the settled cells, where every cell has a pipe from the start.
    pub marks: BTreeSet<usize>,
}

impl Walkthrough {
    /// The reasoner can say little of a repair puzzle until it has guessed the changes.
    pub fn suits(level: &Level) -> bool {
        level.board.open_cells() <= reasoner::MOST_CELLS && level.limits.changes().is_none()
    }

    pub fn new(puzzle: Arc<Puzzle>, solution: Solution, stop: &dyn Fn() -> bool) -> Walkthrough {
        Walkthrough { argument: Argument::new(&puzzle.level, &solution, stop), puzzle, solution }
    }

    /// Each of `techniques`, with the step at which its lesson first uses it.
    pub fn examples(techniques: &BTreeSet<Technique>) -> Vec<(Technique, Stage)> {
        let example = |(technique, lesson): (Technique, Arc<Puzzle>)| {
            let solution = lesson.best_given.clone().filter(|_| techniques.contains(&technique))?;
            let walk = Walkthrough::new(lesson, solution, &|| false);
            // The first forced opening is only the inlet's.
            let is_clear = |step: &Step| {
                technique != Technique::ForcedOpening
                    || !step.settled.is_empty()
                        && step.cells.iter().all(|&at| walk.puzzle.level.is_free(at))
            };
            let place = walk
                .steps()
                .iter()
                .position(|step| step.technique == technique && is_clear(step))?;
            Some((technique, walk.stage(place)))
        };
        campaign::lessons().into_iter().filter_map(example).collect()
    }

    pub fn steps(&self) -> &[Step] {
        &self.argument.steps
    }

    pub fn choices(&self) -> usize {
        self.argument.choices()
    }

    /// One place past the last step is the finished board.
    pub fn stage(&self, place: usize) -> Stage {
        let (level, step) = (&self.puzzle.level, self.steps().get(place));
        let taken = &self.steps()[..self.steps().len().min(place + 1)];
        let is_marked =
            |at: &&Pos| step.is_some() && !level.limits.is_free() && level.is_free(**at);
        let settled = taken.iter().flat_map(|step| &step.settled).filter(is_marked);
        Stage {
            puzzle: Arc::clone(&self.puzzle),
            board: settled_by(taken, level.untouched(), self.solution.board()),
            sketch: Sketch::of(taken, &level.board).counting(step),
            lit: step.iter().flat_map(|step| step.cells.iter().copied()).collect(),
            marks: settled.map(|&at| level.board.index(at)).collect(),
        }
    }
}
