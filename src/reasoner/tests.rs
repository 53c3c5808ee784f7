//! The reasoner against every solution that brute force finds: what each step marks, and what its
//! sentence claims.

use std::collections::HashSet;

use proptest::prelude::*;

use super::reason::Need;
use super::*;
use crate::reasoner::evidence::Ticks;
use crate::rules::testing::{
    board, every_delivery, every_limited_delivery, limited_level, seeded, tiny_level,
};
use crate::rules::{Cell, Dice, Flow, PipeKind, Side, Solution};

const AMPLE: Allowance = Allowance { work: usize::MAX / 2, stop: &|| false };

/// A solution, and how its water runs.
struct Run {
    solution: Solution,
    flow: Flow,
}

impl Run {
    fn of(solution: Solution) -> Run {
        Run { flow: Flow::run(solution.board()), solution }
    }

    fn has(&self, facts: &[Fact]) -> bool {
        facts.iter().all(|fact| fact.holds_on(self.solution.board(), &self.flow))
    }

    fn joins(&self, (at, side): Edge) -> bool {
        self.flow.joins(self.solution.board(), at, side)
    }

    fn ticks_before_outlet(&self, cell: usize) -> Option<usize> {
        Some(self.flow.tick() - self.flow.wetted_on(self.solution.board().pos(cell))?)
    }

    fn crosses(&self) -> impl Iterator<Item = Pos> {
        self.flow.pipes().filter(|&at| self.solution.board().get(at) == Cell::Pipe(Pipe::Cross))
    }

    /// A plain pipe would do as well, so the reasoner may speak as if it were one.
    fn has_idle_cross(&self, level: &Level) -> bool {
        let joins = |at| Side::ALL.into_iter().filter(|&side| self.joins((at, side))).count();
        self.crosses().any(|at| level.is_free(at) && joins(at) <= 2)
    }

    /// Whether the values that a sentence is made from are true of this run.
    fn bears_out(&self, reason: Reason, step: &Step, level: &Level) -> bool {
        let (before, board) = (|cell| self.ticks_before_outlet(cell), &level.board);
        match reason {
            Reason::RestIsWet(dry) => board.open_cells() - self.flow.score() == dry,
            Reason::NoCross { .. } => self.crosses().count() == 0,
            Reason::BudgetSpent(budget)
            | Reason::CrossesNeeded(budget)
            | Reason::NoLoop(_, _, budget) => {
                let needed = budget.loops + budget.loose_ends.div_ceil(2);
                (needed..=budget.crosses).contains(&self.crosses().count())
            }
            Reason::OnlyDoor { door, need: Need::WetCell(cell), .. } => {
                before(cell).is_some() && before(door) > before(cell)
            }
            Reason::OnlyDoor { door, .. } => before(door).is_some(),
            Reason::Pocket { door, .. } => self.crosses().any(|at| at == board.pos(door)),
            Reason::TooEarly { .. } => {
                before(board.index(step.at)).is_none_or(|ticks| ticks > 1) || step.reasons.len() > 1
            }
            Reason::OnlyFeeder { cell, feeder } => {
                before(feeder) == before(cell).map(|ticks| ticks + 1)
            }
            Reason::OutOfStep([early, late]) => {
                before(early).zip(before(late)).is_none_or(|(early, late)| early > late + 1)
            }
            _ => true,
        }
    }
}

/// A route leads from neighbour to neighbour, and a claim fits the smallest window.
fn check_routes(step: &Step) {
    for pair in step.routes.iter().flat_map(|route| route.windows(2)) {
        assert_eq!(pair[0].distance(pair[1]), 1, "{step:?}");
    }
    for ticks in &step.ticks {
        let is_counted = step.routes.iter().any(|route| route.contains(&ticks.at));
        assert!(is_counted || ticks.most.unwrap_or(ticks.least) <= 1, "{step:?}");
    }
    for text in step.more.iter().map(|claim| &claim.text).chain([&step.text]) {
        let (printed, _) = Letters::in_print(text);
        assert!(printed.len() <= 220 && printed.matches('(').count() <= 1, "{printed}");
    }
}

fn check_step(step: &Step, level: &Level, runs: &mut Vec<&Run>) {
    let marks = step.marks.facts(&level.board);
    if step.technique == Technique::Choice {
        assert_eq!(step.free, Some(runs.iter().any(|run| !run.has(&marks))), "{level:?} {step:?}");
        runs.retain(|run| run.has(&marks));
    }
    check_routes(step);
    step.links().iter().for_each(check_routes);
    assert!(step.text.ends_with('.') && step.links().len() <= suppose::MOST_STEPS, "{step:?}");
    for run in runs {
        let is_in_time = |&Ticks { at, least, most }: &Ticks| {
            let ticks = run.ticks_before_outlet(level.board.index(at));
            ticks.is_none_or(|ticks| (least..=most.unwrap_or(ticks)).contains(&ticks))
        };
        let is_true = run.has_idle_cross(level)
            || run.has(&step.facts)
                && step.reasons.iter().all(|&it| run.bears_out(it, step, level));
        let holds = run.has(&marks) && step.ticks.iter().all(is_in_time) && is_true;
        assert!(holds, "{level:?}\n{step:?}\n{}", run.solution.board());
    }
}

