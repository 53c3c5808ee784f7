//! The moment after a run, and a replay as a lesson in breadth-first search.

use super::*;
use crate::formats::picture::Numbering;

const A_MOMENT: Duration = Duration::from_millis(200);

/// The cross splits the water on tick 2, and one of the three streams reaches OUT on tick 3.
const SPLIT: &str = r##"
name = "Split"
board = "# . # # \n > . . W \n # . # #"
par = 4
solution = "# | # # \n > + - W \n # | # #"
"##;

fn just_ended(keys: &str, flags: impl FnOnce(&mut Settings)) -> Game {
    let start = Start::Play(pack(ROUND_THE_ROCK), Some(0));
    let mut game = Game::with(start, TempDir::new().unwrap(), flags);
    game.press(keys).press("enter end").pass(A_MOMENT);
    game
}

/// At par, short of it, and spilled.
const RUNS: [&str; 3] = ["L L J H J", "L J J L", "L L J"];

#[test]
fn an_ending_moves_for_under_a_second_and_any_key_skips_it() {
    for keys in RUNS {
        let (mut waited, mut skipped) = (just_ended(keys, |_| {}), just_ended(keys, |_| {}));
        let board = |game: &Game| -> Vec<_> {
            game.board_area().positions().map(|at| game.buffer[at].clone()).collect()
        };
        let moving = board(&waited);
        assert!(waited.app.is_animating());
        assert!(!waited.pass(Duration::from_millis(750)).app.is_animating());
        assert!(!skipped.press("f5").app.is_animating());
        assert!(board(&skipped) == board(&waited) && moving != board(&waited), "{keys}");

        let reduced = just_ended(keys, |settings| settings.reduced_motion = true);
        assert!(!reduced.app.is_animating() && board(&reduced) == board(&waited), "{keys}");
    }
}

#[test]
fn only_par_turns_the_water_gold() {
    let is_gold = |keys| {
        let game = just_ended(keys, |_| {});
        game.buffer.content.iter().any(|cell| cell.bg == game.app.context.theme.gold)
    };
    assert_eq!(RUNS.map(is_gold), [true, false, false]);
}

#[test]
fn a_replay_shows_the_queue_and_what_it_adds() {
    let mut game = Game::new(replay_of(pack(SPLIT), 0));
    game.press("g 1 enter").shows("tick 1 of 3").shows("(2,2)").shows("Added for tick 2");
    game.shows("(2,3) (3,2) (1,2)").press("right").shows("(2,3) (3,2) (1,2)").shows("(2,4)");
    game.lacks("(2,2)").press("g 4 enter").shows("A tick from 0 to 3");
}

#[test]
fn a_cells_code_is_told_as_its_sides_and_the_legend_is_a_key_away() {
    let mut game = Game::new(replay_of(pack(ROUND_THE_ROCK), 0));
    game.press("g 1 space 4 enter").shows("code 6 = south 2 + west 4");
    game.press("g 1 space 1 enter").shows("code 17 = IN 16 + east 1");
    game.lacks("north 8").press("tab").shows("north 8").press("tab").lacks("north 8");
}

#[test]
fn a_replay_opens_on_a_tick_and_only_that_board_does() {
    let (pack, labels) = (fixture("judge/sample.in"), Some(Numbering::Codes));
    let mut game = Game::new(Start::Replay { pack, entry: 0, tick: 7, labels });
    game.shows("tick 7 of").press("esc down enter").shows("tick 0 of");
    assert_eq!(game.app.context.labels.get(), labels.map(Into::into));
}

#[test]
fn the_choice_of_labels_outlasts_the_board_and_the_screen() {
    // Neither board has a tick as high as its outlet's code.
    let mut game = Game::new(replay_of(fixture("judge/sample.in"), 0));
    game.lacks("40").press("N n").shows("Board 2").shows("40");
    game.press("enter").shows("Wets").shows("40").press("e").shows("40");
}

#[test]
fn fifty_by_fifty_shows_the_front_and_has_rulers_in_the_overview() {
    let mut game = Game::new(replay_of(fixture("judge/fifty.in"), 0));
    game.press("g 9 0 enter");
    let area = game.board_area();
    let board: String = area.positions().map(|at| game.buffer[at].symbol()).collect();
    assert!(board.contains('▚'), "the front is lost in\n{}", game.screen());

    game.press("z").shows("5  10  15  20  25  30  35  40  45  50").shows("~").shows("•");
}
