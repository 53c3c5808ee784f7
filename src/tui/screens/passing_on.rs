//! The keys that take the board on screen elsewhere: to the editor, a share code or a judge file.

use super::share::Share;
use super::{Editor, writing};
use crate::game::ShownBoard;
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Nav};
use crate::tui::widgets::Remark;

pub const ACTIONS: [Action; 3] = [Action::Share, Action::Export, Action::Edit];

/// The editor's own trial has no need of another editor.
pub fn bindings(can_edit: bool) -> Vec<Binding> {
    let edit = can_edit.then(|| Binding::quiet(Action::Edit, "open in the editor"));
    let always = [
        Binding::quiet(Action::Share, "share"),
        Binding::quiet(Action::Export, "write a judge file"),
    ];
    always.into_iter().chain(edit).collect()
}

/// `action` is one of [`ACTIONS`]. If it can't be done, `remark` says why.
pub fn handle(
    action: Action,
    shown_board: ShownBoard,
    remark: &mut Option<Remark>,
    context: &Context,
) -> Nav {
    match action {
        Action::Edit => Nav::Push(vec![Editor::of_shown_board(shown_board, context)]),
        Action::Export => writing::export(shown_board).map_or_else(
            |why| {
                *remark = Some(why);
                Nav::Stay
            },
            Nav::push,
        ),
        _ => Nav::push(Share::new(&shown_board, None, context)),
    }
}
