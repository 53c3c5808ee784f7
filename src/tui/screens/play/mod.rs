//! Playing a puzzle: it draws an [`Attempt`] and sends it moves.

mod asking;
mod building;
mod panel;
mod result_panel;
mod tools;
mod watching;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;

use self::asking::Pending;
use self::tools::{Tool, Tools};
use self::watching::Run;
use super::share::Share;
use super::waiting::Waiting;
use super::{Replay, passing_on, writing};
use crate::game::{Attempt, CatalogPlace, Generated, Origin, Puzzle, ShownBoard, Told, Whose};
use crate::rules::{Board, Pos};
use crate::tui::action::Action;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::ParJob;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen, Topic};
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::{BoardView, Labels, Scene, Water};
use crate::words::counted;

pub struct Play {
    attempt: Attempt,
    par_job: ParJob,
    pending: Option<Pending>,
    view: BoardView,
    tools: Tools,
    remark: Option<Remark>,
    /// The cells that the remark is about.
    lit: BTreeSet<Pos>,
    /// The water, from the opening of the valve until the player builds again.
    run: Option<Run>,
    last_input: Instant,
}

impl Play {
    /// Opens a puzzle over the top screen, once it has been made.
    pub fn open(origin: Origin, context: &Context) -> Nav {
        match origin {
            Origin::Listed(place) => Nav::push(Play::listed(place, context)),
            Origin::Generated(wanted) => Nav::push(Play::when_made(wanted, context)),
        }
    }

    /// A wait, which the puzzle then takes the place of.
    pub fn when_made(wanted: Generated, context: &Context) -> impl Screen + use<> {
        making(wanted, context, move |puzzle, context| {
            Nav::replace(Play::new(Origin::Generated(wanted), puzzle, context))
        })
    }

    pub fn listed(place: CatalogPlace, context: &Context) -> Play {
        let puzzle = place.puzzle();
        Play::new(Origin::Listed(place), puzzle, context)
    }

    pub fn new(origin: Origin, puzzle: Arc<Puzzle>, context: &Context) -> Play {
        Play::of_attempt(
            Attempt::open(Some(origin), puzzle, context.store.clone()).opened_on(context.today),
            context,
        )
    }

    pub fn of_attempt(attempt: Attempt, context: &Context) -> Play {
        let afresh = context.keymap.label(Action::Restart);
        let resumed = format!("Resumed where you left off. {afresh} starts afresh.");
        Play {
            par_job: ParJob::start(attempt.par_search(), context),
            pending: None,
            view: BoardView::at_mouth(attempt.work().board()),
            tools: Tools::default(),
            remark: attempt.is_just_resumed().then(|| Remark::plain(resumed)),
            lit: BTreeSet::new(),
            run: None,
            last_input: (context.now)(),
            attempt,
        }
    }

    pub fn taking_over(mut self, board: &Board, shown: Whose, context: &Context) -> Play {
        let covers_work = self.attempt.is_just_resumed() && self.attempt.work().board() != board;
        let undo = context.keymap.label(Action::Undo);
        self.remark = covers_work
            .then(|| Remark::plain(format!("{undo} brings back the board that you had here.")));
        self.attempt.take_over(board, shown);
        self
    }

    /// Goes to another puzzle in place of this one, which stays in view while that is made.
    fn go_to(origin: Option<Origin>, context: &Context) -> Nav {
        match origin {
            None => Nav::Stay,
            Some(Origin::Listed(place)) => Nav::replace(Play::listed(place, context)),
            Some(origin @ Origin::Generated(wanted)) => {
                Nav::push(making(wanted, context, |puzzle, _| {
                    Nav::Return(Reply::Generated(origin, puzzle))
                }))
            }
        }
    }

    fn neighbour_bindings(&self) -> Vec<Binding> {
        let Some(origin) = self.attempt.origin() else { return Vec::new() };
        let in_footer = origin.campaign().is_none();
        let neighbours = [
            (origin.next(), Action::Next, "next"),
            (origin.previous(), Action::Previous, "previous"),
        ];
        let existing = neighbours.into_iter().filter(|(origin, ..)| origin.is_some());
        existing
            .map(|(_, action, label)| Binding::new(action, label).in_footer(in_footer).optional())
            .collect()
    }

    fn replay(&self, what: &str, board: &Board, context: &Context) -> Replay {
        let shown_board = ShownBoard { board: board.clone(), ..self.attempt.shown_board() };
        Replay::of_shown_board(what.to_owned(), shown_board, self.attempt.par(), context)
            .with_labels(self.view.labels())
    }
}

