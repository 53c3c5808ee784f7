//! The whole game, driven by keys and clicks without a terminal.

mod building;
mod endless;
mod files;
mod first_minute;
mod hints;
mod keyboards;
mod limits;
mod modes;
mod monkey;
mod packs;
mod pictures;
mod race;
mod records;
mod watching;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;
use terminput::{
    self as input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
    ScrollDirection,
};

use super::input::Key;
use super::{Abilities, App, Context, Event, Start, Target};
use crate::formats::{Contents, level};
use crate::game::library::Pack;
use crate::game::{Difficulty, PuzzleKind};
use crate::rules::GivenPipes;
use crate::store::settings::{Settings, ThemeName};
use crate::store::{Folders, folder};

/// Only a job that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(20);

const TODAY: jiff::civil::Date = jiff::civil::date(2027, 1, 4);

thread_local! {
    /// The game's clock, which moves only when a test says that time passes.
    static NOW: std::cell::Cell<Instant> = Instant::now().into();
    static DATE: std::cell::Cell<jiff::civil::Date> = const { std::cell::Cell::new(TODAY) };
}

const ROUND_THE_ROCK: &str = r#"
format = 1
name = "Round the rock"
about = "Go the long way."
board = "> . . . \n . # . . \n . . . W"
par = 6
solution = "> - - 7 \n . # F J \n . . L W"

[stock]
cross = 0
"#;

fn pack(level: &str) -> Pack {
    let mut pack = Pack::described("Test");
    pack.add(
        Contents::Level { level: Box::new(level::read(level.as_bytes()).unwrap()), laid: None }
            .into(),
        GivenPipes::Keep,
    );
    pack
}

fn fixture(path: &str) -> Pack {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path);
    folder::open(&path, GivenPipes::Keep).unwrap()
}

fn replay_of(pack: Pack, entry: usize) -> Start {
    Start::Replay { pack, entry, tick: 0, labels: None }
}

/// Where to click for a cell of a board of so many rows and columns.
fn cell_middle(board: Rect, (rows, columns): (u16, u16), row: u16, col: u16) -> (u16, u16) {
    let (width, height) = (board.width / columns, board.height / rows);
    (board.x + width * col + width / 2, board.y + height * row + (height - 1) / 2)
}

struct Game {
    app: App,
    events: Receiver<Event>,
    buffer: Buffer,
    /// Where the terminal's own cursor is, and whether it is shown.
    caret: Option<(Position, bool)>,
    home: TempDir,
    clipboard: String,
}

impl Game {
    /// In monochrome, where the glyphs alone must tell everything.
    fn new(start: Start) -> Game {
        Game::with(start, TempDir::new().unwrap(), |settings| {
            settings.theme = ThemeName::Monochrome
        })
    }

    fn playing(level: &str) -> Game {
        Game::new(Start::Play(pack(level), Some(0)))
    }

    fn with(start: Start, home: TempDir, flags: impl FnOnce(&mut Settings)) -> Game {
        let folders =
            Folders { config: home.path().join("config"), data: home.path().join("data") };
        let (sender, events) = mpsc::channel();
        let mut context = Context::new(Some(folders), Abilities::FULL, flags, sender);
        (context.today, context.fresh_seed) = (|| DATE.get(), || 7);
        context.now = || NOW.get();
        context.clipboard = |_| false;
        let mut game = Game {
            app: App::new(context, start),
            events,
            buffer: Buffer::default(),
            caret: None,
            home,
            clipboard: String::new(),
        };
        game.resize(80, 24);
        game
    }

    /// With a file of this `text` in its home folder, whose path `start` is given.
    fn with_file(text: &str, start: impl FnOnce(&Path) -> Start) -> (Game, PathBuf) {
        let home = TempDir::new().unwrap();
        let file = home.path().join("mine");
        std::fs::write(&file, text).unwrap();
        (Game::with(start(&file), home, |settings| settings.theme = ThemeName::Monochrome), file)
    }

    /// Quits, and starts again with the same home folder.
    fn reopened(self, start: Start) -> Game {
        self.app.finish();
        Game::with(start, self.home, |settings| settings.theme = ThemeName::Monochrome)
    }

