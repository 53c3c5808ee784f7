//! Opening a file, a folder or a share code from inside the game.

use std::fs;
use std::path::{self, Path};
use std::time::Duration;

use anyhow::ensure;
use ratatui::style::Stylize;
use ratatui::text::Line;
use terminput::KeyCode;

use super::{Purpose, Waiting, open_pack};
use crate::formats::{self, text};
use crate::game::library::Pack;
use crate::rules::GivenPipes;
use crate::store::{self, folder};
use crate::tui::input::typed_path;
use crate::tui::widgets::{Field, Heading, Menu, Panel, chrome};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status};

#[derive(Default)]
pub struct Open {
    field: Field,
    /// The names in the typed folder that begin as the typed name does. A folder's ends in `/`.
    matches: Vec<String>,
    /// Its first row is whatever has been typed, and the matches follow.
    menu: Menu,
    trouble: Option<String>,
    /// What was pasted or dropped on the window, until it has been read.
    pasted: Option<String>,
}

impl Open {
    pub fn new() -> Open {
        let mut open = Open::default();
        open.list_matches();
        open
    }

    pub fn of_pasted(pasted: String) -> Option<Open> {
        let path = typed_path(&pasted);
        (formats::is_playable(&pasted) || path.is_file() || path.is_absolute() && path.is_dir())
            .then(|| Open { pasted: Some(pasted), ..Open::new() })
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
        self.matches.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
        (self.menu.row, self.trouble) = (0, None);
    }

    fn read(typed: String, context: &Context) -> Nav<Open> {
        let reading = Waiting::new("Reading…", context, move || read(&typed));
        Nav::ask(reading, |open: &mut Open, read, context| match read {
            Ok(pack) => {
                let entry = pack.first_entry();
                open_pack(pack, entry, Purpose::Play, context).in_its_place()
            }
            Err(error) => {
                open.trouble = Some(format!("{error:#}"));
                Nav::STAY
            }
        })
    }

    fn complete(&mut self, row: usize) {
        if let Some(name) = self.matches.get(row.saturating_sub(1)) {
            self.field = Field::holding(&(self.typed().0 + name));
            self.list_matches();
        }
    }
}

impl Screen for Open {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Open")
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        // Home and End belong to the text.
        Menu::bindings("open")
            .into_iter()
            .filter(|binding| !binding.actions.contains(&Action::First))
            .collect()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        if let Input::Paste(text) = &input
            && formats::is_playable(text)
        {
            return Open::read(text.clone(), context);
        } else if matches!(input, Input::Key(key) if key.code == KeyCode::Tab) {
            self.complete(self.menu.row);
        } else if self.field.handle(&input) {
            self.list_matches();
        } else if let Some(row) = self.menu.pick(&input, self.matches.len() + 1) {
            if row > 0 {
                let is_folder = self.matches[row - 1].ends_with('/');
                self.complete(row);
                if is_folder {
                    return Nav::STAY;
                }
            }
            return Open::read(self.field.text(), context);
        }
        Nav::STAY
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        self.pasted.take().map_or(Nav::STAY, |pasted| Open::read(pasted, context))
    }

    fn status(&self) -> Status {
        Status { takes_text: true, is_busy: self.pasted.is_some(), ..Status::default() }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let theme = &context.theme;
        let area = page.centred(70, 30);
        let mut panel = Panel::new(page, area, theme);
        let border = chrome::border("Type a path, or paste a share code", theme.water);
        panel.take(panel.page.gap());
        let field = border.inner(panel.add(3, border.clone()));
        panel.text(self.trouble.as_deref().unwrap_or_default(), theme.bad);
        let first = match self.typed() {
            (folder, name) if name.is_empty() => {
                let folder = fs::canonicalize(typed_path(&folder)).unwrap_or(folder.into());
                format!("Play every level in {}", store::shown(&folder))
            }
            _ => "Open what is typed above".to_owned(),
        };
        self.menu.draw(&mut panel, self.matches.len() + 1, &|row| match row
            .checked_sub(1)
            .map(|index| &self.matches[index])
        {
            None => [first.as_str().fg(theme.dim).into(), Line::default()],
            Some(name) => [
                text::escape(name)
                    .fg(if name.ends_with('/') { theme.water } else { theme.text })
                    .into(),
                Line::default(),
            ],
        });
        self.field.draw(page, field, theme);
        page.chosen.take_if(|_| self.menu.row == 0);
    }
}

fn read(typed: &str) -> anyhow::Result<Pack> {
    let path = typed_path(typed);
    // Reading from a pipe or from the keyboard would hang the game.
    let would_block =
        path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir());
    ensure!(!would_block, "{}: not a file", store::shown(&path));
    if path.exists() || !formats::is_playable(typed) {
        return folder::open(&path, GivenPipes::Keep);
    }
    Ok(Pack::of_file(formats::load_pasted(typed)?, GivenPipes::Keep))
}
