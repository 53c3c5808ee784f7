//! The keys of a puzzle while its valve is shut.

use super::Play;
use super::tools::{Done, Mode};
use crate::game::library::Tool;
use crate::game::play::{HintMove, Rung, Shown};
use crate::rules::{Limits, Side};
use crate::tui::input::Prominence;
use crate::tui::screens::{go_to, passing_on};
use crate::tui::widgets::Remark;
use crate::tui::{Action, Binding, Context, Input, Nav};

impl Play {
    pub(super) fn building_bindings(&self) -> Vec<Binding> {
        let (attempt, mode) = (&self.attempt, self.tools.mode());
        let limits = attempt.level().limits;
        // Where the pipes are there already, they are changed one by one more often than drawn.
        let is_drawn = limits.is_free();
        let cycle = match limits {
            Limits::Free => "lay pipe",
            Limits::Repair(_) => "change",
            Limits::Turn(_) => "turn",
        };
        let is_idle = mode == Mode::Cursor;
        let is_met = |tool| self.tools_met.contains(&tool);
        let is_new = |tool| self.new_tool() == Some(tool);
        let mut bindings = vec![
            Binding::new(Action::Confirm, "open valve"),
            Binding::new(Action::Hint, "hint").in_footer(self.shows(Tool::Hint)),
            Binding::new(Action::Cycle, cycle).in_footer(is_idle),
            Binding::new(Action::Pen, if mode == Mode::Pen { "lift pen" } else { "pen" })
                .in_footer(
                    (is_drawn || limits.is_turn()) && is_met(Tool::Pen) || mode == Mode::Pen,
                ),
            Binding::new(Action::Pull, "pull").in_footer(is_idle && is_drawn && is_met(Tool::Pull)),
            Binding::family(&Action::MOVES, ["move", "draw", "pull"][mode as usize])
                .in_footer(!is_idle || !is_met(Tool::Pen)),
            Binding::new(Action::Undo, "undo").in_footer(!is_new(Tool::Cycle)),
            Binding::new(Action::Erase, if is_drawn { "erase" } else { "put back" }).in_footer(
                is_idle && if is_drawn { is_met(Tool::Erase) } else { !limits.is_turn() },
            ),
            Binding::new(Action::Mark, "mark").in_footer(is_idle && is_met(Tool::Mark)),
            Binding::new(Action::Checkpoint, "checkpoint")
                .in_footer(is_idle && is_met(Tool::Checkpoint)),
            Binding::optional(Action::Restart, "start afresh").in_footer(attempt.is_just_resumed()),
        ];
        if limits.changes().is_none() {
            bindings.push(
                Binding::new(Action::Fill, "fill in").in_footer(is_idle && is_met(Tool::Fill)),
            );
        }
        if let Some(shown) = attempt.shown() {
            bindings.iter_mut().for_each(|binding| binding.prominence = Prominence::HelpOnly);
            bindings[1] = Binding::new(Action::Hint, next_rung(shown));
            bindings
                .extend((shown.slides.len() > 1).then(|| Binding::new(Action::Details, "read on")));
        }
        bindings.extend(self.neighbour_bindings());
        bindings.extend(self.view.bindings());

        bindings.extend([
            Binding::quiet(Action::ShowMe, "show me"),
            Binding::family(&Action::DRAWS, "draw").in_footer(false),
            Binding::family(&Action::lays(), "lay that pipe").in_footer(false),
            Binding::quiet(Action::Redo, "redo"),
            Binding::quiet(Action::Replay, "replay this board"),
        ]);
        let can_edit = !attempt.origin().is_trial() && attempt.origin().campaign().is_none();
        bindings.extend(passing_on::bindings(self.is_judge_board(), can_edit));
        bindings.extend(self.view.jump_bindings());
        let back = if attempt.shown().is_some() {
            "close"
        } else if is_idle {
            "back"
        } else {
            "stop"
        };
        bindings.push(Binding::new(Action::Back, back));
        bindings
    }

