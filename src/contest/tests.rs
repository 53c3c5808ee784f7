use super::cases::Feature;
use super::misreading::{self, Misreading};
use super::*;
use crate::rules::testing::board;
use crate::rules::{Board, Flow, Side};

fn answers(boards: &[Board], misreading: Misreading, order: [Side; 4]) -> Vec<usize> {
    boards.iter().map(|board| misreading.score(board, order)).collect()
}

#[test]
fn the_data_is_legal_and_has_every_feature() {
    let boards = cases(DEFAULT_COUNT, 7);
    let sides = || boards.iter().map(Board::width);
    assert_eq!((sides().min(), sides().max()), (Some(*SIDES.start()), Some(*SIDES.end())));
    assert!(boards.iter().any(|board| Flow::run(board).score() == 50 * 50 - 2));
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
    let (boards, order) = (cases(60, 1), [Side::North, Side::South, Side::West, Side::East]);
    let named = |misreading| diagnose(&boards, &answers(&boards, misreading, order)).unwrap();
    assert!(named(Misreading::StopsAtOnce).contains("mid-layer"));
    assert!(named(Misreading::CrossIsBridge).contains("bridge"));
    assert!(named(Misreading::SpillEndsOneStream).contains("one stream only"));
    assert_eq!(diagnose(&boards, &[1; 60]), None);
}

#[test]
fn every_misreading_shrinks_to_a_few_pipes_on_a_legal_board() {
    let boards = cases(50, 1);
    for misreading in misreading::ALL {
        let is_wrong = |board: &Board| Feature::Catches(misreading).is_in(board);
        let small = shrink(boards.clone(), &mut |boards| Some(boards.iter().any(is_wrong)));
        let pipes = small[0].cells().filter(|(_, cell)| cell.pipe().is_some()).count();
        assert!(small.len() == 1 && is_wrong(&small[0]) && SIDES.contains(&small[0].width()));
        assert!(pipes <= 16, "{misreading:?} {small:?}");
    }
}

#[test]
fn state_that_leaks_shrinks_to_two_boards() {
    let leaks = |boards: &[Board]| boards.windows(2).any(|pair| pair[0].width() > pair[1].width());
    let small = shrink(cases(50, 1), &mut |boards| Some(leaks(boards)));
    assert_eq!(small.iter().map(Board::width).collect::<Vec<_>>(), [5, 4]);
}
