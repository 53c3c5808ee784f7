//! Repair and turn puzzles against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::rules::testing::{board, every_limited_delivery, limited_level, seeded};
use crate::rules::{Dice, Pipe};
use crate::solver::graph::LevelGraph;
use crate::solver::search::{Finding, Scope, Search};
use crate::solver::{self, laid_in_order, solve};

fn never() -> bool {
    false
}

fn par_runs(level: &Level) -> Vec<Solution> {
    let mut runs = every_limited_delivery(level);
    let par = runs.iter().map(Solution::score).max();
    runs.retain(|run| Some(run.score()) == par);
    runs
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn par_and_its_solutions_are_those_of_brute_force(seed: u64) {
        let level = limited_level(&mut Dice::new(seed));
        let runs = par_runs(&level);
        let result = solve(&level, &never, &mut |_| {});
        prop_assert!(result.proven);
        prop_assert_eq!(
            result.best.map(|best| best.score()),
            runs.first().map(Solution::score),
            "{:?}",
            level
        );
        let Some(first) = runs.first() else { return Ok(()) };

        let ticks = |run: &Solution| {
            let flow = Flow::run(run.board());
            run.board().positions().map(|at| flow.wetted_on(at)).collect::<Vec<_>>()
        };
        let mut listed: Vec<_> =
            solver::census(&level, first, 1000, &never).solutions.iter().map(ticks).collect();
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(runs.iter().map(ticks).collect::<BTreeSet<_>>()));

        // The model answers only when the changes are many, so it is asked here by name.
        let graph = LevelGraph::new(&level, &never).unwrap();
        let ask = |score| {
            Search::new(&graph, Scope::AllRuns).take_turn(
                score,
                None,
                1 << 40,
            )
        };
        prop_assert!(
            graph.bound() >= first.score() && !matches!(ask(first.score()), Finding::Impossible)
        );
        if level.stock.is_unlimited() {
            prop_assert!(matches!(ask(first.score()), Finding::Found(_)));
            prop_assert!(matches!(ask(first.score() + 1), Finding::Impossible));
        }
    }

    #[test]
    fn the_change_that_gave_par_away_is_that_of_brute_force(seed: u64) {
        let dice = &mut Dice::new(seed);
        let level = limited_level(dice);
        let mut runs = par_runs(&level);
        let Some(goal) = runs.first().cloned() else { return Ok(()) };
        let (other, mut laid) = (runs[dice.below(runs.len())].clone(), level.start().clone());
        for at in laid.positions() {
            let mut next = laid.clone();
            next.set(
                at,
                if dice.below(3) > 0 {
                    other.board().get(at)
                } else {
                    Pipe::ALL.get(dice.below(8)).copied().into()
                },
            );
            laid = if level.check(&next).is_ok() { next } else { laid };
        }
        let lost = laid_in_order(&level, &laid).into_iter().find(|&at| {
            let is_no_matter = |run: &Solution| {
                level.limits.changes().is_none() && Flow::run(run.board()).wetted_on(at).is_none()
            };
            runs.retain(|run| run.board().get(at) == laid.get(at) || is_no_matter(run));
            runs.is_empty()
        });
        match solver::assess(&level, &Kept { cells: laid_in_order(&level, &laid), laid: laid.clone(), edges: Vec::new() }, &goal, &never) {
            Track::OnTrack(plan) => prop_assert_eq!((lost, plan.score()), (None, goal.score())),
            Track::Lost => prop_assert!(lost.is_some()),
            Track::Unknown => prop_assert!(false, "it was never stopped"),
        }
    }
}

#[test]
fn the_fewest_changes_count_the_leaks_of_a_cross() {
    let fewest = |text| {
        let start = board(text);
        fewest_changes(
            &Level::new("", start.without_pipes()).starting_from(Some(start), Limits::Repair(0)),
            &never,
        )
    };
    assert_eq!(fewest("> ─ ┼ W"), FewestChanges::Exactly(0));
    assert_eq!(fewest("> ┼ ─ │ W"), FewestChanges::Exactly(2));
    assert_eq!(fewest("> ─ ─ E"), FewestChanges::NoRoute);
}
