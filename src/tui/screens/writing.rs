//! Writing a person's file: the questions that come first, and the wait.

use std::fs;
use std::path::PathBuf;

use super::dialog::{Answer, Dialog};
use super::open::typed_path;
use super::waiting::Waiting;
use crate::formats::level;
use crate::rules::Level;
use crate::store::{shown, write_atomically};
use crate::tui::context::Context;
use crate::tui::reply::{Leaving, Reply};
use crate::tui::screen::Nav;

#[derive(Clone)]
pub enum FileContents {
    Level { level: Box<Level>, own_file: Option<PathBuf>, then: Option<Leaving> },
    Judge(String),
}

impl FileContents {
    pub fn ask_where(self, title: &'static str, question: &str, suggestion: &str) -> Dialog {
        Dialog::text(title, question, suggestion, move |typed, context| {
            if typed.is_empty() {
                return Ok(Nav::Pop);
            }
            let mut file = std::path::absolute(typed_path(typed)).unwrap_or_default();
            let mut is_own = false;
            if let FileContents::Level { own_file, .. } = &self {
                if file.extension().is_none() {
                    file.set_extension("toml");
                }
                is_own = own_file.as_ref() == Some(&file);
            }
            Ok(match file.exists() && !is_own {
                true => Nav::replace(self.clone().ask_to_overwrite(file)),
                false => Nav::replace(self.clone().write(file, context)),
            })
        })
    }

    fn ask_to_overwrite(self, file: PathBuf) -> Dialog {
        let question = format!("{} exists already.", shown(&file));
        let rename =
            self.clone().ask_where("Another name", "Write to which file instead?", &shown(&file));
        let answers = [
            Answer::new("Keep that file", |_| Nav::replace(rename)),
            Answer::new("Overwrite it", |context| Nav::replace(self.write(file, context))),
        ];
        Dialog::choice("Overwrite?", question, answers)
    }

    pub fn write(self, file: PathBuf, context: &Context) -> Waiting<Result<(), String>> {
        let (path, contents) = (file.clone(), self.clone());
        let work = move || {
            let text = match contents {
                FileContents::Level { level, .. } => level::write(&level),
                FileContents::Judge(text) => text,
            };
            let made_folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let written = made_folder.and_then(|()| write_atomically(&path, text.as_bytes()));
            written.map_err(|error| format!("Can't write {}: {error}.", shown(&path)))
        };
        Waiting::new("Writing…", context, work, move |written, _| {
            Nav::Return(match (written, self) {
                (Err(why), _) => Reply::NotWritten(why),
                (Ok(()), FileContents::Level { then, .. }) => Reply::LevelSaved(file, then),
                (Ok(()), FileContents::Judge(_)) => Reply::Exported(file),
            })
        })
    }
}
