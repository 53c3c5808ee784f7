use proptest::prelude::*;

use super::*;
use crate::rules::testing::{board, seeded};

pub fn work(text: &str, stock: &[(PipeKind, usize)]) -> Work {
    let mut level = Level::new("", board(text));
    for &(kind, most) in stock {
        level.stock[kind] = Some(most);
    }
    Work::new(Arc::new(Puzzle::new(level, None)))
}

const FIRST: Pos = Pos::new(0, 1);

#[test]
fn cycling_goes_through_every_pipe_and_empty() {
    let mut work = work("> . W", &[]);
    let mut next = || work.cycle(FIRST).map(|()| work.board().get(FIRST).glyph());
    assert_eq!((0..8).map(|_| next().unwrap()).collect::<String>(), "─┼┌┐┘└│.");
}

#[test]
fn the_first_pipe_of_a_cycle_joins_its_neighbours() {
    let mut work = work("> . # / # . # / # . W", &[]);
    work.lay(Pos::new(1, 1), Some(Pipe::Vertical)).unwrap();
    [0, 2].into_iter().for_each(|row| work.cycle(Pos::new(row, 1)).unwrap());
    assert!(work.flow().delivered());
}

#[test]
fn stock_is_enforced_and_cycling_passes_over_what_is_out() {
    let mut work = work("> . . W", &[(PipeKind::Straight, 1)]);
    work.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
    let second = Pos::new(0, 2);
    assert_eq!(
        work.lay(second, Some(Pipe::Vertical)),
        Err(Refusal::OutOfStock(PipeKind::Straight))
    );
    work.lay(FIRST, Some(Pipe::Vertical)).unwrap();
    work.cycle(second).unwrap();
    assert_eq!(work.board(), &board("> │ ┌ W"));
}

#[test]
fn only_free_cells_take_a_pipe() {
    let mut work = work("> # ─ W", &[]);
    let refusals = [0, 1, 2, 3].map(|col| work.lay(Pos::new(0, col), None).unwrap_err());
    assert_eq!(refusals, [Refusal::Inlet, Refusal::Rock, Refusal::Fixed, Refusal::Outlet]);
}

#[test]
fn a_fresh_start_drops_the_mark_of_help_until_it_is_undone() {
    let mut work = work("> . W", &[]);
    work.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
    work.add_help(Help::Hints(1));
    work.restart();
    assert!(!work.is_helped());
    work.undo().unwrap();
    assert!(work.is_helped() && work.flow().delivered());
}

#[test]
fn a_fresh_start_on_an_untouched_board_drops_it_too() {
    let mut work = work("> . W", &[]);
    work.add_help(Help::Hints(1));
    work.restart();
    assert!(!work.is_helped());
}

#[test]
fn a_fresh_start_lifts_given_pipes_and_the_next_lays_them_at_a_byte_a_cell() {
    let given = board(&format!("> {} W", "─".repeat(998)));
    let mut work =
        Work::new(Arc::new(Puzzle::new(Level::new("", given.without_pipes()), Some(given))));
    work.restart();
    assert_eq!(work.board(), &work.level().board);
    work.restart();
    assert_eq!(
        work.history.undo.iter().map(|step| step.packed().len()).collect::<Vec<_>>(),
        [999; 2]
    );
}

#[test]
fn a_history_that_leaves_the_board_is_not_resumed() {
    let work = work("> . W", &[]);
    let undo = [Move::new([(99, Piece::default())])].into();
    let history = History { undo, redo: Vec::new() };
    assert!(
        Work::resume(work.puzzle.clone(), work.laid, history, work.checkpoints, work.effort, false)
            .is_none()
    );
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn undo_and_redo_retrace_any_play(
        moves in prop::collection::vec((0..9usize, 0..9usize), 0..40),
    ) {
        let mut work = work("> . . / . # . / ─ . W", &[(PipeKind::Elbow, 2)]);
        let mut boards = vec![work.board().clone()];
        for (cell, what) in moves {
            match what {
                8 => work.restart(),
                _ => drop(work.lay(work.board().pos(cell), Pipe::ALL.get(what).copied())),
            }
            prop_assert!(work.level().check(work.board()).is_ok());
            boards.push(work.board().clone());
        }
        boards.dedup();
        for earlier in boards.iter().rev().skip(1) {
            work.undo().unwrap();
            prop_assert_eq!(work.board(), earlier);
        }
        prop_assert_eq!(work.undo(), Err(Refusal::NothingToUndo));
        while work.redo().is_ok() {}
        prop_assert_eq!(Some(work.board()), boards.last());
    }
}

#[test]
fn a_mark_is_a_move_that_a_fresh_start_takes_back() {
    let (mut work, second) = (work("> . . . W", &[]), Pos::new(0, 2));
    work.adopt(&board("> ─ . ─ W"));
    [FIRST, second].into_iter().for_each(|at| work.toggle_mark(at).unwrap());

    work.restart();
    assert!(work.marks().is_empty());
    work.undo().unwrap();
    assert_eq!(work.marks().len(), 2);
    work.lay(second, Some(Pipe::Cross)).unwrap();
    assert!(work.is_marked(FIRST) && !work.is_marked(second));
}

#[test]
fn one_key_keeps_a_new_board_and_goes_back_from_a_kept_one() {
    let mut work = work("> . W", &[]);
    for pipe in [Pipe::Horizontal, Pipe::Vertical] {
        work.lay(FIRST, Some(pipe)).unwrap();
        work.checkpoint();
    }
    work.lay(FIRST, Some(Pipe::Cross)).unwrap();
    let mut press = || (work.checkpoint(), work.board().get(FIRST).glyph());
    assert_eq!([press(), press(), press(), press()], [(3, '┼'), (2, '│'), (1, '─'), (3, '┼')]);
    work.undo().unwrap();
    assert_eq!(work.board().get(FIRST).glyph(), '─');
}

#[test]
fn a_checkpoint_remembers_that_it_had_help() {
    let mut work = work("> . W", &[]);
    work.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
    work.add_help(Help::Hints(1));
    work.checkpoint();
    work.restart();
    work.checkpoint();
    work.checkpoint();
    assert!(work.is_helped());
}
