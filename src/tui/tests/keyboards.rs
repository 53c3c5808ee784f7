//! Other keyboards, text fields, and what a screen reader is given.

use super::*;

fn alt(game: &mut Game, code: KeyCode) -> &mut Game {
    game.send(input::Event::Key(KeyEvent::new(code).modifiers(KeyModifiers::ALT)))
}

#[test]
fn another_keyboard_plays_as_the_usual_one_unless_its_key_is_rebound() {
    let usual = Game::playing(ROUND_THE_ROCK).type_in("LL4j6").screen();
    for keys in ["ДД4о6", "ＬＬ４ｊ６", "LL'j-"] {
        assert_eq!(Game::playing(ROUND_THE_ROCK).type_in(keys).screen(), usual, "{keys}");
    }
    let mut game = Game::with(
        Start::Play(pack(ROUND_THE_ROCK), Some(0)),
        TempDir::new().unwrap(),
        |settings| {
            settings.keys = [("faster".to_owned(), vec!["&".to_owned()])].into();
        },
    );
    game.type_in("&").shows("Wets 0").type_in("１").shows("Wets 1");
}

#[test]
fn a_key_that_should_have_worked_gets_a_note_until_the_next() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.type_in("λ").shows("Latin keyboard").type_in("D").shows("Caps Lock");
    game.type_in("l").lacks("Caps Lock").shows("? help").type_in("Y").lacks("Caps Lock");
}

#[test]
fn alt_does_nothing_on_a_board_and_moves_by_words_in_a_field() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    let before = game.screen();
    for code in [KeyCode::Char('b'), KeyCode::Enter, KeyCode::Right] {
        assert_eq!(alt(&mut game, code).screen(), before);
    }
    alt(game.press("esc o").type_in("один two"), KeyCode::Char('b'))
        .type_in("& ")
        .shows("один & two");
    alt(game.press("end"), KeyCode::Backspace).lacks("two");
}

#[test]
fn the_terminals_cursor_rests_on_what_is_chosen() {
    let caret = |game: &mut Game| game.caret.map(|(at, is_shown)| (at.into(), is_shown));
    let mut game = Game::new(Start::Title);
    assert_eq!(caret(game.press("down")), Some((game.find("Levels"), false)));
    let (x, y) = game.press("o").type_in("abc").find("abc");
    assert_eq!(caret(game.press("left")), Some(((x + 2, y), true)));
    let mut game = Game::playing(ROUND_THE_ROCK);
    assert_eq!(
        caret(game.press("right")),
        Some((cell_middle(game.board_area(), (3, 4), 0, 2), false))
    );
}

#[test]
fn the_panel_can_say_what_a_cell_holds() {
    let start = Start::Play(pack(ROUND_THE_ROCK), Some(0));
    let mut game = Game::with(start, TempDir::new().unwrap(), |settings| settings.describe = true);
    game.shows("Row 1, column 2: empty.").press("4").shows("elbow").shows("tick 1");
    game.press("down").shows("Row 2, column 2: rock.");
}

#[test]
fn the_arcade_is_not_ended_by_a_slip() {
    let mut game = Game::new(Start::Arcade { seed: Some(1) });
    game.press("enter enter").shows("Lay a pipe").pass(Duration::from_secs(1)).shows("rush");
    game.send(input::Event::FocusLost).shows("go on");
    game.press("q").shows("ends your arcade game").press("enter").shows("go on");
    game.press("q down");
    assert!(!game.app.has_quit());
    assert!(game.press("enter").app.has_quit());
}

#[test]
fn copied_is_said_only_when_it_is_known() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("c").shows("riser1-").shows("was asked to copy").lacks("Copied");
    game.app.context.clipboard = |_| true;
    game.press("c").shows("Copied.").shows("riser1-");
}
