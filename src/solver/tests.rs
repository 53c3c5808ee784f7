//! The solver against brute force, which knows the rules only through the flow.

use proptest::prelude::*;

use super::reason::Reason;
use super::*;
use crate::rules::testing::{board, seeded};
use crate::rules::{Board, Cause, Cell, Dice, Flow, Kind, Pipe, Pos, Side, Stock};

fn never() -> bool {
    false
}

/// The best score of any board that adds pipes to `laid`, by trying all that water would reach.
fn brute_force(level: &Level, laid: &Board) -> Option<usize> {
    fn run_on(level: &Level, laid: &mut Board, flow: &Flow) -> Option<usize> {
        if flow.outcome().is_some() {
            return flow.delivered().then(|| flow.score());
        }
        let mut gaps: Vec<Pos> = flow
            .layer(flow.tick())
            .flat_map(|at| Side::in_mask(laid.get(at).openings()).map(move |side| (at, side)))
            .filter_map(|(at, side)| laid.neighbour(at, side))
            .filter(|&at| laid.get(at) == Cell::Empty)
            .collect();
        // Pipes in the gaps can't stop a spill elsewhere, so the run must then deliver at once.
        let mut unaided = flow.clone();
        unaided.advance(laid);
        if !unaided.delivered()
            && unaided.spills().iter().any(|spill| spill.cause != Cause::Blocked(Cell::Empty))
        {
            return None;
        }
        gaps.sort_unstable();
        gaps.dedup();
        fill(level, laid, flow, &gaps)
    }

    fn fill(level: &Level, laid: &mut Board, flow: &Flow, gaps: &[Pos]) -> Option<usize> {
        let Some((&at, gaps)) = gaps.split_first() else {
            level.check(laid).ok()?;
            let mut flow = flow.clone();
            flow.advance(laid);
            return run_on(level, laid, &flow);
        };
        let mut best = fill(level, laid, flow, gaps);
        for pipe in Pipe::ALL {
            let mut feeders =
                Side::in_mask(pipe.openings()).filter_map(|side| laid.neighbour_facing(at, side));
            if feeders.any(|from| flow.wetted_on(from).is_some()) {
                laid.set(at, Cell::Pipe(pipe));
                best = best.max(fill(level, laid, flow, gaps));
                laid.set(at, Cell::Empty);
            }
        }
        best
    }

    run_on(level, &mut laid.clone(), &Flow::start(laid))
}

/// A level with some rocks and fixed pipes, and as often as not a limit on some of its stock.
fn random_level(dice: &mut Dice, width: usize, height: usize) -> Level {
    let mut cells: Vec<Cell> = (2..width * height)
        .map(|_| match dice.below(24) {
            0 | 1 => Cell::Rock,
            2 => Cell::Pipe(dice.pick(&Pipe::ALL)),
            3 if dice.below(2) == 0 => Cell::Pipe(Pipe::Cross),
            _ => Cell::Empty,
        })
        .collect();
    cells.extend([Cell::Inlet(dice.pick(&Side::ALL)), Cell::Outlet(dice.pick(&Side::ALL))]);
    dice.shuffle(&mut cells);
    let mut level = Level::new("", Board::new(width, cells).unwrap());
    for kind in Kind::ALL {
        let most = if kind == Kind::Cross { 3 } else { width * height / 2 };
        level.stock[kind] = (dice.below(3) == 0).then(|| dice.below(most));
    }
    level
}

fn tiny_level(dice: &mut Dice) -> Level {
    let (width, height) = dice.pick(&[(2, 6), (3, 3), (4, 3), (4, 4), (3, 5)]);
    random_level(dice, width, height)
}

/// A tiny level, a board that makes its par, and a player's attempt that starts well.
fn game_in_progress(seed: u64) -> (Level, Solution, Board) {
    let dice = &mut Dice::new(seed);
    let (level, goal) = loop {
        let level = tiny_level(dice);
        if let Some(goal) = solve(&level, &never, &mut |_| {}).best {
            break (level, goal);
        }
    };
    let mut laid = level.board.clone();
    let good =
        Flow::run(goal.board()).pipes().take(dice.below(goal.score() + 1)).collect::<Vec<_>>();
    good.into_iter().for_each(|at| laid.set(at, goal.board().get(at)));
    for _ in 0..dice.below(30) {
        let spill = Flow::run(&laid)
            .spills()
            .first()
            .and_then(|spill| laid.neighbour(spill.at, spill.side));
        let anywhere = laid.pos(dice.below(laid.codes().len()));
        let mut next = laid.clone();
        next.set(
            spill.filter(|_| dice.below(4) > 0).unwrap_or(anywhere),
            Cell::Pipe(dice.pick(&Pipe::ALL)),
        );
        if level.check(&next).is_ok() {
            laid = next;
        }
    }
    (level, goal, laid)
}

