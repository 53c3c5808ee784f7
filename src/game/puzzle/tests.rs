use proptest::prelude::*;

use super::*;
use crate::rules::testing::{board, seeded};

pub fn puzzle(text: &str, stock: &[(Kind, usize)]) -> Puzzle {
    let mut level = Level::new("", board(text));
    for &(kind, most) in stock {
        level.stock[kind] = Some(most);
    }
    Puzzle::new(Arc::new(Setup::new(level, None)))
}

const FIRST: Pos = Pos::new(0, 1);

#[test]
fn cycling_goes_through_the_keys_order_and_empty_both_ways() {
    let mut puzzle = puzzle("> . W", &[]);
    let mut seen = |forwards| -> String {
        let mut next = || puzzle.cycle(FIRST, forwards).map(|()| puzzle.board().get(FIRST).glyph());
        (0..8).map(|_| next().unwrap()).collect()
    };
    assert_eq!(seen(true), "─│┌┐┘└┼.");
    assert_eq!(seen(false), "┼└┘┐┌│─.");
}

#[test]
fn stock_is_enforced_and_cycling_passes_over_what_is_out() {
    let mut puzzle = puzzle("> . . W", &[(Kind::Straight, 1)]);
    puzzle.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
    let second = Pos::new(0, 2);
    assert_eq!(puzzle.lay(second, Some(Pipe::Vertical)), Err(Refusal::OutOfStock(Kind::Straight)));
    puzzle.lay(FIRST, Some(Pipe::Vertical)).unwrap();
    puzzle.cycle(second, true).unwrap();
    assert_eq!(puzzle.board(), &board("> │ ┌ W"));
}

#[test]
fn only_free_cells_take_a_pipe() {
    let mut puzzle = puzzle("> # ─ W", &[]);
    let refusals = [0, 1, 2, 3].map(|col| puzzle.lay(Pos::new(0, col), None).unwrap_err());
    assert_eq!(refusals, [Refusal::Inlet, Refusal::Rock, Refusal::Fixed, Refusal::Outlet]);
}

#[test]
fn a_fresh_start_drops_the_mark_of_help_until_it_is_undone() {
    let mut puzzle = puzzle("> . W", &[]);
    puzzle.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
    puzzle.mark_helped();
    puzzle.restart();
    assert!(!puzzle.helped());
    puzzle.undo().unwrap();
    assert!(puzzle.helped() && puzzle.flow().delivered());
}

#[test]
fn a_fresh_start_on_an_untouched_board_drops_it_too() {
    let mut puzzle = puzzle("> . W", &[]);
    puzzle.mark_helped();
    puzzle.restart();
    assert!(!puzzle.helped());
}

#[test]
fn clearing_and_restarting_take_a_byte_a_cell() {
    let given = board(&format!("> {} W", "─".repeat(998)));
    let mut puzzle =
        Puzzle::new(Arc::new(Setup::new(Level::new("", given.without_pipes()), Some(given))));
    puzzle.clear().unwrap();
    puzzle.restart();
    assert_eq!(
        puzzle.history.undo.iter().map(|step| step.packed().len()).collect::<Vec<_>>(),
        [999; 2]
    );
}

#[test]
fn a_history_that_leaves_the_board_is_not_resumed() {
    let puzzle = puzzle("> . W", &[]);
    let undo = [Move::new([(99, Piece::default())])].into();
    let history = History { undo, redo: Vec::new() };
    assert!(Puzzle::resume(puzzle.setup.clone(), Saved { history, ..puzzle.saved() }).is_none());
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn undo_and_redo_retrace_any_play(moves in prop::collection::vec((0..9usize, 0..9usize), 0..40)) {
        let mut puzzle = puzzle("> . . / . # . / ─ . W", &[(Kind::Elbow, 2)]);
        let mut boards = vec![puzzle.board().clone()];
        for (cell, what) in moves {
            match what {
                8 => drop(puzzle.clear()),
                _ => drop(puzzle.lay(puzzle.board().pos(cell), Pipe::ALL.get(what).copied())),
            }
            prop_assert!(puzzle.level().check(puzzle.board()).is_ok());
            boards.push(puzzle.board().clone());
        }
        boards.dedup();
        for earlier in boards.iter().rev().skip(1) {
            puzzle.undo().unwrap();
            prop_assert_eq!(puzzle.board(), earlier);
        }
        prop_assert_eq!(puzzle.undo(), Err(Refusal::NothingToUndo));
        while puzzle.redo().is_ok() {}
        prop_assert_eq!(Some(puzzle.board()), boards.last());
    }
}

#[test]
fn a_mark_is_a_move_that_outlasts_clearing_and_not_a_fresh_start() {
    let (mut puzzle, second) = (puzzle("> . . . W", &[]), Pos::new(0, 2));
    puzzle.adopt(&board("> ─ . ─ W"));
    [FIRST, second].into_iter().for_each(|at| puzzle.toggle_mark(at).unwrap());
    assert_eq!((puzzle.clear(), puzzle.board()), (Ok(1), &board("> ─ . . W")));
    puzzle.restart();
    assert!(puzzle.marks().is_empty());
    puzzle.undo().unwrap();
    assert_eq!(puzzle.marks().len(), 2);
    puzzle.lay(second, Some(Pipe::Cross)).unwrap();
    assert!(puzzle.is_marked(FIRST) && !puzzle.is_marked(second));
}

#[test]
fn flipping_goes_back_through_the_checkpoints_and_round_to_the_idea() {
    let mut puzzle = puzzle("> . W", &[]);
    assert_eq!(puzzle.flip(), Err(Refusal::NoCheckpoint));
    for pipe in [Pipe::Horizontal, Pipe::Vertical] {
        puzzle.lay(FIRST, Some(pipe)).unwrap();
        puzzle.toggle_checkpoint();
    }
    puzzle.lay(FIRST, Some(Pipe::Cross)).unwrap();
    let mut flip = || (puzzle.flip().unwrap(), puzzle.board().get(FIRST).glyph());
    assert_eq!(
        [flip(), flip(), flip(), flip()],
        [(Some(2), '│'), (Some(1), '─'), (None, '┼'), (Some(2), '│')]
    );
    puzzle.undo().unwrap();
    assert_eq!(puzzle.board().get(FIRST).glyph(), '┼');
}

#[test]
fn a_checkpoint_remembers_that_it_had_help() {
    let mut puzzle = puzzle("> . W", &[]);
    puzzle.lay(FIRST, Some(Pipe::Horizontal)).unwrap();
    puzzle.mark_helped();
    puzzle.toggle_checkpoint();
    puzzle.restart();
    puzzle.flip().unwrap();
    assert!(puzzle.helped());
}

#[test]
fn open_ends_are_visited_from_the_water_on() {
    let mut puzzle = puzzle("> . . . . W / . . . . . .", &[]);
    puzzle.adopt(&board("> ─ . . ─ W / . . │ . . ."));
    let tour = std::iter::successors(Some(Pos::new(1, 5)), |&at| puzzle.next_open_end(at).ok());
    let expected = [(0, 1), (0, 4), (1, 2), (0, 1)].map(|(row, col)| Pos::new(row, col));
    assert_eq!(tour.skip(1).take(4).collect::<Vec<_>>(), expected);
}
