//! Time on the board, the tools that revise it, and looking over a replay.

use super::*;
use crate::formats::code;
use crate::game::library::campaign;
use crate::rules::testing::board;

/// One dead end, two cells below the line.
const FORK: &str =
    "name = 'Fork'\nboard = \"# . . . . # \\n > . . . . W \\n # . # # # # \\n # . # # # #\"";

#[track_caller]
fn assert_board(game: &mut Game, expected: &str) {
    let (level, laid) = code::read(&game.press("c").clipboard).unwrap();
    assert_eq!(laid.unwrap_or(level.board), board(expected));
    game.press("esc");
}

#[test]
fn each_open_end_says_how_it_stands_and_none_of_it_is_help() {
    let mut game = Game::playing(FORK);
    game.press("d l l d").shows("Will spill short of OUT").lacks("From the cross");
    game.press("d l l")
        .shows("Will deliver ★☆☆")
        .press("home l J J")
        .shows("Will spill on tick 2")
        .lacks("Will deliver")
        .shows("From the cross, tick 1")
        .shows("▶ 4")
        .shows("✕ 2")
        .shows("add 2")
        .shows("add 4");
    game.run().shows("spills 3 ticks").press("esc");
    game.press("g 2 4 enter a k").shows("2 longer").shows("▶ 6").shows("add 4").shows("add 6");
    game.press("u u u N N N").run().shows("Delivered").lacks("with help");
}

#[test]
fn ticks_come_on_with_a_race() {
    Game::playing(ROUND_THE_ROCK).press("L L").lacks("█1█").press("N").shows("█1█");
    Game::playing(FORK).shows(" end ").press("L L").shows("█1█");
}

#[test]
fn a_win_says_how_close_it_was() {
    let level = "board = '''# . # # \n > . . W \n # . # #'''";
    Game::playing(level).press("7 j 2 k k 2 j l 1").run().shows("A dead heat!");
}

#[test]
fn with_no_cross_left_the_pen_bends_the_line_that_it_leaves() {
    let mut game = Game::playing("board = '''> . . . \n # . . W'''\n[stock]\ncross = 0");
    game.press("d l l d h d j l");
    assert_board(&mut game, "> ─ ┐ ─ / # . └ W");
}

#[test]
fn leaving_for_the_next_level_counts_a_delivery_that_was_foreseen() {
    let mut game = Game::new(Start::Title);
    game.press("enter L L L L").shows("Will deliver ★★★").press("n").shows("Round the bend");
    game.press("esc").click("Levels").shows("★★★");
}

#[test]
fn a_stroke_of_the_pen_is_one_move_and_escape_only_lifts_it() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("d right right down left down esc").shows("Wets 6").press("up").shows("Wets 6");
    game.press("u").shows("Wets 0").press("U").shows("Wets 6");
}

#[test]
fn the_pen_lifts_at_the_outlet_and_only_the_player_moves_it() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("d l l j h j").shows("lift pen").press("l").lacks("lift pen");
    let line = "> ─ ─ ┐ / . # ┌ ┘ / . . └ W";
    assert_board(game.press("k h"), line);
    for (keys, answer) in [("i", "esc close"), ("i i", "esc close"), ("u l j", "lift pen")] {
        let mut game = Game::playing(ROUND_THE_ROCK);
        game.press("d l j").press(keys).shows(answer).press("j");
        assert_board(&mut game, "> ─ ┐ . / . # │ . / . . └ W");
    }
}

#[test]
fn the_mouse_branches_pulls_and_goes_to_an_open_end() {
    let mut game = Game::playing(FORK);
    let area = game.board_area();
    let cell = |row, col| cell_middle(area, (4, 6), row, col);
    game.drag(&[cell(1, 0), cell(1, 5)]).drag(&[cell(1, 1), cell(3, 1)]).shows("A cross keeps");
    game.press("a").drag(&[cell(1, 3), cell(0, 3)]).click("✕ 2").press("?").click("erase");
    assert_board(&mut game, "# . . ┌ ┐ # / > ┼ ─ ┘ └ W / # │ # # # # / # . # # # #");
    assert_board(game.press("u"), "# . . ┌ ┐ # / > ┼ ─ ┘ └ W / # │ # # # # / # │ # # # #");
}

#[test]
fn marks_and_checkpoints_come_back() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("L L J H J").run().press("esc R").shows("Started afresh. u").press("L s L j j h f");
    let mut game = game.reopened(Start::Play(pack(ROUND_THE_ROCK), Some(0)));
    game.shows("dry").press("s s").shows("Checkpoint 1 of 2").shows("Wets 2").lacks("dry");
    game.press("s").shows("Wets 3").shows("dry").press("R u").shows("Wets 3");
}

#[test]
fn every_level_and_a_twelve_by_twelve_are_whole_with_room_for_arms_at_80_by_24() {
    let twelve = crate::game::Recipe {
        kind: PuzzleKind::Classic,
        side: 12,
        difficulty: Difficulty::Easy,
        seed: 1,
    }
    .level();
    let catalog = campaign::catalog();
    let levels =
        catalog.chapters().flat_map(|pack| &pack.entries).map(|entry| entry.puzzle().level.clone());
    for level in levels.chain([twelve]) {
        let area = Game::playing(&level::write(&level)).board_area();
        let (width, height) = (level.board.width(), level.board.height());
        assert!(
            usize::from(area.width) >= 4 * width && usize::from(area.height) >= 2 * height - 1,
            "{}",
            level.name
        );
    }
}

#[test]
fn a_fifty_by_fifty_is_whole_at_200_by_50_and_as_an_overview_anywhere() {
    let mut game = Game::new(Start::Play(fixture("judge/fifty.in"), Some(0)));
    let area = game.press("enter").resize(200, 50).board_area();
    assert_eq!((area.width >= 100, area.height), (true, 50));
    game.resize(80, 24).press("z g 2 5 , 2 5 enter").shows("@").shows("I").shows("O");
}

#[test]
fn a_replay_is_looked_over_by_keys_wheel_and_minimap() {
    let mut game = Game::new(replay_of(fixture("judge/fifty.in"), 0));
    game.press("g 2 0 space 3 0 enter").shows("At row 20, column 30").shows("code ");
    game.press("L J").shows("At row 21, column 31");
    game.mouse(MouseEventKind::Scroll(ScrollDirection::Down), (9, 9))
        .shows("At row 25, column 31")
        .shows("tick 0 of");
    game.drag(&[(66, 19)])
        .lacks("At row 25, column 31")
        .shows("At row")
        .press("end")
        .lacks("At row");
    Game::new(replay_of(fixture("judge/sample.in"), 0)).press("end").shows("Tick 15 wets ");
}

#[test]
fn a_files_boards_are_found_by_number_sorted_and_narrowed() {
    let mut game = Game::new(Start::Play(fixture("judge/random.in"), None));
    game.press("g 1 2 8 enter").shows("›  Board 128").press("home");
    let scores = |game: &Game| -> Vec<usize> {
        let score = |line: &str| line.split_once('×')?.1.split_whitespace().nth(1)?.parse().ok();
        game.screen().lines().filter(|line| line.contains("Board ")).filter_map(score).collect()
    };
    let unsorted = scores(&game);
    let sorted = scores(game.press(">").shows("best first"));
    assert!(
        sorted.len() > 9
            && sorted.is_sorted_by(|a, b| a >= b)
            && !unsorted.is_sorted_by(|a, b| a >= b)
    );
    game.shows("delivered").press("> > >").lacks("delivered").shows("spilled");
}
