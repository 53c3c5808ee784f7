//! `riser play`, and a bare `riser FILE`.

use std::path::PathBuf;

use super::input::{self, BoardArgs};
use super::setting_flags::SettingFlags;
use crate::store::folder;
use crate::tui::Start;

/// Play a level, a judge file, a folder of levels or a share code
#[derive(clap::Args)]
pub struct Args {
    /// What to play; `-` is standard input
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pub file: PathBuf,

    #[command(flatten)]
    pub board: BoardArgs,

    #[command(flatten)]
    pub settings: SettingFlags,
}

pub fn run(args: Args, settings: SettingFlags) -> anyhow::Result<()> {
    let opened = folder::open(&args.file, args.board.pipes)?;
    input::check_case(&opened.pack.title, args.board.case, opened.pack.entries.len())?;
    let entry = args.board.case.map(|case| case - 1).or((!opened.is_folder).then_some(0));
    args.settings.or(settings).open(Start::Play(opened.pack, entry), opened.warnings)
}
