//! The screens, and which of them the game opens on.

mod arcade;
mod boards;
mod chapter_end;
mod daily;
mod dialog;
mod editor;
mod ending;
mod endless;
mod go_to;
mod help;
mod kinds;
mod levels;
mod list_entry;
mod open;
mod passing_on;
mod play;
mod progress;
mod replay;
mod settings;
mod share;
mod title;
mod waiting;
mod walkthrough;
mod writing;

use std::path::PathBuf;

use jiff::civil::Date;

use self::arcade::ArcadeScreen;
use self::boards::{Boards, Purpose};
use self::daily::Daily;
use self::editor::Editor;
pub use self::help::Help;
use self::levels::Levels;
pub use self::open::open_pasted;
use self::play::Play;
pub use self::replay::Replay;
pub use self::settings::SettingsScreen;
use self::title::Title;
use super::context::Context;
use super::screen::Screen;
use crate::game::{CatalogPlace, Generated, Pack, ShownBoard};
use crate::generator::PuzzleKind;
use crate::store::folder;

/// What the command line asked for.
pub enum Start {
    Title,
    /// An entry of a pack, or else the list of them.
    Play(Pack, Option<usize>),
    Replay(Pack, usize),
    /// The editor, on the latest draft.
    EditDraft,
    /// A level file, which need not exist yet.
    EditFile(PathBuf),
    EditCopy(Box<ShownBoard>),
    Daily(Date, PuzzleKind),
    Arcade {
        seed: Option<u64>,
    },
}

impl Start {
    /// From the title up, so that there is always somewhere to go back to.
    pub(super) fn screens(self, context: &Context) -> Vec<Box<dyn Screen>> {
        let above: Vec<Box<dyn Screen>> = match self {
            Start::Title => Vec::new(),
            Start::Play(pack, entry) => pack_screens(pack, entry, Purpose::Play, context),
            Start::Replay(pack, entry) => pack_screens(pack, Some(entry), Purpose::Replay, context),
            Start::EditDraft => vec![Editor::latest(context)],
            Start::EditFile(path) => vec![Editor::of_file(&path, None, context)],
            Start::EditCopy(shown_board) => vec![Editor::of_shown_board(*shown_board, context)],
            Start::Daily(date, kind) => vec![
                Box::new(Daily::new(date, kind)),
                Box::new(Play::when_made(Generated::Daily(date, kind), context)),
            ],
            Start::Arcade { seed } => vec![Box::new(ArcadeScreen::new(seed, context))],
        };
        std::iter::once(Box::new(Title::new(context)) as Box<dyn Screen>).chain(above).collect()
    }
}

/// The list of a pack, unless there is nothing to choose, and over it the entry asked for.
fn pack_screens(
    pack: Pack,
    entry: Option<usize>,
    purpose: Purpose,
    context: &Context,
) -> Vec<Box<dyn Screen>> {
    folder::remember(&context.store, &pack);
    let has_list = pack.entries.len() > 1 || entry.is_none();
    let is_judge_file = pack.entries.iter().all(|entry| entry.judge_board().is_some());
    let chosen = CatalogPlace { entry: entry.unwrap_or(0), ..CatalogPlace::first_in(pack) };
    let opened = entry.and_then(|_| boards::open(chosen.clone(), purpose, context));
    let list: Box<dyn Screen> = if is_judge_file {
        Box::new(Boards::new(chosen, purpose))
    } else {
        Box::new(Levels::new(chosen))
    };
    has_list.then_some(list).into_iter().chain(opened).collect()
}
