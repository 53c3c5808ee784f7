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
    let mut game = Game::new(replay_of(fixture("judge/sample.in"), 0));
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
        [monochrome, ascii].into_iter().flat_map(|flags| (0..5).map(move |zoom| (flags, zoom)))
    {
        let mut game =
            Game::with(Start::Play(pack(PLAIN), Some(0)), TempDir::new().unwrap(), flags);
        game.press("1 l 1 j h 1 h 1 f l l l 1");
        for _ in 0..zoom {
            game.press("z");
        }
        let board = game.board_area();
        let (width, height) = (board.width / 5, board.height.div_ceil(2));
        let cell = |game: &Game, (row, col): (u16, u16)| -> Vec<_> {
            let place = Rect::new(board.x + width * col, board.y + height * row, width, height);
            place.positions().map(|at| game.buffer[at].clone()).collect()
        };
        // Previewed, leaking, marked, dry, fixed, under the cursor and spilling are all one pipe.
        // The last is an empty cell.
        let cells = [(0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3), (0, 3)];
        let mut looks = cells.map(|at| cell(&game, at)).to_vec();
        looks.push(cell(game.run(), (0, 2)));
        for (index, look) in looks.iter().enumerate() {
            assert!(!looks[..index].contains(look), "state {index} at {width}×{height}");
        }
    }
}

/// The screen, then a letter for the colours of each character, and then what the letters mean.
fn in_colour(game: &Game) -> String {
    let mut styles = Vec::new();
    let mut letter = |cell: &ratatui::buffer::Cell| {
        let style = format!("{} on {}, {:?}", cell.fg, cell.bg, cell.modifier);
        let index = styles.iter().position(|known| *known == style).unwrap_or(styles.len());
        styles.extend((index == styles.len()).then_some(style));
        ('a'..='z').chain('A'..='Z').nth(index).unwrap()
    };
    let row =
        |row: Rect| row.positions().map(|at| letter(&game.buffer[at])).collect::<String>() + "\n";
    let letters: String = game.buffer.area.rows().map(row).collect();
    let key = ('a'..='z')
        .chain('A'..='Z')
        .zip(styles)
        .map(|(letter, style)| format!("{letter}: {style}\n"));
    format!("{}\n{letters}\n{}", game.screen(), key.collect::<String>())
}

#[test]
fn colours_at_a_large_scale_and_a_small_one() {
    assert_snapshot!("dark", in_colour(&half_built(|settings| settings.theme = ThemeName::Dark)));
    assert_snapshot!(
        "light",
        in_colour(half_built(|settings| settings.theme = ThemeName::Light).press("z"))
    );
}
