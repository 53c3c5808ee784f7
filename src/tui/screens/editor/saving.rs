//! The questions that keep saving, exporting and leaving from losing anything.

use super::Editor;
use crate::game::{Editing, Original, SaveStep, SaveTo, SavedWith, ShownBoard};
use crate::rules::Level;
use crate::store::shown;
use crate::store::user_file::Written;
use crate::tui::screens::writing::{self, Remarking, Subject, Writing};
use crate::tui::screens::{Dialog, Waiting};
use crate::tui::widgets::Remark;
use crate::tui::{Context, Nav};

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
                editor.editing.discard_draft();
                go(way, context)
            }
        })
    }

    fn leave_a_draft(&self, way: Leaving, context: &Context) -> Nav<Self> {
        let confirm = context.store.confirm_draft(self.editing.keep_draft());
        Nav::ask(
            Waiting::new("Writing the draft…", context, confirm),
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
            editor.editing.start_saving(to);
            editor.after_saving = then;
            editor.say(Remark::plain("Saving, once par is proven…"));
        };
        let Some(score) = self.editing.solution_at_risk().filter(|_| to == SaveTo::OwnFile) else {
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

    pub(super) fn write(&mut self, step: SaveStep, context: &Context) -> Nav<Self> {
        self.remark = None;
        let (SaveStep::Write(level, _) | SaveStep::AskWhere(level, _)) = &step;
        let (subject, level) = (Subject::Level(Box::new(level.clone())), level.clone());
        let then = Box::new(move |editor: &mut Editor, written, context: &Context| {
            editor.note_saved(&level, written, context)
        });
        let writing =
            Writing { subject, own_file: self.editing.file().cloned(), original: None, then };
        match step {
            SaveStep::Write(_, file) => writing.write(file, context),
            SaveStep::AskWhere(_, suggestion) => {
                let question =
                    "Save to which file? Wherever it is, it will be listed under Your levels.";
                writing.ask_where("Save", question, &shown(&suggestion))
            }
        }
    }

    fn note_saved(&mut self, level: &Level, written: Written, context: &Context) -> Nav<Self> {
        let with = match self.editing.note_saved(level, written.file.clone()) {
            SavedWith::LaidPipes => ", with these pipes as its solution",
            SavedWith::NoSolution => ", without a solution",
            SavedWith::UnprovenSolution => ", with a solution but no proven par",
            SavedWith::ParSolution => "",
        };
        self.say(Remark::good(format!(
            "Saved to {}{with}.{}",
            shown(&written.file.path),
            writing::copy_note(&written)
        )));
        if let Some(copy) = written.copy.filter(|_| self.after_saving.is_some()) {
            context.notify(format!("What the file held is in {}.", shown(&copy)));
        }
        self.after_saving.map_or(Nav::STAY, |way| go(way, context))
    }

    pub(super) fn export(&mut self) -> Nav<Self> {
        let shown = self.editing.shown_board();
        let Some(board) = self.editing.best_solution().filter(|solution| *solution != shown.board)
        else {
            return writing::export(self, shown);
        };
        let answers = [
            ("As it is on screen", (shown.clone(), false)),
            ("With its solution laid", (ShownBoard { board, ..shown }, true)),
        ];
        Nav::ask(
            Dialog::choice("Judge file", "Write the board with which pipes?", answers),
            |editor: &mut Editor, (board, is_solution), _| {
                if is_solution {
                    editor.editing.give_solution_away();
                }
                writing::export(editor, board)
            },
        )
    }
}

fn go(way: Leaving, context: &Context) -> Nav<Editor> {
    match way {
        Leaving::Back => Nav::CLOSE,
        Leaving::NewLevel => Nav::replace(Editor::new(
            Editing::open(Original::blank(), context.store.clone()),
            context,
        )),
        Leaving::Quit => Nav::QUIT,
    }
}
