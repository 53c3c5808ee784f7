//! The screens, and which of them the game opens on.

mod arcade;
mod boards;
mod chapter_end;
mod daily;
mod dialog;
mod editor;
mod endless;
mod go_to;
mod help;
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
mod variants;
mod waiting;
mod writing;

use std::path::PathBuf;

use jiff::civil::Date;

use self::arcade::ArcadeScreen;
use self::boards::Boards;
use self::daily::Daily;
use self::dialog::Dialog;
pub use self::help::Help;
use self::levels::Levels;
use self::list_entry::Purpose;
pub use self::open::Open;
use self::play::Play;
pub use self::replay::Replay;
pub use self::settings::SettingsScreen;
use self::share::Share;
pub use self::title::Title;
pub use self::waiting::Waiting;
use super::{Context, Nav, Screen};
use crate::formats::picture::Numbering;
use crate::game::library::{CatalogPlace, Pack};
use crate::game::{PuzzleKind, Snapshot};
use crate::store::listed;

/// What the command line asked for. The title lies beneath it, so there is somewhere to go back to.
pub enum Start {
    Title,
    /// An entry of a pack, or else the list of them.
    Play(Pack, Option<usize>),
    /// An entry, paused on a tick.
    Replay {
        pack: Pack,
        entry: usize,
        tick: usize,
        labels: Option<Numbering>,
    },
    /// The editor, on the latest draft.
    EditDraft,
    /// A level file, which need not exist yet.
    EditFile(PathBuf),
    EditCopy(Box<Snapshot>),
    Daily(Date, PuzzleKind),
    Arcade {
        seed: Option<u64>,
    },
}

impl Start {
    fn open(self, context: &Context) -> Nav<Title> {
        match self {
            Start::Title => Nav::STAY,
            Start::Play(pack, entry) => open_pack(pack, entry, Purpose::Play, context),
            Start::Replay { pack, entry, tick, labels } => {
                context.labels.set(labels.map(Into::into));
                open_pack(pack, Some(entry), Purpose::Replay { tick }, context)
            }
            Start::EditDraft => editor::open_latest(context),
            Start::EditFile(path) => editor::open_file(&path, context),
            Start::EditCopy(board) => editor::open(*board, context),
            Start::Daily(date, kind) => Nav::open(Daily::playing(date, kind)),
            Start::Arcade { seed } => Title::open_arcade(ArcadeScreen::new(seed, context)),
        }
    }
}

/// The list of a pack, unless there is nothing to choose, and over it the entry asked for.
fn open_pack<S: Screen>(
    mut pack: Pack,
    entry: Option<usize>,
    purpose: Purpose,
    context: &Context,
) -> Nav<S> {
    let changes = listed::add(&context.store, &context.progress, &mut pack);
    pack.warnings.iter().chain(&changes).for_each(|notice| context.notify(notice));

    let is_alone = pack.entries.len() == 1 && entry.is_some();
    let is_judge_file = pack.is_of_judge_boards();
    let chosen = CatalogPlace { entry: entry.unwrap_or(0), ..CatalogPlace::first_in(pack) };
    if is_alone {
        list_entry::open(chosen, purpose, context, |_, _| {})
    } else if is_judge_file {
        Nav::open(Boards::new(chosen, purpose, entry.is_some()))
    } else {
        Nav::open(Levels::new(chosen, entry.map(|_| purpose)))
    }
}
