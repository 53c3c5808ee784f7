//! The verdict, in words or as JSON.

use std::io::Write;
use std::path::Path;

use super::command::for_shell;
use super::crash::{Fault, readable};
use super::data::Input;
use super::inquiry::Finding;
use super::memory;
use super::program::Stream;
use super::trial::{Failure, Trial};
use crate::cli::output;
use crate::cli::picture_args::is_colour_wanted;
use crate::contest::{MEMORY_LIMIT_KIB, Mistake, Remark, TIME_LIMIT};
use crate::formats::picture::{self, Numbering, PictureOptions};
use crate::formats::text::escape;
use crate::formats::{code, judge};
use crate::rules::Level;
use crate::words::counted;

/// A larger input is not printed.
const MOST_PRINTED_CELLS: usize = 20 * 20;

pub struct Report<'a> {
    pub inputs: &'a [Input],
    pub trials: &'a [Trial],
    pub finding: Option<&'a Finding>,
}

impl Report<'_> {
    pub fn write_json(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let files = self.inputs.iter().zip(self.trials).map(|(input, trial)| {
            serde_json::json!({
                "file": input.name,
                "verdict": verdict(trial.failure.as_ref()),
                "boards": trial.right.len(),
                "passed": trial.passed(),
            })
        });
        let object = serde_json::json!({
            "verdict": verdict(self.failures().next().map(|(_, _, failure)| failure)),
            "boards": self.boards(),
            "passed": self.passed(),
            "seconds": self.seconds(),
            "peak_kib": self.peak_kib(),
            "mistake": self.mistake().map(Mistake::name),
            "smallest": self.finding.map(|finding| judge::write(&finding.boards)).transpose()?,
            "why": self.finding.map(|_| self.why().join("\n")),
            "remarks": self.remarks(),
            "files": files.collect::<Vec<_>>(),
        });
        Ok(writeln!(out, "{object}")?)
    }

    /// `output` is where the smallest input was asked for.
    pub fn write_text(&self, output: Option<&Path>, out: &mut impl Write) -> anyhow::Result<()> {
        let (boards, files) = (counted(self.boards(), "board"), self.inputs.len());
        let tally = match (self.finding, self.passed()) {
            (None, _) => format!("Right on all {boards}"),
            (_, passed) => format!("It printed the right number for {passed} of {boards}"),
        };
        let (tally, took) = match files {
            1 => (format!("{tally}."), "It took"),
            _ => (format!("{tally}, in {files} files."), "No file took more than"),
        };
        let memory = self.peak_kib().map(|kib| format!(" and {}", size(kib))).unwrap_or_default();
        let usage = format!("{took} {:.2} s{memory}.", self.seconds());
        let mut lines = [self.why(), vec![tally, usage], self.oddities()].concat();
        if let limits @ [_, ..] = &self.limits_passed()[..] {
            let but = if self.finding.is_some() { "It is also" } else { "But it is" };
            lines[0] += &format!(" {but} past the contest's {}.", limits.join(" and "));
        }
        for line in lines {
            writeln!(out, "{line}")?;
        }
        match self.finding.zip(self.failures().next()) {
            Some((finding, (_, first, failure)))
                if is_about_boards(first, failure) || output.is_some() =>
            {
                write_smallest(finding, finding.trial.as_ref().unwrap_or(first), output, out)
            }
            _ => Ok(()),
        }
    }

    fn failures(&self) -> impl Iterator<Item = (&Input, &Trial, &Failure)> {
        let runs = self.inputs.iter().zip(self.trials);
        runs.filter_map(|(input, trial)| Some((input, trial, trial.failure.as_ref()?)))
    }

    fn boards(&self) -> usize {
        self.trials.iter().map(|trial| trial.right.len()).sum()
    }

    fn passed(&self) -> usize {
        self.trials.iter().map(Trial::passed).sum()
    }

    /// A judge's limits hold for each file, so this is the longest run.
    fn seconds(&self) -> f64 {
        self.trials.iter().map(|trial| trial.usage.time).max().unwrap_or_default().as_secs_f64()
    }

    fn peak_kib(&self) -> Option<u64> {
        self.trials.iter().filter_map(|trial| trial.usage.peak_kib).max()
    }

    fn mistake(&self) -> Option<Mistake> {
        self.finding?.mistake
    }

    /// How the first input to fail did so, what that means, and which others failed.
    fn why(&self) -> Vec<String> {
        let mut failures = self.failures();
        let Some((input, trial, failure)) = failures.next() else { return Vec::new() };
        let mut lines = vec![match &input.name {
            Some(name) if self.inputs.len() > 1 => format!("{name}: {}", headline(trial, failure)),
            _ => headline(trial, failure),
        }];
        let smallest = self.finding.and_then(|finding| finding.trial.as_ref());
        let (heading, log) = match (failure, smallest.filter(|run| !run.errors.is_empty())) {
            (Failure::AnswersOnError, _) => (None, &[][..]),
            (Failure::Crash(_) | Failure::Count(_), _) => (None, &trial.errors[..]),
            (_, Some(run)) => (Some("On the smallest failing input, it logged:"), &run.errors[..]),
            (_, None) => (Some("It logged:"), &trial.errors[..]),
        };
        lines.extend(heading.filter(|_| !log.is_empty()).map(str::to_owned));
        lines.extend(log.iter().map(|line| format!("  {line}")));
        lines.extend(meaning(trial, failure, self.mistake()));
        lines.extend(self.mistake().map(|mistake| mistake.to_string()));
        let others: Vec<_> = failures.filter_map(|(input, ..)| input.name.as_deref()).collect();
        lines.extend(match others[..] {
            [] => None,
            [other] => Some(format!("It also fails on {other}.")),
            [next, ..] => Some(format!("It fails on {} more files, from {next}.", others.len())),
        });
        lines
    }

    fn limits_passed(&self) -> Vec<String> {
        let time = (self.seconds() > TIME_LIMIT.as_secs_f64())
            .then(|| format!("time limit of {} s", TIME_LIMIT.as_secs()));
        let memory = (self.peak_kib() > Some(MEMORY_LIMIT_KIB))
            .then(|| format!("memory limit of {}", size(MEMORY_LIMIT_KIB)));
        time.into_iter().chain(memory).collect()
    }

    /// What the contest's judge might hold against it, whatever the verdict here.
    fn remarks(&self) -> Vec<String> {
        let warning = |limit| format!("Warning: that is past the contest's {limit}.");
        self.limits_passed().into_iter().map(warning).chain(self.oddities()).collect()
    }

    fn oddities(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let accepted = || self.trials.iter().filter(|trial| trial.failure.is_none());
        let remarks = accepted().map(|trial| &trial.answers.remarks).max_by_key(|all| all.len());
        lines.extend(remarks.into_iter().flatten().map(|&remark| {
            format!("Remark: {}, which a judge that compares text may refuse.", oddity(remark))
        }));
        if let Some(trial) = accepted().find(|trial| !trial.errors.is_empty()) {
            lines.push(format!(
                "Remark: it wrote {} to standard error, which is not judged: `{}`.",
                size(trial.usage.error_bytes.div_ceil(1 << 10)),
                trial.errors.iter().find(|line| *line != "…").map_or("", |line| line.trim())
            ));
        }
        lines
    }
}

