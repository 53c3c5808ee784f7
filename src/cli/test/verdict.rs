//! What a run of a program comes to.

use std::fmt;
use std::time::Duration;

use super::program::{MOST_OUTPUT_MIB, ProgramEnd, ProgramRun};
use crate::formats::text;
use crate::rules::{Board, Flow};
use crate::words::counted;

/// How much of what a program wrote is quoted.
const QUOTED_CHARS: usize = 100;
const QUOTED_LINES: usize = 8;

pub enum Failure {
    /// All the answers, and the indices of those that are wrong.
    WrongAnswer {
        answers: Vec<usize>,
        wrong: Vec<usize>,
    },
    Crash(String),
    TimeOut(Duration),
    Malformed(String),
}

impl Failure {
    pub fn of(run: &ProgramRun, boards: &[Board], limit: Duration) -> Option<Failure> {
        match run.ending {
            ProgramEnd::TimedOut => Some(Failure::TimeOut(limit)),
            ProgramEnd::Flooded => {
                Some(Failure::Malformed(format!("it wrote more than {MOST_OUTPUT_MIB} MiB")))
            }
            ProgramEnd::Exited(status) if !status.success() => {
                let lines: Vec<&str> = run.errors.lines().collect();
                let last = lines[lines.len().saturating_sub(QUOTED_LINES)..].iter();
                let said: String = last.map(|line| format!("\n  {}", quoted(line))).collect();
                Some(Failure::Crash(format!("it ended with {status}.{said}")))
            }
            ProgramEnd::Exited(_) => match read_answers(&run.output, boards.len()) {
                Err(why) => Some(Failure::Malformed(why)),
                Ok(answers) => {
                    let wrong: Vec<usize> = (0..boards.len())
                        .filter(|&index| answers[index] != Flow::run(&boards[index]).score())
                        .collect();
                    (!wrong.is_empty()).then_some(Failure::WrongAnswer { answers, wrong })
                }
            },
        }
    }

    pub fn is_same_kind(&self, other: &Failure) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

fn read_answers(output: &str, count: usize) -> Result<Vec<usize>, String> {
    let lines = output.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let read = |(line, number): (&str, usize)| {
        line.parse().map_err(|_| {
            format!("line {number} is `{}`, where a score alone should be", quoted(line))
        })
    };
    let answers: Vec<usize> = lines.map(read).collect::<Result<_, _>>()?;
    if answers.len() != count {
        return Err(format!(
            "it gave {} for {}",
            counted(answers.len(), "answer"),
            counted(count, "board")
        ));
    }
    Ok(answers)
}

fn quoted(line: &str) -> String {
    text::escape(&line.chars().take(QUOTED_CHARS).collect::<String>())
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::WrongAnswer { answers, wrong } => {
                write!(
                    f,
                    "Wrong answer on {} of {}, first on board {}.",
                    wrong.len(),
                    counted(answers.len(), "board"),
                    wrong[0] + 1
                )
            }
            Failure::Crash(how) => write!(f, "Crash: {how}"),
            Failure::TimeOut(limit) => {
                write!(f, "Time-out: it was still running after {} s.", limit.as_secs_f64())
            }
            Failure::Malformed(why) => write!(f, "Malformed output: {why}."),
        }
    }
}
