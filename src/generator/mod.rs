//! Levels from seeds, each built round a race. `docs/generator.md` says how.
//!
//! A `blueprint` has the rocks, the ends, the crosses and the tips of the arms. A `network` of
//! pipes is shuffled on it until the arms are even, and each kind of puzzle is posed from that.

mod blueprint;
mod classic;
mod daily;
mod logic;
mod names;
mod network;
mod repair;
mod rocks;
#[cfg(test)]
mod tests;
mod turn;

use std::ops::RangeInclusive;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use strum::Display;

use self::blueprint::Blueprint;
pub use self::daily::{daily_kinds, daily_recipe};
use self::network::Network;
use crate::rules::{Board, Decoys, Dice, Flow, Level};
use crate::solver::after_polls;
use crate::words::counted;

/// The least percentage of a solution's pipes that fill while two or more streams run.
const LEAST_RACE: usize = 30;
/// How far the search for decoys goes on one board.
const DECOY_POLLS: usize = 3000;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Display, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    ValueEnum,
    Display,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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

    /// Its name at the start of a line.
    pub const fn title(self) -> &'static str {
        ["Classic", "Logic", "Repair", "Turn"][self as usize]
    }

    /// What a level of this kind says of itself.
    pub fn about(self, level: &Level) -> String {
        match self {
            PuzzleKind::Classic => "Every open cell can be wetted.".to_owned(),
            PuzzleKind::Logic => {
                "It has one solution, which wets every open cell and needs no guess.".to_owned()
            }
            PuzzleKind::Repair => format!(
                "One way to spend the {} makes par.",
                counted(level.limits.changes().unwrap_or(0), "change")
            ),
            PuzzleKind::Turn => {
                "It has one solution, which wets every pipe and needs no guess.".to_owned()
            }
        }
    }

    pub const fn sides(self) -> RangeInclusive<usize> {
        5..=if matches!(self, PuzzleKind::Classic) { 50 } else { 12 }
    }
}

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
    /// A named square level with its par and a solution, unless it is stopped first.
    pub fn generate(self, stop: &dyn Fn() -> bool) -> Option<Level> {
        let Recipe { kind, difficulty, seed, .. } = self;
        let side = self.side.clamp(*kind.sides().start(), *kind.sides().end());
        // So that one seed's levels of different kinds, sizes and grades are unrelated.
        let salt = (12 * side + 3 * kind as usize + difficulty as usize) as u64;
        let dice = &mut Dice::new(seed ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let plan = Plan::new(kind, side, difficulty, dice);
        let mut boards = (0..).take_while(|_| !stop());
        let level = boards.find_map(|tried| {
            let pose = [classic::pose, logic::pose, repair::pose, turn::pose][kind as usize];
            Network::fill(&Blueprint::draw(&plan, tried, dice)?, dice, |solution, dice| {
                (Flow::run(&solution).race_share() >= LEAST_RACE)
                    .then(|| pose(solution, &plan, dice))?
            })
        })?;
        Some(Level { name: names::pick(dice), about: kind.about(&level), ..level })
    }
}

/// What a level is to have.
struct Plan {
    side: usize,
    /// That of the part of the board that holds the race.
    race_side: usize,
    difficulty: Difficulty,
    crosses: usize,
    decoys: usize,
    /// Where the tips of arms are no clues, only a dead end makes a player lay a cross.
    least_dead_ends: usize,
    /// Which pattern of rocks is tried first.
    pattern: usize,
}

impl Plan {
    fn new(kind: PuzzleKind, side: usize, difficulty: Difficulty, dice: &mut Dice) -> Plan {
        let (crosses, decoys) = match (difficulty, side) {
            (Difficulty::Easy, _) => (1, 0),
            (Difficulty::Medium, ..=6) => (1, 1),
            (Difficulty::Medium, _) => (if side > 7 { dice.pick(&[1, 1, 2]) } else { 1 }, 2),
            (Difficulty::Hard, ..=6) => (2, 3),
            (Difficulty::Hard, _) => (2, 5),
        };
        let is_classic = kind == PuzzleKind::Classic;
        let corner = [7, 9, 9][difficulty as usize];
        let race_side = if is_classic && side > corner + 1 { corner } else { side };
        let least_dead_ends = if is_classic { crosses + usize::from(side > 5) } else { 0 };
        Plan {
            side,
            race_side,
            difficulty,
            crosses,
            decoys,
            least_dead_ends,
            pattern: dice.below(60),
        }
    }

    /// Up to `times` as many as are needed, unless there are too few.
    fn decoys(&self, fixed: &Board, solution: &Board, times: usize) -> Option<Decoys> {
        let stop = after_polls(DECOY_POLLS * usize::from(self.decoys > 0), &|| false);
        Some(Decoys::of(fixed, solution, times * self.decoys, &stop))
            .filter(|it| it.found.len() >= self.decoys)
    }
}

/// The bare level whose every open cell `solution` wets, which proves its par.
fn solved_by(solution: Board) -> Level {
    let level = Level::new("", solution.without_pipes());
    Level { par: Some(level.board.open_cells()), solution: Some(solution), ..level }
}
