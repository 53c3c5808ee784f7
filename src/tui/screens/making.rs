//! Generating a puzzle off the main thread, for no longer than somebody wants it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Play, Waiting};
use crate::game::Puzzle;
use crate::game::library::{Generated, Origin, Wanted};
use crate::tui::{Context, Nav, Screen};
use crate::words::counted;

/// How long the game looks for a better seed than the first that it picks.
const PICKING_TIME: Duration = Duration::from_millis(600);

/// Each report wakes the screen.
const BOARDS_A_REPORT: usize = 100;

/// `None` if it is stopped. `tried` is told how many boards have been turned down.
pub fn make(
    wanted: Wanted,
    now: fn() -> Instant,
    stop: &dyn Fn() -> bool,
    tried: &dyn Fn(usize),
) -> Option<(Generated, Arc<Puzzle>)> {
    let progress = |boards| {
        tried(boards);
        if stop() { Err(()) } else { Ok(()) }
    };
    let deadline = now() + PICKING_TIME;
    wanted.make(&progress, &|| now() >= deadline).ok()
}

/// Waits for the puzzle, and then lets `show` say where it goes.
pub fn play<S: Screen>(wanted: Wanted, context: &Context, show: fn(Play) -> Nav<S>) -> Nav<S> {
    let now = context.now;
    let waiting = Waiting::cancellable("Making the level…", context, move |stop, report| {
        make(wanted, now, stop, &|boards| {
            if boards > 0 && boards % BOARDS_A_REPORT == 0 {
                report(format!("{} tried", counted(boards, "board")));
            }
        })
    });
    Nav::ask(waiting, move |_, (made, puzzle), context| {
        show(Play::new(Origin::Generated(made), puzzle, context))
    })
}
