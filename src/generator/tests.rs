use super::*;
use crate::rules::Flow;
use crate::rules::testing::board;

#[test]
fn every_level_proves_its_par_and_has_its_grade() {
    let small = (5..=8).flat_map(|side| [side; 4]);
    for (side, seed) in small.chain([9, 10, 11, 12, 19, 28]).zip(0..) {
        for difficulty in Difficulty::ALL {
            let level = generate(side, difficulty, seed);
            let (board, open) = (&level.board, level.board.open_cells());
            let solution = level.verified_solution().unwrap();
            assert_eq!((board.width(), board.height()), (side, side));
            assert_eq!((solution.score(), level.par), (open, Some(open)));
            assert_eq!(Measure::of(&level).grade(), Some(difficulty));

            let crosses = level.check(solution.board()).unwrap()[Kind::Cross];
            assert_eq!(crosses == 0, difficulty == Difficulty::Easy, "{level:?}");
            let free = board.positions().filter(|&at| level.is_free(at)).count();
            assert!(free * 100 >= side * side * 60 && Flow::run(board).score() == 0, "{level:?}");
        }
    }
}

#[test]
fn the_measure_sees_dead_ends_and_what_a_snake_misses() {
    let measure = |text| Measure::of(&Level::new("", board(text)));
    assert_eq!(measure("> . . W / # . . #"), Measure { shortfall: 0, race: 0 });
    assert_eq!(measure("# . # # / > . . W / # . # #"), Measure { shortfall: 50, race: 6 });
    assert_eq!(measure("> # . W"), Measure { shortfall: 100, race: 1 });
}

#[test]
fn a_side_out_of_range_is_brought_within() {
    assert_eq!(generate(0, Difficulty::Easy, 1), generate(5, Difficulty::Easy, 1));
}
