//! The solver against brute force, which knows the rules only through the flow.

use proptest::prelude::*;

use super::search::{Finding, Scope, Search};
use super::*;
use crate::rules::testing::{
    board, every_delivery, game_in_progress, random_level, seeded, tiny_level,
};
use crate::rules::{Board, Dice, Flow};

fn never() -> bool {
    false
}

/// The best score of any board that adds pipes to `laid`.
fn brute_force(level: &Level, laid: &Board) -> Option<usize> {
    every_delivery(level, laid).iter().map(Solution::score).max()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn par_is_that_of_brute_force_and_no_bound_is_below_it(seed: u64) {
        let level = tiny_level(&mut Dice::new(seed));
        let par = brute_force(&level, &level.board);
        let mut lowest_bound = usize::MAX;
        let result =
            solve(&level, &never, &mut |result| lowest_bound = lowest_bound.min(result.bound));
        prop_assert!(result.proven);
        prop_assert_eq!(result.best.map(|best| best.score()), par, "{:?}", level);
        prop_assert_eq!(result.bound, par.unwrap_or(0));
        prop_assert!(lowest_bound >= result.bound);

        // A wrong clause could hide behind a par that another search found first.
        let graph = LevelGraph::new(&level, &never).unwrap();
        if let Some(par) = par {
            let finding = Search::new(&graph, Scope::AllRuns).take_turn(
                par,
                None,
                1 << 40,
            );
            prop_assert!(matches!(finding, Finding::Found(found) if found.score() == par));
            prop_assert!(graph.bound() >= par);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_board_is_on_track_just_when_brute_force_can_finish_it(seed: u64) {
        let (level, goal, laid) = game_in_progress(seed);
        let mut runs = every_delivery(&level, &level.board);
        runs.retain(|run| run.score() == goal.score());
        let lost = laid_in_order(&level, &laid).into_iter().find(|&at| {
            runs.retain(|run| !differences(&laid, run).contains(&at));
            runs.is_empty()
        });
        match assess(&level, &Kept { cells: laid_in_order(&level, &laid), laid: laid.clone(), edges: Vec::new() }, &goal, &never) {
            Track::OnTrack(plan) => {
                prop_assert_eq!(lost, None);
                prop_assert_eq!(plan.score(), goal.score());
                prop_assert!(
                    differences(&laid, &plan).iter().all(|&at| laid.get(at).pipe().is_none())
                );
            }
            Track::Lost => prop_assert!(lost.is_some()),
            Track::Unknown => prop_assert!(false, "it was never stopped"),
        }
    }

    #[test]
    fn the_census_counts_as_brute_force_does(seed: u64) {
        let (level, goal, _) = game_in_progress(seed);
        let ticks = |run: &Solution| {
            let flow = Flow::run(run.board());
            run.board().positions().map(|at| flow.wetted_on(at)).collect::<Vec<_>>()
        };
        let all = every_delivery(&level, &level.board)
            .into_iter()
            .filter(|run| run.score() == goal.score());
        let all: std::collections::BTreeSet<_> = all.map(|run| ticks(&run)).collect();
        let Census { solutions, is_complete } = census(&level, &goal, 1000, &never);
        let mut listed: Vec<_> = solutions.iter().map(ticks).collect();
        listed.sort();
        prop_assert!(is_complete);
        prop_assert_eq!(listed, Vec::from_iter(all));
    }

    #[test]
    fn a_stopped_search_claims_nothing_false(seed: u64, polls in 0..20_usize) {
        let level = random_level(&mut Dice::new(seed), 5, 5);
        let par = solve(&level, &never, &mut |_| {}).best.map(|best| best.score());
        let result = solve(&level, &after_polls(polls, &never), &mut |_| {});
        prop_assert!(par <= Some(result.bound));
        prop_assert!(!result.proven || result.best.map(|best| best.score()) == par);
    }

    #[test]
    fn the_nearest_solution_is_as_near_as_brute_force_finds(seed: u64) {
        let (level, goal, laid) = game_in_progress(seed);
        let runs = every_delivery(&level, &level.board)
            .into_iter()
            .filter(|run| run.score() == goal.score());
        let (fewest, found) = (runs.map(|run| differences(&laid, &run).len()).min(), nearest(&level, &laid, &goal, &never));
        prop_assert_eq!((Some(differences(&laid, &found).len()), found.score()), (fewest, goal.score()));
    }
}

#[test]
fn a_claimed_par_is_not_trusted() {
    let level = Level { par: Some(1), ..Level::new("", board("> . W / . . .")) };
    let result = solve(&level, &never, &mut |_| {});
    assert_eq!((result.best.unwrap().score(), result.proven), (2, true));
}

#[test]
fn a_snake_covers_nearly_all_of_a_large_board() {
    let file = include_str!("../../tests/fixtures/solver/50x50-open.toml");
    let level = Level::new("", board(file.split("\"\"\"").nth(1).unwrap()));
    let mut best = 0;
    snake::search(&LevelGraph::new(&level, &never).unwrap(), &mut |found| {
        best = best.max(found.score())
    });
    assert!(100 * best >= 98 * level.board.open_cells(), "{best}");
}

#[test]
fn a_stopped_search_keeps_the_levels_own_solution() {
    let mut level = Level::new("", board("> . . W / . . . ."));
    level.solution = Some(board("> ─ ─ W / . . . ."));
    let result = solve(&level, &|| true, &mut |_| {});
    assert_eq!((result.best.unwrap().score(), result.proven), (2, false));
}
