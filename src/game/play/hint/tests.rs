use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::game::library::{Lesson, campaign};
use crate::game::{Puzzle, Refusal};
use crate::rules::testing::{
    board, every_limited_delivery, game_in_progress, limited_level, seeded,
};
use crate::rules::{Dice, Level, PipeKind};

fn work_on(level: &Level, laid: &Board) -> Work {
    let mut work = Work::new(Arc::new(Puzzle::new(level.clone(), None)));
    work.adopt(laid);
    work
}

fn hint_for(work: &Work) -> Hint {
    let goal = solver::solve(work.level(), &|| false, &mut |_| {}).best.unwrap();
    Position { work, goal: &goal, cursor: work.board().inlet() }.hint(&|| false).unwrap()
}

fn without_crosses(given: &str) -> Level {
    let mut level = Level::new("", board(given));
    level.stock[PipeKind::Cross] = Some(0);
    level
}

/// Takes hints until there is none, and gives them. Each may be stopped after so many polls.
fn follow(work: &mut Work, mut goal: Solution, polls: usize) -> Vec<Hint> {
    let (mut hints, par) = (Vec::new(), goal.score());
    while let Some(hint) = (Position { work, goal: &goal, cursor: Pos::default() })
        .hint(&after_polls(polls, &|| false))
    {
        assert!(hints.len() < 4 * work.level().board.open_cells(), "{:?}", work.level());
        work.make(&hint.change).unwrap();
        goal = hint.plan.clone();
        hints.push(hint);
    }
    assert_eq!(work.level().verify(work.board().clone()).map(|run| run.score()), Some(par));
    hints
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn hints_are_legal_and_end_at_par_however_soon_they_are_stopped(seed: u64, polls in 0..400_usize) {
        let (level, goal, laid) = game_in_progress(seed);
        follow(&mut work_on(&level, &laid), goal, polls);
    }

    #[test]
    fn hints_end_at_par_in_a_repair_or_a_turn_puzzle(seed: u64) {
        let level = limited_level(&mut Dice::new(seed));
        if let Some(goal) = every_limited_delivery(&level).into_iter().max_by_key(Solution::score) {
            follow(&mut work_on(&level, level.start()), goal, usize::MAX);
        }
    }

    #[test]
    fn no_hint_takes_back_what_an_earlier_one_laid_or_noted(seed: u64) {
        let (level, goal, _) = game_in_progress(seed);
        let mut work = work_on(&level, &level.board);
        let hints = follow(&mut work, goal, usize::MAX);
        let pieces = hints.iter().flat_map(|hint| hint.change.cells());
        for (at, piece) in pieces.map(|(index, piece)| (level.board.pos(index), piece)) {
            let last = work.piece(at);
            prop_assert!(piece.pipe.is_none() || piece.pipe == last.pipe);
            prop_assert_eq!([piece.notes.joins & !last.notes.joins, piece.notes.walls & !last.notes.walls], [0, 0]);
        }
    }

    #[test]
    fn filling_in_a_bare_board_keeps_par_within_reach(seed: u64) {
        let (level, goal, _) = game_in_progress(seed);
        let mut work = work_on(&level, &level.board);
        match fill(&work, goal.score(), true) {
            Ok(change) => work.make(&change).unwrap(),
            Err(why) => prop_assert_eq!(why, Refusal::NothingForced),
        }
        let kept = Kept { laid: work.board().clone(), cells: solver::laid_in_order(&level, work.board()), edges: Vec::new() };
        let track = solver::assess(&level, &kept, &goal, &|| false);
        prop_assert!(matches!(track, Track::OnTrack(_)), "{:?} {}", level, work.board());
    }
}

#[test]
fn the_lessons_take_fewer_than_half_as_many_hints_as_pipes() {
    let (mut pipes, mut hints) = (0, 0);
    for lesson in campaign::lessons().filter_map(Lesson::technique).map(Lesson::Technique) {
        let puzzle = Arc::new(campaign::puzzle_for(lesson).unwrap());
        let goal = puzzle.best_given.clone().unwrap();
        pipes += goal.score();
        hints += follow(&mut Work::new(puzzle), goal, usize::MAX).len();
    }
    assert!(2 * hints < pipes, "{hints} for {pipes}");
}

#[test]
fn a_mistake_comes_first_with_its_reason_though_no_water_reaches_it() {
    let hint = hint_for(&work_on(&without_crosses("> . . . W"), &board("> . . │ W")));
    assert_eq!((hint.does, hint.change.packed()), (HintMove::GoBack, "3a"));
    assert!(!hint.techniques.is_empty() && hint.idea.text.contains("P must join"), "{hint:?}");
}

