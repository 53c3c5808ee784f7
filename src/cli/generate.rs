//! `riser generate`: a level from a seed.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use clap::builder::{RangedI64ValueParser, RangedU64ValueParser};

use super::messages::exit_with_usage;
use super::values::one_of;
use crate::formats::level;
use crate::generator::{self, Difficulty, Measure, PuzzleKind, TABLE_YEARS};

/// Print a new level, with its par and a solution
///
/// The same kind, size, difficulty and seed give the same level on every machine and in every
/// release.
#[derive(clap::Args)]
pub struct Args {
    /// Every kind but classic has one solution
    #[arg(
        long,
        default_value_t = PuzzleKind::Classic,
        value_parser = one_of(PuzzleKind::ALL, PuzzleKind::name),
        ignore_case = true
    )]
    kind: PuzzleKind,

    /// The side of the board, from 5 to 50, or to 12 for every kind but classic
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = side())]
    size: usize,

    /// One pipe can fill an easy level; the others need crosses and a race
    #[arg(
        long,
        default_value_t = Difficulty::Medium,
        value_parser = one_of(Difficulty::ALL, Difficulty::name),
        ignore_case = true
    )]
    difficulty: Difficulty,

    /// Any whole number from 0 up [default: one at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Print a year of the table that the daily puzzles come from, in place of a level
    #[arg(long, hide = true, exclusive = true, value_name = "YEAR", value_parser = table_year())]
    daily_table: Option<i16>,
}

fn side() -> RangedU64ValueParser<usize> {
    let sides = PuzzleKind::Classic.sides();
    RangedU64ValueParser::new().range(*sides.start() as u64..=*sides.end() as u64)
}

fn table_year() -> RangedI64ValueParser<i16> {
    RangedI64ValueParser::new().range(i64::from(*TABLE_YEARS.start())..=(*TABLE_YEARS.end()).into())
}

pub fn run(&Args { kind, size, difficulty, seed, daily_table }: &Args) -> anyhow::Result<()> {
    if let Some(year) = daily_table {
        return Ok(io::stdout().write_all(generator::daily_table(year).as_bytes())?);
    }
    if !kind.sides().contains(&size) {
        let (least, most) = kind.sides().into_inner();
        exit_with_usage(&format!("the --size of a {kind} level is from {least} to {most}"));
    }
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let level = kind.generate(size, difficulty, seed);
    let flags = format!("--size {size} --difficulty {difficulty} --seed {seed}");
    let mut out = io::stdout().lock();
    if kind == PuzzleKind::Classic {
        let measure = Measure::of(&level);
        let Measure { shortfall, race } = measure;
        writeln!(out, "# riser generate {flags}")?;
        writeln!(out, "# {} points: shortfall {shortfall}%, race {race}", measure.points())?;
    } else {
        writeln!(out, "# riser generate --kind {kind} {flags}")?;
    }
    Ok(write!(out, "{}", level::write(&level))?)
}
