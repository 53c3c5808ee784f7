//! Finding out why a program fails, by running it again on less.

use std::time::{Duration, Instant};

use super::crash::{self, Fault};
use super::data::Input;
use super::memory;
use super::program::Program;
use super::trial::{Failure, Trial};
use crate::cli::status_line::StatusLine;
use crate::contest::{self, FEW_BOARDS, Mistake};
use crate::rules::Board;

const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// A program that is slow to start gets time for so many more runs, enough to find one board.
const SHRINKING_STARTS: u32 = 20;
/// Allows for a busy machine, when a run is cut short.
const SPARE_TIME: Duration = Duration::from_millis(250);

pub struct Finding {
    /// The smallest input found on which the program really fails as it first did.
    pub boards: Vec<Board>,
    /// The run on them, unless they are a whole input.
    pub trial: Option<Trial>,
    pub mistake: Option<Mistake>,
}

/// Looks into the first trial that failed, if one did.
pub fn investigate(
    program: &Program,
    inputs: &[Input],
    trials: &[Trial],
    status: &StatusLine,
) -> anyhow::Result<Option<Finding>> {
    let mut runs = inputs.iter().zip(trials);
    let answered = runs.clone().filter(|(_, trial)| trial.has_every_answer());
    let answers: Vec<_> = answered
        .flat_map(|(input, trial)| input.boards.iter().zip(trial.answers.numbers.iter().copied()))
        .collect();
    let failed = runs.find_map(|(input, trial)| Some((input, trial, trial.failure.as_ref()?)));
    let Some((Input { boards, .. }, first, failure)) = failed else { return Ok(None) };
    let inquiry = Inquiry { program, boards, first, failure, status, start: Instant::now() };
    let mut finding = inquiry.smallest()?;
    finding.mistake = match failure {
        Failure::TimeOut(_) => finding.mistake.or_else(|| inquiry.mistake_in_time(&finding.boards)),
        Failure::Crash(crash) => inquiry.mistake_in_crash(crash.fault(), &finding),
        Failure::WrongAnswer(_) => contest::mistake_in_answers(&answers)
            .or(finding.mistake)
            .or_else(|| inquiry.mistake_on(&finding.boards)),
        _ => contest::mistake_in_answers(&answers),
    };
    Ok(Some(finding))
}

struct Shrunk {
    least: Vec<Board>,
    /// The first board that failed by itself.
    first_alone: Option<Vec<Board>>,
    /// Whether there was time to try everything.
    is_finished: bool,
}

struct Inquiry<'a> {
    program: &'a Program<'a>,
    boards: &'a [Board],
    first: &'a Trial,
    failure: &'a Failure,
    status: &'a StatusLine,
    start: Instant,
}

