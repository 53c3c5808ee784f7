//! What a daily puzzle's record says: its day, its time and its help.

use super::modes::solve;
use super::*;
use crate::formats::code;
use crate::game::library::Generated;
use crate::game::play::{Effort, Help};

const DAILY: Generated = Generated::Daily(TODAY, PuzzleKind::Classic);
const MINUTE: Duration = Duration::from_secs(60);

fn daily() -> Start {
    Start::Daily(TODAY, PuzzleKind::Classic)
}

fn deliver(game: &mut Game) -> Effort {
    solve(game, &DAILY.puzzle(&|| false).unwrap().level);
    game.run().shows("Delivered");
    game.app.context.progress.records().finishes.get(DAILY).unwrap().effort.unwrap()
}

fn pass_midnight() {
    DATE.set(DATE.get().tomorrow().unwrap());
}

#[test]
fn a_daily_that_was_opened_on_its_day_keeps_the_streak_when_it_is_continued_later() {
    let game = Game::new(daily());
    pass_midnight();
    let mut game = game.reopened(Start::Title);
    deliver(game.press("enter"));
    game.shows("Your streak: 1 day.");
}

#[test]
fn the_daily_screen_turns_to_the_new_day_unless_an_earlier_one_was_chosen() {
    let mut game = Game::new(Start::Title);
    game.click("Daily").shows("Today, 4 January");
    assert!(game.app.status().shows_date);
    pass_midnight();
    game.pass(Duration::ZERO).shows("Today, 5 January").press("left left");
    pass_midnight();
    game.pass(Duration::ZERO).shows("Sunday, 3 January");
}

#[test]
fn time_counts_from_the_first_look_however_the_puzzle_is_left() {
    let mut game = Game::new(daily());
    game.pass(MINUTE).press("esc").pass(MINUTE).press("enter").pass(MINUTE).press("q");
    let mut game = game.reopened(daily());
    // As after Ctrl-C.
    game.pass(MINUTE);
    let mut game = game.reopened(daily());
    assert_eq!(deliver(game.pass(MINUTE)).time, 4 * MINUTE);
}

#[test]
fn each_way_from_a_daily_to_a_solution_is_help() {
    let effort_after = |look: fn(&mut Game) -> &mut Game| {
        let mut game = Game::new(daily());
        look(game.press("e").shows("m show")).press("esc");
        deliver(game.shows("Daily 2027"))
    };
    assert_eq!(effort_after(|editor| editor.press("enter esc")).help, Help::None);
    assert!(effort_after(|editor| editor.press("m esc")).help == Help::Solution);
    assert!(
        effort_after(|editor| editor.press("s enter").shows("Saved to")).help == Help::Solution
    );
    assert!(
        effort_after(|editor| editor.press("w").click("its solution").press("esc")).help
            == Help::Solution
    );
    assert!(effort_after(|editor| editor.press("enter i esc esc")).help != Help::None);
}

#[test]
fn help_in_the_editor_outlasts_an_interrupt() {
    let mut game = Game::new(daily());
    game.press("e").shows("m show").press("enter i");
    assert!(deliver(&mut game.reopened(daily())).help != Help::None);
}

#[test]
fn the_replay_of_a_levels_solution_is_help() {
    let game = Game::new(replay_of(pack(ROUND_THE_ROCK), 0));
    let mut game = game.reopened(Start::Play(pack(ROUND_THE_ROCK), Some(0)));
    game.press("L L J H J").run().shows("with help");
}

#[test]
fn a_friends_code_is_help_with_the_daily_only_if_it_is_solved() {
    let level = DAILY.puzzle(&|| false).unwrap().level.clone();
    let is_helped = |laid| {
        let mut game = Game::new(daily());
        game.send(input::Event::Paste(code::write(&level, laid))).lacks("Daily 2027").press("esc");
        deliver(game.shows("Daily 2027")).help != Help::None
    };
    assert_eq!([None, level.solution.as_ref()].map(is_helped), [false, true]);
}
