//! The reasoner and the solver together: one argues, and the other says whether a choice is free.

use crate::reasoner::{Argument, Effort, Guide};
use crate::rules::{Edge, Level, Solution};
use crate::solver::{self, Rival};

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
        rival(level, solution, [kept, changed], &solver::after_polls(RIVAL_POLLS, &is_short))
    };
    let effort = Effort { work: WORK, stop: &is_short };
    Argument::new(level, solution, &Guide::new(solution, &rivals), &effort, stop)
}

/// The solver's answer, as a [`Guide`] takes it.
pub(super) fn rival(
    level: &Level,
    own: &Solution,
    [kept, changed]: [&[Edge]; 2],
    stop: &dyn Fn() -> bool,
) -> Option<Option<Solution>> {
    if stop() {
        return None;
    }
    match solver::rival(level, own, kept, changed, stop) {
        Rival::Found(other) => Some(Some(other)),
        Rival::None => Some(None),
        Rival::Unknown => None,
    }
}
