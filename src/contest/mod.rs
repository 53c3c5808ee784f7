//! Help for someone who is solving FZU 1892: test data, the usual misreadings of the rules, and
//! shrinking an input on which a program fails. Nothing here runs a program.

mod boards;
mod cases;
mod misreading;
mod shrink;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use self::cases::{DEFAULT_COUNT, cases};
pub use self::misreading::diagnose;
pub use self::shrink::shrink;

/// The sides that the contest's boards have.
const SIDES: RangeInclusive<usize> = 4..=50;
