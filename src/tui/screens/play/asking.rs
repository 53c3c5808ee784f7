//! Asking for help, and putting the answers into words.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Play;
use crate::game::play::{Advice, Distance, NoSolution, Question, Told, Walkthrough};
use crate::game::{Refusal, Track};
use crate::rules::{Limits, Pos};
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

/// Hints count their own work, so they meet this only on the very largest boards.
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
            Some((_, Told::Idea)) => self.tell_more(),
            Some((_, Told::Reason(_))) => {
                if let Some(made) = self.attempt.take_hint() {
                    self.show_move(made, context);
                }
            }
        }
    }

    /// Whether a hint or a move is on its way, so that later keys must wait for it.
    pub(super) fn awaits_move(&self) -> bool {
        let question = self.pending.as_ref().map(|pending| pending.question);
        matches!(question, Some(Question::Hint(_) | Question::Fill))
    }

    pub(super) fn tell_more(&mut self) {
        if let Some(at) = self.attempt.tell_more().map(|slide| slide.at) {
            self.remark = None;
            self.lit.clear();
            self.point_at(at);
        }
    }

    /// Lights the pipes that a hint or the fill key has laid.
    fn show_move(&mut self, made: Result<Vec<Pos>, Refusal>, context: &Context) {
        self.tools.end_stroke();
        self.lit.clear();
        self.remark = match made {
            Err(why) => Some(Remark::refusal(why)),
            Ok(pipes) if pipes.len() < 2 => None,
            Ok(pipes) => {
                let undo = context.keymap.label(Action::Undo);
                self.lit.extend(&pipes);
                Some(Remark::plain(format!(
                    "The {} lit pipes were forced. {undo} undoes them.",
                    pipes.len()
                )))
            }
        };
    }

    pub(super) fn ask(&mut self, question: Question, context: &Context) {
        self.lit.clear();
        match self.attempt.ask(question) {
            Ok(answer) => {
                let job = Job::start(context, SOLVER_TIME, |stop, _| answer(stop));
                self.pending = Some(Pending { question, job });
                if matches!(question, Question::OnTrack | Question::WhereOff) {
                    self.remark = Some(Remark::plain("Thinking…"));
                }
            }
            Err(why) => self.remark = Some(self.no_solution_remark(why)),
        }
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
            Advice::Fill(change) => {
                let made = change.and_then(|change| self.attempt.make(&change));
                return self.show_move(made, context);
            }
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
                if let Some(run) = &mut self.run {
                    run.distance = Some(distance);
                }
                return;
            }
            Advice::WhereOff(correction) => {
                self.lit = correction.cells.iter().copied().collect();
                if let Some(&at) = correction.cells.first() {
                    self.point_at(at);
                }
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
