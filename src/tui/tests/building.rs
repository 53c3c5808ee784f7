//! Playing one level.

use super::*;

const PAR_STROKE: &str = "L L J H J";

#[test]
fn a_drawn_line_is_delivered_in_its_own_time() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press(PAR_STROKE).shows("Wets 6 of par 6").press("enter");
    game.pass(Duration::from_millis(550)).shows("Score 3 of par 6").shows("tick 3");
    game.press("space").pass(Duration::from_secs(9)).shows("Paused").shows("tick 4");
    game.press("space")
        .pass(Duration::from_secs(9))
        .pass(Duration::from_secs(9))
        .shows("Delivered  ★★★");
    assert!(!game.app.is_animating());
}

#[test]
fn a_spill_explains_itself_and_one_key_goes_to_the_leak() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("1 right 1 right 1 home").run().shows("Spilled").shows("column 4").shows("Tick 4");
    game.shows("Wet 3, for no stars").lacks("Score");
    game.press("enter 4 down 5 left 3 down 6").shows("Wets 6 of par 6");
}

#[test]
fn a_refused_move_says_why_until_the_next_key() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.shows("Left to lay: no crosses");
    game.press("7").shows("No crosses left").press("down").lacks("No crosses left");
    game.press("space").shows("A rock takes no pipe.");
}

#[test]
fn the_mouse_draws_selects_cycles_and_undoes_a_whole_drag() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    let board = game.board_area();
    let cell = |row, col| cell_middle(board, (3, 4), row, col);
    game.drag(&[cell(0, 0), cell(0, 3), cell(1, 3), cell(1, 2), cell(2, 2), cell(2, 3)])
        .shows("Wets 6");
    game.click("u undo").shows("Wets 0");
    game.drag(&[cell(0, 2)])
        .drag(&[cell(0, 1)])
        .shows("Wets 0")
        .drag(&[cell(0, 1)])
        .shows("Wets 1");
    game.mouse(MouseEventKind::Down(MouseButton::Right), cell(0, 1)).shows("Wets 0");
}

#[test]
fn following_hints_ends_at_par_and_is_marked() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("2");
    game.press("i").shows("Shut off").press("i").shows("Off track").press("i");
    game.shows("go back on track").press("i").shows("back on track. u");
    for _ in 0..6 {
        game.press("i i i");
    }
    game.press("i").shows("No better run is known.").run().shows("★★★").shows("Reached with help.");
}

#[test]
fn a_hint_keeps_the_ticks_and_escape_only_closes_it() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("N");
    game.press("L i").shows("On track").shows("█1█").press("esc").lacks("On track").shows("Wets 2");
}

#[test]
fn show_me_leaves_the_board_alone() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("L 4 m").shows("counts as help").press("enter").pass(Duration::from_secs(9));
    game.shows("Score 6").shows("Tinted cells differ").press("esc").shows("Wets 2");
}

#[test]
fn a_result_short_of_par_has_a_free_finding_and_one_at_par_has_its_idea() {
    let mut game = Game::playing("name = 'a'\nboard = \"> . . W \\n # . . #\"");
    game.press("L")
        .run()
        .shows("Room for a pull")
        .press("esc a j")
        .run()
        .lacks("with help")
        .shows("The key: ");
    game.press("esc u").run().press("i").shows("changes 2 tinted");
}

#[test]
fn a_wrong_par_is_put_right_and_the_stars_agree() {
    let mut game = Game::playing("name = 'a'\npar = 2\nboard = \"> . . W \\n # . . #\"");
    game.shows("of par 4").press("L").run().shows("Delivered ★☆☆");
    game.press("esc").shows("2 ★☆☆");
}

#[test]
fn keys_that_come_while_a_level_is_made_wait_for_it() {
    let mut game = Game::new(Start::Title);
    game.click("Endless").press("end enter ctrl+u").type_in("8").press("enter");
    for key in [KeyCode::Enter, KeyCode::Char('n'), KeyCode::Char('n')] {
        game.app.handle(input::Event::Key(key.into()));
    }
    game.pass(Duration::ZERO).shows("seed 10").press("esc").shows("Difficulty").shows(" 10 ");
}

#[test]
fn a_level_without_par_gets_one_or_says_that_it_has_no_route() {
    Game::playing("format = 1\nname = \"a\"\nboard = \"> . . \\n . . W\"").shows("of par 3");
    Game::playing("format = 1\nname = \"a\"\nboard = \"> . # W\"").shows("no route");
}

#[test]
fn work_and_its_history_come_back_and_one_key_starts_afresh() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press(PAR_STROKE).run().press("esc X");
    let mut game = game.reopened(Start::Title);
    game.shows("Round the rock").press("enter").shows("Your best").press("u").shows("Wets 6");
    let mut game = game.reopened(Start::Play(pack(ROUND_THE_ROCK), Some(0)));
    game.shows("Resumed").shows("R starts afresh").press("R").shows("Wets 0");
}

#[test]
fn a_small_window_pauses_and_takes_no_moves() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press(PAR_STROKE).press("enter").resize(39, 12).shows("too small").press("esc X");
    assert!(!game.app.is_animating());
    game.resize(40, 12).shows("Paused").press("esc").shows("Wets 6");
}

#[test]
fn a_replay_steps_both_ways_seeks_and_is_taken_over() {
    let mut game = Game::new(replay_of(fixture("judge/sample.in"), 0));
    game.shows("Paused").shows("tick 0 of").press("right right right left").shows("Score 2");
    let (x, y) = game.find("▲");
    game.drag(&[(x, y), (79, y)]).shows("Score 18").press("n end").shows("Score 14");
    game.press("enter").shows("Wets 14").press("esc").shows("Boards");
}

#[test]
fn a_large_board_scrolls_with_the_cursor() {
    let mut game = Game::new(Start::Play(fixture("judge/fifty.in"), Some(0)));
    game.press("enter pgdn pgdn pgdn pgdn").shows("row 50, column");
    let cursor = game
        .buffer
        .content
        .iter()
        .filter(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED));
    assert!(cursor.count() >= 2);
}
