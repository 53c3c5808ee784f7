//! Saving, exporting and leaving, with the questions that keep each from losing anything.

use std::time::Duration;

use super::Editor;
use super::opening::{Opening, subject_of};
use crate::game::ShownBoard;
use crate::rules::Level;
use crate::store::{NewContents, Unsaved, Written, shown};
use crate::tui::context::Context;
use crate::tui::reply::{Leaving, Reply, SolutionToSave, UnsavedWork};
use crate::tui::screen::Nav;
use crate::tui::screens::dialog::{Answer, Dialog};
use crate::tui::screens::waiting::Waiting;
use crate::tui::screens::writing::{self, Writing};
use crate::tui::widgets::Remark;

/// How long a save waits for the solver to prove par.
const PATIENCE: Duration = Duration::from_secs(2);

/// A save that waits for the solver.
pub struct PendingSave {
    pub waited: Duration,
    /// Whether to ask for a file's name even if the level has one.
    asks_where: bool,
    then: Option<Leaving>,
}

impl Editor {
    pub(super) fn keep_draft(&self, context: &Context) {
        if !self.editing.has_unsaved_work() {
            return self.drop_draft(context);
        }
        let draft = Unsaved {
            level: self.editing.level().clone(),
            run: self.editing.run().cloned(),
            file: self.file.clone(),
            subject: Some(self.subject),
            changed: jiff::Timestamp::now(),
        };
        context.store.save_draft(self.draft_id, draft, self.resumed);
    }

    fn drop_draft(&self, context: &Context) {
        self.resumed.into_iter().chain([self.draft_id]).for_each(|id| context.store.drop_draft(id));
    }

    pub(super) fn leave(&self, way: Leaving, context: &Context) -> Nav {
        if !self.editing.has_unsaved_work() {
            return go(way, context);
        }
        let answers = [
            ("Save it", UnsavedWork::Save),
            ("Keep it as a draft, for next time", UnsavedWork::KeepAsDraft),
            ("Discard the changes", UnsavedWork::Discard),
        ];
        let answers =
            answers.map(|(label, work)| Answer::replying(label, Reply::Unsaved(work, way)));
        Nav::push(Dialog::choice(
            "Unsaved work",
            "This level has changes that are not saved.",
            answers,
        ))
    }

