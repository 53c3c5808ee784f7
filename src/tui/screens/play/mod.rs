//! Playing a puzzle: it draws an [`Attempt`] and sends it moves.

mod asking;
mod building;
mod panel;
mod result_panel;
mod teaching;
mod tools;
mod watching;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::tools::{Mode, Tools};
use self::watching::Run;
use super::writing::Remarking;
use super::{Replay, Share, Waiting, passing_on};
use crate::formats::picture::Numbering;
use crate::game::library::{CatalogPlace, Lesson, Origin, Tool};
use crate::game::play::{Attempt, Shown, Whose};
use crate::game::{Puzzle, Snapshot};
use crate::rules::{Board, Pos};
use crate::tui::job::ParJob;
use crate::tui::screen::Topic;
use crate::tui::widgets::board::{BoardView, Scene, Water};
use crate::tui::widgets::{Heading, Remark};
use crate::tui::{Action, Attention, Binding, Context, Input, Nav, Page, Screen, Status};

pub struct Play {
    attempt: Attempt,
    par_job: ParJob,
    view: BoardView,
    tools: Tools,
    /// Those that the footer may show.
    tools_met: Vec<Tool>,
    remark: Option<Remark>,
    /// The cells that the remark is about.
    lit: BTreeSet<Pos>,
    /// The water, from the opening of the valve until the player builds again.
    run: Option<Run>,
    last_input: Instant,
}

impl Play {
    /// Makes the puzzle, if it must be made, and then lets `show` say where it goes.
    pub fn open<S: Screen>(origin: Origin, context: &Context, show: fn(Play) -> Nav<S>) -> Nav<S> {
        match origin {
            Origin::Listed(place) => show(Play::listed(place, context)),
            Origin::Generated(wanted) => {
                let making = Waiting::stoppable("Making the level…", context, move |stop| {
                    wanted.puzzle(stop)
                });
                Nav::ask(making, move |_, puzzle, context| show(Play::new(origin, puzzle, context)))
            }
            Origin::Trial => Nav::STAY,
        }
    }

    pub fn listed(place: CatalogPlace, context: &Context) -> Play {
        let puzzle = place.puzzle();
        Play::new(Origin::Listed(place), puzzle, context)
    }

    pub fn new(origin: Origin, puzzle: Arc<Puzzle>, context: &Context) -> Play {
        Play::of_attempt(
            Attempt::open(origin, puzzle, context.progress.clone()).opened_on(context.today),
            context,
        )
    }

