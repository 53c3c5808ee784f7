//! What a newcomer is shown, and where Continue and Next lead.

use std::fs;

use super::modes::solve;
use super::*;
use crate::game::library::campaign;

/// Delivers the first chapter's level at par, and stays on its result.
fn win(game: &mut Game, entry: usize) -> &mut Game {
    let catalog = campaign::catalog();
    let level = &catalog.packs[0].entries[entry].puzzle().level;
    solve(game.shows(&level.name), level);
    game.run().shows("Delivered  ★★★")
}

#[test]
fn a_level_brings_one_key_at_most_and_the_later_ones_work_unseen() {
    let keys = ["space lay pipe", "d pen", "a pull", "x erase", "Bow tie", "7 for a", "i hint"];
    let mut game = Game::new(Start::Title);
    game.press("enter").shows("Press space to lay").press("d l l l l").shows("Wets 4");
    for (level, key) in keys.iter().enumerate() {
        game.shows(key).lacks("no crosses");
        for later in &keys[level + 1..] {
            game.lacks(later);
        }
        game.press("n");
    }
    game.shows("One line 1 of").shows("i hint").shows("no crosses").press("p").shows("Dead heat");
    game.resize(40, 12).press("n n n n n n n n n n").shows("i hint");
}

#[test]
fn a_first_run_shows_no_controls_unless_it_is_paused() {
    let mut game = Game::new(Start::Title);
    game.press("enter d l l l l enter").shows("enter skip").lacks("step back");
    game.press("space").shows("step back").press("enter").shows("Delivered").lacks("replay");
}

#[test]
fn a_lesson_names_the_players_own_key_in_the_smallest_window_too() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("config")).unwrap();
    fs::write(home.path().join("config/config.toml"), "[keys]\npen = 'f2'").unwrap();
    let mut game = Game::with(Start::Title, home, |_| {});
    game.press("enter n").shows("Press f2 to").resize(40, 12).shows("Press f2 to");
    game.press("n").shows("Press a and");
}

#[test]
fn outside_the_campaign_the_footer_has_the_tools_that_were_met() {
    let elsewhere = || Start::Play(pack(ROUND_THE_ROCK), Some(0));
    let mut game = Game::new(elsewhere());
    game.lacks("d pen").press("esc j enter j enter");
    win(&mut game, 1);
    game.reopened(elsewhere()).shows("d pen").lacks("a pull");
}

#[test]
fn continue_passes_over_what_is_finished_and_returns_to_what_is_taken_apart() {
    let mut game = Game::new(Start::Title);
    win(game.press("enter n"), 1).press("p");
    win(&mut game, 0);
    let mut game = game.reopened(Start::Title);
    // One star finishes a level too, and looking at a finished one changes nothing.
    game.press("enter").shows("Elbow room").run().shows("★☆☆").press("p p");
    let mut game = game.reopened(Start::Title);
    game.press("enter").shows("Two islands").press("p x");
    game.reopened(Start::Title).press("enter").shows("Elbow room").shows("Resumed");
}

#[test]
fn a_half_played_level_is_continued_in_its_place_on_the_course() {
    let mut game = Game::new(Start::Title);
    game.press("enter space");
    let mut game = game.reopened(Start::Title);
    game.press("enter").shows("Resumed").shows("First pipes 1 of 7").press("n").shows("2 of 7");
}

#[test]
fn a_wide_name_leaves_room_for_the_word_continue() {
    let level = format!("name = '{}'\nboard = '> . W'", "很长的名字".repeat(8));
    let mut game = Game::playing(&level).reopened(Start::Title);
    game.shows("Continue").shows("很").resize(40, 12).shows("Continue").shows("很");
}

#[test]
fn the_title_keeps_half_of_its_entries_under_more() {
    let mut game = Game::new(Start::Title);
    game.lacks("Editor").click("More").click("Editor").shows("open cells");
}

#[test]
fn challenges_are_listed_under_their_chapter_and_end_no_chapter() {
    let course = campaign::catalog().packs[0].course().len();
    let mut game = Game::new(Start::Title);
    game.click("Levels").shows("optional").click("Challenges").press("enter");
    win(game.shows("First pipes, challenge 1 of"), course).press("enter").shows("challenge 2 of");
    game.press("esc").click("Dead heat");
    win(&mut game, course - 1).press("enter").shows("optional challenges").press("enter");
    game.shows("One line 1 of");
}

#[test]
fn a_list_of_levels_goes_round_and_a_click_in_it_is_enter() {
    let mut game = Game::new(Start::Title);
    game.click("Levels").press("up").shows("›  Board 2").press("down").shows("›  First drop");
    game.click("Photo finish").shows("open valve");
}

#[test]
fn a_click_opens_a_daily_as_it_does_a_level() {
    let mut game = Game::new(Start::Title);
    game.click("Daily").click("Classic").shows("Daily 2027-01-04").shows("open valve");
}

#[test]
fn the_first_pull_works_from_where_the_pen_left_off() {
    let mut game = Game::new(Start::Title);
    game.click("Levels").click("The scenic route").press("d l l a k").shows("Wets 4");
    game.press("a k").shows("Wets 6");
}

#[test]
fn the_same_arrow_pulls_on_while_there_is_room_and_then_only_moves() {
    let mut game = Game::playing("board = \"# . . #\\n# . . #\\n. . . .\\n> . . W\"");
    game.press("d l l a k k").shows("Wets 6").press("k").shows("Wets 8");
    game.press("k").shows("Wets 8").press("j").shows("Wets 8");
}

#[test]
fn next_and_previous_move_through_every_list() {
    for list in ["Levels", "Daily", "More"] {
        let [mut by_arrow, mut by_letter] = [(); 2].map(|()| Game::new(Start::Title));
        by_arrow.click(list).press("down down up");
        assert_eq!(by_letter.click(list).press("n n p").screen(), by_arrow.screen(), "{list}");
    }
}