/// Checks each step against the solutions that are left, and gives the steps. With `laid`, they
/// are taken as hints are, and without it as a whole argument is.
fn checked_steps(level: &Level, laid: Option<&Board>, solutions: Vec<Solution>) -> Vec<Step> {
    let runs: Vec<Run> = solutions.into_iter().map(Run::of).collect();
    let own = &runs[0];
    let rivals = |kept: &[Edge], changed: &[Edge]| {
        let is_alike = |run: &Run, edges: &[Edge]| {
            edges.iter().all(|&edge| run.joins(edge) == own.joins(edge))
        };
        let rival = runs.iter().find(|run| is_alike(run, kept) && !is_alike(run, changed));
        rival.map_or(Rival::None, |run| Rival::Found(run.solution.clone()))
    };
    let guide = Guide::new(&own.solution, &rivals);
    let steps = if let Some(laid) = laid {
        let mut reasoner = Reasoner::new(level, own.solution.score(), laid);
        let next = || reasoner.next_idea().or_else(|| reasoner.next_leaps(&guide, &AMPLE));
        let steps = std::iter::from_fn(next).flatten().collect();
        assert!(reasoner.is_complete(), "{level:?} {laid:?}");
        steps
    } else {
        let argument = Argument::new(level, &own.solution, &guide, &AMPLE);
        assert!(argument.is_finished(), "{level:?}");
        argument.steps
    };
    let mut left: Vec<&Run> = runs.iter().collect();
    steps.iter().for_each(|step| check_step(step, level, &mut left));
    assert!(left.first().is_some_and(|run| run.solution == own.solution), "{level:?}");
    steps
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

fn steps_of(level: &Level) -> Vec<Step> {
    let mut runs = every_delivery(level, &level.board);
    let par = runs.iter().map(Solution::score).max();
    runs.retain(|run| Some(run.score()) == par);
    checked_steps(level, None, runs)
}

#[test]
fn every_step_holds_in_every_solution_and_every_technique_is_tried() {
    let seeds = std::env::var("RISER_SEEDS").map_or(400, |seeds| seeds.parse().unwrap());
    let mut used = HashSet::new();
    for seed in 0..seeds {
        let (level, solutions) = solved_level(&mut Dice::new(seed), usize::from(seed % 5 == 0));
        used.extend(checked_steps(&level, None, solutions).iter().flat_map(Step::techniques));
    }
    assert_eq!(used.len(), Technique::PROVING.len() + 1, "{used:?}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn steps_hold_in_every_solution_of_a_repair_or_a_turn_puzzle(seed: u64) {
        let level = limited_level(&mut Dice::new(seed));
        let mut solutions = every_limited_delivery(&level);
        let Some(par) = solutions.iter().map(Solution::score).max() else { return Ok(()) };
        solutions.retain(|solution| solution.score() == par);
        checked_steps(&level, None, solutions);
    }

    #[test]
    fn steps_hold_in_every_solution_that_keeps_the_players_pipes(seed: u64) {
        let dice = &mut Dice::new(seed);
        let (level, mut solutions) = solved_level(dice, 0);
        let mut laid = level.board.clone();
        for (at, cell) in solutions[0].board().cells().filter(|_| dice.below(4) == 0) {
            laid.set(at, cell);
        }
        solutions.retain(|solution| {
            let keeps = |at| laid.get(at).pipe().is_none() || laid.get(at) == solution.board().get(at);
            Flow::run(solution.board()).pipes().all(keeps)
        });
        checked_steps(&level, Some(&laid), solutions);
    }

}

#[test]
fn a_corner_is_not_taken_for_a_bend_while_it_could_be_a_loose_end() {
    let steps = steps_of(&Level::new("", board("> . W / # . .")));
    assert!(steps.iter().any(|step| step.marks.dry == [Pos::new(1, 2)]));
    assert!(steps.iter().all(|step| step.technique != Technique::Choice));
}

#[test]
fn two_ways_round_are_one_free_choice() {
    let mut level = Level::new("", board("# . . . # / > . # . W / # . . . #"));
    level.stock[PipeKind::Cross] = Some(0);
    let choices: Vec<_> =
        steps_of(&level).into_iter().filter(|step| step.technique == Technique::Choice).collect();
    assert_eq!(choices.iter().map(|step| step.free).collect::<Vec<_>>(), [Some(true)]);
}

#[test]
fn a_corridor_is_one_step() {
    let mut level = Level::new("", board("> . . . # / # # # . # / E . . . #"));
    level.stock[PipeKind::Cross] = Some(0);
    let settled = steps_of(&level).iter().map(|step| step.settled.len()).max();
    assert!(settled >= Some(level.board.open_cells()), "{settled:?}");
}