#[test]
fn going_back_brings_back_the_pipe_that_a_wrong_one_replaced() {
    let good = board("> ┐ . W / # . . #");
    let mut work = work_on(&without_crosses("> . . W / # . . #"), &good);
    work.adopt(&board("> ─ ─ W / # . . #"));
    work.make(&hint_for(&work).change).unwrap();
    assert_eq!(*work.board(), good);
}

#[test]
fn a_wrong_note_or_mark_is_named_and_rubbed_out() {
    let level = without_crosses("> . . W / # . . #");
    let (mut noted, mut marked) = (work_on(&level, &level.board), work_on(&level, &level.board));
    noted.cycle_note((Pos::new(0, 1), Side::South), false).unwrap();
    marked.toggle_mark(Pos::new(1, 1)).unwrap();
    for (mut work, name) in [(noted, "Your note between P and Q"), (marked, "Your mark on P")] {
        let hint = hint_for(&work);
        assert!(hint.idea.text.starts_with(name), "{hint:?}");
        work.make(&hint.change).unwrap();
        assert!(work.marks().is_empty() && work.notes().is_empty());
    }
}

#[test]
fn the_tip_that_the_pen_left_is_turned_and_not_blamed() {
    let mut work = work_on(&without_crosses("> . . # / # # . W"), &board("> ─ ─ # / # # . W"));
    let hint = hint_for(&work);
    work.make(&hint.change).unwrap();
    assert!(hint.does == HintMove::Lay && work.flow().delivered(), "{hint:?}");
}

#[test]
fn a_cross_that_would_leak_early_is_taken_back() {
    let level = Level::new("", board("> . . . W"));
    let hint = hint_for(&work_on(&level, &board("> ┼ . . W")));
    assert_eq!((hint.does, hint.change.packed()), (HintMove::GoBack, "1a"));
}

#[test]
fn a_hint_brings_its_plain_consequences_and_a_choice_is_called_one() {
    let level = without_crosses("# . . . # # / > . # . . W / # . . . # #");
    let mut work = work_on(&level, &board("# . . . # # / > . # . ─ W / # . . . # #"));
    let goal = solver::solve(&level, &|| false, &mut |_| {}).best.unwrap();
    let hints = follow(&mut work, goal, usize::MAX);
    let choices = hints.iter().filter(|hint| hint.techniques.contains(&Technique::Choice));
    assert_eq!((choices.count(), hints.len() <= 3), (1, true), "{hints:?}");
}

#[test]
fn a_hint_keeps_to_the_players_way_round() {
    let level = without_crosses("# . . . # / > . # . W / # . . . #");
    for (laid, row) in
        [("# . . . # / > ┐ # . W / # . . . #", 2), ("# . . . # / > ┘ # . W / # . . . #", 0)]
    {
        let mut work = work_on(&level, &board(laid));
        work.make(&hint_for(&work).change).unwrap();
        assert_eq!(work.board().get(Pos::new(row, 2)).pipe(), Some(Pipe::Horizontal));
    }
}

#[test]
fn a_hint_frees_stock_before_it_lays_a_pipe() {
    let mut level = without_crosses("> . W / # # .");
    level.stock[PipeKind::Straight] = Some(1);
    let hint = hint_for(&work_on(&level, &board("> . W / # # │")));
    assert_eq!((hint.does, hint.change.packed()), (HintMove::TakeAway, "5a"));
}

#[test]
fn filling_in_follows_the_players_pipes_and_notes_and_makes_no_choice() {
    let level = without_crosses("# . . . # / > . # . W / # . . . #");
    let filled = |work: &mut Work| {
        fill(work, 5, false).map(|change| work.make(&change).unwrap())?;
        Ok::<_, Refusal>(work.board().clone())
    };
    let mut bare = work_on(&level, &level.board);
    assert!(filled(&mut bare).is_err() || *bare.board() == level.board);
    bare.cycle_note((Pos::new(1, 1), Side::South), false).unwrap();
    assert_eq!(filled(&mut bare), Ok(board("# ┌ ─ ┐ # / > ┘ # └ W / # . . . #")));
    bare.undo().unwrap();
    assert_eq!(*bare.board(), level.board);
    let mut wrong = work_on(&level, &board("# . │ . # / > ┘ # . W / # . . . #"));
    assert_eq!(filled(&mut wrong), Err(Refusal::AtOdds));
}
