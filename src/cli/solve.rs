//! `riser solve`: the best board that can be found, and whether it is proven to be.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use crossterm::terminal::{Clear, ClearType};
use serde::Serialize;
use signal_hook::consts::SIGINT;

use super::input::{self, BoardArgs};
use crate::formats::{self, Contents, Loaded};
use crate::game::Setup;
use crate::rules::{Level, Solution};
use crate::solver::{self, SearchResult};
use crate::store::{shown, write_atomically};

/// Find the best board, and prove that none is better
///
/// Ctrl-C or the time limit stops the search, which then gives the best board so far and a score
/// that no board can beat.
#[derive(clap::Args)]
pub struct Args {
    /// A level file, a judge file or a share code; - is standard input
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    /// Stop searching after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Print one object, with score, proven, bound, board and seconds
    #[arg(long)]
    json: bool,

    /// Also write the result to a file: a judge file if it ends in .in or .txt, or else a level
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Write the result in this format; without --output, to standard output
    #[arg(long)]
    format: Option<Format>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    /// A level with its solution, and with its par if that is proven
    Level,
    /// A judge file of the solved board
    Judge,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 10 or 0.5")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let level = level_of(input::load(&args.file, &args.board)?, &args.board);
    let file = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = args.format.or(args.output.as_deref().map(Format::of));
    if args.json && format.is_some() && file.is_none() {
        let message = "--json takes standard output, so the board needs --output with a file\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    // What would keep the result from being written is better said before a long search.
    if format == Some(Format::Judge) {
        formats::judge::write(std::slice::from_ref(&level.board))?;
    }
    if let Some(path) = file {
        check_writable(path).with_context(|| cannot_write(path))?;
    }

    let (result, took) = search(&level, args.time_limit)?;
    let written = format.map(|format| format.write(&level, &result));
    match (written, file) {
        (None, _) => Ok(report(&result, took, args.json)?),
        (Some(written), None) => Ok(io::stdout().write_all(written?.as_bytes())?),
        (Some(written), Some(path)) => {
            // Each is tried whatever becomes of the other, so that the search is not lost.
            let saved = written.and_then(|written| Ok(write_atomically(path, written.as_bytes())?));
            let reported = report(&result, took, args.json);
            saved.with_context(|| cannot_write(path))?;
            Ok(reported?)
        }
    }
}

/// The level to solve, whose solution is the best board that came with it.
fn level_of(loaded: Loaded, args: &BoardArgs) -> Level {
    let setup = match loaded.contents {
        Contents::Level { level, laid } => Setup::new(*level, laid),
        Contents::Boards(boards) => {
            let case = args.case.unwrap_or(1);
            let name = format!("{}, board {case}", loaded.name);
            Setup::of_judge_board(name, &boards[case - 1], args.pipes)
        }
    };
    Level { solution: setup.best_given.map(|best| best.board().clone()), ..setup.level }
}

fn search(level: &Level, limit: Option<Duration>) -> io::Result<(SearchResult, Duration)> {
    let interrupted = Arc::new(AtomicBool::new(false));
    // The first Ctrl-C ends the search, and a second one the program.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
    let progress = io::stderr().is_terminal().then(Progress::default);
    let start = Instant::now();
    let stop = || {
        let elapsed = start.elapsed();
        progress.iter().for_each(|progress| progress.show(elapsed));
        interrupted.load(Ordering::Relaxed) || limit.is_some_and(|limit| elapsed >= limit)
    };
    let result = solver::solve(level, &stop, &mut |result| {
        progress.iter().for_each(|progress| progress.note(result));
    });
    Ok((result, start.elapsed()))
}

/// A line on the terminal that says how the search stands, and is gone when it ends.
#[derive(Default)]
struct Progress {
    standing: RefCell<String>,
    last_shown: Cell<Duration>,
}

impl Progress {
    const PERIOD: Duration = Duration::from_millis(100);

    fn note(&self, result: &SearchResult) {
        let best = result.best.as_ref().map(|best| format!("best {}", best.score()));
        let best = best.as_deref().unwrap_or("no route yet");
        self.standing.replace(format!(": {best}, at most {}", result.bound));
    }

    fn show(&self, elapsed: Duration) {
        if elapsed >= self.last_shown.get() + Progress::PERIOD {
            self.last_shown.set(elapsed);
            let (seconds, standing) = (elapsed.as_secs_f64(), self.standing.borrow());
            Progress::draw(&format!("{seconds:.1} s{standing}. Ctrl-C stops."));
        }
    }

    fn draw(line: &str) {
        // A line that wrapped could not be drawn over.
        let columns = crossterm::terminal::size().map_or(80, |(columns, _)| usize::from(columns));
        let line = line.get(..columns.wrapping_sub(1)).unwrap_or(line);
        // Progress that cannot be shown is no reason to stop.
        let _ = io::stderr()
            .write_all(format!("\r{line}{}", Clear(ClearType::UntilNewLine)).as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if !self.last_shown.get().is_zero() {
            Progress::draw("");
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

impl Format {
    fn of(path: &Path) -> Format {
        let end = path.extension().unwrap_or_default().to_ascii_lowercase();
        if end == "in" || end == "txt" { Format::Judge } else { Format::Level }
    }

    fn write(self, level: &Level, result: &SearchResult) -> anyhow::Result<String> {
        let best = result.best.as_ref().context(match result.proven {
            true => "there is no route from the inlet to the outlet",
            false => "the search stopped before it found a route",
        })?;
        let board = best.board().clone();
        Ok(match self {
            Format::Judge => formats::judge::write(&[board])?,
            Format::Level => formats::level::write(&Level {
                par: result.proven.then_some(best.score()),
                solution: Some(board),
                ..level.clone()
            }),
        })
    }
}

fn cannot_write(path: &Path) -> String {
    format!("can't write {}", shown(path))
}

/// Fails if no file could be written at `path`, and leaves nothing behind.
fn check_writable(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let path = std::path::absolute(path)?;
    match path.parent().filter(|_| !path.exists()) {
        Some(folder) => tempfile::tempfile_in(folder).map(drop),
        None => Ok(()),
    }
}
