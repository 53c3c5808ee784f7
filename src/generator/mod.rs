//! Levels from seeds, with a module for each kind of puzzle.
//!
//! A seed gives the same level in every release, so **every number and every throw of the dice
//! here is frozen**. That is also why nothing here uses floating point or a search that can be
//! cut short.

mod classic;
mod daily;
mod depth;
mod filling;
mod logic;
mod names;
mod repair;
#[cfg(test)]
mod tests;
mod turn;

use std::fmt;
use std::ops::RangeInclusive;

pub use self::classic::Measure;
pub use self::daily::{daily, daily_kinds};
use self::filling::Request;
use crate::rules::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleKind {
    Classic,
    Logic,
    Repair,
    Turn,
}

impl PuzzleKind {
    pub const ALL: [PuzzleKind; 4] =
        [PuzzleKind::Classic, PuzzleKind::Logic, PuzzleKind::Repair, PuzzleKind::Turn];

    pub const fn name(self) -> &'static str {
        ["classic", "logic", "repair", "turn"][self as usize]
    }

    /// Its name at the start of a line.
    pub const fn title(self) -> &'static str {
        ["Classic", "Logic", "Repair", "Turn"][self as usize]
    }

    pub const fn sides(self) -> RangeInclusive<usize> {
        match self {
            PuzzleKind::Classic => classic::SIDES,
            _ => filling::SIDES,
        }
    }

    /// A named square level with its par and a solution. A side that this kind doesn't have is
    /// brought within its range. `progress` may be told how many boards have been turned down.
    pub fn generate(
        self,
        side: usize,
        difficulty: Difficulty,
        seed: u64,
        progress: &dyn Fn(usize),
    ) -> Level {
        let request = Request { side, difficulty, seed, progress };
        match self {
            PuzzleKind::Classic => classic::generate(side, difficulty, seed),
            PuzzleKind::Logic => logic::generate(request),
            PuzzleKind::Repair => repair::generate(request),
            PuzzleKind::Turn => turn::generate(request),
        }
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
