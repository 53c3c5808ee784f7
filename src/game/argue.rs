//! The reasoner and the solver together: one argues, and the other says whether a choice is free.

use crate::reasoner::{Allowance, Argument, Guide};
use crate::rules::{Edge, Level, Rival, Solution};
use crate::solver;

/// More than any built-in level takes.
const WORK: usize = 100_000_000;
/// How long the solver may look for other solutions, in its own polls: for one, and for all.
const POLLS_EACH: usize = 200;
const POLLS_IN_ALL: usize = 1_000;

/// The argument from the bare level to `solution`. Its work is counted, so that it is the same on
/// any machine, and `patience` multiplies what is allowed. Once `stop` says so it is left
/// unfinished.
pub fn argue(
    level: &Level,
    solution: &Solution,
    patience: f64,
    stop: &dyn Fn() -> bool,
) -> Argument {
    let allowed = |usual: usize| (usual as f64 * patience) as usize;
    let is_spent = solver::after_polls(allowed(POLLS_IN_ALL), stop);
    let rivals = |kept: &[Edge], changed: &[Edge]| match is_spent() {
        true => Rival::Unknown,
        false => solver::rival(
            level,
            solution,
            kept,
            changed,
            &solver::after_polls(allowed(POLLS_EACH), &is_spent),
        ),
    };
    let allowance = Allowance { work: allowed(WORK), stop };
    Argument::new(level, solution, &Guide::new(solution, &rivals), &allowance)
}
