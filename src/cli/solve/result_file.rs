//! Writing what `riser solve` found.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::cli::messages;
use crate::cli::output::{self, cannot_write};
use crate::formats::{judge, level};
use crate::game::{JudgeBoard, PackEntry, UserFile};
use crate::rules::{Level, Solution};
use crate::solver::SearchResult;
use crate::store::{NewContents, shown, write_atomically};

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    /// A level with its solution, and with its par if that is proven
    Level,
    /// A judge file of the solved board
    Judge,
}

impl Format {
    pub fn of(path: &Path) -> Format {
        let end = path.extension().unwrap_or_default().to_ascii_lowercase();
        if end == "in" || end == "txt" { Format::Judge } else { Format::Level }
    }

    pub fn write(self, level: &Level, result: &SearchResult) -> anyhow::Result<String> {
        let best = best_of(result)?;
        Ok(match self {
            Format::Judge => judge::write(std::slice::from_ref(best.board()))?,
            Format::Level => {
                level::write(&solved(level, best, result.proven.then_some(best.score())))
            }
        })
    }
}

pub enum OutputFile {
    New(PathBuf, Format),
    InputLevel(UserFile),
    InputBoard(UserFile, JudgeBoard),
    /// The input, in another format. What it held is kept beside it.
    Converted(UserFile, Format),
}

impl OutputFile {
    pub fn new(path: &Path, format: Option<Format>) -> anyhow::Result<OutputFile> {
        output::check(path)?;
        Ok(OutputFile::New(path.to_owned(), format.unwrap_or(Format::of(path))))
    }

    /// The file that `entry` was read from, which keeps its format unless another is asked for.
    pub fn input(
        path: &Path,
        entry: &PackEntry,
        format: Option<Format>,
    ) -> anyhow::Result<OutputFile> {
        output::check(path)?;
        Ok(match (entry.judge_board(), UserFile::read_level(path), format) {
            (Some(board), _, None | Some(Format::Judge)) => {
                OutputFile::InputBoard(UserFile::as_it_is(path), board.clone())
            }
            (None, Some((file, _)), None | Some(Format::Level)) => OutputFile::InputLevel(file),
            _ => OutputFile::Converted(UserFile::new(path), format.unwrap_or(Format::of(path))),
        })
    }

    pub fn write(&self, level: &Level, result: &SearchResult) -> anyhow::Result<()> {
        let (OutputFile::New(path, _)
        | OutputFile::InputLevel(UserFile { path, .. })
        | OutputFile::InputBoard(UserFile { path, .. }, _)
        | OutputFile::Converted(UserFile { path, .. }, _)) = self;
        self.try_writing(level, result).with_context(|| cannot_write(path))
    }

    fn try_writing(&self, level: &Level, result: &SearchResult) -> anyhow::Result<()> {
        let best = best_of(result)?;
        let (file, contents) = match self {
            OutputFile::New(path, format) => {
                return Ok(write_atomically(path, format.write(level, result)?.as_bytes())?);
            }
            OutputFile::InputBoard(file, place) => {
                (file, NewContents::BoardInPlaceOf(best.board().clone(), place.clone()))
            }
            OutputFile::Converted(file, Format::Judge) => {
                (file, NewContents::Board(best.board().clone()))
            }
            OutputFile::InputLevel(file) | OutputFile::Converted(file, Format::Level) => {
                // The file's own par stays unless the search disproved it.
                let claimed = level.par.filter(|par| (best.score()..=result.bound).contains(par));
                let par = result.proven.then_some(best.score()).or(claimed);
                (file, NewContents::Level(Box::new(solved(level, best, par))))
            }
        };
        if let Some(copy) = file.write(&contents)?.copy {
            messages::note(&format!("{}: what it held is in {}", shown(&file.path), shown(&copy)));
        }
        Ok(())
    }
}

fn best_of(result: &SearchResult) -> anyhow::Result<&Solution> {
    result.best.as_ref().context(match result.proven {
        true => "there is no route from the inlet to the outlet",
        false => "the search stopped before it found a route",
    })
}

fn solved(level: &Level, best: &Solution, par: Option<usize>) -> Level {
    Level { par, solution: Some(best.board().clone()), ..level.clone() }
}
