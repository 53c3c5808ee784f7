//! Turn puzzles: a filling with its pipes turned at random, graded as a logic puzzle is.

use super::filling::{Filling, first_posed};
use super::{Difficulty, Progress, Recipe, grader};
use crate::rules::{Dice, Flow, Level, Limits, scrambled};

/// The least of the pipes that start the wrong way round, in percent. All of them would give the
/// straights away.
pub const LEAST_WRONG: usize = 60;
/// The most pipes that the water wets at the start.
pub const MOST_WET: usize = 2;

pub fn generate<E>(recipe: Recipe, progress: Progress<E>) -> Result<Level, E> {
    first_posed(recipe, progress, 0x94d0_49bb_1331_11eb, |filling, dice| {
        pose(filling, recipe.difficulty, dice)
    })
}

fn pose(filling: &Filling, difficulty: Difficulty, dice: &mut Dice) -> Option<Level> {
    let solution = &filling.solution;
    let about = "It has one solution, and needs no guess. That wets every pipe.".to_owned();
    let mut level = Level {
        about,
        start: Some(solution.clone()),
        limits: Limits::Turn(None),
        ..filling.level()
    };
    grader::own_depth(&level, difficulty)?;
    while 100 * level.changes_in(solution) < LEAST_WRONG * solution.open_cells()
        || Flow::run(level.start()).score() > MOST_WET
    {
        level.start = Some(scrambled(&level.board, solution, dice));
    }
    Some(level)
}