    pub fn of_attempt(attempt: Attempt, context: &Context) -> Play {
        let afresh = context.keymap.label(Action::Restart);
        let resumed = format!("Resumed where you left off. {afresh} starts afresh.");
        Play {
            par_job: ParJob::start(attempt.par_search(), context),
            view: BoardView::at_mouth(attempt.work().board()).sharing(&context.labels),
            tools: Tools::default(),
            tools_met: context.progress.tools_met(attempt.origin()),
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
    fn go_to(origin: Option<Origin>, context: &Context) -> Nav<Self> {
        match origin {
            None => Nav::STAY,
            // The same limits may make no puzzle of another judge board, so its chooser comes
            // first.
            Some(Origin::Listed(place))
                if !place.limits.is_free() && place.entry().offers_kinds() =>
            {
                Nav::answer(Origin::Listed(place))
            }
            Some(origin) => Play::open(origin, context, Nav::replace),
        }
    }

    /// The tool that this level teaches.
    fn new_tool(&self) -> Option<Tool> {
        self.attempt.lessons().find_map(Lesson::tool)
    }

    /// Whether what goes with `tool` is on screen. The campaign holds it back until its lesson.
    fn shows(&self, tool: Tool) -> bool {
        self.attempt.origin().campaign().is_none() || self.tools_met.contains(&tool)
    }

    fn count_time(&mut self, context: &Context) {
        let now = (context.now)();
        let gap = now.saturating_duration_since(std::mem::replace(&mut self.last_input, now));
        if self.run.is_none() {
            self.attempt.spend(gap);
        }
    }

    fn leave(&self) -> Nav<Self> {
        Nav::answer(self.attempt.origin().clone())
    }

    /// The course keeps them out of the footer, and so they can share a row of the help.
    fn neighbour_bindings(&self) -> Vec<Binding> {
        let origin = self.attempt.origin();
        if origin.campaign().is_some() {
            return vec![
                Binding::family(&[Action::Next, Action::Previous], "next level, previous")
                    .in_footer(false),
            ];
        }
        let next = origin.next().map(|_| Binding::optional(Action::Next, "next"));
        let previous = origin.previous().map(|_| Binding::optional(Action::Previous, "previous"));
        next.into_iter().chain(previous).collect()
    }

    fn is_judge_board(&self) -> bool {
        self.attempt.origin().place().is_some_and(|place| place.entry().judge_board().is_some())
    }

    fn replay(&self, what: &str, board: &Board, context: &Context) -> Replay {
        let snapshot = Snapshot { board: board.clone(), ..self.attempt.snapshot() };
        Replay::of_snapshot(what.to_owned(), snapshot, self.attempt.par(), context).continuing(
            self.view.labels(),
            (board == self.attempt.work().board()).then(|| self.attempt.work().race()),
        )
    }
}

impl Remarking for Play {
    fn say(&mut self, remark: Remark) {
        self.remark = Some(remark);
    }
}

impl Screen for Play {
    /// The puzzle that was open last, so that a list can follow the player.
    type Answer = Origin;

    fn heading(&self) -> Heading {
        Heading::new(self.attempt.origin().title(), &self.attempt.level().name)
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        self.run.as_ref().map_or_else(|| self.building_bindings(), |run| self.run_bindings(run))
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        self.count_time(context);
        if let (Input::Action(Action::Next | Action::Previous), None) = (&input, &self.run) {
            self.attempt.count_delivery();
        }
        let origin = self.attempt.origin();
        match input {
            Input::Action(Action::Next) => Play::go_to(origin.next(), context),
            Input::Action(Action::Previous) => Play::go_to(origin.previous(), context),
            Input::Action(Action::Share) => Nav::open(Share::of_attempt(&self.attempt, context)),
            Input::Action(action) if passing_on::ACTIONS.contains(&action) => {
                passing_on::handle(self, action, self.attempt.snapshot(), context)
            }
            _ if self.run.is_some() => self.watch(&input, context),
            _ => self.build(&input, context),
        }
    }

    fn update(&mut self, elapsed: Duration, context: &Context) -> Nav<Self> {
        if let Some(run) = &mut self.run {
            run.viewer.advance(elapsed, &context.settings);
        }
        if let Some(result) = self.par_job.news() {
            self.attempt.learn(result);
            self.weigh_run();
        }
        if self.attempt.is_par_settled() {
            self.par_job = ParJob::default();
        }
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status {
            is_animating: self.run.as_ref().is_some_and(|run| run.viewer.is_animating()),
            topic: if self.attempt.level().limits.is_free() {
                Topic::Rules
            } else {
                Topic::RepairAndTurn
            },
            ..Status::default()
        }
    }

    fn attend(&mut self, attention: Attention, context: &Context) {
        if let Some(run) = &mut self.run {
            run.viewer.attend(attention);
        }
        match attention {
            Attention::Hidden => self.count_time(context),
            Attention::Returned => {
                // The clock stands still while another screen covers the board.
                self.last_input = (context.now)();
                self.attempt.catch_up();
            }
            Attention::Closed => {
                self.count_time(context);
                self.attempt.leave();
            }
            Attention::Elsewhere | Attention::KeyPressed => {}
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let shows_ticks = self.attempt.has_race() && context.settings.preview;
        self.view.usual_labels = if shows_ticks { Some(Numbering::Ticks) } else { None };
        if let Some(run) = &self.run {
            let slide = run.viewer.outcome().and(self.attempt.shown()).map(Shown::slide);
            let mut panel = run.viewer.draw_board(page, &context.theme, &mut self.view, slide);
            result_panel::fill(&mut panel, self, run);
            return;
        }
        let work = self.attempt.work();
        let (notes, slide) = (work.sketch(), self.attempt.shown().map(Shown::slide));
        let scene = Scene {
            water: if context.settings.preview { Water::Preview } else { Water::Off },
            race: Some(work.race()),
            shows_colours: self.attempt.is_about_colours()
                || slide.is_some_and(|it| it.shows_colours),
            marks: Some(work.marks()),
            before_changes: work.level().before_changes(),
            shows_dead_ends: work.level().limits.is_free(),
            cursor: Some(self.view.focus),
            is_tool_down: self.tools.mode() != Mode::Cursor,
            lit: Some(&self.lit),
            notes: notes.as_ref(),
            slide,
            ..Scene::new(work.board(), &work.level().board)
        };
        let mut panel = self.view.draw(page, &context.theme, &scene);
        panel::fill(&mut panel, self, context);
    }
}
