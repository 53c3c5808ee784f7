//! `riser replay`: on the screen, or into a file.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::input::{self, BoardArgs};
use super::setting_flags::SettingFlags;
use crate::formats::{self, svg};
use crate::game::Pack;
use crate::store::{shown, write_atomically};
use crate::tui::{self, Start};

/// Step through a judge board as given, or a level's solution
#[derive(clap::Args)]
pub struct Args {
    /// A level, a judge file or a share code; `-` is standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    board: BoardArgs,

    /// Write the run to OUT.svg as a moving picture, or to OUT.cast as an asciicast
    #[arg(long, value_name = "OUT", value_parser = export, value_hint = clap::ValueHint::FilePath)]
    export: Option<Export>,

    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Clone)]
enum Export {
    Svg(PathBuf),
    Asciicast(PathBuf),
}

fn export(path: &str) -> Result<Export, &'static str> {
    match Path::new(path).extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(Export::Svg(path.into())),
        Some(extension) if extension == "cast" => Ok(Export::Asciicast(path.into())),
        _ => Err("the name must end in .svg or .cast"),
    }
}

pub fn run(args: Args, settings: SettingFlags) -> anyhow::Result<()> {
    let mut loaded = formats::load(&args.file)?;
    let warnings = std::mem::take(&mut loaded.warnings);
    let pack = Pack::of_file(loaded, args.board.pipes);
    input::check_case(&pack.title, args.board.case, pack.entries.len())?;
    let index = args.board.case.unwrap_or(1) - 1;
    let entry = &pack.entries[index];
    let laid = entry.showing().with_context(|| {
        format!("{}: it has no solution to replay; `riser solve` can find one", pack.title)
    })?;
    let level = &entry.setup().level;
    let (path, text) = match args.export {
        None => return args.settings.or(settings).open(Start::Replay(pack, index), warnings),
        Some(Export::Svg(path)) => (path, svg::write(&level.name, &level.board, laid)),
        Some(Export::Asciicast(path)) => (path, tui::asciicast(entry.setup(), laid)?),
    };
    input::warn(&warnings);
    write_atomically(&path, text.as_bytes())
        .with_context(|| format!("can't write {}", shown(&path)))
}
