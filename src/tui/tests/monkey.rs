//! Seeded random keys, clicks and resizes, on every screen and in every look.

use std::collections::BTreeSet;

use super::*;
use crate::rules::Dice;
use crate::store::settings::{Colors, Glyphs};
use crate::tui::input::action::{ACTIONS, Action};

/// Each screen, as a way in and the keys that lead on to it.
fn screens() -> Vec<(Start, &'static str)> {
    let level = || Start::Play(pack(ROUND_THE_ROCK), Some(0));
    let mut screens = vec![
        (Start::Play(fixture("judge/fifty.in"), Some(0)), "enter z z z z"),
        (Start::Play(fixture("judge/edges.in"), None), "down"),
        (replay_of(fixture("judge/fifty.in"), 1), "space"),
        (Start::Arcade { seed: Some(2) }, "space"),
        (Start::Daily(TODAY, PuzzleKind::Classic), "i"),
        (Start::Daily(TODAY, PuzzleKind::Repair), "i i i"),
        (Start::Daily(TODAY, PuzzleKind::Logic), "i i esc left"),
        (Start::Daily(TODAY, PuzzleKind::Logic), "i i ? h"),
        (Start::Play(pack(limits::TURN), Some(0)), "space"),
        (Start::Play(fixture("judge/sample.in"), Some(0)), "down"),
        (Start::Title, "down enter end enter"),
        (Start::Title, "end enter j j enter"),
        (Start::Title, "j enter j j j j j j enter SOLVE enter end enter"),
        (one_level_campaign(), "1 enter end enter"),
    ];
    screens.extend(
        ["down", "down enter", "j j j enter", "o", ",", "?"].map(|keys| (Start::Title, keys)),
    );
    screens.extend(
        [
            "L",
            "L enter",
            "enter end",
            "L L J H J enter end",
            "L c",
            "?",
            "? l",
            "d l",
            "L a",
            "g",
            "m",
            "m enter",
            "L i i",
            "z z z z z z",
        ]
        .map(|keys| (level(), keys)),
    );
    screens.extend(
        ["#", "[solutions] m", "tab", "tab enter", "# esc"].map(|keys| (Start::EditDraft, keys)),
    );
    screens
}

/// Delivering its level leads to the ending.
fn one_level_campaign() -> Start {
    let kind = crate::game::library::PackKind::Chapter { course: 1, lessons: Vec::new() };
    Start::Play(Pack { kind, ..pack("name = 'Only'\nboard = '> . W'") }, Some(0))
}

/// The types that some file under `folder` implements `Screen` for.
fn screens_written_in(folder: &Path) -> Vec<String> {
    let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let in_file = |path: PathBuf| {
        let source = std::fs::read_to_string(path).unwrap_or_default();
        let name = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric()).collect();
        source.split(concat!(" Screen", " for ")).skip(1).map(name).collect()
    };
    paths
        .flat_map(|path| if path.is_dir() { screens_written_in(&path) } else { in_file(path) })
        .collect()
}

#[test]
fn no_screen_is_left_out() {
    let mut reached = BTreeSet::new();
    for (start, keys) in screens() {
        let mut game = Game::new(start);
        game.enter(keys);
        // A paste opens the two screens that only wait.
        for paste in [None, Some(input::Event::Paste("riser1-x".to_owned()))] {
            paste.into_iter().for_each(|paste| game.app.handle(paste));
            reached.extend(game.app.stack.screens().map(|screen| screen.type_name()));
        }
        let wait = game.app.stack.top().unwrap().update(Duration::ZERO, &game.app.context);
        game.app.stack.apply(wait, &mut game.app.context);
        reached.extend(game.app.stack.screens().map(|screen| screen.type_name()));
    }
    let name = |path: &str| path.split('<').next().unwrap().rsplit("::").next().unwrap().to_owned();
    let written = screens_written_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert_eq!(
        BTreeSet::from_iter(written),
        reached.into_iter().map(name).collect(),
        "add a way in to `screens`"
    );
}

