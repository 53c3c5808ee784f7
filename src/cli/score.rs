//! `riser score`: one score a line, as the judge wants.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use serde::Serialize;

use super::board_args::check_case;
use super::messages;
use crate::formats::{self, Source, Stream};
use crate::rules::{Board, Cause, Cell, Flow, Level, Scorer, Spill};

/// Print the score of each board, one a line
///
/// A level is scored by its solution, and a share code by its pipes. Without those, the board is
/// scored as it stands.
#[derive(clap::Args)]
pub struct Args {
    /// A judge file, a level file, a pack or a share code; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Score only this board of a judge file or level of a pack, from 1
    #[arg(long, value_name = "N")]
    case: Option<usize>,

    /// Print one object a line, with score, ticks, delivered and spills
    #[arg(long)]
    json: bool,

    /// Add layers to each object: the pipes that each tick wets
    #[arg(long, requires = "json")]
    layers: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut source = Source::open(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let scored = score_all(&mut source, args, &mut out);
    // The scores before a fault are printed, and come before its message.
    out.flush()?;
    let boards = scored?;
    messages::warn(&source.warnings());
    check_case(source.label(), args.case, boards)
}

/// Prints the boards that were asked for, and says how many there are.
fn score_all(source: &mut Source, args: &Args, out: &mut impl Write) -> anyhow::Result<usize> {
    let label = source.label().to_owned();
    let (mut count, mut scorer) = (0, Scorer::default());
    let is_asked_for = |number| args.case.is_none_or(|case| case == number);
    let mut score = |board: &Board, number, flush: bool| {
        if is_asked_for(number) {
            if args.json {
                print_json(&Flow::run(board), args, out)?;
            } else {
                writeln!(out, "{}", scorer.score(board))?;
            }
        }
        if flush { out.flush() } else { Ok(()) }
    };
    match &mut source.stream {
        Stream::Level { level, laid } => {
            count = 1;
            score(pipes_of(level, laid.as_ref()), count, true)?;
        }
        Stream::Pack(file) => {
            count = file.levels.len() + file.left_out.len();
            if let Some((number, error)) = file.left_out.iter().find(|out| Some(out.0) == args.case)
            {
                bail!("{label}: level {number}: {error}");
            }
            let levels = file.levels.iter().zip(formats::numbers(&file.left_out));
            for (level, number) in levels.filter(|&(_, number)| is_asked_for(number)) {
                let (level, laid) = level.unpack();
                score(pipes_of(&level, laid.as_ref()), number, true)?;
            }
        }
        Stream::Boards(reader) => {
            while let Some(board) = reader.next_board().with_context(|| label.clone())? {
                count += 1;
                score(&board, count, reader.may_wait())?;
            }
        }
    }
    Ok(count)
}

fn pipes_of<'a>(level: &'a Level, laid: Option<&'a Board>) -> &'a Board {
    laid.or(level.solution.as_ref()).unwrap_or(level.start())
}

fn print_json(flow: &Flow, args: &Args, out: &mut impl Write) -> io::Result<()> {
    let layer = |tick| flow.layer(tick).map(|at| [at.row + 1, at.col + 1]).collect();
    let report = Report {
        layers: args.layers.then(|| (1..=flow.tick()).map(layer).collect()),
        score: flow.score(),
        ticks: flow.tick(),
        delivered: flow.delivered(),
        spills: flow.spills().iter().map(SpillReport::from).collect(),
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

#[derive(Serialize)]
struct Report {
    score: usize,
    ticks: usize,
    delivered: bool,
    spills: Vec<SpillReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<Vec<Vec<[usize; 2]>>>,
}

#[derive(Serialize)]
struct SpillReport {
    row: usize,
    column: usize,
    side: String,
    /// What the opening met.
    cause: &'static str,
}

impl From<&Spill> for SpillReport {
    fn from(spill: &Spill) -> SpillReport {
        SpillReport {
            row: spill.at.row + 1,
            column: spill.at.col + 1,
            side: spill.side.to_string(),
            cause: match spill.cause {
                Cause::Edge => "edge",
                Cause::Blocked(Cell::Empty) => "empty",
                Cause::Blocked(Cell::Rock) => "rock",
                Cause::Blocked(Cell::Pipe(_)) => "pipe",
                Cause::Blocked(Cell::Inlet(_)) => "inlet",
                Cause::Blocked(Cell::Outlet(_)) => "outlet",
            },
        }
    }
}
