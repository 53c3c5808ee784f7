//! Levels from seeds.
//!
//! A seed gives the same level in every release, so the generators themselves are frozen, in
//! [`v1`].

mod appraisal;
mod daily;
mod fresh;
mod v1;

use std::convert::Infallible;
use std::fmt;
use std::ops::RangeInclusive;

pub use self::daily::{Daily, TABLE_YEARS, daily_kinds, daily_table};
pub use self::v1::{Deduction, Measure};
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleKind {
    #[default]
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
        v1::sides(self)
    }

    pub fn generate(self, side: usize, difficulty: Difficulty, seed: u64) -> Level {
        Recipe { kind: self, side, difficulty, seed }.generate()
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Is told how many boards have been turned down so far. Its error ends the search.
pub type Progress<'a, E> = &'a dyn Fn(usize) -> Result<(), E>;

/// All that a level is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Recipe {
    pub kind: PuzzleKind,
    /// One that the kind doesn't have is brought within its range.
    pub side: usize,
    pub difficulty: Difficulty,
    pub seed: u64,
}

impl Recipe {
    /// A named square level with its par and a solution. It can take seconds.
    pub fn generate(self) -> Level {
        let Ok(level) = self.try_generate::<Infallible>(&|_| Ok(()));
        level
    }

    /// A classic level is quick at any size, and reports no progress.
    pub fn try_generate<E>(self, progress: Progress<E>) -> Result<Level, E> {
        v1::generate(self, progress)
    }
}
