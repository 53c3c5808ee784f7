//! The level editor, with the solver looking over the player's shoulder.

mod details;
mod painting;
mod panel;
mod saving;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Rect;

use self::details::Details;
use self::saving::Asked;
use super::Play;
use super::share::Share;
use crate::game::{Draft, Entry, Fingerprint, KnownPar, Origin};
use crate::rules::{Cell, Level};
use crate::solver::SearchResult;
use crate::store::{Unsaved, folder};
use crate::tui::action::Action;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::Job;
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
    search: Option<Job<SearchResult>>,
    asked: Option<Asked>,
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
    pub fn latest(context: &mut Context) -> Editor {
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

    /// One of the player's own levels, or a copy of any other. A judge board's pipes become fixed ones.
    pub fn of_origin(origin: &Origin, context: &Context) -> Editor {
        let level = origin.setup().level.clone();
        if let Some(given) = origin.entry().and_then(Entry::given) {
            return Editor::new(Some(Level::new(level.name, given.clone())), None, context);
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
            known_par: KnownPar::new(level),
            search: None,
            asked: None,
            remark: None,
        };
        if let Some(unsaved) = context.store.draft(subject) {
            editor.draft.change(|level| *level = Draft::new(&unsaved.level).level().clone());
            let undo = context.keymap.label(Action::Undo);
            editor.remark =
                Some(Remark::plain(format!("Your unsaved work is back. {undo} undoes it.")));
        }
        editor.solve_anew(level, context);
        editor
    }

    /// The level with what the solver has found.
    fn finished(&self) -> Level {
        self.known_par.applied_to(self.draft.level())
    }

    /// `earlier`'s solution is a head start, if it still works.
    fn solve_anew(&mut self, earlier: &Level, context: &Context) {
        let level = self.draft.level();
        self.view.keep_within(&level.board);
        self.known_par =
            KnownPar::new(&Level { solution: earlier.solution.clone(), ..level.clone() });
        self.search = Some(Job::search_for_par(context, self.finished()));
    }

    fn learn(&mut self) {
        Job::report_to(&mut self.search, &mut self.known_par);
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
            (Input::Answer(answer), _) if self.asked.is_some() => {
                return saving::answered(self, answer, context);
            }
            (Input::Action(Action::Save), _) => return saving::save(self, None, context),
            (Input::Action(Action::SaveAs), _) => return saving::ask_where(self, None, context),
            (Input::Action(Action::Export), _) => return saving::export(self),
            (Input::Action(Action::Share), _) => {
                return Nav::push(Share::of_level(&self.finished(), context));
            }
            (Input::Action(action @ Action::Quit), _)
            | (Input::Action(action @ Action::Back), None) => {
                return saving::leave(self, *action);
            }
            (Input::Action(Action::Confirm), None) => {
                return Nav::push(Play::trial(self.finished(), context));
            }
            (Input::Action(Action::Details), None) => self.details = Some(Details::default()),
            (Input::Action(Action::Details | Action::Back), Some(_)) => self.details = None,
            (_, Some(details)) if Details::takes(&input) => {
                self.asked = None;
                nav = details.handle(&input, &mut self.draft);
            }
            _ => self.remark = self.edit(&input).err().map(Remark::refusal).or(self.remark.take()),
        }
        let level = self.draft.level();
        if *level != before {
            self.remark = None;
            if (&level.board, level.stock) != (&before.board, before.stock) {
                self.solve_anew(&self.known_par.applied_to(&before), context);
            }
            self.keep_draft(context);
        }
        nav
    }

    fn advance(&mut self, _: Duration, _: &mut Context) {
        self.learn();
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