fn making(
    wanted: Generated,
    context: &Context,
    then: impl FnOnce(Arc<Puzzle>, &Context) -> Nav + 'static,
) -> Waiting<Arc<Puzzle>> {
    let make = move |report: &dyn Fn(String)| {
        wanted.generate(&|count| report(format!("{} tried", counted(count, "board"))))
    };
    Waiting::with_progress("Making the level…", context, make, then)
}

impl Screen for Play {
    fn heading(&self) -> [String; 2] {
        let title = self.attempt.origin().map_or("Trial".to_owned(), Origin::title);
        [title, self.attempt.level().name.clone()]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        self.run
            .as_ref()
            .map_or_else(|| self.building_bindings(context), |run| self.run_bindings(run))
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let now = (context.now)();
        let gap = now.saturating_duration_since(std::mem::replace(&mut self.last_input, now));
        if self.run.is_none() {
            self.attempt.spend(gap);
        }
        let origin = self.attempt.origin();
        match input {
            Input::Action(Action::Next) => Play::go_to(origin.and_then(Origin::next), context),
            Input::Action(Action::Previous) => {
                Play::go_to(origin.and_then(Origin::previous), context)
            }
            Input::Action(Action::Share) => Nav::push(Share::of_attempt(&self.attempt, context)),
            Input::Action(action) if passing_on::ACTIONS.contains(&action) => {
                passing_on::handle(action, self.attempt.shown_board(), &mut self.remark, context)
            }
            _ if self.run.is_some() => self.watch(&input, context),
            _ => self.build(&input, context),
        }
    }

    fn help_topic(&self) -> Topic {
        if !self.attempt.level().limits.is_free() { Topic::RepairAndTurn } else { Topic::Rules }
    }

    fn receive(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::Generated(origin, puzzle) => {
                return Nav::replace(Play::new(origin, puzzle, context));
            }
            Reply::GoToCell(at) => {
                self.view.focus = at;
                self.tools.end_stroke();
            }
            Reply::Show(showing) => return self.show_solution(showing, context),
            Reply::TakeOver => self.close_valve(),
            reply => self.remark = writing::export_remark(reply).or(self.remark.take()),
        }
        Nav::Stay
    }

    fn parting_reply(&self) -> Option<Reply> {
        Some(match self.attempt.origin() {
            Some(origin) => Reply::Visited(origin.clone()),
            None => Reply::Tried {
                board: self.attempt.work().board().clone(),
                best: self.attempt.best().map(|best| best.board.clone()),
            },
        })
    }

    fn advance(&mut self, elapsed: Duration, context: &Context) {
        if let Some(run) = &mut self.run {
            run.viewer.advance(elapsed, &context.settings);
        }
    }

    fn poll(&mut self, context: &Context) -> Nav {
        if let Some(result) = self.par_job.news() {
            self.attempt.learn(result);
            self.measure_miss(context);
        }
        if self.attempt.is_par_settled() {
            self.par_job.stop();
        }
        self.hear_advice(context);
        Nav::Stay
    }

    fn is_animating(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.viewer.is_animating())
    }

    fn is_busy(&self) -> bool {
        self.awaits_hint()
    }

    fn pause(&mut self) {
        if let Some(run) = &mut self.run {
            run.viewer.playback.pause();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Rect, context: &Context) {
        let shows_ticks = self.attempt.has_race() && context.settings.preview;
        self.view.usual_labels = if shows_ticks { Labels::Ticks } else { Labels::None };
        if let Some(run) = &self.run {
            let panel = run.viewer.draw_board(canvas, &mut self.view);
            return result_panel::draw(canvas, panel, self, run, context);
        }
        let work = self.attempt.work();
        let scene = Scene {
            water: if context.settings.preview {
                Water::Preview(work.timing())
            } else {
                Water::Off
            },
            timing: Some(work.timing()),
            marks: Some(work.marks()),
            before_changes: work.level().before_changes(),
            shows_dead_ends: work.level().limits.is_free(),
            cursor: Some(self.view.focus),
            is_tool_down: self.tools.tool() != Tool::Cursor,
            lit: Some(&self.lit),
            sketch: self
                .attempt
                .hint()
                .filter(|&(_, told)| told == Told::Reason)
                .map(|(hint, _)| &hint.sketch),
            ..Scene::new(work.board(), &work.level().board)
        };
        let panel = self.view.draw(canvas, &scene);
        panel::draw(canvas, panel, self, context);
    }
}