    /// Takes the replies of the dialogs that this file opens.
    pub(super) fn carry_on_saving(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::Unsaved(UnsavedWork::Save, way) => return self.save(Some(way)),
            Reply::Unsaved(UnsavedWork::KeepAsDraft, way) => {
                self.keep_draft(context);
                let confirm = context.store.confirm_draft(self.draft_id);
                let then = move |kept, _: &Context| Nav::Return(Reply::DraftKept(kept, way));
                return Nav::push(Waiting::new("Writing the draft…", context, confirm, then));
            }
            Reply::Unsaved(UnsavedWork::Discard, way) => {
                self.drop_draft(context);
                return go(way, context);
            }
            Reply::DraftKept(Ok(()), way) => return go(way, context),
            Reply::DraftKept(Err(error), _) => {
                let why = format!(
                    "The draft can't be written: {error}. Save the level to a file, or share it."
                );
                self.remark = Some(Remark::bad(why));
            }
            Reply::Solution(solution, then) => {
                if solution == SolutionToSave::BetterRun {
                    self.change(context, |draft| draft.change(|level| level.solution = None));
                }
                self.start_saving(false, then);
            }
            Reply::LevelSaved { written, level, then } => {
                self.note_saved(written, &level, context);
                return then.map_or(Nav::Stay, |way| go(way, context));
            }
            reply => self.remark = writing::export_remark(reply),
        }
        Nav::Stay
    }

    pub(super) fn save(&mut self, then: Option<Leaving>) -> Nav {
        let Some(score) = self.editing.better_run().filter(|_| self.file.is_some()) else {
            self.start_saving(false, then);
            return Nav::Stay;
        };
        let question = format!(
            "The level has a solution that scores {score}, which the pipes on the board don't."
        );
        let answers = [
            ("Keep that solution, and lift these pipes", SolutionToSave::BetterRun),
            ("Save these pipes in its place", SolutionToSave::LaidPipes),
        ];
        let answers =
            answers.map(|(label, which)| Answer::replying(label, Reply::Solution(which, then)));
        Nav::push(Dialog::choice("Which solution?", question, answers))
    }

    pub(super) fn start_saving(&mut self, asks_where: bool, then: Option<Leaving>) {
        self.pending_save = Some(PendingSave { waited: Duration::ZERO, asks_where, then });
        self.remark = Some(Remark::plain("Saving, once par is proven…"));
    }

    /// Goes on with a save, once par is known or has been waited for long enough.
    pub(super) fn save_when_ready(&mut self, context: &Context) -> Nav {
        let is_known = !self.par_job.is_running() || self.editing.par().proven().is_some();
        let Some(save) = self.pending_save.take_if(|save| is_known || save.waited >= PATIENCE)
        else {
            return Nav::Stay;
        };
        self.remark = None;
        let contents = NewContents::Level(Box::new(self.editing.finished()));
        let writing =
            Writing { contents, own_file: self.file.clone(), original: None, then: save.then };
        let suggestion = match &self.file {
            Some(file) if !save.asks_where => {
                return Nav::push(writing.write(file.clone(), context));
            }
            Some(file) => file.path.clone(),
            None => {
                let name = writing::file_name(&self.editing.level().name, "toml");
                context.store.levels_folder().unwrap_or_default().join(name)
            }
        };
        let question = "Save to which file? Wherever it is, it will be listed under Your levels.";
        Nav::push(writing.ask_where("Save", question, &shown(&suggestion)))
    }

    fn note_saved(&mut self, written: Written, level: &Level, context: &Context) {
        let path = &written.file.path;
        context
            .store
            .update_records(|records| records.levels.extend(path.to_str().map(str::to_owned)));
        let with = match (&self.editing.level().solution, level.par, &level.solution) {
            (Some(_), ..) => ", with these pipes as its solution",
            (None, _, None) => ", without a solution",
            (None, None, Some(_)) => ", with a solution but no proven par",
            (None, Some(_), Some(_)) => "",
        };
        let remark = format!("Saved to {}{with}.{}", shown(path), writing::copy_note(&written));
        self.remark = Some(Remark::good(remark));
        self.editing.note_saved(level);
        self.drop_draft(context);
        (self.subject, self.file) = (subject_of(&written.file), Some(written.file));
    }

    pub(super) fn shown_board(&self) -> ShownBoard {
        let editing = &self.editing;
        ShownBoard::new(
            editing.level(),
            editing.par(),
            editing.draft().shown(),
            self.source.clone(),
        )
    }

    pub(super) fn export(&mut self) -> Nav {
        let shown = self.shown_board();
        let solved = self.editing.best_solution().filter(|solution| *solution != shown.board);
        let solved =
            solved.and_then(|board| writing::export(ShownBoard { board, ..shown.clone() }).ok());
        match (writing::export(shown), solved) {
            (Err(why), _) => self.remark = Some(why),
            (Ok(as_shown), None) => return Nav::push(as_shown),
            (Ok(as_shown), Some(solved)) => {
                let answers = [
                    Answer::new("As it is on screen", |_| Nav::replace(as_shown)),
                    Answer::new("With its solution laid", |_| Nav::replace(solved)),
                ];
                return Nav::push(Dialog::choice(
                    "Judge file",
                    "Write the board with which pipes?",
                    answers,
                ));
            }
        }
        Nav::Stay
    }
}

fn go(way: Leaving, context: &Context) -> Nav {
    match way {
        Leaving::Back => Nav::Pop,
        Leaving::NewLevel => Nav::replace(Editor::new(Opening::blank(), context)),
        Leaving::Quit => Nav::Quit,
    }
}
