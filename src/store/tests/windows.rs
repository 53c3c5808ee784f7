//! One puzzle, open in two games at once.

use super::*;

struct Window {
    store: Kept,
    attempt: Attempt,
}

impl Window {
    fn new(folder: &TempDir) -> Window {
        let store = open(folder.path()).0;
        Window { attempt: Attempt::open(ENDLESS, puzzle(), store.progress.clone()), store }
    }

    fn change(&mut self, moves: impl FnOnce(&mut Work)) {
        self.attempt.change(moves);
        self.store.flush();
    }

    fn build(&mut self, laid: &str) {
        self.change(|work| work.adopt(&board(laid)));
    }

    fn see_solution(&mut self) {
        let search = self.attempt.par_search().unwrap();
        self.attempt.learn(crate::game::solve(&search, &|| false, &mut |_| {}));
        self.attempt.reveal_solution().unwrap();
        self.store.flush();
    }
}

/// The board that the next game finds, and then its checkpoints, the latest first.
fn saved_boards(folder: &TempDir) -> Vec<Board> {
    let work = open(folder.path()).0.work(&puzzle()).unwrap();
    let kept = work.checkpoints().iter().rev().map(|checkpoint| {
        let mut pieces = crate::game::play::Pieces::bare(work.level());
        pieces.apply(checkpoint);
        pieces.board
    });
    [work.board().clone()].into_iter().chain(kept).collect()
}

const START: &str = "> │ . W / . . . #";
const BOARDS: [&str; 4] =
    ["> ─ . W / . . . #", "> ┐ . W / . . . #", "> ─ ─ W / . . . #", "> ┐ . W / . └ . #"];

#[test]
fn a_window_that_changed_no_pipe_overwrites_none() {
    let folder = TempDir::new().unwrap();
    let (mut first, mut second) = (Window::new(&folder), Window::new(&folder));
    second.change(|work| _ = work.checkpoint());
    second.build(BOARDS[0]);
    first.see_solution();
    first.attempt.leave();
    first.store.flush();
    assert_eq!(saved_boards(&folder), [BOARDS[0], START].map(board));
    let mut third = Window::new(&folder);
    assert!(third.attempt.work().is_helped());
    assert!(third.attempt.change(Work::undo).is_ok());
}

#[test]
fn pencil_marks_overwrite_no_pipes_and_are_kept_too() {
    let folder = TempDir::new().unwrap();
    let (mut first, mut second) = (Window::new(&folder), Window::new(&folder));
    second.build(BOARDS[0]);
    for col in [0, 1] {
        first.change(|work| work.toggle_mark(Pos::new(1, col)).unwrap());
    }
    assert_eq!(saved_boards(&folder), [BOARDS[0], START].map(board));
}

#[test]
fn where_both_built_the_others_latest_board_is_a_checkpoint() {
    let folder = TempDir::new().unwrap();
    let mut windows = [Window::new(&folder), Window::new(&folder)];
    for (turn, laid) in BOARDS.into_iter().enumerate() {
        windows[turn % 2].build(laid);
    }
    assert_eq!(saved_boards(&folder), [BOARDS[3], BOARDS[2]].map(board));
    windows[1].build(START);
    assert_eq!(saved_boards(&folder), [START, BOARDS[2]].map(board));
}

#[test]
fn one_window_alone_gains_no_checkpoint() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::new(&folder);
    window.build(BOARDS[0]);
    let mut window = Window::new(&folder);
    window.see_solution();
    window.build(BOARDS[1]);
    window.change(Work::restart);
    assert_eq!(saved_boards(&folder), [board(START)]);
    assert!(!Window::new(&folder).attempt.work().is_helped());
}

#[test]
fn a_solution_seen_in_one_window_is_help_in_the_other() {
    let folder = TempDir::new().unwrap();
    let (mut first, mut second) = (Window::new(&folder), Window::new(&folder));
    first.see_solution();
    second.build(BOARDS[2]);
    second.attempt.open_valve().unwrap();
    assert!(second.attempt.best().unwrap().helped);
    assert_eq!(second.attempt.work().effort().help, Help::Solution);
}
