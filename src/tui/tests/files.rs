//! What is on screen is what is written, and nothing that a person made is lost.

use std::fs;

use super::*;
use crate::formats::code;
use crate::game::Snapshot;
use crate::game::editor::Editing;
use crate::rules::testing::board;
use crate::store::drafts::DraftKeeper;

const TWO_BOARDS: &str = "# Mine\n2\n3\n17 10 36\n0 0 0\n0 0 0\n2\n17 36\n0 0\n";
const MENDED: &str = "1\n3\n17 5 36\n0 0 0\n0 0 0\n";

fn play(file: &Path) -> Start {
    Start::Play(folder::open(file, GivenPipes::Keep).unwrap(), Some(0))
}

fn edit(file: &Path) -> Start {
    Start::EditFile(file.to_owned())
}

fn level_in(file: &Path) -> crate::rules::Level {
    level::read(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn a_judge_board_is_written_as_the_player_has_it_from_every_screen() {
    for keys in ["1 w", "1 enter end w", "1 r w", "1 e w", "1 enter end e w"] {
        let (mut game, file) = Game::with_file(TWO_BOARDS, play);
        let out = file.with_extension("in");
        if game.press("enter").press(keys).screen().contains("which kind") {
            game.click("as it is on screen");
        }
        game.click("another file").answer(&out).shows("Wrote");
        assert_eq!(fs::read_to_string(out).unwrap(), MENDED, "{keys}");
    }
}

#[test]
fn a_board_written_onto_its_own_file_keeps_the_rest() {
    let (mut game, file) = Game::with_file(TWO_BOARDS, play);
    game.press("enter 1 w").click("Update board 1").shows("Wrote").shows("What it");
    assert_eq!(fs::read_to_string(file.with_extension("old-1")).unwrap(), TWO_BOARDS);
    assert_eq!(fs::read_to_string(file).unwrap(), TWO_BOARDS.replace("17 10", "17 5"));
}

#[test]
fn the_code_copied_after_a_win_has_the_pipes_and_the_editor_keeps_them() {
    let mut game = Game::playing(ROUND_THE_ROCK);
    let (level, laid) = code::read(&game.press("L L J H J").run().press("c").clipboard).unwrap();
    assert_eq!(laid, Some(board("> ─ ─ ┐ / . # ┌ ┘ / . . └ W")));

    let begun = board("> ─ ┐ . / . # . . / . . . W");
    let mut game = Game::new(Start::EditCopy(Box::new(Snapshot {
        board: begun.clone(),
        ..Snapshot::of_level(level)
    })));
    assert_eq!(code::read(&game.press("c").clipboard).unwrap().1.as_ref(), Some(&begun));
    game.press("esc s enter").shows("Saved to");
    let saved = level_in(&game.home.path().join("data/levels/round-the-rock.toml"));
    assert_eq!((saved.par, saved.solution), (Some(6), Some(begun)));
}

#[test]
fn the_run_that_the_author_played_is_saved_with_the_files_comments() {
    let ring =
        "# Two ways round.\nboard = '''\n#...#\n>.#.W\n#...#\n''' # a ring\n[stock]\ncross = 0\n";
    for (keys, solution) in [
        ("K L L J", "# ┌ ─ ┐ # / > ┘ # └ W / # . . . #"),
        ("J L L K", "# . . . # / > ┐ # ┌ W / # └ ─ ┘ #"),
    ] {
        let (mut game, file) = Game::with_file(ring, edit);
        game.shows("proven").press("enter").press(keys).run().press("q").shows("Unsaved work");
        assert!(game.press("enter").app.has_quit());
        assert_eq!(level_in(&file).solution, Some(board(solution)));
        assert!(
            fs::read_to_string(file).unwrap().starts_with(ring.split("[stock]").next().unwrap())
        );
    }
}

#[test]
fn a_file_that_changed_under_the_editor_is_asked_about_and_kept() {
    let (mut game, file) = Game::with_file(ROUND_THE_ROCK, edit);
    let theirs = format!("# Theirs.{ROUND_THE_ROCK}");
    game.press("#");
    fs::write(&file, &theirs).unwrap();
    // The draft remembers the file as it was, too.
    let mut game = game.reopened(edit(&file));
    game.press("s").shows("Overwrite?").click("Overwrite it").shows("Saved to");
    assert_eq!(fs::read_to_string(file.with_extension("old-1")).unwrap(), theirs);
    assert_eq!(level_in(&file).board.open_cells(), 8);
    game.press("u s").shows("Saved to").lacks("What it held");
}

#[test]
fn a_file_that_was_made_under_the_editor_is_asked_about() {
    let (mut game, file) = Game::with_file("", |file| edit(&file.with_extension("toml")));
    fs::write(file.with_extension("toml"), "theirs").unwrap();
    game.press("j # s").shows("Overwrite?").press("enter").answer(&file.with_extension("b.toml"));
    game.shows("Saved to");
    assert_eq!(fs::read_to_string(file.with_extension("toml")).unwrap(), "theirs");
}

#[test]
fn two_new_levels_have_a_draft_each() {
    let mut game = Game::new(Start::EditDraft);
    game.press("j # n").click("Keep it").shows("34 open").press("j # j # q").click("Keep it");
    let mut game = game.reopened(Start::EditDraft);
    game.shows("32 open").click("33 open").shows("33 open cells").press("q").click("Discard");
    game.reopened(Start::EditDraft).shows("32 open cells");
}

#[test]
fn a_draft_that_can_not_be_written_keeps_the_editor_open() {
    let mut game = Game::new(Start::EditDraft);
    let in_the_way = game.home.path().join("data");
    fs::write(&in_the_way, "").unwrap();
    game.press("j # q").click("Keep it").shows("The draft can't be written");
    fs::remove_file(in_the_way).unwrap();
    assert!(game.press("q down enter").app.has_quit());
    game.reopened(Start::EditDraft).shows("33 open cells");
}

#[test]
fn the_editor_counts_solutions_and_names_a_pipe_that_leaves_one() {
    let level = "board = \"#...# \\n >.#.W \\n #...#\"\nstock.cross = 0";
    let (mut game, _) = Game::with_file(level, |file| Start::EditFile(file.to_owned()));
    game.shows("2 solutions").shows("5 without crosses").press("m").shows("Solution 1 of 2");
    game.press("esc m")
        .shows("Solution 2 of 2")
        .press("esc")
        .shows("row 2, column 2")
        .shows("1 solution.");
}

#[test]
fn the_editors_pen_draws_a_route_by_keys_and_by_dragging() {
    let route = Some(board("> ─ ┐ / . ┌ ┘ / . └ W"));
    let drawn = |draw: &dyn Fn(&mut Game)| {
        let (mut game, file) = Game::with_file(">..\n...\n..W", edit);
        draw(&mut game);
        game.press("s").shows("Saved to");
        Some(level_in(&file).board)
    };
    assert_eq!(drawn(&|game| _ = game.press("h d l l j h j l esc j").shows("Editor")), route);
    assert_eq!(drawn(&|game| _ = game.press("7 u L J H J L")), route);
    let by_mouse = |game: &mut Game| {
        let path = [(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 2)];
        let path = path.map(|(row, col)| cell_middle(game.board_area(), (3, 3), row, col));
        game.click("d pen").drag(&path);
    };
    assert_eq!(drawn(&by_mouse), route);
}

#[test]
fn undoing_a_draft_that_came_back_leaves_it_for_next_time() {
    for keys in ["u", "j # u u", "u j j # s"] {
        let (mut game, file) = Game::with_file(ROUND_THE_ROCK, edit);
        game.press("#").shows("8 open cells");
        let mut game = game.reopened(edit(&file));
        game.shows("unsaved work is back").press(keys);
        game.reopened(edit(&file)).shows("unsaved work is back");
    }
}

#[test]
fn an_editor_never_removes_the_draft_of_one_that_is_still_open() {
    let (mut first, file) = Game::with_file(ROUND_THE_ROCK, edit);
    first.press("#").app.context.store.flush();
    let folder = first.home.path().join("data");
    let second = crate::store::Store::open(Some(folder.clone()), drop);
    let second = std::rc::Rc::new(second);
    let mut keeper = DraftKeeper::resuming(second.clone(), second.drafts(None).remove(0));
    let mut editing = Editing::open(Snapshot::of_level(level_in(&file)), Default::default());
    editing.resume(&level_in(&file), None);
    keeper.discard(&editing);
    assert!(second.flush());
    assert_eq!(fs::read_dir(folder.join("drafts")).unwrap().count(), 1);
}

#[test]
fn a_pasted_judge_file_opens_without_its_bad_board() {
    let text = "3\r3\r17 5 36\r0 0 0\r0 0 0\r3\r17 7 36\r0 0 0\r0 0 0\r2\r17 36\r0 0\r";
    let mut game = Game::new(Start::Title);
    game.send(input::Event::Paste(text.to_owned())).shows("board 2 is left out");
    game.press("esc").shows("Board 1").shows("Board 3").lacks("Board 2");
}

#[test]
fn a_par_that_nothing_has_reached_is_unconfirmed() {
    let rows = format!(">.........\n{}.........W", "..........\n".repeat(8));
    let level = format!("par = 82\nboard = '''\n{rows}'''\n[stock]\nelbow = 8\ncross = 3");
    Game::playing(&level).shows("par 82 unconfirmed");
    Game::playing("par = 2\nboard = '> . . W'").shows("of par 2");
}

#[test]
fn a_repair_puzzle_as_given_earns_no_star() {
    let level =
        "board = \"> . . W \\n # . . #\"\nstart = \"> - - W \\n # L J #\"\nlimits.changes = 2";
    let mut game = Game::playing(level);
    game.shows("it earns no star").run().shows("as it was").press("enter").lacks("Your best");
    // Nor does a change that the water never meets.
    game.press("j x")
        .shows("1 of 2")
        .run()
        .shows("as it was")
        .press("enter u k")
        .lacks("Your best");
    game.press("4 l 3").run().shows("★★★");
}
