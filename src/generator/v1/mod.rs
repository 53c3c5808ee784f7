//! The generators of the first releases. **Every number and every throw of the dice here is frozen.**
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
mod tests;
mod turn;

use std::ops::RangeInclusive;

pub use self::classic::Measure;
pub use self::filling::Request;
use super::{Difficulty, PuzzleKind};
use crate::rules::Level;

pub const fn sides(kind: PuzzleKind) -> RangeInclusive<usize> {
    match kind {
        PuzzleKind::Classic => classic::SIDES,
        _ => filling::SIDES,
    }
}

pub fn generate(kind: PuzzleKind, request: Request) -> Level {
    match kind {
        PuzzleKind::Classic => classic::generate(request.side, request.difficulty, request.seed),
        PuzzleKind::Logic => logic::generate(request),
        PuzzleKind::Repair => repair::generate(request),
        PuzzleKind::Turn => turn::generate(request),
    }
}
