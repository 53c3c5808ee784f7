//! `riser play`, and a bare `riser FILE`.

use std::path::PathBuf;

use super::board_args::BoardArgs;
use super::setting_flags::SettingFlags;
use crate::game::library::PackKind;
use crate::rules::GivenPipes;
use crate::store::folder;
use crate::tui::Start;

/// Play a level, a pack, a folder of levels, a judge file or a share code
#[derive(clap::Args)]
pub struct Args {
    /// What to play; `-` is standard input
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pub file: PathBuf,

    #[command(flatten)]
    pub board: BoardArgs,
}

pub fn run(args: Args, settings: &SettingFlags) -> anyhow::Result<()> {
    let mut pack = folder::open(&args.file, args.board.pipes())?;
    // With other pipes its levels are other puzzles, and no new edition of those in the list.
    if pack.path().is_some() && args.board.pipes() != GivenPipes::Keep {
        pack.kind = PackKind::Loose;
    }
    let chosen = args.board.choose(&pack)?;
    let entry = args.board.case.map(|_| chosen).or(pack.first_entry());
    settings.open(Start::Play(pack, entry), Vec::new())
}
