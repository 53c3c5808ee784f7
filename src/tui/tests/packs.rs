//! A friend's pack, from the day that it comes to the day that it is taken off the list.

use std::fs;

use super::*;

const PACK: &str = include_str!("../../../tests/fixtures/levels/format-3.toml");

/// A game on which a file of this `name` and `text` has been dropped.
fn drop_on(game: Game, name: &str, text: &str) -> (Game, PathBuf) {
    let file = game.home.path().join(name);
    fs::write(&file, text).unwrap();
    let mut game = game.reopened(Start::Title);
    game.send(input::Event::Paste(file.to_str().unwrap().to_owned()));
    (game, file)
}

/// With the first two levels at par.
fn played() -> (Game, PathBuf) {
    let (mut game, file) = drop_on(Game::new(Start::Title), "friday.toml", PACK);
    game.shows("Three for Friday").shows("Short ones").press("enter L L J H J").run();
    game.press("enter J L K").run().shows("Delivered");
    (game, file)
}

#[test]
fn a_played_pack_stays_in_levels_and_is_continued() {
    let mut game = played().0.reopened(Start::Title);

    game.click("Levels").shows("Three for Friday").shows("★★·").press("esc");
    game.click("Continue").shows("Three for Friday 3 of 3").press("p").shows("Café");
}

#[test]
fn a_pack_is_taken_off_the_list_and_comes_back_with_its_stars() {
    let (game, file) = played();
    let mut game = game.reopened(Start::Title);
    game.click("Levels").press("x").click("Take it off").lacks("Friday").lacks("off the list");
    let mut game = game.reopened(Start::Title);
    game.click("Levels").lacks("Friday");
    assert_eq!(fs::read_to_string(file).unwrap(), PACK);
    drop_on(game, "friday.toml", PACK).0.shows("★★·");
}

#[test]
fn a_second_edition_says_what_changed_and_keeps_the_other_stars() {
    let second = PACK.replace("par = 4", "par = 4\nstock.cross = 0").replace("long way", "way");
    for name in ["friday.toml", "friday (1).toml"] {
        let (mut game, _) = drop_on(played().0, name, &second);
        game.shows("1 new or changed").shows("★··");
        let mut game = game.reopened(Start::Title);
        game.click("Levels").lacks("or changed");
        assert_eq!(game.screen().matches("Three for Friday").count(), 1);
    }
}

#[test]
fn a_bad_level_is_named_and_the_others_play() {
    let (mut game, _) =
        drop_on(Game::new(Start::Title), "a", &PACK.replace("par = 6", "par = six"));
    game.shows("left").press("enter").shows("1 of 2 · Café au lait");
    assert!(game.app.finish().concat().contains("level 1 is left out"));
}

#[test]
fn a_dropped_folder_stays_in_the_list_with_its_par_as_a_claim_until_it_is_taken_off() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("about.txt"), "From a friend").unwrap();
    fs::write(folder.path().join("a.toml"), "board = '> . . W'\npar = 1").unwrap();
    let mut game = Game::new(Start::Title);
    game.send(input::Event::Paste(folder.path().to_str().unwrap().to_owned()))
        .shows("par 1, unconfirmed");
    let mut game = game.reopened(Start::Title);
    game.click("Levels").press("left").shows("From a friend").shows("par 1, unconfirmed");
    game.press("x enter").lacks("From a friend");
}

#[test]
fn sharing_a_level_says_what_its_code_leaves_out() {
    Game::playing(ROUND_THE_ROCK).press("c").shows("leaves out the level's text and the solution.");
}
