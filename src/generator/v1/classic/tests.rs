use super::*;
use crate::generator::v1::tests::fingerprint;
use crate::generator::{Daily, PuzzleKind};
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

            let crosses = level.check(solution.board()).unwrap()[PipeKind::Cross];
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

/// If this fails, mend the generator and not the numbers: players have shared these seeds.
#[test]
fn seeds_give_the_levels_that_they_always_have() {
    let levels =
        [(5, 0), (6, 1), (7, 1892), (8, 3), (9, u64::MAX), (10, 5), (11, 6), (23, 7), (50, 8)];
    let found = levels
        .map(|(side, seed)| Difficulty::ALL.map(|grade| fingerprint(&generate(side, grade, seed))));
    let golden = [
        [3986452494, 2003351939, 4107925423],
        [745624182, 1071313365, 78036354],
        [2692539001, 722429427, 1903997073],
        [2186349333, 855218809, 2754652814],
        [2779847652, 3280044203, 1975364370],
        [3559587715, 3735700158, 3480315052],
        [1400068225, 273079789, 2357746884],
        [3726150448, 2047828151, 4122198017],
        [2714413379, 1271606152, 2947423733],
    ];
    assert_eq!(found, golden);
}

#[test]
fn days_give_the_levels_that_they_always_have() {
    let monday = jiff::civil::date(2026, 12, 21);
    let week: Vec<Level> = monday
        .series(jiff::Span::new().days(1))
        .take(7)
        .map(|day| Daily::of(day, PuzzleKind::Classic).recipe.generate())
        .collect();
    let grades: Vec<_> = week.iter().filter_map(|level| Measure::of(level).grade()).collect();
    assert_eq!(grades, [0, 0, 1, 1, 1, 2, 2].map(|grade| Difficulty::ALL[grade]));
    let golden = [518811001, 933406936, 2742055517, 3166951052, 1641516902, 2777706948, 373316510];
    assert_eq!(week.iter().map(fingerprint).collect::<Vec<_>>(), golden);
}
