//! `riser test`: judges a solution to the contest problem, and shrinks what it fails on.

mod program;
mod verdict;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::bail;

use self::program::Program;
use self::verdict::Failure;
use super::messages;
use super::output::{self, VerdictOutput};
use super::picture_args::is_colour_wanted;
use super::status_line::StatusLine;
use super::values::seconds;
use crate::contest;
use crate::formats::picture::{self, Numbering, PictureOptions};
use crate::formats::text::escape;
use crate::formats::{self, Contents, code, judge};
use crate::rules::{Board, Flow, Level};
use crate::words::counted;

const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// While a time-out is shrunk, a run this long is taken for one. The result is then run in full.
const SHORT_WAIT: Duration = Duration::from_millis(250);
/// A larger input is not printed.
const MOST_PRINTED_CELLS: usize = 20 * 20;

/// Judge a solution to FZU 1892, and shrink what it gets wrong
///
/// The command runs directly, with no shell, and reads a judge file on standard input. riser exits
/// with 1 if it fails.
#[derive(clap::Args)]
pub struct Args {
    /// A judge file to test on [default: the boards of `riser cases`]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The seed of the boards, as for `riser cases` [default: 1]
    #[arg(long, value_name = "S", conflicts_with = "file")]
    seed: Option<u64>,

    /// Write the smallest failing input to this file; - prints it, however large
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// End a run of the program that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (boards, program, mut out) = (boards(args)?, Program::new(&args.command)?, VerdictOutput);
    if let Some(path) = output::file(args.output.as_deref()) {
        output::check(path)?;
    }
    let Some(failure) = judge(&program, &boards, args.time_limit)? else {
        writeln!(out, "Right on all {}.", counted(boards.len(), "board"))?;
        return Ok(ExitCode::SUCCESS);
    };
    writeln!(out, "{failure}")?;
    if let Failure::WrongAnswer { answers, .. } = &failure
        && let Some(misreading) = contest::diagnose(&boards, answers)
    {
        writeln!(out, "The answers are exactly those of a program that {misreading}.")?;
    }
    let (boards, failure) = smallest(&program, boards, failure, args.time_limit)?;
    if let Some(path) = output::file(args.output.as_deref()) {
        output::write(path, &judge::write(&boards)?)?;
    }
    describe(&boards, &failure, args, &mut out)?;
    Ok(ExitCode::FAILURE)
}

fn boards(args: &Args) -> anyhow::Result<Vec<Board>> {
    let Some(file) = &args.file else {
        return Ok(contest::cases(contest::DEFAULT_COUNT, args.seed.unwrap_or(1)));
    };
    let loaded = formats::load(file)?;
    messages::warn(&loaded.warnings);
    if let Some(path) = &args.output {
        output::protect(&loaded, path)?;
    }
    match loaded.contents {
        Contents::Boards(boards) => Ok(boards),
        _ => bail!("{}: it is no judge file; `riser show --format judge` converts it", loaded.name),
    }
}

fn judge(program: &Program, boards: &[Board], limit: Duration) -> anyhow::Result<Option<Failure>> {
    Ok(Failure::of(&program.run(&judge::write(boards)?, limit)?, boards, limit))
}

/// The smallest input found that fails in the same way, and how it fails.
fn smallest(
    program: &Program,
    boards: Vec<Board>,
    failure: Failure,
    limit: Duration,
) -> anyhow::Result<(Vec<Board>, Failure)> {
    let (start, status) = (Instant::now(), StatusLine::new());
    let wait = if let Failure::TimeOut(_) = failure { limit.min(SHORT_WAIT) } else { limit };
    let mut fails = |boards: &[Board]| {
        status.show(|| format!("Shrinking, {:.0} s.", start.elapsed().as_secs_f64()));
        // An error here comes again in the last run, which reports it.
        let again =
            judge(program, boards, wait).ok().filter(|_| start.elapsed() < SHRINKING_TIME)?;
        Some(again.is_some_and(|again| again.is_same_kind(&failure)))
    };
    let mut suspects = boards.clone();
    if let Failure::WrongAnswer { wrong, .. } = &failure {
        let wrong = wrong.iter().map(|&index| &boards[index]);
        let simplest = wrong.min_by_key(|board| (board.width(), Flow::run(board).score()));
        let alone = Vec::from_iter(simplest.cloned());
        if fails(&alone) == Some(true) {
            suspects = alone;
        }
    }
    let small = contest::shrink(suspects, &mut fails);
    Ok(match judge(program, &small, limit)? {
        Some(again) => (small, again),
        None => (boards, failure),
    })
}

fn describe(
    boards: &[Board],
    failure: &Failure,
    args: &Args,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let (index, answer) = match failure {
        Failure::WrongAnswer { answers, wrong } => (wrong[0], Some(answers[wrong[0]])),
        _ => (boards.len() - 1, None),
    };
    let (board, cells) =
        (&boards[index], boards.iter().map(|board| board.codes().len()).sum::<usize>());
    writeln!(out, "\nThe smallest failing input found has {}.", counted(boards.len(), "board"))?;
    if boards.len() > 1 && answer.is_some() {
        writeln!(
            out,
            "Board {} goes wrong among others, so something may not be cleared between boards.",
            index + 1
        )?;
    }
    let file = output::file(args.output.as_deref());
    let is_asked_for = args.output.is_some() && file.is_none();
    if cells <= MOST_PRINTED_CELLS || is_asked_for {
        writeln!(out, "\n{}", judge::write(boards)?)?;
        let options = PictureOptions {
            tick: None,
            labels: Some(Numbering::Ticks),
            colour: is_colour_wanted(),
        };
        writeln!(out, "{}", picture::write(board, options))?;
    } else if args.output.is_none() {
        writeln!(out, "It is too large to print; --output writes it to a file.")?;
    }
    let given = answer.map_or("gave none".to_owned(), |answer| format!("printed {answer}"));
    writeln!(out, "The right answer is {}, and the program {given}.", Flow::run(board).score())?;
    let source = match file {
        Some(path) => {
            format!("{} --case {}", for_shell(&escape(&path.to_string_lossy())), index + 1)
        }
        None => code::write(&Level::new("", board.without_pipes()), Some(board)),
    };
    Ok(writeln!(out, "To step through it: riser replay {source}")?)
}

fn for_shell(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-~".contains(c));
    if is_plain { path.to_owned() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
