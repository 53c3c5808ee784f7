//! `riser explain`: a level reasoned out, step by step.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use serde::Serialize;

use super::board_args::BoardArgs;
use super::messages;
use super::search::search;
use super::values::seconds;
use crate::formats;
use crate::game::{Pack, Puzzle};
use crate::reasoner::{self, Argument, Edge, Step};
use crate::rules::{Level, Pos, Solution};
use crate::words::counted;

/// Reason a level out step by step, as a person would
///
/// Every step holds in every par solution, unless it says that it is a choice.
#[derive(clap::Args)]
pub struct Args {
    /// A level file, a judge file or a share code; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    /// Look for par for no longer than this, and then reason towards the best score found
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// Print one object, with solved and steps
    #[arg(long)]
    json: bool,
}

struct Explained {
    argument: Argument,
    solution: Solution,
    is_par: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = formats::load(&args.file)?;
    messages::warn(&loaded.warnings);
    let pack = Pack::of_file(loaded, args.board.pipes());
    let puzzle = &pack.entries[args.board.choose(&pack)?].puzzle();
    args.board.mention_choice(&pack);
    let (open, most) = (puzzle.level.board.open_cells(), reasoner::MOST_CELLS);
    ensure!(
        open <= most,
        "{}: it has {open} open cells, and the most that can be explained is {most}",
        pack.title
    );

    let explained = explain(puzzle, args.time_limit)?;
    let mut out = BufWriter::new(io::stdout().lock());
    match explained {
        explained if args.json => {
            writeln!(out, "{}", serde_json::to_string(&Report::new(explained.as_ref()))?)?
        }
        Some(explained) => print(&puzzle.level, &explained, &mut out)?,
        None => writeln!(out, "There is no route from the inlet to the outlet.")?,
    }
    Ok(out.flush()?)
}

/// `None` if there is no route.
fn explain(puzzle: &Puzzle, limit: Duration) -> anyhow::Result<Option<Explained>> {
    let argue = |solution: Solution, is_par| {
        let argument = Argument::new(&puzzle.level, &solution, &|| false);
        // With no choice, no other run scores as much, which proves par by itself.
        Explained { is_par: is_par || argument.choices() == 0, argument, solution }
    };
    let first = puzzle.best_given.clone().map(|known| argue(known, false));
    if first.as_ref().is_some_and(|first| first.is_par) {
        return Ok(first);
    }
    let (result, _) = search(&puzzle.level_with_best(), Some(limit))?;
    Ok(match (result.best, first) {
        (Some(best), Some(first)) if best == first.solution => {
            Some(Explained { is_par: result.proven, ..first })
        }
        (Some(best), _) => Some(argue(best, result.proven)),
        (None, _) if result.proven => None,
        (None, _) => bail!("no route was found in time; --time-limit allows more"),
    })
}

fn print(level: &Level, explained: &Explained, out: &mut impl Write) -> io::Result<()> {
    let Explained { argument, solution, is_par } = explained;
    let goal = if *is_par { "Par" } else { "The best score known" };
    writeln!(
        out,
        "{}\n{goal} is {}. Cells are (row,column), counted from 1.\n",
        level.start(),
        solution.score()
    )?;
    let width = argument.steps.len().to_string().len();
    for (step, number) in argument.steps.iter().zip(1..) {
        writeln!(out, "{number:>width$}. {}: {}", step.technique.title(), step.text)?;
    }
    writeln!(out, "\n{}", solution.board())?;
    match argument.grade() {
        Some(grade) => {
            writeln!(out, "That is the only solution, reached without a choice. Grade: {grade}.")
        }
        None => writeln!(
            out,
            "That took {}, and what follows one holds only given it.",
            counted(argument.choices(), "choice")
        ),
    }
}

#[derive(Serialize)]
struct Report<'a> {
    solved: bool,
    par: Option<usize>,
    proven: bool,
    grade: Option<String>,
    steps: Vec<StepReport<'a>>,
}

impl Report<'_> {
    fn new(explained: Option<&Explained>) -> Report<'_> {
        let grade = explained.and_then(|explained| explained.argument.grade());
        Report {
            solved: grade.is_some(),
            par: explained.map(|explained| explained.solution.score()),
            proven: explained.is_none_or(|explained| explained.is_par),
            grade: grade.map(|grade| grade.to_string()),
            steps: explained
                .iter()
                .flat_map(|explained| &explained.argument.steps)
                .map(StepReport::from)
                .collect(),
        }
    }
}

#[derive(Serialize)]
struct StepReport<'a> {
    technique: &'static str,
    text: &'a str,
    joins: Vec<(usize, usize, String)>,
    walls: Vec<(usize, usize, String)>,
    cells: Vec<[usize; 2]>,
    dry: Vec<[usize; 2]>,
}

impl<'a> From<&'a Step> for StepReport<'a> {
    fn from(step: &'a Step) -> StepReport<'a> {
        let edges = |edges: &[Edge]| {
            edges.iter().map(|(at, side)| (at.row + 1, at.col + 1, side.to_string())).collect()
        };
        let cells = |cells: &[Pos]| cells.iter().map(|at| [at.row + 1, at.col + 1]).collect();
        StepReport {
            technique: step.technique.key(),
            text: &step.text,
            joins: edges(&step.joins),
            walls: edges(&step.walls),
            cells: cells(&step.cells),
            dry: cells(&step.dry),
        }
    }
}
