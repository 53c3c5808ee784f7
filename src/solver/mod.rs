//! Finds the best delivered board of a level, and how a player's board stands to it.
//!
//! [`snake`] gives a long route at once, on a board of any size. Then searches of the [`model`]
//! take [`turns`] to raise the best score and to lower the bound, until the two meet. Meanwhile
//! [`anneal`] looks for better boards on a second core.
//! Where only a few changes are allowed, [`repair`] tries them all first.
//! `docs/solver.md` says why the bounds are sound.

mod anneal;
mod census;
mod graph;
mod model;
mod patch;
mod repair;
mod sat;
mod search;
mod snake;
mod stop;
#[cfg(test)]
mod tests;
mod track;
mod turns;

use std::thread;

pub use self::census::{Census, census, rival};
use self::graph::LevelGraph;
pub use self::repair::{FewestChanges, fewest_changes};
pub use self::search::Kept;
pub use self::stop::after_polls;
pub use self::track::{
    Track, assess, differences, laid_in_order, nearest, spare_pipe, turned_like,
};
use crate::rules::{Cause, Cell, Flow, Level, Solution};

/// What is known of a level's par. It has no route if this is `proven` and there is no `best`.
#[derive(Clone, Debug)]
pub struct SearchResult {
    pub best: Option<Solution>,
    /// No delivered run scores more.
    pub bound: usize,
    pub proven: bool,
}

/// Searches until par is proven or `stop` says so, calling `progress` whenever the answer improves.
/// On a very large board it may also run out of things to try.
pub fn solve(
    level: &Level,
    stop: &dyn Fn() -> bool,
    progress: &mut dyn FnMut(&SearchResult),
) -> SearchResult {
    let result = SearchResult { best: None, bound: level.board.open_cells(), proven: false };
    let mut record = Record { result, progress };
    if let Some(known) = level.verified_solution() {
        record.offer(known);
    }
    if let Some(most) = level.limits.changes() {
        repair::search(level, most, stop, &mut record);
    }
    if level.limits.is_free() && ends_before_any_choice(level) {
        if let Some(given) = level.verify(level.board.clone()) {
            record.offer(given);
        }
        record.rule_out(record.wanted());
    } else if !record.result.proven
        && let Some(graph) = LevelGraph::new(level, stop)
    {
        if graph.reaches_outlet() {
            record.rule_out(graph.bound() + 1);
            if !level.limits.is_turn() {
                snake::search(&graph, &mut |found| record.offer(found));
            }
            thread::scope(|threads| turns::take_turns(&graph, &mut record, threads));
        } else {
            record.rule_out(0);
        }
    }
    record.result
}

/// A route without crosses through nearly every open cell, found at once.
pub fn long_route(level: &Level) -> Option<Solution> {
    let (graph, mut best) = (LevelGraph::new(level, &|| false)?, None::<Solution>);
    snake::search(&graph, &mut |found| {
        if best.as_ref().is_none_or(|best| best.score() < found.score()) {
            best = Some(found);
        }
    });
    best
}

/// Whether the run is over before any pipe that the player could lay makes a difference.
fn ends_before_any_choice(level: &Level) -> bool {
    let flow = Flow::run(&level.board);
    let mendable =
        flow.spills().iter().filter(|spill| spill.cause == Cause::Blocked(Cell::Empty)).count();
    if flow.delivered() { mendable == 0 } else { mendable < flow.spills().len() }
}

/// The answer so far, and who to tell when it improves.
struct Record<'a> {
    result: SearchResult,
    progress: &'a mut dyn FnMut(&SearchResult),
}

impl Record<'_> {
    /// The least score that would be an improvement.
    fn wanted(&self) -> usize {
        self.result.best.as_ref().map_or(0, |best| best.score() + 1)
    }

    /// Keeps `found` if it beats the best.
    fn offer(&mut self, found: Solution) {
        if found.score() >= self.wanted() {
            self.result.proven = found.score() == self.result.bound;
            self.result.best = Some(found);
            (self.progress)(&self.result);
        }
    }

    /// Takes in that no board scores `score` or more.
    fn rule_out(&mut self, score: usize) {
        if score <= self.result.bound {
            self.result.bound = score.saturating_sub(1);
            self.result.proven = score == self.wanted();
            (self.progress)(&self.result);
        }
    }
}
