//! Whether a player's board can still reach the goal.

use super::graph::LevelGraph;
use super::repair;
use super::search::{Finding, Kept, Scope, Search, TURN};
use crate::rules::{Board, Flow, Level, Pos, Race, Solution};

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
    pipes.sort_by_key(|&at| race.tick(at).unwrap_or(usize::MAX));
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