    fn pass(&mut self, time: Duration) -> &mut Game {
        NOW.set(NOW.get() + time);
        self.app.advance(time);
        while let Ok(event) = self.events.try_recv() {
            self.take(event);
        }
        while self.app.status().is_busy {
            self.take_next("an end to the wait");
        }
        let Rect { width, height, .. } = self.buffer.area;
        let (mut terminal, mut resting) =
            (Terminal::new(TestBackend::new(width, height)).unwrap(), None);
        self.buffer = terminal.draw(|frame| resting = self.app.draw(frame)).unwrap().buffer.clone();
        let shown =
            terminal.backend().cursor_visible().then(|| terminal.backend().cursor_position());
        self.caret = resting.or(shown).map(|at| (at, shown.is_some()));
        self
    }

    #[track_caller]
    fn take_next(&mut self, awaited: &str) {
        match self.events.recv_timeout(PATIENCE) {
            Ok(event) => self.take(event),
            Err(_) => panic!("no {awaited:?} in\n{}", self.screen()),
        }
    }

    fn take(&mut self, event: Event) {
        match event {
            Event::Notice(notice) => self.app.notify(notice),
            Event::Copy(text) => self.clipboard = text,
            _ => self.app.advance(Duration::ZERO),
        }
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Game {
        self.buffer.resize(Rect::new(0, 0, width, height));
        self.pass(Duration::ZERO)
    }

    fn send(&mut self, event: input::Event) -> &mut Game {
        self.app.handle(event);
        self.pass(Duration::ZERO)
    }

    /// Presses keys by their names, with spaces between.
    fn press(&mut self, names: &str) -> &mut Game {
        for name in names.split(' ') {
            let held = [("ctrl+", KeyModifiers::CTRL), ("shift+", KeyModifiers::SHIFT)];
            let held = held
                .into_iter()
                .find(|(prefix, _)| name.starts_with(prefix))
                .map_or(KeyModifiers::NONE, |held| held.1);
            self.send(input::Event::Key(
                KeyEvent::new(Key::parse(name).unwrap().code).modifiers(held),
            ));
        }
        self
    }

    fn type_in(&mut self, text: &str) -> &mut Game {
        for typed in text.chars() {
            self.send(input::Event::Key(KeyCode::Char(typed).into()));
        }
        self
    }

    fn answer(&mut self, path: &Path) -> &mut Game {
        self.type_in(path.to_str().unwrap()).press("enter")
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Game {
        self.send(input::Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    /// Presses at the first place, drags through the rest, and lets go.
    fn drag(&mut self, path: &[(u16, u16)]) -> &mut Game {
        self.mouse(MouseEventKind::Down(MouseButton::Left), path[0]);
        for &at in &path[1..] {
            self.mouse(MouseEventKind::Drag(MouseButton::Left), at);
        }
        self.mouse(MouseEventKind::Up(MouseButton::Left), path[path.len() - 1])
    }

    /// Where some text last stands on the screen.
    fn find(&self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let found = screen
            .lines()
            .enumerate()
            .filter_map(|(y, line)| Some((line[..line.find(text)?].chars().count(), y)))
            .last();
        found
            .map(|(x, y)| (x as u16, y as u16))
            .unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    /// The press and the release come together, with no frame between, as a quick click's do.
    fn click(&mut self, text: &str) -> &mut Game {
        let (column, row) = self.find(text);
        let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
        self.app.handle(input::Event::Mouse(MouseEvent { kind, column, row, modifiers }));
        self.mouse(MouseEventKind::Up(MouseButton::Left), (column, row))
    }

    fn board_area(&self) -> Rect {
        self.app.targets.iter().find(|(_, target)| *target == Target::Board).unwrap().0
    }

    fn screen(&self) -> String {
        let row = |row: Rect| {
            row.positions()
                .map(|at| self.buffer[at].symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.buffer.area.rows().map(row).collect()
    }

    /// Checks that some words are on the screen, after any background job that may bring them.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Game {
        while !self.screen().contains(text) {
            self.take_next(text);
            self.pass(Duration::ZERO);
        }
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Game {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }

    /// Opens the valve, skips to the end, and lets the ending settle.
    fn run(&mut self) -> &mut Game {
        self.press("enter end").pass(Duration::from_secs(2))
    }
}
