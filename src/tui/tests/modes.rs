//! The campaign, the daily puzzle, the editor, sharing, the arcade and the settings.

use std::fs;

use super::*;
use crate::game::library::{Generated, campaign};
use crate::rules::{Level, Pipe};

/// Lays a level's solution a key at a time.
pub fn solve(game: &mut Game, level: &Level) {
    let solution = level.solution.as_ref().unwrap();
    let mut at = solution.mouth().unwrap();
    for (goal, cell) in solution.cells().filter(|&(at, cell)| cell != level.start().get(at)) {
        while let Some(side) = at.toward(goal) {
            game.press(["l", "j", "h", "k"][side as usize]);
            at = solution.neighbour(at, side).unwrap();
        }
        game.type_in(
            &(1 + Pipe::ALL.iter().position(|&pipe| Some(pipe) == cell.pipe()).unwrap())
                .to_string(),
        );
    }
}

#[test]
fn every_built_in_file_is_in_the_catalog() {
    let files = folder::files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")).unwrap();
    let opened = files.iter().map(|file| folder::open(file, GivenPipes::Keep).unwrap());
    let on_disk: usize = opened.map(|opened| opened.entries.len()).sum();
    assert_eq!(
        campaign::catalog().packs.iter().map(|pack| pack.entries.len()).sum::<usize>(),
        on_disk
    );
}

#[test]
fn the_campaign_plays_through_to_its_ending() {
    let mut game = Game::new(Start::Title);
    game.click("Play");
    let catalog = campaign::catalog();
    for (number, chapter) in catalog.chapters().enumerate() {
        if number > 0 {
            game.shows(": complete")
                .shows("Every level at par.")
                .shows(&format!("Next: {}", chapter.title))
                .press("enter");
        }
        for level in chapter.course().iter().map(|entry| entry.puzzle().level.clone()) {
            solve(game.shows(&level.name).lacks("…"), &level);
            game.run().shows("Delivered  ★★★").press("enter");
        }
    }
    game.shows("The whole course is at par")
        .press("enter")
        .shows("Levels")
        .press("r")
        .shows("Your best");
    game.press("? left").shows("Met so far: 16 of 16").press("end").shows("Suppose one thing");
    game.reopened(Start::Title).click("More").click("Progress").shows("16 of 16").shows("★★★★★★★");
}

#[test]
fn the_daily_result_has_a_streak_and_no_pipes() {
    let mut game = Game::new(Start::Daily(TODAY, PuzzleKind::Classic));
    let level =
        Generated::Daily(TODAY, PuzzleKind::Classic).puzzle(&|| false).unwrap().level.clone();
    game.pass(Duration::from_secs(75)).lacks("1:15");
    game.press("?").pass(Duration::from_secs(40)).press("esc");
    solve(&mut game, &level);
    game.run().shows("Your streak: 1 day.").shows("Your time: 1:15.").press("c");
    assert_eq!(
        game.clipboard,
        "Riser daily 2027-01-04 · streak 1\n\
         ○╌╌╌╌╌╌╌╌╌┐ Logic not solved\n\
         ┌╌╌╌╌╌╌╌╌╌┘ Repair not solved\n\
         ┗━━━━━━━━━● Classic ★★★ 1:15, no help"
    );
    game.reopened(Start::Title)
        .shows("the campaign")
        .pass(Duration::ZERO)
        .shows("streak 1")
        .press("enter")
        .shows("1 of 7");
}

#[test]
fn a_shared_level_is_pasted_into_another_game() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    let code = game.press("L L c").clipboard.clone();
    game.shows(&code);
    let mut other = Game::new(Start::Title);
    other.send(input::Event::Paste(code[..code.len() - 2].to_owned())).shows("mistyped");
    other.send(input::Event::Paste(code.clone())).shows("Round the rock").shows("Wets 3");
    Game::new(Start::Title).press("o").type_in(&code).press("enter").shows("Wets 3");
}

#[test]
fn a_file_is_found_and_opened_from_inside_the_game() {
    let mut game = Game::new(Start::Title);
    game.press("o").type_in("nowhere").press("enter").shows("nowhere: ").press("ctrl+u");
    game.type_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/judge/sam"))
        .press("tab enter");
    game.shows("sample.in 1 of 2").press("n enter").shows("Wets 14");
}

#[test]
fn a_level_is_made_tried_saved_and_listed() {
    let mut game = Game::new(Start::EditDraft);
    game.press("tab enter")
        .type_in("Quay <1>")
        .press("enter down down down enter 3 enter down left left left left esc");
    game.shows("3×2").shows("Par 3, proven").press("#").shows("No route").press("u");
    game.press("enter J")
        .run()
        .shows("Delivered")
        .press("esc esc")
        .shows("Editor")
        .press("s enter")
        .shows("Saved to");
    let saved =
        level::read(&fs::read(game.home.path().join("data/levels/quay-1.toml")).unwrap()).unwrap();
    assert_eq!((saved.par, saved.verified_solution().unwrap().score()), (Some(3), 3));
    game.press("esc").click("Levels").press("left").shows("Your levels").shows("Quay <1>");
    game.press("e j # s").shows("Saved to");
}