/// Says to stop once it has been asked `polls` times.
fn stop_after(polls: usize) -> impl Fn() -> bool {
    let asked = std::cell::Cell::new(0);
    move || asked.replace(asked.get() + 1) >= polls
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn par_is_that_of_brute_force_and_no_bound_is_below_it(seed: u64) {
        let level = tiny_level(&mut Dice::new(seed));
        let par = brute_force(&level, &level.board);
        let mut lowest_bound = usize::MAX;
        let result = solve(&level, &never, &mut |result| lowest_bound = lowest_bound.min(result.bound));
        prop_assert!(result.proven);
        prop_assert_eq!(result.best.map(|best| best.score()), par, "{:?}", level);
        prop_assert_eq!(result.bound, par.unwrap_or(0));
        prop_assert!(lowest_bound >= result.bound);

        // A wrong clause could hide behind a par that another search found first.
        let graph = LevelGraph::new(&level, &never).unwrap();
        if let Some(par) = par {
            let finding = Search::new(&graph, Scope::AllRuns).take_turn(par, (&level.board, &[]), None, 1 << 40);
            prop_assert!(matches!(finding, Finding::Found(found) if found.score() == par));
            prop_assert!(graph.bound() >= par);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_pipe_that_gave_par_away_is_that_of_brute_force(seed: u64) {
        let (level, goal, laid) = game_in_progress(seed);
        let mut kept = level.board.clone();
        let lost = Flow::run(&laid).pipes().find(|&at| {
            kept.set(at, laid.get(at));
            brute_force(&level, &kept) < Some(goal.score())
        });
        match assess(&level, &laid, &goal, &never) {
            Track::OnTrack(plan) => {
                prop_assert_eq!(lost, None);
                prop_assert_eq!(plan.score(), goal.score());
                prop_assert!(Flow::run(&laid).pipes().all(|at| plan.board().get(at) == laid.get(at)));
            }
            Track::Lost(at) => prop_assert_eq!(lost, Some(at)),
            Track::Unknown => prop_assert!(false, "it was never stopped"),
        }
    }

    #[test]
    fn a_stopped_search_claims_nothing_false(seed: u64, polls in 0..20_usize) {
        let level = random_level(&mut Dice::new(seed), 5, 5);
        let par = solve(&level, &never, &mut |_| {}).best.map(|best| best.score());
        let result = solve(&level, &stop_after(polls), &mut |_| {});
        prop_assert!(par <= Some(result.bound));
        prop_assert!(!result.proven || result.best.map(|best| best.score()) == par);
    }

    #[test]
    fn hints_are_legal_and_end_at_par_however_soon_they_are_stopped(seed: u64, polls in 0..40_usize) {
        let (level, mut goal, mut laid) = game_in_progress(seed);
        let par = goal.score();
        let mut moves_left = 2 * level.board.open_cells();
        while let Some(hint) = hint(&level, &laid, &goal, &stop_after(polls)) {
            prop_assert!(moves_left > 0);
            moves_left -= 1;
            laid.set(hint.at, hint.pipe.into());
            prop_assert!(level.check(&laid).is_ok());
            goal = hint.plan;
        }
        prop_assert_eq!(level.verify(laid).map(|solution| solution.score()), Some(par));
    }
}

#[test]
fn a_claimed_par_is_not_trusted() {
    let level = Level { par: Some(1), ..Level::new("", board("> . W / . . .")) };
    let result = solve(&level, &never, &mut |_| {});
    assert_eq!((result.best.unwrap().score(), result.proven), (2, true));
}

/// The hint for `laid` on the level `given`, on the way to its par.
fn first_hint(given: &str, laid: &str) -> Hint {
    let level = Level::new("", board(given));
    let goal = solve(&level, &never, &mut |_| {}).best.unwrap();
    hint(&level, &board(laid), &goal, &never).unwrap()
}

#[test]
fn a_hint_keeps_the_players_way_when_the_goal_takes_another() {
    let level = Level::new("", board("# . . . # / > . # . W / # . . . #"));
    let level = Level { stock: no_crosses(), ..level };
    let goal = level.verify(board("# ┌ ─ ┐ # / > ┘ # └ W / # . . . #")).unwrap();
    for (laid, at) in [
        ("# . . . # / > ┐ # . W / # . . . #", Pos::new(2, 1)),
        ("# . . . # / > . # . W / # └ ─ . #", Pos::new(1, 1)),
    ] {
        let hint = hint(&level, &board(laid), &goal, &never).unwrap();
        assert_eq!(hint.at, at);
        assert_eq!(hint.plan.board(), &board("# . . . # / > ┐ # ┌ W / # └ ─ ┘ #"));
    }
}

fn no_crosses() -> Stock {
    let mut stock = Stock::default();
    stock[Kind::Cross] = Some(0);
    stock
}

#[test]
fn a_hint_frees_stock_before_it_lays_a_pipe() {
    let mut level = Level::new("", board("> . W / # # ."));
    (level.stock, level.stock[Kind::Straight]) = (no_crosses(), Some(1));
    let goal = level.verify(board("> ─ W / # # .")).unwrap();
    let hint = hint(&level, &board("> . W / # # │"), &goal, &never).unwrap();
    assert_eq!((hint.at, hint.pipe), (Pos::new(1, 2), None));
    assert_eq!(hint.reason.unwrap().to_string(), "This straight is needed elsewhere.");
}

#[test]
fn a_hint_gives_a_plain_reason() {
    let unlaid = |given| first_hint(given, given).reason;
    assert_eq!(unlaid("> . . W"), Some(Reason::OnlyFit));
    assert_eq!(unlaid("> . W / # . #"), Some(Reason::HarmlessLeak));
    assert_eq!(unlaid("> ┼ W / # . #"), Some(Reason::LastTick));
    assert_eq!(unlaid("# . # # / > . . W / # . # #"), Some(Reason::DeadEnd(Pos::new(2, 1))));
    assert!(matches!(unlaid("> . . # / # . . W"), Some(Reason::Corner(_))));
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
