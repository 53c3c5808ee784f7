//! Opening a file, a folder or a share code from inside the game.

use std::fs;
use std::path::{self, Path};

use anyhow::ensure;
use crossterm::event::KeyCode;
use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::waiting::Waiting;
use super::{Purpose, pack_screens};
use crate::formats::{self, code, text};
use crate::rules::GivenPipes;
use crate::store;
use crate::store::folder::{self, Opened};
use crate::tui::action::Action;
use crate::tui::areas::{centred, take_rows};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::typed_path::typed_path;
use crate::tui::widgets::{Field, Menu};

pub struct Open {
    field: Field,
    /// The names in the typed folder that begin as the typed name does. A folder's ends in `/`.
    matches: Vec<String>,
    /// Its first row is whatever has been typed, and the matches follow.
    menu: Menu,
    trouble: Option<String>,
}

impl Open {
    pub fn new() -> Open {
        let mut open = Open {
            field: Field::default(),
            matches: Vec::new(),
            menu: Menu::default(),
            trouble: None,
        };
        open.list_matches();
        open
    }

    /// What has been typed, as a folder and the start of a name in it.
    fn typed(&self) -> (String, String) {
        let mut folder = self.field.text();
        let name = folder.split_off(folder.rfind(path::is_separator).map_or(0, |slash| slash + 1));
        (folder, name)
    }

    fn list_matches(&mut self) {
        let (folder, start) = self.typed();
        let files = fs::read_dir(typed_path(&folder)).into_iter().flatten().flatten();
        let names = files.filter_map(|file| {
            Some(file.file_name().into_string().ok()? + if file.path().is_dir() { "/" } else { "" })
        });
        let wanted = |name: &String| {
            name.to_lowercase().starts_with(&start.to_lowercase())
                && name.starts_with('.') == start.starts_with('.')
        };
        self.matches =
            names.filter(wanted).chain(start.is_empty().then(|| "../".to_owned())).collect();
        self.matches.sort_by_key(|name| (!name.ends_with('/'), name.to_lowercase()));
        (self.menu.row, self.trouble) = (0, None);
    }

    fn complete(&mut self, row: usize) {
        if let Some(name) = self.matches.get(row.saturating_sub(1)) {
            self.field = Field::holding(&(self.typed().0 + name));
            self.list_matches();
        }
    }
}

impl Screen for Open {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Open".to_owned()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        // Home and End belong to the text.
        Menu::bindings("open")
            .into_iter()
            .filter(|binding| !binding.actions.contains(&Action::First))
            .collect()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        if matches!(input, Input::Key(key) if key.code == KeyCode::Tab) {
            self.complete(self.menu.row);
        } else if self.field.handle(&input) {
            self.list_matches();
        } else if let Some(row) =
            self.menu.handle(&input, self.matches.len() + 1).map(|chosen| chosen.row())
        {
            if row > 0 {
                let is_folder = self.matches[row - 1].ends_with('/');
                self.complete(row);
                if is_folder {
                    return Nav::Stay;
                }
            }
            return open(self.field.text(), context, |opened, _| {
                Nav::Return(Reply::Opened(opened))
            });
        }
        Nav::Stay
    }

    fn receive(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::Opened(Ok(opened)) => return Nav::Replace(screens_for(opened, context)),
            Reply::Opened(Err(error)) => self.trouble = Some(format!("{error:#}")),
            _ => {}
        }
        Nav::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (theme, mut page) = (canvas.theme, centred(area, 70, 30));
        take_rows(&mut page, u16::from(area.height > 14));
        let inside = canvas.frame(
            take_rows(&mut page, 3),
            "Type a path, or paste a share code",
            theme.water,
        );
        self.field.draw(canvas, inside);
        if let Some(trouble) = &self.trouble {
            canvas.text(&mut page, trouble, theme.bad);
        }
        let first = match self.typed() {
            (folder, name) if name.is_empty() => {
                let folder = fs::canonicalize(typed_path(&folder)).unwrap_or(folder.into());
                format!("Play every level in {}", store::shown(&folder))
            }
            _ => "Open what is typed above".to_owned(),
        };
        let in_field = canvas.caret;
        self.menu.draw(canvas, page, self.matches.len() + 1, |row| {
            match row.checked_sub(1).map(|index| &self.matches[index]) {
                None => [first.as_str().fg(theme.dim).into(), Line::default()],
                Some(name) => [
                    text::escape(name)
                        .fg(if name.ends_with('/') { theme.water } else { theme.text })
                        .into(),
                    Line::default(),
                ],
            }
        });
        if self.menu.row == 0 {
            canvas.caret = in_field;
        }
    }
}

fn open(
    typed: String,
    context: &Context,
    then: impl FnOnce(anyhow::Result<Opened>, &Context) -> Nav + 'static,
) -> Nav {
    Nav::push(Waiting::new("Reading…", context, move || read(&typed), then))
}

fn read(typed: &str) -> anyhow::Result<Opened> {
    let path = typed_path(typed);
    // Reading from a pipe or from the keyboard would hang the game.
    let would_block =
        path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir());
    ensure!(!would_block, "{}: not a file", store::shown(&path));
    if path.exists() || !code::is_in(typed) {
        return folder::open(&path, GivenPipes::Keep);
    }
    Ok(Opened::of_file(formats::load_codes(typed)?, GivenPipes::Keep))
}

fn screens_for(opened: Opened, context: &Context) -> Vec<Box<dyn Screen>> {
    opened.warnings.into_iter().for_each(|warning| context.notify(warning));
    pack_screens(opened.pack, (!opened.is_pack).then_some(0), Purpose::Play, context)
}

/// Opens a share code that was pasted into the game, or a file that was dropped on it.
pub fn open_pasted(pasted: &str, context: &Context) -> Nav {
    if !code::is_in(pasted) && !typed_path(pasted).is_file() {
        context.notify("What you pasted is neither a share code nor the path of a file.");
        return Nav::Stay;
    }
    open(pasted.to_owned(), context, |opened, context| match opened {
        Ok(opened) => Nav::Replace(screens_for(opened, context)),
        Err(error) => {
            context.notify(format!("{error:#}"));
            Nav::Pop
        }
    })
}
