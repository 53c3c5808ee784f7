//! Asking the solver for help, and putting what it says into words.

use std::time::Duration;

use super::Play;
use crate::game::{Advice, NoSolution, Question};
use crate::solver::{Hint, Track};
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::job::Job;
use crate::tui::screen::Nav;
use crate::tui::widgets::Remark;

const HINT_TIME: Duration = Duration::from_millis(400);
const TRACK_TIME: Duration = Duration::from_secs(4);

/// A question that the solver is working on.
pub struct Pending {
    question: Question,
    job: Job<Advice>,
    /// The player was quicker than the hint, and has asked to take it.
    take_at_once: bool,
}

impl Play {
    pub(super) fn show_or_take_hint(&mut self, context: &Context) {
        match &mut self.pending {
            Some(pending) if pending.question == Question::Hint => pending.take_at_once = true,
            _ if self.attempt.hint().is_some() => self.take_hint(),
            _ => self.ask(Question::Hint, context),
        }
    }

    /// Whether a hint has been taken before it came, so that later keys must wait for it.
    pub(super) fn awaits_hint(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| pending.take_at_once)
    }

    fn take_hint(&mut self) {
        self.tools.end_stroke();
        match self.attempt.take_hint() {
            Some(Ok(at)) => (self.view.focus, self.remark) = (at, None),
            Some(Err(why)) => self.remark = Some(Remark::refusal(why)),
            None => {}
        }
    }

    pub(super) fn ask(&mut self, question: Question, context: &Context) {
        self.remark = Some(match self.attempt.ask(question) {
            Ok(answer) => {
                let limit = if question == Question::Hint { HINT_TIME } else { TRACK_TIME };
                let job = Job::start(context, limit, |stop, _| answer(stop));
                self.pending = Some(Pending { question, job, take_at_once: false });
                Remark::plain("Thinking…")
            }
            Err(why) => self.excuse(why),
        });
    }

    pub(super) fn show_me(&mut self, context: &Context) -> Nav {
        match self.attempt.reveal_solution() {
            Ok(board) => return Nav::push(self.replay("Solution", &board, context).playing()),
            Err(why) => self.remark = Some(self.excuse(why)),
        }
        Nav::Stay
    }

    /// Shows the answer to the player's question, once it has come.
    pub(super) fn hear_advice(&mut self, context: &Context) {
        let Some(news) = self.pending.as_ref().and_then(|pending| pending.job.news()) else {
            return;
        };
        let (advice, take_at_once) = (news.value, self.awaits_hint());
        self.pending = None;
        self.attempt.hear(&advice);
        let goal = if self.attempt.goal_is_par() { "par" } else { "the best known score" };
        self.remark = Some(match advice {
            Advice::Hint(hint) => {
                self.view.focus = hint.at;
                Remark::hint(hint_text(&hint, context))
            }
            Advice::AtGoal => Remark::good(format!("This board reaches {goal}. Open the valve.")),
            Advice::Track(Track::OnTrack(_)) => {
                Remark::good(format!("On track: {goal} is still within reach."))
            }
            Advice::Track(Track::Lost(at)) => {
                self.view.focus = at;
                Remark::bad(format!(
                    "Off track: this pipe is the first that gave {goal} away ({at})."
                ))
            }
            Advice::Track(Track::Unknown) => Remark::plain("The solver couldn't tell in time."),
        });
        if take_at_once {
            self.take_hint();
        }
    }

    fn excuse(&self, why: NoSolution) -> Remark {
        Remark::refusal(match why {
            NoSolution::NoRoute => "No pipes can take the water to the outlet on this board.",
            _ if self.par_job.is_running() => "The solver has not found a route yet.",
            NoSolution::NotFound => "The solver found no route in the time that it had.",
        })
    }
}

fn hint_text(hint: &Hint, context: &Context) -> String {
    let step = match hint.pipe {
        Some(pipe) => format!("lay {} here", pipe.glyph()),
        None => "take this pipe away".to_owned(),
    };
    let reason = hint.reason.as_ref().map(|reason| format!(" {reason}")).unwrap_or_default();
    format!("Hint: {step}.{reason} Press {} to do it.", context.keymap.label(Action::Hint))
}
