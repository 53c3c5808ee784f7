//! Turn puzzles: a solution with its pipes turned at random.

use super::{Plan, solved_by};
use crate::reasoner::{Grader, Technique};
use crate::rules::{Board, Dice, Flow, Level, Limits, scrambled};

/// The least of the pipes that start the wrong way round, in percent. All of them would give the
/// straights away.
pub const LEAST_WRONG: usize = 60;
/// The most pipes that the water wets at the start.
pub const MOST_WET: usize = 2;

pub fn pose(solution: Board, plan: &Plan, dice: &mut Dice) -> Option<Level> {
    let (start, solution) = (Some(solution.clone()), &solution);
    let mut level = Level { start, limits: Limits::Turn(None), ..solved_by(solution.clone()) };
    let is_solved_by = |hardest| {
        Grader::new(&level, solution.open_cells(), hardest, &|| false).unknown_sides() == 0
    };
    let [too_simple, enough] = [
        [Technique::ForcedOpening, Technique::Pocket],
        [Technique::ClosedPiece, Technique::EqualArms],
        [Technique::Checkerboard, Technique::EqualArms],
    ][plan.difficulty as usize];
    (!is_solved_by(too_simple) && is_solved_by(enough)).then_some(())?;
    plan.decoys(&level.board, solution, 1)?;
    while 100 * level.changes_in(solution) < LEAST_WRONG * solution.open_cells()
        || Flow::run(level.start()).score() > MOST_WET
    {
        level.start = Some(scrambled(&level.board, solution, dice));
    }
    Some(level)
}
