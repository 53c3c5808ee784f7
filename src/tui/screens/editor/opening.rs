//! What the editor opens on: a file, a copy of a board, or unsaved work on either.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::Editor;
use crate::formats::{level, text};
use crate::game::{Draft, Editing, Fingerprint, Puzzle, ShownBoard, SourceFile};
use crate::rules::{Board, GivenPipes, Level};
use crate::store::{DraftId, Unsaved, UserFile, folder, shown};
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::screen::{Nav, Screen};
use crate::tui::screens::dialog::{Answer, Dialog};
use crate::tui::widgets::Remark;

/// A level as it stands before any unsaved work.
#[derive(Clone)]
pub(super) struct Opening {
    pub level: Level,
    pub laid: Option<Board>,
    pub file: Option<UserFile>,
    pub source: Option<SourceFile>,
}

impl Opening {
    pub fn blank() -> Opening {
        Opening { level: Draft::blank(), laid: None, file: None, source: None }
    }

    fn of_file(path: &Path) -> Opening {
        let Some((file, mut level)) = UserFile::read_level(path) else {
            return Opening { file: Some(UserFile::new(path)), ..Opening::blank() };
        };
        let name = text::clean(&path.file_name().unwrap_or_default().to_string_lossy());
        level.name_if_unnamed(name.trim_end_matches(".toml"));
        Opening { level, file: Some(file), ..Opening::blank() }
    }

    /// What its drafts are found by.
    pub fn subject(&self) -> Fingerprint {
        match (&self.file, &self.laid) {
            (Some(file), _) => subject_of(file),
            (None, None) => Fingerprint::of(level::write(&self.level).into_bytes()),
            (None, laid) => {
                let level = Level { par: None, solution: laid.clone(), ..self.level.clone() };
                Fingerprint::of(level::write(&level).into_bytes())
            }
        }
    }
}

pub(super) fn subject_of(file: &UserFile) -> Fingerprint {
    Fingerprint::of(file.path.as_os_str().as_encoded_bytes().iter().copied())
}

impl Editor {
    /// Unsaved work on anything, or else a blank level.
    pub fn latest(context: &Context) -> Box<dyn Screen> {
        let base = |draft: &Unsaved| {
            draft.file.as_ref().map_or_else(Opening::blank, |file| Opening::of_file(&file.path))
        };
        choose_draft(context.store.drafts(None), Opening::blank(), base, context)
    }

    pub fn of_file(path: &Path, laid: Option<Board>, context: &Context) -> Box<dyn Screen> {
        Editor::open(Opening { laid, ..Opening::of_file(path) }, context)
    }

    /// One of the player's own levels in its file, or a copy of any other. A judge board's pipes
    /// become fixed ones, unless it is a repair or a turn puzzle.
    pub fn of_shown_board(shown_board: ShownBoard, context: &Context) -> Box<dyn Screen> {
        let (laid, ShownBoard { level, board, source }) =
            (shown_board.laid().cloned(), shown_board);
        let is_own = |path: &Path| {
            fs::canonicalize(path)
                .is_ok_and(|path| folder::own_files(&context.store).contains(&path))
        };
        let (level, laid) = match &source {
            Some(SourceFile::LevelFile(path))
                if is_own(path) && UserFile::read_level(path).is_some() =>
            {
                return Editor::of_file(path, laid, context);
            }
            Some(SourceFile::JudgeBoard(_)) if level.limits.is_free() => {
                (Puzzle::of_judge_board(level.name, &board, GivenPipes::Lock).level, None)
            }
            _ => (level, laid),
        };
        Editor::open(Opening { level, laid, file: None, source }, context)
    }

    fn open(opening: Opening, context: &Context) -> Box<dyn Screen> {
        let drafts = context.store.drafts(Some(opening.subject()));
        choose_draft(drafts, opening.clone(), |_| opening.clone(), context)
    }

    fn resume(opening: Opening, id: DraftId, draft: &Unsaved, context: &Context) -> Editor {
        let mut editing = Editing::open(&opening.level, opening.laid.clone());
        editing.restore(&draft.level, draft.run.clone());
        let undo = context.keymap.label(Action::Undo);
        Editor {
            // As it was when the work began, so that changes to it since then are noticed.
            file: draft.file.clone(),
            subject: draft.subject.unwrap_or_else(|| opening.subject()),
            resumed: Some(id),
            remark: Some(Remark::plain(format!("Your unsaved work is back. {undo} undoes it."))),
            ..Editor::with(editing, opening, context)
        }
    }
}

/// `base` gives what a draft began as.
fn choose_draft(
    drafts: Vec<(DraftId, Arc<Unsaved>)>,
    fresh: Opening,
    base: impl Fn(&Unsaved) -> Opening,
    context: &Context,
) -> Box<dyn Screen> {
    match &drafts[..] {
        [] => return Box::new(Editor::new(fresh, context)),
        [(id, draft)] => return Box::new(Editor::resume(base(draft), *id, draft, context)),
        _ => {}
    }
    let resume = |(id, draft): (DraftId, Arc<Unsaved>)| {
        let opening = base(&draft);
        Answer::new(label(&draft), move |context| {
            Nav::replace(Editor::resume(opening, id, &draft, context))
        })
    };
    let afresh = Answer::new("None of them", |context| Nav::replace(Editor::new(fresh, context)));
    let answers = drafts.into_iter().map(resume).chain([afresh]);
    Box::new(Dialog::choice(
        "Drafts",
        "Carry on with which unsaved level? The others are kept.",
        answers,
    ))
}

fn label(draft: &Unsaved) -> String {
    let (name, board) = (&draft.level.name, &draft.level.board);
    let file = draft.file.as_ref().and_then(|file| file.path.file_name());
    let place =
        file.map_or_else(|| format!("{} open", board.open_cells()), |file| shown(Path::new(file)));
    format!("{name}, {}×{}, {place}", board.width(), board.height())
}
