//! One next move towards the goal, with its reason where there is a plain one.

use super::graph::LevelGraph;
use super::reason::{Reason, reason};
use super::track::Planner;
use crate::rules::{Board, Flow, Level, Pipe, Pos, Solution};

#[derive(Clone, Debug)]
pub struct Hint {
    pub at: Pos,
    /// The pipe to lay, or `None` to take away the one that is there.
    pub pipe: Option<Pipe>,
    pub reason: Option<Reason>,
    /// The board that this move works towards, and the goal to give for the next hint.
    pub plan: Solution,
}

/// The next move, unless `laid` already delivers `goal`'s score. If it is stopped, it works towards
/// the best plan found by then, which is `goal` at worst.
pub fn hint(level: &Level, laid: &Board, goal: &Solution, stop: &dyn Fn() -> bool) -> Option<Hint> {
    let flow = Flow::run(laid);
    if flow.delivered() && flow.score() >= goal.score() {
        return None;
    }
    let plan = replan(level, laid, goal, stop)
        .filter(|plan| headway(laid, plan) > headway(laid, goal))
        .unwrap_or_else(|| goal.clone());
    let planned = Flow::run(plan.board());
    let at = planned.pipes().find(|&at| laid.get(at) != plan.board().get(at))?;
    let pipe = plan.board().get(at).pipe()?;
    let mut after = laid.clone();
    after.set(at, Some(pipe).into());
    if level.check(&after).is_ok() {
        let reason = reason(level, plan.board(), &planned, at);
        return Some(Hint { at, pipe: Some(pipe), reason, plan });
    }
    // The plan is within the stock, so the player has such a pipe where the plan has none.
    let at = laid.positions().find(|&at| {
        laid.get(at).pipe().is_some_and(|spare| spare.kind() == pipe.kind())
            && level.is_free(at)
            && (laid.get(at) != plan.board().get(at) || planned.wetted_on(at).is_none())
    })?;
    Some(Hint { at, pipe: None, reason: Some(Reason::NeededElsewhere(pipe.kind())), plan })
}

fn replan(
    level: &Level,
    laid: &Board,
    goal: &Solution,
    stop: &dyn Fn() -> bool,
) -> Option<Solution> {
    let graph = LevelGraph::new(level, stop)?;
    let mut planner = Planner::new(&graph, laid, goal);
    planner.keep_wet_pipes();
    planner.keep_other_pipes();
    Some(planner.plan)
}

/// How many of the plan's pipes are in place: up to the end of the first tick that lacks one, and
/// then in all.
///
/// Each pipe that a hint lays adds to the first count, and no change of plan takes from it, so
/// hints can't go round in circles.
fn headway(laid: &Board, plan: &Solution) -> (usize, usize) {
    let flow = Flow::run(plan.board());
    let in_place = |at: &Pos| laid.get(*at) == plan.board().get(*at);
    let gap = flow.pipes().find(|at| !in_place(at)).and_then(|at| flow.wetted_on(at));
    let leading = flow.pipes().take(flow.score_at(gap.unwrap_or(flow.tick())));
    (leading.filter(in_place).count(), flow.pipes().filter(in_place).count())
}
