//! When a level is saved, where to, and what is kept of it until then.

use std::path::PathBuf;
use std::time::Duration;

use super::{DraftId, Editing, SeenFile, Unsaved};
use crate::formats::text::file_name;
use crate::rules::Level;

/// How long a save waits for the solver to prove par.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum SaveTo {
    /// The level's own file, if it has one.
    OwnFile,
    AnotherFile,
}

pub(super) struct PendingSave {
    to: SaveTo,
    waited: Duration,
}

/// What must be done for a save to be complete.
pub enum SaveStep {
    Write(Level, SeenFile),
    /// Ask for a file, suggesting this one, and write to it.
    AskWhere(Level, PathBuf),
}

/// What a saved file holds beside the board.
#[derive(Clone, Copy, PartialEq)]
pub enum SavedWith {
    LaidPipes,
    NoSolution,
    UnprovenSolution,
    ParSolution,
}

impl Editing {
    pub fn file(&self) -> Option<&SeenFile> {
        self.file.as_ref()
    }

    pub fn has_unsaved_work(&self) -> bool {
        (self.level(), &self.run) != (&self.saved.0, &self.saved.1)
    }

    /// The score of the solution in the file, if saving the laid pipes would replace it by less.
    pub fn solution_at_risk(&self) -> Option<usize> {
        let laid = self.level().solution.as_ref().map(|_| self.level().verified_solution())?;
        let run = self.file.as_ref().and(self.verified_run())?;
        Some(run.score()).filter(|&run| Some(run) > laid.map(|laid| laid.score()))
    }

    pub fn start_saving(&mut self, to: SaveTo) {
        self.pending_save = Some(PendingSave { to, waited: Duration::ZERO });
    }

    pub fn is_saving(&self) -> bool {
        self.pending_save.is_some()
    }

    /// Goes on with a save, once par is known or has been waited for long enough.
    pub fn continue_saving(&mut self, elapsed: Duration, is_searching: bool) -> Option<SaveStep> {
        let is_known = !is_searching || self.par().stated().is_some();
        self.pending_save.as_mut()?.waited += elapsed;
        let save = self.pending_save.take_if(|save| is_known || save.waited >= PATIENCE)?;
        let level = self.finished();
        Some(match (self.file.clone(), save.to) {
            (Some(file), SaveTo::OwnFile) => SaveStep::Write(level, file),
            (Some(file), SaveTo::AnotherFile) => SaveStep::AskWhere(level, file.path),
            (None, _) => {
                let folder = self.drafts.levels_folder().unwrap_or_default();
                let path = folder.join(file_name(&level.name, "toml"));
                SaveStep::AskWhere(level, path)
            }
        })
    }

    /// Notes that the level of a [`SaveStep`] is now in `file`.
    pub fn note_saved(&mut self, written: &Level, file: SeenFile) -> SavedWith {
        // The file's own solution was there to read before, and laid pipes are the author's.
        if self.file.is_none() && written.solution != self.level().solution {
            self.give_solution_away();
        }
        self.run = written.solution.clone();
        (self.saved, self.saved_par) = ((self.level().clone(), self.run.clone()), written.par);
        self.discard_draft();
        self.resumed = None;
        self.drafts.add_own_level(&file.path);
        (self.subject, self.file) = (file.subject(), Some(file));
        match (&self.level().solution, written.par, &written.solution) {
            (Some(_), ..) => SavedWith::LaidPipes,
            (None, _, None) => SavedWith::NoSolution,
            (None, None, Some(_)) => SavedWith::UnprovenSolution,
            (None, Some(_), Some(_)) => SavedWith::ParSolution,
        }
    }

    /// Keeps the unsaved work, as every change does, and says what it is filed under.
    pub fn keep_draft(&self) -> DraftId {
        if !self.has_unsaved_work() {
            self.discard_draft();
            return self.draft_id;
        }
        let draft = Unsaved {
            level: self.level().clone(),
            run: self.run.clone(),
            file: self.file.clone(),
            subject: Some(self.subject),
            changed: jiff::Timestamp::now(),
        };
        self.drafts.save_draft(self.draft_id, draft, self.carried_on());
        self.draft_id
    }

    pub fn discard_draft(&self) {
        self.carried_on()
            .into_iter()
            .chain([self.draft_id])
            .for_each(|id| self.drafts.drop_draft(id));
    }
}
