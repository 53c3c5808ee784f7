//! Hints, notes and the fill key, as they are played.

use super::*;

const TWO_WAYS: &str = "board = \"# . . . # \\n > . # . W \\n # . . . #\"\nstock.cross = 0";
/// After two corridors, it takes a supposition of five steps.
const RING: &str = "board = '''
. . . # # #
. # . # # #
. . . . . W
# # . . . #
# # . . . #
# # ^ # # #'''";

fn walls(game: &Game) -> usize {
    game.board_area().positions().filter(|&at| game.buffer[at].symbol() == "×").count()
}

#[test]
fn the_three_presses_are_about_one_step_and_a_chain_can_be_walked() {
    let mut game = Game::playing(RING);
    game.shows("of par 16").press("i").shows("Corridors run on");
    game.press("i")
        .shows("No stopping")
        .press("tab")
        .shows("at least 5 ticks")
        .press("i")
        .shows("2 tinted pipes");
    game.press("i i i i").shows("Suppose one thing").press("i").shows("1/").shows("×?");
    game.press("tab").shows("2/").shows("Supposing that");
    let before = game.press("i u").screen();
    assert_ne!(game.press("U").screen(), before);
}

#[test]
fn a_note_is_saved_steers_the_fill_key_and_is_one_step_to_undo() {
    let mut game = Game::playing(TWO_WAYS);
    game.shows("of par 5").press("f J").shows("no join there").lacks("dry");
    assert_eq!([walls(&game), walls(game.press("u")), walls(game.press("U"))], [1, 0, 1]);
    let mut game = game.reopened(Start::Title);
    assert_eq!(walls(game.click("Continue")), 1);
    game.shows("of par 5").press("!").shows("Will deliver");
    game.press("u").lacks("Will deliver").press("U").run().shows("Delivered").lacks("with help");
}

#[test]
fn a_mark_and_a_drag_note_a_side_and_a_mark_alone_is_as_it_was() {
    let mut game = Game::playing(TWO_WAYS);
    let area = game.board_area();
    let cell = |row, col| cell_middle(area, (3, 5), row, col);
    assert_eq!(walls(game.press("f").drag(&[cell(1, 1), cell(2, 1)]).lacks("dry")), 1);
    game.press("k f l").shows("dry");
}

#[test]
fn a_small_window_gives_a_reason_the_rows_that_it_needs() {
    let mut game = Game::playing(RING);
    game.shows("of par 16").resize(40, 12).press("i i").shows("runs on.").lacks("…");
}
