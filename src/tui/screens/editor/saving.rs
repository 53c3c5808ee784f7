//! The questions that keep saving, exporting and leaving from losing anything.

use std::path::{Path, absolute};
use std::time::Duration;

use super::{Editor, opening};
use crate::formats::text::file_name;
use crate::game::Snapshot;
use crate::rules::{Board, Level};
use crate::store::shown;
use crate::store::user_file::Written;
use crate::tui::screens::writing::{self, Remarking, Subject, Writing};
use crate::tui::screens::{Dialog, Waiting};
use crate::tui::widgets::Remark;
use crate::tui::{Context, Nav};

/// How long a save waits for the solver to prove par.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum SaveTo {
    /// The level's own file, if it has one.
    OwnFile,
    AnotherFile,
}

pub struct PendingSave {
    to: SaveTo,
    then: Option<Leaving>,
    waited: Duration,
}

/// What the editor is left for.
#[derive(Clone, Copy)]
pub enum Leaving {
    Back,
    NewLevel,
    Quit,
}

#[derive(Clone, Copy)]
enum UnsavedWork {
    Save,
    KeepAsDraft,
    Discard,
}

#[derive(Clone)]
enum Export {
    Level,
    /// With the solution, if it is to be laid.
    Board(Option<Board>),
}

impl Remarking for Editor {
    fn say(&mut self, remark: Remark) {
        self.remark = Some(remark);
    }
}

impl Editor {
    pub(super) fn leave(&self, way: Leaving, context: &Context) -> Nav<Self> {
        if !self.editing.has_unsaved_work() {
            return go(way, context);
        }
        let answers = [
            ("Save it", UnsavedWork::Save),
            ("Keep it as a draft, for next time", UnsavedWork::KeepAsDraft),
            ("Discard the changes", UnsavedWork::Discard),
        ];
        let dialog =
            Dialog::choice("Unsaved work", "This level has changes that are not saved.", answers);
        Nav::ask(dialog, move |editor: &mut Editor, work, context| match work {
            UnsavedWork::Save => editor.save(SaveTo::OwnFile, Some(way)),
            UnsavedWork::KeepAsDraft => editor.leave_a_draft(way, context),
            UnsavedWork::Discard => {
                editor.keeper.discard(&editor.editing);
                go(way, context)
            }
        })
    }

    fn leave_a_draft(&mut self, way: Leaving, context: &Context) -> Nav<Self> {
        self.keeper.keep(&self.editing);
        Nav::ask(
            Waiting::new("Writing the draft…", context, self.keeper.confirm()),
            move |editor: &mut Editor, kept, context| {
                let Err(error) = kept else { return go(way, context) };
                editor.say(Remark::bad(format!(
                    "The draft can't be written: {error}. Save the level to a file, or share it."
                )));
                Nav::STAY
            },
        )
    }

    pub(super) fn save(&mut self, to: SaveTo, then: Option<Leaving>) -> Nav<Self> {
        let start = move |editor: &mut Editor| {
            editor.pending_save = Some(PendingSave { to, then, waited: Duration::ZERO });
            editor.say(Remark::plain("Saving, once par is proven…"));
        };
        let replaces = to == SaveTo::OwnFile && self.keeper.file.is_some();
        let Some(score) = self.editing.solution_at_risk().filter(|_| replaces) else {
            start(self);
            return Nav::STAY;
        };
        let question = format!(
            "The level has a solution that scores {score}, which the pipes on the board don't."
        );
        let answers = [
            ("Keep that solution, and lift these pipes", true),
            ("Save these pipes in its place", false),
        ];
        Nav::fetch(
            Dialog::choice("Which solution?", question, answers),
            move |editor: &mut Editor, lifts| {
                if lifts {
                    editor.editing.change(|draft| draft.change(|level| level.solution = None));
                }
                start(editor);
            },
        )
    }

