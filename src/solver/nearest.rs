//! The solution that is most like a player's board.

use super::graph::LevelGraph;
use super::model::Model;
use super::sat::Satisfiability;
use super::track::{differences, turned_like};
use crate::rules::{Board, Breach, Flow, Level, Pos, Solution};

/// If `board` has too many of some kind for the stock, one of those that `plan` has no use for.
pub fn spare_pipe(level: &Level, board: &Board, plan: &Solution) -> Option<Pos> {
    let Err(Breach::OverStock(kind)) = level.check(board) else { return None };
    let planned = Flow::run(plan.board());
    let is_unused = |at| board.get(at) != plan.board().get(at) || planned.wetted_on(at).is_none();
    let is_of_kind =
        |at| level.is_free(at) && board.get(at).pipe().is_some_and(|pipe| pipe.kind() == kind);
    board.positions().find(|&at| is_of_kind(at) && is_unused(at))
}

/// The solution that differs from `laid` in the fewest wet cells, or the nearest that is found by
/// the time it is stopped.
pub fn nearest(level: &Level, laid: &Board, goal: &Solution, stop: &dyn Fn() -> bool) -> Solution {
    let (known, graph) = (turned_like(level, laid, goal), LevelGraph::new(level, stop));
    let nearer = || {
        let mut model = Model::of_all_runs(graph.as_ref()?, goal.score())?;
        model.follow(laid, |_| false);
        // From below, as a near miss is a few changes off, and a tight limit is soon settled.
        for most in 0..differences(laid, &known).len() {
            let mut model = model.clone();
            model.limit_changes(laid, most)?;
            match model.solve(&[], u64::MAX / 2) {
                Satisfiability::Impossible(_) => {}
                Satisfiability::Possible => return model.solution(laid),
                _ => break,
            }
        }
        None
    };
    nearer().unwrap_or(known)
}
