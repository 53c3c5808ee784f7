//! Saving and exporting, with the questions that keep either from losing anything.

use std::path::{Path, PathBuf};

use super::Editor;
use crate::formats::{judge, level};
use crate::game::{Fingerprint, Par};
use crate::rules::{Board, Level};
use crate::store::shown;
use crate::tui::context::Context;
use crate::tui::reply::{Leaving, Reply, UnsavedWork};
use crate::tui::screen::{Nav, Screen};
use crate::tui::screens::dialog::{Answer, Dialog};
use crate::tui::screens::writing::FileContents;
use crate::tui::widgets::Remark;

pub fn subject(level: &Level, file: Option<&Path>) -> Fingerprint {
    match file {
        Some(file) => Fingerprint::of(file.as_os_str().as_encoded_bytes().iter().copied()),
        None => Fingerprint::of(level::write(level).into_bytes()),
    }
}

impl Editor {
    pub(super) fn leave(&self, way: Leaving) -> Nav {
        if !self.has_unsaved_work() {
            return go(Some(way));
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

    pub(super) fn settle(&mut self, work: UnsavedWork, way: Leaving, context: &Context) -> Nav {
        match work {
            UnsavedWork::Save => return self.save(Some(way), context),
            UnsavedWork::KeepAsDraft => {}
            UnsavedWork::Discard => context.store.drop_draft(self.subject),
        }
        go(Some(way))
    }

    fn contents(&self, then: Option<Leaving>) -> FileContents {
        FileContents::Level { level: Box::new(self.finished()), own_file: self.file.clone(), then }
    }

    pub(super) fn save(&self, then: Option<Leaving>, context: &Context) -> Nav {
        match self.file.clone() {
            Some(file) => Nav::push(self.contents(then).write(file, context)),
            None => self.ask_where(then, context),
        }
    }

    pub(super) fn ask_where(&self, then: Option<Leaving>, context: &Context) -> Nav {
        let in_own_folder =
            || context.store.levels_folder().unwrap_or_default().join(file_name(self, "toml"));
        let suggestion = shown(&self.file.clone().unwrap_or_else(in_own_folder));
        let question = "Save to which file? Wherever it is, it will be listed under Your levels.";
        Nav::push(self.contents(then).ask_where("Save", question, &suggestion))
    }

    pub(super) fn export(&mut self) -> Nav {
        let level = self.finished();
        if let Err(error) = judge::write(std::slice::from_ref(&level.board)) {
            self.remark = Some(Remark::refusal(format!("Can't export: {error}.")));
            return Nav::Stay;
        }
        let question = format!(
            "A judge file holds only pipes and the two ends. It loses: {}.",
            judge::losses(&level).join(", ")
        );
        let answer = |label, board: Board| {
            let contents = FileContents::Judge(judge::write(&[board]).ok()?);
            let dialog =
                contents.ask_where("Judge file", "Write it to which file?", &file_name(self, "in"));
            Some(Answer::new(label, |_| Nav::replace(dialog)))
        };
        let answers = [
            answer("With its fixed pipes", level.board),
            level.solution.and_then(|solution| answer("With its solution laid", solution)),
        ];
        Nav::push(Dialog::choice("Judge file", question, answers.into_iter().flatten()))
    }

    pub(super) fn note_saved(
        &mut self,
        file: PathBuf,
        then: Option<Leaving>,
        context: &Context,
    ) -> Nav {
        context.store.drop_draft(self.subject);
        context
            .store
            .update_records(|records| records.levels.extend(file.to_str().map(str::to_owned)));
        let lacks = match self.known_par.par() {
            Par::Proven(_) => "",
            Par::BestKnown(_) => ", with a solution but no proven par",
            Par::NoRoute | Par::Unknown => ", without a solution",
        };
        self.remark = Some(Remark::good(format!("Saved to {}{lacks}.", shown(&file))));
        self.saved = self.draft.level().clone();
        (self.subject, self.file) = (subject(&self.saved, Some(&file)), Some(file));
        go(then)
    }
}

fn go(way: Option<Leaving>) -> Nav {
    match way {
        None => Nav::Stay,
        Some(Leaving::Screen) => Nav::Pop,
        Some(Leaving::Game) => Nav::Quit,
    }
}

fn file_name(editor: &Editor, extension: &str) -> String {
    let name = editor.draft.level().name.to_lowercase();
    let words: Vec<_> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    format!("{}.{extension}", if words.is_empty() { "level".to_owned() } else { words.join("-") })
}