impl Inquiry<'_> {
    fn run(&self, program: &Program, boards: &[Board]) -> anyhow::Result<Trial> {
        self.status.show(|| format!("Finding out why, {} s.", self.start.elapsed().as_secs()));
        Trial::run(program, boards)
    }

    fn passes(&self, boards: &[Board]) -> Option<bool> {
        self.run(self.program, boards).ok().map(|trial| trial.failure.is_none())
    }

    /// With the mistake, if the shrinking itself shows it.
    fn smallest(&self) -> anyhow::Result<Finding> {
        let simplest = Vec::from_iter(contest::simplest());
        let easy = self.run(self.program, &simplest)?;
        if easy.fails_as(self.failure) && !matches!(self.failure, Failure::WrongAnswer(_)) {
            let mistake =
                if self.is_time_out() { Mistake::NeverEnds } else { Mistake::FailsAtOnce };
            return Ok(Finding { boards: simplest, trial: Some(easy), mistake: Some(mistake) });
        }
        let Shrunk { least, first_alone, is_finished } = self.shrunk(easy.usage.time);
        // Runs may have been cut short, so only one in full shows that an input really fails.
        for boards in [Some(least), first_alone].into_iter().flatten() {
            let trial = self.run(self.program, &boards)?;
            if trial.fails_as(self.failure) {
                // Unless each board has been left out in turn, any one of them may be the cause.
                let mistake = match boards.len() {
                    _ if !is_finished => None,
                    2.. if self.is_time_out() => Some(Mistake::TooSlow),
                    2..=FEW_BOARDS => Some(Mistake::NotCleared),
                    _ => None,
                };
                return Ok(Finding { boards, trial: Some(trial), mistake });
            }
        }
        let mistake = if self.is_time_out() { Mistake::TooSlow } else { Mistake::Unsteady };
        Ok(Finding { boards: self.boards.to_vec(), trial: None, mistake: Some(mistake) })
    }

    fn is_time_out(&self) -> bool {
        matches!(self.failure, Failure::TimeOut(_))
    }

    fn shrunk(&self, time_to_start: Duration) -> Shrunk {
        let time = SHRINKING_TIME + SHRINKING_STARTS * time_to_start;
        let mut first_alone = None;
        let mut fails = |boards: &[Board]| {
            (self.start.elapsed() < time).then_some(())?;
            let program = self.program.with_limit(self.limit_for(boards, time_to_start));
            // An error here comes again in the last run, which reports it.
            let fails = self.run(&program, boards).ok()?.fails_as(self.failure);
            if fails && boards.len() == 1 {
                first_alone.get_or_insert_with(|| boards.to_vec());
            }
            Some(fails)
        };
        let alone = Vec::from_iter(self.suspect().cloned());
        let is_enough = !alone.is_empty() && fails(&alone) == Some(true);
        let mut least = if is_enough { alone } else { self.boards.to_vec() };
        let is_finished = contest::shrink(&mut least, &mut fails).is_some();
        Shrunk { least, first_alone, is_finished }
    }

    /// To wait out every hang would take too long, so a part of the input gets its share of the
    /// limit.
    fn limit_for(&self, part: &[Board], time_to_start: Duration) -> Duration {
        let cells =
            |boards: &[Board]| boards.iter().map(|board| board.codes().len()).sum::<usize>();
        let share = (cells(part) as f64 / cells(self.boards) as f64).min(1.0);
        let limit = self.program.limit;
        match self.is_time_out() {
            true => limit.min(limit.mul_f64(share) + 2 * time_to_start + SPARE_TIME),
            false => limit,
        }
    }

    /// The simplest board that got a wrong answer, or else the first that got none.
    fn suspect(&self) -> Option<&Board> {
        let simplicity = |&index: &usize| (self.boards[index].width(), self.first.right[index]);
        self.boards.get(match self.failure {
            Failure::WrongAnswer(_) => self.first.wrong_boards().min_by_key(simplicity)?,
            _ => self.first.answers.numbers.len(),
        })
    }

    fn mistake_on(&self, boards: &[Board]) -> Option<Mistake> {
        let largest = boards.iter().max_by_key(|board| board.width())?;
        let is_alone = boards.len() == 1 || !self.passes(std::slice::from_ref(largest))?;
        is_alone.then(|| contest::mistake_on_board(largest, &mut |boards| self.passes(boards)))?
    }

    fn mistake_in_time(&self, boards: &[Board]) -> Option<Mistake> {
        match boards {
            [board] if board.width() < contest::LARGE_SIDE => Some(Mistake::EndlessLoop),
            [_] => self.mistake_on(boards).or(Some(Mistake::TooSlow)),
            _ => None,
        }
    }

    fn mistake_in_crash(&self, fault: Option<Fault>, finding: &Finding) -> Option<Mistake> {
        match crash::mistake_named_in(&self.first.errors) {
            None if fault.is_none() && self.first.has_every_number_right() => {
                Some(Mistake::ExitCode)
            }
            None if fault == Some(Fault::StackOverflow) => Some(Mistake::StackOverflow),
            None if fault == Some(Fault::BadAddress) && self.overflows_stack(finding) => {
                Some(Mistake::StackOverflow)
            }
            vague @ (None | Some(Mistake::IndexOutOfRange)) => {
                finding.mistake.or_else(|| self.mistake_on(&finding.boards)).or(vague)
            }
            named => named,
        }
    }

    /// Whether it fills its stack, and goes on to take more when it is given a larger one.
    fn overflows_stack(&self, finding: &Finding) -> bool {
        let usual = finding.trial.as_ref().unwrap_or(self.first).usage.peak_kib;
        let larger = memory::with_large_stack(|| self.run(self.program, &finding.boards));
        let Some((Ok(trial), stack)) = larger.zip(memory::stack_kib()) else { return false };
        let is_cured = !trial.fails_as(self.failure) && finding.trial.is_some();
        is_cured || trial.usage.peak_kib > Some(usual.unwrap_or(0) + stack)
    }
}