fn verdict(failure: Option<&Failure>) -> &'static str {
    match failure {
        None => "right",
        Some(Failure::WrongAnswer(_)) => "wrong",
        Some(Failure::Crash(_)) => "crash",
        Some(Failure::TimeOut(_)) => "timeout",
        Some(_) => "malformed",
    }
}

/// With every number right, no board would show the author anything.
fn is_about_boards(trial: &Trial, failure: &Failure) -> bool {
    !trial.has_every_number_right() || matches!(failure, Failure::TimeOut(_))
}

fn headline(trial: &Trial, failure: &Failure) -> String {
    let boards = counted(trial.right.len(), "board");
    let malformed = match failure {
        Failure::WrongAnswer(first) => {
            let wrong = trial.wrong_boards().count();
            return format!("Wrong answer on {wrong} of {boards}, first on board {}.", first + 1);
        }
        Failure::Crash(crash) => return format!("Crash: it ended with {}.", crash.0),
        Failure::TimeOut(limit) => {
            return format!("Time-out: it was still running after {} s.", limit.as_secs_f64());
        }
        Failure::Flood(stream) => {
            let name = if *stream == Stream::Output { "output" } else { "error" };
            format!("it wrote more than {} MiB to standard {name}", stream.most_mib())
        }
        Failure::Stray(line) => {
            format!(
                "line {} is `{}`, where a score alone should be",
                line.number,
                readable(&line.text)
            )
        }
        Failure::Count(count) => format!("it gave {} for {boards}", counted(*count, "answer")),
        Failure::AnswersOnError => "its answers went to standard error".to_owned(),
    };
    format!("Malformed output: {malformed}.")
}

