//! The argument from a bare level to a solution, as boards to look at.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Slide;
use crate::game::library::{Lesson, campaign};
use crate::game::{Puzzle, argue};
use crate::reasoner::{self, Argument, Sketch, Step, Technique};
use crate::rules::{Board, Level, Solution};

pub struct Walkthrough {
    pub puzzle: Arc<Puzzle>,
    solution: Solution,
    argument: Argument,
    /// For each slide, its step, and its number among those of that step.
    places: Vec<(usize, usize)>,
}

/// A slide, on the board that the steps up to it have made.
pub struct Stage {
    pub puzzle: Arc<Puzzle>,
    pub board: Board,
    /// What the earlier steps have shown.
    pub notes: Sketch,
    /// The indices of the cells that are settled, where every cell has a pipe from the start.
    pub marks: BTreeSet<usize>,
    pub slide: Slide,
}

impl Walkthrough {
    /// The reasoner can say little of a repair puzzle until it has guessed the changes.
    pub fn suits(level: &Level) -> bool {
        level.board.open_cells() <= reasoner::MOST_CELLS && level.limits.changes().is_none()
    }

    /// Once `hurry` says so, it chooses where it would have supposed.
    pub fn new(puzzle: Arc<Puzzle>, solution: Solution, hurry: &dyn Fn() -> bool) -> Walkthrough {
        let argument = argue(&puzzle.level, &solution, hurry, &|| false);
        let slides = |(place, step)| (0..Slide::count(step)).map(move |number| (place, number));
        let places = argument.steps.iter().enumerate().flat_map(slides).collect();
        Walkthrough { puzzle, solution, argument, places }
    }

    /// Each of `techniques`, with the step at which its lesson first uses it.
    pub fn examples(techniques: &BTreeSet<Technique>) -> Vec<(Technique, Stage)> {
        let example = |technique| {
            let lesson = Arc::new(campaign::puzzle_for(Lesson::Technique(technique))?);
            let solution = lesson.best_given.clone()?;
            let walk = Walkthrough::new(lesson, solution, &|| false);
            // The first forced openings are only the inlet's and the outlet's.
            let is_clear = |step: &Step| {
                technique != Technique::ForcedOpening
                    || !step.settled.is_empty() && walk.puzzle.level.is_free(step.at)
            };
            let shows_it = |step: &Step| step.technique == technique && is_clear(step);
            let place = (0..walk.len()).find(|&place| walk.step(place).is_some_and(shows_it))?;
            Some((technique, walk.stage(place)))
        };
        campaign::lessons()
            .filter_map(Lesson::technique)
            .filter(|it| techniques.contains(it))
            .filter_map(example)
            .collect()
    }

    /// How many slides there are. One place past the last is the finished board.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    fn step(&self, place: usize) -> Option<&Step> {
        self.places.get(place).map(|&(step, _)| &self.argument.steps[step])
    }

    /// Whether a place is worth stopping at for someone who can do the bookkeeping.
    pub fn is_idea(&self, place: usize) -> bool {
        self.step(place).is_none_or(|step| !step.is_plain() && self.places[place].1 == 0)
    }

    pub fn choices(&self) -> usize {
        self.argument.count(Technique::Choice)
    }

    pub fn stage(&self, place: usize) -> Stage {
        let (level, steps, step) = (&self.puzzle.level, &self.argument.steps, self.step(place));
        let (done, number) = self.places.get(place).copied().unwrap_or((steps.len(), 0));
        let (mut board, mut sure) = (level.untouched().clone(), level.board.clone());
        let mut marks = BTreeSet::new();
        for earlier in &steps[..done] {
            for &at in earlier.settled.iter().filter(|&&at| level.is_free(at)) {
                board.set(at, self.solution.board().get(at));
                sure.set(at, board.get(at));
                marks.extend((step.is_some() && !level.limits.is_free()).then(|| board.index(at)));
            }
        }
        let notes = steps[..done].iter().filter(|_| step.is_some()).map(|step| &step.marks);
        Stage {
            puzzle: Arc::clone(&self.puzzle),
            notes: Sketch::of(notes, &sure).beside(&sure),
            slide: step
                .map(|step| Slide::of_step(step, &[], &sure).swap_remove(number))
                .unwrap_or_default(),
            board,
            marks,
        }
    }
}
