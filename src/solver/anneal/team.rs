//! Who anneals, and from where.
//!
//! A helper on the second core goes on from the best board. On a large level, where a proof is
//! unlikely, the first core anneals too. It starts afresh now and then, because a short run with
//! many leaks can't grow long enough to reach a far pocket that it has missed.

use std::thread::Scope;

use super::Annealer;
use super::helper::Helper;
use crate::rules::Solution;
use crate::solver::graph::LevelGraph;

/// The effort of annealing that takes about as long as one of the SAT solver's.
const PACE: u64 = 150;
/// With more reachable cells, the first core gives two thirds of its time to annealing.
const LARGE: usize = 150;
/// For each cell, the moves before the first fresh start. Each later one waits half as long again.
const FIRST_PATIENCE: u64 = 3000;

pub struct Team<'a> {
    helper: Option<Helper>,
    explorer: Option<Explorer<'a>>,
}

impl<'a> Team<'a> {
    /// Fresh starts are from `first`. `None` if the level can't be annealed.
    pub fn new<'scope>(
        graph: &'a LevelGraph<'a>,
        first: &Solution,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<Team<'a>>
    where
        'a: 'scope,
    {
        let annealer = Annealer::new(graph, 1)?;
        let explorer = (graph.cells.len() > LARGE).then(|| Explorer {
            annealer,
            first: first.clone(),
            next_start: 0,
            patience: FIRST_PATIENCE * graph.cells.len() as u64,
        });
        Some(Team { helper: Helper::start(graph.level, scope), explorer })
    }

    /// Gives the best board found that may beat `best`. The helper goes on meanwhile, for as long
    /// as it takes the caller to spend `effort` on the SAT solver and come back.
    pub fn take_turn(&mut self, best: &Solution, effort: u64) -> Option<Solution> {
        let own_effort = if self.explorer.is_some() { 2 * PACE * effort } else { 0 };
        let helped = self
            .helper
            .as_mut()
            .and_then(|helper| helper.swap_turn(best, PACE * effort + own_effort));
        let explored = self.explorer.as_mut().and_then(|own| own.take_turn(best, own_effort));
        helped.into_iter().chain(explored).max_by_key(Solution::score)
    }
}

struct Explorer<'a> {
    annealer: Annealer<'a>,
    first: Solution,
    /// In moves tried.
    next_start: u64,
    patience: u64,
}

impl Explorer<'_> {
    fn take_turn(&mut self, best: &Solution, effort: u64) -> Option<Solution> {
        if self.annealer.moves_tried >= self.next_start {
            self.annealer.start_from(&self.first);
            self.next_start = self.annealer.moves_tried + self.patience;
            self.patience += self.patience / 2;
        }
        self.annealer.beat(best.score(), effort)
    }
}
