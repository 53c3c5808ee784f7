//! Logic puzzles: one solution, which the reasoner reaches without a choice or a supposition.
//!
//! A `blueprint` is drawn first: the rocks, the ends, the dead ends and where the crosses go. Pipes
//! are then laid in every open cell and shuffled until the streams keep time (`network`). Last, some
//! of them are left as `clues`, as few as the grade's techniques can finish from.

mod blueprint;
mod clues;
mod network;
mod rocks;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use self::blueprint::{Blueprint, BlueprintSpec};
use self::network::Network;
use self::rocks::Pattern;
use super::{Difficulty, names};
use crate::reasoner::Grade;
use crate::rules::{Dice, Kind, Level};

pub const SIDES: RangeInclusive<usize> = 5..=12;

/// The most open cells that may hold a clue, in percent.
const MOST_FIXED: usize = 15;
/// How many blueprints are drawn to one specification, and how many specifications are tried with
/// one pattern of rocks, before each is taken to be out of reach.
const BLUEPRINTS: usize = 400;
const SPECS: usize = 12;
const BLUEPRINTS_A_REPORT: usize = 20;

/// A named square level with its par and its solution. A side outside [`SIDES`] is brought within.
/// `progress` is told how many boards have been turned down.
pub fn generate(side: usize, difficulty: Difficulty, seed: u64, progress: &dyn Fn(usize)) -> Level {
    let side = side.clamp(*SIDES.start(), *SIDES.end());
    let salt = (side as u64 * 3 + difficulty as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    let dice = &mut Dice::new(seed ^ salt);
    // Seeds in a row take the patterns in turn, so that the next level never looks like the last.
    let first = (seed % Pattern::ALL.len() as u64) as usize;
    let mut specs = 0;
    loop {
        let pattern = Pattern::ALL[(first + specs / SPECS) % Pattern::ALL.len()];
        let spec = specify(side, difficulty, pattern, dice);
        for drawn in 0..BLUEPRINTS {
            if drawn % BLUEPRINTS_A_REPORT == 0 {
                progress(specs * BLUEPRINTS + drawn);
            }
            let Some(blueprint) = Blueprint::draw(&spec, dice) else { continue };
            let Some(solution) = Network::fill(&blueprint, dice) else { continue };
            let mut level = Level::new("", blueprint.board.clone());
            (level.par, level.solution) = (Some(level.board.open_cells()), Some(solution));
            level.stock[Kind::Cross] = Some(spec.crosses);
            if let Some(level) = pose(level, &blueprint, difficulty, dice) {
                return Level { name: names::pick(dice), about: about(spec.crosses), ..level };
            }
        }
        specs += 1;
    }
}

fn specify(
    side: usize,
    difficulty: Difficulty,
    pattern: Pattern,
    dice: &mut Dice,
) -> BlueprintSpec {
    // How many crosses start a race, and whether there is one more for a loop.
    let (racing, has_loop) = match (difficulty, side) {
        (Difficulty::Easy, _) => (0, false),
        (_, ..=6) => dice.pick(&[(1, false), (1, false), (0, true)]),
        (_, ..=9) => dice.pick(&[(1, false), (1, false), (2, false), (1, true), (0, true)]),
        _ => dice.pick(&[(1, false), (2, false), (2, false), (1, true)]),
    };
    // A small board has no clues to spare for leaks.
    let dead_ends = (2 * racing).min(if side <= 6 { 2 } else { dice.below(3) });
    BlueprintSpec { side, pattern, crosses: racing + usize::from(has_loop), has_loop, dead_ends }
}

/// `level` with its clues, if it needs few enough and is of the grade.
fn pose(
    level: Level,
    blueprint: &Blueprint,
    difficulty: Difficulty,
    dice: &mut Dice,
) -> Option<Level> {
    let (grade, below) = match difficulty {
        Difficulty::Easy => (Grade::Easy, None),
        Difficulty::Medium => (Grade::Medium, Some(Grade::Easy)),
        Difficulty::Hard => (Grade::Hard, Some(Grade::Medium)),
    };
    let most = level.board.open_cells() * MOST_FIXED / 100;
    let level = clues::choose(level, &blueprint.ring, grade, most, dice)?;
    // Seeing a loop is an idea of its own.
    let depth = clues::depth(&level, grade)? + usize::from(!blueprint.ring.is_empty());
    let is_deep = depth >= least_depth(level.board.width(), difficulty);
    let is_too_easy = below.is_some_and(|below| clues::depth(&level, below).is_some());
    (is_deep && !is_too_easy).then_some(level)
}

/// How often the solver of a puzzle must get stuck until they use a technique of its grade.
fn least_depth(side: usize, difficulty: Difficulty) -> usize {
    match difficulty {
        Difficulty::Easy => side - 2,
        Difficulty::Medium | Difficulty::Hard => (side - 3) / 2,
    }
}

fn about(crosses: usize) -> String {
    let crosses = ["no cross", "one cross", "two crosses"][crosses];
    format!("It has one solution, and needs no guess. That wets every open cell, with {crosses}.")
}
