//! How far a player's board is from the goal: the fewest cells to change.

use super::graph::LevelGraph;
use super::model::Model;
use super::sat::Satisfiability;
use super::track::{differences, turned_like};
use crate::rules::{Board, Breach, Flow, Level, Pos, Solution};

/// The cells to change so that a board reaches the goal.
#[derive(Clone, Debug)]
pub struct Correction {
    pub cells: Vec<Pos>,
    /// Whether it is proven that fewer won't do.
    pub is_least: bool,
    pub plan: Solution,
}

impl Correction {
    fn towards(level: &Level, laid: &Board, plan: Solution) -> Correction {
        let (mut cells, mut board) = (differences(laid, &plan), laid.clone());
        cells.iter().for_each(|&at| board.set(at, plan.board().get(at)));
        // Pipes on cells that the plan leaves dry may hold stock that it needs.
        while let Some(spare) = spare_pipe(level, &board, &plan) {
            board.set(spare, None.into());
            cells.push(spare);
        }
        Correction { cells, is_least: false, plan }
    }
}

/// If `board` has too many of some kind for the stock, one of those that `plan` has no use for.
pub fn spare_pipe(level: &Level, board: &Board, plan: &Solution) -> Option<Pos> {
    let Err(Breach::OverStock(kind)) = level.check(board) else { return None };
    let planned = Flow::run(plan.board());
    let is_unused = |at| board.get(at) != plan.board().get(at) || planned.wetted_on(at).is_none();
    let is_of_kind =
        |at| level.is_free(at) && board.get(at).pipe().is_some_and(|pipe| pipe.kind() == kind);
    board.positions().find(|&at| is_of_kind(at) && is_unused(at))
}

/// The fewest changes that take `laid` to `goal`'s score, or the fewest found by the time it is
/// stopped.
pub fn correction(
    level: &Level,
    laid: &Board,
    goal: &Solution,
    stop: &dyn Fn() -> bool,
) -> Correction {
    let mut best = Correction::towards(level, laid, turned_like(level, laid, goal));
    let graph = LevelGraph::new(level, stop);
    let Some(mut model) = graph.as_ref().and_then(|graph| Model::of_all_runs(graph, goal.score()))
    else {
        return best;
    };
    model.follow(laid, |_| false);
    // From below, as a near miss is a few changes off, and a tight limit is soon settled.
    for most in 0..best.cells.len() {
        let mut model = model.clone();
        match model.limit_changes(laid, most).map(|()| model.solve(&[], u64::MAX / 2)) {
            Some(Satisfiability::Impossible(_)) => {}
            Some(Satisfiability::Possible) => {
                let found = model.solution(laid).map(|plan| Correction::towards(level, laid, plan));
                best = found.filter(|found| found.cells.len() < best.cells.len()).unwrap_or(best);
                return Correction { is_least: best.cells.len() == most, ..best };
            }
            _ => return best,
        }
    }
    Correction { is_least: true, ..best }
}
