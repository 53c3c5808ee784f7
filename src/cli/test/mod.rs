//! `riser test`: judges a solution to the contest problem, and finds out why it fails.

mod command;
mod crash;
mod data;
mod inquiry;
mod memory;
mod program;
mod report;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;

use self::program::Program;
use self::report::Report;
use self::trial::Trial;
use super::messages;
use super::output::{self, VerdictOutput};
use super::search::seconds;
use super::status_line::StatusLine;
use crate::formats::judge;
use crate::store::user_file;

/// Judge a solution to FZU 1892, and find out why it fails
///
/// The command runs directly, with no shell, and reads a judge file on standard input. riser exits
/// with 1 if it fails.
#[derive(clap::Args)]
#[command(override_usage = "riser test [OPTIONS] [PATH]... -- <COMMAND>...")]
pub struct Args {
    /// Judge files to test on, or folders of them [default: the boards of `riser cases`]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// The seed of the boards, as for `riser cases` [default: 1]
    #[arg(long, value_name = "S", conflicts_with = "paths")]
    seed: Option<u64>,

    /// Write the smallest failing input to this file; - prints it, however large
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// End a run of the program that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments
    #[arg(last = true, value_name = "COMMAND", value_hint = clap::ValueHint::AnyPath)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let Some((name, arguments)) = args.command.split_first() else {
        messages::exit_with_usage("the program goes after `--`, as in `riser test -- ./a.out`");
    };
    let file = output::file(args.output.as_deref());
    let inputs = data::gather(&args.paths, args.seed.unwrap_or(1))?;
    if let Some(path) = file {
        let is_program = command::files_of(&args.command).any(|own| user_file::is_same(&own, path));
        ensure!(!is_program, "{}: it is the program under test", output::cannot_write(path));
        output::check(path)?;
    }
    let program = Program::new(name, arguments, args.time_limit)?;

    let (mut trials, status) = (Vec::new(), StatusLine::new());
    for (input, number) in inputs.iter().zip(1..) {
        status.show(|| format!("Running file {number} of {}.", inputs.len()));
        trials.push(Trial::run(&program, &input.boards)?);
    }
    let finding = inquiry::investigate(&program, &inputs, &trials, &status)?;
    drop(status);

    if let Some((path, finding)) = file.zip(finding.as_ref()) {
        output::write_text(path, judge::write(&finding.boards)?)?;
    }
    let report = Report { inputs: &inputs, trials: &trials, finding: finding.as_ref() };
    if args.json {
        report.write_json(&mut VerdictOutput)?;
    } else {
        report.write_text(args.output.as_deref(), &mut VerdictOutput)?;
    }
    Ok(if finding.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