fn meaning(trial: &Trial, failure: &Failure, mistake: Option<Mistake>) -> Option<String> {
    const LAYOUT: &str = "Print each score on a line of its own, and nothing else.";
    let stack = memory::stack_kib().map(size);
    let words = match failure {
        Failure::WrongAnswer(_) => return None,
        Failure::TimeOut(_) if trial.has_every_number_right() => {
            "It had printed every answer, and then did not end."
        }
        Failure::TimeOut(_) => return None,
        Failure::Crash(crash) => match crash.fault()? {
            _ if mistake == Some(Mistake::StackOverflow) => {
                return Some(format!("The stack's limit here is {} (`ulimit -s`).", stack?));
            }
            Fault::BadAddress => {
                let limit = stack.map(|limit| format!(" of {limit}")).unwrap_or_default();
                return Some(format!(
                    "That is an index out of range, a bad pointer, or more on the stack than \
                     its limit{limit}. Compiled with `-g -fsanitize=address`, it will name \
                     the line."
                ));
            }
            Fault::StackOverflow => return None,
            Fault::Division => "That is a division or a remainder by zero.",
            Fault::BadInstruction => "In C++ that is often a function that ends with no `return`.",
            Fault::Aborted if !trial.errors.is_empty() => return None,
            Fault::Aborted => "That is a call of `abort`, or a check that failed.",
            Fault::Killed => "The system ended it, most likely for taking too much memory.",
        },
        Failure::Flood(_) => "Look for an endless loop that prints, or take out what it logs.",
        Failure::AnswersOnError => "Print them to standard output.",
        _ if trial.has_every_number_right() => {
            return Some(format!("Every number is right, and only the layout is wrong. {LAYOUT}"));
        }
        _ if trial.has_every_answer() => {
            return Some(format!("{LAYOUT} Some of the numbers are wrong as well."));
        }
        Failure::Count(0) => {
            "It must read standard input and print to standard output, so take out any \
             `freopen`, and flush a buffered writer before the end."
        }
        Failure::Count(count) if *count < trial.right.len() => {
            "The input starts with the number of boards. Answer each, and don't leave the \
             loop at a spill."
        }
        Failure::Stray(_) | Failure::Count(_) => LAYOUT,
    };
    Some(words.to_owned())
}

fn oddity(remark: Remark) -> String {
    match remark {
        Remark::Sign { line } => format!("line {line} has a sign before its number"),
        Remark::LeadingZero { line } => format!("line {line} has a leading zero"),
        Remark::Spaces { line } => format!("line {line} has stray spaces"),
        Remark::BlankLine { line } => format!("line {line} is blank"),
        Remark::CarriageReturn => "its lines end in CR LF".to_owned(),
        Remark::NoLastLineEnd => "its last line has no line end".to_owned(),
    }
}

/// As judges write it, with 1,024 KB to the MB.
fn size(kib: u64) -> String {
    match kib {
        ..1024 => format!("{kib} KB"),
        _ if kib.is_multiple_of(1024) => format!("{} MB", kib / 1024),
        _ => format!("{:.1} MB", kib as f64 / 1024.0),
    }
}

fn write_smallest(
    Finding { boards, .. }: &Finding,
    trial: &Trial,
    output: Option<&Path>,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let sides = match &boards[..] {
        [board] => format!(", of side {}", board.width()),
        _ => String::new(),
    };
    writeln!(
        out,
        "\nThe smallest failing input found has {}{sides}.",
        counted(boards.len(), "board")
    )?;
    let (file, cells) = (output::file(output), boards.iter().map(|board| board.codes().len()));
    let is_printed =
        cells.sum::<usize>() <= MOST_PRINTED_CELLS || output.is_some() && file.is_none();
    if is_printed {
        writeln!(out, "\n{}", judge::write(boards)?)?;
    } else if output.is_none() {
        return Ok(writeln!(out, "It is too large to print; --output writes it to a file.")?);
    }
    // Of several boards, one is shown only if it is known to be the one that goes wrong.
    let (index, given) = match trial.failure {
        Some(Failure::WrongAnswer(index)) => {
            (index, format!(", and the program printed {}", trial.answers.numbers[index]))
        }
        _ if boards.len() == 1 => (0, String::new()),
        _ => return Ok(()),
    };
    let board = &boards[index];
    if is_printed {
        let labels = Some(Numbering::Ticks);
        let options = PictureOptions { tick: None, labels, colour: is_colour_wanted() };
        writeln!(out, "{}", picture::write(board, options))?;
    }
    let which = if boards.len() > 1 { format!(" for board {}", index + 1) } else { String::new() };
    writeln!(out, "The right answer{which} is {}{given}.", trial.right[index])?;
    let source = match file {
        Some(path) => {
            format!("{} --case {}", for_shell(&escape(&path.to_string_lossy())), index + 1)
        }
        None => code::write(&Level::new("", board.without_pipes()), Some(board)),
    };
    Ok(writeln!(out, "To step through it: riser replay {source}")?)
}
