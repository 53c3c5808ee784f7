//! How a player's board stands to the goal: whether it can still get there, and how far off it is.

use super::TURN;
use super::graph::LevelGraph;
use super::model::Model;
use super::repair;
use super::sat::Satisfiability;
use super::search::{Finding, Scope, Search};
use crate::rules::{Board, Breach, Flow, Level, Pos, Solution, Timing};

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

/// The cells that the player answers for: those that water reaches, in its order, and then the rest row by row.
pub fn laid_in_order(level: &Level, laid: &Board) -> Vec<Pos> {
    let timing = Timing::of(laid);
    let untouched = if level.limits.any() { level.start() } else { &level.board };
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
    let is_late = |&at: &Pos| flow.wetted_on(at).is_some_and(|tick| tick + 1 >= flow.tick());
    let ends = differences(laid, solution).into_iter().filter(is_late);
    ends.take(MOST_TRIED).fold(solution.clone(), |best, at| {
        let mut board = best.board().clone();
        board.set(at, laid.get(at));
        level.verify(board).filter(|turned| turned.score() >= best.score()).unwrap_or(best)
    })
}

/// Whether `goal`'s score can be reached with every laid pipe as it is, or else on a cell that
/// stays dry.
pub fn assess(level: &Level, laid: &Board, goal: &Solution, stop: &dyn Fn() -> bool) -> Track {
    if let Some(most) = level.limits.changes {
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
