use std::collections::HashSet;

use super::*;
use crate::reasoner::{Grader, Technique};
use crate::rules::testing::every_delivery;
use crate::rules::{Limits, PipeKind, Solution};
use crate::solver;

impl Recipe {
    pub fn level(self) -> Level {
        self.generate(&|| false).unwrap()
    }
}

fn samples(kind: PuzzleKind, sides: &[usize]) -> Vec<(Difficulty, Level)> {
    let each = |(&side, seed)| {
        Difficulty::ALL
            .map(|difficulty| (difficulty, Recipe { kind, side, difficulty, seed }.level()))
    };
    sides.iter().zip(0..).flat_map(each).collect()
}

#[test]
fn a_level_wets_every_cell_and_has_the_crosses_and_decoys_of_its_difficulty() {
    let classic = samples(PuzzleKind::Classic, &[5, 7, 9, 11, 12, 23, 50]);
    for (difficulty, level) in [classic, samples(PuzzleKind::Logic, &[5, 6, 7, 9, 12])].concat() {
        let (solution, open) = (level.verified_solution().unwrap(), level.board.open_cells());
        assert_eq!((solution.score(), level.par), (open, Some(open)));
        let (crosses, decoys) = [(1, 0), (1, 1), (2, 3)][difficulty as usize];
        assert!(level.check(solution.board()).unwrap()[PipeKind::Cross] >= crosses, "{level:?}");
        if level.board.width() <= 9 {
            assert!(
                Decoys::of(&level.board, solution.board(), 3, &|| false).found.len() >= decoys,
                "{level:?}"
            );
        }
    }
}

#[test]
fn a_logic_puzzle_needs_no_guess_and_brute_force_finds_one_solution() {
    let ticks = |run: &Solution| {
        let flow = Flow::run(run.board());
        run.board().positions().map(|at| flow.wetted_on(at)).collect::<Vec<_>>()
    };
    for (_, level) in samples(PuzzleKind::Logic, &[5, 5, 5]) {
        let (runs, own) =
            (every_delivery(&level, &level.board), level.verified_solution().unwrap());
        assert_eq!(
            Grader::new(&level, own.score(), Technique::EqualArms, &|| false).unknown_sides(),
            0
        );
        let mut at_par = runs.iter().filter(|run| run.score() >= own.score()).peekable();
        assert!(
            at_par.peek().is_some() && at_par.all(|run| ticks(run) == ticks(&own)),
            "{level:?}"
        );
    }
}

#[test]
fn a_hundred_small_easy_puzzles_hardly_repeat() {
    let recipe =
        |seed| Recipe { kind: PuzzleKind::Logic, side: 5, difficulty: Difficulty::Easy, seed };
    let plainest =
        |seed| recipe(seed).level().board.symmetries().map(|it| it.codes().to_vec()).min();
    assert!((0..100).map(plainest).collect::<HashSet<_>>().len() >= 98);
}

#[test]
fn a_turn_puzzle_has_one_solution_and_starts_far_from_it() {
    for (_, level) in samples(PuzzleKind::Turn, &[5, 6, 7, 9]) {
        let solution = level.verified_solution().unwrap();
        assert_eq!((Some(solution.score()), level.limits), (level.par, Limits::Turn(None)));
        assert!(solver::census(&level, &solution, 1, &|| false).is_complete);
        assert!(100 * level.changes_in(solution.board()) >= turn::LEAST_WRONG * solution.score());
        assert!(Flow::run(level.start()).score() <= turn::MOST_WET);
    }
}

#[test]
fn a_repair_puzzle_needs_every_change_and_its_obvious_mend_misses_par() {
    for (difficulty, level) in samples(PuzzleKind::Repair, &[5, 6, 7, 9]) {
        let (solution, changes) = (level.verified_solution().unwrap(), 2 + difficulty as usize);
        assert_eq!((Some(solution.score()), level.limits), (level.par, Limits::Repair(changes)));
        assert!(!Flow::run(level.start()).delivered());
        assert!(
            100 * repair::obvious_mend(level.start()).unwrap()
                <= repair::MOST_OBVIOUS * solution.score()
        );
        let with_fewer =
            level.clone().starting_from(level.start.clone(), Limits::Repair(changes - 1));
        assert!(solver::solve(&with_fewer, &|| false, &mut |_| {}).bound < solution.score());
    }
}
