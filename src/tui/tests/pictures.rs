//! What each screen looks like.

use insta::assert_snapshot;

use super::*;
use crate::store::settings::Glyphs;

const EVERYTHING: &str = r#"
format = 1
name = "Everything"
about = "A rock, a fixed pipe and short stock."
board = "> . . . . . . \n . # - . . . . \n . . . . . . . \n . . . . N . ."

[stock]
cross = 1
"#;

/// Has wet, dry and fixed pipes, a leak and the cursor.
fn half_built(flags: impl FnOnce(&mut Settings)) -> Game {
    let mut game =
        Game::with(Start::Play(pack(EVERYTHING), Some(0)), TempDir::new().unwrap(), flags);
    game.shows("of par").press("L L L J j l 7 l");
    game
}

fn monochrome(settings: &mut Settings) {
    settings.theme = ThemeName::Monochrome;
}

fn ascii(settings: &mut Settings) {
    (settings.theme, settings.glyphs) = (ThemeName::Monochrome, Glyphs::Ascii);
}

#[test]
fn title_and_help() {
    assert_snapshot!("title", Game::new(Start::Title).screen());
    assert_snapshot!("help", Game::playing(ROUND_THE_ROCK).press("?").screen());
}

#[test]
fn a_level_from_building_to_its_ending() {
    let mut game = half_built(monochrome);
    assert_snapshot!("building", game.screen());
    assert_snapshot!("flowing", game.press("enter").pass(Duration::from_millis(600)).screen());
    assert_snapshot!("spilled", game.press("end").pass(Duration::from_secs(2)).screen());
    assert_snapshot!("delivered", Game::playing(ROUND_THE_ROCK).press("L L J H J").run().screen());
}

#[test]
fn the_smallest_window_and_the_plainest_glyphs() {
    assert_snapshot!("compact", half_built(monochrome).resize(40, 12).screen());
    assert_snapshot!("ascii", half_built(ascii).screen());
}

#[test]
fn judge_boards() {
    let mut game = Game::new(Start::Replay(fixture("judge/sample.in"), 0));
    assert_snapshot!("replay", game.press("end left left").screen());
    assert_snapshot!("picker", game.press("esc").screen());
}

#[test]
fn the_editor_and_the_arcade() {
    assert_snapshot!("editor", Game::new(Start::EditDraft).shows("proven").press("tab").screen());
    assert_snapshot!("arcade", Game::new(Start::Arcade { seed: Some(1) }).screen());
}

#[test]
fn without_colour_every_state_of_a_cell_differs_at_every_scale() {
    const PLAIN: &str = "format = 1\nname = \"a\"\nboard = \"> . . . . \\n . . - . N\"";
    for (flags, zoom) in
        [monochrome, ascii].into_iter().flat_map(|flags| (0..4).map(move |zoom| (flags, zoom)))
    {
        let mut game =
            Game::with(Start::Play(pack(PLAIN), Some(0)), TempDir::new().unwrap(), flags);
        game.press("1 l 1 j h 1 l l 1");
        for _ in 0..zoom {
            game.press("z");
        }
        let height = 4 - zoom;
        let cell = |game: &Game, row: u16, col: u16| -> Vec<_> {
            let board = game.app.board_area();
            let place =
                Rect::new(board.x + 2 * height * col, board.y + height * row, 2 * height, height);
            place.positions().map(|at| game.buffer[at].clone()).collect()
        };
        let mut looks = vec![
            cell(&game, 0, 1),
            cell(&game, 0, 2),
            cell(&game, 1, 1),
            cell(&game, 1, 2),
            cell(&game, 1, 3),
        ];
        game.run();
        looks.extend([cell(&game, 0, 1), cell(&game, 0, 2)]);
        // Previewed, leaking, dry, fixed, under the cursor, wet, spilling: all the same pipe.
        for (index, look) in looks.iter().enumerate() {
            assert!(!looks[..index].contains(look), "state {index} at height {height}");
        }
    }
}
