//! The three things that people use riser for, from end to end.

use tempfile::TempDir;

use crate::pty::{END, ESC, LEFT, Pty, RIGHT};

#[test]
fn a_newcomer_plays_the_first_level() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(home.path(), "exec riser");
    game.shows("Start here")
        .send("\r")
        .shows("Wets 0")
        .send(&"\x1b[1;2C".repeat(4))
        .send("\r")
        .shows("Delivered");
    assert!(game.send("q").exit().success());
    Pty::start(home.path(), "exec riser").shows("Continue").send("j\r").shows("★···");
}

#[test]
fn the_contests_sample_is_played_from_a_pipe() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(home.path(), "cat sample.in | riser - --pace fast");
    game.shows("Free")
        .send(END)
        .send("\r")
        .shows("Wets 18")
        .send("\r")
        .shows("Delivered")
        .shows("Score 18");
    game.send("n").shows("Wets 14");
    game.send("\r\r").shows("Spilled").shows("Wet 14");
    game.send("\r")
        .shows("open valve")
        .send(ESC)
        .shows("Play it as")
        .send(ESC)
        .shows("Boards")
        .shows("14 spilled");
}

#[test]
fn a_judge_board_opens_under_each_choice_of_pipes() {
    let home = TempDir::new().unwrap();
    let open = |pipes: &str| {
        Pty::start(home.path(), &format!("exec riser play sample.in --case 2 --pipes {pipes}"))
    };
    open("lock").shows("Wets 14").send(" ").shows("That pipe is fixed.");
    open("clear").shows("Wets 0").shows("14");
    open("scramble").shows("Board 2").until("another score", |game| {
        game.wrote("Wets") && !game.parser.screen().contents().contains("Wets 14")
    });
}

#[test]
fn the_contests_sample_is_replayed() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(home.path(), "exec riser replay sample.in");
    game.shows("Paused").shows("tick 0 of").send(&RIGHT.repeat(3)).send(LEFT).shows("Tick 2 wets");
    game.send(END).shows("Delivered").shows("Score 18").send("\r").shows("open valve");
}

#[test]
fn a_command_wins_over_a_folder_of_its_name() {
    let home = TempDir::new().unwrap();
    let folder = "mkdir -p ~/keys; cp sample.in ~/keys; cd; exec riser";
    Pty::start(home.path(), &format!("{folder} ./keys")).shows("Boards");
    assert!(Pty::start(home.path(), &format!("{folder} keys")).exit().success());
}
