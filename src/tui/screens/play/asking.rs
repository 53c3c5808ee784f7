//! Asking for help, and putting the answers into words.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Play;
use crate::game::{Advice, Distance, NoSolution, Question, Told, Track, Walkthrough};
use crate::rules::Limits;
use crate::tui::screens::Dialog;
use crate::tui::screens::walkthrough::WalkthroughScreen;
use crate::tui::widgets::Remark;
use crate::tui::{Action, Context, Job, Nav};
use crate::words::counted;

/// How the player wants the solution shown.
#[derive(Clone, Copy)]
enum Showing {
    Reasoning,
    Run,
}

/// A hint should seem to come at once, even if that costs it a long reason.
const HINT_TIME: Duration = Duration::from_millis(60);
/// A hint in a repair puzzle has no shorter reason to fall back on.
const REPAIR_HINT_TIME: Duration = Duration::from_millis(500);
const SOLVER_TIME: Duration = Duration::from_secs(4);

/// A question that is being worked on.
pub struct Pending {
    question: Question,
    job: Job<Advice>,
}

impl Play {
    /// The idea, then the reason, then the move.
    pub(super) fn press_hint(&mut self, context: &Context) {
        match self.attempt.hint() {
            None => match self.attempt.take_first_hint() {
                Some(hint) => {
                    self.remark = Some(Remark::hint(format!(
                        "{hint} Press {} for more.",
                        context.keymap.label(Action::Hint)
                    )))
                }
                None => self.ask(Question::Hint(self.view.focus), context),
            },
            Some((_, Told::Idea)) => self.tell_reason(context),
            Some((_, Told::Reason)) => self.take_hint(),
        }
    }

    /// Whether a hint is on its way, so that later keys must wait for it.
    pub(super) fn awaits_hint(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| matches!(pending.question, Question::Hint(_)))
    }

    fn tell_reason(&mut self, context: &Context) {
        let puzzle = self.attempt.work().puzzle().clone();
        let (level, Some(hint)) = (&puzzle.level, self.attempt.tell_reason()) else { return };
        let what = match hint.pipe {
            pipe if level.limits.changes().is_some()
                && pipe == level.start().get(hint.at).pipe() =>
            {
                "put it back"
            }
            _ if level.limits.is_turn() => "turn it",
            Some(_) => "lay it",
            None => "take yours away",
        };
        let text =
            format!("{} Press {} to {what}.", hint.reason, context.keymap.label(Action::Hint));
        let at = hint.at;
        (self.lit, self.remark) = (hint.cells.clone(), Some(Remark::hint(text)));
        self.point_at(at);
    }

    fn take_hint(&mut self) {
        self.tools.end_stroke();
        self.lit.clear();
        match self.attempt.take_hint() {
            Some(Ok(at)) => {
                self.remark = None;
                self.point_at(at);
            }
            Some(Err(why)) => self.remark = Some(Remark::refusal(why)),
            None => {}
        }
    }

    pub(super) fn ask(&mut self, question: Question, context: &Context) {
        self.lit.clear();
        self.remark = match self.attempt.ask(question) {
            Ok(answer) => {
                let limit = match question {
                    Question::Hint(_) if self.attempt.level().limits.changes().is_some() => {
                        REPAIR_HINT_TIME
                    }
                    Question::Hint(_) => HINT_TIME,
                    _ => SOLVER_TIME,
                };
                let job = Job::start(context, limit, |stop, _| answer(stop));
                self.pending = Some(Pending { question, job });
                matches!(question, Question::OnTrack | Question::WhereOff)
                    .then(|| Remark::plain("Thinking…"))
            }
            Err(why) => Some(self.no_solution_remark(why)),
        };
    }

    pub(super) fn offer_solution(&mut self) -> Nav<Self> {
        if let Err(why) = self.attempt.goal() {
            self.remark = Some(self.no_solution_remark(why));
            return Nav::STAY;
        }
        let reasoning = Walkthrough::suits(self.attempt.level())
            .then_some(("Walk through the reasoning", Some(Showing::Reasoning)));
        let answers = reasoning
            .into_iter()
            .chain([("Watch the solution", Some(Showing::Run)), ("Keep trying", None)]);
        let question =
            "This gives the solution away, and counts as help. Your own board stays as it is.";
        Nav::ask(
            Dialog::choice("Show me", question, answers),
            |play: &mut Play, showing, context| {
                showing.map_or(Nav::STAY, |showing| play.show_solution(showing, context))
            },
        )
    }

    fn show_solution(&mut self, showing: Showing, context: &Context) -> Nav<Self> {
        let Ok((solution, changed)) = self.attempt.reveal_solution() else { return Nav::STAY };
        let changed = BTreeSet::from_iter(changed);
        match showing {
            Showing::Run => Nav::open(
                self.replay("Solution", solution.board(), context).marking(changed).playing(),
            ),
            Showing::Reasoning => WalkthroughScreen::open(
                self.attempt.work().puzzle().clone(),
                solution,
                changed,
                context,
            ),
        }
    }

    /// Shows the answer to the player's question, once it has come.
    pub(super) fn hear_advice(&mut self, context: &Context) {
        let Some(news) = self.pending.as_ref().and_then(|pending| pending.job.news()) else {
            return;
        };
        self.pending = None;
        self.attempt.record_advice(&news.value);
        let goal = self.goal_name();
        self.remark = Some(match news.value {
            Advice::Hint(hint) => Remark::hint(format!(
                "{}. Press {} to see where.",
                hint.idea,
                context.keymap.label(Action::Hint)
            )),
            Advice::AtGoal => Remark::good(format!("This board reaches {goal}. Open the valve.")),
            Advice::Track(Track::OnTrack(_)) => {
                Remark::good(format!("On track: {goal} is still within reach."))
            }
            Advice::Track(Track::Lost(at)) => {
                self.point_at(at);
                Remark::bad(format!("Off track: {goal} is out of reach with this pipe ({at})."))
            }
            Advice::Track(Track::Unknown) => Remark::plain("The solver couldn't tell in time."),
            Advice::HowFarOff(distance) => {
                self.run.iter_mut().for_each(|run| run.distance = Some(distance));
                return;
            }
            Advice::WhereOff(correction) => {
                self.lit = correction.cells.iter().copied().collect();
                correction.cells.first().into_iter().for_each(|&at| self.point_at(at));
                Remark::hint(format!(
                    "{} Those cells are lit.",
                    self.how_far_off(Distance::from(&correction))
                ))
            }
        });
    }

    pub(super) fn how_far_off(&self, Distance { changes, is_least }: Distance) -> String {
        let at_most = if is_least { "" } else { "at most " };
        format!("Reaching {} takes {at_most}{}.", self.goal_name(), counted(changes, "change"))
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

    fn goal_name(&self) -> &'static str {
        if self.attempt.goal_is_par() { "par" } else { "the best known score" }
    }

    fn no_solution_remark(&self, why: NoSolution) -> Remark {
        Remark::refusal(match why {
            NoSolution::NoRoute => self.no_route(),
            _ if self.par_job.is_running() => "The solver has not found a route yet.",
            NoSolution::NotFound => "The solver found no route in the time that it had.",
        })
    }
}
