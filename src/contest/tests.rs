use super::cases::Feature;
use super::misreading::{self, Misreading};
use super::*;
use crate::rules::testing::board;
use crate::rules::{Board, Flow, Side};

/// Whether a program goes wrong on a board.
type Fails<'a> = &'a dyn Fn(&Board) -> bool;

fn answers(boards: &[Board], misreading: Misreading, order: [Side; 4]) -> Vec<usize> {
    boards.iter().map(|board| misreading.score(board, order)).collect()
}

fn mistake_of(boards: &[Board], answers: Vec<usize>) -> Option<Mistake> {
    let answers = answers.into_iter().map(|answer| answer as i128);
    mistake_in_answers(&boards.iter().zip(answers).collect::<Vec<_>>())
}

#[test]
fn the_data_is_legal_and_has_every_feature() {
    let boards = cases(DEFAULT_COUNT, 7);
    let sides = || boards.iter().map(Board::width);
    assert_eq!((sides().min(), sides().max()), (Some(*SIDES.start()), Some(*SIDES.end())));
    assert!(sides().filter(|side| (10..50).contains(side)).count() >= 15);
    let runs = || boards.iter().map(Flow::run).map(|flow| (flow.score(), flow.tick()));
    assert!(runs().any(|run| run == (2498, 2499)) && runs().any(|run| run == (2495, 96)));
    for feature in Feature::all() {
        assert!(boards.iter().filter(|board| feature.is_in(board)).count() >= 5, "{feature:?}");
    }
    assert_eq!(cases(20, 7), boards[..20]);
}

#[test]
fn a_misreading_differs_from_the_rules_only_where_it_should() {
    let ties = board("> ┼ W / . │ . / . . .");
    let crosses_itself = board(". ┌ ┐ . / > ┼ ┘ . / . │ . . / . N . .");
    let scores = [
        (Misreading::StopsAtOnce, &ties),
        (Misreading::CountsOutlet, &ties),
        (Misreading::CrossIsBridge, &crosses_itself),
        (Misreading::BridgeCountsTwice, &crosses_itself),
    ];
    assert_eq!(scores.map(|(misreading, board)| misreading.score(board, Side::ALL)), [1, 3, 5, 6]);
    let boards = cases(100, 1);
    let right: Vec<_> = boards.iter().map(|board| Flow::run(board).score() + 1).collect();
    assert_eq!(answers(&boards, Misreading::CountsInlet, Side::ALL), right);
}

#[test]
fn a_misreading_is_named_whatever_the_order_of_its_sides() {
    let (boards, order) =
        (cases(DEFAULT_COUNT, 1), [Side::North, Side::South, Side::West, Side::East]);
    for &misreading in misreading::ALL {
        let named = mistake_of(&boards, answers(&boards, misreading, order));
        assert_eq!(named.map(Mistake::name), Some(Mistake::Misreads(misreading).name()));
    }
    assert_eq!(mistake_of(&boards, vec![1; boards.len()]), None);
}

#[test]
fn part_of_a_layer_too_few_or_too_many_is_named() {
    let boards = cases(DEFAULT_COUNT, 1);
    for (misreading, mistake) in [
        (Misreading::DropsLastTick, Mistake::PartOfLastTick),
        (Misreading::OneTickMore, Mistake::PartOfNextTick),
    ] {
        let halfway = |board| Flow::run(board).score().midpoint(misreading.score(board, Side::ALL));
        assert_eq!(mistake_of(&boards, boards.iter().map(halfway).collect()), Some(mistake));
    }
}

#[test]
fn other_boards_show_whether_it_is_the_edge_or_the_size() {
    let wets = |board: &Board, line| Flow::run(board).pipes().any(|at| at.row == line);
    let faults: [(Fails, _); 5] = [
        (&|board| wets(board, 0), Some(Mistake::IndexMinusOne)),
        (&|board| wets(board, board.width() - 1), Some(Mistake::IndexPastEnd)),
        (&|board| board.width() > 32, Some(Mistake::ArraysTooSmall)),
        (&|board| Flow::run(board).score() > 255, Some(Mistake::LongRun)),
        (&|board| Flow::run(board).score() == 3, None),
    ];
    for (fails, mistake) in faults {
        let board = cases(DEFAULT_COUNT, 1).into_iter().find(fails).unwrap();
        assert_eq!(mistake_on_board(&board, &mut |all| Some(!all.iter().any(fails))), mistake);
    }
    let wraps = Feature::Catches(Misreading::WrapsAtMinusOne);
    let passes = &mut |all: &[Board]| Some(!wraps.is_in(&all[0]));
    let board = board("< . ─ / . . . / S . .");
    assert_eq!(mistake_on_board(&board, passes), Some(Mistake::IndexMinusOne));
}

#[test]
fn every_misreading_shrinks_to_a_few_pipes_on_a_legal_board() {
    let boards = cases(50, 1);
    for &misreading in misreading::ALL {
        let is_wrong = |board: &Board| Feature::Catches(misreading).is_in(board);
        let mut small = boards.clone();
        shrink(&mut small, &mut |boards| Some(boards.iter().any(is_wrong)));
        let pipes = small[0].cells().filter(|(_, cell)| cell.pipe().is_some()).count();
        assert!(small.len() == 1 && is_wrong(&small[0]) && SIDES.contains(&small[0].width()));
        assert!(pipes <= 16, "{misreading:?} {small:?}");
    }
}

#[test]
fn state_that_leaks_shrinks_to_two_boards() {
    let leaks = |boards: &[Board]| boards.windows(2).any(|pair| pair[0].width() > pair[1].width());
    let mut small = cases(50, 1);
    shrink(&mut small, &mut |boards| Some(leaks(boards)));
    assert_eq!(small.iter().map(Board::width).collect::<Vec<_>>(), [6, 5]);
}
