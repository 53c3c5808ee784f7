//! `riser generate`: a level from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::formats::level;
use crate::generator::{self, Difficulty, Measure, SIDES};

/// Print a new level, with its par and a solution
///
/// The same size, difficulty and seed give the same level on every machine and in every release.
#[derive(clap::Args)]
pub struct Args {
    /// The side of the board, from 5 to 50
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = side())]
    size: usize,

    /// One pipe can fill an easy level; the others need crosses and a race
    #[arg(long, default_value_t = Difficulty::Medium, value_parser = difficulty(), ignore_case = true)]
    difficulty: Difficulty,

    /// Any whole number from 0 up [default: one at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

fn side() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*SIDES.start() as u64..=*SIDES.end() as u64)
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).try_map(|name| {
        let named = |difficulty: &Difficulty| difficulty.name().eq_ignore_ascii_case(&name);
        Difficulty::ALL.into_iter().find(named).ok_or("no such difficulty")
    })
}

pub fn run(&Args { size, difficulty, seed }: &Args) -> anyhow::Result<()> {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let level = generator::generate(size, difficulty, seed);
    let measure = Measure::of(&level);
    let Measure { shortfall, race } = measure;
    let mut out = io::stdout().lock();
    writeln!(out, "# riser generate --size {size} --difficulty {difficulty} --seed {seed}")?;
    writeln!(out, "# {} points: shortfall {shortfall}%, race {race}", measure.points())?;
    Ok(write!(out, "{}", level::write(&level))?)
}