    /// Goes on with a save, once par is known or has been waited for long enough.
    pub(super) fn continue_saving(&mut self, elapsed: Duration, context: &Context) -> Nav<Self> {
        let is_known = !self.par_job.is_running() || self.editing.par().stated().is_some();
        let is_due = |save: &mut PendingSave| {
            save.waited += elapsed;
            is_known || save.waited >= PATIENCE
        };
        let Some(save) = self.pending_save.take_if(is_due) else { return Nav::STAY };
        self.remark = None;
        let (level, own_file) = (self.editing.finished(), self.keeper.file.clone());
        let usual =
            context.store.levels_folder().unwrap_or_default().join(file_name(&level.name, "toml"));
        let subject = Subject::Level(Box::new(level.clone()));
        let then = Box::new(move |editor: &mut Editor, written, context: &Context| {
            editor.note_saved(&level, written, save.then, context)
        });
        let writing = Writing { subject, own_file: own_file.clone(), original: None, then };
        match own_file {
            Some(file) if save.to == SaveTo::OwnFile => writing.write(file, context),
            file => {
                let path = file.map_or(usual, |file| file.path);
                let folder_of = |path: &Path| {
                    shown(absolute(path).unwrap_or_default().parent().unwrap_or(path))
                };
                let question = format!(
                    "Enter saves it in the folder {}. A name that you type with no folder goes in \
                     {}. Either way, it is listed under Your levels.",
                    folder_of(&path),
                    folder_of(Path::new("name"))
                );
                writing.ask_where("Save", &question, &shown(&path))
            }
        }
    }

    fn note_saved(
        &mut self,
        level: &Level,
        written: Written,
        then: Option<Leaving>,
        context: &Context,
    ) -> Nav<Self> {
        let with = match (&self.editing.level().solution, level.par, &level.solution) {
            (Some(_), ..) => ", with these pipes as its solution",
            (None, _, None) => ", without a solution",
            (None, None, Some(_)) => ", with a solution but no proven par",
            (None, Some(_), Some(_)) => "",
        };
        // The file's own solution was there to read before, and laid pipes are the author's.
        if self.keeper.file.is_none() && level.solution != self.editing.level().solution {
            self.editing.give_solution_away();
        }
        self.editing.note_saved(level);
        self.keeper.note_saved(&self.editing, written.file.clone());
        let path = written.file.path.to_str().map(str::to_owned);
        context.progress.update_records(|records| records.levels.extend(path));
        self.say(Remark::good(format!(
            "Saved to {}{with}.{}",
            shown(&written.file.path),
            writing::copy_note(&written)
        )));
        if let Some(copy) = written.copy.filter(|_| then.is_some()) {
            context.notify(format!("What the file held is in {}.", shown(&copy)));
        }
        then.map_or(Nav::STAY, |way| go(way, context))
    }

    pub(super) fn export(&mut self) -> Nav<Self> {
        let shown = self.editing.snapshot();
        let solution = self.editing.best_solution().filter(|solution| *solution != shown.board);
        let answers = [
            ("A level file under another name", Export::Level),
            ("A judge file, as it is on screen", Export::Board(None)),
        ];
        let solved = solution
            .map(|board| ("A judge file, with its solution laid", Export::Board(Some(board))));
        let dialog =
            Dialog::choice("Write", "Write which kind of file?", answers.into_iter().chain(solved));
        Nav::ask(dialog, |editor: &mut Editor, export, _| match export {
            Export::Level => editor.save(SaveTo::AnotherFile, None),
            Export::Board(None) => writing::export(editor, shown),
            Export::Board(Some(board)) => {
                editor.editing.give_solution_away();
                writing::export(editor, Snapshot { board, ..shown })
            }
        })
    }
}

fn go(way: Leaving, context: &Context) -> Nav<Editor> {
    match way {
        Leaving::Back => Nav::CLOSE,
        Leaving::NewLevel => Nav::replace(opening::editor(opening::blank(), None, context)),
        Leaving::Quit => Nav::QUIT,
    }
}
