//! The level editor, with the solver looking over the player's shoulder.

mod details;
mod opening;
mod painting;
mod panel;
mod saving;
mod solutions;
mod surveying;

use std::time::Duration;

use ratatui_core::layout::Rect;

use self::details::Details;
use self::opening::Opening;
use self::painting::Brush;
use self::saving::PendingSave;
use self::solutions::Solutions;
use self::surveying::Surveying;
use super::share::Share;
use super::{Play, go_to};
use crate::game::{Changed, Draft, Editing, Fingerprint, SourceFile};
use crate::rules::Timing;
use crate::store::{DraftId, UserFile};
use crate::tui::action::Action;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::ParJob;
use crate::tui::reply::{Leaving, Reply};
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::{BoardView, Labels, Scene};

pub struct Editor {
    editing: Editing,
    par_job: ParJob,
    surveying: Surveying,
    file: Option<UserFile>,
    source: Option<SourceFile>,
    /// What its drafts are found by.
    subject: Fingerprint,
    draft_id: DraftId,
    /// The draft that this one carries on.
    resumed: Option<DraftId>,
    pending_save: Option<PendingSave>,
    view: BoardView,
    brush: Brush,
    /// The form, while it is open in the panel.
    details: Option<Details>,
    remark: Option<Remark>,
}

impl Editor {
    fn new(opening: Opening, context: &Context) -> Editor {
        Editor::with(Editing::open(&opening.level, opening.laid.clone()), opening, context)
    }

    fn with(editing: Editing, opening: Opening, context: &Context) -> Editor {
        Editor {
            par_job: ParJob::start(editing.par_search(), context),
            surveying: Surveying::default(),
            subject: opening.subject(),
            file: opening.file,
            source: opening.source,
            draft_id: DraftId::fresh(),
            resumed: None,
            pending_save: None,
            view: BoardView::at_mouth(&editing.level().board),
            brush: Brush::default(),
            details: None,
            remark: None,
            editing,
        }
    }

    fn change(&mut self, context: &Context, edit: impl FnOnce(&mut Draft)) {
        let ((), changed) = self.editing.change(edit);
        self.follow(changed, context);
    }

    fn follow(&mut self, changed: Changed, context: &Context) {
        if changed == Changed::Puzzle {
            self.surveying = Surveying::default();
            self.view.keep_within(&self.editing.level().board);
            self.par_job = ParJob::start(self.editing.par_search(), context);
        }
        if changed != Changed::Nothing {
            self.remark = None;
            self.keep_draft(context);
        }
    }

    fn share(&self, context: &Context) -> Nav {
        let share = Share::new(&self.shown_board(), None, context);
        let has_route = self.editing.par().score().is_some();
        Nav::push(if has_route { share } else { share.warning_of_no_route() })
    }
}

