//! `riser generate`: a level from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use anyhow::Context;
use clap::builder::RangedU64ValueParser;

use super::messages::exit_with_usage;
use crate::formats::level;
use crate::generator::{Difficulty, PuzzleKind, Recipe};

/// Print a new level, with its par and a solution
///
/// The same kind, size, difficulty and seed give the same level on every machine, within
/// a release.
#[derive(clap::Args)]
pub struct Args {
    /// Every kind but classic has one solution
    #[arg(long, default_value_t = PuzzleKind::Classic, ignore_case = true)]
    kind: PuzzleKind,

    /// The side of the board, from 5 to 50, or to 12 for every kind but classic
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = side())]
    size: usize,

    /// Easy has a race, medium a way to lose it, and hard two crosses
    #[arg(long, default_value_t = Difficulty::Medium, ignore_case = true)]
    difficulty: Difficulty,

    /// Any whole number from 0 up [default: one at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

fn side() -> RangedU64ValueParser<usize> {
    let sides = PuzzleKind::Classic.sides();
    RangedU64ValueParser::new().range(*sides.start() as u64..=*sides.end() as u64)
}

pub fn run(&Args { kind, size, difficulty, seed }: &Args) -> anyhow::Result<()> {
    if !kind.sides().contains(&size) {
        let (least, most) = kind.sides().into_inner();
        exit_with_usage(&format!("the --size of a {kind} level is from {least} to {most}"));
    }
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let level = Recipe { kind, side: size, difficulty, seed }
        .generate(&|| false)
        .context("no level was found")?;
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "# riser generate --kind {kind} --size {size} --difficulty {difficulty} --seed {seed}"
    )?;
    Ok(write!(out, "{}", level::write(&level))?)
}
