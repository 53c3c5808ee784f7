//! Writing a person's file: where to, what to do about whatever is there already, and the wait.

use std::path::Path;

use super::{Dialog, Waiting};
use crate::formats::judge;
use crate::formats::text::file_name;
use crate::game::{JudgeBoard, Snapshot, SourceFile};
use crate::rules::{Board, Level};
use crate::store::shown;
use crate::store::user_file::{self, NewContents, UserFile, Written};
use crate::tui::input::typed_path;
use crate::tui::widgets::Remark;
use crate::tui::{Context, Nav, Screen};

/// A screen with a place for a remark.
pub trait Remarking: Screen {
    fn say(&mut self, remark: Remark);
}

type Then<S> = Box<dyn FnOnce(&mut S, Written, &Context) -> Nav<S>>;

pub enum Subject {
    Level(Box<Level>),
    Board(Board),
}

pub struct Writing<S> {
    pub subject: Subject,
    /// The file that the level is kept in.
    pub own_file: Option<UserFile>,
    /// The judge board that this one was made from.
    pub original: Option<JudgeBoard>,
    pub then: Then<S>,
}

#[derive(Clone, Copy)]
enum Choice {
    UpdateBoard(usize),
    AnotherName,
    Overwrite,
}

impl<S: Remarking> Writing<S> {
    pub fn ask_where(self, title: &'static str, question: &str, suggestion: &str) -> Nav<S> {
        let dialog = Dialog::text(title, question, suggestion, |typed| {
            Ok((!typed.is_empty()).then(|| typed_path(typed)))
        });
        Nav::ask(dialog, |_, path, context| {
            let Some(mut path) = path else { return Nav::STAY };
            if matches!(self.subject, Subject::Level(_)) && path.extension().is_none() {
                path.set_extension("toml");
            }
            let own = self.own_file.clone().filter(|own| user_file::is_same(&own.path, &path));
            self.write(own.unwrap_or_else(|| UserFile::new(&path)), context)
        })
    }

    /// Asks first, if the file holds something that has not been seen.
    pub fn write(self, file: UserFile, context: &Context) -> Nav<S> {
        let checked = file.clone();
        let check = Waiting::new("Writing…", context, move || user_file::has_changed(&checked));
        Nav::ask(check, |_, has_changed, context| {
            if has_changed {
                self.ask_about(file)
            } else {
                self.write_regardless(file, None, context)
            }
        })
    }

    fn ask_about(self, file: UserFile) -> Nav<S> {
        let (name, is_own) = (shown(&file.path), self.own_file.as_ref() == Some(&file));
        let question = match file.seen {
            Some(_) => format!("{name} has been changed since you opened it."),
            None if is_own => format!("{name} has been made since you began this level."),
            None => format!("{name} exists already."),
        };
        let update =
            self.update_in_place().filter(|(path, _)| user_file::is_same(&file.path, path));
        let answers = update.map(|(_, answer)| answer).into_iter().chain([
            ("Keep that file, and choose another name".to_owned(), Choice::AnotherName),
            ("Overwrite it, and keep a copy beside it".to_owned(), Choice::Overwrite),
        ]);
        Nav::ask(Dialog::choice("Overwrite?", question, answers), move |_, choice, context| {
            self.follow(choice, file, &name, context)
        })
    }

    /// The judge file that the board came from, and the answer that puts it back there.
    fn update_in_place(&self) -> Option<(&Path, (String, Choice))> {
        let original = self.original.as_ref()?;
        let label = format!("Update board {} in it, and keep the rest", original.index + 1);
        Some((original.file.as_ref()?, (label, Choice::UpdateBoard(original.index))))
    }

    fn follow(self, choice: Choice, file: UserFile, suggestion: &str, context: &Context) -> Nav<S> {
        match choice {
            Choice::AnotherName => {
                self.ask_where("Another file", "Write to which file?", suggestion)
            }
            Choice::UpdateBoard(index) => self.write_regardless(file, Some(index), context),
            Choice::Overwrite => self.write_regardless(file, None, context),
        }
    }

    /// With an `index`, a board takes the place of that one of the file.
    fn write_regardless(self, file: UserFile, index: Option<usize>, context: &Context) -> Nav<S> {
        let (Writing { subject, then, .. }, name) = (self, shown(&file.path));
        let writing = Waiting::new("Writing…", context, move || -> anyhow::Result<Written> {
            let contents = match (subject, index) {
                (Subject::Level(level), _) => NewContents::Level(level, file.seen),
                (Subject::Board(board), Some(index)) => NewContents::Board(board, index),
                (Subject::Board(board), None) => NewContents::Text(judge::write(&[board])?),
            };
            file.path.parent().map(std::fs::create_dir_all).transpose()?;
            Ok(user_file::write(&file.path, &contents)?)
        });
        Nav::ask(writing, move |screen: &mut S, written, context| match written {
            Ok(written) => then(screen, written, context),
            Err(error) => {
                screen.say(Remark::bad(format!("Can't write {name}: {error:#}.")));
                Nav::STAY
            }
        })
    }
}

/// Asks where to write the board as a judge file, unless such a file can't hold it.
pub fn export<S: Remarking>(
    screen: &mut S,
    Snapshot { level, board, source, .. }: Snapshot,
) -> Nav<S> {
    if let Err(error) = judge::check_shape(&board) {
        screen.say(Remark::refusal(format!("Can't export: {error}.")));
        return Nav::STAY;
    }
    let original =
        if let Some(SourceFile::JudgeBoard(original)) = source { Some(original) } else { None };
    let then: Then<S> = Box::new(|screen, written, _| {
        screen.say(Remark::good(format!(
            "Wrote {}.{}",
            shown(&written.file.path),
            copy_note(&written)
        )));
        Nav::STAY
    });
    let writing = Writing { subject: Subject::Board(board), own_file: None, original, then };
    let suggestion = file_name(&level.name, "in");
    let Some((path, update)) = writing.update_in_place() else {
        let question = format!(
            "Write the board to which file? It holds only pipes and the two ends, and loses: {}.",
            judge::losses(&level).join(", ")
        );
        return writing.ask_where("Judge file", &question, &suggestion);
    };
    let text = format!(
        "This board is from {}. Updated there, it is a new puzzle when you next open the \
         file; until then the game shows it as it was.",
        shown(path)
    );
    let (file, answers) = (
        UserFile::new(path),
        [("Write it to another file".to_owned(), Choice::AnotherName), update],
    );
    Nav::ask(Dialog::choice("Judge file", text, answers), move |_, choice, context| {
        writing.follow(choice, file, &suggestion, context)
    })
}

pub fn copy_note(written: &Written) -> String {
    let note = |copy: &Path| format!(" What it held is in {}.", shown(copy));
    written.copy.as_deref().map(note).unwrap_or_default()
}
