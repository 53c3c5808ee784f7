//! The reasoner against every solution that brute force finds.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::rules::testing::{
    board, every_delivery, every_limited_delivery, limited_level, seeded, tiny_level,
};
use crate::rules::{Dice, PipeKind};

fn never() -> bool {
    false
}

fn is_join(solution: &Board, (at, side): Edge) -> bool {
    let (flow, next) = (Flow::run(solution), solution.neighbour(at, side).unwrap());
    solution.is_joined(at, side) && flow.wetted_on(at).is_some() && flow.wetted_on(next).is_some()
}

/// Checks each step against the solutions that are left, and gives the techniques that were used.
fn check_steps(level: &Level, laid: &Board, mut solutions: Vec<Solution>) -> HashSet<Technique> {
    let guide = solutions[0].clone();
    let (mut reasoner, mut used) = (Reasoner::new(level, guide.score(), laid), HashSet::new());
    while let Some(step) = reasoner.step(&never).or_else(|| reasoner.choose(&guide)) {
        let agrees = |solution: &Solution| {
            let (board, flow) = (solution.board(), Flow::run(solution.board()));
            step.joins.iter().all(|&edge| is_join(board, edge))
                && !step.walls.iter().any(|&edge| is_join(board, edge))
                && step
                    .ticks
                    .iter()
                    .all(|&(at, before)| flow.wetted_on(at) == Some(flow.tick() - before))
                && step.dry.iter().all(|&at| flow.wetted_on(at).is_none())
        };
        if step.technique == Technique::Choice {
            solutions.retain(agrees);
        }
        assert!(
            solutions.iter().all(agrees) && step.text.ends_with('.'),
            "{level:?} {laid:?} {step:?}"
        );
        used.insert(step.technique);
    }
    assert!(reasoner.is_complete() && solutions.contains(&guide), "{level:?} {laid:?}");
    used
}

/// A tiny level that has a route, and all of its runs that score par, or up to `slack` less.
fn solved_level(dice: &mut Dice, slack: usize) -> (Level, Vec<Solution>) {
    loop {
        let level = tiny_level(dice);
        let mut runs = every_delivery(&level, &level.board);
        let Some(par) = runs.iter().map(Solution::score).max() else { continue };
        runs.retain(|run| run.score() + slack >= par);
        dice.shuffle(&mut runs);
        runs.sort_by_key(Solution::score);
        return (level, runs);
    }
}

#[test]
fn every_step_holds_in_every_solution_and_every_technique_is_tried() {
    let mut used = HashSet::new();
    for seed in 0..400 {
        let (level, solutions) = solved_level(&mut Dice::new(seed), usize::from(seed % 5 == 0));
        used.extend(check_steps(&level, &level.board, solutions));
    }
    assert_eq!(used.len(), Technique::Choice as usize + 1, "{used:?}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn steps_hold_in_every_solution_of_a_repair_or_a_turn_puzzle(seed: u64) {
        let level = limited_level(&mut Dice::new(seed));
        let mut solutions = every_limited_delivery(&level);
        let Some(par) = solutions.iter().map(Solution::score).max() else { return Ok(()) };
        solutions.retain(|solution| solution.score() == par);
        check_steps(&level, &level.board, solutions);
    }

    #[test]
    fn steps_hold_in_every_solution_that_keeps_the_players_pipes(seed: u64) {
        let dice = &mut Dice::new(seed);
        let (level, mut solutions) = solved_level(dice, 0);
        let mut laid = level.board.clone();
        for (at, cell) in solutions[0].board().cells().filter(|_| dice.below(4) == 0) {
            laid.set(at, cell);
        }
        let mut bare = Reasoner::new(&level, solutions[0].score(), &level.board);
        while bare.step(&|| true).is_some() {}
        prop_assert!(!solutions[0].board().cells().any(|(at, cell)| cell.pipe().is_some_and(|pipe| bare.rules_out(at, pipe))));
        solutions.retain(|solution| {
            let mut wet = Flow::run(solution.board()).pipes().collect::<Vec<_>>().into_iter();
            wet.all(|at| laid.get(at).pipe().is_none() || laid.get(at) == solution.board().get(at))
        });
        check_steps(&level, &laid, solutions);
    }
}

#[test]
fn a_corner_is_not_taken_for_a_bend_while_it_could_be_a_loose_end() {
    let level = Level::new("", board("> . W / # . ."));
    let solution = level.verify(board("> ┼ W / # │ .")).unwrap();
    let argument = Argument::new(&level, &solution, &never);
    assert!(argument.steps.iter().any(|step| step.dry == [Pos::new(1, 2)]));
    assert_eq!(argument.choices(), 0);
}

#[test]
fn two_ways_round_are_a_choice_and_said_to_be() {
    let mut level = Level::new("", board("# . . . # / > . # . W / # . . . #"));
    level.stock[PipeKind::Cross] = Some(0);
    let solution = level.verify(board("# ┌ ─ ┐ # / > ┘ # └ W / # . . . #")).unwrap();
    let argument = Argument::new(&level, &solution, &never);
    assert_eq!((argument.choices(), argument.grade()), (1, None));
}
