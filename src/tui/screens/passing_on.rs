//! The keys that take the board on screen elsewhere: to the editor, a share code or a judge file.

use super::writing::{self, Remarking};
use super::{Share, editor};
use crate::game::Snapshot;
use crate::tui::{Action, Binding, Context, Nav};

pub const ACTIONS: [Action; 3] = [Action::Share, Action::Export, Action::Edit];

pub fn bindings(can_export: bool, can_edit: bool) -> Vec<Binding> {
    let export = can_export.then(|| Binding::quiet(Action::Export, "write a judge file"));
    let edit = can_edit.then(|| Binding::quiet(Action::Edit, "open in the editor"));
    [Binding::quiet(Action::Share, "share")].into_iter().chain(export).chain(edit).collect()
}

/// `action` is one of [`ACTIONS`].
pub fn handle<S: Remarking>(
    screen: &mut S,
    action: Action,
    board: Snapshot,
    context: &Context,
) -> Nav<S> {
    match action {
        Action::Edit => editor::open(board, context),
        Action::Export => writing::export(screen, board),
        _ => Nav::open(Share::new(&board, None, context)),
    }
}
