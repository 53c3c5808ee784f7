//! Endless, the boards that earlier releases generated, and calling off a level that is slow to
//! make.

use include_dir::include_dir;

use super::modes::solve;
use super::*;
use crate::game::Recipe;
use crate::game::library::Generated;
use crate::game::play::Bookmark;
use crate::tui::screens::Waiting;
use crate::tui::stack::Change;

/// What Endless opens on, with the seed that the tests' context deals.
const FIRST: Recipe =
    Recipe { kind: PuzzleKind::Classic, side: 6, difficulty: Difficulty::Easy, seed: 7 };

fn in_play(game: &Game) -> Recipe {
    match game.app.context.progress.bookmark() {
        Some(Bookmark::Puzzle { generated: Some(Generated::Endless(it)), .. }) => it,
        other => panic!("{other:?}"),
    }
}

fn endless() -> Game {
    let mut game = Game::new(Start::Title);
    game.click("Endless");
    game
}

#[test]
fn continue_and_levels_open_the_board_that_a_release_saved_whatever_its_seed_gives_now() {
    let releases = [
        (
            include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/generated-in-7e4a0e4"),
            "Copper flume",
        ),
        (
            include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/generated-in-d401154"),
            "Deep sluice",
        ),
        (
            include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/saves/generated-in-2713dd3"),
            "Narrow ditch",
        ),
    ];
    for (saves, name) in releases {
        let home = TempDir::new().unwrap();
        std::fs::create_dir(home.path().join("data")).unwrap();
        saves.extract(home.path().join("data")).unwrap();
        let mut game = Game::with(Start::Title, home, |_| {});
        game.click("Continue").shows(name).shows("Resumed").press("esc");
        game.click("Levels").press("end").shows("In progress").click(name).shows("Resumed");
    }
}

#[test]
fn it_counts_a_level_at_par_and_goes_on_to_a_fresh_seed() {
    let mut game = endless();
    let level = Recipe { kind: PuzzleKind::Turn, seed: 99, ..FIRST }.level();
    game.press("down left end enter ctrl+u").type_in("99").press("enter");
    solve(game.press("enter").shows(&level.name), &level);
    game.run().shows("fresh seed").press("enter").shows("Turn, easy");
    assert_eq!(in_play(&game).seed, 7);
    assert_eq!(
        game.app
            .context
            .progress
            .records()
            .finishes
            .endless_at_par(PuzzleKind::Turn, FIRST.difficulty),
        1
    );
}

#[test]
fn continue_goes_on_from_a_finished_level() {
    let mut game = endless();
    game.press("end enter ctrl+u").type_in("6").press("enter enter").shows("seed 6");
    solve(&mut game, &Recipe { seed: 6, ..FIRST }.level());
    game.run().shows("Delivered");
    let mut game = game.reopened(Start::Title);
    let next = in_play(game.press("enter"));
    assert_eq!(next, FIRST);
    // Once it has been opened, it is that very level that Continue leads to.
    assert_eq!(in_play(game.reopened(Start::Title).press("enter")), next);
}

#[test]
fn esc_calls_off_the_making_of_a_level_and_ends_its_thread() {
    let mut game = endless();
    let (running, ended) = mpsc::channel::<()>();
    let never_done = Waiting::<()>::stoppable("Making…", &game.app.context, move |stop| {
        let _running = running;
        while !stop() {
            std::thread::yield_now();
        }
        None
    });
    let opening = Change::Open(Box::new(never_done), None);
    game.app.stack.apply(opening, &mut game.app.context);
    for key in [KeyCode::Enter, KeyCode::Esc, KeyCode::Down] {
        game.app.handle(input::Event::Key(key.into()));
    }
    game.pass(Duration::from_secs(1)).shows("› Kind");
    assert_eq!(ended.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
}
