//! Opening the editor, with a choice of drafts where there are several.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::Editor;
use crate::formats::text;
use crate::game::editor::{Draft, Editing};
use crate::game::{Fingerprint, Puzzle, Snapshot, SourceFile};
use crate::store::drafts::{self, DraftKeeper, SavedDraft};
use crate::store::user_file::{self, UserFile};
use crate::store::{folder, shown};
use crate::tui::screens::Dialog;
use crate::tui::{Context, Nav, Screen};

/// A level as it stands before any unsaved work, and the file that it is saved in.
type Original = (Snapshot, Option<UserFile>);

pub fn blank() -> Original {
    (Snapshot::of_level(Draft::blank()), None)
}

/// A blank level, if the file holds none.
fn read(path: &Path) -> Original {
    let Some((file, mut level)) = user_file::read_level(path) else {
        return (blank().0, Some(UserFile::new(path)));
    };
    let name = text::clean(&path.file_name().unwrap_or_default().to_string_lossy());
    level.name_if_unnamed(name.trim_end_matches(".toml"));
    let puzzle = Some(Arc::new(Puzzle::new(level.clone(), None)));
    (Snapshot { puzzle, ..Snapshot::of_level(level) }, Some(file))
}

/// Unsaved work on anything, or else a blank level.
pub fn open_latest<S: Screen>(context: &Context) -> Nav<S> {
    let original = |draft: Option<&SavedDraft>| {
        draft.and_then(|draft| draft.file.as_ref()).map_or_else(blank, |file| read(&file.path))
    };
    choose_draft(None, original, context)
}

pub fn open_file<S: Screen>(path: &Path, context: &Context) -> Nav<S> {
    open_original(read(path), context)
}

/// One of the player's own levels in its file, or a copy of any other.
pub fn open<S: Screen>(shown: Snapshot, context: &Context) -> Nav<S> {
    let own = folder::own_files(&context.store, &context.progress);
    let is_own = |path: &Path| fs::canonicalize(path).is_ok_and(|path| own.contains(&path));
    let original = match &shown.source {
        Some(SourceFile::LevelFile(path))
            if is_own(path) && user_file::read_level(path).is_some() =>
        {
            let (saved, file) = read(path);
            (Snapshot { board: shown.laid().unwrap_or(&saved.board).clone(), ..saved }, file)
        }
        _ => (shown.for_editing(), None),
    };
    open_original(original, context)
}

fn open_original<S: Screen>(original: Original, context: &Context) -> Nav<S> {
    choose_draft(Some(drafts::subject(&original.0, original.1.as_ref())), |_| original, context)
}

pub fn editor(
    (snapshot, file): Original,
    draft: Option<(Fingerprint, SavedDraft)>,
    context: &Context,
) -> Editor {
    let (store, subject) = (context.store.clone(), drafts::subject(&snapshot, file.as_ref()));
    let mut editing = Editing::open(snapshot, context.progress.clone());
    let keeper = match draft {
        Some((id, draft)) => {
            editing.resume(&draft.level, draft.run.clone());
            DraftKeeper::resuming(store, (id, draft))
        }
        None => DraftKeeper::new(store, subject, file),
    };
    Editor::new(editing, keeper, context)
}

/// `original` gives what a draft began as, or what to open without one.
fn choose_draft<S: Screen>(
    subject: Option<Fingerprint>,
    original: impl FnOnce(Option<&SavedDraft>) -> Original + 'static,
    context: &Context,
) -> Nav<S> {
    let mut drafts = context.store.drafts(subject);
    let open = |draft: Option<(_, SavedDraft)>, context: &Context| {
        Nav::open(editor(original(draft.as_ref().map(|(_, draft)| draft)), draft, context))
    };
    if drafts.len() <= 1 {
        return open(drafts.pop(), context);
    }
    let answers = drafts
        .into_iter()
        .map(|draft| (label(&draft.1), Some(draft)))
        .chain([("None of them".to_owned(), None)]);
    let question = "Carry on with which unsaved level? The others are kept.";
    Nav::ask(Dialog::choice("Drafts", question, answers), |_, draft, context| open(draft, context))
}

fn label(draft: &SavedDraft) -> String {
    let (name, board) = (&draft.level.name, &draft.level.board);
    let file = draft.file.as_ref().and_then(|file| file.path.file_name());
    let place =
        file.map_or_else(|| format!("{} open", board.open_cells()), |file| shown(Path::new(file)));
    format!("{name}, {}×{}, {place}", board.width(), board.height())
}
