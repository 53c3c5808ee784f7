//! `riser show`: a board as text, or in another format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::board_args::BoardArgs;
use super::messages;
use super::output;
use super::picture_args::{MomentArgs, is_colour_wanted};
use crate::formats::picture::{self, PictureOptions};
use crate::formats::{self, Contents, code, judge, level};
use crate::game::{Pack, PackEntry};
use crate::rules::{Board, GivenPipes, Level};

/// Print a board with the pipes that it has, or convert it
#[derive(clap::Args)]
pub struct Args {
    /// A level file, a judge file or a share code; - is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    moment: MomentArgs,

    /// [default: level for OUT.toml, judge for OUT.in, and otherwise text]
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
    if format != Format::Text {
        args.moment.warn_of_unused("any --format but text");
    }
    let mut loaded = formats::load(&args.file)?;
    messages::warn(&loaded.warnings);
    if let Some(path) = path {
        output::protect(&loaded, path)?;
    }
    let mut choice = args.board;
    // Here a level's solution stands for its pipes, so it can be cleared as they can.
    if let Contents::Level { level, .. } = &mut loaded.contents
        && level.solution.take_if(|_| choice.pipes() == GivenPipes::Clear).is_some()
    {
        choice = BoardArgs::of_case(choice.case);
    }
    let pack = Pack::of_file(loaded, choice.pipes());
    let chosen = choice.choose(&pack)?;
    let entries = if args.board.case.is_some() || format == Format::Level {
        &pack.entries[chosen..=chosen]
    } else {
        &pack.entries
    };
    if format == Format::Level {
        args.board.mention_choice(&pack);
    }
    let text = match format {
        Format::Text => pictures(entries, args.moment, path.is_none() && is_colour_wanted())?,
        Format::Level => entries
            .iter()
            .map(|entry| {
                level::write(&Level {
                    solution: laid(entry).cloned(),
                    ..entry.puzzle().level.clone()
                })
            })
            .collect(),
        Format::Judge => {
            judge::write(&entries.iter().map(|entry| board(entry).clone()).collect::<Vec<_>>())?
        }
        Format::Code => entries
            .iter()
            .map(|entry| code::write(&entry.puzzle().level, laid(entry)) + "\n")
            .collect(),
    };
    match path {
        Some(path) => output::write(path, &text)?,
        None => io::stdout().write_all(text.as_bytes())?,
    }
    if format == Format::Code && entries.iter().any(|entry| entry.puzzle().level.solution.is_some())
    {
        messages::note("the code has the solution laid; --pipes clear leaves it out");
    }
    mention_losses(entries, format);
    Ok(())
}

fn board(entry: &PackEntry) -> &Board {
    entry.showing().unwrap_or(&entry.puzzle().start)
}

fn laid(entry: &PackEntry) -> Option<&Board> {
    Some(board(entry)).filter(|&board| board != entry.puzzle().level.start())
}

fn pictures(entries: &[PackEntry], moment: MomentArgs, colour: bool) -> anyhow::Result<String> {
    let options = PictureOptions {
        tick: Some(moment.tick_of(entries.iter().map(board))?),
        labels: moment.labels,
        colour,
    };
    let pictures = entries.iter().map(|entry| {
        let heading = if entries.len() > 1 {
            format!("{}\n", entry.puzzle().level.name)
        } else {
            String::new()
        };
        heading + &picture::write(board(entry), options)
    });
    Ok(pictures.collect::<Vec<_>>().join("\n"))
}

fn mention_losses(entries: &[PackEntry], format: Format) {
    let mut levels = entries
        .iter()
        .filter(|entry| entry.judge_board().is_none())
        .map(|entry| &entry.puzzle().level);
    let (holder, mut lost) = match format {
        Format::Judge => ("a judge file", levels.flat_map(judge::losses).collect()),
        Format::Code if levels.any(|level| !level.about.is_empty() || !level.hint.is_empty()) => {
            ("a share code", vec!["text"])
        }
        _ => return,
    };
    lost.sort_unstable();
    lost.dedup();
    if !lost.is_empty() {
        messages::note(&format!("left out, as {holder} can't hold it: {}", lost.join(", ")));
    }
}
