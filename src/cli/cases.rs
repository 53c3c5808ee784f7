//! `riser cases`: test data for the contest problem.

use std::io::{self, Write};

use clap::builder::RangedU64ValueParser;

use crate::contest;
use crate::formats::judge;

/// Print a judge file of test data for FZU 1892
///
/// It has deliveries, spills of every cause, ties, streams that meet, and sides from 4 to 50.
/// `riser score` gives its answers.
#[derive(clap::Args)]
pub struct Args {
    /// How many boards, up to 100,000
    #[arg(long, value_name = "N", default_value_t = contest::DEFAULT_COUNT, value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000))]
    count: usize,

    /// Another seed gives other boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    Ok(io::stdout().write_all(judge::write(&contest::cases(args.count, args.seed))?.as_bytes())?)
}
