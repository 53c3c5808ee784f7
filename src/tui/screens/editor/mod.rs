//! The level editor, with the solver looking over the player's shoulder.

mod details;
mod painting;
mod panel;
mod saving;

use std::path::PathBuf;

use ratatui::layout::Rect;

use self::details::Details;
use super::Play;
use super::share::Share;
use crate::game::{Attempt, Draft, Fingerprint, JudgeBoard, KnownPar, Listing, Origin, Setup};
use crate::rules::{Board, Cell, GivenPipes, Level};
use crate::store::{Unsaved, folder, shown};
use crate::tui::action::Action;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::ParJob;
use crate::tui::reply::{Leaving, Reply};
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::{BoardView, Scene};

pub struct Editor {
    draft: Draft,
    /// The level as it was opened or last saved.
    saved: Level,
    file: Option<PathBuf>,
    /// What the draft is filed under: the file, or else the level that it began as.
    subject: Fingerprint,
    view: BoardView,
    /// What drawing and dragging paint: the last thing that was put down.
    brush: Cell,
    /// The button went down on the cursor's own cell, and has not dragged.
    is_clicking: bool,
    /// The form, while it is open in the panel.
    details: Option<Details>,
    known_par: KnownPar,
    par_job: ParJob,
    remark: Option<Remark>,
}

impl Editor {
    /// Opens `level`, or a blank one. Unsaved work on the same thing comes back as a step to undo.
    pub fn new(level: Option<Level>, file: Option<PathBuf>, context: &Context) -> Editor {
        let level = level.unwrap_or_else(Draft::blank);
        let file = file.map(|file| std::path::absolute(&file).unwrap_or(file));
        let subject = saving::subject(&level, file.as_deref());
        Editor::on_subject(&level, file, subject, context)
    }

    /// The latest unsaved work, or else a blank level.
    pub fn latest(context: &Context) -> Editor {
        let latest = context
            .store
            .latest_draft()
            .and_then(|subject| Some((subject, context.store.draft(subject)?)));
        let Some((subject, unsaved)) = latest else { return Editor::new(None, None, context) };
        let on_disk = unsaved.file.as_deref().and_then(folder::level_in);
        Editor::on_subject(
            &on_disk.unwrap_or_else(Draft::blank),
            unsaved.file.clone(),
            subject,
            context,
        )
    }

    pub fn of_attempt(attempt: &Attempt, context: &Context) -> Editor {
        let listing = attempt.origin().and_then(Origin::listing);
        let judge_board = listing.and_then(|listing| listing.entry().judge_board());
        Editor::of_level(attempt.level().clone(), judge_board, context)
    }

    pub fn of_listing(listing: &Listing, context: &Context) -> Editor {
        Editor::of_level(listing.setup().level.clone(), listing.entry().judge_board(), context)
    }

    /// One of the player's own levels, or a copy of any other. A judge board's pipes become fixed ones.
    fn of_level(level: Level, judge_board: Option<&JudgeBoard>, context: &Context) -> Editor {
        if let Some(JudgeBoard { given, .. }) = judge_board {
            let locked = Setup::of_judge_board(level.name, given, GivenPipes::Lock);
            return Editor::new(Some(locked.level), None, context);
        }
        let mut own = folder::own_files(&context.store).into_iter();
        let file = own.find(|file| folder::level_in(file).as_ref() == Some(&level));
        Editor::new(Some(level), file, context)
    }

    fn on_subject(
        level: &Level,
        file: Option<PathBuf>,
        subject: Fingerprint,
        context: &Context,
    ) -> Editor {
        let draft = Draft::new(level);
        let mut editor = Editor {
            saved: draft.level().clone(),
            draft,
            file,
            subject,
            view: BoardView::at_mouth(&level.board),
            brush: Cell::Rock,
            is_clicking: false,
            details: None,
            known_par: KnownPar::claimed_by(level),
            par_job: ParJob::default(),
            remark: None,
        };
        if let Some(unsaved) = context.store.draft(subject) {
            editor.draft.change(|level| *level = Draft::new(&unsaved.level).level().clone());
            let undo = context.keymap.label(Action::Undo);
            editor.remark =
                Some(Remark::plain(format!("Your unsaved work is back. {undo} undoes it.")));
        }
        editor.solve_anew(level.solution.clone(), context);
        editor
    }

    /// The level with what the solver has found.
    fn finished(&self) -> Level {
        let solution = self.known_par.best().map(|best| best.board().clone());
        Level { par: self.known_par.par().proven(), solution, ..self.draft.level().clone() }
    }

    /// An earlier solution is a head start, if it still works.
    fn solve_anew(&mut self, earlier: Option<Board>, context: &Context) {
        let level = self.draft.level();
        self.view.keep_within(&level.board);
        self.known_par = KnownPar::claimed_by(level);
        let search = self.known_par.search(level, earlier.into_iter().collect());
        self.par_job = ParJob::start(search, context);
    }

