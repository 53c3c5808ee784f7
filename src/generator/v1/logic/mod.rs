//! Logic puzzles: one solution, which the grader reaches without a guess.
//!
//! Some pipes of a filling are left as `clues`, as few as the grade's techniques can finish from.

mod clues;
#[cfg(test)]
mod tests;

use super::filling::{Filling, first_posed};
use super::{Difficulty, Progress, Recipe, grader};
use crate::rules::{Dice, Level, PipeKind};

/// The most open cells that may hold a clue, in percent.
const MOST_FIXED: usize = 15;

pub fn generate<E>(recipe: Recipe, progress: Progress<E>) -> Result<Level, E> {
    first_posed(recipe, progress, 0xc2b2_ae3d_27d4_eb4f, |filling, dice| {
        pose(filling, recipe.difficulty, dice)
    })
}

/// The level with its clues, if it needs few enough and is of the grade.
fn pose(filling: &Filling, difficulty: Difficulty, dice: &mut Dice) -> Option<Level> {
    let mut level = Level { about: about(filling.crosses), ..filling.level() };
    level.stock[PipeKind::Cross] = Some(filling.crosses);
    let most = level.board.open_cells() * MOST_FIXED / 100;
    let level = clues::choose(level, &filling.ring, difficulty, most, dice)?;
    // Seeing a loop is an idea of its own.
    let depth = grader::own_depth(&level, difficulty)? + usize::from(!filling.ring.is_empty());
    (depth >= least_depth(level.board.width(), difficulty)).then_some(level)
}

/// How often the solver of a puzzle must get stuck until they use a technique of its grade.
fn least_depth(side: usize, difficulty: Difficulty) -> usize {
    match difficulty {
        Difficulty::Easy => side - 2,
        Difficulty::Medium | Difficulty::Hard => (side - 3) / 2,
    }
}

fn about(crosses: usize) -> String {
    let crosses = ["no cross", "one cross", "two crosses"][crosses];
    format!("It has one solution, and needs no guess. That wets every open cell, with {crosses}.")
}
