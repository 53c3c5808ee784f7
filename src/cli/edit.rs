//! `riser edit`.

use std::path::{Path, PathBuf};

use super::board_args::BoardArgs;
use super::setting_flags::SettingFlags;
use crate::formats::{self, code};
use crate::game::library::Pack;
use crate::game::{Par, Snapshot};
use crate::rules::GivenPipes;
use crate::store::user_file;
use crate::tui::Start;

/// Make a level, or change one
#[derive(clap::Args)]
pub struct Args {
    /// The level's file, which need not exist yet. A pack's level, a judge board or a share code is
    /// opened as a copy
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Which board of a judge file or level of a pack, from 1
    #[arg(long, value_name = "N", requires = "file")]
    case: Option<usize>,
}

pub fn run(args: Args, settings: &SettingFlags) -> anyhow::Result<()> {
    let is_code = |file: &Path| file.extension().is_none() && code::is_in(&file.to_string_lossy());
    let is_new = |file: &Path| file != Path::new("-") && !file.exists() && !is_code(file);
    let Some(file) = args.file else { return settings.open(Start::EditDraft, Vec::new()) };
    if is_new(&file) {
        return settings.open(Start::EditFile(file), Vec::new());
    }
    let pack = Pack::of_file(formats::load(&file)?, GivenPipes::Keep);
    let entry =
        &pack.entries[BoardArgs { case: args.case, ..BoardArgs::default() }.choose(&pack)?];
    // Saving must not replace a file of another kind.
    if user_file::read_level(&file).is_some() {
        return settings.open(Start::EditFile(file), pack.warnings.clone());
    }
    let puzzle = entry.puzzle();
    let snapshot =
        Snapshot::of_puzzle(&puzzle, Par::of(&puzzle, None), &puzzle.start, entry.source());
    settings.open(Start::EditCopy(Box::new(snapshot)), pack.warnings.clone())
}
