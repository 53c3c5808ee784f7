//! Writing a person's file: where to, what to do about whatever is there already, and the wait.

use std::path::{Path, PathBuf};

use super::dialog::{Answer, Dialog};
use super::waiting::Waiting;
use crate::formats::judge;
use crate::game::{JudgeBoard, ShownBoard, SourceFile};
use crate::store::{NewContents, UserFile, Written, shown};
use crate::tui::context::Context;
use crate::tui::reply::{Leaving, Reply};
use crate::tui::screen::{Nav, Screen};
use crate::tui::typed_path::typed_path;
use crate::tui::widgets::Remark;

/// It ends in [`Reply::LevelSaved`], [`Reply::Exported`] or [`Reply::NotWritten`].
#[derive(Clone)]
pub struct Writing {
    pub contents: NewContents,
    /// The file that the level is kept in.
    pub own_file: Option<UserFile>,
    /// The judge board that this one was made from.
    pub original: Option<JudgeBoard>,
    pub then: Option<Leaving>,
}

impl Writing {
    pub fn ask_where(self, title: &'static str, question: &str, suggestion: &str) -> Dialog {
        Dialog::text(title, question, suggestion, move |typed, context| {
            if typed.is_empty() {
                return Ok(Nav::Pop);
            }
            let mut file = UserFile::new(&typed_path(typed));
            if matches!(self.contents, NewContents::Level(_)) && file.path.extension().is_none() {
                file.path.set_extension("toml");
            }
            let own = self.own_file.clone().filter(|own| is_same_file(&own.path, &file.path));
            Ok(Nav::replace(self.clone().write(own.unwrap_or(file), context)))
        })
    }

    /// Asks first, if the file holds something that has not been seen.
    pub fn write(self, file: UserFile, context: &Context) -> impl Screen + use<> {
        let checked = file.clone();
        Waiting::new(
            "Writing…",
            context,
            move || checked.has_changed_on_disk(),
            |has_changed_on_disk, context| match has_changed_on_disk {
                true => Nav::replace(self.ask_about(file)),
                false => self.write_regardless(file, context),
            },
        )
    }

    fn ask_about(self, file: UserFile) -> Dialog {
        let (name, is_own) = (shown(&file.path), self.own_file.as_ref() == Some(&file));
        let question = match file.seen {
            Some(_) => format!("{name} has been changed since you opened it."),
            None if is_own => format!("{name} has been made since you began this level."),
            None => format!("{name} exists already."),
        };
        let mut answers = Vec::from_iter(
            self.update_in_place()
                .filter(|(path, _)| is_same_file(path, &file.path))
                .map(|(_, answer)| answer),
        );
        let rename = self.clone().ask_where("Another name", "Write to which file instead?", &name);
        answers.extend([
            Answer::new("Keep that file, and choose another name", |_| Nav::replace(rename)),
            Answer::new("Overwrite it, and keep a copy beside it", |context| {
                self.write_regardless(file, context)
            }),
        ]);
        Dialog::choice("Overwrite?", question, answers)
    }

    /// The judge file that the board came from, and the answer that puts it back there.
    fn update_in_place(&self) -> Option<(PathBuf, Answer)> {
        let (NewContents::Board(board), Some(original)) = (&self.contents, &self.original) else {
            return None;
        };
        let label = format!("Update board {} in it, and keep the rest", original.index + 1);
        let contents = NewContents::BoardInPlaceOf(board.clone(), original.clone());
        let (update, file) =
            (Writing { contents, ..self.clone() }, UserFile::new(original.file.as_ref()?));
        Some((
            file.path.clone(),
            Answer::new(label, |context| update.write_regardless(file, context)),
        ))
    }

    fn write_regardless(self, file: UserFile, context: &Context) -> Nav {
        let (Writing { contents, then, .. }, name) = (self, shown(&file.path));
        let work = move || match (file.write(&contents), contents) {
            (Ok(written), NewContents::Level(level)) => Ok((written, Some(level))),
            (written, _) => written.map(|written| (written, None)),
        };
        Nav::replace(Waiting::new("Writing…", context, work, move |written, _| {
            Nav::Return(match written {
                Ok((written, Some(level))) => Reply::LevelSaved { written, level, then },
                Ok((written, None)) => Reply::Exported(written),
                Err(error) => Reply::NotWritten(format!("Can't write {name}: {error:#}.")),
            })
        }))
    }
}

/// Asks where to write the board as a judge file, unless such a file can't hold it.
pub fn export(shown_board: ShownBoard) -> Result<Dialog, Remark> {
    let ShownBoard { level, board, source } = shown_board;
    judge::check_shape(&board)
        .map_err(|error| Remark::refusal(format!("Can't export: {error}.")))?;
    let original =
        if let Some(SourceFile::JudgeBoard(original)) = source { Some(original) } else { None };
    let writing =
        Writing { contents: NewContents::Board(board), own_file: None, original, then: None };
    let (update, suggestion) = (writing.update_in_place(), file_name(&level.name, "in"));
    let Some((path, update)) = update else {
        let question = format!(
            "Write the board to which file? It holds only pipes and the two ends, and loses: {}.",
            judge::losses(&level).join(", ")
        );
        return Ok(writing.ask_where("Judge file", &question, &suggestion));
    };
    let elsewhere = writing.ask_where("Judge file", "Write the board to which file?", &suggestion);
    let text = format!(
        "This board is from {}. Updated there, it is a new puzzle when you next open the file; until then the game shows it as it was.",
        shown(&path)
    );
    let answers = [Answer::new("Write it to another file", |_| Nav::replace(elsewhere)), update];
    Ok(Dialog::choice("Judge file", text, answers))
}

/// What to say of a reply that ends an export.
pub fn export_remark(reply: Reply) -> Option<Remark> {
    match reply {
        Reply::Exported(written) => Some(Remark::good(format!(
            "Wrote {}.{}",
            shown(&written.file.path),
            copy_note(&written)
        ))),
        Reply::NotWritten(why) => Some(Remark::bad(why)),
        _ => None,
    }
}

pub fn copy_note(written: &Written) -> String {
    let note = |copy: &Path| format!(" What it held is in {}.", shown(copy));
    written.copy.as_deref().map(note).unwrap_or_default()
}

pub fn file_name(level_name: &str, extension: &str) -> String {
    let name = level_name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(8).collect();
    format!("{}.{extension}", if words.is_empty() { "level".to_owned() } else { words.join("-") })
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || same_file::is_same_file(one, other).unwrap_or(false)
}
