//! What one run of a program comes to.

use std::mem::discriminant;
use std::time::Duration;

use super::crash::{self, Crash};
use super::program::{Program, ProgramEnd, Stream, Usage};
use crate::contest::{Answers, StrayLine};
use crate::formats::judge;
use crate::rules::{Board, Flow};

pub enum Failure {
    /// The index of the first board that is wrong.
    WrongAnswer(usize),
    Crash(Crash),
    TimeOut(Duration),
    Flood(Stream),
    Stray(StrayLine),
    /// So many answers, which is too few or too many.
    Count(usize),
    AnswersOnError,
}

pub struct Trial {
    pub failure: Option<Failure>,
    pub right: Vec<usize>,
    pub answers: Answers,
    /// The lines of standard error that are worth reading, safe to show.
    pub errors: Vec<String>,
    pub usage: Usage,
}

pub fn right_answers(boards: &[Board]) -> Vec<usize> {
    boards.iter().map(|board| Flow::run(board).score()).collect()
}

impl Trial {
    pub fn run(program: &Program, boards: &[Board]) -> anyhow::Result<Trial> {
        let (run, right) = (program.run(&judge::write(boards)?)?, right_answers(boards));
        let answers = Answers::read(&run.output, &right);
        let is_on_error = || Answers::read(&run.errors, &right).count_right(&right) == right.len();
        let failure = match (run.ending, &answers.stray, answers.plain_lines) {
            (ProgramEnd::TimedOut, ..) => Some(Failure::TimeOut(program.limit)),
            (ProgramEnd::Flooded(stream), ..) => Some(Failure::Flood(stream)),
            (ProgramEnd::Exited(status), ..) if !status.success() => {
                Some(Failure::Crash(Crash(status)))
            }
            (_, Some(line), _) => Some(Failure::Stray(line.clone())),
            (.., 0) if is_on_error() => Some(Failure::AnswersOnError),
            (.., count) if count != right.len() => Some(Failure::Count(count)),
            _ => wrong_boards(&answers, &right).next().map(Failure::WrongAnswer),
        };
        Ok(Trial { failure, right, answers, errors: crash::excerpt(&run.errors), usage: run.usage })
    }

    pub fn passed(&self) -> usize {
        self.answers.count_right(&self.right)
    }

    pub fn has_every_number_right(&self) -> bool {
        self.passed() == self.right.len()
    }

    pub fn has_every_answer(&self) -> bool {
        self.answers.numbers.len() == self.right.len()
    }

    pub fn wrong_boards(&self) -> impl Iterator<Item = usize> {
        wrong_boards(&self.answers, &self.right)
    }

    pub fn fails_as(&self, failure: &Failure) -> bool {
        match (&self.failure, failure) {
            (Some(Failure::Crash(one)), Failure::Crash(other)) => one == other,
            (own, _) => own.as_ref().map(discriminant) == Some(discriminant(failure)),
        }
    }
}

fn wrong_boards(answers: &Answers, right: &[usize]) -> impl Iterator<Item = usize> {
    let pairs = answers.numbers.iter().zip(right).enumerate();
    pairs.filter(|&(_, (&answer, &right))| answer != right as i128).map(|(index, _)| index)
}
