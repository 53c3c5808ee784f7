//! `riser show`: a board as text, or in another format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use itertools::Itertools;

use super::board_args::BoardArgs;
use super::picture_args::{MomentArgs, is_colour_wanted};
use super::{messages, output};
use crate::formats::pack::PackedLevel;
use crate::formats::picture::{self, PictureOptions};
use crate::formats::{self, Contents, code, judge, level};
use crate::game::library::PackEntry;
use crate::rules::{Board, GivenPipes, Level};

/// Print a board with the pipes that it has, or convert it
#[derive(clap::Args)]
pub struct Args {
    /// A level, a pack, a judge file or a share code; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    moment: MomentArgs,

    /// What to write [default: level for OUT.toml, judge for OUT.in, and otherwise text]
    #[arg(long)]
    format: Option<Format>,

    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    /// A picture
    Text,
    /// A level file, whose solution is the pipes
    Level,
    /// A judge file
    Judge,
    /// A share code for each board
    Code,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = output::file(args.output.as_deref());
    let ending = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
    let format = args.format.unwrap_or(match ending.to_str() {
        Some("toml") => Format::Level,
        Some("in") => Format::Judge,
        _ => Format::Text,
    });
    if format != Format::Text && args.moment.is_given() {
        messages::exit_with_usage("--tick and --labels are for --format text");
    }
    let mut loaded = formats::load(&args.file)?;
    // A level's solution goes into a code only if it is asked for.
    let is_secret = format == Format::Code && args.board.how.is_none();
    let is_cleared = is_secret || args.board.pipes() == GivenPipes::Clear;
    let has_cleared = is_cleared && clear_solutions(&mut loaded.contents);
    let has_title = matches!(&loaded.contents, Contents::Pack(pack) if !pack.title.is_empty());
    let (pack, chosen) = args.board.open(loaded)?;
    let entries = if args.board.case.is_some() || format == Format::Level {
        &pack.entries[chosen..=chosen]
    } else {
        &pack.entries
    };
    check_size(&pack.title, entries)?;
    if format == Format::Level {
        args.board.mention_choice(&pack);
    }
    let text = match format {
        Format::Text => pictures(entries, args.moment, path.is_none() && is_colour_wanted())?,
        Format::Level => entries
            .iter()
            .map(|entry| {
                level::write(&Level { solution: laid(entry), ..entry.puzzle().level.clone() })
            })
            .collect(),
        Format::Judge => judge::write(&entries.iter().map(board).collect::<Vec<_>>())?,
        Format::Code => entries
            .iter()
            .map(|entry| code::write(&entry.puzzle().level, laid(entry).as_ref()) + "\n")
            .collect(),
    };
    match path {
        Some(path) => output::write_text(path, text)?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    if is_secret && has_cleared {
        messages::note("the code leaves the solution out; --pipes keep puts it in");
    }
    let of_pack = [("the pack's title", has_title), ("the pack's text", !pack.about.is_empty())];
    let of_pack = of_pack.into_iter().filter(|&(_, has)| has && args.board.case.is_none());
    mention_losses(entries, of_pack.map(|(part, _)| part), format);
    Ok(())
}

/// Here a level's solution stands for its pipes, so it can be cleared as they can. Says whether
/// there was any.
fn clear_solutions(contents: &mut Contents) -> bool {
    match contents {
        Contents::Level { level, .. } => level.solution.take().is_some(),
        Contents::Pack(pack) => {
            let solutions = pack.levels.iter_mut().filter_map(|level| match level {
                PackedLevel::Level(level) => level.solution.take(),
                PackedLevel::Code(_) => None,
            });
            solutions.count() > 0
        }
        Contents::Boards(_) => false,
    }
}

/// A few lines of codes can hold more cells than there is memory to print.
fn check_size(title: &str, entries: &[PackEntry]) -> anyhow::Result<()> {
    const MOST_CELLS: u64 = 40_000_000;
    let levels = entries.iter().filter(|entry| entry.judge_board().is_none());
    let cells: u64 = levels.map(|entry| entry.cells() as u64).sum();
    ensure!(
        cells <= MOST_CELLS,
        "{title}: its levels have {cells} cells, and the limit for showing at once is \
         {MOST_CELLS}; --case picks one"
    );
    Ok(())
}

fn board(entry: &PackEntry) -> Board {
    entry.showing().unwrap_or_else(|| entry.puzzle().start.clone())
}

fn laid(entry: &PackEntry) -> Option<Board> {
    Some(board(entry)).filter(|board| board != entry.puzzle().level.start())
}

fn pictures(entries: &[PackEntry], moment: MomentArgs, colour: bool) -> anyhow::Result<String> {
    let boards: Vec<_> = entries.iter().map(board).collect();
    let options =
        PictureOptions { tick: Some(moment.tick_of(&boards)?), labels: moment.labels, colour };
    let mut pictures = entries.iter().zip(&boards).map(|(entry, board)| {
        let heading = if entries.len() > 1 {
            format!("{}\n", entry.puzzle().level.name)
        } else {
            String::new()
        };
        heading + &picture::write(board, options)
    });
    Ok(pictures.join("\n"))
}

fn mention_losses(
    entries: &[PackEntry],
    of_pack: impl Iterator<Item = &'static str>,
    format: Format,
) {
    let levels = entries.iter().filter(|entry| entry.judge_board().is_none());
    let (holder, mut lost): (_, Vec<_>) = match format {
        Format::Judge => (
            "a judge file",
            levels.flat_map(|entry| judge::losses(&entry.puzzle().level)).collect(),
        ),
        Format::Code => {
            let losses =
                |entry: &PackEntry| code::losses(&entry.puzzle().level, entry.showing().as_ref());
            ("a share code", levels.flat_map(losses).collect())
        }
        Format::Text | Format::Level => return,
    };
    lost.extend(of_pack);
    lost.sort_unstable();
    lost.dedup();
    if !lost.is_empty() {
        messages::note_losses(holder, &lost);
        if format == Format::Code {
            messages::note("`riser bundle` writes a pack file, which keeps everything");
        }
    }
}
