//! Asking for help, and putting the answers into words.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Play;
use super::tools::Mode;
use crate::game::Refusal;
use crate::game::play::{Climb, HintMove, NoSolution, Rung};
use crate::rules::{Limits, Pos};
use crate::tui::job::within;
use crate::tui::screens::{Dialog, Waiting};
use crate::tui::widgets::Remark;
use crate::tui::{Action, Context, Nav};
use crate::words::counted;

/// Hints count their own work, so they meet this only on the very largest boards.
const SOLVER_TIME: Duration = Duration::from_secs(4);

impl Play {
    pub(super) fn press_hint(&mut self, context: &Context) -> Nav<Self> {
        (self.remark, self.lit) = Default::default();
        match self.attempt.climb() {
            Climb::Shown => self.look_at_slide(),
            Climb::Moved(HintMove::GoBack, Ok(_)) => {
                let undo = context.keymap.label(Action::Undo);
                self.tools.end_stroke();
                self.remark =
                    Some(Remark::good(format!("You are back on track. {undo} undoes that.")));
            }
            Climb::Moved(_, made) => self.show_move(made, context),
            Climb::NeedsHint => return self.find_hint(context),
        }
        Nav::STAY
    }

    fn find_hint(&mut self, context: &Context) -> Nav<Self> {
        let work = match self.attempt.hint_work(self.view.focus) {
            Ok(work) => work,
            Err(why) => return self.tell_of_no_solution(why),
        };
        let find = |stop: &dyn Fn() -> bool| Some(work(&within(SOLVER_TIME, stop)));
        Nav::fetch(
            Waiting::stoppable("Looking for a hint…", context, find),
            |play: &mut Play, hint| {
                match hint {
                    Some(hint) => play.attempt.show_hint(hint),
                    None => {
                        play.remark = Some(Remark::good("No better run is known. Open the valve."))
                    }
                }
                play.look_at_slide();
            },
        )
    }

    pub(super) fn press_fill(&mut self, context: &Context) -> Nav<Self> {
        let work = match self.attempt.fill_work() {
            Ok(work) => work,
            Err(why) => return self.tell_of_no_solution(why),
        };
        Nav::ask(Waiting::new("Filling in…", context, work), |play: &mut Play, found, context| {
            let made = found.and_then(|change| play.attempt.make(&change));
            play.show_move(made, context);
            Nav::STAY
        })
    }

    /// The cursor goes to what the help is about, unless the pen is down: the next arrow must draw
    /// on from where the last one left off.
    pub(super) fn look_at_slide(&mut self) {
        let about = self.attempt.shown().filter(|shown| !matches!(shown.rung, Rung::Own));
        if let Some(shown) = about.filter(|_| self.tools.mode() != Mode::Pen) {
            self.view.focus = shown.slide().at;
            self.tools.end_stroke();
        }
    }

    /// Lights the pipes that a hint or the fill key has laid.
    fn show_move(&mut self, made: Result<Vec<Pos>, Refusal>, context: &Context) {
        self.tools.end_stroke();
        self.lit.clear();
        self.remark = match made {
            Err(why) => Some(Remark::refusal(why)),
            Ok(pipes) if pipes.is_empty() => None,
            Ok(pipes) => {
                let undo = context.keymap.label(Action::Undo);
                self.lit.extend(&pipes);
                let pipes = counted(pipes.len(), "tinted pipe");
                Some(Remark::plain(format!("That forced {pipes}. {undo} undoes it.")))
            }
        };
    }

    pub(super) fn offer_solution(&mut self) -> Nav<Self> {
        if let Err(why) = self.attempt.goal() {
            return self.tell_of_no_solution(why);
        }
        let question =
            "This gives the solution away, and counts as help. Your own board stays as it is.";
        let answers = [("Watch the solution", true), ("Keep trying", false)];
        Nav::ask(Dialog::choice("Show me", question, answers), |play: &mut Play, shows, context| {
            let Some(Ok((solution, changed))) = shows.then(|| play.attempt.reveal_solution())
            else {
                return Nav::STAY;
            };
            let replay = play.replay("Solution", solution.board(), context);
            Nav::open(replay.marking(BTreeSet::from_iter(changed)).playing())
        })
    }

    pub(super) fn no_route(&self) -> &'static str {
        match self.attempt.level().limits {
            Limits::Free => "No pipes can take the water to the outlet on this board.",
            Limits::Turn(None) => "No turning of these pipes takes the water to the outlet.",
            Limits::Repair(_) | Limits::Turn(Some(_)) => {
                "So few changes can't take the water to the outlet."
            }
        }
    }

    fn tell_of_no_solution(&mut self, why: NoSolution) -> Nav<Self> {
        self.remark = Some(Remark::refusal(match why {
            NoSolution::NoRoute => self.no_route(),
            _ if self.par_job.is_running() => "The solver has not found a route yet.",
            NoSolution::NotFound => "The solver found no route in the time that it had.",
        }));
        Nav::STAY
    }
}
