//! Writing a person's file: where to, what to do about whatever is there already, and the wait.

use std::path::Path;

use super::{Dialog, Waiting};
use crate::formats::judge;
use crate::formats::text::file_name;
use crate::game::{JudgeBoard, ShownBoard, SourceFile, UserFile};
use crate::store::{NewContents, Written, shown};
use crate::tui::input::typed_path;
use crate::tui::widgets::Remark;
use crate::tui::{Context, Nav, Screen};

/// A screen with a place for a remark.
pub trait Remarking: Screen {
    fn say(&mut self, remark: Remark);
}

type Then<S> = Box<dyn FnOnce(&mut S, Written, &Context) -> Nav<S>>;

pub struct Writing<S> {
    pub contents: NewContents,
    /// The file that the level is kept in.
    pub own_file: Option<UserFile>,
    /// The judge board that this one was made from.
    pub original: Option<JudgeBoard>,
    pub then: Then<S>,
}

#[derive(Clone, Copy)]
enum Choice {
    UpdateBoard,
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
            if matches!(self.contents, NewContents::Level(_)) && path.extension().is_none() {
                path.set_extension("toml");
            }
            let own = self.own_file.clone().filter(|own| own.is_at(&path));
            self.write(own.unwrap_or_else(|| UserFile::new(&path)), context)
        })
    }

    /// Asks first, if the file holds something that has not been seen.
    pub fn write(self, file: UserFile, context: &Context) -> Nav<S> {
        let checked = file.clone();
        let check = Waiting::new("Writing…", context, move || checked.has_changed_on_disk());
        Nav::ask(check, |_, has_changed, context| {
            if has_changed { self.ask_about(file) } else { self.write_regardless(file, context) }
        })
    }

    fn ask_about(self, file: UserFile) -> Nav<S> {
        let (name, is_own) = (shown(&file.path), self.own_file.as_ref() == Some(&file));
        let question = match file.seen {
            Some(_) => format!("{name} has been changed since you opened it."),
            None if is_own => format!("{name} has been made since you began this level."),
            None => format!("{name} exists already."),
        };
        let update = self.update_in_place().filter(|(path, _)| file.is_at(path));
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
        Some((original.file.as_ref()?, (label, Choice::UpdateBoard)))
    }

    fn follow(
        mut self,
        choice: Choice,
        file: UserFile,
        suggestion: &str,
        context: &Context,
    ) -> Nav<S> {
        match (choice, &self.contents, self.original.clone()) {
            (Choice::AnotherName, ..) => {
                return self.ask_where("Another file", "Write to which file?", suggestion);
            }
            (Choice::UpdateBoard, NewContents::Board(board), Some(original)) => {
                self.contents = NewContents::BoardInPlaceOf(board.clone(), original);
            }
            _ => {}
        }
        self.write_regardless(file, context)
    }

    fn write_regardless(self, file: UserFile, context: &Context) -> Nav<S> {
        let (Writing { contents, then, .. }, name) = (self, shown(&file.path));
        let writing = Waiting::new("Writing…", context, move || file.write(&contents));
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
    ShownBoard { level, board, source, .. }: ShownBoard,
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
    let writing = Writing { contents: NewContents::Board(board), own_file: None, original, then };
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