impl Screen for Editor {
    fn heading(&self) -> [String; 2] {
        let mark = if self.has_unsaved_work() { " (unsaved)" } else { "" };
        ["Editor".to_owned(), format!("{}{mark}", self.editing.level().name)]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = match self.details {
            Some(_) => [Details::bindings(), vec![Binding::new(Action::Save, "save")]].concat(),
            None => vec![
                Binding::new(Action::Confirm, "play it"),
                Binding::new(Action::Save, "save"),
                Binding::new(Action::Rock, "rock"),
                Binding::new(Action::Inlet, "inlet"),
                Binding::new(Action::Outlet, "outlet"),
                Binding::new(Action::Erase, "erase"),
                Binding::new(Action::Details, "details"),
                Binding::family(&Action::MOVES, "move"),
                Binding::family(&Action::DRAWS, "paint").in_footer(false),
                Binding::family(&Action::lays(), "place that pipe").in_footer(false),
                Binding::quiet(Action::Cycle, "next piece, or turn"),
                Binding::quiet(Action::CycleBack, "piece before"),
                Binding::quiet(Action::Clear, "clear the board"),
                Binding::new(Action::Back, "back"),
            ],
        };
        bindings.extend([
            Binding::new(Action::Undo, "undo"),
            Binding::quiet(Action::Redo, "redo"),
            Binding::new(Action::Share, "share"),
            Binding::quiet(Action::SaveAs, "save as"),
            Binding::quiet(Action::Export, "write a judge file"),
            Binding::new(Action::Next, "new level").in_footer(self.resumed.is_some()),
        ]);
        if self.details.is_none() {
            bindings.push(Binding::quiet(Action::ShowMe, "par solutions"));
            let level = self.editing.level();
            bindings.extend(
                level
                    .start
                    .is_some()
                    .then(|| Binding::quiet(Action::Mark, "fix a pipe, or free it")),
            );
            bindings.extend(
                level
                    .limits
                    .is_turn()
                    .then(|| Binding::quiet(Action::Restart, "turn all at random")),
            );
            bindings.extend(self.view.bindings().into_iter().chain(BoardView::jump_bindings()));
        }
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        self.remark.take_if(|remark| remark.is_refusal());
        match (&input, &mut self.details) {
            (Input::Action(Action::Save), _) => return self.save(None),
            (Input::Action(Action::SaveAs), _) => self.start_saving(true, None),
            (Input::Action(Action::Export), _) => return self.export(),
            (Input::Action(Action::GoTo), _) => {
                return go_to::ask_for_cell(&self.editing.level().board);
            }
            (Input::Action(Action::Share), _) => return self.share(context),
            (Input::Action(Action::Quit), _) => return self.leave(Leaving::Quit, context),
            (Input::Action(Action::Next), _) => return self.leave(Leaving::NewLevel, context),
            (Input::Action(Action::Back), None) => return self.leave(Leaving::Back, context),
            (Input::Action(Action::Confirm), None) => {
                return Nav::push(Play::of_attempt(self.editing.trial(), context));
            }
            (Input::Action(Action::ShowMe), None) => {
                let level = self.editing.level();
                match self.surveying.survey().cloned() {
                    Some(survey) => {
                        return Nav::push(Solutions::new(
                            level.name.clone(),
                            level.board.clone(),
                            survey,
                        ));
                    }
                    None => {
                        self.remark = Some(Remark::refusal(
                            "The solutions are listed once par is proven and they are counted.",
                        ))
                    }
                }
            }
            (Input::Action(Action::Details), None) => self.details = Some(Details::default()),
            (Input::Action(Action::Details | Action::Back), Some(_)) => self.details = None,
            (_, Some(details)) if Details::takes(&input) => {
                let (nav, changed) = self.editing.change(|draft| details.handle(&input, draft));
                self.follow(changed, context);
                return nav;
            }
            _ => {
                self.details.take_if(|_| matches!(input, Input::Pointer(_)));
                let (painted, changed) =
                    self.editing.change(|draft| self.brush.handle(&input, draft, &mut self.view));
                self.remark = painted.err().map(Remark::refusal).or(self.remark.take());
                self.follow(changed, context);
            }
        }
        Nav::Stay
    }

    fn receive(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::GoToCell(at) => self.view.focus = at,
            Reply::Detail(detail) => self.change(context, |draft| draft.set(detail)),
            Reply::FixPipe(clue) => {
                self.view.focus = clue.at;
                self.change(context, |draft| draft.fix(clue.at, clue.pipe));
            }
            Reply::Tried { board, best } => {
                let is_solution = self.editing.end_trial(board, best);
                self.remark =
                    is_solution.then(|| Remark::good("Your run will be saved as the solution."));
                self.surveying = Surveying::default();
                self.keep_draft(context);
            }
            reply => return self.carry_on_saving(reply, context),
        }
        Nav::Stay
    }

    fn advance(&mut self, elapsed: Duration, _: &Context) {
        if let Some(save) = &mut self.pending_save {
            save.waited += elapsed;
        }
    }

    fn poll(&mut self, context: &Context) -> Nav {
        if let Some(result) = self.par_job.news() {
            self.editing.learn(result);
        }
        self.surveying.poll(&self.editing, context);
        self.save_when_ready(context)
    }

    fn is_animating(&self) -> bool {
        self.pending_save.is_some()
    }

    fn is_busy(&self) -> bool {
        self.pending_save.is_some()
    }

    fn has_unsaved_work(&self) -> bool {
        self.editing.has_unsaved_work()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Rect, context: &Context) {
        let timing =
            (self.view.labels() == Labels::Ticks).then(|| Timing::of(self.editing.draft().shown()));
        let scene = Scene {
            timing: timing.as_ref(),
            before_changes: self.editing.level().before_changes(),
            shows_dead_ends: self.editing.level().limits.is_free(),
            cursor: self.details.is_none().then_some(self.view.focus),
            ..Scene::new(self.editing.draft().shown(), &self.editing.level().board)
        };
        let panel = self.view.draw(canvas, &scene);
        panel::draw(canvas, panel, self, context);
    }
}
