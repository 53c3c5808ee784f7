//! The level editor, with the solver looking over the player's shoulder.

mod details;
mod opening;
mod painting;
mod panel;
mod saving;

use std::time::Duration;

use self::details::{Details, Wish};
pub use self::opening::{open, open_file, open_latest};
use self::painting::{Brush, Painting};
use self::saving::{Leaving, PendingSave, SaveTo};
use super::{Play, Replay, Share, go_to};
use crate::formats::picture::Numbering;
use crate::game::Snapshot;
use crate::game::editor::{Changed, Clue, Editing, Survey};
use crate::rules::Race;
use crate::store::drafts::DraftKeeper;
use crate::tui::job::{ParJob, within};
use crate::tui::widgets::board::{BoardView, Scene};
use crate::tui::widgets::{Heading, Remark};
use crate::tui::{Action, Attention, Binding, Context, Input, Job, Nav, Page, Screen, Status};
use crate::words::counted;

/// For each of a survey's four parts.
const SURVEY_TIME: Duration = Duration::from_secs(4);

pub struct Editor {
    editing: Editing,
    keeper: DraftKeeper,
    par_job: ParJob,
    /// It starts once par is proven.
    survey_job: Option<Job<Survey>>,
    survey: Option<Survey>,
    /// How many of the par solutions have been shown.
    solutions_shown: usize,
    pending_save: Option<PendingSave>,
    view: BoardView,
    brush: Brush,
    /// The form, while it is open in the panel.
    details: Option<Details>,
    remark: Option<Remark>,
}

impl Editor {
    fn new(editing: Editing, keeper: DraftKeeper, context: &Context) -> Editor {
        let resumed =
            format!("Your unsaved work is back. {} undoes it.", context.keymap.label(Action::Undo));
        Editor {
            par_job: ParJob::start(editing.par_search(), context),
            survey_job: None,
            survey: None,
            solutions_shown: 0,
            keeper,
            pending_save: None,
            view: BoardView::at_mouth(&editing.level().board).sharing(&context.labels),
            brush: Brush::default(),
            details: None,
            remark: editing.is_resumed().then(|| Remark::plain(resumed)),
            editing,
        }
    }

    fn follow(&mut self, changed: Changed, context: &Context) {
        if changed == Changed::Puzzle {
            (self.survey_job, self.survey) = (None, None);
            self.view.keep_within(&self.editing.level().board);
            self.par_job = ParJob::start(self.editing.par_search(), context);
        }
        if changed != Changed::Nothing {
            self.keeper.keep(&self.editing);
            self.remark = None;
        }
    }

    fn grant(&mut self, wish: Wish, context: &Context) -> Nav<Self> {
        let set = |editor: &mut Editor, detail, context: &Context| {
            let ((), changed) = editor.editing.change(|draft| draft.set(detail));
            editor.follow(changed, context);
            Nav::STAY
        };
        match wish {
            Wish::Set(detail) => set(self, detail, context),
            Wish::Type(dialog) => Nav::ask(dialog, set),
        }
    }

    fn end_trial(&mut self) {
        if let Some(is_solution) = self.editing.end_trial() {
            self.keeper.keep(&self.editing);
            self.remark =
                is_solution.then(|| Remark::good("Your run will be saved as the solution."));
            (self.survey_job, self.survey) = (None, None);
        }
    }

    fn keep_surveying(&mut self, context: &Context) {
        if let Some(job) = &self.survey_job {
            self.survey = job.news().map(|news| news.value).or(self.survey.take());
        } else if let Some(own) = self.editing.par_solution() {
            let level = self.editing.level().clone();
            self.survey_job = Some(Job::start(context, 4 * SURVEY_TIME, move |stop, report| {
                Survey::of(
                    &level,
                    &own,
                    |_| within(SURVEY_TIME, stop),
                    |found| report(found.clone()),
                )
            }));
        }
    }

    fn share(&self, context: &Context) -> Nav<Self> {
        let share = Share::new(&self.editing.snapshot(), None, context);
        let has_route = self.editing.par().score().is_some();
        Nav::open(if has_route { share } else { share.warning_of_no_route() })
    }

    /// Each press replays the next, and says which pipe would rule out the most.
    fn show_solution(&mut self, context: &Context) -> Nav<Self> {
        let Some(survey) = &self.survey else {
            self.remark = Some(Remark::refusal("The solutions are shown once par is proven."));
            return Nav::STAY;
        };
        let all = &survey.census.solutions;
        let (place, par) = (self.solutions_shown % all.len(), self.editing.par());
        self.solutions_shown = place + 1;
        self.editing.give_solution_away();
        self.remark = survey.best_clue().map(|Clue { at, pipe, others_left }| {
            let (pipe, left) = (pipe.glyph(), counted(others_left + 1, "solution"));
            Remark::plain(format!("Of those found, fixing {pipe} at {at} would leave {left}."))
        });
        let snapshot = Snapshot { board: all[place].board().clone(), ..self.editing.snapshot() };
        let title = format!("Solution {} of {}", place + 1, all.len());
        let replay = Replay::of_snapshot(title, snapshot, par, context);
        Nav::open(replay.marking(survey.differences(&all[place])).at_tick(usize::MAX / 2))
    }
}

impl Screen for Editor {
    type Answer = ();

