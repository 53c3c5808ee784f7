//! `riser edit`.

use std::path::{Path, PathBuf};

use super::input;
use super::setting_flags::SettingFlags;
use crate::formats::{self, Contents, code};
use crate::game::Setup;
use crate::rules::{GivenPipes, Level};
use crate::store::folder;
use crate::tui::Start;

/// Make a level, or change one
#[derive(clap::Args)]
pub struct Args {
    /// The level's file, which need not exist yet. A judge file or a share code is opened as a copy
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Which board of a judge file, from 1
    #[arg(long, value_name = "N", requires = "file")]
    case: Option<usize>,

    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(args: Args, settings: SettingFlags) -> anyhow::Result<()> {
    let settings = args.settings.or(settings);
    let is_code = |file: &Path| file.extension().is_none() && code::is_in(&file.to_string_lossy());
    let is_new = |file: &Path| file != Path::new("-") && !file.exists() && !is_code(file);
    let file = match args.file {
        Some(file) if !is_new(&file) => file,
        file => return settings.open(Start::Edit(None, file), Vec::new()),
    };
    let loaded = formats::load(&file)?;
    let start = match loaded.contents {
        Contents::Level { level, laid } => {
            input::check_case(&loaded.name, args.case, 1)?;
            // Saving must not replace a file of another kind.
            let is_own_file = folder::level_in(&file).is_some();
            Start::Edit(
                Some(Level { solution: laid.or(level.solution), ..*level }),
                is_own_file.then_some(file),
            )
        }
        Contents::Boards(boards) => {
            input::check_case(&loaded.name, args.case, boards.len())?;
            let case = args.case.unwrap_or(1);
            let name = format!("Board {case}");
            Start::Edit(
                Some(Setup::of_judge_board(name, &boards[case - 1], GivenPipes::Lock).level),
                None,
            )
        }
    };
    settings.open(start, loaded.warnings)
}