    pub(super) fn build(&mut self, input: &Input, context: &Context) -> Nav<Self> {
        let board = self.attempt.work().board();
        match input {
            Input::Action(Action::GoTo) => {
                return Nav::fetch(go_to::cell(board), |play: &mut Play, at| {
                    play.view.focus = at;
                    play.tools.end_stroke();
                });
            }
            Input::Action(Action::Back) if self.attempt.shown().is_some() => {
                self.attempt.close_help()
            }
            Input::Action(Action::Back) if self.tools.mode() == Mode::Cursor => {
                return self.leave();
            }
            Input::Action(Action::Replay) => {
                return Nav::open(self.replay("Replay", board, context));
            }
            Input::Action(Action::ShowMe) => return self.offer_solution(),
            Input::Action(Action::Confirm) => self.start_run(context),
            Input::Action(Action::Hint) => return self.press_hint(context),
            Input::Action(Action::Fill) => return self.press_fill(context),
            Input::Action(Action::Details) => {
                self.attempt.turn_page();
                self.look_at_slide();
            }
            _ => self.make_move(input, context),
        }
        Nav::STAY
    }

    fn make_move(&mut self, input: &Input, context: &Context) {
        let before = self.attempt.work().revision();
        let outcome = self.attempt.change(|work| self.tools.handle(input, work, &mut self.view));
        let has_changed = self.attempt.work().revision() != before;
        if has_changed {
            self.lit.clear();
        }
        match outcome {
            Ok(Some(done)) => {
                self.remark = Some(Remark::plain(self.tell(done, has_changed, context)))
            }
            _ if has_changed => self.remark = None,
            Ok(None) => drop(self.remark.take_if(|remark| remark.is_refusal())),
            Err(why) => self.remark = Some(Remark::refusal(why)),
        }
    }

    fn tell(&self, done: Done, has_changed: bool, context: &Context) -> String {
        let key = |action| context.keymap.label(action);

        let work = self.attempt.work();
        match done {
            Done::Branched => format!(
                "A cross keeps the line whole. To reroute a line, cut it first with {}.",
                key(Action::Erase)
            ),
            Done::Marked { is_dry } => format!(
                "Marked as {}. To note a side instead, press {} or the like now, or drag there.",
                if is_dry { "dry" } else { "certain" },
                key(Action::Draw(Side::East))
            ),
            Done::Noted(Some(false)) => "Noted: no join there. Again notes a join.".to_owned(),
            Done::Noted(Some(true)) => "Noted: a join. Again rubs it out.".to_owned(),
            Done::Noted(None) => "That note is rubbed out.".to_owned(),
            Done::Pulled { is_longer: true } => {
                format!("Pulled out: 2 longer. Press {} to pull again.", key(Action::Pull))
            }
            Done::Pulled { is_longer: false } => "Pushed in: 2 shorter.".to_owned(),
            Done::Restarted if !has_changed => "This is the board as it starts.".to_owned(),
            Done::Restarted => {
                let has_given_pipes =
                    work.level().limits.is_free() && *work.board() != work.level().board;
                let lifts = format!(" {} again lifts the given pipes.", key(Action::Restart));
                let lifts = if has_given_pipes { &lifts } else { "" };
                format!("Started afresh. {} brings your work back.{lifts}", key(Action::Undo))
            }
            Done::Checkpoint(number) => match (work.checkpoints().len(), key(Action::Checkpoint)) {
                (1, key) => {
                    format!("Checkpoint set. Try an idea, and press {key} twice to come back.")
                }
                (all, key) => {
                    format!("Checkpoint {number} of {all}. {key} goes to the one before.")
                }
            },
        }
    }
}

/// What the next press of the hint key gives.
fn next_rung(shown: &Shown) -> &'static str {
    match (&shown.rung, shown.next_move()) {
        (Rung::Review | Rung::Own, _) => "hint",
        (_, None) => "why",
        (_, Some(HintMove::Lay)) => "lay it",
        (_, Some(HintMove::Note)) => "note it",
        (_, Some(HintMove::TakeAway)) => "lift it",
        (_, Some(HintMove::GoBack)) => "go back on track",
    }
}
