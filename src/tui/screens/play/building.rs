//! The keys of a puzzle while its valve is shut.

use super::Play;
use crate::game::Question;
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav};
use crate::tui::screens::open::Open;
use crate::tui::screens::passing_on;
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::BoardView;

impl Play {
    pub(super) fn building_bindings(&self, context: &Context) -> Vec<Binding> {
        let mut bindings = vec![
            Binding::new(Action::Confirm, "open valve"),
            Binding::new(Action::Cycle, "pipe"),
            Binding::family(&Action::MOVES, "move"),
            Binding::family(&Action::DRAWS, "draw"),
            Binding::new(Action::Erase, "erase"),
            Binding::new(Action::Undo, "undo"),
            Binding::new(
                Action::Hint,
                if self.attempt.hint().is_some() { "take hint" } else { "hint" },
            ),
            Binding::new(Action::Restart, "start afresh").in_footer(self.attempt.is_just_resumed()),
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
        ]);
        let is_trial = self.attempt.origin().is_none();
        bindings.extend(passing_on::bindings(!is_trial));
        bindings.extend((!is_trial).then(|| Binding::quiet(Action::Open, "open a file")));
        bindings.extend(BoardView::jump_bindings());
        bindings
    }

    pub(super) fn build(&mut self, input: &Input, context: &mut Context) -> Nav {
        match input {
            Input::Action(Action::Open) => return Nav::push(Open::new()),
            Input::Action(Action::Replay) => {
                return Nav::push(self.replay("Replay", self.attempt.puzzle().board(), context));
            }
            Input::Action(Action::ShowMe) => return self.show_me(context),
            Input::Action(Action::Confirm) => self.open_valve(context),
            Input::Action(Action::Preview) => context.step_setting("preview", true),
            Input::Action(Action::Hint) => self.show_or_take_hint(context),
            Input::Action(Action::OnTrack) => self.ask(Question::OnTrack, context),
            _ => self.make_move(input),
        }
        Nav::Stay
    }

    fn make_move(&mut self, input: &Input) {
        let before = self.attempt.puzzle().revision();
        let result = self.attempt.change(|puzzle| self.tools.handle(input, puzzle, &mut self.view));
        match result {
            _ if self.attempt.puzzle().revision() != before => {
                (self.remark, self.pending) = (None, None)
            }
            Ok(()) => drop(self.remark.take_if(|remark| remark.is_refusal())),
            Err(why) => self.remark = Some(Remark::refusal(why)),
        }
    }
}
