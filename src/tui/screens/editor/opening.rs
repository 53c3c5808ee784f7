//! Opening the editor, with a choice of drafts where there are several.

use std::path::Path;
use std::sync::Arc;

use super::Editor;
use crate::game::{DraftId, Editing, Original, Unsaved};
use crate::store::{originals, shown};
use crate::tui::screens::Dialog;
use crate::tui::{Context, Nav, Screen};

/// Unsaved work on anything, or else a blank level.
pub fn open_latest<S: Screen>(context: &Context) -> Nav<S> {
    let original = |draft: Option<&Unsaved>| {
        draft
            .and_then(|draft| draft.file.as_ref())
            .map_or_else(Original::blank, |file| originals::of_file(&file.path))
    };
    choose_draft(context.store.drafts(None), original, context)
}

pub fn open<S: Screen>(original: Original, context: &Context) -> Nav<S> {
    choose_draft(context.store.drafts(Some(original.subject())), |_| original, context)
}

/// `original` gives what a draft began as, or what to open without one.
fn choose_draft<S: Screen>(
    mut drafts: Vec<(DraftId, Arc<Unsaved>)>,
    original: impl FnOnce(Option<&Unsaved>) -> Original + 'static,
    context: &Context,
) -> Nav<S> {
    let open = |draft: Option<(DraftId, Arc<Unsaved>)>, context: &Context| {
        let editing = Editing::open(
            original(draft.as_ref().map(|(_, draft)| &**draft)),
            context.store.clone(),
        );
        let editing =
            draft.into_iter().fold(editing, |editing, (id, draft)| editing.resuming(id, &draft));
        Nav::open(Editor::new(editing, context))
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

fn label(draft: &Unsaved) -> String {
    let (name, board) = (&draft.level.name, &draft.level.board);
    let file = draft.file.as_ref().and_then(|file| file.path.file_name());
    let place =
        file.map_or_else(|| format!("{} open", board.open_cells()), |file| shown(Path::new(file)));
    format!("{name}, {}×{}, {place}", board.width(), board.height())
}
