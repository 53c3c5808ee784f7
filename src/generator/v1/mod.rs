//! The generators of the first releases. **Every number and every throw of the dice here is
//! frozen.**
//!
//! That is why nothing here uses floating point or a search that can be cut short, and why puzzles
//! are graded by a [`grader`] of their own. A better generator would be a `v2` beside this one.

mod classic;
mod filling;
mod grader;
mod logic;
mod names;
mod repair;
#[cfg(test)]
pub mod tests;
mod turn;

use std::ops::RangeInclusive;

pub use self::classic::Measure;
pub use self::grader::{Deduction, Stretch, Trace};
pub use self::repair::{obvious_mend, unprompted_changes};
use super::{Difficulty, Progress, PuzzleKind, Recipe};
use crate::rules::Level;

pub const fn sides(kind: PuzzleKind) -> RangeInclusive<usize> {
    match kind {
        PuzzleKind::Classic => classic::SIDES,
        _ => filling::SIDES,
    }
}

pub fn generate<E>(recipe: Recipe, progress: Progress<E>) -> Result<Level, E> {
    match recipe.kind {
        PuzzleKind::Classic => Ok(classic::generate(recipe.side, recipe.difficulty, recipe.seed)),
        PuzzleKind::Logic => logic::generate(recipe, progress),
        PuzzleKind::Repair => repair::generate(recipe, progress),
        PuzzleKind::Turn => turn::generate(recipe, progress),
    }
}
