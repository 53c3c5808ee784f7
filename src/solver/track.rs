//! Whether a player's board can still reach the goal, and the solution that is most like it.

use super::graph::LevelGraph;
use super::model::Model;
use super::repair;
use super::sat::Satisfiability;
use super::search::{Finding, Kept, Scope, Search, TURN};
use crate::rules::{Board, Breach, Flow, Level, Pos, Race, Solution};

/// Trying a pipe in a solution takes a run of the whole board, so only so many are tried.
const MOST_TRIED: usize = 16;

#[derive(Clone, Debug)]
#[expect(clippy::enum_variant_names, reason = "\"on track\" is what the player is told")]
pub enum Track {
    /// The goal's score is within reach, as this board shows.
    OnTrack(Solution),
    Lost,
    Unknown,
}

/// The cells that the player answers for: those that water reaches, in its order, and then the rest
/// row by row.
pub fn laid_in_order(level: &Level, laid: &Board) -> Vec<Pos> {
    let race = Race::of(laid);
    let untouched = level.untouched();
    let is_laid = |&at: &Pos| laid.get(at) != untouched.get(at);
    let mut pipes: Vec<Pos> = laid.positions().filter(is_laid).collect();
    pipes.sort_by_cached_key(|&at| race.tick(at).unwrap_or(usize::MAX));
    pipes
}

/// The wet cells of `solution` at which `laid` has something else, in the water's order.
pub fn differences(laid: &Board, solution: &Solution) -> Vec<Pos> {
    let board = solution.board();
    Flow::run(board).pipes().filter(|&at| laid.get(at) != board.get(at)).collect()
}

/// `solution`, with its loose ends turned as the player has them where that loses nothing.
pub fn turned_like(level: &Level, laid: &Board, solution: &Solution) -> Solution {
    let flow = Flow::run(solution.board());
    let ends = differences(laid, solution).into_iter().filter(|&at| flow.is_late(at));
    ends.take(MOST_TRIED).fold(solution.clone(), |best, at| {
        let mut board = best.board().clone();
        board.set(at, laid.get(at));
        level.verify(board).filter(|turned| turned.score() >= best.score()).unwrap_or(best)
    })
}

/// Whether `goal`'s score can be reached with all that is `kept`.
pub fn assess(level: &Level, kept: &Kept, goal: &Solution, stop: &dyn Fn() -> bool) -> Track {
    if let Some(most) = level.limits.changes() {
        return repair::assess(level, most, kept, goal, stop);
    }
    let plan = turned_like(level, &kept.laid, goal);
    let (board, flow) = (plan.board(), Flow::run(plan.board()));
    if kept
        .cells
        .iter()
        .all(|&at| board.get(at) == kept.laid.get(at) || flow.wetted_on(at).is_none())
        && kept.edges.iter().all(|&((at, side), is_join)| flow.joins(board, at, side) == is_join)
    {
        return Track::OnTrack(plan);
    }
    let Some(graph) = LevelGraph::new(level, stop) else { return Track::Unknown };
    let mut searches =
        [Scope::AllRuns, Scope::Necks].map(|scope| Search::new(&graph, scope).keeping(kept));
    loop {
        for (search, is_whole) in searches.iter_mut().zip([true, false]) {
            match search.take_turn(goal.score(), Some(&plan), 2 * TURN) {
                Finding::Found(found) => return Track::OnTrack(found),
                Finding::Impossible => return Track::Lost,
                Finding::Unable if is_whole => return Track::Unknown,
                _ if graph.stop.is_set() => return Track::Unknown,
                _ => {}
            }
        }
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
            match model.solve(u64::MAX / 2) {
                Satisfiability::Impossible => {}
                Satisfiability::Possible => return model.solution(laid),
                _ => break,
            }
        }
        None
    };
    nearer().unwrap_or(known)
}
