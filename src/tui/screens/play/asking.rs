//! Asking for help, and putting the answers into words.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Play;
use super::tools::Mode;
use crate::game::Refusal;
use crate::game::play::{Climb, Hint, HintMove, Move, NoSolution, Rung, Walkthrough};
use crate::rules::{Limits, Pos};
use crate::tui::screens::Dialog;
use crate::tui::screens::walkthrough::WalkthroughScreen;
use crate::tui::widgets::Remark;
use crate::tui::{Action, Context, Job, Nav};

/// How the player wants the solution shown.
#[derive(Clone, Copy)]
enum Showing {
    Reasoning,
    Run,
}

/// Hints count their own work, so they meet this only on the very largest boards.
const SOLVER_TIME: Duration = Duration::from_secs(4);

/// What is being worked out. Later keys wait for it.
pub enum Pending {
    Hint(Job<Option<Hint>>),
    Fill(Job<Result<Move, Refusal>>),
}

impl Play {
    pub(super) fn press_hint(&mut self, context: &Context) {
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
            Climb::NeedsHint => match self.attempt.hint_work(self.view.focus) {
                Ok(work) => {
                    self.pending =
                        Some(Pending::Hint(Job::start(context, SOLVER_TIME, |stop, _| work(stop))))
                }
                Err(why) => self.remark = Some(self.no_solution_remark(why)),
            },
        }
    }

    pub(super) fn press_fill(&mut self, context: &Context) {
        match self.attempt.fill_work() {
            Ok(work) => {
                self.pending = Some(Pending::Fill(Job::start(context, SOLVER_TIME, |_, _| work())))
            }
            Err(why) => self.remark = Some(self.no_solution_remark(why)),
        }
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

    /// Shows what was being worked out, once it has come.
    pub(super) fn hear_advice(&mut self, context: &Context) {
        match &self.pending {
            Some(Pending::Hint(job)) if let Some(news) = job.news() => match news.value {
                Some(hint) => {
                    self.attempt.show_hint(hint);
                    self.look_at_slide();
                }
                None => self.remark = Some(Remark::good("No better run is known. Open the valve.")),
            },
            Some(Pending::Fill(job)) if let Some(news) = job.news() => {
                let made = news.value.and_then(|change| self.attempt.make(&change));
                self.show_move(made, context);
            }
            _ => return,
        }
        self.pending = None;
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

    fn no_solution_remark(&self, why: NoSolution) -> Remark {
        Remark::refusal(match why {
            NoSolution::NoRoute => self.no_route(),
            _ if self.par_job.is_running() => "The solver has not found a route yet.",
            NoSolution::NotFound => "The solver found no route in the time that it had.",
        })
    }
}
