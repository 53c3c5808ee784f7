//! Whether a player's board can still reach the goal.

use super::graph::LevelGraph;
use super::repair;
use super::search::{Finding, Scope, Search, TURN};
use crate::rules::{Board, Flow, Level, Pos, Race, Solution};

/// Trying a pipe in a solution takes a run of the whole board, so only so many are tried.
const MOST_TRIED: usize = 16;

#[derive(Clone, Debug)]
#[expect(clippy::enum_variant_names, reason = "\"on track\" is what the player is told")]
pub enum Track {
    /// The goal's score is within reach, as this board shows.
    OnTrack(Solution),
    /// It is not, and this is the first of [`laid_in_order`] that gave it away.
    Lost(Pos),
    Unknown,
}

/// The cells that the player answers for: those that water reaches, in its order, and then the rest
/// row by row.
pub fn laid_in_order(level: &Level, laid: &Board) -> Vec<Pos> {
    let timing = Race::of(laid);
    let untouched = level.untouched();
    let is_laid = |&at: &Pos| laid.get(at) != untouched.get(at);
    let mut pipes: Vec<Pos> = laid.positions().filter(is_laid).collect();
    pipes.sort_by_key(|&at| timing.tick(at).unwrap_or(usize::MAX));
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

/// Whether `goal`'s score can be reached with every laid pipe as it is, or else on a cell that
/// stays dry.
pub fn assess(level: &Level, laid: &Board, goal: &Solution, stop: &dyn Fn() -> bool) -> Track {
    if let Some(most) = level.limits.changes() {
        return repair::assess(level, most, laid, goal, stop);
    }
    let (pipes, mut plan) = (laid_in_order(level, laid), turned_like(level, laid, goal));
    let kept_by = |plan: &Solution| {
        let flow = Flow::run(plan.board());
        let is_kept =
            |&&at: &&Pos| plan.board().get(at) == laid.get(at) || flow.wetted_on(at).is_none();
        pipes.iter().take_while(is_kept).count()
    };
    if kept_by(&plan) == pipes.len() {
        return Track::OnTrack(plan);
    }
    let Some(graph) = LevelGraph::new(level, stop) else { return Track::Unknown };
    let [mut all_runs, mut necks] =
        [Scope::AllRuns, Scope::Necks].map(|scope| Search::new(&graph, scope));
    let mut at_most = pipes.len();
    for turn in 0.. {
        let at_least = kept_by(&plan);
        if at_least >= at_most {
            break;
        }
        // Each end of the range is tried by turns, as either may be the hard one.
        let kept = &pipes[..[at_most, at_least + 1, (at_least + at_most).div_ceil(2)][turn % 3]];
        let take_turn = |search: &mut Search| {
            search.take_turn(goal.score(), (laid, kept), Some(&plan), 2 * TURN)
        };
        match take_turn(&mut all_runs) {
            Finding::Found(found) => plan = found,
            Finding::Impossible(count) => at_most = count.saturating_sub(1),
            Finding::Undecided if !graph.stop.is_set() => {
                if let Finding::Found(found) = take_turn(&mut necks) {
                    plan = found;
                }
            }
            _ => return Track::Unknown,
        }
    }
    pipes.get(at_most).map_or(Track::OnTrack(plan), |&at| Track::Lost(at))
}
