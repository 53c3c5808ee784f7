//! The keys of a puzzle while its valve is shut.

use super::Play;
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav};
use crate::tui::screens::Editor;
use crate::tui::screens::open::Open;
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::BoardView;

impl Play {
    pub(super) fn building_bindings(&self, context: &Context) -> Vec<Binding> {
        let has_resumed = self.remark.is_some()
            && !self.tools.has_moved()
            && self.puzzle.board() != &self.puzzle.setup().start;
        let mut bindings = vec![
            Binding::new(Action::Confirm, "open valve"),
            Binding::new(Action::Cycle, "pipe"),
            Binding::family(&Action::MOVES, "move"),
            Binding::family(&Action::DRAWS, "draw"),
            Binding::new(Action::Erase, "erase"),
            Binding::new(Action::Undo, "undo"),
            Binding::new(
                Action::Hint,
                if self.coach.hint().is_some() { "take hint" } else { "hint" },
            ),
            Binding::new(Action::Restart, "start afresh").in_footer(has_resumed),
        ];
        bindings.extend(self.neighbour_bindings());
        bindings.extend(self.view.zoom_bindings());
        bindings.extend([
            Binding::new(Action::OnTrack, "on track?"),
            Binding::new(Action::ShowMe, "show me"),
            Binding::family(&Action::lays(), "lay that pipe").in_footer(false),
            Binding::quiet(Action::CycleBack, "pipe before"),
            Binding::quiet(Action::Redo, "redo"),
            Binding::quiet(Action::Clear, "clear the board"),
            Binding::quiet(
                Action::Preview,
                if context.settings.preview { "preview off" } else { "preview on" },
            ),
            Binding::quiet(Action::Replay, "replay this board"),
            Binding::quiet(Action::Share, "share"),
        ]);
        if self.origin.is_some() {
            bindings.extend([
                Binding::quiet(Action::Edit, "open in the editor"),
                Binding::quiet(Action::Open, "open a file"),
            ]);
        }
        bindings.extend(BoardView::jump_bindings());
        bindings
    }

    pub(super) fn build(&mut self, input: &Input, context: &mut Context) -> Nav {
        match (input, &self.origin) {
            (Input::Action(Action::Open), _) => return Nav::push(Open::new()),
            (Input::Action(Action::Edit), Some(origin)) => {
                return Nav::push(Editor::of_origin(origin, context));
            }
            (Input::Action(Action::Replay), _) => {
                return Nav::push(self.replay("Replay", self.puzzle.board(), context));
            }
            (Input::Action(Action::ShowMe), _) => return self.show_me(context),
            (Input::Action(Action::Confirm), _) => self.open_valve(context),
            (Input::Action(Action::Preview), _) => context.step_setting("preview", true),
            (Input::Action(Action::Hint), _) => self.show_or_take_hint(context),
            (Input::Action(Action::OnTrack), _) => {
                self.remark = Some(self.coach.ask_if_on_track(&self.puzzle, context))
            }
            _ => self.make_move(input, context),
        }
        Nav::Stay
    }

    fn make_move(&mut self, input: &Input, context: &Context) {
        match self.tools.handle(input, &mut self.puzzle, &mut self.view) {
            Ok(false) => drop(self.remark.take_if(|remark| remark.is_refusal())),
            Ok(true) => {
                self.remark = None;
                self.coach.board_changed();
                self.save(context);
            }
            Err(why) => self.remark = Some(Remark::refusal(why)),
        }
    }

    fn show_or_take_hint(&mut self, context: &Context) {
        match self.coach.hint_when_ready(context) {
            Some(hint) => {
                self.view.focus = hint.at;
                self.puzzle.mark_helped();
                self.make_move(
                    &Input::Action(hint.pipe.map_or(Action::Erase, Action::Lay)),
                    context,
                );
            }
            None => self.remark = Some(self.coach.ask_for_hint(&self.puzzle, context)),
        }
    }

    fn show_me(&mut self, context: &Context) -> Nav {
        match self.coach.goal() {
            Ok(goal) => {
                let replay = self.replay("Solution", goal.board(), context);
                self.puzzle.mark_helped();
                self.save(context);
                Nav::push(replay.playing())
            }
            Err(why) => {
                self.remark = Some(why);
                Nav::Stay
            }
        }
    }
}
