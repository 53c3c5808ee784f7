//! `riser explain`: a level reasoned out, step by step.

mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};

use super::board_args::BoardArgs;
use super::search::{search, seconds};
use super::status_line::StatusLine;
use crate::game::review::review;
use crate::game::{Puzzle, argue};
use crate::reasoner::{self, Argument, Grader, Letters, Technique};
use crate::rules::{Level, Pos, Race, Solution};
use crate::words::counted;
use crate::{formats, solver};

/// A longer limit allows so much more of every search.
const USUAL_LIMIT: Duration = Duration::from_secs(10);
const CENSUS_POLLS: f64 = 500.0;

/// Reason a level out step by step, as a person would
///
/// Every step holds in every par solution, unless it says that it is a choice.
#[derive(clap::Args)]
pub struct Args {
    /// A level, a pack, a judge file or a share code; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    /// Take no longer than this in all. An eighth of it may go on looking for par
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// Print one object, with solved and steps
    #[arg(long)]
    json: bool,
}

struct Explained {
    argument: Argument,
    solution: Solution,
    is_par: bool,
    /// Whether no other run scores as much, as `riser check` counts them. `None` if that is not
    /// known.
    is_unique: Option<bool>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (pack, index) = args.board.open(formats::load(&args.file)?)?;
    let puzzle = &pack.entries[index].puzzle();
    args.board.mention_choice(&pack);
    let (open, most) = (puzzle.level.board.open_cells(), reasoner::MOST_CELLS);
    ensure!(
        open <= most,
        "{}: it has {open} open cells, and the most that can be explained is {most}",
        pack.title
    );

    let explained = explain(puzzle, args.time_limit)?;
    let laid = Some(&puzzle.start)
        .filter(|&start| *start != puzzle.level.board && puzzle.level.limits.is_free());
    let laid = laid.or(puzzle.level.solution.as_ref());
    let par = explained.as_ref().map(|explained| explained.solution.score());
    let findings =
        laid.map(|laid| review(&puzzle.level, laid, &Race::of(laid), par)).unwrap_or_default();
    let (board, mut out) = (&puzzle.level.board, BufWriter::new(io::stdout().lock()));
    if let Some(laid) = laid.filter(|_| !args.json && !findings.is_empty()) {
        findings.iter().try_for_each(|it| writeln!(out, "Review: {}", said(&it.text(board))))?;
        writeln!(out, "\n{laid}")?;
    }
    match explained {
        explained if args.json => {
            let review = findings.iter().map(|finding| report::of_finding(finding, board));
            writeln!(out, "{}", report::of_level(explained.as_ref(), review.collect()))?
        }
        Some(explained) => print(&puzzle.level, &explained, &mut out)?,
        None => writeln!(out, "There is no route from the inlet to the outlet.")?,
    }
    Ok(out.flush()?)
}

/// `None` if there is no route.
fn explain(puzzle: &Puzzle, limit: Duration) -> anyhow::Result<Option<Explained>> {
    let (start, status) = (Instant::now(), &StatusLine::new());
    let until = |share, doing: &str| {
        status.timer(doing.to_owned(), limit.mul_f64(share).saturating_sub(start.elapsed()))
    };
    let level = &puzzle.level;
    // An argument with no choice in it proves par by itself, which spares the search.
    let is_forced = |known: &Solution| {
        Grader::new(level, known.score(), Technique::EqualArms, &until(0.1, "reasoning"))
            .unknown_sides()
            == 0
    };
    let (solution, is_proven) = match puzzle.best_given.clone().filter(is_forced) {
        Some(known) => (known, true),
        None => {
            let left = (limit / 8).saturating_sub(start.elapsed());
            let (result, _) = search(&puzzle.level_with_best(), Some(left))?;
            match result.best {
                Some(best) => (best, result.proven),
                None if result.proven => return Ok(None),
                None => bail!("no route was found in time; --time-limit allows more"),
            }
        }
    };
    let patience = limit.div_duration_f64(USUAL_LIMIT);
    let argument = argue(level, &solution, patience, &until(0.95, "reasoning"));
    let is_unique = match argument.grade() {
        Some(_) => Some(true),
        None => {
            let is_late = until(1.0, "counting solutions");
            let stop = solver::after_polls((patience * CENSUS_POLLS) as usize, &is_late);
            let census = solver::census(level, &solution, 2, &stop);
            let is_alone = census.solutions.len() == 1;
            (!is_alone || census.is_complete).then_some(is_alone)
        }
    };
    Ok(Some(Explained {
        argument,
        solution,
        is_par: is_proven || is_unique == Some(true),
        is_unique,
    }))
}

fn print(level: &Level, explained: &Explained, out: &mut impl Write) -> io::Result<()> {
    let Explained { argument, solution, is_par, is_unique } = explained;
    let goal = if *is_par { "Par" } else { "The best score known" };
    writeln!(
        out,
        "{}\n{goal} is {}. Cells are (row,column), counted from 1.\n",
        level.start(),
        solution.score()
    )?;
    let width = argument.steps.len().to_string().len();
    for (step, number) in argument.steps.iter().zip(1..) {
        writeln!(out, "{number:>width$}. {}: {}", step.technique.title(), said(&step.text))?;
        let links = step
            .links()
            .iter()
            .flat_map(|link| [&link.text].into_iter().chain(link.more.iter().map(|it| &it.text)));
        for text in step.more.iter().map(|claim| &claim.text).chain(links) {
            writeln!(out, "{:width$}    - {}", "", said(text))?;
        }
    }
    writeln!(out, "\n{}", solution.board())?;
    if let Some(grade) = argument.grade() {
        return writeln!(
            out,
            "That is the only solution, reached without a choice. Grade: {grade}."
        );
    }
    let choices =
        Vec::from_iter(argument.steps.iter().filter(|it| it.technique == Technique::Choice));
    let doubtful = choices.iter().filter(|choice| choice.free != Some(true)).count();
    let choices = counted(choices.len(), "choice");
    if argument.is_finished() {
        writeln!(out, "That took {choices}, and what follows one holds only given it.")?;
    } else {
        let left = counted(argument.unknown_sides, "side");
        writeln!(out, "Time ran out after {choices}, with {left} between cells not reasoned out.")?;
    }
    if doubtful > 0 {
        writeln!(out, "A longer reason may exist for {doubtful} of them.")?;
    }
    let verdict = match is_unique {
        Some(true) => "It is the only solution: any other wets the same cells on the same ticks.",
        Some(false) => "It is not the only solution.",
        None => "It is not known whether it is the only solution.",
    };
    let is_cut_short = !argument.is_finished() || is_unique.is_none();
    writeln!(out, "{verdict}{}", if is_cut_short { " --time-limit allows more." } else { "" })
}

/// A sentence, and the cells that its letters stand for.
fn said(sentence: &str) -> String {
    let (text, Letters(letters)) = Letters::in_print(sentence);
    let key = |(at, letter): (Pos, char)| format!(" [{letter}: {at}]");
    text + &letters.into_iter().map(key).collect::<String>()
}