impl Game {
    /// Presses keys, and waits for any words that stand in brackets among them. `SOLVE` lays the
    /// solution of the last level of the first chapter's course.
    fn enter(&mut self, way_in: &str) {
        for word in way_in.split(' ') {
            match word.strip_prefix('[') {
                Some(awaited) => self.shows(awaited.trim_end_matches(']')),
                None if word == "SOLVE" => {
                    let catalog = crate::game::library::campaign::catalog();
                    modes::solve(self, &catalog.packs[0].course().last().unwrap().puzzle().level);
                    &mut *self
                }
                None => self.press(word),
            };
        }
    }
}

fn any_look(dice: &mut Dice) -> impl FnOnce(&mut Settings) + use<> {
    let theme = dice.pick(&[ThemeName::Dark, ThemeName::Light, ThemeName::Monochrome]);
    let (colors, glyphs) =
        (dice.pick(&[Colors::True, Colors::Basic]), dice.pick(&[Glyphs::Unicode, Glyphs::Ascii]));
    move |settings| (settings.theme, settings.colors, settings.glyphs) = (theme, colors, glyphs)
}

#[test]
fn every_screen_draws_at_every_size_and_in_ascii_alone() {
    let widths = [0, 1, 39, 40, 41, 67, 68, 70, 76, 78, 80, 120, 500];
    let heights = [0, 1, 11, 12, 13, 16, 18, 19, 22, 24, 150];
    for (start, keys) in screens() {
        let mut game =
            Game::with(start, TempDir::new().unwrap(), |settings| settings.glyphs = Glyphs::Ascii);
        game.enter(keys);
        for (width, height) in
            widths.into_iter().flat_map(|width| heights.map(|height| (width, height)))
        {
            let screen = game.resize(width, height).screen();
            assert!(screen.is_ascii(), "{screen}");
            let is_large_enough = width >= 40 && height >= 12;
            assert_eq!(
                screen.contains("help") || screen.contains("close"),
                is_large_enough,
                "{screen}"
            );
        }
    }
}

#[test]
fn no_input_panics_or_puts_a_control_code_on_the_screen() {
    // Not the keys that write a file wherever the monkey may type.
    let left_out = [Action::Quit, Action::Save, Action::Export];
    let actions = ACTIONS.iter().filter(|(action, ..)| !left_out.contains(action));
    let keys: Vec<_> =
        actions.flat_map(|(_, _, keys, _)| keys.split(' ')).chain(["enter"; 6]).collect();
    let left = MouseButton::Left;
    let gestures = [
        MouseEventKind::Down(left),
        MouseEventKind::Drag(left),
        MouseEventKind::Drag(left),
        MouseEventKind::Up(left),
        MouseEventKind::Down(MouseButton::Right),
        MouseEventKind::Scroll(ScrollDirection::Down),
    ];
    let seeds = std::env::var("RISER_MONKEYS").map_or(1, |count| count.parse().unwrap());
    for (index, (start, way_in)) in (0..seeds).flat_map(|_| screens()).enumerate() {
        let dice = &mut Dice::new(index as u64);
        let mut game = Game::with(start, TempDir::new().unwrap(), any_look(dice));
        game.enter(way_in);
        for _ in 0..500 {
            let Rect { width, height, .. } = game.buffer.area;
            let at = (
                dice.below(usize::from(width) + 2) as u16,
                dice.below(usize::from(height) + 2) as u16,
            );
            match dice.below(40) {
                _ if game.app.has_quit() => break,
                _ if game
                    .app
                    .stack
                    .top()
                    .is_some_and(|top| top.type_name().contains("PathBuf")) =>
                {
                    game.press("esc")
                }
                0 => game.resize(30 + dice.below(110) as u16, 9 + dice.below(40) as u16),
                1 => game.send(input::Event::Paste("水\x1b[2J\u{202e} riser1-x\n".to_owned())),
                2..=5 => game.pass(Duration::from_millis(dice.below(3000) as u64)),
                6..=18 => game.mouse(dice.pick(&gestures), at),
                _ => game.press(dice.pick(&keys)),
            };
            assert!(
                !game.screen().contains(|c: char| c != '\n' && (c.is_control() || c == '\u{202e}'))
            );
        }
    }
}
