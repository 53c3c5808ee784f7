//! A technique at work: a step of its lesson, as the reasoner takes it.

use super::Slide;
use crate::game::argue;
use crate::game::library::{Lesson, campaign};
use crate::reasoner::{Sketch, Step, Technique};
use crate::rules::Board;

pub struct Example {
    pub technique: Technique,
    /// The level's own board, and that with the pipes that the earlier steps have settled.
    pub fixed: Board,
    pub board: Board,
    /// What else the earlier steps have shown.
    pub notes: Sketch,
    pub slide: Slide,
}

impl Example {
    pub fn of(technique: Technique) -> Option<Example> {
        let lesson = campaign::puzzle_for(Lesson::Technique(technique))?;
        let (level, solution) = (&lesson.level, lesson.best_given.as_ref()?);
        let steps = argue(level, solution, 1.0, &|| false).steps;
        // The first forced openings are only the inlet's and the outlet's.
        let is_clear = |step: &Step| {
            technique != Technique::ForcedOpening
                || !step.settled.is_empty() && level.is_free(step.at)
        };
        let place = steps.iter().position(|step| step.technique == technique && is_clear(step))?;
        let mut board = level.board.clone();
        for &at in steps[..place].iter().flat_map(|step| &step.settled) {
            board.set(at, solution.board().get(at));
        }
        Some(Example {
            technique,
            fixed: level.board.clone(),
            notes: Sketch::of(steps[..place].iter().map(|step| &step.marks), &board).beside(&board),
            slide: Slide::of_step(&steps[place], &[], &board).swap_remove(0),
            board,
        })
    }
}
