//! How much reasoning a level takes.

use super::Difficulty;
use crate::reasoner::{Grade, Reasoner};
use crate::rules::Level;

impl Difficulty {
    pub(super) fn grade(self) -> Grade {
        [Grade::Easy, Grade::Medium, Grade::Hard][self as usize]
    }

    /// How often `level` needs the techniques of this very grade. `None` if they don't finish it,
    /// or if those of the grade below do.
    pub(super) fn depth_of(self, level: &Level) -> Option<usize> {
        let below = (self as usize).checked_sub(1).map(|below| Difficulty::ALL[below].grade());
        depth(level, self.grade())
            .filter(|_| below.is_none_or(|below| depth(level, below).is_none()))
    }
}

/// How often the techniques of `grade` itself are needed. `None` if they don't finish the level.
pub fn depth(level: &Level, grade: Grade) -> Option<usize> {
    reasoned(level, grade).filter(|(reasoner, _)| reasoner.is_complete()).map(|(_, depth)| depth)
}

/// As far as `grade` gets, with its depth so far.
pub fn reasoned(level: &Level, grade: Grade) -> Option<(Reasoner, usize)> {
    let mut reasoner = Reasoner::new(level, level.par?, &level.board);
    reasoner.run(grade).map(|depth| (reasoner, depth))
}