    fn heading(&self) -> Heading {
        let mark = if self.editing.has_unsaved_work() { " (unsaved)" } else { "" };
        Heading::new("Editor", format!("{}{mark}", self.editing.level().name))
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let is_pen_down = self.brush.is_pen_down;
        let mut bindings = match self.details {
            Some(_) => [Details::bindings(), vec![Binding::new(Action::Save, "save")]].concat(),
            None => vec![
                Binding::new(Action::Confirm, "play it"),
                Binding::new(Action::Save, "save"),
                Binding::new(Action::Pen, if is_pen_down { "lift pen" } else { "pen" }),
                Binding::new(Action::Rock, "rock"),
                Binding::new(Action::Inlet, "inlet"),
                Binding::new(Action::Outlet, "outlet"),
                Binding::new(Action::Erase, "erase"),
                Binding::new(Action::Details, "details"),
                Binding::family(&Action::MOVES, if is_pen_down { "draw" } else { "move" }),
                Binding::family(&Action::DRAWS, "paint").in_footer(false),
                Binding::family(&Action::lays(), "place that pipe").in_footer(false),
                Binding::quiet(Action::Cycle, "next piece, or turn"),
                Binding::new(Action::Back, if is_pen_down { "stop" } else { "back" }),
            ],
        };
        bindings.extend([
            Binding::new(Action::Undo, "undo"),
            Binding::quiet(Action::Redo, "redo"),
            Binding::new(Action::Share, "share"),
            Binding::quiet(Action::Export, "write to another file"),
            Binding::new(Action::Next, "new level").in_footer(self.editing.is_resumed()),
        ]);
        if self.details.is_none() {
            bindings.push(Binding::quiet(Action::ShowMe, "next par solution"));
            let level = self.editing.level();
            bindings.extend(
                level
                    .start
                    .is_some()
                    .then(|| Binding::quiet(Action::Mark, "fix a pipe, or free it")),
            );
            let restart =
                if level.limits.is_turn() { "turn all at random" } else { "clear the board" };
            bindings.push(Binding::quiet(Action::Restart, restart));
            bindings.extend(self.view.bindings().into_iter().chain(self.view.jump_bindings()));
        }
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        self.remark.take_if(|remark| remark.is_refusal());
        match (input.action(), &mut self.details) {
            (Some(Action::Save), _) => return self.save(SaveTo::OwnFile, None),
            (Some(Action::Export), _) => return self.export(),
            (Some(Action::GoTo), _) => {
                return Nav::fetch(
                    go_to::cell(&self.editing.level().board),
                    |editor: &mut Editor, at| editor.view.focus = at,
                );
            }
            (Some(Action::Share), _) => return self.share(context),
            (Some(Action::Quit), _) => return self.leave(Leaving::Quit, context),
            (Some(Action::Next), _) => return self.leave(Leaving::NewLevel, context),
            (Some(Action::Back), None) if !self.brush.is_pen_down => {
                return self.leave(Leaving::Back, context);
            }
            (Some(Action::Confirm), None) => {
                return Nav::open(Play::of_attempt(self.editing.start_trial(), context));
            }
            (Some(Action::ShowMe), None) => return self.show_solution(context),
            (Some(Action::Details), None) => self.details = Some(Details::default()),
            (Some(Action::Details | Action::Back), Some(_)) => self.details = None,
            (_, Some(details)) if Details::takes(&input) => {
                return details
                    .handle(&input, self.editing.level())
                    .map_or(Nav::STAY, |wish| self.grant(wish, context));
            }
            _ => {
                self.details.take_if(|_| matches!(input, Input::Pointer(_)));
                let (brush, view) = (&mut self.brush, &mut self.view);
                let (painted, changed) =
                    self.editing.change(|draft| Painting { brush, draft, view }.handle(&input));
                self.remark = painted.err().map(Remark::refusal).or(self.remark.take());
                self.follow(changed, context);
            }
        }
        Nav::STAY
    }

    fn update(&mut self, elapsed: Duration, context: &Context) -> Nav<Self> {
        if let Some(result) = self.par_job.news() {
            self.editing.learn(result);
        }
        self.keep_surveying(context);
        self.continue_saving(elapsed, context)
    }

    fn status(&self) -> Status {
        let is_saving = self.pending_save.is_some();
        Status {
            is_animating: is_saving,
            is_busy: is_saving,
            guards_quitting: true,
            ..Status::default()
        }
    }

    fn attend(&mut self, attention: Attention, _: &Context) {
        if attention == Attention::Returned {
            self.end_trial();
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let race = (self.view.labels() == Some(Numbering::Ticks))
            .then(|| Race::of(self.editing.draft().shown()));
        let scene = Scene {
            race: race.as_ref(),
            before_changes: self.editing.level().before_changes(),
            shows_dead_ends: self.editing.level().limits.is_free(),
            cursor: self.details.is_none().then_some(self.view.focus),
            is_tool_down: self.brush.is_pen_down,
            ..Scene::new(self.editing.draft().shown(), &self.editing.level().board)
        };
        let mut panel = self.view.draw(page, &context.theme, &scene);
        self.add_verdict(&mut panel, context);
        match &mut self.details {
            Some(details) => details.draw(&mut panel, self.editing.level()),
            None if panel.is_compact => {}
            None => self.add_palette(&mut panel, context),
        }
        panel.gap();
        self.add_advice(&mut panel, context);
    }
}
