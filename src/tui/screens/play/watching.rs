//! The keys of a puzzle from the opening of its valve until the player builds again.

use super::Play;
use super::tools::Mode;
use crate::game::library::{Generated, Origin, Tool};
use crate::game::play::{Delivery, Milestone};
use crate::game::{Recipe, Technique};
use crate::rules::{Outcome, Pos};
use crate::tui::screens::chapter_end::ChapterEnd;
use crate::tui::widgets::{Remark, RunViewer, spill_story};
use crate::tui::{Action, Binding, Context, Input, Nav};

pub struct Run {
    pub viewer: RunViewer,
    /// Where the cursor was, while the view follows the water.
    cursor: Pos,
    pub delivery: Option<Delivery>,
    pub key_idea: Option<Technique>,
}

impl Run {
    fn milestone(&self) -> Option<Milestone> {
        self.delivery.as_ref()?.milestone
    }

    fn skip(&mut self) {
        let playback = &mut self.viewer.playback;
        if !playback.is_at_end() {
            playback.seek(playback.length());
        }
    }
}

impl Play {
    pub(super) fn start_run(&mut self, context: &Context) {
        let work = self.attempt.work();
        let recording = work.recording();
        let mut viewer = RunViewer::new(recording, &context.settings);
        viewer.playback.toggle();
        self.remark = None;
        self.tools.take_up(Mode::Cursor);
        self.run = Some(Run {
            viewer,
            cursor: self.view.focus,
            delivery: self.attempt.open_valve(),
            key_idea: None,
        });
        self.lit.clear();
        self.weigh_run();
    }

    /// Holds the run against par as it now stands.
    pub(super) fn weigh_run(&mut self) {
        let Some(run) = &mut self.run else { return };
        run.viewer.hold_against(self.attempt.par());
        self.attempt.show_review();
        let is_at_par = run.delivery.is_some() && self.attempt.shown().is_none();
        run.key_idea = is_at_par.then(|| self.attempt.key_idea()).flatten();
    }

    pub(super) fn run_bindings(&self, run: &Run) -> Vec<Binding> {
        let mut bindings = match run.viewer.outcome() {
            Some(outcome) => self.ending_bindings(outcome, run),
            None => {
                // Whoever has paused the water needs to be told how to go on.
                let is_shown = self.shows(Tool::Replay) || !run.viewer.playback.is_playing();
                let controls = run.viewer.bindings().into_iter();
                let mut controls: Vec<_> = controls.map(|key| key.in_footer(is_shown)).collect();
                controls.insert(1, Binding::new(Action::Confirm, "skip"));
                controls.extend([
                    Binding::quiet(Action::Replay, "replay"),
                    Binding::new(Action::Back, "stop"),
                ]);
                controls
            }
        };
        bindings.extend(self.view.bindings());
        bindings
    }

    fn ending_bindings(&self, outcome: Outcome, run: &Run) -> Vec<Binding> {
        let origin = self.attempt.origin();
        let confirm = match origin.next() {
            _ if outcome == Outcome::Spilled => "mend the leak",
            _ if run.delivery.is_none() => "change it",
            None => "done",
            _ if run.milestone().is_some() => "finish",
            Some(Origin::Generated(Generated::Daily(..))) => "next puzzle",
            Some(Origin::Generated(_)) => "fresh seed",
            Some(Origin::Listed(next)) if next.entry == 0 => "next chapter",
            Some(Origin::Listed(next)) if next.entry().judge_board().is_some() => "next board",
            _ => "next level",
        };
        let mut bindings = vec![
            Binding::new(Action::Confirm, confirm),
            Binding::new(Action::Back, "change it").in_footer(run.delivery.is_some()),
        ];
        if self.attempt.shown().is_some() {
            bindings.push(Binding::new(Action::Hint, "hint").in_footer(self.shows(Tool::Hint)));
        }
        let is_daily = origin.daily().is_some() && run.delivery.is_some();

        bindings.extend([
            Binding::new(Action::Export, "write a judge file").in_footer(self.is_judge_board()),
            Binding::optional(Action::Replay, "replay").in_footer(self.shows(Tool::Replay)),
            Binding::optional(Action::Share, if is_daily { "share result" } else { "share" })
                .in_footer(origin.campaign().is_none()),
            Binding::quiet(Action::Play, "run again"),
            Binding::quiet(Action::LEFT, "step back"),
        ]);
        bindings.extend(self.neighbour_bindings());
        bindings.extend(
            (!origin.is_trial()).then(|| Binding::quiet(Action::Edit, "open in the editor")),
        );
        bindings
    }

    pub(super) fn watch(&mut self, input: &Input, context: &Context) -> Nav<Self> {
        let Some(run) = &mut self.run else { return Nav::STAY };
        self.remark = None;
        match (input, run.viewer.outcome()) {
            (Input::Action(Action::Confirm), None) => run.skip(),
            (Input::Action(Action::Confirm), Some(_)) if run.delivery.is_some() => {
                return self.go_on(context);
            }
            (Input::Action(Action::Confirm | Action::Back), _) => self.close_valve(),
            (_, Some(_)) if input.pressed().is_some() => self.close_valve(),
            (Input::Action(Action::Hint), _) => {
                self.close_valve();
                self.attempt.show_review();
                return self.press_hint(context);
            }
            (Input::Action(Action::Replay), _) => {
                run.skip();
                return Nav::open(self.replay("Replay", self.attempt.work().board(), context));
            }
            _ => {
                run.viewer.handle(input, &mut self.view);
            }
        }
        Nav::STAY
    }

    /// Goes back to building, with the cursor on the leak if there was one.
    pub(super) fn close_valve(&mut self) {
        let Some(run) = self.run.take() else { return };
        self.attempt.close_help();
        let flow = self.attempt.work().flow();
        let leak =
            flow.spills().first().filter(|_| !flow.delivered() && run.viewer.outcome().is_some());
        self.view.focus =
            leak.map_or(run.cursor, |leak| self.attempt.work().cell_to_mend(leak.at, leak.side));
        self.remark = leak.map(|_| Remark::bad(spill_story(flow)));
    }

    fn go_on(&self, context: &Context) -> Nav<Self> {
        let origin = self.attempt.origin();
        let milestone = self.run.as_ref().and_then(Run::milestone);
        match (origin, milestone) {
            (Origin::Listed(last), Some(milestone)) => {
                Nav::replace(ChapterEnd::new(last.clone(), milestone, &context.progress))
            }
            (&Origin::Generated(Generated::Endless(won)), _) => {
                let fresh = Recipe { seed: (context.fresh_seed)(), ..won };
                Play::go_to(Some(Origin::Generated(Generated::Endless(fresh))), context)
            }
            _ if origin.next().is_none() => self.leave(),
            _ => Play::go_to(origin.next(), context),
        }
    }
}
