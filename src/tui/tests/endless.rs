//! Which seeds Endless plays, and calling off a level that is slow to make.

use super::modes::solve;
use super::*;
use crate::game::Recipe;
use crate::tui::screens::Waiting;
use crate::tui::stack::Change;

/// What Endless opens on, with the seed that the tests' context deals.
const FIRST: Recipe =
    Recipe { kind: PuzzleKind::Classic, side: 6, difficulty: Difficulty::Easy, seed: 7 };

fn in_play(game: &Game) -> Recipe {
    match game.app.context.progress.bookmark() {
        Some(crate::game::play::Bookmark::Puzzle { generated: Some(it), .. }) => it.recipe(),
        Some(crate::game::play::Bookmark::Endless(ahead)) => ahead,
        other => panic!("{other:?}"),
    }
}

fn endless() -> Game {
    let mut game = Game::new(Start::Title);
    game.click("Endless");
    game
}

#[test]
fn a_dull_seed_is_passed_over_unless_the_player_gives_it() {
    let mut game = endless();
    game.shows("· par").press("enter");
    let picked = in_play(&game);
    assert!(picked.seed > FIRST.seed);
    game.shows(&picked.generate().name).press("esc end enter ctrl+u").type_in("7");
    game.press("enter enter").shows("seed 7").shows(&FIRST.generate().name);
    game.press("esc down down right enter");
    assert_eq!(in_play(&game), Recipe { side: 7, ..FIRST });
}

#[test]
fn it_previews_its_level_keeps_a_record_and_goes_on_to_a_fresh_seed() {
    let mut game = endless();
    let level = PuzzleKind::Turn.generate(6, Difficulty::Easy, 99);
    game.press("down left end enter ctrl+u").type_in("99").press("enter");
    solve(game.shows(&level.name).press("enter"), &level);
    game.run().shows("fresh seed").press("enter").shows("Turn, easy");
    assert!((7..15).contains(&in_play(&game).seed));
    game.press("esc").shows("1 at par, of 1 delivered");
}

#[test]
fn continue_goes_on_from_a_finished_level_and_passes_over_dull_seeds() {
    let mut game = endless();
    game.press("end enter ctrl+u").type_in("6").press("enter enter").shows("seed 6");
    solve(&mut game, &Recipe { seed: 6, ..FIRST }.generate());
    game.run().shows("Delivered");
    let mut game = game.reopened(Start::Title);
    let next = in_play(game.press("enter"));
    assert!(next.seed > FIRST.seed);
    // Once it has been opened, it is that very level that Continue leads to.
    assert_eq!(in_play(game.reopened(Start::Title).press("enter")), next);
}

#[test]
fn esc_calls_off_the_making_of_a_level_and_ends_its_thread() {
    let mut game = endless();
    let (running, ended) = mpsc::channel::<()>();
    let never_done = Waiting::<()>::cancellable("Making…", &game.app.context, move |stop, _| {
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
