//! Saving and exporting, with the questions that keep either from losing anything.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Editor;
use crate::formats::{judge, level};
use crate::game::{Fingerprint, Par};
use crate::rules::{Board, Level};
use crate::store::{shown, write_atomically};
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::screen::{Answer, Nav, Screen};
use crate::tui::screens::dialog::Dialog;
use crate::tui::screens::open::typed_path;
use crate::tui::widgets::Remark;

/// How long a save waits for the solver to prove par.
const PATIENCE: Duration = Duration::from_secs(1);

/// What is to be written.
pub enum FileContents {
    /// The level, and then the way out that the player was taking.
    Level {
        then: Option<Action>,
    },
    Judge(String),
}

/// The question that is open.
pub enum Asked {
    Leave(Action),
    WhichPipes,
    Where(FileContents),
    Overwrite(FileContents, PathBuf),
}

pub fn subject(level: &Level, file: Option<&Path>) -> Fingerprint {
    match file {
        Some(file) => Fingerprint::of(file.as_os_str().as_encoded_bytes().iter().copied()),
        None => Fingerprint::of(level::write(level).into_bytes()),
    }
}

/// `way` is [`Action::Back`] or [`Action::Quit`].
pub fn leave(editor: &mut Editor, way: Action) -> Nav {
    if !editor.has_unsaved_work() {
        return go(Some(way));
    }
    let choices = ["Save it", "Keep it as a draft, for next time", "Discard the changes"];
    ask(
        editor,
        Asked::Leave(way),
        Dialog::choice("Unsaved work", "This level has changes that are not saved.", &choices),
    )
}

pub fn save(editor: &mut Editor, then: Option<Action>, context: &Context) -> Nav {
    match editor.file.clone() {
        Some(file) => write(editor, FileContents::Level { then }, &file, context),
        None => ask_where(editor, then, context),
    }
}

pub fn ask_where(editor: &mut Editor, then: Option<Action>, context: &Context) -> Nav {
    let in_own_folder =
        || context.store.levels_folder().unwrap_or_default().join(file_name(editor, "toml"));
    let suggestion = shown(&editor.file.clone().unwrap_or_else(in_own_folder));
    let question = "Save to which file? Wherever it is, it will be listed under Your levels.";
    ask(
        editor,
        Asked::Where(FileContents::Level { then }),
        Dialog::text("Save", question, &suggestion),
    )
}

pub fn export(editor: &mut Editor) -> Nav {
    let level = editor.finished();
    if let Err(error) = judge::write(std::slice::from_ref(&level.board)) {
        editor.remark = Some(Remark::refusal(format!("Can't export: {error}.")));
        return Nav::Stay;
    }
    let question = format!(
        "A judge file holds only pipes and the two ends. It loses: {}.",
        judge::losses(&level).join(", ")
    );
    let choices = ["With its fixed pipes", "With its solution laid"];
    let offered = &choices[..1 + usize::from(level.solution.is_some())];
    ask(editor, Asked::WhichPipes, Dialog::choice("Judge file", question, offered))
}

pub fn answered(editor: &mut Editor, answer: &Answer, context: &Context) -> Nav {
    match (editor.asked.take(), answer) {
        (Some(Asked::Leave(way)), Answer::Choice(0)) => save(editor, Some(way), context),
        (Some(Asked::Leave(way)), Answer::Choice(choice)) => {
            if *choice == 2 {
                context.store.drop_draft(editor.subject);
            }
            go(Some(way))
        }
        (Some(Asked::WhichPipes), Answer::Choice(choice)) => {
            let level = editor.finished();
            let board: Board = level.solution.filter(|_| *choice == 1).unwrap_or(level.board);
            let Ok(text) = judge::write(&[board]) else { return Nav::Stay };
            let dialog =
                Dialog::text("Judge file", "Write it to which file?", &file_name(editor, "in"));
            ask(editor, Asked::Where(FileContents::Judge(text)), dialog)
        }
        (Some(Asked::Where(output)), Answer::Text(typed)) if !typed.is_empty() => {
            let mut file = std::path::absolute(typed_path(typed)).unwrap_or_default();
            let is_level = matches!(output, FileContents::Level { .. });
            if is_level && file.extension().is_none() {
                file.set_extension("toml");
            }
            if file.exists() && !(is_level && editor.file.as_ref() == Some(&file)) {
                let dialog = Dialog::choice(
                    "Overwrite?",
                    format!("{} exists already.", shown(&file)),
                    &["Keep that file", "Overwrite it"],
                );
                return ask(editor, Asked::Overwrite(output, file), dialog);
            }
            write(editor, output, &file, context)
        }
        (Some(Asked::Overwrite(output, file)), Answer::Choice(1)) => {
            write(editor, output, &file, context)
        }
        (Some(Asked::Overwrite(output, file)), _) => ask(
            editor,
            Asked::Where(output),
            Dialog::text("Another name", "Write to which file instead?", &shown(&file)),
        ),
        _ => Nav::Stay,
    }
}

fn ask(editor: &mut Editor, asked: Asked, dialog: Dialog) -> Nav {
    editor.asked = Some(asked);
    Nav::push(dialog)
}

fn go(way: Option<Action>) -> Nav {
    match way {
        None => Nav::Stay,
        Some(Action::Quit) => Nav::Quit,
        Some(_) => Nav::Pop,
    }
}

fn write(editor: &mut Editor, output: FileContents, file: &Path, context: &Context) -> Nav {
    if let Some(search) = &editor.search {
        search.wait(PATIENCE);
        editor.learn();
    }
    let text = match &output {
        FileContents::Level { .. } => &level::write(&editor.finished()),
        FileContents::Judge(text) => text,
    };
    let made_folder = file.parent().map_or(Ok(()), fs::create_dir_all);
    if let Err(error) = made_folder.and_then(|()| write_atomically(file, text.as_bytes())) {
        editor.remark = Some(Remark::bad(format!("Can't write {}: {error}.", shown(file))));
        return Nav::Stay;
    }
    let FileContents::Level { then } = output else {
        editor.remark = Some(Remark::good(format!("Wrote {}", shown(file))));
        return Nav::Stay;
    };
    context.store.drop_draft(editor.subject);
    context.store.update_records(|records| records.levels.extend(file.to_str().map(str::to_owned)));
    editor.saved = editor.draft.level().clone();
    (editor.subject, editor.file) = (subject(&editor.saved, Some(file)), Some(file.to_owned()));
    let lacks = match editor.known_par.par() {
        Par::Proven(_) => "",
        Par::BestKnown(_) => ", with a solution but no proven par",
        Par::NoRoute | Par::Unknown => ", without a solution",
    };
    editor.remark = Some(Remark::good(format!("Saved to {}{lacks}.", shown(file))));
    go(then)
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
