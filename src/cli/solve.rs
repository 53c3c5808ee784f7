//! `riser solve`: the best board that can be found, and whether it is proven to be.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::board_args::BoardArgs;
use super::messages::{self, exit_with_usage};
use super::output::{self, cannot_write};
use super::search::{search, seconds};
use crate::formats::{self, Contents, judge, level};
use crate::game::library::PackEntry;
use crate::game::wrong_par;
use crate::rules::{Board, Level, Solution};
use crate::solver::SearchResult;
use crate::store::user_file::{self, NewContents};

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
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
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

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    /// A level with its solution, and with its par if that is proven
    Level,
    /// A judge file of the solved board
    Judge,
}

impl Format {
    fn of(path: &Path) -> Format {
        let end = path.extension().unwrap_or_default().to_ascii_lowercase();
        if end == "in" || end == "txt" { Format::Judge } else { Format::Level }
    }
}

/// The form in which the result is written.
#[derive(Clone, Copy)]
enum Form {
    Alone(Format),
    InItsLevelFile,
    InItsJudgeFile { index: usize },
}

impl Form {
    /// The input keeps its format, unless another is asked for.
    fn in_place(path: &Path, entry: &PackEntry, asked: Option<Format>) -> Option<Form> {
        match entry.judge_board() {
            Some(board) if asked != Some(Format::Level) => {
                Some(Form::InItsJudgeFile { index: board.index })
            }
            None if asked != Some(Format::Judge) => {
                user_file::read_level(path).map(|_| Form::InItsLevelFile)
            }
            _ => None,
        }
    }

    fn contents(
        self,
        level: &Level,
        best: &Board,
        par: Option<usize>,
    ) -> anyhow::Result<NewContents> {
        let solved = Level { par, solution: Some(best.clone()), ..level.clone() };
        Ok(match self {
            Form::Alone(Format::Judge) => {
                NewContents::Text(judge::write(std::slice::from_ref(best))?)
            }
            Form::Alone(Format::Level) => NewContents::Text(level::write(&solved)),
            Form::InItsLevelFile => NewContents::Level(Box::new(solved), None),
            Form::InItsJudgeFile { index } => NewContents::Board(best.clone(), index),
        })
    }

    fn result(self, level: &Level, result: &SearchResult) -> anyhow::Result<NewContents> {
        let best = result.best.as_ref().context(match result.proven {
            true => "there is no route from the inlet to the outlet",
            false => "the search stopped before it found a route",
        })?;
        // The file's own par stays in it unless the search disproved it.
        let stands = |par: &usize| (best.score()..=result.bound).contains(par);
        let claimed = level.par.filter(|par| matches!(self, Form::InItsLevelFile) && stands(par));
        self.contents(level, best.board(), result.proven.then_some(best.score()).or(claimed))
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (loaded, path) = (formats::load(&args.file)?, output::file(args.output.as_deref()));
    let in_place = path.filter(|path| holds(path, &loaded.contents));
    if let (Some(path), Contents::Pack(pack)) = (in_place, &loaded.contents) {
        ensure!(
            pack.is_of_codes(),
            "{}: it is the input, and one level would replace the whole pack",
            cannot_write(path)
        );
    }
    let (pack, index) = args.board.open(loaded)?;
    let entry = &pack.entries[index];
    let format = args.format.or(args.output.as_deref().map(Format::of));
    if args.json && format.is_some() && path.is_none() {
        exit_with_usage("--json takes standard output, so the board needs --output with a file");
    }
    let form = in_place.and_then(|path| Form::in_place(path, entry, args.format));
    let form = form.or(format.map(Form::Alone));
    let mut level = entry.puzzle().level_with_best();
    if let Some(board) = entry.judge_board() {
        level.name = format!("{}, board {}", pack.title, board.index + 1);
    }

    // What would keep the result from being written is better said before a long search.
    let unsolved = form.map(|form| form.contents(&level, level.start(), None)).transpose()?;
    if let Some(path) = path {
        user_file::check(path, unsolved.as_ref()).with_context(|| cannot_write(path))?;
    }
    args.board.mention_choice(&pack);

    let (result, took) = search(&level, args.time_limit)?;
    messages::warn(
        wrong_par(&level, &result).map(|why| format!("{}: {why}", pack.title)).as_slice(),
    );
    let Some(form) = form else { return Ok(report(&result, took, args.json)?) };
    if matches!(form, Form::Alone(Format::Judge)) && entry.judge_board().is_none() {
        messages::note_losses("a judge file", &judge::losses(&level));
    }
    let contents = form.result(&level, &result);
    let Some(path) = path else { return Ok(io::stdout().write_all(&contents?.alone()?)?) };
    // Each is tried whatever becomes of the other, so that the search is not lost.
    let saved =
        contents.with_context(|| cannot_write(path)).and_then(|new| output::write(path, &new));
    saved.and(report(&result, took, args.json).map_err(Into::into))
}

/// Whether `file` is the input. This goes by content, so that it sees through pipes.
fn holds(file: &Path, input: &Contents) -> bool {
    let unnamed = |contents: &Contents| match contents.clone() {
        // A level with no name takes that of its file.
        Contents::Level { level, laid } => {
            Contents::Level { level: Box::new(Level { name: String::new(), ..*level }), laid }
        }
        boards => boards,
    };
    file.is_file() && formats::load(file).is_ok_and(|own| unnamed(&own.contents) == unnamed(input))
}

fn report(result: &SearchResult, took: Duration, is_json: bool) -> io::Result<()> {
    let board = result.best.as_ref().map(|best| best.board().to_string());
    if !is_json {
        return writeln!(io::stdout(), "{}{}", board.unwrap_or_default(), verdict(result));
    }
    let object = serde_json::json!({
        "score": result.best.as_ref().map(Solution::score),
        "proven": result.proven,
        "bound": result.bound,
        "board": board,
        "seconds": took.as_secs_f64(),
    });
    writeln!(io::stdout(), "{object}")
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
