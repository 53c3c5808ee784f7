//! Help for someone who is solving FZU 1892: test data, reading a program's answers, the usual
//! mistakes, and shrinking an input on which a program fails. Nothing here runs a program.

mod answers;
mod cases;
mod misreading;
mod mistake;
mod probes;
mod shrink;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use self::answers::{Answers, Remark, StrayLine};
pub use self::cases::{DEFAULT_COUNT, cases, simplest};
pub use self::mistake::Mistake;
pub use self::probes::{mistake_in_answers, mistake_on_board};
pub use self::shrink::{FEW_BOARDS, shrink};

// What the contest's statement gives.
pub const SAMPLE: &str = include_str!("../../sample.in");
pub const SIDES: RangeInclusive<usize> = 5..=50;
pub const TIME_LIMIT: Duration = Duration::from_secs(1);
pub const MEMORY_LIMIT_KIB: u64 = 32 << 10;

/// The least side of a large board.
pub const LARGE_SIDE: usize = 10;
