//! The solver at the player's side: it finds par, gives hints and says if par is still in reach.

use std::time::Duration;

use crate::game::{KnownPar, Par, Puzzle};
use crate::rules::{Pos, Solution};
use crate::solver::{self, Hint, SearchResult, Track};
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::job::Job;
use crate::tui::widgets::Remark;

const HINT_TIME: Duration = Duration::from_millis(400);
const TRACK_TIME: Duration = Duration::from_secs(4);

enum Question {
    Hint(Job<Option<Hint>>),
    Track(Job<Track>),
}

pub struct Advice {
    pub remark: Remark,
    /// The cell that it is about.
    pub at: Option<Pos>,
    /// Whether it told the player anything.
    pub is_help: bool,
}

pub struct Coach {
    known_par: KnownPar,
    search: Option<Job<SearchResult>>,
    question: Option<Question>,
    /// The solution that hints have been leading to, so that they keep to one.
    plan: Option<Solution>,
    hint: Option<Hint>,
}

impl Coach {
    pub fn new(puzzle: &Puzzle, context: &Context) -> Coach {
        let mut known_par = KnownPar::new(puzzle.level());
        let saved = context.store.best(puzzle.setup().fingerprint).map(|best| best.board.clone());
        let given = puzzle.setup().given_score.map(|_| puzzle.setup().start.clone());
        for known in saved.into_iter().chain(given).filter_map(|board| puzzle.level().verify(board))
        {
            known_par.offer(known);
        }
        let search = (!known_par.is_settled())
            .then(|| Job::search_for_par(context, known_par.applied_to(puzzle.level())));
        Coach { known_par, search, question: None, plan: None, hint: None }
    }

    pub fn par(&self) -> Par {
        self.known_par.par()
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// The hint on show, or the one on its way if the player is quicker than it is.
    pub fn hint_when_ready(&mut self, context: &Context) -> Option<Hint> {
        if let Some(Question::Hint(job)) = &self.question {
            job.wait(HINT_TIME);
            self.advice(context);
        }
        self.hint.clone()
    }

    pub fn offer(&mut self, found: Solution) {
        self.known_par.offer(found);
    }

    /// Takes in what the search for par has found, and says whether that was anything.
    pub fn learn(&mut self) -> bool {
        Job::report_to(&mut self.search, &mut self.known_par)
    }

    /// Advice is about one board, so a move makes it stale.
    pub fn board_changed(&mut self) {
        (self.question, self.hint) = (None, None);
    }

    /// The solution to aim for, or why there is none.
    pub fn goal(&self) -> Result<&Solution, Remark> {
        let best = self.known_par.best().ok_or_else(|| match self.par() {
            Par::NoRoute => {
                Remark::refusal("No pipes can take the water to the outlet on this board.")
            }
            _ if self.is_searching() => Remark::refusal("The solver has not found a route yet."),
            _ => Remark::refusal("The solver found no route in the time that it had."),
        })?;
        Ok(self.plan.as_ref().filter(|plan| plan.score() >= best.score()).unwrap_or(best))
    }

    pub fn ask_for_hint(&mut self, puzzle: &Puzzle, context: &Context) -> Remark {
        self.ask(puzzle, |puzzle, goal| {
            Question::Hint(Job::start(context, HINT_TIME, move |stop, _| {
                solver::hint(puzzle.level(), puzzle.board(), &goal, stop)
            }))
        })
    }

    pub fn ask_if_on_track(&mut self, puzzle: &Puzzle, context: &Context) -> Remark {
        self.ask(puzzle, |puzzle, goal| {
            Question::Track(Job::start(context, TRACK_TIME, move |stop, _| {
                solver::assess(puzzle.level(), puzzle.board(), &goal, stop)
            }))
        })
    }

    fn ask(
        &mut self,
        puzzle: &Puzzle,
        question: impl FnOnce(Puzzle, Solution) -> Question,
    ) -> Remark {
        match self.goal().cloned() {
            Ok(goal) => (self.question, self.hint) = (Some(question(puzzle.clone(), goal)), None),
            Err(why) => return why,
        }
        Remark::plain("Thinking…")
    }

    /// The answer to the player's question, once it has come.
    pub fn advice(&mut self, context: &Context) -> Option<Advice> {
        let is_par = self.goal().is_ok_and(|goal| self.par() == Par::Proven(goal.score()));
        let target = if is_par { "par" } else { "the best known score" };
        let (remark, at, is_help) = match self.question.as_ref()? {
            Question::Hint(job) => match job.news()? {
                None => (
                    Remark::good(format!("This board reaches {target}. Open the valve.")),
                    None,
                    false,
                ),
                Some(hint) => {
                    self.plan = Some(hint.plan.clone());
                    let hint = self.hint.insert(hint);
                    (Remark::hint(hint_text(hint, context)), Some(hint.at), true)
                }
            },
            Question::Track(job) => match job.news()? {
                Track::Unknown => (Remark::plain("The solver couldn't tell in time."), None, false),
                Track::Lost(at) => (
                    Remark::bad(format!(
                        "Off track: this pipe is the first that gave {target} away ({at})."
                    )),
                    Some(at),
                    true,
                ),
                Track::OnTrack(plan) => {
                    self.plan = Some(plan);
                    (Remark::good(format!("On track: {target} is still within reach.")), None, true)
                }
            },
        };
        self.question = None;
        Some(Advice { remark, at, is_help })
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
