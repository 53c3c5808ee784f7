//! `riser solve`: the best board that can be found, and whether it is proven to be.

mod result_file;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use self::result_file::{Format, OutputFile};
use super::board_args::BoardArgs;
use super::messages::{self, exit_with_usage};
use super::output;
use super::search::search;
use super::values::seconds;
use crate::formats::{self, Contents, judge};
use crate::game::{Pack, wrong_par};
use crate::rules::Solution;
use crate::solver::SearchResult;

/// Find the best board, and prove that none is better
///
/// Ctrl-C or the time limit stops the search, which then gives the best board so far and a score
/// that no board can beat.
#[derive(clap::Args)]
pub struct Args {
    /// A level, a pack, a judge file or a share code; - is standard input
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    /// Stop searching after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Print one object, with score, proven, bound, board and seconds
    #[arg(long)]
    json: bool,

    /// Also write the result to a file: a judge file if it ends in .in or .txt, or else a level.
    /// If it is the input, the board or level is updated in it and the rest is kept
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Write the result in this format; without --output, to standard output
    #[arg(long)]
    format: Option<Format>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = formats::load(&args.file)?;
    messages::warn(&loaded.warnings);
    let path = output::file(args.output.as_deref());
    let is_in_place = path.is_some_and(|path| output::is_in_file(&loaded.contents, path));
    if let (Some(path), Contents::Pack(pack)) = (path, &loaded.contents)
        && !pack.is_of_codes()
    {
        output::protect(&loaded, path).context("one level would replace the whole pack")?;
    }
    let pack = Pack::of_file(loaded, args.board.pipes());
    let entry = &pack.entries[args.board.choose(&pack)?];
    let format = args.format.or(args.output.as_deref().map(Format::of));
    if args.json && format.is_some() && path.is_none() {
        exit_with_usage("--json takes standard output, so the board needs --output with a file");
    }

    // What would keep the result from being written is better said before a long search.
    let file = match path {
        Some(path) if is_in_place => Some(OutputFile::input(path, entry, args.format)?),
        Some(path) => Some(OutputFile::new(path, args.format)?),
        None => None,
    };
    let puzzle = entry.puzzle();
    if format == Some(Format::Judge) && !is_in_place {
        judge::check_shape(&puzzle.start)?;
    }
    args.board.mention_choice(&pack);

    let mut level = puzzle.level_with_best();
    if let Some(board) = entry.judge_board() {
        level.name = format!("{}, board {}", pack.title, board.index + 1);
    }
    let (result, took) = search(&level, args.time_limit)?;
    messages::warn(
        wrong_par(&level, &result).map(|why| format!("{}: {why}", pack.title)).as_slice(),
    );
    match (file, format) {
        (None, None) => Ok(report(&result, took, args.json)?),
        (None, Some(format)) => {
            Ok(io::stdout().write_all(format.write(&level, &result)?.as_bytes())?)
        }
        (Some(file), _) => {
            // Each is tried whatever becomes of the other, so that the search is not lost.
            let (saved, reported) = (file.write(&level, &result), report(&result, took, args.json));
            saved.and(reported.map_err(Into::into))
        }
    }
}

#[derive(Serialize)]
struct Report {
    score: Option<usize>,
    proven: bool,
    bound: usize,
    board: Option<String>,
    seconds: f64,
}

fn report(result: &SearchResult, took: Duration, json: bool) -> io::Result<()> {
    let report = Report {
        score: result.best.as_ref().map(Solution::score),
        proven: result.proven,
        bound: result.bound,
        board: result.best.as_ref().map(|best| best.board().to_string()),
        seconds: took.as_secs_f64(),
    };
    if json {
        return writeln!(io::stdout(), "{}", serde_json::to_string(&report)?);
    }
    writeln!(io::stdout(), "{}{}", report.board.unwrap_or_default(), verdict(result))
}

fn verdict(result: &SearchResult) -> String {
    let bound = result.bound;
    match (result.best.as_ref().map(Solution::score), result.proven) {
        (Some(score), true) => format!("Par {score}, proven."),
        (Some(score), false) => format!("Best found {score}. Par is at most {bound}."),
        (None, true) => "There is no route from the inlet to the outlet.".to_owned(),
        (None, false) => format!("No route found yet. If there is one, par is at most {bound}."),
    }
}