    fn follow_changes(&mut self, before: &Level, context: &Context) {
        let level = self.draft.level();
        if level != before {
            self.remark = None;
            if (&level.board, level.stock) != (&before.board, before.stock) {
                self.solve_anew(self.known_par.best().map(|best| best.board().clone()), context);
            }
            self.keep_draft(context);
        }
    }

    fn keep_draft(&self, context: &Context) {
        if self.has_unsaved_work() {
            context.store.save_draft(
                self.subject,
                Unsaved { level: self.draft.level().clone(), file: self.file.clone() },
            );
        } else {
            context.store.drop_draft(self.subject);
        }
    }
}

impl Screen for Editor {
    fn heading(&self) -> [String; 2] {
        let mark = if self.has_unsaved_work() { " (unsaved)" } else { "" };
        ["Editor".to_owned(), format!("{}{mark}", self.draft.level().name)]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = match self.details {
            Some(_) => Details::bindings(),
            None => vec![
                Binding::new(Action::Confirm, "play it"),
                Binding::family(&Action::MOVES, "move"),
                Binding::new(Action::Rock, "rock"),
                Binding::new(Action::Inlet, "inlet"),
                Binding::new(Action::Outlet, "outlet"),
                Binding::new(Action::Erase, "erase"),
                Binding::new(Action::Details, "name and size"),
                Binding::family(&Action::DRAWS, "paint").in_footer(false),
                Binding::family(&Action::lays(), "fix that pipe").in_footer(false),
                Binding::quiet(Action::Cycle, "next piece, or turn"),
                Binding::quiet(Action::CycleBack, "piece before"),
                Binding::quiet(Action::Clear, "clear the board"),
                Binding::new(Action::Back, "back"),
            ],
        };
        bindings.extend([
            Binding::new(Action::Undo, "undo"),
            Binding::quiet(Action::Redo, "redo"),
            Binding::new(Action::Save, "save"),
            Binding::new(Action::Share, "share"),
            Binding::quiet(Action::SaveAs, "save as"),
            Binding::quiet(Action::Export, "write a judge file"),
        ]);
        if self.details.is_none() {
            bindings
                .extend(self.view.zoom_bindings().into_iter().chain(BoardView::jump_bindings()));
        }
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let before = self.draft.level().clone();
        self.remark.take_if(|remark| remark.is_refusal());
        let mut nav = Nav::Stay;
        match (&input, &mut self.details) {
            (Input::Action(Action::Save), _) => return self.save(None, context),
            (Input::Action(Action::SaveAs), _) => return self.ask_where(None, context),
            (Input::Action(Action::Export), _) => return self.export(),
            (Input::Action(Action::Share), _) => {
                return Nav::push(Share::of_level(&self.finished(), context));
            }
            (Input::Action(Action::Quit), _) => return self.leave(Leaving::Game),
            (Input::Action(Action::Back), None) => return self.leave(Leaving::Screen),
            (Input::Action(Action::Confirm), None) => {
                return Nav::push(Play::trial(self.finished(), context));
            }
            (Input::Action(Action::Details), None) => self.details = Some(Details::default()),
            (Input::Action(Action::Details | Action::Back), Some(_)) => self.details = None,
            (_, Some(details)) if Details::takes(&input) => {
                nav = details.handle(&input, &mut self.draft);
            }
            _ => self.remark = self.edit(&input).err().map(Remark::refusal).or(self.remark.take()),
        }
        self.follow_changes(&before, context);
        nav
    }

    fn receive(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::Detail(detail) => {
                let before = self.draft.level().clone();
                self.draft.set(detail);
                self.follow_changes(&before, context);
            }
            Reply::Unsaved(work, way) => return self.settle(work, way, context),
            Reply::LevelSaved(file, then) => return self.note_saved(file, then, context),
            Reply::Exported(file) => {
                self.remark = Some(Remark::good(format!("Wrote {}", shown(&file))))
            }
            Reply::NotWritten(why) => self.remark = Some(Remark::bad(why)),
            _ => {}
        }
        Nav::Stay
    }

    fn poll(&mut self, _: &Context) -> Nav {
        if let Some(result) = self.par_job.news() {
            self.known_par.learn(result);
        }
        Nav::Stay
    }

    fn has_unsaved_work(&self) -> bool {
        self.draft.level() != &self.saved
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let board = &self.draft.level().board;
        let scene = Scene {
            cursor: self.details.is_none().then_some(self.view.focus),
            ..Scene::new(board, board)
        };
        let panel = self.view.draw(canvas, area, &scene);
        panel::draw(canvas, panel, self, context);
    }
}
