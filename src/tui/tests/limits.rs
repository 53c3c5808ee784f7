//! Repair and turn puzzles, from a level file, a judge board and the editor.

use super::*;
use crate::formats::code;
use crate::rules::Limits;

const REPAIR: &str = r#"
name = "Two wrong"
hint = "The short way is not worth saving."
board = "> . . . \n . . . . \n # # . W"
start = "> - 7 . \n . L J . \n # # L W"
limits = { changes = 2 }
"#;

pub const TURN: &str = r#"
name = "Round about"
board = "> . . \n # . . \n # . W"
start = "> | L \n # J F \n # 7 W"
limits = { turn_only = true }
"#;

#[test]
fn changes_are_marked_counted_limited_and_refunded() {
    let mut game = Game::playing(REPAIR);
    game.shows("0 of 2").press("4 7").shows("1 of 2").press("j 2").shows("2 of 2");
    assert_eq!(game.screen().matches('*').count(), 3);
    game.press("l 1")
        .shows("No changes left")
        .press("h x")
        .shows("1 of 2")
        .press("k 1")
        .shows("0 of 2");
    game.press("4");
    game.reopened(Start::Play(pack(REPAIR), Some(0))).shows("1 of 2").press("X").shows("0 of 2");
}

#[test]
fn a_turn_puzzle_takes_turns_by_key_click_and_pen_and_nothing_else() {
    let mut game = Game::playing(TURN);
    game.press("7").shows("can only be turned").press("x space").shows("Wets 1");
    game.drag(&[cell_middle(game.board_area(), (3, 3), 0, 2)]).press("space").shows("Wets 2");
    game.press("J H J L").run().shows("Delivered  ★★★");
}

#[test]
fn hints_begin_with_the_levels_own_and_lead_to_par_from_a_mistake() {
    let mut game = Game::playing(REPAIR);
    game.shows("of par").press("7 i").shows("The short way").press("i").shows("Off track");
    for (game, hints) in
        [(&mut game, 12), (Game::playing(TURN).shows("of par").press("l space"), 24)]
    {
        (0..hints).for_each(|_| drop(game.press("i").screen()));
        game.run().shows("Delivered  ★★★").shows("with help");
    }
}

#[test]
fn a_judge_board_offers_each_kind_with_what_it_can_reach() {
    let file = "2\n3\n17 10 6\n0 0 0\n0 0 40\n2\n17 0\n0 33\n";
    let open = |path: &Path| Start::Play(folder::open(path, GivenPipes::Keep).unwrap(), Some(0));
    let mut game = Game::with_file(file, open).0;
    game.shows("par 7").shows("Delivering takes 2").shows("› Repair, 2");
    game.lacks("Repair, 1").lacks("Turn");
    game.press("enter").shows("0 of 2").shows("of par 3").press("n");
    game.shows("Board 2").shows("No pipes can make it");
}

#[test]
fn the_list_of_boards_counts_the_stars_of_every_puzzle_that_a_board_makes() {
    let wide = format!("1\n7\n17 0 0 0 0 0 36\n{}", "0 0 0 0 0 0 0\n".repeat(6));
    let open = |path: &Path| Start::Play(folder::open(path, GivenPipes::Keep).unwrap(), None);
    let mut game = Game::with_file(&wide, open).0;
    game.lacks("★").press("enter").shows("Repair, 5").click("Repair, 5");
    game.press("L L L L").run().shows("★★★").press("esc esc esc").shows(" 3★");
    game.press("enter").click("Free").shows("of par").press("L L L L").run();
    game.press("esc esc esc").shows(" 4★");
}

#[test]
fn the_editor_makes_a_turn_puzzle_of_laid_pipes_and_shares_it() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    game.press("L L J H J e tab end right esc R").shows("Start of turn").shows("proven").press("c");
    let (level, laid) = code::read(&game.clipboard).unwrap();
    assert!(game.clipboard.starts_with("riser2-") && laid.is_none());
    assert_eq!((level.limits, level.start().open_cells()), (Limits::Turn(None), 9));
    assert!(level.par.is_some() && level.verify(level.start().clone()).is_none());
}

#[test]
fn a_double_click_opens_a_puzzle_and_leaves_it_as_it_is() {
    let open = |path: &Path| Start::Play(folder::open(path, GivenPipes::Keep).unwrap(), Some(0));
    let mut game = Game::with_file(include_str!("../../../levels/contest/sample.in"), open).0;
    let row = game.screen().lines().position(|line| line.contains("Repair, 2")).unwrap() as u16;
    for _ in 0..2 {
        game.drag(&[(16, row)]).shows("0 of 2");
    }
    game.drag(&[(16, row)]).drag(&[(16, row)]).shows("1 of 2");
}