#[test]
fn the_editor_asks_before_it_overwrites_or_leaves() {
    let mut game = Game::new(Start::EditDraft);
    let other = game.home.path().join("other.toml");
    fs::write(&other, "precious").unwrap();
    game.press("# s")
        .type_in(other.to_str().unwrap())
        .press("enter")
        .shows("Overwrite?")
        .press("enter esc");
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    game.press("enter q")
        .shows("Unsaved work")
        .press("esc esc")
        .shows("Unsaved work")
        .click("Keep it");
    let mut game = game.reopened(Start::EditDraft);
    game.shows("unsaved work is back").shows("33 open cells").press("q").click("Discard");
    assert!(game.app.has_quit());
    game.reopened(Start::EditDraft).shows("34 open cells");
}

#[test]
fn a_judge_export_says_what_it_loses() {
    let mut game = Game::new(Start::EditDraft);
    let file = game.home.path().join("board.in");
    game.press("down #").shows("proven").press("w").click("with its solution").shows("rocks");
    game.answer(&file);
    let pack = folder::open(&file, GivenPipes::Keep).unwrap();
    assert!(pack.entries[0].puzzle().given_score.unwrap().delivered);
}

#[test]
fn the_arcade_waits_pauses_and_keeps_a_game_that_is_left() {
    let mut game = Game::new(Start::Arcade { seed: Some(1) });
    game.pass(Duration::from_secs(99))
        .shows("Ready")
        .press("enter")
        .pass(Duration::from_secs(5))
        .shows("Water in 15");
    game.resize(20, 5).resize(80, 24).pass(Duration::from_secs(99)).shows("Paused");
    game.press("esc").click("Arcade").press("enter").shows("Water in 15");
    game.pass(Duration::from_secs(15))
        .shows("Spilled")
        .pass(Duration::from_secs(2))
        .press("r")
        .shows("Replay")
        .press("esc enter")
        .shows("Ready");
}

#[test]
fn settings_are_kept_and_keys_can_be_rebound() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press(",").click("Preview").press("enter esc").lacks("Wets");
    assert!(game.app.context.store.flush());
    let config = game.home.path().join("config/config.toml");
    fs::write(&config, fs::read_to_string(&config).unwrap() + "undo = \"y\"\nfly = \"f\"\n")
        .unwrap();
    let mut game = game.reopened(Start::Play(pack(ROUND_THE_ROCK), Some(0)));
    game.lacks("Wets").shows("y undo").shows("`fly`");
}

#[test]
fn a_logic_puzzle_is_chosen_in_endless_and_continued() {
    let mut game = Game::new(Start::Title);
    game.click("Endless")
        .press("down right")
        .shows("no guessing")
        .press("enter")
        .shows("Logic, easy");
    game.reopened(Start::Title).press("enter").shows("Logic, easy");
}

#[test]
fn an_earlier_day_is_played_from_the_calendar_and_leaves_the_streak_alone() {
    let mut game = Game::new(Start::Title);
    game.click("Daily")
        .shows("Today, 4 January 2027")
        .press("right")
        .shows("Today")
        .press("left down enter");
    let yesterday = Generated::Daily(TODAY.yesterday().unwrap(), PuzzleKind::Turn);
    solve(
        game.shows("Daily 2027-01-03, turn").press("m down enter"),
        &yesterday.puzzle(&|| false).unwrap().level,
    );
    game.run()
        .shows("Delivered")
        .lacks("streak")
        .press("enter")
        .shows("2027-01-03, classic")
        .press("esc")
        .shows("Streak 0 days")
        .press("c");
    assert!(game.clipboard.contains("Turn ★★★ 0:00, no help (played later)"), "{}", game.clipboard);
}

#[test]
fn the_daily_screen_gives_each_size() {
    let mut game = Game::new(Start::Title);
    game.click("Daily").shows("Logic    6×6");
    game.press("left").shows("Logic    7×7").shows("Turn     8×8");
}

#[test]
fn a_players_own_theme_is_used_or_its_fault_is_named() {
    let with_theme = |theme: &str| {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("config")).unwrap();
        fs::write(home.path().join("config/theme.toml"), theme).unwrap();
        Game::with(Start::Title, home, |_| {})
    };
    let game = with_theme("\u{feff}Paper = ['#010203', 1, 'red']\r\n");
    assert_eq!(game.buffer[(0, 0)].bg, ratatui::style::Color::Rgb(1, 2, 3));
    for (theme, fault) in [
        ("\npaper = 'red'", "line 2 should be like"),
        ("paper = ['rouge', 1, 'red']", "`rouge` is no colour"),
        ("papier = ['red', 1, 'red']", "no role `papier`"),
    ] {
        assert!(with_theme(theme).app.finish().concat().contains(fault), "{fault}");
    }
}

#[test]
fn under_gnu_screen_the_mouse_starts_off_so_that_esc_arrives() {
    let in_screen = Abilities { is_gnu_screen: true, ..Abilities::FULL };
    assert!(!Context::new(None, in_screen, |_| {}, mpsc::channel().0).settings.mouse);
}
