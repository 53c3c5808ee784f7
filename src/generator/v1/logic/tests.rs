use super::*;
use crate::generator::PuzzleKind;
use crate::rules::testing::every_delivery;
use crate::rules::{Flow, Solution};

#[test]
fn every_level_is_reasoned_out_at_its_grade_from_few_clues() {
    for (side, seed) in [5, 5, 6, 6, 7, 7, 8].into_iter().zip(0..) {
        for difficulty in Difficulty::ALL {
            let level = PuzzleKind::Logic.generate(side, difficulty, seed);
            let (solution, open) = (level.verified_solution().unwrap(), level.board.open_cells());
            assert_eq!((solution.score(), level.par), (open, Some(open)));
            assert!(grader::own_depth(&level, difficulty).is_some(), "{level:?}");
            let crosses = level.check(solution.board()).unwrap()[PipeKind::Cross];
            assert_eq!(
                (Some(crosses), crosses == 0),
                (level.stock[PipeKind::Cross], difficulty == Difficulty::Easy)
            );
            let fixed = level.board.cells().filter(|(_, cell)| cell.pipe().is_some()).count();
            assert!(100 * fixed <= MOST_FIXED * open);
        }
    }
}

#[test]
fn brute_force_finds_one_par_solution() {
    let ticks = |run: &Solution| {
        let flow = Flow::run(run.board());
        run.board().positions().map(|at| flow.wetted_on(at)).collect::<Vec<_>>()
    };
    for (difficulty, seed) in Difficulty::ALL.into_iter().cycle().zip(0..9) {
        let level = PuzzleKind::Logic.generate(5, difficulty, seed);
        let (runs, own) =
            (every_delivery(&level, &level.board), level.verified_solution().unwrap());
        let mut at_par = runs.iter().filter(|run| run.score() >= own.score()).peekable();
        assert!(
            at_par.peek().is_some() && at_par.all(|run| ticks(run) == ticks(&own)),
            "{level:?}"
        );
    }
}

/// If this fails, mend the generator or the reasoner, and not the numbers: players have shared
/// these seeds.
#[test]
fn the_output_is_frozen() {
    let fingerprints =
        [(5, 1), (6, 2), (7, 3), (8, 4), (9, 5), (10, 6), (12, 7)].map(|(side, seed)| {
            Difficulty::ALL.map(|difficulty| {
                crate::generator::v1::tests::fingerprint(
                    &PuzzleKind::Logic.generate(side, difficulty, seed),
                )
            })
        });
    assert_eq!(
        fingerprints,
        [
            [1804700691, 2470465633, 166655537],
            [1026753013, 42530294, 91538687],
            [2250791091, 4277751754, 204036167],
            [137793439, 535275558, 3285280525],
            [3970922724, 188403597, 2230238760],
            [1462472592, 1286196029, 3622305685],
            [1967555344, 3276018519, 4175495666]
        ]
    );
}
