//! Boards that are full of pipes and deliver, from which logic, repair and turn puzzles are made.
//!
//! A `blueprint` is drawn first: the rocks, the ends, the dead ends and where the crosses go. Pipes
//! are then laid in every open cell and shuffled until the streams keep time (`network`).

mod blueprint;
mod network;
mod rocks;

use std::ops::RangeInclusive;

use self::blueprint::{Blueprint, BlueprintSpec};
use self::network::Network;
use self::rocks::Pattern;
use super::{Difficulty, Progress, Recipe, names};
use crate::rules::{Board, Dice, Level, Pos};

pub const SIDES: RangeInclusive<usize> = 5..=12;

/// How many blueprints are drawn to one specification, and how many specifications are tried with
/// one pattern of rocks, before each is taken to be out of reach.
const BLUEPRINTS: usize = 400;
const SPECS: usize = 12;

/// A board on which the water wets every open cell.
pub struct Filling {
    pub solution: Board,
    pub crosses: usize,
    /// The cells of its loop, if it has one.
    pub ring: Vec<Pos>,
}

impl Filling {
    /// The bare level that it solves.
    pub fn level(&self) -> Level {
        let level = Level::new("", self.solution.without_pipes());
        Level {
            par: Some(level.board.open_cells()),
            solution: Some(self.solution.clone()),
            ..level
        }
    }
}

/// The first level that `pose` makes of a filling, with a name. Each kind of puzzle has its own
/// `salt`, so that one seed's levels are unrelated.
pub fn first_posed<E>(
    Recipe { side, difficulty, seed, .. }: Recipe,
    progress: Progress<E>,
    salt: u64,
    pose: impl Fn(&Filling, &mut Dice) -> Option<Level>,
) -> Result<Level, E> {
    let side = side.clamp(*SIDES.start(), *SIDES.end());
    let dice = &mut Dice::new(seed ^ (side as u64 * 3 + difficulty as u64).wrapping_mul(salt));
    // Seeds in a row take the patterns in turn, so that the next level never looks like the last.
    let first = (seed % Pattern::ALL.len() as u64) as usize;
    let mut specs = 0;
    loop {
        let pattern = Pattern::ALL[(first + specs / SPECS) % Pattern::ALL.len()];
        let spec = specify(side, difficulty, pattern, dice);
        for drawn in 0..BLUEPRINTS {
            progress(specs * BLUEPRINTS + drawn)?;
            let Some(blueprint) = Blueprint::draw(&spec, dice) else { continue };
            let Some(solution) = Network::fill(&blueprint, dice) else { continue };
            if let Some(level) =
                pose(&Filling { solution, crosses: spec.crosses, ring: blueprint.ring }, dice)
            {
                return Ok(Level { name: names::pick(dice), ..level });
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
