//! The reasoner and the solver together: one argues, and the other says whether a choice is free.

use crate::reasoner::{Allowance, Argument, Guide};
use crate::rules::{Edge, Level, Solution};
use crate::solver;

/// About five seconds' worth, which is more than any built-in level takes.
const WORK: usize = 300_000_000;
/// How long the solver may look for another solution, in its own polls.
const RIVAL_POLLS: usize = 20_000;

/// The argument from the bare level to `solution`. Once `hurry` says so it chooses where it would
/// have supposed, and once `stop` does it is left unfinished.
pub fn argue(
    level: &Level,
    solution: &Solution,
    hurry: &dyn Fn() -> bool,
    stop: &dyn Fn() -> bool,
) -> Argument {
    let is_short = || hurry() || stop();
    let rivals = |kept: &[Edge], changed: &[Edge]| {
        solver::rival(level, solution, kept, changed, &solver::after_polls(RIVAL_POLLS, &is_short))
    };
    let allowance = Allowance { work: WORK, stop: &is_short };
    Argument::new(level, solution, &Guide::new(solution, &rivals), &allowance, stop)
}
