//! Levels from seeds.
//!
//! A seed gives the same level in every release, so the generators themselves are frozen, in [`v1`].

mod daily;
mod v1;

use std::fmt;
use std::ops::RangeInclusive;

pub use self::daily::{daily, daily_kinds};
pub use self::v1::Measure;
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

    /// A named square level with its par and a solution. A side that this kind doesn't have is
    /// brought within its range. `progress` may be told how many boards have been turned down.
    pub fn generate(
        self,
        side: usize,
        difficulty: Difficulty,
        seed: u64,
        progress: &dyn Fn(usize),
    ) -> Level {
        v1::generate(self, v1::Request { side, difficulty, seed, progress })
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
