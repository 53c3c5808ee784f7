//! Repair and turn puzzles.

use super::*;
use crate::rules::{Flow, Limits, PipeKind};
use crate::solver;

/// Everything that a player could tell a level by.
pub fn fingerprint(level: &Level) -> u32 {
    let Level { name, board, stock, par, .. } = level;
    let (crosses, solution) = (stock[PipeKind::Cross], level.solution.as_ref().unwrap());
    let start = level.start.as_ref().map(ToString::to_string).unwrap_or_default();
    crc32fast::hash(format!("{name}\n{board}{crosses:?} {par:?}\n{solution}{start}").as_bytes())
}

fn samples(kind: PuzzleKind) -> impl Iterator<Item = (Difficulty, Level)> {
    let sizes = [5, 6, 7, 9].into_iter().zip(0..);
    sizes.flat_map(move |(side, seed)| {
        Difficulty::ALL.map(|difficulty| (difficulty, kind.generate(side, difficulty, seed)))
    })
}

#[test]
fn a_turn_puzzle_has_its_grade_and_one_solution_and_starts_far_from_it() {
    for (difficulty, level) in samples(PuzzleKind::Turn) {
        let solution = level.verified_solution().unwrap();
        assert_eq!((Some(solution.score()), level.limits), (level.par, Limits::Turn(None)));
        assert!(grader::own_depth(&level, difficulty).is_some());
        assert!(solver::census(&level, &solution, 1, &|| false).is_complete);
        assert!(100 * level.changes_in(solution.board()) >= turn::LEAST_WRONG * solution.score());
        assert!(Flow::run(level.start()).score() <= turn::MOST_WET);
    }
}

#[test]
fn a_repair_puzzle_needs_every_change_and_its_obvious_mend_misses_par() {
    for (difficulty, level) in samples(PuzzleKind::Repair) {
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

/// If this fails, mend the code and not the numbers: players have shared these seeds.
#[test]
fn the_output_is_frozen() {
    let of_all = |levels: Vec<Level>| levels.iter().map(fingerprint).fold(0, u32::wrapping_add);
    let seeded = [PuzzleKind::Repair, PuzzleKind::Turn]
        .map(|kind| of_all(samples(kind).map(|(_, level)| level).collect()));
    assert_eq!(seeded, [1819855399, 51910853]);
}
